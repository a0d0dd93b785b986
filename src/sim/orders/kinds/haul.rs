//! Take a loose pile to a store, now.

use crate::sim::{
    core::{OrderResult, Plan, Purpose, Stack, Stock, TaskId, World},
    economy::{
        rivals,
        storage::{self, Lot},
    },
    map::Pos,
    orders::{
        kind::{LastStage, Next, OrderKind, Standpoint, Unfit},
        record::{self, OrderTarget},
    },
};

pub struct Haul;

/// The stage that takes a load to a store. A store that is lost is answered with the next.
pub fn storing_stage(world: &World, now: &Standpoint, load: Stack) -> Next {
    match (storage::find_space(world, now.worker.at, load, None), now.last) {
        // The order's own part is done. What is left goes the way of any load without space.
        (None, LastStage::Finished(_)) => Next::End(OrderResult::Done),
        (space, _) => Next::stage("store", space.map(|space| space.put(world, load.item).into())),
    }
}

fn loose_pile(world: &World, target: OrderTarget) -> Option<(Pos, Stack)> {
    let OrderTarget::Tile(at) = target else { return None };
    world.pile(at).filter(|pile| world.stores(Stock::Tile(at), pile.item).is_none()).map(|pile| (at, pile))
}

fn one_trip(world: &World, now: &Standpoint) -> Option<Plan> {
    let (at, Stack { item, .. }) = loose_pile(world, now.order.target)?;
    let count = world.unclaimed(Stock::Tile(at), item).min(now.worker.carry);
    if count == 0 {
        return None;
    }
    let space = storage::find_space(world, at, Stack { item, count }, None)?;
    let take = Lot { stock: Stock::Tile(at), ..space }.take(world, item, Purpose::Storing);
    Some(Plan::from_iter([take, space.put(world, item)]))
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
        let has_space = record::is_ordered(world, target)
            || storage::find_space(world, at, pile, None).is_some()
            || !rivals::holding_space(world, at, pile).is_empty();
        if has_space { Ok(at) } else { Err(Unfit::Declined(storage::explain_no_space(world, pile.item))) }
    }

    fn next(&self, world: &World, now: &Standpoint) -> Next {
        if let Some(load) = now.load {
            return storing_stage(world, now, load);
        }
        match (one_trip(world, now), now.last) {
            (None, LastStage::Finished(_)) => Next::End(OrderResult::Done),
            (plan, _) => Next::stage("carry", plan),
        }
    }

    fn rivals(&self, world: &World, now: &Standpoint) -> Vec<TaskId> {
        let Some((at, pile)) = loose_pile(world, now.order.target).filter(|_| now.load.is_none()) else {
            return Vec::new();
        };
        let claimants = world.ledger().claims_on(Stock::Tile(at)).iter().map(|claim| claim.task);
        claimants.chain(rivals::holding_space(world, at, pile)).collect()
    }
}
