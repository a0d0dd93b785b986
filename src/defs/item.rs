//! Goods, and the recipes that turn one into another.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    Gear,
    color::Color,
    effect::Effect,
    names::{Id, Kind},
    need::{NeedDef, ThoughtId},
    time::Ticks,
    unit::UnitKind,
    values::{Glyph, Text, Within},
};

pub type ItemId = Id<ItemDef>;
pub type RecipeId = Id<RecipeDef>;

#[derive(Debug, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ItemDef {
    /// As it reads after a number: "12 wood".
    pub name: Text,
    /// As it reads after 1, if that differs: "meal".
    pub one: Option<Text>,
    pub glyph: Glyph,
    pub color: Color,
    /// The most that one tile holds.
    #[serde(with = "Within::<1, 10_000>")]
    pub stack: u32,
    /// How many points of a need one of these restores when it is consumed.
    #[serde(default)]
    pub satisfies: Amounts<NeedDef>,
    /// What consuming it leaves in mind.
    pub thought: Option<ThoughtId>,
    /// What one adds to the colony's wealth. Raiders go for the dearest load.
    #[serde(default, with = "Within::<0, 10_000>")]
    pub worth: u64,
    /// Health that one restores, in an infirmary.
    #[serde(default, with = "Within::<0, 100>")]
    pub heals: u32,
    /// The percentage of a stack that goes off in a day at 20 degrees. At 0 degrees none does.
    #[serde(default, with = "Within::<0, 100>")]
    pub spoils: u32,
    /// The target that is set for it when its first maker is built.
    pub enough: Option<Within<1, 100_000>>,
    /// Fire takes it, and whatever is built of it.
    #[serde(default)]
    pub burns: bool,
    /// It is worn.
    pub gear: Option<Gear>,
    /// What consuming it does, or wearing it.
    #[serde(default)]
    pub effects: Vec<Effect>,
}

/// A number for each item, or for each need. A mod removes one by setting it to 0.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(bound = "T: Kind")]
#[schemars(bound = "T: Kind", inline)]
pub struct Amounts<T = ItemDef>(BTreeMap<Id<T>, Within<0, 10_000>>);

impl<T> Amounts<T> {
    pub fn iter(&self) -> impl Iterator<Item = (Id<T>, u32)> + '_ {
        self.0.iter().map(|(&id, count)| (id, count.0 as u32)).filter(|&(_, count)| count > 0)
    }

    pub fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }

    pub fn of(&self, id: Id<T>) -> u32 {
        self.0.get(&id).map_or(0, |count| count.0 as u32)
    }
}

impl<T> Default for Amounts<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

/// A change in percent for each need, or for each kind of work.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(bound = "T: Kind")]
#[schemars(bound = "T: Kind", inline)]
pub struct Percents<T>(BTreeMap<Id<T>, Within<-100, 10_000>>);

impl<T> Percents<T> {
    pub fn iter(&self) -> impl Iterator<Item = (Id<T>, i32)> + '_ {
        self.0.iter().map(|(&id, percent)| (id, percent.0 as i32)).filter(|&(_, percent)| percent != 0)
    }

    pub fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }

    pub fn of(&self, id: Id<T>) -> i32 {
        self.0.get(&id).map_or(0, |percent| percent.0 as i32)
    }
}

impl<T> Default for Percents<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

#[derive(Debug, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RecipeDef {
    /// What a worker is said to be doing: "cooking".
    pub doing: Text,
    /// Used up by one batch.
    #[serde(default)]
    pub inputs: Amounts,
    /// Made by one batch.
    #[serde(default)]
    pub outputs: Amounts,
    /// Its cycles go to the chosen research project.
    #[serde(default)]
    pub studies: bool,
    /// A unit that one batch makes. If its type has a home, one must be free for it.
    pub unit: Option<UnitKind>,
    /// It stops while the crew has so many of that type.
    pub most: Option<Within<1, 100_000>>,
    /// What finishing a batch does.
    #[serde(default)]
    pub effects: Vec<Effect>,
    /// How long one worker at full productivity takes over a batch.
    pub cycle: Ticks,
}
