//! Needs, the thoughts that make up morale, and traits.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    ActivityId, WishId,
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
    /// Activities that its bearer takes up, besides everyone's.
    #[serde(default)]
    pub habits: Vec<ActivityId>,
    /// Those of everyone's that its bearer never does.
    #[serde(default)]
    pub shuns: Vec<ActivityId>,
    /// Wishes that its bearer is never given.
    #[serde(default)]
    pub scorns: Vec<WishId>,
    /// The break that suits its bearer.
    pub breaks: Option<ActivityId>,
    /// Added to the morale below which its bearer is near to a break.
    #[serde(default, with = "Within::<{ -100 }, 100>")]
    pub brittle: i32,
    /// Added to how well its bearer gets on with anyone, which runs from -100 to 100.
    #[serde(default, with = "Within::<{ -100 }, 100>")]
    pub warmth: i32,
    /// How much more each thought counts, in percent.
    #[serde(default)]
    pub feels: Percents<ThoughtDef>,
    /// Its bearer stands and fights where others flee.
    #[serde(default)]
    pub fights: bool,
    /// Its bearer's whole day is so many hours later.
    #[serde(default, with = "Within::<{ -12 }, 12>")]
    pub later: i32,
    /// What else it does to its bearer.
    #[serde(default)]
    pub effects: Vec<Effect>,
}

impl TraitDef {
    /// Whether it makes any difference to what its bearer does, feels or is fit for.
    pub fn changes_conduct(&self) -> bool {
        !(self.never.is_empty() && self.habits.is_empty() && self.shuns.is_empty() && self.feels.is_empty())
            || [self.brittle, self.warmth, self.later] != [0; 3]
            || self.breaks.is_some()
            || self.fights
            || !self.scorns.is_empty()
    }
}
