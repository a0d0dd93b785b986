//! A game in play, and the keeping of it: its file, and saves that do not hold up the screen.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    thread::{self, JoinHandle},
};

use super::Settings;
use crate::{
    play::Play,
    save::{self, Claim, Mods, Moment, SaveError, SaveFolder, Slot},
    sim::Game,
};

pub struct Colony {
    pub play: Play,
    pub was_loaded: bool,
    /// What the player should know about how it was opened.
    pub news: Vec<String>,
    slot: Arc<Mutex<Slot>>,
    saving: Option<JoinHandle<Result<PathBuf, SaveError>>>,
}

fn lock(slot: &Mutex<Slot>) -> MutexGuard<'_, Slot> {
    slot.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Colony {
    pub fn new(game: Game, folder: &SaveFolder) -> Self {
        let slot = Arc::new(Mutex::new(Slot::new(folder.clone())));
        Self { play: Play::new(game, false), was_loaded: false, news: Vec::new(), slot, saving: None }
    }

    /// Takes the colony over from any game that has it open.
    pub fn load(path: &Path, settings: &Settings, mods: Mods) -> Result<Self, SaveError> {
        // It is read first, so that no game is ended for a load that would fail.
        let written = || path.metadata().and_then(|file| file.modified()).ok();
        let (before, mut opened) = (written(), save::load(path, &settings.given, mods)?);
        let (mut slot, mut claim) = (Slot::new(settings.saves.clone()), None);
        if mods == Mods::WithCarried {
            let claimed = Slot::claim(path, settings.saves.clone());
            (slot, claim) = (claimed.0, Some(claimed.1));
        }
        if written() != before {
            drop(opened);
            opened = save::load(path, &settings.given, mods)?;
        }
        let why_a_copy = match claim {
            Some(Claim::InPlace) => None,
            Some(Claim::Locked) => {
                Some("Another game has this colony open, and does not answer. You play on in a copy.")
            }
            Some(Claim::Elsewhere) => Some("This save is not in your save folder, so you play on in a copy."),
            None => Some("You play on in a copy. The save stays as it was."),
        };
        let mut news = opened.news();
        news.extend(why_a_copy.map(String::from));
        Ok(Self {
            play: Play::new(opened.game, true),
            was_loaded: true,
            news,
            slot: Arc::new(Mutex::new(slot)),
            saving: None,
        })
    }

    /// Waits for any save that is under way.
    pub fn slot(&mut self) -> MutexGuard<'_, Slot> {
        self.saving.take().map(JoinHandle::join);
        lock(&self.slot)
    }

    pub fn is_wanted_elsewhere(&self) -> bool {
        self.slot.try_lock().is_ok_and(|slot| slot.is_wanted())
    }

    pub fn save(&mut self) -> Result<PathBuf, SaveError> {
        let moment = Moment::of(self.play.game());
        self.slot().save(&moment)
    }

    pub fn begin_saving(&mut self) {
        drop(self.slot());
        let (moment, slot) = (Moment::of(self.play.game()), Arc::clone(&self.slot));
        self.saving = Some(thread::spawn(move || lock(&slot).save(&moment)));
    }

    /// What came of the save that was begun, once.
    pub fn saved(&mut self) -> Option<Result<PathBuf, SaveError>> {
        self.saving.take_if(|saving| saving.is_finished())?.join().ok()
    }
}
