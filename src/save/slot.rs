//! The file that one running game saves to, and the lock that keeps other games off it.

use std::{
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
    thread,
    time::{Duration, Instant},
};

use super::{Moment, SaveError, SaveFolder, file};

/// How long another game gets to save and let go.
const PATIENCE: Duration = Duration::from_secs(4);

pub struct Slot {
    folder: SaveFolder,
    /// A new colony has none yet.
    held: Option<Held>,
}

struct Held {
    path: PathBuf,
    /// The first bytes of the file as this game last knew it. They hold a checksum of the rest.
    head: Vec<u8>,
    /// The system lets go of it however the process ends. Whoever wants the colony writes a byte into it.
    lock: Option<File>,
}

fn open_lock(save: &Path) -> Option<File> {
    let name = format!(".{}.lock", save.file_stem()?.display());
    File::options().create(true).append(true).open(save.with_file_name(name)).ok()
}

/// Takes the lock if nobody has it, and forgets any request that was made of the last holder.
fn try_lock(lock: &File) -> bool {
    let is_ours = !matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock));
    if is_ours {
        _ = lock.set_len(0);
    }
    is_ours
}

impl Slot {
    pub fn new(folder: SaveFolder) -> Self {
        Self { folder, held: None }
    }

    /// For a save that is about to be loaded. A game that has it open is asked to save and stop, and is waited for.
    /// If that one does not answer, or the save lies elsewhere, play goes on in a copy.
    pub fn claim(path: &Path, folder: SaveFolder) -> Self {
        let (is_own, start) = (folder.holds(path), Instant::now());
        let mut lock = is_own.then(|| open_lock(path)).flatten();
        while let Some(lock) = lock.as_mut().filter(|lock| !try_lock(lock)) {
            if start.elapsed() > PATIENCE {
                _ = lock.set_len(0);
                return Self::new(folder);
            }
            _ = lock.write_all(b"?");
            thread::sleep(Duration::from_millis(20));
        }
        let head = file::head(path).ok().filter(|_| is_own);
        Self { folder, held: head.map(|head| Held { path: path.into(), head, lock }) }
    }

    pub fn has_file(&self) -> bool {
        self.held.is_some()
    }

    /// Whether another game waits for this colony.
    pub fn is_wanted(&self) -> bool {
        self.lock().and_then(|lock| lock.metadata().ok()).is_some_and(|lock| lock.len() > 0)
    }

    fn lock(&self) -> Option<&File> {
        self.held.as_ref()?.lock.as_ref()
    }

    /// Lets other games have the colony, while this one is stopped.
    pub fn release(&self) {
        self.lock().into_iter().for_each(|lock| _ = lock.unlock());
    }

    /// Returns whether the colony is still this game's: nobody has it open, and nobody has played it on.
    pub fn reclaim(&self) -> bool {
        self.lock().is_none_or(try_lock) && self.held.as_ref().is_none_or(Held::is_as_we_left_it)
    }

    /// If anything else has written to the file meanwhile, both are kept: this game gets a new one.
    pub fn save(&mut self, moment: &Moment) -> Result<PathBuf, SaveError> {
        let bytes = moment.encode().map_err(|cause| SaveError::at(&self.folder.0, cause))?;
        let (path, lock) = match self.held.as_mut().filter(|held| held.is_as_we_left_it()) {
            Some(held) => {
                file::replace(&held.path, &bytes, || file::keep_copy(&held.path))?;
                (held.path.clone(), held.lock.take())
            }
            None => {
                let path = self.folder.reserve(&moment.summary.name)?;
                let lock = open_lock(&path).filter(try_lock);
                file::replace(&path, &bytes, || ()).inspect_err(|_| _ = fs::remove_file(&path))?;
                (path, lock)
            }
        };
        let head = bytes.into_iter().take(super::format::HEAD as usize).collect();
        self.held = Some(Held { path: path.clone(), head, lock });
        moment
            .chronicle
            .iter()
            .try_for_each(|text| file::replace(&path.with_extension("txt"), text.as_bytes(), || ()))?;
        Ok(path)
    }
}

impl Held {
    fn is_as_we_left_it(&self) -> bool {
        file::head(&self.path).is_ok_and(|head| head == self.head)
    }
}
