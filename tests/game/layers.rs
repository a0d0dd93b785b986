//! The shape of the code.

use std::{fs, path::Path};

use haulstead::sim::{core::World, game::registry};

/// Each may use only those before it.
const LAYERS: [&str; 26] = [
    "defs",
    "sim/dice",
    "sim/map",
    "sim/core",
    "sim/work",
    "sim/economy",
    "sim/habitat",
    "sim/people",
    "sim/combat",
    "sim/creatures",
    "sim/society",
    "sim/story",
    "sim/orders",
    "sim/survival",
    "sim/command",
    "sim/views",
    "sim/game",
    "sim",
    "steward",
    "scenario",
    "save",
    "play",
    "ui",
    "terminal",
    "cli",
    "",
];

/// What `sim` offers under a shorter name.
const SHORTCUTS: [(&str, &str); 5] = [
    ("sim/Command", "sim/command"),
    ("sim/Receipt", "sim/command"),
    ("sim/Game", "sim/game"),
    ("sim/audit", "sim/game"),
    ("sim/founding", "sim/game"),
];

/// Each file's path under `src`, without its ending, and its code.
fn sources() -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let files =
        walkdir::WalkDir::new(&root).into_iter().map(Result::unwrap).filter(|entry| entry.file_type().is_file());
    let read = |file: walkdir::DirEntry| {
        let text = fs::read_to_string(file.path()).unwrap();
        let code: Vec<_> = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        (file.path().strip_prefix(&root).unwrap().with_extension("").display().to_string(), code.join("\n"))
    };
    files.map(read).collect()
}

fn layer_of(path: &str) -> usize {
    let is_in = |folder: &str| folder.is_empty() || format!("{path}/").starts_with(&format!("{folder}/"));
    match SHORTCUTS.iter().find(|shortcut| is_in(shortcut.0)) {
        Some(shortcut) => layer_of(shortcut.1),
        None => LAYERS.iter().position(|layer| is_in(layer)).unwrap(),
    }
}

/// The paths in `a::{b, c::d}` at the start of a text.
fn paths(text: &str) -> Vec<String> {
    let (mut found, mut groups, mut path) = (Vec::new(), Vec::new(), String::new());
    for letter in text.replace("::", "/").chars() {
        match letter {
            '{' if path.is_empty() || path.ends_with('/') => groups.push(path.clone()),
            ',' | '}' if !groups.is_empty() => {
                found.push(path);
                path = if letter == '}' { groups.pop() } else { groups.last().cloned() }.unwrap();
            }
            ' ' | '\n' if !groups.is_empty() => {}
            '/' | '_' | '0'..='9' | 'a'..='z' | 'A'..='Z' => path.push(letter),
            _ => break,
        }
    }
    found.push(path);
    found.retain(|path| !path.is_empty() && !path.ends_with('/'));
    found
}

/// Everything of the crate's own that a file names.
fn uses(file: &str, code: &str) -> Vec<String> {
    let mut used = Vec::new();
    for (start, root) in code.match_indices("crate::").chain(code.match_indices("super::")) {
        if code[..start].ends_with("::") || code[..start].ends_with("pub(in ") {
            continue;
        }
        let rest = &code[start + root.len()..];
        for path in paths(&rest[..rest.find(';').unwrap_or(rest.len())]) {
            let mut module: Vec<_> =
                if root == "crate::" { vec![""] } else { file.trim_end_matches("/mod").split('/').collect() };
            module.pop();
            for part in path.split('/') {
                if part == "super" { _ = module.pop() } else { module.push(part) }
            }
            used.push(module.join("/"));
        }
    }
    used
}

#[test]
fn imports_run_down_only() {
    assert_eq!(
        uses("sim/core/a", "use crate::{defs::A, sim::{B, map::C}}; super::super::work::f()"),
        ["defs/A", "sim/B", "sim/map/C", "sim/work/f"]
    );
    for (file, code) in sources() {
        for used in uses(&file, &code) {
            assert!(layer_of(&used) <= layer_of(&file), "{file} uses {used}");
        }
    }
}

#[test]
fn the_ui_holds_nothing_by_which_it_could_change_a_colony() {
    for (file, code) in sources().into_iter().filter(|(file, _)| file.starts_with("ui/")) {
        let means = ["Game", "Timeline", "&mut Play", "&mut World"];
        assert!(!means.iter().any(|it| code.contains(it)), "{file}");
    }
}

#[test]
fn every_kind_of_goal_deed_and_reason_is_registered_under_a_key_of_its_own() {
    let declared = |kind: &str| {
        let is_one = |line: &&str| line.contains("static ") && line.contains(&format!(": {kind} ="));
        sources().iter().map(|(_, code)| code.lines().filter(is_one).count()).sum::<usize>()
    };
    let distinct = |keys: Vec<&str>| std::collections::BTreeSet::from_iter(keys).len();
    assert_eq!(distinct(registry::GOALS.iter().map(|kind| kind.key).collect()), declared("GoalKind"));
    assert_eq!(distinct(registry::deeds().map(|kind| kind.key).collect()), declared("DeedKind"));
    assert_eq!(distinct(registry::reasons().map(|kind| kind.key).collect()), declared("WhyKind"));
}

#[test]
fn several_threads_can_read_one_world() {
    let colony = crate::colony::Colony::drawn("h.#.1 .....").begin();
    let (world, from, to): (&World, _, _) = (colony.world(), colony.at('h'), colony.at('1'));
    let walks = std::thread::scope(|threads| {
        [(); 2].map(|()| threads.spawn(|| world.map.walk(from, to))).map(|it| it.join().unwrap())
    });
    assert!(walks[0].is_some() && walks == [world.map.walk(from, to); 2]);
}
