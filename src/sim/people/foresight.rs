//! Nobody sets out on a job that a need would force them to drop.

use super::{gauge::Gauge, needs::Needs, relief, seek};
use crate::{
    defs::{NeedId, Pressure},
    sim::core::{Goal, Plan, UnitId, Worker, World},
};

/// A need that would turn urgent before the plan is done, and can be met, is urgent now. The mask has its own check.
pub fn comes_first(world: &World, worker: Worker, plan: &Plan) -> Option<Goal> {
    let (now, needs) = (world.now(), world.get::<Needs>(worker.id)?);
    let done = now + worker.time_to_finish(world, plan);
    let would_turn_urgent = |need: NeedId, gauge: Gauge| {
        need != world.defs.rules.breath
            && gauge.level(done) < world.defs[need].urgent
            && needs.pressure(world, need).is_some()
    };
    let can_be_met = |need: NeedId| {
        needs.put_off.get(&need).is_none_or(|&retry| retry <= now)
            && seek::find(world, need, Pressure::Urgent, worker).is_ok()
    };
    let pressing = needs.levels.iter().filter(|&&(need, gauge)| would_turn_urgent(need, gauge) && can_be_met(need));
    let &(need, _) = pressing.max_by_key(|&&(need, _)| world.defs[need].weight)?;
    Some(relief::of(need, Pressure::Urgent))
}

/// An urgent need that a unit is meeting, or would drop any order to meet.
pub fn desperate_need(world: &World, unit: UnitId) -> Option<NeedId> {
    let can_be_met = |need| seek::find(world, need, Pressure::Urgent, Worker::of(world, unit)).is_ok();
    relief::urgent_in_hand(world, unit).or_else(|| {
        let needs = world.get::<Needs>(unit)?;
        needs.at_least(world, Pressure::Urgent).find(|&need| !needs.put_off.contains_key(&need) && can_be_met(need))
    })
}
