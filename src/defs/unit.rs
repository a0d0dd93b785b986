//! Types of colonist, and the kinds of work that they do.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    names::Id,
    values::{Color, Glyph, Hundredths, Text, Within},
};

pub type UnitKind = Id<UnitDef>;
pub type WorkId = Id<WorkDef>;

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct UnitDef {
    pub name: Text,
    /// Shown on the map, and stands for this type in scenario maps.
    pub glyph: Glyph,
    pub color: Color,
    /// Tiles a second at normal speed, on plain ground.
    pub speed: Hundredths<10, 10_000>,
    /// The most goods in one load.
    #[serde(with = "Within::<1, 10_000>")]
    pub carry: u32,
    /// Starting priority by kind of work: 1 is first, 4 is last, 0 is never. The rest are 3.
    #[serde(default)]
    pub priorities: BTreeMap<WorkId, Within<0, 4>>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WorkDef {
    pub name: Text,
    pub about: Text,
}
