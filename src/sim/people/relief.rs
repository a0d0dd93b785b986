//! The goal of meeting a need: find the nearest place, claim it, go there, use it.

use super::{
    escape::{self, BREAK_THROUGH},
    mask,
    meal::{self, CONSUME},
    needs::{self, Needs},
    seek::{self, Lack},
};
use crate::{
    defs::{Category, NeedDef, NeedId, Pressure},
    sim::{
        core::{
            Deed, DeedKind, Detail, Feature, Goal, GoalKind, Hold, Hours, Interrupts, Nerve, NoPlan, Planned, Planner,
            Rank, Situation, Step, Stir, Target, Task, Tone, UnitId, Urgency, Worker, World,
        },
        economy::{gather::REAP, rivals},
        habitat::air::{self, Breath},
        map::{Distance, Found, Pos},
        work::{
            assign,
            queue::{self, Entry, Queue},
            safety, usual, words,
        },
    },
};

pub static RELIEF: GoalKind = GoalKind {
    key: "need",
    rank,
    plan: Planner::Reads(plan),
    hold,
    then: usual::then_end,
    ended: usual::nothing_follows,
    what: |world, task| task.goal.need().map(|need| world.defs[need].remedy.to_string()).unwrap_or_default(),
    doing: words::doing_by_plan,
    job: None,
    deeds: &[&USE, &CONSUME, &BREAK_THROUGH],
    reasons: &[],
};

/// The need rises for as long as it lasts.
pub static USE: DeedKind = DeedKind {
    is_labour: false,
    affects_needs: true,
    uses_building: true,
    ..DeedKind::new("use", |_, _, _| {}, using)
};

/// A room farther away than this is not worth the walk until the mask calls for it.
const NEXT_DOOR: Distance = Distance::steps(120);

pub fn of(need: NeedId, pressure: Pressure) -> Goal {
    Goal::of(&RELIEF).with(Detail::Urge(need, pressure))
}

pub fn urge_of(goal: Goal) -> Option<(NeedId, Pressure)> {
    if let Detail::Urge(need, pressure) = goal.with { Some((need, pressure)) } else { None }
}

/// The urgent need that a unit is seeing to.
pub fn urgent_in_hand(world: &World, unit: UnitId) -> Option<NeedId> {
    let (need, pressure) = urge_of(world.goal_of(unit)?)?;
    (pressure == Pressure::Urgent).then_some(need)
}

/// A goal for each need that presses. At bedtime everyone wants to sleep, however rested.
pub fn wanted(world: &World, needs: &Needs, hours: Hours) -> impl Iterator<Item = (NeedId, Pressure)> {
    let is_bedtime = hours.category == Category::Sleep && world.has(Feature::Needs);
    needs.pressures(world).filter_map(move |(need, pressure)| match pressure {
        Some(pressure) => Some((need, pressure)),
        None if is_bedtime && world.defs[need].category == Category::Sleep => Some((need, Pressure::Want)),
        None => None,
    })
}

pub fn urge(world: &World, unit: UnitId, queue: &mut Queue) {
    let Some(needs) = world.get::<Needs>(unit) else { return };
    for (need, pressure) in wanted(world, &needs, queue.hours) {
        if !needs.put_off.contains_key(&need) && !is_held_to_an_order(world, unit, need) {
            queue.offer(Entry { unmet: insist, ..Entry::of(world, of(need, pressure)) });
        }
    }
}

/// Whoever was in a room that has lost its air makes for another, if one is near, however full the mask.
pub fn leave_airless_room(world: &mut World, unit: UnitId) {
    let is_near = |air: Found<Pos>| air.distance <= NEXT_DOOR;
    if world.is::<Breath>(unit)
        && air::is_needed(world)
        && air::nearest(world, world.body(unit).at).is_some_and(is_near)
    {
        let entry = Entry::of(world, of(world.defs.rules.breath, Pressure::Urgent));
        queue::propose(world, unit, Entry { rank: Rank::DANGER, ..entry });
    }
    world.stir(Stir::Rouse(unit));
}

/// Whoever has been sent in spite of a warning keeps no air for the way home.
fn is_held_to_an_order(world: &World, unit: UnitId, need: NeedId) -> bool {
    need == world.defs.rules.breath
        && needs::level(world, unit, need) >= world.defs[need].urgent
        && safety::is_reckless(world, unit)
}

/// A real need takes what a hauler has claimed. If there is nothing of the kind, it is put off.
fn insist(world: &mut World, unit: UnitId, goal: Goal) {
    let Some((need, pressure)) = urge_of(goal) else { return };
    let at = world.body(unit).at;
    let mut foods = world.defs.nourishment(need).iter().copied().filter(|_| pressure >= Pressure::Need);
    if let Some(rival) = foods.find_map(|(item, _)| rivals::holding_goods(world, at, item)) {
        world.upset(rival);
        if assign::try_to_give(world, unit, goal) {
            return;
        }
    }
    // Any search for a way through has just failed, and must not be made again by all who stand near.
    if world.defs[need].kills_in.is_some() && (pressure >= Pressure::Need || need == world.defs.rules.breath) {
        escape::give_up(world, need, at);
    }
    let lack = seek::find(world, need, pressure, Worker::of(world, unit)).err();
    if let Some(Lack::TooFar(far)) = lack
        && mask::is_beyond(world, far)
    {
        world.set_out_of_range(far, true);
    }
    put_off(world, unit, goal);
}

fn put_off(world: &mut World, unit: UnitId, goal: Goal) {
    let Some((need, pressure)) = urge_of(goal) else { return };
    let retry = world.now() + world.defs.rules.retry;
    let Some(needs) = world.get_mut::<Needs>(unit) else { return };
    needs.put_off.insert(need, retry);
    let is_not_yet_empty = needs.gauge(need).is_some_and(|gauge| gauge.level(retry) > 0);
    let alarm = world.unit(unit).alarm.min(retry);
    world.set_alarm(unit, alarm);
    if pressure == Pressure::Urgent && world.defs[need].kills_in.is_some() && is_not_yet_empty {
        let (news, at) = (format!("{} is {}.", world.unit(unit).name, world.defs[need].desperate), world.body(unit).at);
        world.note_once(Tone::Danger, news, Some(at));
    }
}

fn rank(world: &World, goal: Goal) -> Rank {
    let Some((need, pressure)) = urge_of(goal) else { return Rank::PASTIME };
    let NeedDef { weight, category, kills_in, .. } = world.defs[need];
    match pressure {
        Pressure::Want => Rank { weight, category, ..Rank::plain(Urgency::Want) },
        Pressure::Need => Rank { weight, category, ..Rank::plain(Urgency::Need) },
        Pressure::Urgent => Rank {
            weight: match kills_in {
                Some(_) if need == world.defs.rules.breath => weight.max(Rank::DANGER.weight + 1),
                Some(_) => weight.max(Rank::LETHAL),
                None => weight,
            },
            interrupts: Interrupts::All,
            nerve: if need == world.defs.rules.breath { Nerve::Desperate } else { Nerve::Careful },
            ..Rank::plain(Urgency::Urgent)
        },
    }
}

fn hold(world: &World, task: &Task, unit: UnitId, hours: Hours) -> Hold {
    let (rank, last) = (rank(world, task.goal), task.plan.steps.back());
    if last.is_some_and(|step| step.does(&CONSUME) || step.does(&REAP)) {
        Hold::Finishing
    } else if last.is_some_and(|step| is_long_without_air(world, unit, step)) {
        Hold::Over
    } else if hours.allow(rank) || hours.allow_in_a_gap(rank) {
        Hold::GoesOn
    } else {
        Hold::Over
    }
}

/// Whether a step settles a unit in a place without air, now that there is some elsewhere.
fn is_long_without_air(world: &World, unit: UnitId, step: &Step) -> bool {
    step.deed().and_then(Deed::need).is_some_and(|need| !seek::may_stay(world, unit, need, step.at))
        && air::nearest(world, world.body(unit).at).is_some()
}

fn plan(world: &World, now: &Situation) -> Planned {
    let (need, pressure) = urge_of(now.goal).ok_or(NoPlan::Needless)?;
    let is_under_way = || world.goal_of(now.worker.id).is_some_and(|goal| goal.is_like(now.goal));
    if now.load.is_some_and(|load| world.defs[load.item].satisfies.of(need) > 0 || is_under_way()) {
        return Ok(Step::on(now.worker.at, meal::consume(world, need, None)).into());
    }
    seek::find(world, need, pressure, now.worker).map_err(|_| NoPlan::Needless)
}

fn using(world: &World, task: &Task, deed: Deed) -> String {
    let Some(need) = deed.need() else { return String::new() };
    let is_breath = need == world.defs.rules.breath;
    if is_breath && task.working.is_none() {
        "going for air".into()
    } else if !is_breath && deed.about == Target::Nothing && world.defs[need].category != Category::Sleep {
        "making do".into()
    } else {
        meal::seeing_to(world, task, deed)
    }
}
