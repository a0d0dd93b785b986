//! The game on a real terminal: input, signals, pacing and saving.

mod events;
mod pacing;
mod screen;
pub mod seeds;
mod session;
mod watch;

use std::{
    io,
    sync::{
        Arc,
        mpsc::{self, Receiver},
    },
};

use events::Event;
use screen::Screen;
pub use session::Colony;
use session::Ending;

use crate::{
    defs::{DataFolders, Defs, source::printable},
    save::{self, Listing, SaveError, SaveFolder, Slot},
    sim::founding,
    ui::{Charset, Looks, Title, TitleChoice},
};

#[derive(Debug, thiserror::Error)]
pub enum PlayError {
    #[error(
        "playing needs a terminal. Over SSH, connect with `ssh -t`; in a script, use `haulstead sim` or `haulstead screen`"
    )]
    NoTerminal,
    #[error("the terminal failed: {0}")]
    Terminal(#[from] io::Error),
    #[error("the colony could not be saved: {0}")]
    Unsaved(#[from] SaveError),
}

/// Everything that outlasts one colony.
struct Console {
    screen: Screen,
    events: Receiver<Event>,
    looks: Looks,
    defs: Arc<Defs>,
    saves: SaveFolder,
}

/// Plays until the player leaves, starting at the title menu if there is no colony. Returns a farewell.
pub fn play(
    mut colony: Option<Colony>,
    defs: Arc<Defs>,
    data: DataFolders,
    saves: SaveFolder,
) -> Result<Option<String>, PlayError> {
    let looks = Looks {
        color: std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()),
        charset: if supports_unicode::on(supports_unicode::Stream::Stdout) { Charset::Unicode } else { Charset::Ascii },
    };
    // Signals are caught before the terminal is changed, so that none can leave it changed.
    let (sender, events) = mpsc::channel();
    let start_reading = events::listen(sender.clone())?;
    watch::watch(data, sender);
    let screen = Screen::open()?;
    start_reading();
    let mut console = Console { screen, events, looks, defs, saves };
    while let Some(next) = colony.take().or_else(|| title(&mut console)) {
        match session::run(&mut console, next)? {
            Ending::ToTitle => {}
            Ending::Quit(farewell) => return Ok(farewell),
        }
    }
    Ok(None)
}

/// The most colonies that the title menu offers. `--load` opens any.
const LISTED: usize = 50;

fn title(console: &mut Console) -> Option<Colony> {
    let saves: Vec<Listing> = console.saves.list().into_iter().take(LISTED).collect();
    let mut title = Title::new(&console.defs, saves.iter().map(describe).collect(), console.looks);
    loop {
        console.screen.show(|buffer| title.draw(&console.defs.keys, buffer)).ok()?;
        let choice = match console.events.recv().ok()? {
            Event::Input(input) => title.handle(input, &console.defs.keys),
            Event::Resized => None,
            Event::Definitions(loaded) => {
                title.trouble = loaded.map(|defs| console.defs = defs).err().map(|problems| problems.brief());
                None
            }
            Event::HangUp => return None,
        };
        match choice {
            None => {}
            Some(TitleChoice::Quit) => return None,
            Some(TitleChoice::NewColony(mode)) => {
                return Some(Colony::new(founding::found(Arc::clone(&console.defs), seeds::fresh(), mode)));
            }
            Some(TitleChoice::Daily) => {
                return Some(Colony::new(founding::found(
                    Arc::clone(&console.defs),
                    seeds::daily(),
                    console.defs.world.mode,
                )));
            }
            Some(TitleChoice::Scenario(name)) => match crate::scenario::load(&name, &console.defs) {
                Ok(game) => return Some(Colony::new(game)),
                Err(problems) => title.trouble = Some(problems.brief()),
            },
            Some(TitleChoice::LoadEarlier(_)) => {}
            Some(TitleChoice::Load(index)) => match save::load(&saves[index].path, &console.defs) {
                Ok(game) => return Some(Colony::loaded(game, Slot::of(saves[index].path.clone(), &console.saves))),
                Err(error) => title.trouble = Some(printable(&error.to_string())),
            },
        }
    }
}

fn describe(save: &Listing) -> crate::ui::SaveLine {
    crate::ui::SaveLine { name: printable(&save.path.display().to_string()), state: String::new(), date: String::new() }
}
