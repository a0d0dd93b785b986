//! The goal of finding a place for a load in hand that has lost its own.

use super::{
    haul,
    storage::{self, Lot},
};
use crate::sim::{
    core::{
        GoalKind, Hold, Hours, JobRules, NoPlan, Plan, Planned, Planner, Situation, Steered, Step, Stock, Task, UnitId,
        Verb, World,
    },
    work::{usual, words},
};

pub static STOW: GoalKind = GoalKind {
    key: "stow",
    rank: usual::rank_of_a_job,
    plan: Planner::Reads(plan),
    hold,
    then: usual::then_end,
    ended: usual::nothing_follows,
    what: |world, task| format!("Haul {}", words::goods_in_play(world, task).unwrap_or_default()),
    doing: words::doing_by_plan,
    job: Some(JobRules {
        title: "Haul",
        place: 1,
        job: haul::job,
        is_counted: true,
        leftover: Some(haul::pile),
        board: None,
    }),
    deeds: &[],
    reasons: &[],
};

/// The tile underfoot, or else any store, or else bare ground.
fn plan(world: &World, now: &Situation) -> Planned {
    let (load, at) = (now.load.ok_or(NoPlan::Needless)?, now.worker.at);
    let underfoot = Lot { stock: Stock::Tile(at), count: world.space(Stock::Tile(at), load.item).min(load.count) };
    let space = if underfoot.count > 0 { Some(underfoot) } else { storage::find_space(world, at, load, None) };
    Ok(Plan::from(match space {
        Some(space) => space.put(world, load.item),
        None => Step::on(storage::bare_ground(world, at).unwrap_or(at), Verb::Drop),
    }))
}

/// A steered unit is never on duty, and must still be able to put its load away.
fn hold(world: &World, task: &Task, unit: UnitId, hours: Hours) -> Hold {
    if world.is::<Steered>(unit) { Hold::GoesOn } else { usual::goes_on_while_on_duty(world, task, unit, hours) }
}
