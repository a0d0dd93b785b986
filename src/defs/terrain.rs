//! What a tile is made of.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    color::Color,
    item::Amounts,
    names::Id,
    time::Ticks,
    unit::WorkId,
    values::{Glyph, Text, Within},
};

pub type TerrainId = Id<TerrainDef>;

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TerrainDef {
    pub name: Text,
    /// Shown on the map, and stands for this terrain in scenario maps.
    pub glyph: Glyph,
    pub color: Color,
    /// Which of the theme's grounds lies behind the glyph. By default, that follows from `solid` and `walk`.
    pub ground: Option<Ground>,
    /// Draw the glyph on only a few tiles, to keep the map quiet.
    #[serde(default)]
    pub sparse: bool,
    /// Time to cross, with plain ground at 10. At 0 nobody can.
    #[serde(with = "Within::<0, 250>")]
    pub walk: u8,
    /// Goods, zones and buildings may lie on it.
    #[serde(default)]
    pub floor: bool,
    /// Blocks sight, and bounds a room.
    #[serde(default)]
    pub solid: bool,
    pub gather: Option<Gathering>,
    pub grows: Option<Growth>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Ground {
    Meadow,
    Marsh,
    Water,
    Rock,
}

impl TerrainDef {
    pub fn ground(&self) -> Ground {
        self.ground.unwrap_or(match (self.solid, self.walk) {
            (true, _) => Ground::Rock,
            (false, 0) => Ground::Water,
            (false, _) => Ground::Meadow,
        })
    }

    /// Trees are cleared for a site. Rock must be mined first, since nobody could stand there.
    pub fn can_be_built_on(&self) -> bool {
        self.floor || self.walk > 0 && self.gather.is_some()
    }
}

/// What marking this terrain leads to.
#[derive(Debug, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Gathering {
    /// The job's name: "Chop".
    pub job: Text,
    /// What the worker is said to be doing: "chopping".
    pub doing: Text,
    /// For the log: "felled a tree".
    pub did: Text,
    pub work: WorkId,
    pub takes: Ticks,
    pub yields: Amounts,
    pub leaves: TerrainId,
    /// Marked only when the area holds nothing else to gather.
    #[serde(default)]
    pub spared: bool,
}

#[derive(Debug, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Growth {
    pub into: TerrainId,
    pub after: Ticks,
}
