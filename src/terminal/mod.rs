//! The game on a real terminal: input, signals, the link, pacing and saving.

mod colony;
mod console;
mod environment;
mod events;
mod input;
mod link;
mod menu;
mod pacing;
mod paint;
mod preferences;
mod process;
mod reload;
mod screen;
pub mod seeds;
mod session;
pub mod switches;
mod watch;

use std::{io, path::PathBuf};

use colony::Colony;
use console::Console;
pub use console::Settings;
pub use input::{Decoder, Heard};
pub use menu::begin;
pub use paint::Painter;
pub use preferences::Preferences;
use screen::Screen;
use session::Ending;

use crate::{
    save::{Mods, SaveError},
    sim::Game,
};

#[derive(Debug, thiserror::Error)]
pub enum PlayError {
    #[error(
        "playing needs a terminal. Over SSH, connect with `ssh -t`; in a script, use `haulstead sim` or `haulstead screen`"
    )]
    NoTerminal,
    #[error("the terminal failed: {0}")]
    Terminal(#[from] io::Error),
    #[error(transparent)]
    Unreadable(SaveError),
    #[error("the colony could not be saved: {0}")]
    Unsaved(SaveError),
}

pub enum Opening {
    New(Box<Game>),
    Saved(PathBuf),
}

/// Plays until the player leaves, starting at the title menu if there is no opening. Returns a farewell.
pub fn play(opening: Option<Opening>, settings: Settings) -> Result<Option<String>, PlayError> {
    if !screen::is_there() {
        // A broken save is worth hearing of first, but no colony is taken from a game that has a terminal.
        if let Some(Opening::Saved(path)) = opening {
            crate::save::load(&path, &settings.given, settings.mods).map_err(PlayError::Unreadable)?;
        }
        return Err(PlayError::NoTerminal);
    }
    let mut colony = match opening {
        Some(Opening::New(game)) => Some(Colony::new(*game, &settings.saves)),
        Some(Opening::Saved(path)) => {
            Some(Colony::load(&path, &settings, settings.mods).map_err(PlayError::Unreadable)?)
        }
        None => None,
    };
    let looks = environment::looks();
    let mut console = Console { screen: Screen::open(looks.charset)?, looks, settings };
    watch::watch(console.settings.data.clone(), console.screen.sender.clone());
    while let Some(next) = colony.take().or_else(|| menu::run(&mut console)) {
        if let Ending::Quit(farewell) = session::run(&mut console, next) {
            // Words to a stalled terminal would keep the process from ending.
            return match console.screen.give_back() {
                true => farewell.map_err(PlayError::Unsaved),
                false => std::process::exit(farewell.is_err().into()),
            };
        }
        // `--without-mods` was about one colony.
        console.settings.mods = Mods::WithCarried;
    }
    Ok(None)
}
