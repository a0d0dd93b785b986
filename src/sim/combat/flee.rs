//! The goals of keeping out of danger: run while in it, and then lie low until it is over.

use super::{shots, threats};
use crate::{
    defs::Ticks,
    sim::{
        core::{
            Cover, Ending, Goal, GoalKind, Hazard, Horizon, NoPlan, Plan, Planned, Planner, Rank, Situation, Step,
            Target, Task, UnitId, Urgency, Verb, World,
        },
        habitat::fire,
        map::{Distance, LARGEST_ROOM, Pos},
        people::mind,
        work::{
            queue::{self, Entry},
            safety, usual,
            walk::{self, LINGER},
            words,
        },
    },
};

pub static FLEE: GoalKind = GoalKind {
    key: "flee",
    rank: |_, _| Rank::DANGER,
    plan: Planner::Reads(plan),
    hold: usual::always_goes_on,
    then: usual::then_plan_again,
    ended: |world, goal, ending| {
        if let Some(unit) = goal.unit(world).filter(|_| ending == Ending::Over) {
            mind::remember(world, unit, Some(world.defs.society.thoughts.fled));
            queue::propose(world, unit, Entry::of(world, Goal::of(&HIDE)));
        }
    },
    what: |_, _| "Keep out of danger".into(),
    doing,
    job: None,
    deeds: &[],
    reasons: &[],
};

/// Someone who has had to run stays put while the danger is within earshot, unless it is needed to save a life.
pub static HIDE: GoalKind = GoalKind {
    key: "hide",
    rank: |_, _| Rank { weight: u32::MAX, ..Rank::plain(Urgency::Need) },
    plan: Planner::Reads(|world, now| {
        let is_over = threats::in_earshot(world, now.worker.at).is_empty();
        if is_over { Err(NoPlan::Needless) } else { Ok(Step::on(now.worker.at, walk::linger(LIE_LOW)).into()) }
    }),
    hold: usual::always_goes_on,
    then: usual::then_plan_again,
    ended: usual::nothing_follows,
    what: |_, _| "Keep out of danger".into(),
    doing: |_, _| "hiding".into(),
    job: None,
    deeds: &[],
    reasons: &[],
};

const LIE_LOW: Ticks = Ticks(12);

/// No refuge is sought farther away than this.
const NEARBY: u32 = 16;

/// Whoever cannot get this far, and is not safe there, fires back.
const CORNERED: Distance = Distance::steps(3);

pub fn of(unit: UnitId) -> Goal {
    Goal::of(&FLEE).about(Target::Unit(unit))
}

fn plan(world: &World, &Situation { worker, .. }: &Situation) -> Planned {
    if !safety::is_in_harms_way(world, worker.id) {
        return Err(NoPlan::Needless);
    }
    let threats = world.hazards(world.around(worker.at, NEARBY), Horizon::Now);
    let is_safe = |at: Pos| threats.iter().all(|threat| !threat.covers(world, at));
    let is_chasing = |threat: &&Hazard| {
        threat.cover == Cover::InSight && world.around(worker.at, 2 * threat.reach).contains(threat.at)
    };
    let chasers: Vec<_> = threats.iter().filter(is_chasing).map(|threat| threat.at).collect();
    let mut refuge = world.map.refuge(worker.at, &chasers, is_safe);
    if !is_safe(refuge) && chasers.is_empty() {
        refuge = way_out(world, worker.at, &threats).unwrap_or(refuge);
    }
    if !is_safe(refuge)
        && refuge.distance(worker.at) < CORNERED
        && let Some(last_stand) = shots::return_fire(world, worker)
    {
        return Ok(last_stand);
    }
    Ok(Plan::from(if refuge == worker.at { threats::wait_at(refuge) } else { Step::on(refuge, Verb::Arrive) }))
}

/// From a danger that fills a whole room: the nearest safe tile or, with no door, the nearest that will not burn.
fn way_out(world: &World, from: Pos, threats: &[Hazard]) -> Option<Pos> {
    let near = || world.map.outward(from).take(2 * LARGEST_ROOM as usize);
    let is_safe = |&at: &Pos| threats.iter().all(|threat| !threat.covers(world, at));
    near().find(is_safe).or_else(|| near().find(|&at| !fire::can_burn(world, at)))
}

fn doing(world: &World, task: &Task) -> String {
    match task.plan.next_deed() {
        Some(deed) if deed.is(&LINGER) => "hiding".into(),
        Some(_) => words::doing_by_plan(world, task),
        None => "fleeing".into(),
    }
}
