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
    game.expect("no place for the need `thirst`").send("\r");
    game.send(CTRL_C);
    game.end();
    for start in ["--saves saves --continue", "--seed 1"] {
        assert_eq!(shell.report(&format!("{start} --ticks 0"))["mods"], json!(["thirst"]));
    }
}
