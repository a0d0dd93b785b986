//! Colonies on disk.

mod folder;
mod format;
mod slot;

use std::{
    io::Write,
    path::{Path, PathBuf},
    sync::Arc,
};

use atomic_write_file::AtomicWriteFile;
pub use folder::{Listing, SaveFolder};
pub use format::{Summary, decode, encode, hash, refit};
pub use slot::Slot;

use crate::{
    defs::{Defs, source::read_at_most},
    sim::Game,
};

const MOST_MEBIBYTES: u64 = 256;

#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct SaveError {
    pub path: PathBuf,
    pub cause: String,
}

impl SaveError {
    fn at(path: &Path, cause: impl ToString) -> Self {
        Self { path: path.into(), cause: cause.to_string() }
    }
}

pub fn load(path: &Path, defs: &Arc<Defs>) -> Result<Game, SaveError> {
    decode(&read(path)?, defs).map_err(|cause| SaveError::at(path, cause))
}

/// Either the whole new save is there afterwards, or the old one still is.
pub fn write(path: &Path, game: &Game) -> Result<(), SaveError> {
    let bytes = encode(game);
    let written = AtomicWriteFile::open(path).and_then(|mut file| {
        file.write_all(&bytes)?;
        file.commit()
    });
    written.map_err(|error| SaveError::at(path, error))
}

fn read(path: &Path) -> Result<Vec<u8>, SaveError> {
    read_at_most(path, MOST_MEBIBYTES).map_err(|error| SaveError::at(path, error))
}
