//! Finds the definition files: the built-in ones, then each data folder's.

use std::{
    path::{Path, PathBuf},
    time::SystemTime,
};

use include_dir::{Dir, File, include_dir};
use walkdir::{DirEntry, WalkDir};

use super::{
    Defs, Mod,
    mods::{MOST_FILES, MOST_MEBIBYTES},
    source::{Problems, Source},
};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/data");

/// The folders that are laid over the built-in definitions.
#[derive(Clone)]
pub struct DataFolders {
    /// The user's own, which need not exist.
    pub own: Option<PathBuf>,
    pub named: Vec<PathBuf>,
}

impl DataFolders {
    /// Lowest layer first.
    fn present(&self) -> Vec<PathBuf> {
        self.own.iter().filter(|own| own.is_dir()).chain(&self.named).cloned().collect()
    }

    /// The mods that are given now, lowest first. The user's own is among them even if it is empty.
    pub fn read(&self) -> Result<Vec<Mod>, Problems> {
        let mut reading = Reading::default();
        let mut mods = Vec::new();
        if let Some(own) = &self.own {
            let files = if own.is_dir() { reading.folder(own)? } else { Vec::new() };
            mods.push(Mod::personal(own, files));
        }
        for folder in &self.named {
            mods.push(Mod::of_folder(folder, reading.folder(folder)?));
        }
        if reading.unread.0.is_empty() {
            return Ok(mods);
        }
        // One run reports the mistakes in the other files too.
        let mistakes = Defs::with_mods(mods).err().map(|problems| problems.0).unwrap_or_default();
        Err(Problems([reading.unread.0, mistakes].concat()))
    }

    /// Differs from one call to the next if any definition file has changed.
    pub fn stamps(&self) -> Vec<(PathBuf, u64, Option<SystemTime>)> {
        let files =
            self.present().into_iter().flat_map(|folder| walk(&folder)).flatten().filter(|entry| is_toml(entry.path()));
        let stamp =
            |entry: DirEntry| entry.metadata().ok().map(|file| (entry.into_path(), file.len(), file.modified().ok()));
        files.take(MOST_FILES).filter_map(stamp).collect()
    }
}

fn walk(folder: &Path) -> impl Iterator<Item = Result<DirEntry, walkdir::Error>> + use<> {
    let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    entries.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.path()))
}

/// The compiled-in files in one folder of `data/`, by name.
pub fn built_in_files(folder: &str) -> Vec<Source> {
    let folder = BUILT_IN.get_dir(folder).unwrap_or(&BUILT_IN);
    let source = |file: &File| Source {
        path: format!("data/{}", file.path().display()),
        text: encoding_rs::UTF_8.decode(file.contents()).0.into_owned(),
    };
    let mut files: Vec<_> = folder.files().filter(|file| is_toml(file.path())).map(source).collect();
    files.sort_by(|a, b| a.path.cmp(&b.path));
    files
}

#[derive(Default)]
struct Reading {
    files_met: usize,
    unread: Problems,
}

impl Reading {
    fn folder(&mut self, folder: &Path) -> Result<Vec<Source>, Problems> {
        let mut sources = Vec::new();
        for entry in walk(folder) {
            let read = match entry {
                Ok(entry) if entry.file_type().is_file() && is_toml(entry.path()) => {
                    Source::read(entry.path(), MOST_MEBIBYTES)
                }
                Ok(entry) if entry.depth() == 0 && !entry.file_type().is_dir() => {
                    Err(Problems::plain(format!("{}: not a folder", folder.display())))
                }
                Err(error) if error.depth() == 0 || error.path().is_some_and(matters) => {
                    let path = error.path().unwrap_or(folder).display();
                    let cause = error.io_error().map_or("a circle of links".into(), ToString::to_string);
                    Err(Problems::plain(format!("{path}: {cause}")))
                }
                _ => continue,
            };
            match read {
                Ok(source) => sources.push(source),
                Err(found) => self.unread.0.extend(found.0),
            }
            self.files_met += 1;
            if self.files_met > MOST_FILES {
                return Err(Problems::plain(format!("{}: more than {MOST_FILES} TOML files", folder.display())));
            }
        }
        Ok(sources)
    }
}

/// Whether definitions may be lost if this path cannot be read.
fn matters(path: &Path) -> bool {
    !is_hidden(path) && (is_toml(path) || path.is_dir() && !path.is_symlink())
}

fn is_toml(path: &Path) -> bool {
    !is_hidden(path) && path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
}

/// Editors and operating systems leave these about: `.#units.toml`, `._units.toml`, `.git`.
fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}
