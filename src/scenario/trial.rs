//! What a scenario asks of `haulstead test`.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::spot::Mistake;
use crate::defs::{Text, TickCount, source::Span};

/// Each part with its place in the file.
#[derive(Default)]
pub struct Trial {
    pub expectations: Vec<(Span, Expectation)>,
    pub screens: Vec<(Span, Screen)>,
    /// In the order in which they are given.
    pub commands: Vec<(Span, Scripted)>,
    pub is_stewarded: bool,
}

pub struct Scripted {
    pub tick: TickCount,
    pub must_be_refused: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Expectation {
    /// When it must hold. With neither this nor `by`, that is at the end.
    pub tick: Option<TickCount>,
    /// It must hold at some moment from `tick` until then.
    pub by: Option<TickCount>,
    pub path: Text,
    #[schemars(with = "Option<Value>")]
    equals: Option<toml::Value>,
    at_least: Option<f64>,
    at_most: Option<f64>,
    #[schemars(with = "Option<Value>")]
    contains: Option<toml::Value>,
    #[schemars(with = "Option<Value>")]
    lacks: Option<toml::Value>,
}

pub enum Demand {
    Equals(Value),
    AtLeast(f64),
    AtMost(f64),
    Contains(Value),
    Lacks(Value),
}

impl Expectation {
    pub fn demands(&self) -> Vec<Demand> {
        let json = |value: &Option<toml::Value>| value.as_ref().map(|value| serde_json::json!(value));
        let demands = [
            json(&self.equals).map(Demand::Equals),
            self.at_least.map(Demand::AtLeast),
            self.at_most.map(Demand::AtMost),
            json(&self.contains).map(Demand::Contains),
            json(&self.lacks).map(Demand::Lacks),
        ];
        demands.into_iter().flatten().collect()
    }

    pub(super) fn check(&self) -> Result<(), Mistake> {
        if self.demands().is_empty() {
            Err(Mistake("path", "this needs `equals`, `at_least`, `at_most`, `contains` or `lacks`".into()))
        } else if [&self.contains, &self.lacks].into_iter().flatten().any(is_empty) {
            Err(Mistake("path", "everything contains nothing, so this would test nothing".into()))
        } else if self.by.is_some_and(|by| Some(by) < self.tick) {
            Err(Mistake("by", "`by` must not come before `tick`".into()))
        } else {
            Ok(())
        }
    }
}

fn is_empty(part: &toml::Value) -> bool {
    part.as_str() == Some("") || part.as_table().is_some_and(toml::Table::is_empty)
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Screen {
    /// It is kept in NAME.txt, beside the scenario.
    pub name: Text,
    #[serde(default)]
    pub tick: TickCount,
    #[serde(default)]
    pub keys: String,
    pub size: Option<String>,
}

impl Screen {
    pub(super) fn check(&self) -> Result<(), Mistake> {
        let is_plain = |letter: char| letter.is_alphanumeric() || "-_. ".contains(letter);
        if self.name.starts_with('.') || !self.name.chars().all(is_plain) {
            return Err(Mistake("name", "a screen's name is a file's: use letters, digits, `-` and `_`".into()));
        }
        Ok(())
    }
}
