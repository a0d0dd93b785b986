//! Mods are switched on and off in the real game.

use serde_json::json;

use crate::{
    carried_mods::{OWN, THIRST},
    command_line::Shell,
    pty::Pty,
};

const CTRL_C: &str = "\x03";

fn with_thirst() -> Shell {
    Shell::new().file(&format!("{OWN}/thirst/m.toml"), THIRST)
}

#[test]
fn the_title_menu_remembers_a_switch_which_takes_along_what_needs_it_and_spares_saves() {
    let shell = with_thirst().file(&format!("{OWN}/wells/m.toml"), "mod.after = ['thirst']");
    shell.output("sim --seed 1 --ticks 1 --save a.haul");
    let mut game = Pty::game("", shell.path());
    game.expect("Mods: 2 on").send("jj\r");
    game.expect("[x] thirst 1.1").send("\r");
    game.expect("[ ] thirst 1.1").expect("[ ] wells");
    assert_eq!(shell.report("--seed 1 --ticks 0")["mods"], json!([]));
    assert_eq!(shell.report("--load a.haul --ticks 0")["mods"], json!(["thirst", "wells"]));
    game.send("j\r");
    game.expect("[x] thirst 1.1").expect("[x] wells");
}

#[test]
fn a_broken_mod_does_not_keep_the_player_from_the_menu_that_switches_it_off() {
    let shell = Shell::new().file(&format!("{OWN}/bad/m.toml"), "unit.helot.cary = 5");
    let mut game = Pty::game("", shell.path());
    game.expect("Your mods are left out. m.toml:1").send("jj\r");
    game.expect("[x] bad").send("\r");
    game.expect("[ ] bad");
    assert!(shell.output("check").contains("Left out bad, which is switched off."));
}

#[test]
fn a_colony_takes_a_mod_up_at_once_and_asks_before_it_lets_one_go() {
    let shell = with_thirst().file(&format!("{OWN}/../settings.toml"), "mods_off = ['thirst']");
    let mut game = Pty::game("--seed 1 --saves saves", shell.path());
    game.expect("Day 1").send("qjjj\r");
    game.expect("[ ] thirst 1.1").send("\r");
    game.expect("[x] thirst 1.1").send("\r");
    game.expect("Switch thirst off?").expect("no place for the need `thirst`").send("\r");
    game.send(CTRL_C);
    game.end();
    assert_eq!(shell.report("--saves saves --continue --ticks 0")["mods"], json!(["thirst"]));
    assert_eq!(shell.report("--seed 1 --ticks 0")["mods"], json!([]));
}

#[test]
fn a_mod_that_goes_off_in_a_colony_takes_along_a_carried_one_that_needs_it() {
    let shell =
        Shell::new().file(&format!("{OWN}/a/m.toml"), "[mod]").file(&format!("{OWN}/b/m.toml"), "mod.after = ['a']");
    shell.output("sim --seed 1 --ticks 1 --save x.haul");
    let shell = shell.file(&format!("{OWN}/../settings.toml"), "mods_off = ['a', 'b']");
    let mut game = Pty::game("--load x.haul", shell.path());
    game.expect("Day 1").send("qjjj\r");
    game.expect("[x] b").send("\r");
    game.expect("[ ] a").expect("[ ] b");
}

#[test]
fn a_mod_that_is_installed_later_leaves_a_saved_colony_alone() {
    let shell = Shell::new();
    shell.output("sim --seed 1 --ticks 1 --save a.haul");
    let before = shell.report("--load a.haul --ticks 9");
    let shell = shell.file(&format!("{OWN}/thirst/m.toml"), THIRST);
    assert_eq!(shell.report("--load a.haul --ticks 9"), before);
    assert!(shell.output("screen --load a.haul").contains("Not in this colony: thirst."));
}

#[test]
fn the_title_menu_names_the_mod_that_does_not_go_with_the_rest() {
    let shell = with_thirst()
        .file(&format!("{OWN}/plain/m.toml"), "trait.brisk.remove = true")
        .file(&format!("{OWN}/quick/m.toml"), "trait.brisk.speed = 50");
    Pty::game("", shell.path()).expect("Mods: left out").expect("plain does not go with the others.");
}
