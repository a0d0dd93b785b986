//! Carrying goods to stores.

use super::{Outlook, Worker};
use crate::{
    defs::ItemId,
    sim::{
        map::{Area, Distance, Pos},
        world::{Goal, Lane, Plan, Priority, Purpose, Role, Shelf, Stack, Step, Stock, TaskId, Verb, Why, World},
    },
};

/// How far along a haul's way other stacks are looked for.
const LOOKOUT: Distance = Distance::steps(40);

/// There is nearly always room for a whole load this near, and then one search is enough.
const NEAR: Distance = Distance::steps(50);
/// Room for a whole load is not worth a longer way than this.
const FARTHER_FOR_WHOLE: Distance = Distance::steps(150);

/// So many goods, to go into or come out of a stock.
#[derive(Clone, Copy)]
pub(super) struct Lot {
    pub stock: Stock,
    pub count: u32,
}

impl Lot {
    pub fn take(self, world: &World, item: ItemId, purpose: Purpose) -> Step {
        Step::on(world.stock_at(self.stock), Verb::Take(self.stock, Stack { item, count: self.count }, purpose))
    }

    pub fn put(self, world: &World, item: ItemId) -> Step {
        Step::on(world.stock_at(self.stock), Verb::Put(self.stock, Stack { item, count: self.count }))
    }
}

/// Until someone sets out, a haul holds only its room.
pub fn outlook(world: &World, from: Stock, item: ItemId, held: Option<Stock>) -> Outlook {
    match destination(world, from, item, world.defs[item].stack, held) {
        Ok(room) => Outlook::Ready(Plan::from_iter([room.put(world, item)])),
        Err(outlook) => outlook,
    }
}

/// `held` is where it had room while it waited.
pub fn plan(world: &World, from: Stock, item: ItemId, worker: Worker, held: Option<Stock>) -> Outlook {
    let room = match destination(world, from, item, worker.carry, held) {
        Ok(room) => room,
        Err(outlook) => return outlook,
    };
    let (mut takes, mut puts) = (vec![Lot { stock: from, count: room.count }], vec![room]);
    let mut hands_free = worker.carry - room.count;
    while hands_free > 0
        && let Some((stock, room)) = stack_on_the_way(world, item, &takes, world.stock_at(room.stock))
    {
        let count = room.count.min(hands_free);
        takes.push(Lot { stock, count });
        match puts.iter_mut().find(|put| put.stock == room.stock) {
            Some(put) => put.count += count,
            None => puts.push(Lot { count, ..room }),
        }
        hands_free -= count;
    }
    let takes = takes.iter().map(|lot| lot.take(world, item, Purpose::Storing));
    Outlook::Ready(takes.chain(puts.iter().map(|lot| lot.put(world, item))).collect())
}

/// Finds a place for a load that has lost its own.
pub fn stow(world: &World, worker: Worker, load: Stack) -> Plan {
    let underfoot = Stock::Tile(worker.at);
    let room = Some(Lot { stock: underfoot, count: world.room(underfoot, load.item).min(load.count) });
    let room = room.filter(|room| room.count > 0).or_else(|| find_room(world, worker.at, load, None));
    let put_down = || Step::on(bare_ground(world, worker.at).unwrap_or(worker.at), Verb::Drop);
    Plan::from_iter([room.map_or_else(put_down, |room| room.put(world, load.item))])
}

/// The closest empty tile that belongs to no zone.
pub(super) fn bare_ground(world: &World, near: Pos) -> Option<Pos> {
    world.map.outward(near).find(|&at| world.pile(at).is_none() && world.zone_at(at).is_none() && world.is_floor(at))
}

/// Room for up to `most` of the unclaimed goods in a stock, if they ought to move.
fn destination(world: &World, from: Stock, item: ItemId, most: u32, held: Option<Stock>) -> Result<Lot, Outlook> {
    let count = world.unclaimed(from, item).min(most);
    let stored_at = match (world.role(from, item), from) {
        _ if count == 0 => return Err(Outlook::Needless),
        (Role::Ground, _) => None,
        (Role::Producer, Stock::Bay(producer, _)) if world.building(producer).emptying => None,
        (Role::Stored(priority), _) => Some(priority),
        _ => return Err(Outlook::Needless),
    };
    // Goods that are already stored lack nothing if they cannot move.
    let hindered = |why| if stored_at.is_some() { Outlook::Needless } else { Outlook::Wait(why) };
    let at = world.stock_at(from);
    if !world.crew_reaches(at) {
        return Err(hindered(Why::Unreachable));
    }
    let is_still_best = |&stock: &Stock| {
        let best = world.room_shelves(item).first().map(|shelf| shelf.0);
        world.room(stock, item) >= count
            && world.stores(stock, item) == best
            && best > stored_at
            && world.map.reaches(at, world.stock_at(stock))
    };
    let kept = held.filter(is_still_best).map(|stock| Lot { stock, count });
    kept.or_else(|| find_room(world, at, Stack { item, count }, stored_at)).ok_or_else(|| hindered(Why::NoRoom(item)))
}

/// In the highest priority with any room: the nearest that fits it all, or else the nearest.
pub(super) fn find_room(
    world: &World,
    from: Pos,
    Stack { item, count }: Stack,
    above: Option<Priority>,
) -> Option<Lot> {
    let shelves = world.room_shelves(item);
    let stock =
        shelves.chunk_by(|a, b| a.0 == b.0).take_while(|equals| Some(equals[0].0) > above).find_map(|equals| {
            let shelves = |count| {
                equals.iter().map(|shelf| shelf.1).filter(move |&shelf| world.could_fit(shelf, Stack { item, count }))
            };
            let search = |limit, least| {
                world
                    .stocks()
                    .nearest(&world.map, from, shelves(least), limit, |stock| world.room(stock, item) >= least)
            };
            let farther = || {
                let nearest = search(Distance::ANY, 1)?;
                let whole = (world.room(nearest.thing, item) < count)
                    .then(|| search(nearest.distance + FARTHER_FOR_WHOLE, count));
                Some(whole.flatten().unwrap_or(nearest))
            };
            let chosen = search(NEAR, count).or_else(farther)?;
            Some(begun_stack(world, chosen.thing, Stack { item, count }, shelves(count)).unwrap_or(chosen.thing))
        })?;
    Some(Lot { stock, count: world.room(stock, item).min(count) })
}

/// A stack in the same zone to top up, so that an empty tile is not spent while one has room.
fn begun_stack(world: &World, empty: Stock, goods: Stack, shelves: impl Iterator<Item = Shelf>) -> Option<Stock> {
    let whole_stack = world.defs[goods.item].stack;
    let zone_of = |stock| match stock {
        Stock::Tile(at) => world.zone_at(at).map(|(zone, _)| zone),
        _ => None,
    };
    let zone = zone_of(empty).filter(|_| world.room(empty, goods.item) == whole_stack)?;
    let suits =
        |stock| (goods.count..whole_stack).contains(&world.room(stock, goods.item)) && zone_of(stock) == Some(zone);
    let at = world.stock_at(empty);
    let near = Area::from(at).grown(world.defs.rules.detour as i16).within(world.map.bounds());
    let begun =
        shelves.filter(|shelf| matches!(shelf, Shelf::Begun(..))).flat_map(|shelf| world.stocks().within(near, shelf));
    let suitable = begun.filter(|&(tile, stock)| suits(stock) && world.map.reaches(at, tile));
    suitable.min_by_key(|&(tile, _)| (at.distance(tile), tile)).map(|(_, stock)| stock)
}

/// Another open haul close to the way, and the room that it holds. Taking its goods frees that room.
fn stack_on_the_way(world: &World, item: ItemId, takes: &[Lot], store: Pos) -> Option<(Stock, Lot)> {
    let from = world.stock_at(takes.last()?.stock);
    let detour = Distance::steps(world.defs.rules.detour);
    let is_close = |at: Pos, walk: Distance| walk + at.distance(store) <= from.distance(store) + detour;
    let parts = |id: TaskId| {
        let task = world.task(id);
        let (Goal::Haul(stock, _), step) = (task.goal, task.plan.steps.front()?) else { return None };
        let Verb::Put(room, goods) = step.verb else { return None };
        let suits = is_close(task.at, from.distance(task.at))
            && step.at.distance(store) <= detour
            && takes.iter().all(|take| take.stock != stock);
        // Another hauler may have taken over part of it since it was last reviewed.
        let still_held = (i64::from(goods.count) + world.spare(room, item).min(0)).max(0) as u32;
        let count = if suits { still_held.min(world.unclaimed(stock, item)) } else { 0 };
        (count > 0).then_some((stock, Lot { stock: room, count }))
    };
    let limit = LOOKOUT.min(from.distance(store) + detour);
    let found = world.board().lanes.nearest(&world.map, from, [Lane::Hauls(item)], limit, |id| parts(id).is_some())?;
    parts(found.thing).filter(|_| is_close(found.at, found.distance))
}
