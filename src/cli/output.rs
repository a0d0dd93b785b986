//! What the commands print, and how they give up on their arguments.

use std::io::{self, Write};

use clap::error::ErrorKind;

use crate::defs::{Problems, source::printable};

/// A reader that stops early, as `head` does, is no error.
pub fn print(text: &str) -> Result<(), Problems> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Problems::plain(format!("standard output: {error}")))
        }
        _ => Ok(()),
    }
}

/// Not `eprintln!`, which panics once the terminal has gone.
pub fn warn(text: &str) {
    _ = writeln!(io::stderr(), "{}", printable(text));
}

pub fn misuse(complaint: &str) -> ! {
    clap::Error::raw(ErrorKind::ArgumentConflict, format!("{complaint}\n\nFor more information, try '--help'.\n"))
        .exit()
}
