//! The part of the audit that needs a memory: nobody dies of a need whose remedy was within reach in time, and the
//! crew's own work never takes the last remedy away.
//!
//! It asks no planner and no peril. It looks at the map and the goods for itself.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::audit;
use crate::{
    defs::{ItemId, NeedDef, NeedId, Ticks},
    sim::{
        combat::threats,
        core::{
            Bay, Building, BuildingId, Claim, Damage, Downed, Fault, Feature, Purpose, Stock, StockTag, Tick, UnitId,
            Way, Worker, World, require,
        },
        economy::{build::BUILD, demolish::DEMOLISH, gather::GATHER, growth::Growth},
        habitat::{
            air::{self, Breath},
            enclosure, oxygen,
            rooms::Rooms,
        },
        map::{Pos, Reach},
        orders::stages::ORDER,
        people::{fate::Deaths, mask, needs},
        work::safety,
    },
};

#[derive(Clone, Default)]
pub struct Witness {
    watched: BTreeMap<UnitId, Watched>,
    /// As they stood a tick ago.
    deaths: usize,
    work_done: u64,
    was_calm: bool,
}

#[derive(Clone, Default)]
struct Watched {
    name: String,
    /// For each need: a remedy that was within reach in time, and has been there ever since.
    chances: BTreeMap<NeedId, (Tick, Remedy)>,
    dying_of: Option<NeedId>,
    /// It has been sent in spite of a warning, and has not had air since.
    was_sent_anyway: bool,
    /// What it could get to before the latest work was done.
    means: Means,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Remedy {
    Air(Pos),
    Goods(Stock),
    Fruit(Pos),
    /// It needs only mending, or a few planned walls, and there are the materials.
    Generator(BuildingId),
    /// It needs only staff, and its inputs brought.
    Workplace(BuildingId),
}

#[derive(Clone, Default)]
struct Means {
    generator: bool,
    /// For each need, some stock that meets it.
    goods: BTreeMap<NeedId, Stock>,
}

/// How often someone who has no chance is looked for one, and how many of the nearest remedies are measured.
const GLANCE: Ticks = Ticks(20);
const MEASURED: usize = 8;

/// A generous time for fetching and working.
const FOR_WORK: Ticks = Ticks(3 * Ticks::HOUR.0);

impl Witness {
    /// The whole audit, for one tick.
    pub fn after_tick(&mut self, world: &World) -> Result<(), Fault> {
        audit::after_tick(world)?;
        self.watch(world)
    }

    /// Its own part alone. It must see every tick.
    pub fn watch(&mut self, world: &World) -> Result<(), Fault> {
        self.judge_the_dead(world)?;
        let work_done = [BUILD.key, DEMOLISH.key, GATHER.key, ORDER.key]
            .iter()
            .filter_map(|&kind| world.colony.done.get(kind))
            .sum();
        let is_reckless = |unit| safety::is_reckless(world, unit);
        let is_calm = !world.has_hazards() && !world.crew().roster.iter().copied().any(is_reckless);
        let is_their_doing = work_done != self.work_done && is_calm && self.was_calm;
        let may_have_changed =
            work_done != self.work_done || !is_calm || !self.was_calm || world.now().is_every(GLANCE);
        (self.work_done, self.was_calm) = (work_done, is_calm);

        let mut by_island = FxHashMap::default();
        for &unit in &world.crew().roster {
            let (at, is_new) = (world.body(unit).at, !self.watched.contains_key(&unit));
            let watched = self
                .watched
                .entry(unit)
                .or_insert_with(|| Watched { name: world.unit(unit).name.to_string(), ..Watched::default() });
            if may_have_changed || is_new {
                let means = by_island.entry(world.map.island(at)).or_insert_with(|| means_from(world, at));
                if is_their_doing {
                    watched.judge_the_work(world, unit, means)?;
                }
                watched.means.clone_from(means);
            }
            watched.was_sent_anyway = is_reckless(unit) || watched.was_sent_anyway && !world.map.has_air(at);
            watched.follow(world, unit);
        }
        Ok(())
    }

    fn judge_the_dead(&mut self, world: &World) -> Result<(), Fault> {
        let deaths = world.part::<Deaths>().0.len();
        let has_anyone_died = std::mem::replace(&mut self.deaths, deaths) < deaths;
        for (_, gone) in self.watched.extract_if(.., |&unit, _| !world.exists(unit)) {
            let Some(need) = gone.dying_of.filter(|_| has_anyone_died && !gone.was_sent_anyway) else { continue };
            if let Some((since, remedy)) = gone.chances.get(&need) {
                let (name, need) = (gone.name, world.defs.key(need));
                return Err(Fault(format!(
                    "{name} died for want of {need}, with {remedy:?} in reach since tick {}",
                    since.0
                )));
            }
        }
        Ok(())
    }
}

impl Watched {
    fn judge_the_work(&self, world: &World, unit: UnitId, now: &Means) -> Result<(), Fault> {
        let has_lost_air = self.means.generator && !now.generator && air::is_needed(world) && world.is::<Breath>(unit);
        require!(!has_lost_air, "the crew's own work has left {} with no air", self.name);
        for (&need, &stock) in &self.means.goods {
            let is_walled_off = !now.goods.contains_key(&need)
                && holds(world, stock, need)
                && !world.map.reaches(world.body(unit).at, world.stock_at(stock));
            require!(!is_walled_off, "the crew's own work has cut {} off from {}", self.name, world.defs.key(need));
        }
        Ok(())
    }

    fn follow(&mut self, world: &World, unit: UnitId) {
        self.dying_of = needs::fatal(world, unit);
        let at = world.body(unit).at;
        // Time that is spent keeping out of a fight is not time wasted.
        let is_under_fire = world.has_hazards() && !threats::in_earshot(world, at).is_empty();
        for need in lethal_needs(world) {
            let is_breath = need == world.defs.rules.breath;
            if is_breath && world.map.has_air(at) {
                self.chances.insert(need, (world.now(), Remedy::Air(at)));
            } else if is_under_fire || !is_breath && needs::level(world, unit, need) >= world.defs[need].urgent.max(1) {
                self.chances.remove(&need);
            } else if self.chances.get(&need).is_none_or(|&(_, remedy)| !remedy.stands(world, at, need)) {
                self.chances.remove(&need);
                if world.now().is_every(GLANCE)
                    && !world.is::<Downed>(unit)
                    && let Some(remedy) = in_time(world, unit, need)
                {
                    self.chances.insert(need, (world.now(), remedy));
                }
            }
        }
    }
}

impl Remedy {
    fn place(self, world: &World) -> Pos {
        match self {
            Self::Air(at) | Self::Fruit(at) => at,
            Self::Goods(stock) => world.stock_at(stock),
            Self::Generator(id) | Self::Workplace(id) => world.entrance(id),
        }
    }

    /// Whether it would still serve someone at `from`.
    fn stands(self, world: &World, from: Pos, need: NeedId) -> bool {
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
                    has_power && can_be_put_right(world, id, from)
                }
            }
            Self::Workplace(id) => world
                .find(id)
                .zip(world.exists(id).then(|| world.recipe(id)).flatten())
                .is_some_and(|(building, recipe)| {
                    let is_halted = world.weather().any(|(_, event)| event.halts.contains(&building.kind));
                    building.is_working()
                        && !building.to_demolish
                        && building.staff_limit != Some(0)
                        && !is_halted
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

fn lethal_needs(world: &World) -> impl Iterator<Item = NeedId> {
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

fn holds(world: &World, stock: Stock, need: NeedId) -> bool {
    world.contents(stock).iter().any(|&(item, _)| world.defs[item].satisfies.of(need) > 0)
}

fn stocks_meeting(world: &World, need: NeedId) -> impl Iterator<Item = Stock> {
    world.defs.nourishment(need).into_iter().flat_map(|(item, _)| stocks_of(world, item))
}

fn means_from(world: &World, from: Pos) -> Means {
    let serves = |id| world.map.reaches(from, world.entrance(id)) && oxygen::is_in_a_room(world, id);
    let in_reach =
        |need| Some((need, stocks_meeting(world, need).find(|&stock| world.map.reaches(from, world.stock_at(stock)))?));
    Means {
        generator: oxygen::generators(world).into_iter().any(serves),
        goods: lethal_needs(world).filter_map(in_reach).collect(),
    }
}

/// A remedy that a unit could get to before it dies, and with air enough to come back.
fn in_time(world: &World, unit: UnitId, need: NeedId) -> Option<Remedy> {
    let (worker, is_breath) = (Worker::of(world, unit), need == world.defs.rules.breath);
    let mut remedies = Vec::new();
    if is_breath {
        remedies.extend(world.part::<Rooms>().ways_in.unordered(()).map(|(at, _)| Remedy::Air(at)));
        remedies.extend(oxygen::generators(world).into_iter().map(Remedy::Generator));
    } else {
        let fruit = &world.part::<Growth>().fruit;
        remedies.extend(stocks_meeting(world, need).map(Remedy::Goods));
        remedies.extend(fruit.tags().flat_map(|kind| fruit.unordered(kind)).map(|(at, _)| Remedy::Fruit(at)));
        remedies.extend(
            world
                .those(|building: &Building| world.defs[building.kind].recipe.is_some())
                .into_iter()
                .map(Remedy::Workplace),
        );
    }
    remedies
        .retain(|remedy| world.map.reaches(worker.at, remedy.place(world)) && remedy.stands(world, worker.at, need));
    remedies.sort_by_key(|remedy| (worker.at.distance(remedy.place(world)), remedy.place(world)));
    let farthest = if is_breath || !air::is_needed(world) { u32::MAX } else { mask::lasts(world).0 / 3 };
    remedies.into_iter().take(MEASURED).find(|remedy| {
        let route = world.map.route(worker.at, remedy.place(world), Reach::Beside);
        let walk = route.map_or(u32::MAX, |route| worker.time_along(world, &route).0);
        walk < farthest && walk + remedy.takes(world).0 + GLANCE.0 < needs::time_left(world, unit, need).0
    })
}
