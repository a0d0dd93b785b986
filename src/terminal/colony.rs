//! A game in play, and the keeping of it: its file, and saves that do not hold up the screen.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    thread::{self, JoinHandle},
};

use crate::{
    defs::Defs,
    save::{self, Moment, SaveError, SaveFolder, Slot},
    sim::Game,
};

pub struct Colony {
    pub game: Game,
    pub was_loaded: bool,
    slot: Arc<Mutex<Slot>>,
    saving: Option<JoinHandle<Result<PathBuf, SaveError>>>,
}

fn lock(slot: &Mutex<Slot>) -> MutexGuard<'_, Slot> {
    slot.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Colony {
    pub fn new(game: Game, folder: &SaveFolder) -> Self {
        Self { game, was_loaded: false, slot: Arc::new(Mutex::new(Slot::new(folder.clone()))), saving: None }
    }

    /// Takes the colony over from any game that has it open.
    pub fn load(path: &Path, defs: &Arc<Defs>, folder: &SaveFolder) -> Result<Self, SaveError> {
        // It is read first, so that no game is ended for a load that would fail.
        let written = || path.metadata().and_then(|file| file.modified()).ok();
        let (before, mut game) = (written(), save::load(path, defs)?);
        let slot = Arc::new(Mutex::new(Slot::claim(path, folder.clone())));
        if written() != before {
            drop(game);
            game = save::load(path, defs)?;
        }
        Ok(Self { game, was_loaded: true, slot, saving: None })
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
        let moment = Moment::of(&self.game);
        self.slot().save(&moment)
    }

    pub fn begin_saving(&mut self) {
        drop(self.slot());
        let (moment, slot) = (Moment::of(&self.game), Arc::clone(&self.slot));
        self.saving = Some(thread::spawn(move || lock(&slot).save(&moment)));
    }

    /// What came of the save that was begun, once.
    pub fn saved(&mut self) -> Option<Result<PathBuf, SaveError>> {
        self.saving.take_if(|saving| saving.is_finished())?.join().ok()
    }
}
