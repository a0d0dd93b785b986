//! The goal of an activity: spare work, a habit, a break or a funeral. Its definition says where, how long and to what end.

use super::{outcome, venues};
use crate::{
    defs::{ActivityDef, ActivityId, ActivityKind, Category, Venue, capitalized},
    sim::{
        core::{
            Deed, DeedKind, Detail, Downed, Goal, GoalKind, Hold, Horizon, Hours, Interrupts, NoPlan, Plan, Planner,
            Purpose, Rank, Stack, Step, Target, Task, UnitId, Urgency, Verb, Worker, World,
        },
        map::Reach,
        people::{mask, tales, vitals},
        work::{
            queue::{self, Entry},
            usual,
        },
    },
};

pub static PURSUE: GoalKind = GoalKind {
    key: "activity",
    rank,
    plan: Planner::Reads(|world, now| plan(world, now.goal, now.worker, now.load).ok_or(NoPlan::Needless)),
    hold,
    then: usual::then_end,
    ended: usual::nothing_follows,
    what: |world, task| capitalized(&doing(world, task)),
    doing,
    job: None,
    deeds: &[&SPEND],
    reasons: &[],
};

static SPEND: DeedKind =
    DeedKind { is_labour: false, ..DeedKind::new("activity", outcome::finish, |world, task, _| doing(world, task)) };

/// Above sleep, and below food.
const WEIGHT: u32 = 55;

pub fn of(activity: ActivityId, about: Target) -> Goal {
    Goal::of(&PURSUE).about(about).with(Detail::Activity(activity))
}

pub fn in_hand(world: &World, unit: UnitId) -> Option<&ActivityDef> {
    Some(&world.defs[world.goal_of(unit)?.activity()?])
}

pub fn is_in_a_break(world: &World, unit: UnitId) -> bool {
    in_hand(world, unit).is_some_and(|def| def.kind == ActivityKind::Break)
}

/// A goal that a unit could set out for now, if it finds a place for it.
pub fn find(world: &mut World, unit: UnitId, activity: ActivityId) -> Option<Goal> {
    let goal = of(activity, venues::find(world, unit, &world.defs.clone()[activity])?);
    plan(world, goal, Worker::of(world, unit), None).map(|_| goal)
}

/// Offers a goal to a unit's queue. Returns whether it was taken up.
pub fn propose(world: &mut World, unit: UnitId, goal: Goal) -> bool {
    queue::propose(world, unit, Entry::of(world, goal));
    world.goal_of(unit) == Some(goal)
}

fn rank(world: &World, goal: Goal) -> Rank {
    let Some(def) = goal.activity().map(|id| &world.defs[id]) else { return Rank::PASTIME };
    let pressing = Rank { weight: WEIGHT, interrupts: Interrupts::AllButOrders, ..Rank::plain(Urgency::Need) };
    match def.kind {
        ActivityKind::Spare => Rank { category: Category::Work, ..Rank::PASTIME },
        ActivityKind::Habit => Rank { category: def.hours, ..pressing },
        ActivityKind::Break | ActivityKind::Funeral | ActivityKind::Outcome => pressing,
    }
}

fn hold(world: &World, task: &Task, _: UnitId, hours: Hours) -> Hold {
    let is_out_of_reach = task.goal.unit(world).is_some_and(|other| {
        let is_a_visit = task.goal.activity().is_some_and(|id| world.defs[id].place == Venue::Patient);
        !is_a_visit && (world.is::<Downed>(other) || vitals::is_asleep(world, other))
    });
    if hours.allow(rank(world, task.goal)) && !is_out_of_reach { Hold::GoesOn } else { Hold::Over }
}

fn plan(world: &World, goal: Goal, worker: Worker, load: Option<Stack>) -> Option<Plan> {
    let (def, at) = (&world.defs[goal.activity()?], goal.about.position(world)?);
    let is_safe = world.hazard_at(at, Horizon::Soon).is_none();
    if !world.map.reaches(worker.at, at) || !is_safe || !mask::can_get_to(world, worker, at, None) {
        return None;
    }
    let spend = Verb::work(Deed::of(&SPEND).about(goal.about).with(goal.with), def.lasts);
    Some(match (goal.unit(world), def.place) {
        (Some(other), _) => Step::at_unit(world, other, Reach::Beside, spend).into(),
        (_, Venue::Food) if load.is_some_and(|load| world.defs.is_food(load.item)) => Step::on(worker.at, spend).into(),
        (_, Venue::Food) => {
            let (lot, item) = venues::spare_food(world, worker, def.eats)?;
            Plan::from_iter([lot.take(world, item, Purpose::Using), Step::beside(world.stock_at(lot.stock), spend)])
        }
        (_, Venue::Here | Venue::Bed | Venue::Outdoors) if world.map.is_open(at) => Step::on(at, spend).into(),
        _ => Step::beside(at, spend).into(),
    })
}

fn doing(world: &World, task: &Task) -> String {
    let Some(def) = task.goal.activity().map(|id| &world.defs[id]) else { return String::new() };
    let trained = task.worker().and_then(|unit| venues::work_to_train(world, unit, def.trains));
    let work = trained.map(|work| world.defs[work].name.to_lowercase()).unwrap_or_default();
    tales::fill_in(&def.doing, &[("{other}", &venues::name_of(world, task.goal.about)), ("{work}", &work)])
}
