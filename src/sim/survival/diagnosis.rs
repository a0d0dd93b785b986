//! The half of a peril that does not depend on how near it is.

use crate::{
    defs::Ticks,
    sim::{
        core::{Gravity, Peril, Want, World},
        map::Pos,
    },
};

/// Its fields are the peril's.
pub struct Diagnosis {
    pub key: String,
    pub at: Pos,
    pub cause: String,
    pub cure: String,
    pub wants: Vec<Want>,
}

impl Diagnosis {
    pub fn peril(self, world: &World, gravity: Gravity, left: Ticks, headline: impl Into<String>) -> Peril {
        let Self { key, at, cause, cure, wants } = self;
        Peril { key, gravity, due: world.now() + left, at, headline: headline.into(), cause, cure, wants }
    }
}
