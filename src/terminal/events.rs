//! Everything that can wake the main loop, on one channel.

use crate::ui::Input;

/// What the threads around the screen tell it.
pub enum Stimulus {
    Bytes(Vec<u8>),
    Resized,
    /// The process goes on after being stopped, and someone else has had the terminal.
    Continued,
    /// The system has taken the last frame.
    Written,
    Event(Event),
}

/// What the screen passes on.
pub enum Event {
    Input(Input),
    Paste(String),
    /// The definition files have changed.
    Mods,
    /// Another process asks the game to stop until `fg`.
    Suspend,
    /// The terminal has gone, or the process is told to end.
    HangUp,
    /// Something that concerns only the screen, which may now be able to show a frame.
    Other,
}
