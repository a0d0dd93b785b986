//! What a run is made of: research, events, modes, and the way through it.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    building::BuildingKind,
    climate::Celsius,
    effect::{Condition, Effect},
    item::{Amounts, ItemId, Percents},
    names::Id,
    time::Ticks,
    unit::{UnitKind, WorkDef},
    values::{Text, Within},
};

pub type ProjectId = Id<ProjectDef>;
pub type EventId = Id<EventDef>;
pub type ModeId = Id<ModeDef>;

/// Something to research. A building names the project that unlocks it.
#[derive(Debug, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ProjectDef {
    pub name: Text,
    pub about: Text,
    /// The work of one researcher at full productivity.
    pub takes: Ticks,
    /// Projects that must be finished first.
    #[serde(default)]
    pub after: Vec<ProjectId>,
    /// Productivity, in percent, that it adds to each kind of work.
    #[serde(default)]
    pub(super) boosts: Percents<WorkDef>,
    /// Toughness, in percent, that it adds to every colonist.
    #[serde(default, with = "Within::<0, 1000>")]
    pub(super) armour: i32,
    /// What else finishing it does.
    #[serde(default)]
    pub effects: Vec<Effect>,
}

/// Trouble or luck. It does whatever its fields say, in any combination.
#[derive(Debug, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct EventDef {
    pub name: Text,
    /// How long before it happens it is announced.
    pub warns: Ticks,
    /// What the player can do about it.
    pub advice: Text,
    /// For the log, when it happens.
    pub news: Text,
    /// How often it comes, against the other events' numbers. At 0 it never comes by chance.
    #[serde(with = "Within::<0, 1000>")]
    pub weight: u32,
    /// It does not come by chance to a younger colony.
    pub from: Option<Ticks>,
    /// It comes to a colony no second time.
    #[serde(default)]
    pub once: bool,
    pub raid: Option<Raid>,
    pub blast: Option<Blast>,
    /// Goods that it leaves on the ground.
    #[serde(default)]
    pub drops: Amounts,
    /// A colonist of this type walks in, bed or no bed.
    pub wanderer: Option<UnitKind>,
    /// How long it `dims` and `halts`.
    pub lasts: Option<Ticks>,
    /// Sunlight lost, in percent.
    #[serde(default, with = "Within::<0, 100>")]
    pub dims: u32,
    /// Added to the temperature outdoors.
    #[serde(default)]
    pub temperature: Celsius,
    /// It sets fire to something that burns.
    #[serde(default)]
    pub ignites: bool,
    /// Buildings that stop.
    #[serde(default)]
    pub halts: Vec<BuildingKind>,
    /// It comes only if this holds, for the colony or for someone in it.
    #[serde(rename = "if")]
    pub only_if: Option<Condition>,
    pub unless: Option<Condition>,
    /// What else it does.
    #[serde(default)]
    pub effects: Vec<Effect>,
}

impl EventDef {
    pub fn is_violent(&self) -> bool {
        self.raid.is_some() || self.blast.is_some()
    }

    pub fn is_trouble(&self) -> bool {
        self.is_violent() || self.ignites || self.lasts.is_some()
    }
}

#[derive(Debug, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Raid {
    /// A unit type of the raiders.
    pub by: UnitKind,
    /// One raider comes for so much of the colony's wealth.
    #[serde(with = "Within::<1, 1_000_000>")]
    pub wealth_each: u64,
}

/// It lands on a room, and blows away the walls and doors that it touches.
#[derive(Debug, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Blast {
    #[serde(with = "Within::<0, 8>")]
    pub radius: i16,
    /// To people and other buildings, out of 100.
    #[serde(with = "Within::<0, 100>")]
    pub damage: u32,
}

#[derive(Debug, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ModeDef {
    pub name: Text,
    pub about: Text,
    /// Nothing is announced before this.
    pub grace: Ticks,
    /// The mean time from one event to the next.
    pub between: Ticks,
    /// The size of raids, in percent. At 0 there are no raids and no blasts.
    #[serde(with = "Within::<0, 1000>")]
    pub threat: u64,
    /// Raids grow to that size evenly, until the colony is this old.
    pub builds_up: Ticks,
    /// The event that comes first.
    pub opens_with: Option<EventId>,
}

impl ModeDef {
    pub fn allows(&self, event: &EventDef) -> bool {
        self.threat > 0 || !event.is_violent()
    }
}

/// The way from the first day to the spire. The NEXT line shows it, and the steward follows it.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Guide {
    /// The first that can be researched is the one to choose.
    pub research: Vec<ProjectId>,
    /// One that cannot be taken yet is passed over.
    pub steps: Vec<GuideStep>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GuideStep {
    /// Have `count` of these.
    pub build: Option<BuildingKind>,
    /// Keep `count` of these in stock.
    pub keep: Option<ItemId>,
    #[serde(default = "one", with = "Within::<1, 10_000>")]
    pub count: u32,
    /// Only with a crew of at least so many.
    #[serde(default, with = "Within::<0, 10_000>")]
    pub crew: usize,
    /// Only once one of these stands.
    pub with: Option<BuildingKind>,
    /// Only in a mode that has raids.
    #[serde(default)]
    pub defence: bool,
}

fn one() -> u32 {
    1
}
