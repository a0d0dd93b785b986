//! The goal of strolling to a building nearby.

use super::day::{self, Timetable};
use crate::{
    defs::Ticks,
    sim::{
        core::{
            BuildingTag, Goal, GoalKind, Hold, NoPlan, Plan, Planned, Planner, Rank, Situation, Step, Target, UnitId,
            World,
        },
        habitat::air,
        map::{Distance, Pos},
        work::{usual, walk, words},
    },
};

pub static STROLL: GoalKind = GoalKind {
    key: "stroll",
    rank: |_, _| Rank::PASTIME,
    plan: Planner::Reads(plan),
    hold: |world, _, unit, _| if stay(world, unit).is_some() { Hold::GoesOn } else { Hold::Over },
    then: usual::then_end,
    ended: usual::nothing_follows,
    what: |_, _| "Pass the time".into(),
    doing: words::doing_by_plan,
    job: None,
    deeds: &[],
    reasons: &[],
};

const FARTHEST: u32 = 12;
/// Work often turns up just after the last has ended, so a stroll begins with a pause.
const DAWDLE: Ticks = Ticks(20);

/// With nowhere to stroll to, someone who is outdoors at least goes in.
pub fn pastime(world: &mut World, unit: UnitId) -> Option<Goal> {
    if !world.is::<Timetable>(unit) || stay(world, unit).is_none() {
        return None;
    }
    let at = world.body(unit).at;
    let mut roll = || world.colony.dice.below(2 * FARTHEST + 1) as i16 - FARTHEST as i16;
    // Tiles are twice as tall as they are wide.
    let toward = at.offset(roll(), roll() / 2);
    let to = match destination(world, unit, toward) {
        Some(to) => to,
        None if air::suits_unit(world, unit, at) => return None,
        None => air::nearest(world, at)?.at,
    };
    Some(Goal::of(&STROLL).about(Target::Tile(to)))
}

/// How long a stroll lingers at its end, if the unit's day has one now.
fn stay(world: &World, unit: UnitId) -> Option<Ticks> {
    let (_, state, _) = day::scheduled(world, unit, world.now());
    if state.stroll {
        return Some(state.lasts);
    }
    let otherwise = world.defs[world.unit(unit).kind].day.get(state.otherwise.as_ref()?)?;
    otherwise.stroll.then_some(otherwise.lasts)
}

/// The tile in front of the building that is nearest to `toward`, if that is a short walk.
fn destination(world: &World, unit: UnitId, toward: Pos) -> Option<Pos> {
    let at = world.body(unit).at;
    let from = if world.map.reaches(at, toward) && world.map.is_open(toward) { toward } else { at };
    let landmark =
        world.buildings().nearest(&world.map, from, [BuildingTag::Landmark], Distance::steps(FARTHEST), |_| true)?;
    let end = world.building(landmark.thing).area.grown(1).nearest_to(toward);
    let is_free = world.map.is_open(end) && air::suits_unit(world, unit, end) && world.building_at(end).is_none();
    (is_free && world.map.walk(at, end)? <= Distance::steps(2 * FARTHEST)).then_some(end)
}

fn plan(world: &World, now: &Situation) -> Planned {
    let to = now.goal.tile().filter(|&to| world.map.is_open(to)).ok_or(NoPlan::Needless)?;
    let stay = stay(world, now.worker.id).ok_or(NoPlan::Needless)?;
    Ok(Plan::from_iter([Step::on(now.worker.at, walk::linger(DAWDLE)), Step::on(to, walk::linger(stay))]))
}
