//! The scenarios that are known by name: the built-in ones, and those that mods bring.

use std::path::Path;

use crate::defs::{Defs, Problems, Source, Text, built_in_files, unknown};

/// A scenario that is meant to be played.
pub struct Challenge {
    pub file: String,
    pub name: Text,
    pub about: Text,
    pub is_built_in: bool,
}

/// A later one takes the place of an earlier one of its name, unless it is only a test.
fn all(defs: &Defs) -> Vec<Source> {
    let mut all = built_in_files("data/scenarios");
    for source in defs.mods.iter().flat_map(|it| &it.scenarios) {
        if !Path::new(&source.path).parent().is_some_and(|folder| folder.ends_with("tests")) {
            all.retain(|earlier| stem(earlier) != stem(source));
        }
        if all.iter().all(|earlier| stem(earlier) != stem(source)) {
            all.push(source.clone());
        }
    }
    all
}

fn stem(source: &Source) -> &str {
    Path::new(&source.path).file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
}

pub fn named(name: &str, defs: &Defs) -> Result<Source, Problems> {
    let all = all(defs);
    let found = all.iter().find(|source| stem(source) == name).cloned();
    found.ok_or_else(|| Problems::plain(unknown("scenario", name, &Vec::from_iter(all.iter().map(stem)))))
}

/// Those that have an `about`. The mods' come first.
pub fn challenges(defs: &Defs) -> Vec<Challenge> {
    let (mut all, built_in) = (all(defs), built_in_files("data/scenarios"));
    let challenge = |source: &Source| {
        let table: toml::Table = source.text.parse().ok()?;
        let text = |key| Text::new(table.get(key)?.as_str()?).ok();
        let name = text("name").or_else(|| Text::new(stem(source)).ok())?;
        Some(Challenge {
            file: stem(source).into(),
            name,
            about: text("about")?,
            is_built_in: built_in.contains(source),
        })
    };
    all.sort_by_key(|source| built_in.contains(source));
    all.iter().filter_map(challenge).collect()
}
