//! Seasons and temperatures.

use std::{fmt, ops::Add};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    names::Id,
    time::Ticks,
    values::{Text, Within},
};

pub type SeasonId = Id<SeasonDef>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(from = "Within<{ -200 }, 200>")]
pub struct Celsius(pub i32);

impl From<Within<-200, 200>> for Celsius {
    fn from(degrees: Within<-200, 200>) -> Self {
        Self(degrees.0 as i32)
    }
}

impl Add for Celsius {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl fmt::Display for Celsius {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}C", self.0)
    }
}

/// Seasons follow one another in the order in which they are written.
#[derive(Debug, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SeasonDef {
    pub name: Text,
    /// What it brings, and what the player can do about it.
    pub advice: Text,
    pub lasts: Ticks,
    /// The mean, outdoors.
    pub temperature: Celsius,
    /// How much warmer than that the day is, and how much colder the night.
    #[serde(default, with = "Within::<0, 100>")]
    pub swing: i32,
    /// In percent.
    #[serde(with = "Within::<0, 100>")]
    pub sunlight: u32,
    /// Nothing grows outdoors.
    #[serde(default)]
    pub barren: bool,
    /// Damage a day, out of 100, to the machines that stand outdoors.
    #[serde(default, with = "Within::<0, 100>")]
    pub wear: u32,
}
