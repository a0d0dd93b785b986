//! What storage and maintenance buildings send their own staff to do.

use super::{Worker, fetch, haul::Lot};
use crate::sim::{
    map::Distance,
    world::{Bay, BuildingId, Deed, Effort, Purpose, Shelf, Sign, Stack, Step, Stock, Verb, Why, World},
};

/// An empty producer or a sound building counts as this many steps farther than a full or worn-out one.
const INDIFFERENCE: u32 = 100;

/// The goods in a producer's output that are worth a porter's walk.
fn loads(world: &World, output: Stock) -> impl Iterator<Item = Stack> {
    // While the producer is staffed more is coming, so a porter waits for a whole load.
    let is_staffed = matches!(output, Stock::Bay(producer, _) if world.ledger().places_in(producer).next().is_some());
    let least = if is_staffed { world.defs.rules.porter_load } else { 1 };
    let offers =
        world.contents(output).into_iter().map(move |(item, _)| Stack { item, count: world.unclaimed(output, item) });
    offers.filter(move |offer| offer.count >= least)
}

pub fn has_load_ready(world: &World, output: Stock) -> bool {
    loads(world, output).next().is_some()
}

/// What a porter from `storage` would bring from a producer's output.
pub fn worth_collecting(world: &World, storage: BuildingId, output: Stock) -> Option<Stack> {
    let room = |item| world.room(Stock::Bay(storage, Bay::Store), item);
    let best = loads(world, output).filter(|load| room(load.item) > 0).max_by_key(|load| load.count)?;
    Some(Stack { count: best.count.min(world.defs.rules.porter_load).min(room(best.item)), ..best })
}

pub fn collect(world: &World, id: BuildingId, worker: Option<Worker>) -> Result<Vec<Step>, Why> {
    let store = Stock::Bay(id, Bay::Store);
    if world.defs.ids().all(|item| world.room(store, item) == 0) {
        return Err(Why::StoreFull);
    }
    let holds = world.defs.rules.output_holds;
    let emptiness = |output| {
        let waiting = world.unclaimed(output, worth_collecting(world, id, output)?.item);
        Some(Distance::steps(INDIFFERENCE * holds.saturating_sub(waiting) / holds))
    };
    let found = world.stocks().best(&world.map, world.entrance(id), [Shelf::Output], Distance::ANY, emptiness);
    let output = found.ok_or(Why::NothingToCollect)?.thing;
    let Stack { item, count } = worth_collecting(world, id, output).ok_or(Why::NothingToCollect)?;
    let count = worker.map_or(count, |worker| count.min(worker.carry));
    Ok(vec![
        Lot { stock: output, count }.take(world, item, Purpose::Storing),
        Lot { stock: store, count }.put(world, item),
    ])
}

pub fn repair(world: &World, id: BuildingId, worker: Option<Worker>) -> Result<Vec<Step>, Why> {
    let (rules, shed) = (&world.defs.rules, world.entrance(id));
    let damage = |building| world.building(building).damage.percent();
    let soundness = |building| Some(Distance::steps(INDIFFERENCE * (100 - damage(building)) / 100));
    let found = world.buildings().best(&world.map, shed, [Sign::Damaged], Distance::ANY, soundness);
    let target = found.ok_or(Why::NothingToRepair)?;

    let (item, own) = (rules.repair_item, Stock::Bay(id, Bay::Input));
    let count = stones_for(world, target.thing).min(worker.map_or(u32::MAX, |worker| worker.carry));
    let takes = match world.unclaimed(own, item).min(count) {
        0 => fetch::collect(world, shed, Stack { item, count }, true),
        count => vec![Lot { stock: own, count }],
    };
    mend(world, target.thing, &takes, 0).ok_or(Why::NoGoods(item))
}

pub(super) fn stones_for(world: &World, id: BuildingId) -> u32 {
    world.building(id).damage.percent().div_ceil(world.defs.rules.repair_mends)
}

/// Picks up the stone, and uses it all on the building. `None` if there is none.
pub(super) fn mend(world: &World, id: BuildingId, takes: &[Lot], in_hand: u32) -> Option<Vec<Step>> {
    let rules = &world.defs.rules;
    let count = in_hand + takes.iter().map(|take| take.count).sum::<u32>();
    let effort = Effort(Effort::from(rules.repair_takes).0 * u64::from(count));
    let work = Step::beside(world.entrance(id), Verb::Work(Deed::Repair(id), effort));
    (count > 0)
        .then(|| takes.iter().map(|take| take.take(world, rules.repair_item, Purpose::Using)).chain([work]).collect())
}
