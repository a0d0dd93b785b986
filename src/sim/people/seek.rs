//! Where a need can be met, or why it cannot.

use super::{
    day, mask,
    meal::{self, Hunger},
    needs::{self, Imperilled},
    places,
    relief::USE,
    vitals::MAKESHIFT,
};
use crate::{
    defs::{Category, EventId, ItemId, NeedId, Pressure, Ticks},
    sim::{
        core::{BuildingTag, Deed, Detail, Downed, Plan, Purpose, Step, Target, UnitId, Verb, Worker, World},
        economy::storage::Lot,
        habitat::{
            air::{self, BRIEF, Breath},
            posts,
        },
        map::{Distance, Pos},
    },
};

/// Someone who has collapsed from tiredness gets up so many points past wanting sleep.
const NAP_MARGIN: u32 = 10;

/// Why a need cannot be met.
#[derive(Clone, Copy, PartialEq)]
pub enum Lack {
    NothingToConsume,
    NoBuilding,
    /// Every one is full, another's or out of reach.
    NoPlace,
    NoPower,
    Halted(EventId),
    NoAir,
    /// A mask would not last to the nearest, and back.
    TooFar(Pos),
    /// There is so little that it is left for those who are nearer to death.
    LeftForOthers,
}

pub fn find(world: &World, need: NeedId, pressure: Pressure, worker: Worker) -> Result<Plan, Lack> {
    if need == world.defs.rules.breath {
        let way = mask::quickest_way(world, worker).ok_or(Lack::NoAir)?;
        if let Some(plan) = way.first_blow(world) {
            return Ok(plan);
        }
        if let Some((stock, item)) = world.building_at(way.to).and_then(|post| posts::bottles(world, post))
            && !world.map.has_air(way.to)
            && world.unclaimed(stock, item) > 0
        {
            let take = Lot { stock, count: 1 }.take(world, item, Purpose::Using);
            return Ok(Plan::from_iter([take, Step::on(way.to, meal::consume(world, need, None))]));
        }
        // It takes as long as an empty mask does, since the walk there will drain it further.
        let time = if world.map.has_air(worker.at) { stay(world, need, 100, worker) } else { world.defs[need].takes };
        return Ok(Step::on(way.to, use_for(need, Target::Nothing, time)).into());
    }
    let defs = &world.defs;
    let may_make_do = defs[need].makeshift.as_ref().is_some_and(|makeshift| pressure >= makeshift.when);
    let by_goods = || with_goods(world, need, pressure, may_make_do, worker);
    if defs.takes_goods(need) && defs.resorts(need).is_empty() {
        return by_goods();
    }
    let by_time = in_a_building(world, need, worker);
    // At bedtime everyone wants sleep, and no amount of anything else would end that.
    let is_bedtime =
        || defs[need].category == Category::Sleep && day::today(world, worker.id).category == Category::Sleep;
    let treat = if defs.nourishment(need).is_empty() || is_bedtime() { None } else { by_goods().ok() };
    let walk =
        |plan: &Plan| plan.steps.front().and_then(|step| world.map.walk(worker.at, step.at)).unwrap_or(Distance::ANY);
    match (by_time, treat) {
        (Ok(stay), Some(treat)) => Ok(if walk(&treat) < walk(&stay) { treat } else { stay }),
        (Ok(plan), None) | (Err(_), Some(plan)) => Ok(plan),
        (Err(_), None) if defs.takes_goods(need) => by_goods(),
        (Err(_), None) if may_make_do => {
            let time = stay(world, need, MAKESHIFT, worker);
            Ok(Step::on(open_ground(world, need, worker), use_for(need, Target::Nothing, time)).into())
        }
        (Err(lack), None) => Err(lack),
    }
}

fn with_goods(
    world: &World,
    need: NeedId,
    pressure: Pressure,
    may_make_do: bool,
    worker: Worker,
) -> Result<Plan, Lack> {
    // Where no building is meant for it, any stock is the right place.
    let (foods, may_make_do) = (world.defs.nourishment(need), may_make_do || !world.defs.has_canteen(need));
    let plan = Hunger { world, need, foods, pressure, may_make_do, worker }.plan().ok_or(Lack::NothingToConsume)?;
    if is_left_for_others(world, need, foods, worker) {
        return Err(Lack::LeftForOthers);
    }
    let too_far = plan.steps.front().map(|step| step.at).filter(|&at| !mask::can_get_to(world, worker, at, None));
    too_far.map_or(Ok(plan), |at| Err(Lack::TooFar(at)))
}

fn in_a_building(world: &World, need: NeedId, worker: Worker) -> Result<Plan, Lack> {
    let kinds = world.defs.resorts(need).iter().copied();
    let may_stay_in = |id| may_stay(world, worker.id, need, world.entrance(id));
    if let Some(place) = places::find(world, worker, kinds.clone(), may_stay_in) {
        let time = stay(world, need, world.def_of(place.building).serves.of(need), worker);
        return Ok(places::go_and(world, place, use_for(need, Target::Building(place.building), time)));
    }
    let mut built = kinds.filter(|&kind| world.buildings().has(BuildingTag::Built(kind)));
    Err(if built.clone().any(|kind| world.buildings().has(BuildingTag::Unpowered(kind))) {
        Lack::NoPower
    } else if let Some(event) = built.clone().find_map(|kind| world.colony.halting(&world.defs, kind)) {
        Lack::Halted(event)
    } else if built.next().is_some() {
        Lack::NoPlace
    } else {
        Lack::NoBuilding
    })
}

/// Whether there is no more than a helping for each of those who have under half as long to live.
fn is_left_for_others(world: &World, need: NeedId, foods: &[(ItemId, u32)], worker: Worker) -> bool {
    let helpings = foods.iter().map(|&(item, _)| world.tally(item).at_hand()).sum::<u64>() as usize;
    if world.defs[need].kills_in.is_none() || helpings > world.count_with::<Imperilled>() {
        return false;
    }
    let own = needs::time_left(world, worker.id, need);
    let is_worse_off = |&other: &UnitId| {
        needs::time_left(world, other, need).0 < own.0 / 2
            && needs::level(world, other, need) < world.defs[need].urgent
            && !world.is::<Downed>(other)
            && world.map.reaches(worker.at, world.body(other).at)
    };
    helpings > 0 && world.units_with::<Imperilled>().into_iter().filter(is_worse_off).count() >= helpings
}

pub fn may_stay(world: &World, unit: UnitId, need: NeedId, at: Pos) -> bool {
    world.defs[need].takes <= BRIEF || air::suits_unit(world, unit, at)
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

/// Why a need cannot be met, if it cannot.
pub fn explain_lack(world: &World, unit: UnitId, need: NeedId, pressure: Pressure) -> Option<String> {
    let buildings: Vec<_> = places::serving(world, need).map(|kind| world.defs[kind].name.to_lowercase()).collect();
    let buildings = buildings.join(" or ");
    Some(match find(world, need, pressure, Worker::of(world, unit)).err()? {
        Lack::NothingToConsume => {
            let foods: Vec<_> = world.defs.nourishment(need).iter().map(|&(item, _)| &*world.defs[item].name).collect();
            format!("No {} within reach.", foods.join(" or "))
        }
        Lack::LeftForOthers => "What there is, is left for those who are worse off.".into(),
        Lack::NoAir => "No room with air is in reach.".into(),
        Lack::NoBuilding if buildings.is_empty() => "No kind of building serves it.".into(),
        Lack::NoBuilding => format!("There is no {buildings}."),
        Lack::NoPower => format!("The {buildings} has no power."),
        Lack::Halted(event) => format!("The {} has stopped the {buildings}.", world.defs[event].name.to_lowercase()),
        Lack::TooFar(_) => "A mask would not last to the nearest and back.".into(),
        Lack::NoPlace if air::is_needed(world) && world.is::<Breath>(unit) => {
            format!("No {buildings} in reach has a free place, and air.")
        }
        Lack::NoPlace => format!("No {buildings} in reach has a free place."),
    })
}
