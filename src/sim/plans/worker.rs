//! The unit that a plan is made for.

use crate::{
    defs::Ticks,
    sim::{
        map::{Distance, Pos},
        world::{Plan, UnitId, World},
    },
};

/// What a planner needs to know of the unit that will do the work.
#[derive(Clone, Copy)]
pub struct Worker {
    pub id: UnitId,
    pub at: Pos,
    pub carry: u32,
}

impl Worker {
    pub fn of(world: &World, id: UnitId) -> Self {
        Self { id, at: world.body(id).at, carry: world.defs[world.unit(id).kind].carry }
    }

    /// Real walks are about a fifth longer than estimates.
    pub fn time_for(self, world: &World, walk: Distance) -> Ticks {
        Ticks((u64::from(walk.0) * 12 / u64::from(world.body(self.id).pace)).min(100 * u64::from(Ticks::DAY.0)) as u32)
    }

    /// The time that it takes to walk from step to step of a plan.
    pub fn time_to(self, world: &World, plan: &Plan) -> Ticks {
        let legs = plan.steps.iter().scan(self.at, |at, step| Some(std::mem::replace(at, step.at).distance(step.at)));
        self.time_for(world, legs.fold(Distance::ZERO, |walk, leg| walk + leg))
    }
}
