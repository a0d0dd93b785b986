//! Which of the mods in the personal folder are switched off, and the file that remembers it.

use std::{collections::BTreeSet, path::Path};

use serde::{Deserialize, Serialize};

use crate::{
    defs::{DataFolders, Mod, Problems, Source},
    save,
    ui::{ModLine, ModState},
};

#[derive(Default, Serialize, Deserialize)]
struct SettingsFile {
    #[serde(default)]
    mods_off: BTreeSet<String>,
}

pub fn read(file: &Path) -> Result<BTreeSet<String>, Problems> {
    if !file.is_file() {
        return Ok(BTreeSet::new());
    }
    let settings = toml::from_str::<SettingsFile>(&Source::read(file, 1)?.text);
    settings.map(|it| it.mods_off).map_err(|error| Problems::plain(format!("{}: {error}", file.display())))
}

pub fn write(file: &Path, data: &DataFolders) -> Result<(), String> {
    let text = toml::to_string(&SettingsFile { mods_off: data.off.clone() }).map_err(|error| error.to_string())?;
    save::replace_file(file, text.as_bytes(), || {}).map_err(|error| format!("{}: {error}", file.display()))
}

/// A mod that goes on takes those that it needs with it, and one that goes off those that need it.
pub fn flipped(data: &DataFolders, name: &str, was_on: bool) -> DataFolders {
    let (installed, mut off) = (data.installed(), data.off.clone());
    let (mut waiting, mut seen) = (vec![name.to_owned()], BTreeSet::new());
    while let Some(name) = waiting.pop() {
        if !seen.insert(name.clone()) {
            continue;
        }
        if was_on {
            let needs_it = installed.iter().filter(|it| it.after.iter().any(|needed| **needed == name));
            waiting.extend(needs_it.map(|it| it.name.to_string()));
            off.insert(name);
        } else {
            let needed = installed.iter().filter(|it| *it.name == name).flat_map(|it| &it.after);
            waiting.extend(needed.map(ToString::to_string));
            off.remove(&name);
        }
    }
    DataFolders { off, ..data.clone() }
}

/// Those that can be switched, and then the others that are in force.
pub fn lines(data: &DataFolders, in_force: &[Mod]) -> Vec<ModLine> {
    let line = |it: &Mod, state| ModLine { name: it.name.to_string(), title: it.title(), about: about(it), state };
    let mut installed = data.installed();
    installed
        .retain(|it| !in_force.iter().any(|given| given.name == it.name && !given.is_installed && !given.is_carried));
    let mut lines = Vec::new();
    for it in &installed {
        let is_on = !data.off.contains(&*it.name) || in_force.iter().any(|carried| carried.name == it.name);
        lines.push(line(it, if is_on { ModState::On } else { ModState::Off }));
    }
    for it in in_force.iter().filter(|it| !it.portable.is_empty() && installed.iter().all(|own| own.name != it.name)) {
        lines.push(line(it, if it.is_carried { ModState::Carried } else { ModState::Given }));
    }
    lines
}

fn about(it: &Mod) -> String {
    let after: Vec<&str> = it.after.iter().map(|name| &**name).collect();
    let needs = if after.is_empty() { String::new() } else { format!(" It needs {}.", after.join(", ")) };
    format!("{}{needs}", it.about.as_deref().unwrap_or_default()).trim().into()
}
