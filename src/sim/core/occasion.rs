//! A moment at which a definition's effects are given.

use super::{UnitId, World};
use crate::{
    defs::{Cause, Moment},
    sim::map::Pos,
};

#[derive(Clone, Copy)]
pub struct Occasion {
    pub cause: Cause,
    /// `None` is the cause's own: an event comes, an item is consumed, a batch or a project is finished.
    pub moment: Option<Moment>,
    /// Whom it happens to, if to anyone in particular.
    pub unit: Option<UnitId>,
    pub at: Pos,
}

impl World {
    pub fn occur(&mut self, occasion: Occasion) {
        if !self.defs.effects(occasion.cause).is_empty() {
            (self.hooks.occur)(self, occasion);
        }
    }

    /// Something happens to a unit, where it stands.
    pub fn befall(&mut self, unit: UnitId, cause: Cause, moment: Option<Moment>) {
        let at = self.body(unit).at;
        self.occur(Occasion { cause, moment, unit: Some(unit), at });
    }
}
