//! The folder that a player's colonies live in.

use std::{
    fs::{self, File},
    io::ErrorKind,
    path::{Path, PathBuf},
    time::SystemTime,
};

use super::{SaveError, Summary, format};
use crate::sim::Game;

const ENDING: &str = "haul";

pub struct SaveFolder(pub PathBuf);

pub struct Listing {
    pub path: PathBuf,
    pub modified: SystemTime,
}

impl Listing {
    pub fn summary(&self) -> Result<Summary, SaveError> {
        format::summary(&super::read(&self.path)?).map_err(|cause| SaveError::at(&self.path, cause))
    }
}

impl SaveFolder {
    /// Newest first.
    pub fn list(&self) -> Vec<Listing> {
        let paths = fs::read_dir(&self.0).into_iter().flatten().flatten().map(|entry| entry.path());
        let listing = |path: PathBuf| {
            // An empty file is a name that was claimed and never written to.
            let file = path.metadata().ok().filter(|file| file.is_file() && file.len() > 0)?;
            Some(Listing { modified: file.modified().ok()?, path })
        };
        let mut saves: Vec<_> = paths.filter(|path| is_save(path)).filter_map(listing).collect();
        saves.sort_by(|a, b| (b.modified, &b.path).cmp(&(a.modified, &a.path)));
        saves
    }

    pub fn newest(&self) -> Result<PathBuf, SaveError> {
        let newest = self.list().into_iter().next().map(|save| save.path);
        newest.ok_or_else(|| SaveError::at(&self.0, "there is no saved colony to continue"))
    }

    /// A file's path, or the name of a save in this folder.
    pub fn find(&self, name: &Path) -> Result<PathBuf, SaveError> {
        let by_name = self.0.join(file_stem(&name.to_string_lossy())).with_extension(ENDING);
        let candidates = [name.into(), self.0.join(name), by_name];
        let found = candidates.into_iter().find(|path: &PathBuf| path.is_file());
        found.ok_or_else(|| SaveError::at(name, format!("no such file, and no such save in {}", self.0.display())))
    }

    /// Whether playing on from this file should also save to it.
    pub(super) fn holds(&self, path: &Path) -> bool {
        let parent = path.canonicalize().ok().and_then(|path| Some(path.parent()?.to_owned()));
        is_save(path) && parent.is_some() && parent == self.0.canonicalize().ok()
    }

    /// Saves a colony that has no file yet, under a name that no other has.
    pub fn add(&self, game: &Game) -> Result<PathBuf, SaveError> {
        fs::create_dir_all(&self.0).map_err(|error| SaveError::at(&self.0, error))?;
        let stem = file_stem(&game.world().colony.name);
        let mut number = 1;
        loop {
            let name = if number == 1 { stem.clone() } else { format!("{stem}-{number}") };
            let path = self.0.join(name).with_extension(ENDING);
            match File::create_new(&path) {
                Ok(_) => return super::write(&path, game).inspect_err(|_| _ = fs::remove_file(&path)).map(|()| path),
                Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
                Err(error) => return Err(SaveError::at(&path, error)),
            }
        }
    }
}

fn is_save(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == ENDING)
}

/// Letters and digits only, so that no name can leave the folder.
fn file_stem(name: &str) -> String {
    let words: Vec<_> = name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "colony".into() } else { words.join("-").to_lowercase().chars().take(40).collect() }
}
