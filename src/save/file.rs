//! Reading and writing one save, and the earlier copies of it.

use std::{
    fmt,
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
};

use super::{
    atomic,
    format::{self, Summary, Unreadable},
    moment,
    opening::{self, Mods, Opened, Unopened, in_a_line},
};
use crate::{
    defs::{Defs, Mod, Problems, source::read_at_most},
    sim::Game,
};

const COPIES: usize = 3;

#[derive(Debug, thiserror::Error)]
pub struct SaveError {
    pub path: PathBuf,
    pub cause: String,
    pub way_out: Option<WayOut>,
    /// In the definitions, each with its line.
    pub mistakes: Problems,
}

/// How the player can still get at a colony that did not open.
#[derive(Debug)]
pub enum WayOut {
    /// The save is damaged, and this is its newest sound copy.
    Earlier(PathBuf),
    WithoutMods,
}

impl SaveError {
    pub(super) fn at(path: &Path, cause: impl ToString) -> Self {
        Self { path: path.into(), cause: cause.to_string(), way_out: None, mistakes: Problems::default() }
    }
}

impl fmt::Display for SaveError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.path.display(), self.cause)?;
        match &self.way_out {
            None => Ok(()),
            Some(WayOut::Earlier(copy)) => write!(f, ". An earlier copy opens: --load {}", copy.display()),
            Some(WayOut::WithoutMods) => f.write_str(
                "\nThe save is untouched. There are two ways to open it:\n  \
                 --data DIR      give it the mod that it needs\n  \
                 --without-mods  forget all that, and go on in a copy",
            ),
        }
    }
}

/// Nothing that the player has earned or set is dropped, unless `mods` says that it may be.
pub fn load(path: &Path, given: &[Mod], mods: Mods) -> Result<Opened, SaveError> {
    let open = |path: &Path| -> io::Result<Result<Opened, Unopened>> {
        // What the first bytes refuse is not read into memory.
        Ok(match summary(path)? {
            Ok(_) => opening::open(&read_at_most(path, format::MOST_MEBIBYTES)?, given, mods),
            Err(cause) => Err(cause.into()),
        })
    };
    let refuse = |cause: String, way_out| Err(SaveError { way_out, ..SaveError::at(path, cause) });
    match open(path).map_err(|error| SaveError::at(path, error))? {
        Ok(opened) if opened.forgotten.is_empty() || mods == Mods::GivenOnly => Ok(opened),
        Ok(opened) => {
            let mut cause = format!("the definitions in use have no place for {}", in_a_line(&opened.forgotten));
            if !opened.replaced.is_empty() {
                cause += &format!(". Changed since it was saved: {}", in_a_line(&opened.replaced));
            }
            refuse(cause, Some(WayOut::WithoutMods))
        }
        Err(Unopened::Mods(mistakes)) => {
            let way_out = Defs::with_mods(given.to_vec()).is_ok().then_some(WayOut::WithoutMods);
            let cause = format!("it cannot be opened under these definitions: {}", mistakes.brief());
            Err(SaveError { path: path.into(), cause, way_out, mistakes })
        }
        Err(Unopened::Unreadable(cause @ (Unreadable::Damaged(_) | Unreadable::NotASave))) => {
            let earlier = copies(path).into_iter().find(|copy| matches!(open(copy), Ok(Ok(_))));
            refuse(cause.to_string(), earlier.map(WayOut::Earlier))
        }
        Err(Unopened::Unreadable(cause)) => refuse(cause.to_string(), None),
    }
}

pub(super) fn head(path: &Path) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    File::open(atomic::target(path)?)?.take(format::HEAD).read_to_end(&mut head)?;
    Ok(head)
}

pub(super) fn summary(path: &Path) -> io::Result<Result<Summary, Unreadable>> {
    Ok(format::summary(&head(path)?))
}

/// Refuses beforehand what [`write`] would refuse after a long run, and a file that is something else.
pub fn check_writable(path: &Path) -> Result<(), SaveError> {
    let folder = atomic::target(path).and_then(|target| atomic::folder_of(&target).metadata());
    folder.map_err(|error| SaveError::at(path, error))?;
    if head(path).is_ok_and(|head| !head.is_empty() && !format::may_begin_a_save(&head)) {
        return Err(SaveError::at(path, "this file is not a Haulstead save, so it is not written over"));
    }
    Ok(())
}

pub fn write(path: &Path, game: &Game) -> Result<(), SaveError> {
    replace(path, &moment::encode(game).map_err(|cause| SaveError::at(path, cause))?, || ())
}

pub(super) fn replace(path: &Path, bytes: &[u8], last: impl FnOnce()) -> Result<(), SaveError> {
    atomic::replace(path, bytes, last).map_err(|error| SaveError::at(path, error))
}

/// Where a save's earlier copies are kept, newest first.
pub(super) fn copies(path: &Path) -> [PathBuf; COPIES] {
    let folder = path.with_file_name("earlier");
    std::array::from_fn(|age| {
        folder.join(path.file_name().unwrap_or_default()).with_extension(format!("{}.haul", age + 1))
    })
}

/// Keeps the save as it is now among its copies. They are a second line of defence, so failing here stops nothing.
pub fn keep_copy(path: &Path) {
    let copies = copies(path);
    // A save that failed at its very last step has been here already, and must not push out the older copies.
    if head(&copies[0]).ok() == head(path).ok() {
        return;
    }
    _ = fs::create_dir_all(path.with_file_name("earlier"));
    for pair in copies.windows(2).rev() {
        _ = fs::rename(&pair[0], &pair[1]);
    }
    _ = atomic::target(path).and_then(|save| duplicate(&save, &copies[0]));
}

/// Never into a file that exists, which could be another name for the save itself.
fn duplicate(save: &Path, copy: &Path) -> io::Result<()> {
    if fs::hard_link(save, copy).is_err() {
        io::copy(&mut File::open(save)?, &mut atomic::create_like(copy, Some(&save.metadata()?))?)?;
    }
    Ok(())
}
