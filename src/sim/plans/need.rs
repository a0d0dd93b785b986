//! Meeting a need: find the nearest place, claim it, go there, use it.

use super::{Worker, air, day, fetch, haul::Lot};
use crate::{
    defs::{BuildingDef, BuildingKind, Category, ItemId, NeedId, Pressure, TerrainDef, Ticks},
    sim::{
        map::{Distance, Pos},
        world::{BuildingId, Deed, Effort, Place, Plan, Purpose, Role, Shelf, Sign, Step, Stock, Verb, World},
    },
};

/// How well a need is met on the bare ground, in percent.
pub const MAKESHIFT: u32 = 85;
/// Each step down in the quality of food counts as this much farther.
const CHOOSINESS: u32 = 15;

/// Nobody walks farther than this for a bed or a seat. It is five hours' walk.
const OUT_OF_THE_WAY: Distance = Distance::steps(600);

/// Why a need cannot be met.
#[derive(Clone, Copy, PartialEq)]
pub enum Lack {
    NothingToConsume,
    NoBuilding,
    /// Every one is full, another's or out of reach.
    NoPlace,
    NoAir,
}

pub fn plan(world: &World, need: NeedId, pressure: Pressure, worker: Worker) -> Result<Plan, Lack> {
    if need == world.defs.rules.breath {
        let air = air::nearest(world, worker.at).ok_or(Lack::NoAir)?;
        // It takes as long as an empty mask does, since the walk there will drain it further.
        let time = if air.at == worker.at { stay(world, need, 100, worker) } else { world.defs[need].takes };
        return Ok(Plan::from_iter([Step::on(air.at, Verb::Work(Deed::Use(need, None), time.into()))]));
    }
    let may_make_do = world.defs[need].makeshift.as_ref().is_some_and(|makeshift| pressure >= makeshift.when);
    let foods = world.defs.nourishment(need);
    if !foods.is_empty() {
        return meal(world, need, &foods, (pressure, may_make_do), worker).ok_or(Lack::NothingToConsume);
    }
    let mut serving = servers(world, need);
    let may_stay = |at| world.defs[need].takes <= air::BRIEF || air::suits(world, at);
    let place = free_place(world, worker, serving.clone(), |id| may_stay(world.entrance(id)));
    if place.is_none() && !may_make_do {
        let exists = serving.any(|kind| world.buildings().has(Sign::Built(kind)));
        return Err(if exists { Lack::NoPlace } else { Lack::NoBuilding });
    }
    let building = place.map(|place| place.building);
    let quality = building.map_or(MAKESHIFT, |id| world.defs[world.building(id).kind].serves.of(need));
    let open_ground = || {
        let from = if may_stay(worker.at) {
            worker.at
        } else {
            air::nearest(world, worker.at).map_or(worker.at, |air| air.at)
        };
        let is_free = |&at: &Pos| world.building_at(at).is_none() && (may_stay(at) || !may_stay(from));
        world.map.outward(from).take(1000).find(is_free).unwrap_or(from)
    };
    let at = place.map_or_else(open_ground, |place| world.place_at(place.building, place.number));
    let stay = Verb::Work(Deed::Use(need, building), stay(world, need, quality, worker).into());
    Ok(Plan { steps: [Step::on(at, stay)].into(), place })
}

/// The kinds of building where a need is met.
pub fn servers(world: &World, need: NeedId) -> impl Iterator<Item = BuildingKind> + Clone {
    world.defs.ids::<BuildingDef>().filter(move |&kind| world.defs[kind].serves.of(need) > 0)
}

/// A night's sleep lasts until the morning's alarm ends it, a collapse only until the worst is over, and the rest until full.
fn stay(world: &World, need: NeedId, quality: u32, worker: Worker) -> Ticks {
    let (def, day) = (&world.defs[need], day::today(world, worker.id));
    let level = world.life(worker.id).level(need, world.now());
    let enough = match (def.category, day.category) {
        (Category::Sleep, Category::Sleep) => return day.until + Ticks::HOUR - world.now(),
        (Category::Sleep, _) => (def.want + 10).min(100),
        _ => 100,
    };
    let ticks = u64::from(def.takes.0) * u64::from(enough.saturating_sub(level)) / u64::from(quality);
    Ticks(ticks.clamp(1, Ticks::DAY.0.into()) as u32)
}

/// The unit's own bed if that is of one of these kinds, or else the nearest free place that suits.
pub(super) fn free_place(
    world: &World,
    worker: Worker,
    kinds: impl Iterator<Item = BuildingKind> + Clone,
    suits: impl Fn(BuildingId) -> bool,
) -> Option<Place> {
    let suits = |id| !world.building(id).dark && suits(id);
    let is_at_hand = |home: &Place| {
        let mut in_use = world.ledger().places_in(home.building).filter(|held| held.0 == home.number);
        kinds.clone().any(|kind| kind == world.building(home.building).kind)
            && world.map.reaches(worker.at, world.entrance(home.building))
            && suits(home.building)
            && worker.at.distance(world.entrance(home.building)) <= OUT_OF_THE_WAY
            && in_use.all(|(_, task)| world.task(task).worker() == Some(worker.id))
    };
    world.life(worker.id).home().filter(is_at_hand).or_else(|| {
        let signs = kinds.filter(|&kind| !world.defs[kind].home).map(Sign::Open);
        world.free_place(world.buildings().nearest(&world.map, worker.at, signs, OUT_OF_THE_WAY, &suits)?.thing)
    })
}

/// From a stocked canteen or, making do, from any stock or a fruit tree.
fn meal(
    world: &World,
    need: NeedId,
    foods: &[(ItemId, u32)],
    (pressure, may_make_do): (Pressure, bool),
    worker: Worker,
) -> Option<Plan> {
    let canteen = |stock| match stock {
        Stock::Bay(id, _) => Some(id).filter(|&id| world.defs[world.building(id).kind].serves.of(need) > 0),
        _ => None,
    };
    let best_in = |stock| foods.iter().position(|&(item, _)| world.unclaimed(stock, item) > 0);
    let search = |shelves: Vec<Shelf>, limit, suits: &dyn Fn(Stock) -> bool| {
        let handicap = |stock| Some(Distance::steps(CHOOSINESS * best_in(stock).filter(|_| suits(stock))? as u32));
        world.stocks().best(&world.map, worker.at, shelves, limit, handicap)
    };
    let inputs: Vec<_> = foods.iter().map(|&(item, _)| Shelf::Supply(item, Role::Consumer)).collect();
    let elsewhere = foods.iter().flat_map(|&(item, _)| fetch::sources_by_rank(item).concat());
    let rough = may_make_do.then(|| search(elsewhere.collect(), Distance::ANY, &|_| true)).flatten();
    // The hungrier someone is, the less far they go for a table.
    let margin = world.defs.rules.source_margin / if pressure == Pressure::Urgent { 4 } else { 1 };
    let limit = rough.map_or(Distance::ANY, |rough| rough.distance + Distance::steps(margin));
    let source = search(inputs.clone(), limit, &|stock| canteen(stock).is_some()).or(rough);
    let last_resort =
        || (pressure == Pressure::Urgent && may_make_do).then(|| search(inputs, Distance::ANY, &|_| true))?;
    let Some(source) = source.or_else(last_resort) else { return may_make_do.then(|| forage(world, foods, worker))? };

    let (stock, (item, worth)) = (source.thing, foods[best_in(source.thing)?]);
    let lacking = 100 - world.life(worker.id).level(need, world.now());
    let count = ((lacking + worth / 3) / worth).max(1).min(world.unclaimed(stock, item)).min(worker.carry);
    let place = canteen(stock).and_then(|id| world.free_place(id));
    let seat = place.map_or(source.at, |place| world.place_at(place.building, place.number));
    let take = Lot { stock, count }.take(world, item, Purpose::Using);
    Some(Plan { steps: [take, Step::on(seat, consume(world, need, canteen(stock)))].into(), place })
}

pub(super) fn consume(world: &World, need: NeedId, at: Option<BuildingId>) -> Verb {
    Verb::Work(Deed::Consume(need, at), world.defs[need].takes.into())
}

/// Picks the nearest fruit. It falls to the ground, and is then a stock like any other.
fn forage(world: &World, foods: &[(ItemId, u32)], worker: Worker) -> Option<Plan> {
    let bears = |def: &TerrainDef| def.gather.iter().any(|it| foods.iter().any(|food| it.yields.of(food.0) > 0));
    let kinds = world.defs.all().filter(|(_, def)| bears(def)).map(|(kind, _)| kind);
    let at = world.fruit().nearest(&world.map, worker.at, kinds, Distance::ANY, |at| world.map.is_seen(at))?.at;
    let effort = Effort::from(world.terrain(at).gather.as_ref()?.takes);
    Some(Plan::from_iter([Step::beside(at, Verb::Work(Deed::Gather(at, world.map.terrain()[at]), effort))]))
}
