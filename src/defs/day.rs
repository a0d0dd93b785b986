//! Day states, and the check that they make up a day.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};
use toml::de::ValueDeserializer;

use super::{building::BuildingKind, source::Complain, spelling::unknown, time::Ticks, tree::Node, values::Text};

const MOST_STATES: usize = 50;

/// What a stretch of the day is for.
#[derive(Clone, Copy, Debug, Hash, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Category {
    Work,
    FreeTime,
    Sleep,
    /// For needs only: in any hours.
    Any,
}

impl Category {
    pub fn name(self) -> &'static str {
        ["work", "free time", "sleep", "any"][self as usize]
    }
}

#[derive(Debug, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DayState {
    pub category: Category,
    /// Travel included.
    pub lasts: Ticks,
    /// The state that follows in the cycle.
    pub next: Option<String>,
    /// The state to take while this one offers nothing to do.
    pub otherwise: Option<String>,
    /// Where it is spent. For work: where the unit takes shifts, besides buildings that no type lists.
    #[serde(default)]
    pub buildings: Vec<BuildingKind>,
    /// It is spent on short walks from one building to another.
    #[serde(default)]
    pub stroll: bool,
    /// The state of a unit that is dismissed or gives up: it goes to one of the `buildings`, and is gone.
    #[serde(default)]
    pub leaves: bool,
}

/// Only what the cycle depends on, so that a mistake elsewhere in the unit does not hide one here.
#[derive(Deserialize)]
struct Outline {
    first_state: String,
    day: BTreeMap<String, Link>,
}

#[derive(Deserialize)]
struct Link {
    #[serde(default, deserialize_with = "if_sound")]
    lasts: Option<Ticks>,
    #[serde(default, deserialize_with = "if_sound")]
    category: Option<Category>,
    #[serde(default, deserialize_with = "if_sound")]
    leaves: Option<bool>,
    next: Option<String>,
    otherwise: Option<String>,
}

fn if_sound<'de, D: Deserializer<'de>, T: Deserialize<'de>>(from: D) -> Result<Option<T>, D::Error> {
    Ok(T::deserialize(from).ok())
}

pub(super) fn check(unit: &Node, complain: &mut Complain) {
    let Ok(Outline { first_state, day }) = Outline::deserialize(ValueDeserializer::from(unit.clone())) else { return };
    if day.len() > MOST_STATES {
        return complain(&[&["day"]], format!("a unit type has at most {MOST_STATES} day states"));
    }
    let names: Vec<&String> = day.keys().collect();
    let mut must_exist = |path: &[&str], name: &Option<String>| {
        if let Some(name) = name.as_ref().filter(|&name| !day.contains_key(name)) {
            complain(&[path], unknown("day state", name, &names));
        }
    };
    must_exist(&["first_state"], &Some(first_state.clone()));
    for (name, state) in &day {
        must_exist(&["day", name, "next"], &state.next);
        must_exist(&["day", name, "otherwise"], &state.otherwise);
    }
    for (name, state) in &day {
        if let Err(complaint) = Text::new(name) {
            complain(&[&["day", name]], complaint);
        }
        if state.category == Some(Category::Any) {
            complain(&[&["day", name, "category"]], "a day state's category is work, free_time or sleep".into());
        }
    }
    check_cycle(&first_state, &day, complain);
}

fn check_cycle(first: &str, day: &BTreeMap<String, Link>, complain: &mut Complain) {
    let mut round = vec![first];
    let fault = loop {
        let name = round[round.len() - 1];
        let Some(state) = day.get(name) else { return };
        match state.next.as_deref() {
            _ if state.leaves == Some(true) => break Some(format!("in `{name}` the unit leaves for good")),
            None => break Some(format!("`{name}` has no `next` state")),
            Some(next) if next == first => break None,
            Some(next) if round.contains(&next) => {
                break Some(format!("`{name}` leads back to `{next}`, and never to `{first}`"));
            }
            Some(next) => round.push(next),
        }
    };
    let mut blame = |field, complaint| {
        let fields: Vec<_> = round.iter().map(|&name| ["day", name, field]).collect();
        let mut paths: Vec<&[&str]> = fields.iter().map(<[&str; 3]>::as_slice).collect();
        paths.push(&["first_state"]);
        complain(&paths, complaint);
    };
    let length = Ticks(round.iter().filter_map(|&name| day[name].lasts).map(|lasts| lasts.0).sum());
    match fault {
        Some(fault) => blame("next", format!("this day cannot cycle: {fault}")),
        None if length > Ticks::DAY => {
            blame("lasts", format!("the cycle {} takes {length}, which is longer than a day", round.join(", ")));
        }
        None => {}
    }
}
