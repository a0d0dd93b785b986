//! The goal of going back underground, for good.

use super::fate;
use crate::{
    defs::DayState,
    sim::{
        core::{
            BuildingTag, Deed, DeedKind, Goal, GoalKind, Hold, Interrupts, Nerve, NoPlan, Plan, Planner, Rank, Refusal,
            Step, Stir, UnitId, Verb, World,
        },
        map::Distance,
        work::{
            queue::{Entry, Queue},
            usual, words,
        },
    },
};

/// The component of a colonist that has had enough, or been dismissed.
pub struct Leaving;

pub static LEAVE: GoalKind = GoalKind {
    key: "leave",
    rank: |_, _| Rank { weight: 1, interrupts: Interrupts::All, nerve: Nerve::Desperate, ..Rank::ORDER },
    plan: Planner::Reads(|world, now| plan(world, now.worker.id).ok_or(NoPlan::Needless)),
    hold: |world, _, unit, _| if world.is::<Leaving>(unit) { Hold::GoesOn } else { Hold::Over },
    then: usual::then_end,
    ended: usual::nothing_follows,
    what: |world, _| world.defs.world.words.leave.to_string(),
    doing: words::doing_by_plan,
    job: None,
    deeds: &[&DEPART],
    reasons: &[],
};

static DEPART: DeedKind = DeedKind {
    is_labour: false,
    ..DeedKind::new("depart", |world, doer, _| fate::depart(world, doer.unit), |_, _, _| "leaving".into())
};

pub fn urge(world: &World, unit: UnitId, queue: &mut Queue) {
    if world.is::<Leaving>(unit) {
        queue.offer(Entry::of(world, Goal::of(&LEAVE)));
    }
}

pub fn is_on_the_way(world: &World, unit: UnitId) -> bool {
    world.goal_of(unit).is_some_and(|goal| goal.is(&LEAVE))
}

/// The state in which a unit of this type leaves the colony.
pub fn day_state(world: &World, unit: UnitId) -> Option<(&String, &DayState)> {
    world.defs[world.unit(unit).kind].day.iter().find(|(_, state)| state.leaves)
}

pub fn check_dismissal(world: &World, unit: UnitId) -> Result<(), Refusal> {
    let is_person = |unit| world.type_of(unit).has_mind();
    let would_stay =
        |&other: &UnitId| other != unit && !world.is::<Leaving>(other) && (is_person(other) || !is_person(unit));
    if !world.crew().roster.iter().any(would_stay) {
        return Err(Refusal::LastOne);
    }
    plan(world, unit).map(drop).ok_or(Refusal::NoWayDown)
}

pub fn set(world: &mut World, unit: UnitId, is_leaving: bool) {
    if is_leaving {
        world.attach(unit, Leaving);
    } else {
        world.detach::<Leaving>(unit);
    }
    world.stir(Stir::Rouse(unit));
}

fn plan(world: &World, unit: UnitId) -> Option<Plan> {
    let (_, state) = day_state(world, unit)?;
    let gates = state.buildings.iter().copied().map(BuildingTag::Built);
    let gate = world.buildings().nearest(&world.map, world.body(unit).at, gates, Distance::ANY, |_| true)?;
    Some(Step::beside(gate.at, Verb::work(Deed::of(&DEPART), state.lasts)).into())
}
