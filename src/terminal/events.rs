//! Everything that can wake the main loop, on one channel.

use std::{
    io,
    sync::{Arc, mpsc::Sender},
    thread,
};

use signal_hook::{
    consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGWINCH, SIGXFSZ},
    iterator::Signals,
};

use crate::{
    defs::{Defs, Problems},
    ui::Input,
};

pub enum Event {
    Input(Input),
    Resized,
    /// The process goes on after being stopped, and someone else has had the terminal.
    Continued,
    /// The system has taken the last frame.
    Written,
    /// The terminal has drawn a frame.
    Seen,
    /// The definition files have changed.
    Definitions(Result<Arc<Defs>, Problems>),
    /// The terminal has gone, or the process is told to end.
    HangUp,
}

pub fn catch_signals(events: Sender<Event>) -> io::Result<()> {
    let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGWINCH, SIGCONT, SIGXFSZ])?;
    let event = |signal| match signal {
        SIGWINCH => Some(Event::Resized),
        SIGCONT => Some(Event::Continued),
        // A limit on the size of files must fail the save, not end the game.
        SIGXFSZ => None,
        _ => Some(Event::HangUp),
    };
    thread::spawn(move || signals.forever().filter_map(event).try_for_each(|event| events.send(event)));
    Ok(())
}
