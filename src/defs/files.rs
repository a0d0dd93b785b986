//! Finds the definition files: the built-in ones, then each data folder's.

use std::{
    path::{Path, PathBuf},
    time::SystemTime,
};

use include_dir::{Dir, File, include_dir};
use walkdir::{DirEntry, WalkDir};

use super::source::{Problems, Source};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/data");

const MOST_MEBIBYTES: u64 = 1;
const MOST_FILES: usize = 1000;

/// The folders that are laid over the built-in definitions.
#[derive(Clone)]
pub struct DataFolders {
    /// The user's own, which need not exist.
    pub own: PathBuf,
    pub named: Vec<PathBuf>,
}

impl DataFolders {
    /// Lowest layer first.
    pub fn present(&self) -> Vec<PathBuf> {
        [&self.own].into_iter().filter(|own| own.is_dir()).chain(&self.named).cloned().collect()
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

/// Every definition file, lowest layer first, and what kept any others from being read.
pub fn sources(folders: &[PathBuf]) -> (Vec<Source>, Problems) {
    let mut sources = built_in_files("");
    let mut problems = Vec::new();
    for folder in folders {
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
                Err(found) => problems.extend(found.0),
            }
            if sources.len() + problems.len() > MOST_FILES {
                let folder = folder.display();
                return (Vec::new(), Problems::plain(format!("{folder}: more than {MOST_FILES} TOML files")));
            }
        }
    }
    (sources, Problems(problems))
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
