//! The file that one running game saves to, and the lock that keeps other games off it.

use std::{
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
    thread,
    time::{Duration, Instant},
};

use super::{Moment, SaveError, SaveFolder, atomic, file};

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

/// How a save that has been loaded is played on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Claim {
    InPlace,
    /// In a copy, since it is not in the save folder.
    Elsewhere,
    /// In a copy, since another game has it open and does not answer.
    Locked,
}

/// Beside the file itself, so that all links to a save share one lock.
fn open_lock(save: &Path) -> Option<File> {
    let save = atomic::target(save).ok()?;
    let path = save.with_file_name(format!(".{}.lock", save.file_stem()?.display()));
    // A lock gets emptied, so it must never be a link to something else.
    if path.symlink_metadata().is_ok_and(|lock| !lock.is_file()) {
        return None;
    }
    File::options().create(true).append(true).open(path).ok()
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
    pub fn claim(path: &Path, folder: SaveFolder) -> (Self, Claim) {
        atomic::clear_drafts(&folder.0);
        let Some(path) = folder.own_name(path) else { return (Self::new(folder), Claim::Elsewhere) };
        let (mut lock, start) = (open_lock(&path), Instant::now());
        while let Some(lock) = lock.as_mut().filter(|lock| !try_lock(lock)) {
            if start.elapsed() > PATIENCE {
                _ = lock.set_len(0);
                return (Self::new(folder), Claim::Locked);
            }
            _ = lock.write_all(b"?");
            thread::sleep(Duration::from_millis(20));
        }
        let held = file::head(&path).ok().map(|head| Held { path, head, lock });
        (Self { folder, held }, Claim::InPlace)
    }

    /// Leaves the file as it is. The next save makes a new one.
    pub fn let_go(&mut self) {
        self.held = None;
    }

    pub fn file(&self) -> Option<&Path> {
        self.held.as_ref().map(|held| &*held.path)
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
        if let Some(lock) = self.lock() {
            _ = lock.unlock();
        }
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
        if let Some(text) = &moment.chronicle {
            // The colony is saved, and the chronicle can be had from it again.
            _ = file::replace(&path.with_extension("txt"), text.as_bytes(), || ());
        }
        Ok(path)
    }
}

impl Held {
    fn is_as_we_left_it(&self) -> bool {
        file::head(&self.path).is_ok_and(|head| head == self.head)
    }
}
