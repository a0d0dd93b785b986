//! What the folders around some tests hold. No file is read again for each of its neighbours.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use crate::{
    defs::{FileKind, Mod, Problems, Source, files},
    scenario,
};

#[derive(Default)]
pub struct Folders(BTreeMap<PathBuf, Contents>);

/// What lies directly in a folder, in order of name.
#[derive(Default)]
struct Contents {
    files: Vec<(PathBuf, FileKind)>,
    folders: Vec<PathBuf>,
}

impl Folders {
    fn contents(&mut self, folder: &Path) -> &Contents {
        self.0.entry(folder.into()).or_insert_with(|| list(folder))
    }

    pub fn files(&mut self, folder: &Path, kinds: &[FileKind]) -> Vec<PathBuf> {
        let files = self.contents(folder).files.iter().filter(|(_, kind)| kinds.contains(kind));
        files.map(|(path, _)| path.clone()).collect()
    }

    pub fn has(&mut self, folder: &Path, kinds: &[FileKind]) -> bool {
        self.contents(folder).files.iter().any(|(_, kind)| kinds.contains(kind))
    }

    pub fn within(&mut self, folder: &Path) -> Vec<PathBuf> {
        self.contents(folder).folders.clone()
    }

    /// A mod with a `[mod]` has all that it has in play. Any other leaves out the folders that have tests of their own.
    pub fn definitions_of(&mut self, top: &Path) -> Vec<PathBuf> {
        let marks: &[FileKind] = if self.has(top, &[FileKind::Heading]) {
            &[FileKind::Heading]
        } else {
            &[FileKind::Heading, FileKind::Scenario, FileKind::Broken]
        };
        let all: Vec<PathBuf> = files::walk(top)
            .flatten()
            .filter(|entry| entry.file_type().is_dir())
            .map(|entry| entry.into_path())
            .collect();
        let mut apart = BTreeSet::new();
        for folder in all.iter().skip(1) {
            if self.has(folder, marks) {
                // What lies beside a folder of tests is theirs.
                let owner = folder.parent().filter(|&outer| outer != top && !self.has(folder, &[FileKind::Heading]));
                apart.insert(owner.unwrap_or(folder));
            }
        }
        let mut found = Vec::new();
        for folder in all.iter().filter(|folder| !folder.ancestors().any(|outer| apart.contains(outer))) {
            found.extend(
                self.files(folder, &[FileKind::Heading, FileKind::Definitions, FileKind::Unknown, FileKind::Broken]),
            );
        }
        found.sort();
        found
    }

    pub fn mod_in(&mut self, folder: &Path) -> Result<Mod, Problems> {
        files::read_mod(folder, &self.definitions_of(folder))
    }

    /// Only its name, and the mods that it needs.
    pub fn heading_of(&mut self, folder: &Path) -> Mod {
        files::read_mod(folder, &self.files(folder, &[FileKind::Heading])).unwrap_or_default()
    }
}

fn list(folder: &Path) -> Contents {
    let mut paths: Vec<_> = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| !files::is_hidden(path));
    paths.sort();
    let mut contents = Contents::default();
    for path in paths {
        if path.is_dir() {
            contents.folders.push(path);
        } else if files::is_toml(&path) && path.is_file() {
            // One that cannot be read is run, and so fails with the cause.
            let source = Source::read(&path, scenario::MOST_MEBIBYTES);
            contents.files.push((path, source.map_or(FileKind::Scenario, |source| FileKind::of(&source.text))));
        }
    }
    contents
}
