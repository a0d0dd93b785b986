//! The game as one job among others, under a real shell.

use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::{
    command_line::Shell,
    pty::{GAME, Pty},
    terminal::{CTRL_C, PAINT, START, saved},
};

const CTRL_Z: &str = "\x1a";

/// Plays, and paints a zone. The script writes the game's process id to `pid`.
fn under_bash(shell: &Shell, command: &str, round_trip: Duration) -> Pty {
    std::fs::write(shell.path().join("play"), format!("echo $$ >pid; exec {GAME} {START}")).unwrap();
    let mut terminal = Pty::run("bash", &["--norc", "-i"], shell.path(), &[("PS1", "prompt> ")]);
    terminal.round_trip = round_trip;
    terminal.expect("prompt>").send(&format!("{command}\n"));
    terminal.expect("Stillwater").send(PAINT);
    terminal.expect("Painted");
    terminal
}

fn pid(shell: &Shell) -> Pid {
    Pid::from_raw(String::from_utf8(shell.read("pid")).unwrap().trim().parse().unwrap()).unwrap()
}

/// The shell has the screen, and nothing has been typed at it.
#[track_caller]
fn expect_clean_prompt(terminal: &mut Pty) {
    terminal.until(|pty| !pty.emulator.screen().alternate_screen() && pty.screen().contains("prompt>"));
    terminal.settle().send("echo clean$((6 * 7))\n");
    terminal.expect("\nclean42");
    assert_eq!(terminal.emulator.screen().mouse_protocol_mode(), vt100::MouseProtocolMode::None);
}

#[test]
fn ctrl_z_gives_the_terminal_back_and_fg_takes_it_again_even_from_a_wrapper_script() {
    for command in ["sh play", "sh -c 'sh play; echo after'"] {
        let shell = Shell::new();
        let mut terminal = under_bash(&shell, command, Duration::ZERO);
        terminal.send(CTRL_Z);
        expect_clean_prompt(terminal.expect("Stopped"));
        assert_eq!(saved(&shell).unwrap().1, 1);
        terminal.send("bg\n");
        expect_clean_prompt(&mut terminal);
        terminal.send("fg\n");
        terminal.expect("CREW 6").send(" ");
        terminal.expect("PAUSED").send(CTRL_C);
        terminal.expect("Saved Stillwater");
    }
}

#[test]
fn a_stop_from_outside_puts_the_terminal_right_and_kill_ends_a_stopped_game() {
    for stop in [Signal::TSTP, Signal::STOP] {
        let shell = Shell::new();
        let mut terminal = under_bash(&shell, "sh play", Duration::ZERO);
        terminal.send(" ");
        terminal.expect("PAUSED").settle();
        kill_process(pid(&shell), stop).unwrap();
        terminal.expect("Stopped");
        if stop == Signal::TSTP {
            expect_clean_prompt(&mut terminal);
        }
        terminal.send("kill %1\n");
        terminal.until(|_| rustix::process::test_kill_process(pid(&shell)).is_err());
        expect_clean_prompt(&mut terminal);
        assert_eq!(saved(&shell).unwrap().1, 1);
    }
}

#[test]
fn where_no_shell_could_bring_it_back_ctrl_z_does_not_stop_the_game() {
    let shell = Shell::new();
    let mut game = crate::terminal::painted(&shell);
    game.send(CTRL_Z);
    game.until(|game| !game.screen().contains("Stillwater"));
    game.expect("Stillwater").send(CTRL_C);
    assert!(game.end().success());
}

#[test]
fn on_a_slow_link_no_answer_reaches_the_shell() {
    for (leave, round_trip) in [(CTRL_C, 700), (CTRL_Z, 1000), ("q\r", 2200)] {
        let shell = Shell::new();
        let mut terminal = under_bash(&shell, "sh play", Duration::from_millis(round_trip));
        // Once before the first answer has come, and then with several on their way.
        if round_trip < 2000 {
            terminal.listen_for(Duration::from_millis(2 * round_trip));
        }
        terminal.send(leave);
        expect_clean_prompt(terminal.expect(if leave == CTRL_Z { "Stopped" } else { "Saved" }));
    }
}
