//! `haulstead check`.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{print, start::Places, test, warn};
use crate::{
    defs::{
        BuildingDef, Defs, ItemDef, Problems, UnitDef, files,
        source::{Problem, printable},
    },
    scenario,
};

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(value_name = "SCENARIO_FILE")]
    scenarios: Vec<PathBuf>,
}

pub fn run(arguments: &Arguments, places: &Places) -> Result<(), Problems> {
    let defs = places.definitions()?;
    let mut problems: Vec<Problem> = places.data.named.iter().flat_map(|folder| require_files(folder).0).collect();
    for name in &arguments.scenarios {
        let checked = scenario::find(name, &defs).and_then(|source| test::prepare(&source, &defs).map(drop));
        problems.extend(checked.err().into_iter().flat_map(|problems| problems.0));
    }
    if !problems.is_empty() {
        return Err(Problems(problems));
    }
    let warnings = warnings(&defs, places);
    for warning in &warnings {
        warn(&format!("{}\n", warning.full));
    }
    let (units, items, buildings) =
        (defs.ids::<UnitDef>().count(), defs.ids::<ItemDef>().count(), defs.ids::<BuildingDef>().count());
    let scenarios = match arguments.scenarios.len() {
        0 => String::new(),
        1 => ", and 1 scenario".into(),
        count => format!(", and {count} scenarios"),
    };
    let verdict = match warnings.len() {
        0 => "No problems".into(),
        1 => "1 warning".into(),
        count => format!("{count} warnings"),
    };
    let read = what_was_read(&defs, places);
    print(&printable(&format!(
        "{read}{verdict} in {units} unit types, {items} items, {buildings} buildings{scenarios}.\n"
    )))
}

fn what_was_read(defs: &Defs, places: &Places) -> String {
    let mut text = String::new();
    for it in defs.mods.iter().filter(|it| it.files.len() + it.scenarios.len() > 0) {
        text += &format!("{}\n", it.title());
        for file in &it.files {
            text += &format!("  {}\n", file.path);
        }
        for file in &it.scenarios {
            text += &format!("  {} (a scenario)\n", file.path);
        }
    }
    let start =
        if text.is_empty() { "Read only the built-in definitions." } else { "Read the built-in definitions, and:" };
    for it in places.data.installed().iter().filter(|it| places.data.off.contains(&*it.name)) {
        text += &format!("Left out {}, which is switched off.\n", it.name);
    }
    format!("{start}\n{text}")
}

/// The files of a folder that are not read, and whose names say that they were meant to be.
fn near_misses(folder: &Path) -> Vec<String> {
    let is_near = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        [".toml.txt", ".toml.rtf", ".tml", ".tmol", ".toml "].iter().any(|ending| name.ends_with(ending))
    };
    let paths = files::walk(folder).flatten().map(|entry| entry.into_path());
    paths
        .filter(is_near)
        .take(10)
        .map(|path| format!("{} is not read: its name must end in .toml", path.display()))
        .collect()
}

fn require_files(folder: &Path) -> Problems {
    if files::walk(folder).flatten().any(|entry| entry.file_type().is_file() && files::is_toml(entry.path())) {
        return Problems::default();
    }
    let complaint = format!("{}: it holds no .toml file, so it changes nothing", folder.display());
    Problems::plain([vec![complaint], near_misses(folder)].concat().join("\n  "))
}

fn warnings(defs: &Arc<Defs>, places: &Places) -> Vec<Problem> {
    let mut warnings = defs.warnings.0.clone();
    for folder in places.data.present() {
        warnings.extend(near_misses(&folder).iter().map(|said| Problem::warning(said)));
    }
    // A mod's scenario may be for other mods than are given now. It stops nothing until it is started.
    for source in defs.mods.iter().flat_map(|it| &it.scenarios) {
        let has_its_mods = scenario::mods_needed(source).iter().all(|name| defs.mods.iter().any(|it| it.name == *name));
        if has_its_mods && let Err(problems) = test::prepare(source, defs) {
            warnings.extend(problems.0.into_iter().map(Problem::into_warning));
        }
    }
    warnings
}
