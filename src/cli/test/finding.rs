//! Finds the scenarios under a path, and the folders whose definitions each is played under.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use crate::{
    defs::{FileKind, MOST_FILES, Mod, Problems, Source, Text, files},
    scenario,
};

/// A mod keeps its scenarios in a folder of one of these names, if not beside its definitions.
const USUAL_FOLDERS: [&str; 2] = ["tests", "scenarios"];
const MOST_TESTS: usize = 10 * MOST_FILES;

pub struct Found {
    pub path: PathBuf,
    /// The outermost first.
    pub mods: Vec<PathBuf>,
}

/// It remembers what each folder holds, so that no file is read again for each of its neighbours.
#[derive(Default)]
pub struct Finder(BTreeMap<PathBuf, Contents>);

/// What lies directly in a folder.
#[derive(Clone, Default)]
struct Contents {
    files: Vec<(PathBuf, FileKind)>,
    folders: Vec<PathBuf>,
}

impl Contents {
    fn has(&self, kinds: &[FileKind]) -> bool {
        self.files.iter().any(|file| kinds.contains(&file.1))
    }
}

impl Finder {
    pub fn tests_in(&mut self, path: &Path) -> Result<Vec<Found>, Problems> {
        let complain = |cause: &dyn std::fmt::Display| Problems::plain(format!("{}: {cause}", path.display()));
        let is_a_folder = path.metadata().map_err(|error| complain(&error))?.is_dir();
        if !is_a_folder {
            let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
            let mut mods = self.mod_around(folder);
            if self.contents(folder).has(&[FileKind::Heading, FileKind::Definitions]) {
                mods.push(folder.into());
            }
            return Ok(vec![Found { path: path.into(), mods }]);
        }
        let (mut found, around) = (Vec::new(), self.mod_around(path));
        for entry in files::walk(path) {
            let entry = entry.map_err(|error| complain(&error))?;
            if entry.file_type().is_dir() {
                let scenarios =
                    self.contents(entry.path()).files.into_iter().filter(|file| file.1 == FileKind::Scenario);
                for (scenario, _) in scenarios {
                    found.push(Found {
                        path: scenario,
                        mods: [around.clone(), self.mods_between(path, entry.path())].concat(),
                    });
                }
            }
            if found.len() > MOST_TESTS {
                return Err(complain(&format_args!("more than {MOST_TESTS} scenarios")));
            }
        }
        if found.is_empty() {
            Err(complain(&"it holds no scenario, which is a .toml file with a `map` or a `seed`"))
        } else {
            Ok(found)
        }
    }

    fn contents(&mut self, folder: &Path) -> Contents {
        let list = || {
            let mut contents = Contents::default();
            let mut paths: Vec<_> = fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.path()).collect();
            paths.sort();
            for path in paths.into_iter().filter(|path| !files::is_hidden(path)) {
                if path.is_dir() {
                    contents.folders.push(path);
                } else if files::is_toml(&path) && path.is_file() {
                    // One that cannot be read is run, and so fails with the cause.
                    let source = Source::read(&path, scenario::MOST_MEBIBYTES);
                    contents.files.push((path, source.map_or(FileKind::Scenario, |source| FileKind::of(&source.text))));
                }
            }
            contents
        };
        self.0.entry(folder.into()).or_insert_with(list).clone()
    }

    /// The mod that a folder is a part of. Only a `[mod]`, or the folder's name, says that there is one.
    fn mod_around(&mut self, folder: &Path) -> Vec<PathBuf> {
        if self.contents(folder).has(&[FileKind::Heading]) {
            return Vec::new();
        }
        let whole = folder.canonicalize().unwrap_or_default();
        let (mut outer, mut is_usual) = (folder.to_path_buf(), false);
        for inner in whole.ancestors().take(3).filter(|inner| inner.parent().is_some()) {
            is_usual |= USUAL_FOLDERS.iter().any(|name| inner.ends_with(name));
            outer = parent_of(&outer);
            let contents = self.contents(&outer);
            if contents.has(&[FileKind::Heading])
                || std::mem::take(&mut is_usual) && contents.has(&[FileKind::Definitions])
            {
                return vec![outer];
            }
        }
        Vec::new()
    }

    /// The folders from `top` down to `folder` that have definitions of their own. Failing any, the nearest that has some
    /// in another folder within it.
    fn mods_between(&mut self, top: &Path, folder: &Path) -> Vec<PathBuf> {
        let line: Vec<&Path> =
            folder.ancestors().take(folder.components().count() + 1 - top.components().count()).collect();
        let mut mods = Vec::new();
        for &folder in &line {
            let contents = self.contents(folder);
            if contents.has(&[FileKind::Heading, FileKind::Definitions, FileKind::Unknown]) {
                mods.insert(0, folder.to_path_buf());
            }
            // A mod that says what it is stands by itself.
            if contents.has(&[FileKind::Heading]) {
                break;
            }
        }
        if mods.is_empty() {
            mods.extend(line.into_iter().find(|folder| !self.definitions_of(folder).is_empty()).map(PathBuf::from));
        }
        mods
    }

    /// Those in it, and in the folders within it that are neither mods nor tests of their own.
    fn definitions_of(&mut self, top: &Path) -> Vec<PathBuf> {
        let (mut found, mut apart) = (Vec::new(), BTreeSet::new());
        for entry in files::walk(top).flatten().filter(|entry| entry.file_type().is_dir()) {
            let contents = self.contents(entry.path());
            if entry.depth() > 0 && contents.has(&[FileKind::Scenario, FileKind::Heading]) {
                apart.insert(entry.path().to_path_buf());
            }
            if !entry.path().ancestors().any(|outer| apart.contains(outer)) {
                found.extend(contents.files.into_iter().filter(|file| file.1 != FileKind::Scenario).map(|file| file.0));
            }
        }
        found.sort();
        found
    }

    pub fn mod_in(&mut self, folder: &Path) -> Result<Mod, Problems> {
        files::read_mod(folder, &self.definitions_of(folder))
    }

    /// Adds the mods that these and their scenario need, if they are not given and lie beside one of them.
    pub fn with_what_they_need(
        &mut self,
        mods: &[PathBuf],
        needed: &[Text],
        given: &[Mod],
        scenario: &Path,
    ) -> Vec<PathBuf> {
        let home = mods.first().cloned().unwrap_or_else(|| parent_of(scenario));
        let (mut folders, mut needed) = (mods.to_vec(), needed.to_vec());
        let mut present: Vec<Text> = given.iter().map(|it| it.name.clone()).collect();
        for folder in mods {
            let (name, after) = self.heading_of(folder);
            present.push(name);
            needed.extend(after);
        }
        while let Some(name) = needed.pop() {
            if present.contains(&name) {
                continue;
            }
            let neighbours = [self.contents(&parent_of(&home)).folders, self.contents(&home).folders].concat();
            if let Some(folder) = neighbours.iter().find(|it| self.heading_of(it).0 == name) {
                needed.extend(self.heading_of(folder).1);
                folders.insert(0, folder.clone());
                present.push(name);
            }
        }
        folders
    }

    /// A folder's name as a mod, and the mods that it needs.
    fn heading_of(&mut self, folder: &Path) -> (Text, Vec<Text>) {
        let files = self.contents(folder).files.into_iter().filter(|file| file.1 == FileKind::Heading);
        let it = files::read_mod(folder, &Vec::from_iter(files.map(|file| file.0))).unwrap_or_default();
        (it.name, it.after)
    }
}

/// It stays relative, so that messages name files as the user would.
fn parent_of(path: &Path) -> PathBuf {
    match path.parent().filter(|_| path.file_name().is_some()) {
        Some(parent) if parent == Path::new("") => ".".into(),
        Some(parent) => parent.into(),
        None => path.join(".."),
    }
}
