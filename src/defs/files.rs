//! Finds the definition files: the built-in ones, then each data folder's.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    time::SystemTime,
};

use walkdir::{DirEntry, WalkDir};

use super::{
    Defs, FileKind, Mod,
    mods::{MOST_FILES, MOST_MEBIBYTES},
    source::{Problems, Source},
};

/// Each file's path and contents, as `build.rs` lists them.
static BUILT_IN: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/data.rs"));

/// The compiled-in files of `data` or of `data/scenarios`, by name.
pub fn built_in_files(folder: &str) -> Vec<Source> {
    let files = BUILT_IN.iter().filter(|(path, _)| Path::new(path).parent() == Some(Path::new(folder)));
    files.map(|&(path, bytes)| Source { path: path.into(), text: encoding_rs::UTF_8.decode(bytes).0.into() }).collect()
}

/// The folders that are laid over the built-in definitions.
#[derive(Clone, Default)]
pub struct DataFolders {
    /// The user's own, which need not exist. Each folder in it is a mod, and its loose files lie over those.
    pub own: Option<PathBuf>,
    /// The names of the mods in it that are switched off.
    pub off: BTreeSet<String>,
    /// The keys that have been chosen in the game, which lie over the user's files.
    pub keys: Option<Source>,
    pub named: Vec<PathBuf>,
}

impl DataFolders {
    pub fn named(named: Vec<PathBuf>) -> Self {
        Self { named, ..Self::default() }
    }

    /// Lowest layer first.
    pub fn present(&self) -> Vec<PathBuf> {
        self.own.iter().filter(|own| own.is_dir()).chain(&self.named).cloned().collect()
    }

    /// The mods that are given now, lowest first. The user's own is among them even if it is empty.
    pub fn read(&self) -> Result<Vec<Mod>, Problems> {
        let (mut reading, mut mods) = (Reading::default(), Vec::new());
        if let Some(own) = &self.own {
            for (folder, files, unread) in reading.own(own)? {
                let it = if folder == *own {
                    Mod::personal(own, files.into_iter().chain(self.keys.clone()).collect())
                } else {
                    Mod { is_installed: true, ..Mod::of_folder(&folder, files) }
                };
                if it.owner.is_some() || !self.off.contains(&*it.name) {
                    reading.unread.0.extend(unread.0);
                    mods.push(it);
                }
            }
        }
        for folder in &self.named {
            for (folder, files, unread) in reading.folder(folder, |_| false)? {
                let it = Mod::of_folder(&folder, files);
                // Whoever works on a mod may also have it installed.
                mods.retain(|old| !old.is_installed || old.name != it.name);
                reading.unread.0.extend(unread.0);
                mods.push(it);
            }
        }
        if reading.unread.0.is_empty() {
            return Ok(mods);
        }
        // One run reports the mistakes in the other files too.
        let mistakes = Defs::with_mods(mods).err().map(|problems| problems.0).unwrap_or_default();
        Err(Problems([reading.unread.0, mistakes].concat()))
    }

    /// The mods in the user's own folder, whether they are on or off.
    pub fn installed(&self) -> Vec<Mod> {
        let Some(own) = &self.own else { return Vec::new() };
        let groups = Reading::default().own(own).unwrap_or_default().into_iter().filter(|group| group.0 != *own);
        groups.map(|(folder, files, _)| Mod::of_folder(&folder, files)).collect()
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

/// A mod of just these files.
pub fn read_mod(folder: &Path, paths: &[PathBuf]) -> Result<Mod, Problems> {
    if paths.len() > MOST_FILES {
        return Err(too_many(folder));
    }
    let files: Result<_, _> = paths.iter().map(|path| Source::read(path, MOST_MEBIBYTES)).collect();
    Ok(Mod::of_folder(folder, files?))
}

fn too_many(folder: &Path) -> Problems {
    Problems::plain(format!("{}: more than {MOST_FILES} TOML files", folder.display()))
}

/// All that is in a folder and not hidden, in order of name.
pub fn walk(folder: &Path) -> impl Iterator<Item = Result<DirEntry, walkdir::Error>> + use<> {
    let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    entries.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.path()))
}

/// A mod's folder, its files, and what is wrong with those that cannot be read.
type Group = (PathBuf, Vec<Source>, Problems);

type Found = (PathBuf, Result<Source, Problems>);

#[derive(Default)]
struct Reading {
    files_met: usize,
    unread: Problems,
}

impl Reading {
    fn own(&mut self, own: &Path) -> Result<Vec<Group>, Problems> {
        let mut groups =
            if own.is_dir() { self.folder(own, |folder| folder.parent() == Some(own))? } else { Vec::new() };
        let loose = groups.extract_if(.., |group| group.0 == own).next();
        groups.push(loose.unwrap_or((own.into(), Vec::new(), Problems::default())));
        Ok(groups)
    }

    /// A folder within it is a mod of its own if it has a `[mod]`, or `is_a_mod` says so.
    fn folder(&mut self, top: &Path, is_a_mod: impl Fn(&Path) -> bool) -> Result<Vec<Group>, Problems> {
        let files = self.files(top)?;
        let has_heading = |file: &Source| FileKind::of(&file.text) == FileKind::Heading;
        let with_heading =
            files.iter().filter(|(path, file)| path.parent() != Some(top) && file.as_ref().is_ok_and(has_heading));
        let headed: BTreeSet<PathBuf> = with_heading.filter_map(|(path, _)| Some(path.parent()?.into())).collect();
        let mut groups: BTreeMap<PathBuf, (Vec<Source>, Problems)> = BTreeMap::new();
        for (path, file) in files {
            let mut within = path.ancestors().skip(1).take_while(|&folder| folder != top && path != top);
            let folder = within.find(|&folder| headed.contains(folder) || is_a_mod(folder)).unwrap_or(top);
            let (sources, unread) = groups.entry(folder.into()).or_default();
            match file {
                Ok(source) => sources.push(source),
                Err(problems) => unread.0.extend(problems.0),
            }
        }
        if groups.is_empty() {
            groups.insert(top.into(), Default::default());
        }
        Ok(groups.into_iter().map(|(folder, (sources, unread))| (folder, sources, unread)).collect())
    }

    fn files(&mut self, folder: &Path) -> Result<Vec<Found>, Problems> {
        let mut files = Vec::new();
        for entry in walk(folder) {
            files.push(match entry {
                Ok(entry) if entry.file_type().is_file() && is_toml(entry.path()) => {
                    (entry.path().into(), Source::read(entry.path(), MOST_MEBIBYTES))
                }
                Ok(entry) if entry.depth() == 0 && !entry.file_type().is_dir() => {
                    (folder.into(), Err(Problems::plain(format!("{}: not a folder", folder.display()))))
                }
                Err(error) if error.depth() == 0 || error.path().is_some_and(matters) => {
                    let path = error.path().unwrap_or(folder);
                    let cause = error.io_error().map_or("a circle of links".into(), ToString::to_string);
                    (path.into(), Err(Problems::plain(format!("{}: {cause}", path.display()))))
                }
                _ => continue,
            });
            self.files_met += 1;
            if self.files_met > MOST_FILES {
                return Err(too_many(folder));
            }
        }
        Ok(files)
    }
}

/// Whether definitions may be lost if this path cannot be read.
fn matters(path: &Path) -> bool {
    !is_hidden(path) && (is_toml(path) || path.is_dir() && !path.is_symlink())
}

pub fn is_toml(path: &Path) -> bool {
    !is_hidden(path) && path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
}

/// Editors and operating systems leave these about: `.#units.toml`, `._units.toml`, `.git`.
pub fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}
