//! What makes one person unlike another: a past, a wish, ailments and gear.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Condition, Effect, ItemId, Text, Ticks, Weapon, WorkId, names::Id, values::Within};

pub type PastId = Id<PastDef>;
pub type WishId = Id<WishDef>;
pub type AilmentId = Id<AilmentDef>;

/// What someone did before. Everyone who comes to a seeded world has one.
#[derive(Debug, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PastDef {
    /// With its article: "a pump tender".
    pub name: Text,
    pub about: Text,
    /// The levels that it gives, by kind of work.
    #[serde(default)]
    pub skills: BTreeMap<WorkId, Within<0, 10>>,
    /// The work that it chooses first, learns twice as fast, and misses.
    pub passion: Option<WorkId>,
    /// Kinds of work that it refuses.
    #[serde(default)]
    pub never: BTreeSet<WorkId>,
    /// What it comes with.
    #[serde(default)]
    pub gear: Vec<ItemId>,
}

#[derive(Debug, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WishDef {
    /// As it reads after "wishes for".
    pub name: Text,
    /// How a player can grant it.
    pub about: Text,
    /// It is granted once this holds.
    #[serde(rename = "if")]
    pub granted_if: Condition,
}

/// A wound, an illness, or what one of those has left.
#[derive(Debug, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AilmentDef {
    pub name: Text,
    /// With no doctor. Without this it is for life, and no doctor can help.
    pub lasts: Option<Ticks>,
    /// How often a shot, a blast or a burn gives this one, against the others' numbers.
    #[serde(default, with = "Within::<0, 1000>")]
    pub wound: u32,
    /// The chance in an hour, in percent, that someone who shares its air catches it.
    #[serde(default, with = "Within::<0, 100>")]
    pub spreads: u32,
    /// Health lost in an hour, until it is tended. It never brings anyone down.
    #[serde(default, with = "Within::<0, 100>")]
    pub harms: u32,
    /// Its bearer keeps to a bed.
    #[serde(default)]
    pub bedrest: bool,
    /// What it may leave behind.
    pub leaves: Option<AilmentId>,
    /// The chance of that with no doctor, in percent.
    #[serde(default, with = "Within::<0, 100>")]
    pub risk: u32,
    /// For so long afterwards it cannot be caught again.
    pub immune: Option<Ticks>,
    /// Kinds of work that its bearer cannot do.
    #[serde(default)]
    pub never: BTreeSet<WorkId>,
    #[serde(default)]
    pub effects: Vec<Effect>,
}

/// Of an item that is worn. Its standing effects hold for the wearer.
#[derive(Debug, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Gear {
    pub slot: GearSlot,
    /// It takes the place of the wearer's own.
    pub weapon: Option<Weapon>,
    /// The wearer catches no illness.
    #[serde(default)]
    pub filters: bool,
}

#[derive(Clone, Copy, Debug, Hash, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum GearSlot {
    Weapon,
    Armour,
    Mask,
    Tool,
}

impl GearSlot {
    pub const ALL: [Self; 4] = [Self::Weapon, Self::Armour, Self::Mask, Self::Tool];

    pub fn name(self) -> &'static str {
        ["weapon", "armour", "mask", "tool"][self as usize]
    }
}
