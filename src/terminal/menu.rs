//! The title menu on a real terminal, and the colonies that it starts.

use std::{sync::Arc, time::Duration};

use jiff::{Timestamp, tz::TimeZone};

use super::{Colony, Console, Settings, events::Event, link::Haste, seeds};
use crate::{
    defs::{Defs, Key, source::printable},
    save::{Listing, Mods, WayOut},
    scenario,
    sim::{core::Outcome, game::founding},
    ui::{Input, SaveLine, Title, TitleChoice},
};

/// The most colonies that the menu offers. `--load` opens any.
const LISTED: usize = 200;

/// `None` if the player quits.
pub fn run(console: &mut Console) -> Option<Colony> {
    let saves: Vec<Listing> = console.settings.saves.list().into_iter().take(LISTED).collect();
    let make = |defs: &Defs, looks| Title::new(defs, saves.iter().map(describe).collect(), looks);
    // The given mods may need one that only the last colony's save had.
    let given = Defs::with_mods(console.settings.given.clone());
    let mut defs = given.clone().or_else(|_| Defs::load(&[])).ok()?;
    let mut title = make(&defs, console.looks);
    title.trouble = given.err().map(|problems| format!("Your mods are left out. {}", problems.brief()));
    console.screen.owe(Haste::Reply);
    loop {
        console.screen.show(|buffer| title.draw(&defs.keys, buffer));
        match console.screen.wait(Duration::from_secs(3600)) {
            Some(Event::Input(Input::Key(Key::SUSPEND))) => console.screen.suspend(true),
            Some(Event::Suspend) => console.screen.suspend(false),
            Some(Event::Input(input)) => match title.handle(input, &defs.keys) {
                Some(TitleChoice::Quit) => return None,
                Some(choice) => match start(&console.settings, &defs, choice, &mut title) {
                    Ok(colony) => return Some(colony),
                    Err(trouble) => title.trouble = Some(printable(&trouble)),
                },
                None => {}
            },
            Some(Event::Mods(given)) => match given.and_then(Defs::with_mods) {
                Ok(reloaded) => {
                    console.settings.given = reloaded.mods.clone();
                    title = make(&reloaded, console.looks);
                    defs = reloaded;
                }
                Err(problems) => title.trouble = Some(problems.brief()),
            },
            Some(Event::HangUp) => return None,
            Some(Event::Paste(_) | Event::Other) | None => {}
        }
    }
}

/// The error says why not. If a save can still be opened in some other way, the menu offers that.
fn start(settings: &Settings, defs: &Arc<Defs>, choice: TitleChoice, title: &mut Title) -> Result<Colony, String> {
    let new = |game| Ok(Colony::new(game, &settings.saves));
    let (path, mods) = match choice {
        TitleChoice::NewColony(mode) => return new(founding::found(Arc::clone(defs), seeds::fresh(), mode)),
        TitleChoice::Daily => return new(founding::found(Arc::clone(defs), seeds::daily(), defs.world.mode)),
        TitleChoice::Scenario(name) => {
            return new(scenario::built_in(&name, defs).map_err(|problems| problems.brief())?);
        }
        TitleChoice::Load(path) => (path, settings.mods),
        TitleChoice::LoadWithoutMods(path) => (path, Mods::GivenOnly),
        TitleChoice::Quit => return Err(String::new()),
    };
    Colony::load(&path, settings, mods).map_err(|error| {
        match error.way_out {
            Some(WayOut::Earlier(copy)) => {
                if let Some(copy) = Listing::of(copy) {
                    title.offer_earlier(describe(&copy));
                }
            }
            Some(WayOut::WithoutMods) => title.offer_without_mods(path.clone()),
            None => {}
        }
        format!("{}: {}", path.file_name().unwrap_or_default().display(), error.cause)
    })
}

fn describe(save: &Listing) -> SaveLine {
    let date = Timestamp::try_from(save.modified)
        .map(|moment| TimeZone::system().to_datetime(moment).strftime("%Y-%m-%d %H:%M").to_string());
    let summary = save.summary();
    let is_over = summary.as_ref().is_some_and(|it| it.outcome.0 == Outcome::Lost);
    let (name, state) = match summary {
        Some(it) if is_over => (it.name.to_string(), format!("lost on day {}", it.day)),
        Some(it) => (
            it.name.to_string(),
            format!("day {}, crew {}{}", it.day, it.crew, if it.outcome.0 == Outcome::Won { ", won" } else { "" }),
        ),
        None => (
            printable(&save.path.file_stem().unwrap_or_default().to_string_lossy()).replace('\n', "?"),
            "unreadable".into(),
        ),
    };
    SaveLine { path: save.path.clone(), name, state, is_over, date: date.unwrap_or_default() }
}
