//! Bringing goods to sites and to the buildings that use them.

use super::{Outlook, Worker, haul::Lot, stoppage::stoppage};
use crate::{
    defs::ItemId,
    sim::{
        map::{Distance, Found, Pos},
        world::{Bay, BuildingId, Goal, Lane, Priority, Purpose, Role, Shelf, Stack, Step, Stock, TaskId, Why, World},
    },
};

/// A wanted fetch lacks goods until it is allotted some.
pub fn outlook(world: &World, to: Stock, item: ItemId) -> Outlook {
    let room = world.room(to, item);
    let worth_a_trip = match to {
        Stock::Bay(id, Bay::Input) => room > 0 && !is_shut(world, id) && 2 * room >= world.keeps(id, item),
        _ => room > 0,
    };
    if !worth_a_trip {
        Outlook::Needless
    } else if world.crew_reaches(world.stock_at(to)) {
        Outlook::Wait(Why::NoGoods(item))
    } else {
        Outlook::Wait(Why::Unreachable)
    }
}

pub fn plan(world: &World, to: Stock, item: ItemId, allotted: u32, worker: Worker) -> Outlook {
    if world.room(to, item) == 0 {
        return Outlook::Needless;
    }
    let drops = round(world, to, item, allotted, worker.carry);
    let wanted = Stack { item, count: drops.iter().map(|drop| drop.count).sum() };
    let takes = collect(world, worker.at, wanted, is_site(to));
    let count = takes.iter().map(|take| take.count).sum();
    if count == 0 {
        return Outlook::Wait(Why::NoGoods(item));
    }
    let takes = takes.iter().map(|take| take.take(world, item, Purpose::Using));
    Outlook::Ready(takes.chain(deliveries(world, drops, Stack { item, count })).collect())
}

/// For a load in hand whose plan was upset.
pub fn deliver(world: &World, to: Stock, load: Stack) -> Outlook {
    if world.room(to, load.item) == 0 {
        return Outlook::Needless;
    }
    Outlook::Ready(deliveries(world, round(world, to, load.item, load.count, load.count), load).collect())
}

/// Inputs never move on to another consumer, so a building that will not use them gets none.
fn is_shut(world: &World, id: BuildingId) -> bool {
    let stoppage = world.defs[world.building(id).kind].work.and_then(|_| stoppage(world, id));
    world.building(id).doomed || matches!(stoppage, Some(Why::NoStaffAllowed | Why::WornOut | Why::TargetMet(_)))
}

fn is_site(stock: Stock) -> bool {
    matches!(stock, Stock::Bay(_, Bay::Site))
}

/// `first`, then whatever lies close by and has been allotted the same item.
fn round(world: &World, first: Stock, item: ItemId, allotted: u32, carry: u32) -> Vec<Lot> {
    let mut drops = vec![Lot { stock: first, count: world.room(first, item).min(allotted).min(carry) }];
    let mut hands_free = carry - drops[0].count;
    let detour = Distance::steps(world.defs.rules.detour);
    while hands_free > 0 {
        let share = |id: TaskId| {
            let task = world.task(id);
            let Goal::Fetch(stock, _) = task.goal else { return None };
            let suits = is_site(stock) == is_site(first) && drops.iter().all(|drop| drop.stock != stock);
            let count = if suits { task.share.count.min(world.room(stock, item)).min(hands_free) } else { 0 };
            (count > 0).then_some(Lot { stock, count })
        };
        let from = world.stock_at(drops[drops.len() - 1].stock);
        let next =
            world.board().lanes.nearest(&world.map, from, [Lane::Fetches(item)], detour, |id| share(id).is_some());
        let Some(next) = next.and_then(|next| share(next.thing)) else { break };
        hands_free -= next.count;
        drops.push(next);
    }
    drops
}

fn deliveries(world: &World, drops: Vec<Lot>, goods: Stack) -> impl Iterator<Item = Step> {
    drops.into_iter().scan(goods.count, move |left, drop| {
        let count = drop.count.min(*left);
        *left -= count;
        let step = Lot { count, ..drop }.put(world, goods.item);
        (count > 0).then(|| Step::beside(step.at, step.verb))
    })
}

/// Where a fetch looks, best first: ground, stockpile, producer, stash.
pub fn sources_by_rank(item: ItemId) -> [Vec<Shelf>; 4] {
    let supply = |role| Shelf::Supply(item, role);
    let stockpiles = Priority::all().skip(1).map(Role::Stored).map(supply).collect();
    [
        vec![supply(Role::Ground)],
        stockpiles,
        vec![supply(Role::Producer)],
        vec![supply(Role::Stored(Priority::LAST_RESORT))],
    ]
}

/// Consumers' inputs are spared while other goods are only on the move.
pub fn may_raid(world: &World, item: ItemId) -> bool {
    let tally = world.tally(item);
    tally.carried + tally.moving == 0
}

/// As much of `wanted` as can be had, from one source after another.
pub(super) fn collect(world: &World, mut from: Pos, wanted: Stack, may_take_inputs: bool) -> Vec<Lot> {
    let mut takes: Vec<Lot> = Vec::new();
    let mut missing = wanted.count;
    while missing > 0 {
        let unvisited = |stock| takes.iter().all(|take| take.stock != stock);
        let Some(source) = source(world, from, wanted.item, may_take_inputs, unvisited) else { break };
        let count = world.unclaimed(source.thing, wanted.item).min(missing);
        takes.push(Lot { stock: source.thing, count });
        (from, missing) = (source.at, missing - count);
    }
    takes
}

fn source(
    world: &World,
    from: Pos,
    item: ItemId,
    may_take_inputs: bool,
    suits: impl Fn(Stock) -> bool,
) -> Option<Found<Stock>> {
    let search =
        |shelves: &[Shelf], limit| world.stocks().nearest(&world.map, from, shelves.iter().copied(), limit, &suits);
    let ranks = sources_by_rank(item);
    let Some(nearest) = search(&ranks.concat(), Distance::ANY) else {
        let inputs = [Shelf::Supply(item, Role::Consumer)];
        return (may_take_inputs && may_raid(world, item)).then(|| search(&inputs, Distance::ANY))?;
    };
    let limit = nearest.distance + Distance::steps(world.defs.rules.source_margin);
    let own_shelf = Shelf::Supply(item, world.role(nearest.thing, item));
    let mut better_ranks = ranks.iter().take_while(|rank| !rank.contains(&own_shelf));
    better_ranks.find_map(|rank| search(rank, limit)).or(Some(nearest))
}
