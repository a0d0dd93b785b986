//! What arrives from a real terminal: pastes, answers in pieces, and unusual keys.

use std::time::Duration;

use crate::{
    colony::*,
    command_line::Shell,
    pty::Pty,
    terminal::{CTRL_C, START, saves},
};

fn paused(shell: &Shell, flags: &str) -> Pty {
    let mut game = Pty::game(&format!("{START} {flags}"), shell.path());
    game.expect("Stillwater").send(" ");
    game.expect("PAUSED").settle();
    game
}

#[test]
fn a_paste_is_text_in_a_filter_and_ignored_elsewhere() {
    let shell = Shell::new();
    let mut game = paused(&shell, "");
    assert!(game.emulator.screen().bracketed_paste());
    for part in ["\x1b[200~jjjzll\r\x03\x1b[A", "Sd\r", &"zl\r".repeat(600), "\x1b[20", "1~"] {
        game.send(part);
        game.listen_for(Duration::from_millis(300));
    }
    game.expect("The pasted text was ignored.").send(":\x1b[200~oxygen\r\x1b[201~");
    game.expect("Find: oxygen_").expect("Build: Oxygen").send(CTRL_C);
    game.end();
    assert!(loaded(&saves(&shell)[0]).world().colony.zones().is_empty());
}

#[test]
fn an_answer_that_arrives_in_two_parts_is_never_typed() {
    let shell = Shell::new();
    let mut game = paused(&shell, "");
    game.send(":");
    game.expect("Do what?").settle();
    for cut in 1..6 {
        game.answers = false;
        game.send("a");
        let reply = game.hold_back_reply();
        game.send(&reply[..cut]);
        game.listen_for(Duration::from_millis(400));
        game.send(&reply[cut..]);
    }
    game.answers = true;
    game.settle().expect("Find: aaaaa_");
}

#[test]
fn esc_and_then_o_or_a_bracket_are_two_keys() {
    let shell = Shell::new().file("m/keys.toml", "keys = { less = [], log = ['['] }");
    let mut game = paused(&shell, "--data m");
    for (keys, title) in [("\x1bO", "Orders"), ("\x1b[", "Log")] {
        game.send(":");
        game.expect("Do what?").settle().send(keys);
        game.until(|game| !game.screen().contains("Do what?") && game.screen().contains(&format!("╭ {title}")));
    }
}

#[test]
fn function_keys_can_be_bound_and_keys_that_no_terminal_sends_are_refused() {
    let shell =
        Shell::new().file("m/keys.toml", "keys = { crew = ['F1'], jobs = ['f3'], log = ['F12'], work = ['C-q'] }");
    let mut game = paused(&shell, "--data m");
    for (key, title) in
        [("\x1bOP", "Crew"), ("\x1bOR", "Jobs"), ("\x1b[[A", "Crew"), ("\x1b[24~", "Log"), ("\x11", "Work")]
    {
        game.send(key);
        game.expect(&format!("╭ {title}"));
    }
    for (key, words) in
        [("C-h", "as Backspace"), ("C-i", "as Tab"), ("C-j", "as Enter"), ("C-[", "as Esc"), ("C-1", "cannot send")]
    {
        assert!(modded(&format!("keys.crew = ['{key}']")).unwrap_err().contains(words));
    }
}

#[test]
fn esc_does_not_wait_for_an_answer_that_was_lost_some_frames_ago() {
    let shell = Shell::new();
    let mut game = paused(&shell, "");
    game.send(":");
    game.expect("Do what?").settle();
    game.answers = false;
    game.send("a");
    game.hold_back_reply();
    game.answers = true;
    game.send("i");
    game.listen_for(Duration::from_secs(4));
    game.send("\x1b");
    game.listen_for(Duration::from_secs(2));
    assert!(!game.screen().contains("Do what?"), "{}", game.screen());
}
