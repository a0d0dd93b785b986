//! Walking to a tile, and standing about.

use super::{usual, words};
use crate::{
    defs::Ticks,
    sim::{
        core::{Deed, DeedKind, Goal, GoalKind, NoPlan, Planned, Planner, Rank, Situation, Step, Target, Verb, World},
        map::Pos,
    },
};

pub static WALK: GoalKind = GoalKind {
    key: "walk",
    rank: |_, _| Rank::ORDER,
    plan: Planner::Reads(plan),
    hold: usual::always_goes_on,
    then: usual::then_end,
    ended: usual::nothing_follows,
    what: |_, task| format!("Walk to {}", task.at),
    doing: |_, _| "walking".into(),
    job: None,
    deeds: &[&LINGER],
    reasons: &[],
};

pub static LINGER: DeedKind =
    DeedKind { is_labour: false, ..DeedKind::new("linger", |_, _, _| {}, |_, _, _| words::IDLE.into()) };

pub fn to(at: Pos) -> Goal {
    Goal::of(&WALK).about(Target::Tile(at))
}

pub fn linger(time: Ticks) -> Verb {
    Verb::work(Deed::of(&LINGER), time)
}

fn plan(world: &World, now: &Situation) -> Planned {
    let to = now.goal.tile().filter(|&to| world.map.is_open(to)).ok_or(NoPlan::Needless)?;
    Ok(Step::on(to, Verb::Arrive).into())
}
