//! Whether a mask will last.

use super::needs::{self, MASK_RESERVE};
use crate::{
    defs::Ticks,
    sim::{
        core::{Plan, UnitId, Worker, World},
        habitat::air::{self, Breath},
        map::Pos,
    },
};

/// Above this, a mask covers the way back by the way that it came, and nothing need be measured.
const AMPLE: u32 = 60;

#[derive(PartialEq)]
pub enum Cover {
    Enough,
    AfterRefill,
    Never,
}

/// The points that a unit must keep for the walk home: from here, or from the job that it is bound for.
pub fn way_to_air(world: &World, unit: UnitId) -> u32 {
    if !air::is_needed(world) || world.map.has_air(world.body(unit).at) || level(world, unit) >= AMPLE {
        return 0;
    }
    let worker = Worker::of(world, unit);
    let job = world.task_of(unit).filter(|task| task.goal.board_rules().is_some());
    let from_the_job = job.and_then(|job| Some(way_from(world, worker, job.plan.steps.front()?.at)));
    way_from(world, worker, worker.at).max(from_the_job.unwrap_or(0))
}

/// Whether the mask covers a plan that takes so long, and the walk back from it.
pub fn cover(world: &World, worker: Worker, plan: &Plan, takes: Ticks) -> Cover {
    if !air::is_needed(world) {
        return Cover::Enough;
    }
    let level = level(world, worker.id);
    if level.saturating_sub(points(world, takes)) >= AMPLE || !world.is::<Breath>(worker.id) {
        return Cover::Enough;
    }
    let back = plan.steps.iter().map(|step| way_from(world, worker, step.at)).max().unwrap_or(0);
    // Work keeps its progress, so only a little of it need fit in one trip. A load must go the whole way.
    let work = if plan.next_deed().is_some() { MASK_RESERVE } else { 0 };
    if 2 * back + work + 2 * MASK_RESERVE > 100 {
        Cover::Never
    } else if level < points(world, worker.time_to(world, plan)) + work + back + MASK_RESERVE {
        Cover::AfterRefill
    } else {
        Cover::Enough
    }
}

/// The points that a worker would spend between `from` and the nearest air.
fn way_from(world: &World, worker: Worker, from: Pos) -> u32 {
    let side = world.map.footholds(from).find(|&side| world.map.reaches(worker.at, side));
    let air = side.and_then(|side| air::nearest(world, side));
    air.map_or(0, |air| points(world, worker.time_for(world, air.distance)))
}

fn points(world: &World, time: Ticks) -> u32 {
    let lasts = world.defs[world.defs.rules.breath].lasts;
    lasts.map_or(0, |lasts| (u64::from(time.0) * 100).div_ceil(lasts.0.into()).min(100) as u32)
}

fn level(world: &World, unit: UnitId) -> u32 {
    needs::level(world, unit, world.defs.rules.breath)
}
