//! Reading and writing one save, and the earlier copies of it.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use atomic_write_file::AtomicWriteFile;

use super::format::{self, Summary, Unreadable};
use crate::{
    defs::{Defs, source::read_at_most},
    sim::Game,
};

const COPIES: usize = 3;

#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}{}", path.display(), earlier.iter().map(|copy| format!(". An earlier copy opens: --load {}", copy.display())).collect::<String>())]
pub struct SaveError {
    pub path: PathBuf,
    pub cause: String,
    /// The newest copy that is sound, if the save itself is damaged.
    pub earlier: Option<PathBuf>,
}

impl SaveError {
    pub(super) fn at(path: &Path, cause: impl ToString) -> Self {
        Self { path: path.into(), cause: cause.to_string(), earlier: None }
    }
}

pub fn load(path: &Path, defs: &Arc<Defs>) -> Result<Game, SaveError> {
    let open = |path: &Path| -> io::Result<Result<Game, Unreadable>> {
        // What the first bytes refuse is not read into memory.
        Ok(match summary(path)? {
            Ok(_) => format::decode(&read_at_most(path, format::MOST_MEBIBYTES)?, defs),
            Err(cause) => Err(cause),
        })
    };
    open(path).map_err(|error| SaveError::at(path, error))?.map_err(|cause| {
        let is_damaged = matches!(cause, Unreadable::Damaged(_) | Unreadable::NotASave);
        let earlier = copies(path).into_iter().find(|copy| is_damaged && matches!(open(copy), Ok(Ok(_))));
        SaveError { earlier, ..SaveError::at(path, cause) }
    })
}

pub(super) fn head(path: &Path) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    File::open(path)?.take(format::HEAD).read_to_end(&mut head)?;
    Ok(head)
}

pub(super) fn summary(path: &Path) -> io::Result<Result<Summary, Unreadable>> {
    Ok(format::summary(&head(path)?))
}

pub fn write(path: &Path, game: &Game) -> Result<(), SaveError> {
    replace(path, &format::encode(game).map_err(|cause| SaveError::at(path, cause))?, || ())
}

/// Either the whole new file is there afterwards, or the old one still is. `last` runs just before the switch.
pub(super) fn replace(path: &Path, bytes: &[u8], last: impl FnOnce()) -> Result<(), SaveError> {
    let written = AtomicWriteFile::open(path).and_then(|mut file| {
        file.write_all(bytes)?;
        file.sync_all()?;
        last();
        file.commit()
    });
    written.map_err(|error| SaveError::at(path, error))
}

/// Where a save's earlier copies are kept, newest first.
pub(super) fn copies(path: &Path) -> [PathBuf; COPIES] {
    let folder = path.with_file_name("earlier");
    std::array::from_fn(|age| {
        folder.join(path.file_name().unwrap_or_default()).with_extension(format!("{}.haul", age + 1))
    })
}

/// Keeps the save as it is now among its copies. They are a second line of defence, so failing here stops nothing.
pub(super) fn keep_copy(path: &Path) {
    let copies = copies(path);
    // A save that failed at its very last step has been here already, and must not push out the older copies.
    if head(&copies[0]).ok() == head(path).ok() {
        return;
    }
    _ = fs::create_dir_all(path.with_file_name("earlier"));
    copies.windows(2).rev().for_each(|pair| _ = fs::rename(&pair[0], &pair[1]));
    // Never into a file that exists, which could be another name for the save itself.
    _ = fs::hard_link(path, &copies[0])
        .or_else(|_| io::copy(&mut File::open(path)?, &mut File::create_new(&copies[0])?).map(drop));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn saves_that_keep_failing_at_the_last_step_harm_neither_the_save_nor_its_copies() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.haul");
        fs::write(&path, "first").unwrap();
        replace(&path, b"second", || keep_copy(&path)).unwrap();
        (0..6).for_each(|_| keep_copy(&path));
        let [newest, older, _] = copies(&path);
        assert_eq!([path, newest, older].map(|file| fs::read_to_string(file).unwrap()), ["second", "second", "first"]);
    }
}
