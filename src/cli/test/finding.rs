//! Finds the scenarios under a path, and the folders whose definitions each is played under.

use std::path::{Path, PathBuf};

use super::folders::Folders;
use crate::defs::{
    FileKind::{Broken, Definitions, Heading, Scenario, Unknown},
    Mod, Problems, Text, files,
};

/// A mod keeps its scenarios in a folder of one of these names, if not beside its definitions.
const USUAL_FOLDERS: [&str; 2] = ["tests", "scenarios"];
/// How far above a path the mod that it is a part of is looked for.
const LEVELS_UP: usize = 3;
const MOST_TESTS: usize = 10_000;

pub struct Found {
    pub path: PathBuf,
    /// The outermost first.
    pub mods: Vec<PathBuf>,
}

pub fn tests_in(path: &Path, folders: &mut Folders) -> Result<Vec<Found>, Problems> {
    let complain = |cause: &dyn std::fmt::Display| Problems::plain(format!("{}: {cause}", path.display()));
    if !path.metadata().map_err(|error| complain(&error))?.is_dir() {
        let folder = parent_of(path);
        let mut mods = Vec::from_iter(mod_around(&folder, folders));
        if folders.has(&folder, &[Heading, Definitions]) {
            mods.push(folder);
        }
        return Ok(vec![Found { path: path.into(), mods: alone_if_headed(mods, folders) }]);
    }
    let (mut found, around) = (Vec::new(), mod_around(path, folders));
    for entry in files::walk(path).flatten().filter(|entry| entry.file_type().is_dir()) {
        // A file that may be a scenario must fail, and not be passed over.
        let scenarios = folders.files(entry.path(), &[Scenario, Broken]);
        if !scenarios.is_empty() {
            let line: Vec<&Path> = entry.path().ancestors().take(entry.depth() + 1).collect();
            let mods = around.iter().cloned().chain(mods_along(&line, folders)).collect();
            let mods = alone_if_headed(mods, folders);
            found.extend(scenarios.into_iter().map(|path| Found { path, mods: mods.clone() }));
        }
        if found.len() > MOST_TESTS {
            return Err(complain(&format_args!("more than {MOST_TESTS} scenarios")));
        }
    }
    if found.is_empty() {
        return Err(complain(&"it holds no scenario, which is a .toml file with a `map` or a `seed`"));
    }
    Ok(found)
}

/// A mod that says what it is stands by itself, with all that is in it.
fn alone_if_headed(mods: Vec<PathBuf>, folders: &mut Folders) -> Vec<PathBuf> {
    match mods.iter().rfind(|folder| folders.has(folder, &[Heading])) {
        Some(headed) => vec![headed.clone()],
        None => mods,
    }
}

/// The mod that a folder is a part of. Only a `[mod]`, or a folder's usual name, says that there is one.
fn mod_around(folder: &Path, folders: &mut Folders) -> Option<PathBuf> {
    let (whole, mut outer) = (folder.canonicalize().ok()?, folder.to_path_buf());
    for inner in whole.ancestors().take(LEVELS_UP) {
        outer = parent_of(&outer);
        let is_usual = USUAL_FOLDERS.iter().any(|name| inner.ends_with(name));
        if folders.has(&outer, &[Heading]) || is_usual && folders.has(&outer, &[Definitions]) {
            return Some(outer);
        }
    }
    None
}

/// Of a line of folders from a scenario's outwards, those that have definitions of their own, the outermost first.
/// Failing any, the nearest that has some in another folder within it.
fn mods_along(line: &[&Path], folders: &mut Folders) -> Vec<PathBuf> {
    let with_files = line.iter().rev().filter(|folder| folders.has(folder, &[Heading, Definitions, Unknown, Broken]));
    let mut mods: Vec<PathBuf> = with_files.map(PathBuf::from).collect();
    if mods.is_empty() {
        mods.extend(line.iter().find(|folder| !folders.definitions_of(folder).is_empty()).map(PathBuf::from));
    }
    mods
}

/// A test's mods, and beneath them those that are `needed`, are not given, and lie beside them.
pub fn with_what_they_need(test: &Found, mut needed: Vec<Text>, given: &[Mod], folders: &mut Folders) -> Vec<PathBuf> {
    let home = test.mods.first().cloned().unwrap_or_else(|| parent_of(&test.path));
    let (mut all, mut present) = (test.mods.clone(), Vec::from_iter(given.iter().map(|it| it.name.clone())));
    for folder in &test.mods {
        let it = folders.heading_of(folder);
        present.push(it.name);
        needed.extend(it.after);
    }
    while let Some(name) = needed.pop() {
        if present.contains(&name) {
            continue;
        }
        let neighbours = [folders.within(&parent_of(&home)), folders.within(&home)].concat();
        // The loader will say that it is missing, so the rest need not be looked for.
        let Some(folder) = neighbours.into_iter().find(|it| folders.heading_of(it).name == name) else { break };
        needed.extend(folders.heading_of(&folder).after);
        all.insert(0, folder);
        present.push(name);
    }
    all
}

/// It stays relative, so that messages name files as the user would.
fn parent_of(path: &Path) -> PathBuf {
    match path.parent().filter(|_| path.file_name().is_some()) {
        Some(parent) if parent == Path::new("") => ".".into(),
        Some(parent) => parent.into(),
        None => path.join(".."),
    }
}
