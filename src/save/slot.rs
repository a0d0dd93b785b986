//! The file that one running game saves to.

use std::path::{Path, PathBuf};

use super::{SaveError, SaveFolder};
use crate::sim::Game;

#[derive(Default)]
pub struct Slot {
    /// The file, and a hash of what this game last knew it to hold. A new colony has none yet.
    file: Option<(PathBuf, u64)>,
}

fn contents(path: &Path) -> Option<u64> {
    super::read(path).ok().map(|bytes| xxhash_rust::xxh3::xxh3_64(&bytes))
}

impl Slot {
    /// For a game that was just loaded. A save from elsewhere is left as it is, and play goes on in a copy.
    pub fn of(path: PathBuf, folder: &SaveFolder) -> Self {
        Self { file: contents(&path).filter(|_| folder.holds(&path)).map(|hash| (path, hash)) }
    }

    /// If another game has saved to the file meanwhile, both are kept: this one gets a new file.
    pub fn save(&mut self, game: &Game, folder: &SaveFolder) -> Result<&Path, SaveError> {
        let path = match &self.file {
            Some((path, known)) if contents(path) == Some(*known) => super::write(path, game).map(|()| path.clone())?,
            _ => folder.add(game)?,
        };
        let known = contents(&path).unwrap_or_default();
        Ok(&self.file.insert((path, known)).0)
    }
}
