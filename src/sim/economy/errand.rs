//! What storage and maintenance buildings send their own staff to do.

use super::{
    sources::{self, Inputs},
    storage::Lot,
};
use crate::sim::{
    core::{
        Bay, BuildingId, BuildingTag, Deed, DeedKind, Detail, Doer, Effort, Purpose, Stack, Standing, Step, Stock,
        StockTag, Target, Tone, Verb, Wakes, Why, WhyKind, Worker, World,
    },
    map::Distance,
    work::words,
};

/// An empty producer or a sound building counts as this many steps farther than a full or worn-out one.
const INDIFFERENCE: u32 = 100;

pub static REPAIR: DeedKind = DeedKind { tends: true, ..DeedKind::new("repair", mend, |_, _, _| "repairing".into()) };

pub static NOTHING_TO_COLLECT: WhyKind =
    WhyKind::new("nothing_to_collect", Standing::Waiting, Wakes::WhenCalled, |_, _, _| {
        "No producer has a load for it.".into()
    });
pub static STORE_FULL: WhyKind =
    WhyKind::new("store_full", Standing::Waiting, Wakes::WithItsTarget, |_, _, _| "It has no room for more.".into());
pub static NOTHING_TO_REPAIR: WhyKind =
    WhyKind::new("nothing_to_repair", Standing::Waiting, Wakes::WhenCalled, |world, _, _| {
        format!("No building in reach is {}% damaged.", world.defs.rules.repair_mends)
    });
pub static NO_GOODS: WhyKind = WhyKind::new("no_goods", Standing::Stuck, Wakes::WhenCalled, |world, _, why| {
    format!(
        "Needs {}, {} available.",
        words::item_name(world, why),
        why.item().map_or(0, |item| world.tally(item).at_hand())
    )
});

/// The goods in a producer's output that are worth a porter's walk.
pub fn loads(world: &World, output: Stock) -> impl Iterator<Item = Stack> {
    // While the producer is staffed more is coming, so a porter waits for a whole load.
    let is_staffed = matches!(output, Stock::Bay(producer, _) if world.ledger().places_in(producer).next().is_some());
    let least = if is_staffed { world.defs.rules.porter_load } else { 1 };
    let offers =
        world.contents(output).into_iter().map(move |(item, _)| Stack { item, count: world.unclaimed(output, item) });
    offers.filter(move |offer| offer.count >= least)
}

/// What a porter from `storage` would bring from a producer's output.
pub fn worth_collecting(world: &World, storage: BuildingId, output: Stock) -> Option<Stack> {
    let space = |item| world.space(Stock::Bay(storage, Bay::Store), item);
    let best = loads(world, output).filter(|load| space(load.item) > 0).max_by_key(|load| load.count)?;
    Some(Stack { count: best.count.min(world.defs.rules.porter_load).min(space(best.item)), ..best })
}

/// From the producer whose output is fullest for its distance.
pub fn collect(world: &World, id: BuildingId, worker: Option<Worker>) -> Result<Vec<Step>, Why> {
    let store = Stock::Bay(id, Bay::Store);
    if world.defs.ids().all(|item| world.space(store, item) == 0) {
        return Err(Why::of(&STORE_FULL));
    }
    let holds = world.defs.rules.output_holds;
    let emptiness = |output| {
        let waiting = world.unclaimed(output, worth_collecting(world, id, output)?.item);
        Some(Distance::steps(INDIFFERENCE * holds.saturating_sub(waiting) / holds))
    };
    let found = world.stocks().best(&world.map, world.entrance(id), [StockTag::Output], Distance::ANY, emptiness);
    let output = found.ok_or(Why::of(&NOTHING_TO_COLLECT))?.thing;
    let Stack { item, count } = worth_collecting(world, id, output).ok_or(Why::of(&NOTHING_TO_COLLECT))?;
    let count = worker.map_or(count, |worker| count.min(worker.carry));
    Ok(vec![
        Lot { stock: output, count }.take(world, item, Purpose::Storing),
        Lot { stock: store, count }.put(world, item),
    ])
}

/// Of the building that is most damaged for its distance.
pub fn repair(world: &World, id: BuildingId, worker: Option<Worker>) -> Result<Vec<Step>, Why> {
    let shed = world.entrance(id);
    // What makes air comes first.
    let soundness = |other| {
        let rank = if world.buildings().lists_under(other, BuildingTag::Failing) { 0 } else { INDIFFERENCE };
        Some(Distance::steps(rank + INDIFFERENCE * (100 - world.building(other).damage.percent()) / 100))
    };
    let found = world.buildings().best(&world.map, shed, [BuildingTag::Damaged], Distance::ANY, soundness);
    let damaged = found.ok_or(Why::of(&NOTHING_TO_REPAIR))?.thing;

    let (item, own) = (world.defs.rules.repair_item, Stock::Bay(id, Bay::Input));
    let count = stones_for(world, damaged).min(worker.map_or(u32::MAX, |worker| worker.carry));
    let takes = match world.unclaimed(own, item).min(count) {
        0 => sources::collect(world, shed, Stack { item, count }, Inputs::AsALastResort),
        count => vec![Lot { stock: own, count }],
    };
    repair_with(world, damaged, &takes, 0).ok_or(nothing_to_mend_with(world))
}

pub fn nothing_to_mend_with(world: &World) -> Why {
    Why::of(&NO_GOODS).with(Detail::Item(world.defs.rules.repair_item))
}

pub fn stones_for(world: &World, id: BuildingId) -> u32 {
    world.building(id).damage.percent().div_ceil(world.defs.rules.repair_mends)
}

/// Picks up the stone, and uses it all on the building. `None` if there is none.
pub fn repair_with(world: &World, id: BuildingId, takes: &[Lot], in_hand: u32) -> Option<Vec<Step>> {
    let (rules, count) = (&world.defs.rules, in_hand + Lot::total(takes));
    if count == 0 {
        return None;
    }
    let effort = Effort(Effort::from(rules.repair_takes).0 * u64::from(count));
    let mut steps: Vec<_> = takes.iter().map(|take| take.take(world, rules.repair_item, Purpose::Using)).collect();
    steps.push(Step::beside(world.entrance(id), Verb::Work(Deed::of(&REPAIR).about(Target::Building(id)), effort)));
    Some(steps)
}

fn mend(world: &mut World, doer: Doer, deed: Deed) {
    let Some((id, stones)) = deed.building(world).zip(world.task(doer.task).load) else { return };
    world.use_up(Stock::Load(doer.task), stones);
    let mended = stones.count.saturating_mul(world.defs.rules.repair_mends).min(100);
    world.edit_building(id, |building| building.damage = building.damage.mended_by(mended));
    world.colony.count_done("repair");
    world.note(Tone::Routine, format!("{} repaired.", world.def_of(id).name), Some(world.entrance(id)));
}
