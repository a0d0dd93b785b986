//! The goal of keeping out of danger: run while in it, and then lie low until it is over.

use super::{
    shots,
    threats::{self, Threat},
};
use crate::sim::{
    core::{GoalKind, NoPlan, Plan, Planned, Planner, Rank, Situation, Step, Task, Verb, World},
    map::{Distance, Pos},
    work::{usual, walk::LINGER, words},
};

pub static FLEE: GoalKind = GoalKind {
    key: "flee",
    rank: |_, _| Rank::DANGER,
    plan: Planner::Reads(plan),
    hold: usual::always_goes_on,
    then: usual::then_plan_again,
    ended: usual::nothing_follows,
    what: |_, _| "Keep out of danger".into(),
    doing,
    job: None,
    deeds: &[],
    reasons: &[],
};

/// Whoever cannot get this far, and is not safe there, fires back.
const CORNERED: Distance = Distance::steps(3);

fn plan(world: &World, &Situation { worker, .. }: &Situation) -> Planned {
    if !threats::is_in_danger(world, worker.at) {
        let is_over = threats::in_earshot(world, worker.at).next().is_none();
        return if is_over { Err(NoPlan::Needless) } else { Ok(threats::wait_at(worker.at).into()) };
    }
    let threats: Vec<_> = threats::in_earshot(world, worker.at).collect();
    let is_safe = |at: Pos| threats.iter().all(|threat| !threat.covers(world, at));
    let is_chasing = |threat: &&Threat| !threat.falls && world.around(worker.at, 2 * threat.reach).contains(threat.at);
    let chasers: Vec<_> = threats.iter().filter(is_chasing).map(|threat| threat.at).collect();
    let refuge = world.map.refuge(worker.at, &chasers, is_safe);
    if !is_safe(refuge)
        && refuge.distance(worker.at) < CORNERED
        && let Some(last_stand) = shots::return_fire(world, worker)
    {
        return Ok(last_stand);
    }
    Ok(Plan::from(if refuge == worker.at { threats::wait_at(refuge) } else { Step::on(refuge, Verb::Arrive) }))
}

fn doing(world: &World, task: &Task) -> String {
    match task.plan.next_deed() {
        Some(deed) if deed.is(&LINGER) => "hiding".into(),
        Some(_) => words::doing_by_plan(world, task),
        None => "fleeing".into(),
    }
}
