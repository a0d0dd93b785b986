//! Which of the mods in the personal folder are switched off.

use std::collections::BTreeSet;

use crate::{
    defs::{DataFolders, Defs, Mod, Problems},
    ui::{ModLine, ModState},
};

/// For new colonies.
pub fn flipped(data: &DataFolders, name: &str) -> DataFolders {
    let was_on = !data.off.contains(name);
    set(data, &going_with(data, name, was_on), !was_on)
}

pub(super) fn set(data: &DataFolders, names: &BTreeSet<String>, on: bool) -> DataFolders {
    DataFolders { off: if on { &data.off - names } else { &data.off | names }, ..data.clone() }
}

/// A mod that goes on takes those that it needs with it, and one that goes off those that need it.
pub(super) fn going_with(data: &DataFolders, name: &str, was_on: bool) -> BTreeSet<String> {
    let (installed, mut waiting, mut group) = (data.installed(), vec![name.to_owned()], BTreeSet::new());
    while let Some(name) = waiting.pop() {
        if !group.insert(name.clone()) {
            continue;
        }
        for it in &installed {
            if was_on && it.after.iter().any(|needed| **needed == name) {
                waiting.push(it.name.to_string());
            } else if !was_on && *it.name == name {
                waiting.extend(it.after.iter().map(ToString::to_string));
            }
        }
    }
    group
}

/// Why the mods that are on cannot be played. A player needs to know which to switch off, more than what its files say.
pub fn explain(data: &DataFolders, problems: &Problems) -> String {
    const MOST_TRIED: usize = 30;
    let on: Vec<Mod> = data.installed().into_iter().filter(|it| !data.off.contains(&*it.name)).collect();
    let all: BTreeSet<String> = on.iter().map(|it| it.name.to_string()).collect();
    let loads = |data: DataFolders| data.read().and_then(Defs::with_mods).is_ok();
    let loads_alone = |name: &str| loads(set(&set(data, &all, false), &going_with(data, name, false), true));
    match all.iter().take(MOST_TRIED).find(|name| loads(flipped(data, name))) {
        Some(name) if loads_alone(name) => format!("{name} does not go with the others. Switch it off, or them."),
        _ => problems.brief(),
    }
}

/// The lines of a colony in play.
pub fn lines_of_colony(data: &DataFolders, in_force: &[Mod]) -> Vec<ModLine> {
    lines(&as_it_has_them(data, in_force), in_force)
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

/// Whatever is switched on for new colonies, one in play has its own mods.
pub(super) fn as_it_has_them(data: &DataFolders, in_force: &[Mod]) -> DataFolders {
    let mut installed = data.installed();
    installed.retain(|it| !in_force.iter().any(|own| own.is_installed && own.name == it.name));
    DataFolders { off: installed.iter().map(|it| it.name.to_string()).collect(), ..data.clone() }
}
