//! Goods, and the recipes that turn one into another.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    names::Id,
    time::Ticks,
    values::{Color, Glyph, Text, Within},
};

pub type ItemId = Id<ItemDef>;
pub type RecipeId = Id<RecipeDef>;

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ItemDef {
    /// As it reads after a number: "12 wood".
    pub name: Text,
    pub glyph: Glyph,
    pub color: Color,
    /// The most that one tile holds.
    #[serde(with = "Within::<1, 10_000>")]
    pub stack: u32,
}

/// So many of each item. A mod removes one by setting it to 0.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
pub struct Amounts(BTreeMap<ItemId, Within<0, 10_000>>);

impl Amounts {
    pub fn iter(&self) -> impl Iterator<Item = (ItemId, u32)> + '_ {
        self.0.iter().map(|(&item, count)| (item, count.0 as u32)).filter(|&(_, count)| count > 0)
    }

    pub fn of(&self, item: ItemId) -> u32 {
        self.0.get(&item).map_or(0, |count| count.0 as u32)
    }
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RecipeDef {
    /// What a worker is said to be doing: "cooking".
    pub doing: Text,
    /// Used up by one batch.
    #[serde(default)]
    pub inputs: Amounts,
    /// Made by one batch.
    pub outputs: Amounts,
    /// How long one worker at full productivity takes over a batch.
    pub cycle: Ticks,
}
