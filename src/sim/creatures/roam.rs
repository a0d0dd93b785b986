//! The goal of wandering about.

use crate::{
    defs::Ticks,
    sim::{
        core::{Goal, GoalKind, NoPlan, Planned, Planner, Rank, Situation, Step, Target, UnitId, World},
        map::Distance,
        work::{usual, walk},
    },
};

/// The component of a unit that does so when it has nothing else to do.
pub struct Roams;

pub static ROAM: GoalKind = GoalKind {
    key: "roam",
    rank: |_, _| Rank::PASTIME,
    plan: Planner::Reads(plan),
    hold: usual::always_goes_on,
    then: usual::then_end,
    ended: usual::nothing_follows,
    what: |_, _| "Roam".into(),
    doing: |_, _| "roaming".into(),
    job: None,
    deeds: &[],
    reasons: &[],
};

const FARTHEST: u32 = 6;
const PAUSE: Ticks = Ticks(30);

/// It goes only where the way is straight, and not in or out of a room. Otherwise it stays for a while.
pub fn pastime(world: &mut World, unit: UnitId) -> Option<Goal> {
    if !world.is::<Roams>(unit) {
        return None;
    }
    let at = world.body(unit).at;
    let mut roll = || world.colony.dice.below(2 * FARTHEST + 1) as i16 - FARTHEST as i16;
    let to = at.offset(roll(), roll());
    let can_go = world.map.contains(to)
        && world.map.is_open(to)
        && world.map.room_part(to) == world.map.room_part(at)
        && world.map.walk_up_to(at, to, at.distance(to) + Distance::steps(1)).is_some();
    Some(Goal::of(&ROAM).about(Target::Tile(if can_go { to } else { at })))
}

fn plan(world: &World, now: &Situation) -> Planned {
    let to = now.goal.tile().filter(|&to| world.map.is_open(to)).ok_or(NoPlan::Needless)?;
    Ok(Step::on(to, walk::linger(PAUSE)).into())
}
