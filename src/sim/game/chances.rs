//! What would have saved a colonist, as the audit finds it from the map and the goods.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    defs::{ItemId, NeedDef, NeedId, Ticks},
    sim::{
        core::{
            Bay, Building, BuildingId, Claim, Damage, Feature, Purpose, Stock, StockTag, UnitId, Way, Worker, World,
        },
        economy::growth::Growth,
        habitat::{air, enclosure, oxygen, rooms::Rooms},
        map::{Pos, Reach},
        people::{mask, needs},
    },
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Chance {
    Air(Pos),
    Goods(Stock),
    Fruit(Pos),
    /// It needs only mending, or a few planned walls, and there are the materials.
    Generator(BuildingId),
    /// It needs only staff, and its inputs brought.
    Workplace(BuildingId),
}

#[derive(Clone, Default)]
pub struct Means {
    pub generator: bool,
    /// For each need, some stock that meets it.
    pub goods: BTreeMap<NeedId, Stock>,
}

/// So many of the nearest remedies are measured.
const MEASURED: usize = 8;

/// A generous time for fetching and working.
const FOR_WORK: Ticks = Ticks(3 * Ticks::HOUR.0);

impl Chance {
    fn place(self, world: &World) -> Pos {
        match self {
            Self::Air(at) | Self::Fruit(at) => at,
            Self::Goods(stock) => world.stock_at(stock),
            Self::Generator(id) | Self::Workplace(id) => world.entrance(id),
        }
    }

    /// Whether it would still serve someone at `from`.
    pub fn stands(self, world: &World, from: Pos, need: NeedId) -> bool {
        let meets = |item: ItemId| world.defs[item].satisfies.of(need) > 0;
        match self {
            Self::Air(at) => world.map.has_air(at),
            Self::Goods(stock) => holds(world, stock, need),
            Self::Fruit(at) => {
                world.map.is_seen(at)
                    && world.defs.ids().any(|item| meets(item) && world.defs.yields(world.map.terrain()[at], item))
            }
            Self::Generator(id) => {
                world.exists(id) && {
                    let (power, draw) = (world.colony.power, u64::from(world.def_of(id).power));
                    let has_power = !world.has(Feature::Power)
                        || power.made >= draw
                        || power.charge >= draw * u64::from(Ticks::HOUR.0);
                    has_power && !world.building(id).halted && can_be_put_right(world, id, from)
                }
            }
            Self::Workplace(id) => world
                .find(id)
                .zip(world.exists(id).then(|| world.recipe(id)).flatten())
                .is_some_and(|(building, recipe)| {
                    building.is_working()
                        && !building.to_demolish
                        && building.staff_limit != Some(0)
                        && world.ledger().places_in(id).next().is_none()
                        && recipe.outputs.iter().any(|(item, _)| meets(item))
                        && recipe.inputs.iter().all(|(item, count)| lying_in_reach(world, from, item) >= count)
                }),
        }
    }

    /// Besides the walk.
    fn takes(self, world: &World) -> Ticks {
        match self {
            Self::Air(_) => Ticks(0),
            Self::Goods(_) | Self::Fruit(_) => Ticks::HOUR,
            Self::Workplace(_) => FOR_WORK,
            Self::Generator(id) => {
                // One that is not closed yet is taken to be large.
                let tiles = world.map.room_size(world.entrance(id)).unwrap_or(200);
                Ticks(FOR_WORK.0 + oxygen::time_to_fill(world, tiles, 0, world.def_of(id).air).0)
            }
        }
    }
}

fn can_be_put_right(world: &World, generator: BuildingId, from: Pos) -> bool {
    const FEW: usize = 6;
    let Some(sites) = enclosure::planned_around(world, world.entrance(generator)).filter(|sites| sites.len() <= FEW)
    else {
        return false;
    };
    let mut materials = BTreeMap::new();
    if world.building(generator).damage >= Damage::WORN_OUT {
        materials.insert(world.defs.rules.repair_item, 1);
    }
    for &site in &sites {
        for (item, count) in world.def_of(site).cost.iter() {
            *materials.entry(item).or_default() += count.saturating_sub(world.count(Stock::Bay(site, Bay::Site), item));
        }
    }
    !materials.is_empty()
        && sites.iter().all(|&site| world.map.reaches(from, world.entrance(site)))
        && materials.into_iter().all(|(item, count)| lying_in_reach(world, from, item) >= count)
}

pub fn lethal_needs(world: &World) -> impl Iterator<Item = NeedId> {
    world.defs.ids::<NeedDef>().filter(|&need| world.defs[need].kills_in.is_some() && needs::is_felt(world, need))
}

/// Every stock with some of an item that is not claimed, and every one that a hauler has claimed from.
fn stocks_of(world: &World, item: ItemId) -> impl Iterator<Item = Stock> {
    let tags = world.stocks().tags().filter(move |tag| matches!(tag, StockTag::Supply(held, _) if *held == item));
    let is_hauled =
        move |(_, claim): &(Stock, Claim)| claim.item == item && claim.way == Way::Leaving(Purpose::Storing);
    let hauled = world.ledger().all_claims().filter(is_hauled).map(|(stock, _)| stock);
    tags.flat_map(|tag| world.stocks().unordered(tag)).map(|(_, stock)| stock).chain(hauled)
}

fn lying_in_reach(world: &World, from: Pos, item: ItemId) -> u32 {
    let in_reach: BTreeSet<_> =
        stocks_of(world, item).filter(|&stock| world.map.reaches(from, world.stock_at(stock))).collect();
    in_reach.into_iter().map(|stock| world.count(stock, item)).sum()
}

pub fn holds(world: &World, stock: Stock, need: NeedId) -> bool {
    world.contents(stock).iter().any(|&(item, _)| world.defs[item].satisfies.of(need) > 0)
}

fn stocks_meeting(world: &World, need: NeedId) -> impl Iterator<Item = Stock> {
    world.defs.nourishment(need).iter().flat_map(|&(item, _)| stocks_of(world, item))
}

pub fn means_from(world: &World, from: Pos) -> Means {
    let serves = |id| world.map.reaches(from, world.entrance(id)) && oxygen::is_in_a_room(world, id);
    let in_reach =
        |need| Some((need, stocks_meeting(world, need).find(|&stock| world.map.reaches(from, world.stock_at(stock)))?));
    Means {
        generator: oxygen::generators(world).into_iter().any(serves),
        goods: lethal_needs(world).filter_map(in_reach).collect(),
    }
}

/// A remedy that a unit could get to before it dies, and with air enough to come back.
pub fn in_time(world: &World, unit: UnitId, need: NeedId) -> Option<Chance> {
    let (worker, is_breath) = (Worker::of(world, unit), need == world.defs.rules.breath);
    let mut remedies = Vec::new();
    if is_breath {
        remedies.extend(world.part::<Rooms>().ways_in.unordered(()).map(|(at, _)| Chance::Air(at)));
        remedies.extend(oxygen::generators(world).into_iter().map(Chance::Generator));
    } else {
        let fruit = &world.part::<Growth>().fruit;
        remedies.extend(stocks_meeting(world, need).map(Chance::Goods));
        remedies.extend(fruit.tags().flat_map(|kind| fruit.unordered(kind)).map(|(at, _)| Chance::Fruit(at)));
        remedies.extend(
            world
                .those(|building: &Building| world.defs[building.kind].recipe.is_some())
                .into_iter()
                .map(Chance::Workplace),
        );
    }
    remedies
        .retain(|remedy| world.map.reaches(worker.at, remedy.place(world)) && remedy.stands(world, worker.at, need));
    remedies.sort_by_key(|remedy| (worker.at.distance(remedy.place(world)), remedy.place(world)));
    let farthest = if is_breath || !air::is_needed(world) { u32::MAX } else { mask::lasts(world).0 / 3 };
    remedies.into_iter().take(MEASURED).find(|remedy| {
        let route = world.map.route(worker.at, remedy.place(world), Reach::Beside);
        let walk = route.map_or(u32::MAX, |route| worker.time_along(world, &route).0);
        walk < farthest && walk + remedy.takes(world).0 + Ticks::MINUTE.0 * 5 < needs::time_left(world, unit, need).0
    })
}
