//! The goal of mending a building that a life depends on. Anyone does it, with no shed and no order.

use super::{
    errand,
    sources::{self, Inputs},
};
use crate::sim::{
    core::{
        BoardRules, BuildingId, BuildingTag, Goal, GoalKind, Job, JobRules, NoPlan, Plan, Planned, Planner, Stack,
        Target, UNREACHABLE, Why, Worker, World,
    },
    work::{usual, words},
};

pub static MEND: GoalKind = GoalKind {
    key: "mend",
    rank: usual::rank_of_a_job,
    plan: Planner::Reads(|world, now| {
        if now.load.is_some() { Err(NoPlan::Needless) } else { plan(world, now.goal, Some(now.worker)) }
    }),
    hold: usual::always_goes_on,
    then: usual::then_end,
    ended: usual::look_at_it_again,
    what: words::title_and_building,
    doing: words::doing_by_plan,
    job: Some(JobRules {
        title: "Mend",
        place: 6,
        job: |world, _| Job::new(&MEND, world.defs.rules.build_work),
        is_counted: false,
        leftover: None,
        board: Some(BoardRules {
            review: |world, goal, _| usual::holding_nothing(plan(world, goal, None)),
            takes_one: true,
            feeds: usual::feeds_nobody,
            summons: false,
        }),
    }),
    deeds: &[],
    reasons: &[],
};

pub fn of(building: BuildingId) -> Goal {
    Goal::of(&MEND).about(Target::Building(building))
}

/// Without a worker, it only tells whether it could be done.
fn plan(world: &World, goal: Goal, worker: Option<Worker>) -> Planned {
    let is_wanted = |&id: &BuildingId| world.is_vital(goal) && world.buildings().lists_under(id, BuildingTag::Damaged);
    let id = goal.building(world).filter(is_wanted).ok_or(NoPlan::Needless)?;
    let side = world.crew_side(world.entrance(id)).ok_or(Why::of(&UNREACHABLE))?;
    let (from, carry) = worker.map_or((side, 1), |worker| (worker.at, worker.carry));
    let wanted = Stack { item: world.defs.rules.repair_item, count: errand::stones_for(world, id).min(carry) };
    let takes = sources::without_detours(world, sources::collect(world, from, wanted, Inputs::Taken));
    let steps = errand::repair_with(world, id, &takes, 0).ok_or(errand::nothing_to_mend_with(world))?;
    Ok(Plan::from_iter(steps))
}
