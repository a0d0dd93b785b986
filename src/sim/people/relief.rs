//! The goal of meeting a need: find the nearest place, claim it, go there, use it.

use super::{
    day,
    escape::{self, BREAK_THROUGH},
    mask,
    meal::{self, CONSUME, Hunger},
    needs::{self, Needs},
    places,
    vitals::MAKESHIFT,
};
use crate::{
    defs::{Category, NeedDef, NeedId, Pressure, Ticks},
    sim::{
        core::{
            BuildingTag, Deed, DeedKind, Detail, Feature, Goal, GoalKind, Hold, Hours, Interrupts, Nerve, NoPlan, Plan,
            Planned, Planner, Rank, Situation, Step, Stir, Target, Task, Tone, UnitId, Urgency, Verb, Worker, World,
        },
        economy::{gather::REAP, rivals},
        habitat::air::{self, BRIEF, Breath},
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
pub static USE: DeedKind =
    DeedKind { is_labour: false, affects_needs: true, ..DeedKind::new("use", |_, _, _| {}, using) };

/// Someone who has collapsed from tiredness gets up so many points past wanting sleep.
const NAP_MARGIN: u32 = 10;

/// A room farther away than this is not worth the walk until the mask calls for it.
const NEXT_DOOR: Distance = Distance::steps(120);

/// Why a need cannot be met.
#[derive(Clone, Copy, PartialEq)]
pub enum Lack {
    NothingToConsume,
    NoBuilding,
    /// Every one is full, another's or out of reach.
    NoPlace,
    NoPower,
    NoAir,
    /// A mask would not last to the nearest, and back.
    TooFar(Pos),
}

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
    let mut foods = world.defs.nourishment(need).into_iter().filter(|_| pressure >= Pressure::Need);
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
    let lack = find(world, need, pressure, Worker::of(world, unit)).err();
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
    step.deed().and_then(Deed::need).is_some_and(|need| !may_stay(world, unit, need, step.at))
        && air::nearest(world, world.body(unit).at).is_some()
}

fn may_stay(world: &World, unit: UnitId, need: NeedId, at: Pos) -> bool {
    world.defs[need].takes <= BRIEF || air::suits(world, at) || !world.is::<Breath>(unit)
}

fn plan(world: &World, now: &Situation) -> Planned {
    let (need, pressure) = urge_of(now.goal).ok_or(NoPlan::Needless)?;
    let is_under_way = || world.goal_of(now.worker.id).is_some_and(|goal| goal.is_like(now.goal));
    if now.load.is_some_and(|load| world.defs[load.item].satisfies.of(need) > 0 || is_under_way()) {
        return Ok(Step::on(now.worker.at, meal::consume(world, need, None)).into());
    }
    find(world, need, pressure, now.worker).map_err(|_| NoPlan::Needless)
}

pub fn find(world: &World, need: NeedId, pressure: Pressure, worker: Worker) -> Result<Plan, Lack> {
    if need == world.defs.rules.breath {
        let way = mask::quickest_way(world, worker).ok_or(Lack::NoAir)?;
        if let Some(plan) = way.first_blow(world) {
            return Ok(plan);
        }
        // It takes as long as an empty mask does, since the walk there will drain it further.
        let time = if world.map.has_air(worker.at) { stay(world, need, 100, worker) } else { world.defs[need].takes };
        return Ok(Step::on(way.to, use_for(need, Target::Nothing, time)).into());
    }
    let may_make_do = world.defs[need].makeshift.as_ref().is_some_and(|makeshift| pressure >= makeshift.when);
    let foods = world.defs.nourishment(need);
    if !foods.is_empty() {
        let plan = Hunger { world, need, foods: &foods, pressure, may_make_do, worker }
            .plan()
            .ok_or(Lack::NothingToConsume)?;
        let too_far = plan.steps.front().map(|step| step.at).filter(|&at| !mask::can_get_to(world, worker, at, None));
        return too_far.map_or(Ok(plan), |at| Err(Lack::TooFar(at)));
    }
    let mut kinds = places::serving(world, need);
    if let Some(place) =
        places::find(world, worker, kinds.clone(), |id| may_stay(world, worker.id, need, world.entrance(id)))
    {
        let time = stay(world, need, world.def_of(place.building).serves.of(need), worker);
        Ok(places::go_and(world, place, use_for(need, Target::Building(place.building), time)))
    } else if may_make_do {
        let time = stay(world, need, MAKESHIFT, worker);
        Ok(Step::on(open_ground(world, need, worker), use_for(need, Target::Nothing, time)).into())
    } else if kinds.clone().any(|kind| world.buildings().has(BuildingTag::Unpowered(kind))) {
        Err(Lack::NoPower)
    } else if kinds.any(|kind| world.buildings().has(BuildingTag::Built(kind))) {
        Err(Lack::NoPlace)
    } else {
        Err(Lack::NoBuilding)
    }
}

fn use_for(need: NeedId, building: Target, time: Ticks) -> Verb {
    Verb::work(Deed::of(&USE).about(building).with(Detail::Need(need)), time)
}

/// Indoors, if the stay is long and there is air to be reached.
fn open_ground(world: &World, need: NeedId, worker: Worker) -> Pos {
    let mut from = worker.at;
    if !may_stay(world, worker.id, need, from) {
        from = air::nearest(world, from).map_or(from, |air| air.at);
    }
    let must_suit = may_stay(world, worker.id, need, from);
    let is_free = |&at: &Pos| world.building_at(at).is_none() && (!must_suit || may_stay(world, worker.id, need, at));
    world.map.outward(from).take(1000).find(is_free).unwrap_or(from)
}

/// A night's sleep lasts until the morning's alarm ends it, a collapse only until the worst is over, and the rest until full.
fn stay(world: &World, need: NeedId, quality: u32, worker: Worker) -> Ticks {
    let (def, mut enough) = (&world.defs[need], 100);
    if def.category == Category::Sleep {
        let (_, state, until) = day::current(world, worker.id);
        if state.category == Category::Sleep {
            return until + Ticks::HOUR - world.now();
        }
        enough = (def.want + NAP_MARGIN).min(100);
    }
    let lacking = enough.saturating_sub(needs::level(world, worker.id, need));
    let ticks = u64::from(def.takes.0) * u64::from(lacking) / u64::from(quality);
    Ticks(ticks.clamp(1, Ticks::DAY.0.into()) as u32)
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

/// Why a need cannot be met, if it cannot.
pub fn explain_lack(world: &World, unit: UnitId, need: NeedId, pressure: Pressure) -> Option<String> {
    let buildings: Vec<_> = places::serving(world, need).map(|kind| world.defs[kind].name.to_lowercase()).collect();
    let buildings = buildings.join(" or ");
    Some(match find(world, need, pressure, Worker::of(world, unit)).err()? {
        Lack::NothingToConsume => {
            let foods: Vec<_> =
                world.defs.nourishment(need).into_iter().map(|(item, _)| &*world.defs[item].name).collect();
            format!("No {} within reach.", foods.join(" or "))
        }
        Lack::NoAir => "No room with air is in reach.".into(),
        Lack::NoBuilding if buildings.is_empty() => "No kind of building serves it.".into(),
        Lack::NoBuilding => format!("There is no {buildings}."),
        Lack::NoPower => format!("The {buildings} has no power."),
        Lack::TooFar(_) => "A mask would not last to the nearest and back.".into(),
        Lack::NoPlace if air::is_needed(world) && world.is::<Breath>(unit) => {
            format!("No {buildings} in reach has a free place, and air.")
        }
        Lack::NoPlace => format!("No {buildings} in reach has a free place."),
    })
}
