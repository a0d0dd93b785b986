//! Which of the board's jobs a unit on duty may take, apart from its own priorities.

use std::cell::LazyCell;

use crate::{
    defs::{BuildingKind, Errand, UnitDef, UnitKind},
    sim::core::{Duty, Goal, Pool, Task, UnitId, World},
};

/// A test for the pools from which a unit may take anything at all.
pub fn open_pools(world: &World, id: UnitId, duty: Duty) -> impl Fn(Pool) -> bool {
    let workplaces = LazyCell::new(move || (world.hooks.workplaces)(world, id));
    move |pool| match (duty, pool.shifts) {
        (Duty::Off, _) => false,
        (_, None) => true,
        (Duty::Emergency, Some(kind)) if world.defs[kind].errand != Some(Errand::Repair) => false,
        (_, Some(kind)) => workplaces.contains(&kind) || is_open_to_all(world, kind),
    }
}

/// Whether it may take this job from a pool that is open to it.
pub fn allows(world: &World, duty: Duty, goal: Goal) -> bool {
    duty != Duty::FoodOnly || goal.board_rules().is_some_and(|rules| (rules.feeds)(world, goal))
}

pub fn permits(world: &World, id: UnitId, task: &Task) -> bool {
    let duty = world.duty(id);
    task.pools().any(open_pools(world, id, duty)) && allows(world, duty, task.goal)
}

fn lists(def: &UnitDef, kind: BuildingKind) -> bool {
    def.day.values().any(|state| state.buildings.contains(&kind))
}

/// So that a mod's new workplace is staffed without a change to every unit type.
fn is_open_to_all(world: &World, kind: BuildingKind) -> bool {
    !world.defs.all().any(|(_, def)| lists(def, kind))
}

/// Whether the day of anyone in the crew includes this kind of building.
pub fn anyone_works_at(world: &World, kind: BuildingKind) -> bool {
    world.crew().kinds().any(|unit| ever_works_at(world, unit, kind))
}

pub fn ever_works_at(world: &World, unit: UnitKind, kind: BuildingKind) -> bool {
    lists(&world.defs[unit], kind) || is_open_to_all(world, kind)
}
