//! Positions as a scenario writes them, and the blame for an entry that is wrong.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    defs::Within,
    sim::{core::World, map::Pos},
};

/// A position as it is written, which may be far off the map.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(try_from = "Vec<Within<{ -1_000_000 }, 1_000_000>>")]
pub struct Spot(i64, i64);

impl<const LEAST: i64, const MOST: i64> TryFrom<Vec<Within<LEAST, MOST>>> for Spot {
    type Error = &'static str;

    fn try_from(numbers: Vec<Within<LEAST, MOST>>) -> Result<Self, Self::Error> {
        match numbers[..] {
            [x, y] => Ok(Self(x.0, y.0)),
            _ => Err("a position is two numbers: [x, y]"),
        }
    }
}

impl Spot {
    pub fn on(self, world: &World, field: &'static str) -> Result<Pos, Mistake> {
        let (Self(x, y), last) = (self, world.map.bounds().max);
        let at = i16::try_from(x).ok().zip(i16::try_from(y).ok()).map(Pos::from);
        let off =
            || Mistake(field, format!("[{x}, {y}] is off the map, which runs from [0, 0] to [{}, {}]", last.x, last.y));
        at.filter(|&at| world.map.contains(at)).ok_or_else(off)
    }
}

/// The field of an entry to blame, and the complaint.
pub struct Mistake(pub &'static str, pub String);

impl From<Pos> for Spot {
    fn from(at: Pos) -> Self {
        Self(at.x.into(), at.y.into())
    }
}
