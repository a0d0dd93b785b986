//! What state a unit is in, as its task and its place show it.

use super::{day, queue};
use crate::{
    defs::Category,
    sim::world::{Deed, Goal, Step, Task, UnitId, Verb, World},
};

/// Whether a unit has no task, or one that only passes the time.
pub fn is_at_leisure(world: &World, unit: UnitId) -> bool {
    world.unit(unit).task.is_none_or(|task| queue::Entry::of(world, world.task(task).goal).is_none())
}

pub fn is_asleep(world: &World, unit: UnitId) -> bool {
    match world.deed_in_hand(unit) {
        Some(Deed::Use(need, _)) => world.defs[need].category == Category::Sleep,
        Some(Deed::Attend(_)) => day::today(world, unit).category == Category::Sleep,
        _ => false,
    }
}

/// A meal that has been set out for is always finished.
pub fn is_meal(task: &Task) -> bool {
    let ends_in_eating = |step: &Step| matches!(step.verb, Verb::Work(Deed::Consume(..) | Deed::Gather(..), _));
    matches!(task.goal, Goal::Need(..)) && task.plan.steps.back().is_some_and(ends_in_eating)
}

/// How fast a unit would heal where it lies, in percent, if that is a bed.
pub fn bed_under(world: &World, unit: UnitId) -> Option<u32> {
    let building = world.building(world.building_at(world.body(unit).at)?);
    let def = &world.defs[building.kind];
    let heals = if building.is_working() { def.heals } else { 0 };
    (building.built && (def.home || def.heals > 0)).then_some(heals.max(100))
}

pub fn is_in_bed(world: &World, unit: UnitId) -> bool {
    bed_under(world, unit).is_some()
}
