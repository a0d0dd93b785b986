//! The goal of spending a day state in one of its buildings.

use super::{
    day::{self, Timetable},
    places,
};
use crate::{
    defs::{Category, DayState, Ticks},
    sim::{
        core::{
            Bay, BuildingId, Deed, DeedKind, Detail, Goal, GoalKind, Hold, NoPlan, Plan, Planner, Rank, Stock, Target,
            Task, UnitId, Verb, Worker, World,
        },
        habitat::air,
        work::{usual, words},
    },
};

pub static ATTEND: GoalKind = GoalKind {
    key: "attend",
    rank: |_, _| Rank::PASTIME,
    plan: Planner::Reads(|world, now| plan(world, now.worker).ok_or(NoPlan::Needless)),
    hold: |world, task, unit, _| if task.goal == this_state(world, unit) { Hold::GoesOn } else { Hold::Over },
    then: usual::then_end,
    ended: usual::nothing_follows,
    what: |_, _| "Pass the time".into(),
    doing: words::doing_by_plan,
    job: None,
    deeds: &[&SIT_IN],
    reasons: &[],
};

pub static SIT_IN: DeedKind = DeedKind {
    is_labour: false,
    affects_needs: true,
    uses_building: true,
    ..DeedKind::new("attend", |_, _, _| {}, doing)
};

pub fn pastime(world: &mut World, unit: UnitId) -> Option<Goal> {
    let has_somewhere = world.is::<Timetable>(unit) && plan(world, Worker::of(world, unit)).is_some();
    has_somewhere.then(|| this_state(world, unit))
}

/// One state is told from the next by the low bits of the tick at which it ends.
fn this_state(world: &World, unit: UnitId) -> Goal {
    let (.., until) = day::current(world, unit);
    Goal::of(&ATTEND).with(Detail::Number(until.0 as u32))
}

/// In a building of the day's own state, or else of its `otherwise`.
fn plan(world: &World, worker: Worker) -> Option<Plan> {
    let day = day::today(world, worker.id);
    let place_for = |state: &DayState| {
        places::find(world, worker, state.buildings.iter().copied(), |id| invites(world, worker.id, id))
    };
    let place = place_for(day.state).or_else(|| place_for(day.otherwise?))?;
    let deed = Deed::of(&SIT_IN).about(Target::Building(place.building));
    Some(places::go_and(world, place, Verb::work(deed, Ticks::DAY)))
}

/// Nobody sits in a workplace, or in a canteen that has nothing to eat.
fn invites(world: &World, unit: UnitId, id: BuildingId) -> bool {
    let def = world.def_of(id);
    let lacks_nothing = def.keeps.is_empty() || !world.contents(Stock::Bay(id, Bay::Input)).is_empty();
    def.work.is_none() && lacks_nothing && air::suits_unit(world, unit, world.entrance(id))
}

fn doing(world: &World, task: &Task, deed: Deed) -> String {
    let is_bedtime = task.worker().is_some_and(|unit| day::today(world, unit).category == Category::Sleep);
    if is_bedtime && task.working.is_some() {
        "sleeping".into()
    } else {
        format!("at the {}", words::building_name(world, deed.about))
    }
}
