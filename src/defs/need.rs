//! Needs, the thoughts that make up morale, and traits.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    day::Category,
    effect::Effect,
    item::Percents,
    names::Id,
    time::Ticks,
    unit::WorkId,
    values::{Text, Within},
};

pub type NeedId = Id<NeedDef>;
pub type ThoughtId = Id<ThoughtDef>;
pub type TraitId = Id<TraitDef>;

/// A level from 100, content, down to 0. It is met by consuming an item that satisfies it,
/// or by spending time in a building that serves it and keeps no such item.
#[derive(Debug, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NeedDef {
    pub name: Text,
    /// Its entry in the queue: "Eat".
    pub remedy: Text,
    /// What a colonist who meets it is said to be doing: "eating".
    pub doing: Text,
    /// What a colonist in whom it is urgent is said to be: "starving".
    pub desperate: Text,
    /// From 100 to 0 while awake; asleep, it drains at half the rate. Without this it never drains.
    pub lasts: Option<Ticks>,
    /// The length of a meal, or the time in a building from 0 to 100.
    pub takes: Ticks,
    /// The hours in which it is met, until it is urgent.
    pub category: Category,
    /// Below this level it is queued as a want.
    #[serde(with = "Within::<0, 99>")]
    pub want: u32,
    /// Below this level it is queued as a need, and its `thought` and `slows` apply.
    #[serde(with = "Within::<0, 99>")]
    pub need: u32,
    /// Below this level it is urgent. At 0 it never is.
    #[serde(with = "Within::<0, 99>")]
    pub urgent: u32,
    /// Among equal priorities, the heavier comes first.
    #[serde(with = "Within::<0, 1000>")]
    pub weight: u32,
    pub thought: Option<ThoughtId>,
    /// Replaces `thought` while it is urgent.
    pub urgent_thought: Option<ThoughtId>,
    /// Productivity lost, in percent.
    #[serde(default, with = "Within::<0, 90>")]
    pub slows: u32,
    /// How long at 0 it takes to kill someone in full health.
    pub kills_in: Option<Ticks>,
    /// How it is met with no building for it. Without this, it is not.
    pub makeshift: Option<Makeshift>,
}

/// Eating from any stock, or making do on the spot.
#[derive(Debug, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Makeshift {
    /// The least pressure at which a colonist stoops to it.
    pub when: Pressure,
    pub thought: Option<ThoughtId>,
}

#[derive(Clone, Copy, Debug, Hash, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Pressure {
    Want,
    Need,
    Urgent,
}

impl NeedDef {
    /// Each pressure with the level below which it holds, highest pressure first.
    pub fn thresholds(&self) -> [(Pressure, u32); 3] {
        [(Pressure::Urgent, self.urgent), (Pressure::Need, self.need), (Pressure::Want, self.want)]
    }
}

#[derive(Debug, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ThoughtDef {
    pub name: Text,
    #[serde(with = "Within::<{ -100 }, 100>")]
    pub morale: i32,
    /// How long it is remembered. A need's thought lasts as long as the need does.
    #[serde(default = "a_day")]
    pub lasts: Ticks,
}

fn yes() -> bool {
    true
}

fn a_day() -> Ticks {
    Ticks::DAY
}

#[derive(Debug, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TraitDef {
    pub name: Text,
    pub about: Text,
    /// Nobody has two traits of one group.
    pub group: Option<String>,
    #[serde(default, with = "Within::<{ -100 }, 100>")]
    pub(super) morale: i32,
    /// Added to walking speed, in percent.
    #[serde(default, with = "Within::<{ -50 }, 100>")]
    pub(super) speed: i32,
    /// Added to productivity, in percent.
    #[serde(default, with = "Within::<{ -50 }, 100>")]
    pub(super) productivity: i32,
    /// How much faster, in percent, each need drains.
    #[serde(default)]
    pub(super) drains: Percents<NeedDef>,
    /// Newcomers may have it. Without this, only an effect or a scenario gives it.
    #[serde(default = "yes")]
    pub dealt: bool,
    /// Kinds of work that its bearer will not do, whatever the player sets.
    #[serde(default)]
    pub never: BTreeSet<WorkId>,
    /// What else it does to its bearer.
    #[serde(default)]
    pub effects: Vec<Effect>,
}
