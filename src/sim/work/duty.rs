//! Which of the board's jobs a unit on duty may take, apart from its own priorities.

use std::cell::LazyCell;

use crate::{
    defs::{BuildingDef, BuildingKind, TerrainDef, UnitDef, UnitKind, WorkId},
    sim::core::{Duty, Goal, Job, Pool, Task, UnitId, World},
};

/// A test for the pools from which a unit may take anything at all.
pub fn open_pools(world: &World, id: UnitId, duty: Duty) -> impl Fn(Pool) -> bool {
    let workplaces = LazyCell::new(move || (world.hooks.workplaces)(world, id));
    move |pool| match (duty, pool.shifts) {
        (Duty::Off, _) => false,
        (_, None) => true,

        (_, Some(kind)) => workplaces.contains(&kind) || is_open_to_all(world, kind),
    }
}

/// Whether it may take this job from a pool that is open to it.
pub fn allows(world: &World, duty: Duty, goal: Goal) -> bool {
    duty != Duty::FoodOnly || goal.board_rules().is_some_and(|rules| (rules.feeds)(world, goal))
}

pub fn permits(world: &World, id: UnitId, task: &Task) -> bool {
    if world.is_vital(task.goal) {
        return true;
    }
    let duty = world.duty(id);
    task.pools().any(open_pools(world, id, duty)) && allows(world, duty, task.goal)
}

/// For work that summons. A player's priorities do not hold it back, but what a unit's type never does, it cannot do.
pub fn is_able(world: &World, id: UnitId, task: &Task) -> bool {
    let priorities = &world.defs[world.unit(id).kind].priorities;
    let is_its_line = |work| priorities.get(&work).is_none_or(|level| level.0 > 0) && !world.never_does(id, work);
    let can_do = |work| world.does(id, work) || is_its_line(work);
    task.pools().next().is_none() || task.pools().any(|pool| can_do(pool.work))
}

fn lists(def: &UnitDef, kind: BuildingKind) -> bool {
    def.day.values().any(|state| state.buildings.contains(&kind))
}

/// So that a mod's new workplace is staffed without a change to every unit type.
fn is_open_to_all(world: &World, kind: BuildingKind) -> bool {
    !world.defs.all().any(|(_, def)| lists(def, kind))
}

/// Why nobody will ever take a job.
#[derive(Clone, Copy, PartialEq)]
pub enum NoHands {
    /// The day of nobody in the crew includes this kind of building.
    WrongTypes,
    /// All who could are set never to.
    Unwilling,
    /// All who would have no work hours.
    NoHours,
}

pub fn no_hands_for(world: &World, job: Job) -> Option<NoHands> {
    if !world.crew().kinds().any(|kind| could_take(world, kind, job)) {
        return Some(NoHands::WrongTypes);
    }
    if job.works().all(|work| world.crew().willing(work) == 0) {
        return Some(NoHands::Unwilling);
    }
    let would = |&unit: &UnitId| {
        could_take(world, world.unit(unit).kind, job) && job.works().any(|work| world.does(unit, work))
    };
    let mut willing = world.crew().roster.iter().copied().filter(would).peekable();
    if willing.peek().is_none() {
        return Some(NoHands::Unwilling);
    }
    (!willing.any(|unit| (world.hooks.has_work_hours)(world, unit))).then_some(NoHands::NoHours)
}

pub fn could_take(world: &World, unit: UnitKind, job: Job) -> bool {
    job.workplace.is_none_or(|workplace| ever_works_at(world, unit, workplace))
}

/// Whether a kind of work is done anywhere but in buildings that a unit type does not staff.
pub fn can_ever_do(world: &World, unit: UnitKind, work: WorkId) -> bool {
    let defs = &world.defs;
    let is_done_outside = [defs.rules.haul_work, defs.rules.build_work, defs.society.doctor_work].contains(&work)
        || defs.all::<TerrainDef>().any(|(_, def)| def.gather.as_ref().is_some_and(|gathering| gathering.work == work));
    is_done_outside
        || defs.all::<BuildingDef>().any(|(kind, def)| def.work == Some(work) && ever_works_at(world, unit, kind))
}

fn ever_works_at(world: &World, unit: UnitKind, kind: BuildingKind) -> bool {
    lists(&world.defs[unit], kind) || is_open_to_all(world, kind)
}
