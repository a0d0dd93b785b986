//! The title menu on a real terminal, and the colonies that it starts.

use std::{sync::Arc, time::Duration};

use jiff::{Timestamp, tz::TimeZone};

use super::{Colony, Console, Settings, events::Event, link::Haste, seeds, switches};
use crate::{
    defs::{Defs, Key, Problems, source::printable},
    save::{Listing, Mods, WayOut},
    scenario,
    sim::{Game, core::Outcome, game::founding},
    ui::{Beginning, Input, SaveLine, Title, TitleChoice},
};

/// The most colonies that the menu offers. `--load` opens any.
const LISTED: usize = 200;

/// `None` if the player quits.
pub fn run(console: &mut Console) -> Option<Colony> {
    let saves: Vec<Listing> = console.settings.saves.list().into_iter().take(LISTED).collect();
    let (mut defs, mut title) = read_afresh(console, &saves)?;
    console.screen.owe(Haste::Reply);
    loop {
        console.screen.show(|buffer| title.draw(&defs.keys, buffer));
        match console.screen.wait(Duration::from_secs(3600)) {
            Some(Event::Input(Input::Key(Key::SUSPEND))) => console.screen.suspend(true),
            Some(Event::Suspend) => console.screen.suspend(false),
            Some(Event::Input(input)) => match title.handle(input, &defs.keys) {
                Some(TitleChoice::Quit) => return None,
                Some(ref choice @ (TitleChoice::SwitchMod(ref name) | TitleChoice::Theme(ref name))) => {
                    let unwritten = match choice {
                        TitleChoice::Theme(_) => console.settings.choose_theme(name).err(),
                        _ => console.settings.switch_mod(name).err(),
                    };
                    (defs, title) = read_afresh(console, &saves)?;
                    title = title.on(choice);
                    title.trouble = title.trouble.or(unwritten);
                }
                Some(choice) => match start(&console.settings, &defs, choice, &mut title) {
                    Ok(colony) => return Some(colony),
                    Err(trouble) => title.trouble = Some(printable(&trouble)),
                },
                None => {}
            },
            Some(Event::Mods) => (defs, title) = read_afresh(console, &saves)?,
            Some(Event::HangUp) => return None,
            Some(Event::Paste(_) | Event::Other) | None => {}
        }
    }
}

/// While the mods have a mistake, the menu is the built-in game's, and says so.
fn read_afresh(console: &mut Console, saves: &[Listing]) -> Option<(Arc<Defs>, Title)> {
    let settings = &mut console.settings;
    let given = settings.data.read();
    if let Ok(given) = &given {
        // They may need a mod that only a save has, and so they are given to one even if they fail by themselves.
        settings.given.clone_from(given);
    }
    let modded = given.and_then(Defs::with_mods);
    let defs = modded.clone().or_else(|_| Defs::load(&[])).ok()?;
    let mods = switches::lines(&settings.data, &defs.mods);
    let mut title =
        Title::new(&defs, saves.iter().map(describe).collect(), mods, console.looks, settings.theme.as_deref());
    if let Err(problems) = modded {
        title.leave_mods_out(&switches::explain(&settings.data, &problems));
    }
    Some((defs, title))
}

pub fn begin(defs: &Arc<Defs>, beginning: Beginning, seed: fn() -> u64) -> Result<Game, Problems> {
    match beginning {
        Beginning::Fresh(mode) => Ok(founding::found(Arc::clone(defs), seed(), mode)),
        Beginning::Daily => Ok(founding::found(Arc::clone(defs), seeds::daily(), defs.world.mode)),
        Beginning::Scenario(name) => scenario::named(&name, defs),
    }
}

/// The error says why not. If a save can still be opened in some other way, the menu offers that.
fn start(settings: &Settings, defs: &Arc<Defs>, choice: TitleChoice, title: &mut Title) -> Result<Colony, String> {
    let (path, mods) = match choice {
        TitleChoice::Begin(beginning) => {
            let game = begin(defs, beginning, seeds::fresh).map_err(|problems| problems.brief())?;
            return Ok(Colony::new(game, &settings.saves));
        }
        TitleChoice::Load(path) => (path, settings.mods),
        TitleChoice::LoadWithoutMods(path) => (path, Mods::GivenOnly),
        TitleChoice::SwitchMod(_) | TitleChoice::Theme(_) | TitleChoice::Quit => return Err(String::new()),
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
