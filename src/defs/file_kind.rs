//! Tells a scenario from definitions, before either is read.

use toml::de::DeTable;

use super::{SINGLES, TABLES};

/// A file that has any of these, and not as a table, is meant as a scenario.
const SCENARIO_KEYS: [&str; 7] = ["map", "seed", "without", "pile", "command", "expect", "screen"];

/// What a TOML file is, by the keys at its top.
#[derive(Clone, Copy, PartialEq)]
pub enum FileKind {
    Scenario,
    /// Definitions, with a `[mod]` table.
    Heading,
    Definitions,
    /// It has keys that no file of the game has, or none.
    Unknown,
    /// A slip of syntax hides what it is.
    Broken,
}

impl FileKind {
    pub fn of(text: &str) -> Self {
        let (top, errors) = DeTable::parse_recoverable(text);
        let top = top.into_inner();
        let is_known = |key: &str| TABLES.contains(&key) || SINGLES.contains(&key);
        if SCENARIO_KEYS.iter().any(|&key| top.get(key).is_some_and(|it| !it.get_ref().is_table())) {
            Self::Scenario
        } else if top.contains_key("mod") {
            Self::Heading
        } else if !errors.is_empty() {
            Self::Broken
        } else if !top.is_empty() && top.keys().all(|key| is_known(key.get_ref())) {
            Self::Definitions
        } else {
            Self::Unknown
        }
    }
}
