//! The real binary on a real terminal: leaving, links, and never losing a colony.

use std::{fs, path::PathBuf, time::Duration};

use haulstead::{
    save::{Mods, SaveFolder},
    sim::core::Tick,
    terminal::{self, Opening, Settings},
};
use rustix::process::Signal;

use crate::{
    carried_mods::THIRST,
    colony::*,
    command_line::Shell,
    pty::{GAME, Pty},
};

pub const START: &str = "--seed 1 --saves saves";
pub const CONTINUE: &str = "--continue --saves saves";
pub const CTRL_C: &str = "\x03";
/// Paints a zone, which shows in the save.
pub const PAINT: &str = "jjjzll\r";

pub fn saves(shell: &Shell) -> Vec<PathBuf> {
    SaveFolder(shell.path().join("saves")).list().into_iter().map(|save| save.path).collect()
}

/// The tick and the number of zones of the only save.
pub fn saved(shell: &Shell) -> Option<(Tick, usize)> {
    let [path] = &saves(shell)[..] else { return None };
    let game = loaded(path);
    Some((game.world().now(), game.world().colony.zones().len()))
}

pub fn painted(shell: &Shell) -> Pty {
    let mut game = Pty::game(START, shell.path());
    game.expect("Stillwater").send(PAINT);
    game.expect("Painted");
    game
}

fn under_sh(script: &str, shell: &Shell) -> Pty {
    Pty::run("sh", &["-c", script, GAME], shell.path(), &[])
}

#[test]
fn every_way_of_leaving_saves_and_restores_the_terminal() {
    let ways: [fn(&mut Pty); 4] = [
        |game| game.send("q\r"),
        |game| game.send(CTRL_C),
        |game| game.signal(Signal::TERM),
        |game| game.signal(Signal::HUP),
    ];
    for leave in ways {
        let shell = Shell::new();
        let mut game = painted(&shell);
        assert!(!game.is_restored());
        leave(&mut game);
        assert!(game.end().success() && game.is_restored());
        assert_eq!(saved(&shell).unwrap().1, 1);
    }
}

#[test]
fn when_the_terminal_goes_away_the_game_saves_and_ends() {
    let shell = Shell::new();
    let mut game = painted(&shell);
    game.hang_up();
    assert!(game.end().success());
    assert_eq!(saved(&shell).unwrap().1, 1);
}

/// Does nothing unless the test below runs it, on a terminal of its own.
#[test]
#[ignore = "a helper"]
fn crash_while_playing() {
    let Ok(folder) = std::env::var("CRASH_IN") else { return };
    let folder = PathBuf::from(folder);
    let cue = folder.join("cue");
    std::thread::spawn(move || {
        while !cue.exists() {
            std::thread::sleep(Duration::from_millis(10));
        }
        panic!("a crash on cue");
    });
    let saves = SaveFolder(folder.join("saves"));
    let data = haulstead::defs::DataFolders { own: Some(folder), ..Default::default() };
    let opening = Opening::Saved(saves.newest().unwrap());
    _ = terminal::play(
        Some(opening),
        Settings {
            preferences: Default::default(),
            theme: None,
            data,
            given: Vec::new(),
            mods: Mods::WithCarried,
            saves,
            pause_after: None,
        },
    );
}

#[test]
fn a_crash_restores_the_terminal_and_leaves_the_good_save() {
    let shell = Shell::new();
    fs::create_dir(shell.path().join("saves")).unwrap();
    shell.output("sim --seed 1 --ticks 5 --save saves/good.haul");
    let (tests, arguments) = (std::env::current_exe().unwrap(), ["--ignored", "--nocapture", "crash_while_playing"]);
    let mut game =
        Pty::run(tests.to_str().unwrap(), &arguments, shell.path(), &[("CRASH_IN", shell.path().to_str().unwrap())]);
    game.expect("PAUSED").send(PAINT);
    game.expect("Painted");
    fs::write(shell.path().join("cue"), "").unwrap();
    assert_eq!(game.end().code(), Some(101));
    assert!(game.is_restored() && game.screen().contains("a crash on cue"));
    assert_eq!(saved(&shell), Some((Tick(5), 0)));
}

#[test]
fn a_paused_game_writes_nothing() {
    let shell = Shell::new();
    let mut game = Pty::game(START, shell.path());
    game.expect("Stillwater").send(" ");
    game.expect("PAUSED");
    game.until(|game| game.listen_for(Duration::from_millis(300)) == 0);
    assert_eq!(game.listen_for(Duration::from_secs(1)), 0);
}

#[test]
fn any_size_will_do_with_a_dialog_open() {
    let shell = Shell::new();
    let mut game = Pty::game(START, shell.path());
    game.expect("Stillwater").send("b");
    for (columns, rows, text) in
        [(120, 40, "Cart stand"), (40, 12, "too small"), (1, 1, ""), (80, 24, "Living quarters")]
    {
        game.resize(columns, rows);
        game.expect(text).listen_for(Duration::from_millis(50));
    }
    game.send(CTRL_C);
    assert!(game.end().success());
}

#[test]
fn a_stray_escape_sequence_swallows_no_key() {
    let shell = Shell::new();
    let mut game = Pty::game(START, shell.path());
    game.expect("Stillwater").send("b");
    game.expect("Living quarters").send("\x1b\x1b[1;1R");
    game.until(|game| !game.screen().contains("Living quarters"));
    assert!(!game.screen().contains("Project"));
    game.send("\x1b]");
    game.listen_for(Duration::from_millis(600));
    game.until(|game| {
        game.send(CTRL_C);
        game.listen_for(Duration::from_millis(600));
        game.has_ended()
    });
}

#[test]
fn a_silent_link_gets_no_backlog_and_in_the_end_the_game_pauses_and_saves() {
    let shell = Shell::new();
    let mut game = painted(&shell);
    game.send("++++");
    game.expect("max").answers = false;
    let before = game.received.len();
    game.until(|_| saved(&shell).is_some_and(|save| save.1 == 1));
    assert!(game.received.len() - before < 8000, "{} bytes were queued", game.received.len() - before);
    game.answers = true;
    game.expect("PAUSED").expect("The connection stalled");
}

#[test]
fn keys_act_and_the_game_can_end_while_nothing_is_read() {
    let shell = Shell::new();
    let mut game = Pty::game(START, shell.path());
    for _ in 0..200 {
        game.send("?");
        game.resize(200, 60);
        game.resize(201, 60);
        std::thread::sleep(Duration::from_millis(5));
        game.send("\x7f");
    }
    game.send(&format!("{PAINT}{CTRL_C}"));
    (0..6000).find(|_| {
        std::thread::sleep(Duration::from_millis(10));
        game.has_ended()
    });
    assert!(game.has_ended() && saved(&shell).unwrap().1 == 1);
}

#[test]
fn reconnecting_takes_the_colony_over_with_its_latest_state() {
    let shell = Shell::new();
    let mut old = painted(&shell);
    old.until(|_| saved(&shell).is_some());
    let mut new = Pty::game(CONTINUE, shell.path());
    new.expect("PAUSED").send("jjj");
    new.expect("Store 1");
    assert!(old.end().success() && old.screen().contains("another terminal"));
    assert_eq!(saves(&shell).len(), 1);
}

#[test]
fn a_game_that_cannot_answer_is_not_waited_for_and_loses_nothing() {
    let shell = Shell::new();
    let mut old = painted(&shell);
    old.until(|_| saved(&shell).is_some());
    old.signal(Signal::STOP);
    let mut new = Pty::game(CONTINUE, shell.path());
    new.expect("does not answer. You play on in a copy.").send(CTRL_C);
    new.end();
    [Signal::CONT, Signal::TERM].into_iter().for_each(|signal| old.signal(signal));
    old.end();
    let zones = |path: &PathBuf| loaded(path).world().colony.zones().len();
    assert_eq!(saves(&shell).iter().map(zones).collect::<Vec<_>>(), [1, 0]);
}

#[test]
fn kill_9_in_the_middle_of_saving_leaves_a_save_that_opens() {
    let shell = Shell::new();
    for round in 0..12 {
        let mut game = Pty::game(if round == 0 { START } else { CONTINUE }, shell.path());
        game.expect("Stillwater").until(|_| saved(&shell).is_some());
        game.send(&".qj\r".repeat(40));
        game.listen_for(Duration::from_millis(3 + 7 * round));
        game.signal(Signal::KILL);
        game.end();
        assert!(saved(&shell).is_some());
    }
    let mut game = Pty::game(CONTINUE, shell.path());
    game.expect("PAUSED");
    let drafts = shell.files("saves").into_iter().filter(|name| name.contains("draft"));
    assert!(drafts.into_iter().all(|name| shell.read(&format!("saves/{name}")).is_empty()));
}

#[test]
fn when_nothing_can_be_written_there_is_a_warning_and_play_goes_on_and_the_earlier_save_opens() {
    let shell = Shell::new();
    let mut game = painted(&shell);
    game.send(CTRL_C);
    game.end();
    let before = saved(&shell);
    for (start, keys, warning) in [(START, "", "Autosave failed."), (CONTINUE, "..\x03", "could not be saved")] {
        let mut game = under_sh(&format!("ulimit -f 1; exec $0 {start}"), &shell);
        game.expect("Stillwater").send(keys);
        game.expect(warning).send("\x7fp");
        game.expect("Crew (6)");
        assert_eq!(saved(&shell), before);
    }
}

#[test]
fn the_title_menu_lists_colonies_and_offers_the_earlier_copy_of_a_damaged_one() {
    let shell = Shell::new();
    let mut game = painted(&shell);
    game.send("qj\rqjj\r");
    game.expect("Continue Stillwater, day 1, crew 6").send("jjj\r");
    game.expect("Back").expect("day 1, crew 6          20");
    let path = saves(&shell).remove(0);
    let damaged = fs::read(&path).unwrap()[..900].to_vec();
    fs::remove_file(&path).and_then(|()| fs::write(&path, &damaged)).unwrap();
    game.send("\r");
    game.expect("this save is damaged").expect("Open the earlier copy").send("\r");
    game.expect("PAUSED").send("jjj");
    game.expect("Store 1").hang_up();
    game.end();
    assert_eq!((fs::read(&path).unwrap(), saves(&shell).len()), (damaged, 2));
    assert!(
        shell
            .complaint("sim --ticks 1 --saves saves --load stillwater")
            .contains("An earlier copy opens: --load saves/earlier/")
    );
}

#[test]
fn a_connection_that_drops_during_a_load_that_fails_leaves_the_save_untouched() {
    let shell = Shell::new().file("saves/broken.haul", "HAULSTEAD\n\x01\0\0\0 and no more");
    for arguments in [CONTINUE, "--saves saves"] {
        let mut game = Pty::game(arguments, shell.path());
        game.until(|game| !game.received.is_empty());
        game.send("\r");
        game.hang_up();
        game.end();
        assert_eq!((fs::read(&saves(&shell)[0]).unwrap().len(), saves(&shell).len()), (26, 1));
    }
}

#[test]
fn a_load_that_would_fail_leaves_the_running_game_alone() {
    let shell = Shell::new().file("mod/m.toml", "item.amber.extends = 'ore'\nworld.supplies.amber = 1");
    let mut modded = Pty::game(&format!("{START} --data mod"), shell.path());
    modded.expect("Stillwater").until(|_| !saves(&shell).is_empty());
    let shell = shell.file("new/mod/m.toml", "");
    assert_eq!(Pty::game(&format!("{CONTINUE} --data new/mod"), shell.path()).expect("amber").end().code(), Some(1));
    modded.send("p");
    modded.expect("Crew (6)");
}

#[test]
fn a_colony_that_nobody_touches_pauses_and_saves_unless_the_steward_plays() {
    let shell = Shell::new();
    let mut game = Pty::game(&format!("{START} --pause-after 1"), shell.path());
    game.expect("Stillwater").send(PAINT);
    game.expect("No key was pressed for 1 s, so the game paused and saved.").expect("PAUSED");
    game.until(|_| saved(&shell).is_some_and(|save| save.1 == 1));
    game.send("S ");
    game.expect("> 1x").listen_for(Duration::from_secs(2));
    assert!(!game.screen().contains("PAUSED"));
    assert!(shell.output("--help").contains("[default: 300]"));
}

#[test]
fn a_live_reload_keeps_carried_mods_and_asks_before_it_drops_anything() {
    let shell = Shell::new()
        .file("thirst/m.toml", THIRST)
        .file("amber/m.toml", "item.amber.extends = 'ore'\nworld.supplies.amber = 1");
    fs::create_dir(shell.path().join("saves")).unwrap();
    shell.output("sim --seed 1 --ticks 1 --data thirst --data amber --save saves/stillwater.haul");
    let mut game = Pty::game(&format!("{CONTINUE} --data amber"), shell.path());
    game.expect("The save brought its mod: thirst.").listen_for(Duration::from_millis(400));
    let shell = shell.file("amber/m.toml", "");
    game.expect("no place for the goods `amber`").send("\r");
    game.expect("Not reloaded. It would forget the goods `amber`.");
    let shell = shell.file("amber/m.toml", "# again");
    game.expect("Reload?").send("j\r");
    game.expect("Reloaded, in a copy.").send(CTRL_C);
    game.end();
    let [copy, original] =
        ["stillwater-2", "stillwater"].map(|name| shell.report(&format!("--saves saves --load {name} --ticks 0")));
    assert!(original["items"]["amber"]["total"] == 1 && copy["items"]["amber"].is_null());
    assert!(copy["units"][0]["needs"]["thirst"].is_number());
}

#[test]
fn the_title_menu_and_the_flag_both_go_on_without_mods_in_a_copy() {
    for (flags, keys) in [("--continue --without-mods", ""), ("--data thirst", "\rj\r")] {
        let shell = Shell::new().file("thirst/m.toml", THIRST).file("saves/.keep", "");
        shell.output("sim --seed 1 --ticks 1 --data thirst --save saves/stillwater.haul");
        let (before, shell) = (shell.read("saves/stillwater.haul"), shell.file("thirst/m.toml", ""));
        let mut game = Pty::game(&format!("--saves saves {flags}"), shell.path());
        game.expect("Stillwater").send(keys);
        game.expect("the need `thirst`").expect("PAUSED").send(CTRL_C);
        game.end();
        assert_eq!((shell.read("saves/stillwater.haul"), saves(&shell).len()), (before, 2));
    }
}
