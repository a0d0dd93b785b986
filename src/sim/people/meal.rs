//! Meeting a need with goods: from a stocked canteen or, making do, from any stock or a fruit tree.

use rustc_hash::FxHashSet;

use super::{company, escape, mind, needs};
use crate::{
    defs::{Cause, ItemId, NeedId, Pressure, TerrainId, Ticks},
    sim::{
        core::{
            BuildingId, Deed, DeedKind, Detail, Doer, Plan, Purpose, Role, Step, Stock, StockTag, Target, Task, Verb,
            Worker, World,
        },
        economy::{
            gather::{self, REAP},
            growth::Growth,
            sources,
            storage::Lot,
        },
        habitat::quality,
        map::{Distance, Found, Pos},
    },
};

pub static CONSUME: DeedKind =
    DeedKind { is_labour: false, uses_building: true, ..DeedKind::new("consume", eat, consuming) };

/// Each step down in the quality of food counts as this much farther.
const CHOOSINESS: u32 = 15;
/// Someone who is desperate goes only this part of the usual way out of their way for a table.
const HASTE: u32 = 4;

/// A need that buildings meet may take hours there. Goods that meet it too take no longer than this.
const TREAT: Ticks = Ticks(10 * Ticks::MINUTE.0);

/// Someone in search of a meal.
pub struct Hunger<'a> {
    pub world: &'a World,
    pub need: NeedId,
    /// With the worth of each, best first.
    pub foods: &'a [(ItemId, u32)],
    pub pressure: Pressure,
    pub may_make_do: bool,
    pub worker: Worker,
}

impl Hunger<'_> {
    pub fn plan(&self) -> Option<Plan> {
        match self.source() {
            Some(source) => self.eat_from(source),
            None if self.may_make_do => self.forage().or_else(|| self.break_through()),
            None => None,
        }
    }

    /// A canteen, unless that is much farther than food to make do with. Only the desperate eat a kitchen's inputs.
    fn source(&self) -> Option<Found<Stock>> {
        let is_desperate = self.pressure == Pressure::Urgent;
        let inputs: Vec<_> = self.foods.iter().map(|&(item, _)| StockTag::Supply(item, Role::Consumer)).collect();
        let mut rough = None;
        if self.may_make_do {
            let elsewhere: Vec<_> = self.foods.iter().flat_map(|&(item, _)| sources::by_rank(item).concat()).collect();
            rough = self.search(&elsewhere, Distance::ANY, &|_| true);
        }
        let detour = Distance::steps(self.world.defs.rules.source_margin / if is_desperate { HASTE } else { 1 });
        let limit = rough.map_or(Distance::ANY, |rough| rough.distance + detour);
        let found = self.search(&inputs, limit, &|stock| self.canteen(stock).is_some()).or(rough);
        if found.is_none() && is_desperate && self.may_make_do {
            return self.search(&inputs, Distance::ANY, &|_| true);
        }
        found
    }

    fn search(&self, tags: &[StockTag], limit: Distance, suits: &dyn Fn(Stock) -> bool) -> Option<Found<Stock>> {
        let handicap = |stock| {
            let place = self.best_in(stock).filter(|_| suits(stock))?;
            Some(Distance::steps(CHOOSINESS * place as u32))
        };
        self.world.stocks().best(&self.world.map, self.worker.at, tags.iter().copied(), limit, handicap)
    }

    /// The place among the foods of the best that a stock has.
    fn best_in(&self, stock: Stock) -> Option<usize> {
        self.foods.iter().position(|&(item, _)| self.world.unclaimed(stock, item) > 0)
    }

    fn canteen(&self, stock: Stock) -> Option<BuildingId> {
        let Stock::Bay(id, _) = stock else { return None };
        (self.world.def_of(id).serves.of(self.need) > 0 && !self.world.building(id).is_off()).then_some(id)
    }

    fn eat_from(&self, source: Found<Stock>) -> Option<Plan> {
        let (world, stock) = (self.world, source.thing);
        let (item, worth) = self.foods[self.best_in(stock)?];
        let lacking = 100 - needs::level(world, self.worker.id, self.need);
        // Another helping is taken if no more than a third of it would be wasted.
        let helpings = ((lacking + worth / 3) / worth).max(1);
        let count = helpings.min(world.unclaimed(stock, item)).min(self.worker.carry);
        let canteen = self.canteen(stock);
        let place = canteen.and_then(|id| company::seat(world, id, self.worker.id));
        let seat = place.map_or(source.at, |place| world.place_at(place.building, place.number));
        let take = Lot { stock, count }.take(world, item, Purpose::Using);
        Some(Plan::from_iter([take, Step::on(seat, consume(world, self.need, canteen))]).holding(place))
    }

    /// Picks the nearest fruit. It falls to the ground, and is then a stock like any other.
    fn forage(&self) -> Option<Plan> {
        let world = self.world;
        let bears = |&kind: &TerrainId| self.foods.iter().any(|&(food, _)| world.defs.yields(kind, food));
        let (fruit, kinds) = (&world.part::<Growth>().fruit, world.defs.ids().filter(bears));
        let tree = fruit.nearest(&world.map, self.worker.at, kinds, Distance::ANY, |at| world.map.is_seen(at))?;
        gather::step(world, tree.at, &REAP).map(Plan::from)
    }

    /// To food that is walled off, or else back to the colony.
    fn break_through(&self) -> Option<Plan> {
        let Self { world, worker, .. } = *self;
        if self.pressure < Pressure::Need || world.defs[self.need].kills_in.is_none() {
            return None;
        }
        let tags = self.foods.iter().flat_map(|&(item, _)| {
            sources::by_rank(item).concat().into_iter().chain([StockTag::Supply(item, Role::Consumer)])
        });
        let stocks = tags.flat_map(|tag| world.stocks().unordered(tag)).map(|(at, _)| at);
        let is_cut_off = |&at: &Pos| world.map.is_seen(at) && !world.map.reaches(worker.at, at);
        let aims: FxHashSet<_> = stocks.chain([world.colony.home]).filter(is_cut_off).collect();
        escape::search(world, worker, self.need, aims.iter().copied(), |at| aims.contains(&at))?.first_blow(world)
    }
}

pub fn consume(world: &World, need: NeedId, canteen: Option<BuildingId>) -> Verb {
    let deed = Deed::of(&CONSUME).about(canteen.map_or(Target::Nothing, Target::Building));
    // A mask that is nearly empty must not run out while it is being filled.
    let takes = if need == world.defs.rules.breath { Ticks(1) } else { world.defs[need].takes };
    Verb::work(deed.with(Detail::Need(need)), if world.defs.takes_goods(need) { takes } else { takes.min(TREAT) })
}

/// A cup of coffee meets the need for rest, and is not "sleeping".
fn consuming(world: &World, task: &Task, deed: Deed) -> String {
    let taken = task
        .plan
        .steps
        .iter()
        .find_map(|step| if let Verb::Take(_, goods, _) = step.verb { Some(goods) } else { None });
    match task.load.or(taken) {
        Some(treat)
            if deed.need().is_some_and(|need| !world.defs.takes_goods(need) && need != world.defs.rules.breath) =>
        {
            format!("{} {}", if task.working.is_some() { "having" } else { "off for" }, world.defs[treat.item].name)
        }
        _ => seeing_to(world, task, deed),
    }
}

/// "eating", or "off to eat".
pub fn seeing_to(world: &World, task: &Task, deed: Deed) -> String {
    match deed.need().map(|need| &world.defs[need]) {
        Some(def) if task.working.is_some() => def.doing.to_string(),
        Some(def) => format!("off to {}", def.remedy.to_lowercase()),
        None => String::new(),
    }
}

fn eat(world: &mut World, Doer { unit, task }: Doer, deed: Deed) {
    let defs = world.defs.clone();
    let (Some(meal), Some(need)) = (world.task(task).load, deed.need()) else { return };
    world.use_up(Stock::Load(task), meal);
    world.colony.count_done(if need == defs.rules.breath { "refill" } else { "eat" });
    for (need, worth) in defs[meal.item].satisfies.iter() {
        needs::satisfy(world, unit, need, worth * meal.count);
    }
    let setting = match deed.building(world) {
        Some(canteen) => world.def_of(canteen).thought,
        None => {
            defs[need].makeshift.as_ref().filter(|_| defs.takes_goods(need)).and_then(|makeshift| makeshift.thought)
        }
    };
    mind::remember(world, unit, setting);
    let of_the_room = deed.building(world).and_then(|canteen| quality::thought_at(world, world.entrance(canteen)));
    mind::remember(world, unit, of_the_room);
    mind::remember(world, unit, defs[meal.item].thought);
    company::ate(world, unit, need);
    world.befall(unit, Cause::Item(meal.item), None);
}
