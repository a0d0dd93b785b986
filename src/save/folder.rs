//! The folder that a player's colonies live in.

use std::{
    fs::{self, File},
    io::ErrorKind,
    path::{Path, PathBuf},
    time::SystemTime,
};

use super::{SaveError, Summary, atomic, file};

const ENDING: &str = "haul";

#[derive(Clone)]
pub struct SaveFolder(pub PathBuf);

pub struct Listing {
    pub path: PathBuf,
    pub modified: SystemTime,
}

impl Listing {
    pub fn of(path: PathBuf) -> Option<Self> {
        let file = path.metadata().ok().filter(|file| file.is_file())?;
        // An empty file with no past is a name that was claimed and never written to.
        let has_held_a_colony = file.len() > 0 || file::copies(&path)[0].exists();
        has_held_a_colony.then_some(Self { modified: file.modified().ok()?, path })
    }

    pub fn summary(&self) -> Option<Summary> {
        file::summary(&self.path).ok()?.ok()
    }
}

impl SaveFolder {
    /// Newest first.
    pub fn list(&self) -> Vec<Listing> {
        let paths = fs::read_dir(&self.0).into_iter().flatten().flatten().map(|entry| entry.path());

        let mut saves: Vec<_> = paths.filter(|path| is_save(path)).filter_map(Listing::of).collect();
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

    /// The name that a save has in this folder, if it has one. A link counts, whichever way it points.
    pub(super) fn own_name(&self, path: &Path) -> Option<PathBuf> {
        let here = self.0.canonicalize().ok()?;
        let is_here =
            |path: &PathBuf| is_save(path) && atomic::folder_of(path).canonicalize().is_ok_and(|it| it == here);
        [path.to_owned(), path.canonicalize().ok()?].into_iter().find(is_here)
    }

    /// Makes an empty file for a colony, under a name that no other has or has had.
    pub(super) fn reserve(&self, name: &str) -> Result<PathBuf, SaveError> {
        fs::create_dir_all(&self.0).map_err(|error| SaveError::at(&self.0, error))?;
        let stem = file_stem(name);
        let mut number = 0;
        loop {
            number += 1;
            let name = if number == 1 { stem.clone() } else { format!("{stem}-{number}") };
            let path = self.0.join(name).with_extension(ENDING);
            if file::copies(&path)[0].exists() || path.with_extension("txt").exists() {
                continue;
            }
            match File::create_new(&path) {
                Ok(_) => return Ok(path),
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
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
