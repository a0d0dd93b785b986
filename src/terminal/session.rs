//! The main loop for one colony.

use std::{
    sync::mpsc::RecvTimeoutError,
    time::{Duration, Instant},
};

use super::{Console, PlayError, events::Event, pacing::Pacer};
use crate::{
    defs::source::printable,
    save::{self, SaveError, SaveFolder, Slot},
    sim::{Game, world::Tone},
    ui::{Request, Viewer},
};

const AUTOSAVE: Duration = Duration::from_secs(120);

/// A game, and the file that it is saved to.
pub struct Colony {
    game: Game,
    slot: Slot,
    starts_paused: bool,
}

impl Colony {
    pub fn new(game: Game) -> Self {
        Self { game, slot: Slot::default(), starts_paused: false }
    }

    pub fn loaded(game: Game, slot: Slot) -> Self {
        Self { game, slot, starts_paused: true }
    }

    fn save(&mut self, folder: &SaveFolder) -> Result<String, SaveError> {
        let file = self.slot.save(&self.game, folder)?;
        Ok(printable(&format!("Saved {} to {}.", self.game.world().colony.name, file.display())))
    }
}

pub enum Ending {
    ToTitle,
    Quit(Option<String>),
}

pub fn run(console: &mut Console, mut colony: Colony) -> Result<Ending, PlayError> {
    let mut viewer = Viewer::new(colony.game.world(), console.looks, colony.starts_paused);
    let mut pacer = Pacer::new();
    // When the colony first differed from its save.
    let mut unsaved_since: Option<Instant> = None;
    let mut is_stale = true;
    loop {
        let drawn = !is_stale || console.screen.show(|buffer| viewer.draw(colony.game.world(), buffer)).is_ok();
        is_stale = false;
        let autosave = unsaved_since.map(|since| AUTOSAVE.saturating_sub(since.elapsed()));
        let rest =
            pacer.rest(viewer.speed(colony.game.world())).into_iter().chain(autosave).min().unwrap_or(Duration::MAX);
        let first = match console.events.recv_timeout(if drawn { rest } else { Duration::ZERO }) {
            Ok(event) if drawn => Some(event),
            Err(RecvTimeoutError::Timeout) if drawn => None,
            _ => Some(Event::HangUp),
        };
        // Everything that has been typed is answered by one frame.
        for event in first.into_iter().chain(console.events.try_iter()) {
            is_stale = true;
            let request = match event {
                Event::Input(input) => viewer.handle(input, &mut colony.game),
                Event::Resized => continue,
                Event::Definitions(loaded) => {
                    let trouble = loaded.map_err(|problems| problems.brief()).and_then(|defs| {
                        colony.game =
                            save::refit(&colony.game, &defs).map_err(|cause| printable(&cause.to_string()))?;
                        console.defs = defs;
                        Ok(())
                    });
                    viewer.definitions_changed(trouble.err());
                    None
                }
                Event::HangUp => return Ok(Ending::Quit(Some(colony.save(&console.saves)?))),
            };
            unsaved_since.get_or_insert_with(Instant::now);
            if let Some(ending) = request.and_then(|request| answer(request, &mut colony, &mut viewer, &console.saves))
            {
                return Ok(ending);
            }
        }
        if let Some(speed) = viewer.speed(colony.game.world()).filter(|_| !is_stale) {
            unsaved_since.get_or_insert_with(Instant::now);
            is_stale = pacer.run(speed, || viewer.tick(&mut colony.game));
        }
        if unsaved_since.take_if(|since| since.elapsed() >= AUTOSAVE).is_some()
            && let Err(error) = colony.save(&console.saves)
        {
            viewer.say(Tone::Trouble, printable(&format!("Autosave failed. {error}")));
            is_stale = true;
        }
    }
}

fn answer(request: Request, colony: &mut Colony, viewer: &mut Viewer, folder: &SaveFolder) -> Option<Ending> {
    if request == Request::QuitUnsaved {
        return Some(Ending::Quit(None));
    }
    match (colony.save(folder), request) {
        (Ok(said), Request::Save) => viewer.say(Tone::Notable, said),
        (Ok(_), Request::SaveAndLeave) => return Some(Ending::ToTitle),
        (Ok(said), _) => return Some(Ending::Quit(Some(said))),
        (Err(error), _) => viewer.warn_unsaved(printable(&error.to_string())),
    }
    None
}
