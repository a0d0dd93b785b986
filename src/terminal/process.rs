//! The game as a Unix job: its signals, its standard input, and stopping until `fg`.

use std::{io, sync::mpsc::Sender, thread, time::Duration};

use nix::sys::signal::{SigSet, Signal, raise};
use rustix::{
    event::{PollFd, PollFlags, poll},
    io::Errno,
    process::{getpgrp, kill_current_process_group},
    termios::tcgetpgrp,
};
use signal_hook::{
    consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGWINCH, SIGXFSZ},
    iterator::Signals,
};

use super::events::{Event, Stimulus};

/// Call it before any other thread starts, since they inherit what is blocked.
pub fn catch_signals(sender: &Sender<Stimulus>) -> io::Result<()> {
    // A handler for SIGTSTP could not be taken away again for the moment of stopping, so it is blocked and waited for.
    // With SIGTTOU blocked, the terminal can be put right from the background.
    (Signal::SIGTSTP | Signal::SIGTTOU).thread_block()?;
    let stops = sender.clone();
    thread::spawn(move || {
        while SigSet::from(Signal::SIGTSTP).wait().is_ok() && stops.send(Stimulus::Event(Event::Suspend)).is_ok() {}
    });

    let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGWINCH, SIGCONT, SIGXFSZ])?;
    let sender = sender.clone();
    thread::spawn(move || {
        for signal in &mut signals {
            _ = match signal {
                SIGWINCH => sender.send(Stimulus::Resized),
                SIGCONT => sender.send(Stimulus::Continued),
                // A limit on the size of files must fail the save, not end the game.
                SIGXFSZ => Ok(()),
                _ => sender.send(Stimulus::Event(Event::HangUp)),
            };
        }
    });
    Ok(())
}

/// Whether the terminal belongs to another job, such as the shell.
pub fn is_in_background() -> bool {
    tcgetpgrp(io::stdin()).is_ok_and(|foreground| foreground != getpgrp())
}

/// Does what Ctrl+Z does outside raw mode, which stops any script around the game too. Returns whether it could.
pub fn signal_the_whole_job() -> bool {
    tcgetpgrp(io::stdin()) == Ok(getpgrp()) && kill_current_process_group(rustix::process::Signal::TSTP).is_ok()
}

/// Returns once the game is continued. Where no shell could do that, the system does not stop it.
pub fn stop() {
    let stop = SigSet::from(Signal::SIGTSTP);
    _ = stop.thread_unblock();
    _ = raise(Signal::SIGTSTP);
    _ = stop.thread_block();
}

/// Stops as any job does that wants the terminal from the background.
pub fn stop_for_the_terminal() {
    _ = kill_current_process_group(rustix::process::Signal::TTIN);
}

/// crossterm's reader keeps cursor reports to itself, and spins once the terminal has gone, so the bytes are read here.
/// The thread is never joined, since a read cannot be called off.
pub fn read_input(sender: Sender<Stimulus>) {
    thread::spawn(move || {
        let mut bytes = [0; 4096];
        loop {
            // A read from the background would stop the whole game, even one that has been told to end.
            let is_ready = poll(&mut [PollFd::new(&io::stdin(), PollFlags::IN)], None) != Err(Errno::INTR);
            if !is_ready || is_in_background() {
                thread::sleep(Duration::from_millis(10));
                continue;
            }
            match rustix::io::read(io::stdin(), &mut bytes) {
                Err(Errno::INTR | Errno::AGAIN) => {}
                Ok(count @ 1..) => _ = sender.send(Stimulus::Bytes(bytes[..count].into())),
                Ok(0) | Err(_) => return sender.send(Stimulus::Event(Event::HangUp)),
            }
        }
    });
}
