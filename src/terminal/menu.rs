//! The title menu on a real terminal, and the colonies that it starts.

use std::{path::PathBuf, sync::Arc, time::Duration};

use jiff::{Timestamp, tz::TimeZone};

use super::{Colony, Console, events::Event, link::Haste, seeds};
use crate::{
    defs::{Key, source::printable},
    save::{Listing, SaveError},
    scenario,
    sim::{founding, world::Outcome},
    ui::{Input, SaveLine, Title, TitleChoice},
};

/// The most colonies that the menu offers. `--load` opens any.
const LISTED: usize = 200;

/// `None` if the player quits.
pub fn run(console: &mut Console) -> Option<Colony> {
    let saves: Vec<Listing> = console.saves.list().into_iter().take(LISTED).collect();
    let make = |console: &Console| Title::new(&console.defs, saves.iter().map(describe).collect(), console.looks);
    let mut title = make(console);
    console.screen.owe(Haste::Reply);
    loop {
        console.screen.show(|buffer| title.draw(&console.defs.keys, buffer));
        match console.screen.wait(Duration::MAX)? {
            Event::Input(Input::Key(Key::SUSPEND)) => console.screen.suspend(),
            Event::Input(input) => match title.handle(input, &console.defs.keys).map(|choice| start(console, choice)) {
                None => {}
                Some(Ok(colony)) => return colony,
                Some(Err((trouble, earlier))) => {
                    title.trouble = Some(printable(&trouble));
                    earlier.and_then(Listing::of).into_iter().for_each(|copy| title.offer_earlier(describe(&copy)));
                }
            },
            Event::Definitions(Ok(defs)) => {
                console.defs = defs;
                title = make(console);
            }
            Event::Definitions(Err(problems)) => title.trouble = Some(problems.brief()),
            Event::HangUp => return None,
            Event::Resized | Event::Continued | Event::Written | Event::Seen => {}
        }
    }
}

/// The error says why not, and names any earlier copy that would open.
fn start(console: &Console, choice: TitleChoice) -> Result<Option<Colony>, (String, Option<PathBuf>)> {
    let defs = Arc::clone(&console.defs);
    let game = match choice {
        TitleChoice::Quit => return Ok(None),
        TitleChoice::NewColony(mode) => founding::found(defs, seeds::fresh(), mode),
        TitleChoice::Daily => founding::found(defs, seeds::daily(), console.defs.world.mode),
        TitleChoice::Scenario(name) => scenario::built_in(&name, &defs).map_err(|problems| (problems.brief(), None))?,
        TitleChoice::Load(path) => {
            let complain = |error: SaveError| {
                (format!("{}: {}", error.path.file_name().unwrap_or_default().display(), error.cause), error.earlier)
            };
            return Colony::load(&path, &defs, &console.saves).map(Some).map_err(complain);
        }
    };
    Ok(Some(Colony::new(game, &console.saves)))
}

fn describe(save: &Listing) -> SaveLine {
    let date = Timestamp::try_from(save.modified)
        .map(|moment| TimeZone::system().to_datetime(moment).strftime("%Y-%m-%d %H:%M").to_string());
    let summary = save.summary();
    let is_over = summary.as_ref().is_some_and(|it| it.outcome == Outcome::Lost);
    let (name, state) = match summary {
        Some(it) if is_over => (it.name.to_string(), format!("lost on day {}", it.day)),
        Some(it) => (
            it.name.to_string(),
            format!("day {}, crew {}{}", it.day, it.crew, if it.outcome == Outcome::Won { ", won" } else { "" }),
        ),
        None => (
            printable(&save.path.file_stem().unwrap_or_default().to_string_lossy()).replace('\n', "?"),
            "unreadable".into(),
        ),
    };
    SaveLine { path: save.path.clone(), name, state, is_over, date: date.unwrap_or_default() }
}
