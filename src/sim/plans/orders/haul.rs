//! Take a loose pile to a store, now.

use super::{Last, Next, OrderKind, Situation, Unfit};
use crate::sim::{
    map::Pos,
    plans::{
        haul::{Lot, find_room},
        why,
    },
    world::{Goal, OrderResult, OrderTarget, Plan, Purpose, Stack, Stock, TaskId, Way, World},
};

pub struct Haul;

/// The stage that takes a load to a store. A store that is lost is answered with the next.
pub(super) fn store(world: &World, now: &Situation, load: Stack) -> Next {
    match (find_room(world, now.worker.at, load, None), now.last) {
        // The order's own part is done. What is left goes the way of any load without room.
        (None, Last::Finished(_)) => Next::End(OrderResult::Done),
        (room, _) => Next::stage("store", room.map(|room| Plan::from_iter([room.put(world, load.item)])), None),
    }
}

/// The routine haul whose room these goods would take, if there is no other.
pub(super) fn holding_room(world: &World, from: Pos, goods: Stack) -> Vec<TaskId> {
    if find_room(world, from, goods, None).is_some() {
        return Vec::new();
    }
    let reserved = world.ledger().all_claims().filter(|&(stock, claim)| {
        claim.way == Way::Arriving
            && world.stores(stock, goods.item).is_some()
            && (claim.item == goods.item || world.contents(stock).is_empty())
            && !matches!(world.task(claim.task).goal, Goal::Order(_))
            && world.map.reaches(from, world.stock_at(stock))
    });
    let nearest = reserved.map(|(stock, _)| (from.distance(world.stock_at(stock)), stock)).min();
    nearest.map(|(_, stock)| world.ledger().bringing_to(stock)).unwrap_or_default()
}

fn loose_pile(world: &World, target: OrderTarget) -> Option<(Pos, Stack)> {
    let OrderTarget::Tile(at) = target else { return None };
    world.pile(at).filter(|pile| world.stores(Stock::Tile(at), pile.item).is_none()).map(|pile| (at, pile))
}

impl OrderKind for Haul {
    fn key(&self) -> &'static str {
        "haul"
    }

    fn title(&self) -> &'static str {
        "Haul"
    }

    fn target(&self, world: &World, at: Pos) -> Option<OrderTarget> {
        Some(OrderTarget::Tile(at)).filter(|&target| loose_pile(world, target).is_some())
    }

    fn first_station(&self, world: &World, target: OrderTarget) -> Result<Pos, Unfit> {
        let (at, pile) = loose_pile(world, target).ok_or(Unfit::NothingToDo)?;
        let is_ordered = world.colony.orders.running.values().any(|order| order.target == target);
        let has_room =
            is_ordered || find_room(world, at, pile, None).is_some() || !holding_room(world, at, pile).is_empty();
        if has_room { Ok(at) } else { Err(Unfit::Declined(why::no_room(world, pile.item))) }
    }

    fn next(&self, world: &World, now: &Situation) -> Next {
        let fetch = || {
            let (at, Stack { item, .. }) = loose_pile(world, now.order.target)?;
            let count =
                Some(world.unclaimed(Stock::Tile(at), item).min(now.worker.carry)).filter(|&count| count > 0)?;
            let room = find_room(world, at, Stack { item, count }, None)?;
            let take = Lot { stock: Stock::Tile(at), ..room }.take(world, item, Purpose::Storing);
            Some(Plan::from_iter([take, room.put(world, item)]))
        };
        match (now.last, now.load, fetch()) {
            (_, Some(load), _) => store(world, now, load),
            (Last::Finished(_), None, None) => Next::End(OrderResult::Done),
            (_, None, plan) => Next::stage("carry", plan, None),
        }
    }

    fn rivals(&self, world: &World, now: &Situation) -> Vec<TaskId> {
        let Some((at, pile)) = loose_pile(world, now.order.target).filter(|_| now.load.is_none()) else {
            return Vec::new();
        };
        let claimants = world.ledger().claims_on(Stock::Tile(at)).iter().map(|claim| claim.task);
        claimants.chain(holding_room(world, at, pile)).collect()
    }
}
