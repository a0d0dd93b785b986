//! The routine tasks from which an order or a pressing need may take goods and space.

use super::{
    sources::{self, Inputs},
    storage,
};
use crate::{
    defs::ItemId,
    sim::{
        core::{Claim, Stack, Stock, TaskId, Urgency, Way, World},
        map::Pos,
    },
};

/// The one that has claimed the nearest of an item, if none is to be had otherwise.
pub fn holding_goods(world: &World, from: Pos, item: ItemId) -> Option<TaskId> {
    let tally = world.tally(item);
    if tally.claimed + tally.moving == 0 || sources::has_any(world, from, item, Inputs::AsALastResort) {
        return None;
    }
    let is_takeable = |&(stock, claim): &(Stock, Claim)| {
        claim.item == item
            && claim.way != Way::Arriving
            && gives_way(world, claim.task)
            && world.map.reaches(from, world.stock_at(stock))
    };
    let claims = world.ledger().all_claims().filter(is_takeable);
    claims.map(|(stock, claim)| (from.distance(world.stock_at(stock)), claim.task)).min().map(|(_, task)| task)
}

pub fn can_be_had(world: &World, from: Pos, item: ItemId) -> bool {
    sources::has_any(world, from, item, Inputs::AsALastResort) || holding_goods(world, from, item).is_some()
}

/// The hauls whose space these goods would take, if there is no other.
pub fn holding_space(world: &World, from: Pos, goods: Stack) -> Vec<TaskId> {
    if storage::find_space(world, from, goods, None).is_some() {
        return Vec::new();
    }
    let reserved = world.ledger().all_claims().filter(|&(stock, claim)| {
        claim.way == Way::Arriving
            && world.stores(stock, goods.item).is_some()
            && (claim.item == goods.item || world.contents(stock).is_empty())
            && gives_way(world, claim.task)
            && world.map.reaches(from, world.stock_at(stock))
    });
    let nearest = reserved.map(|(stock, _)| (from.distance(world.stock_at(stock)), stock)).min();
    nearest.map(|(_, stock)| world.ledger().bringing_to(stock)).unwrap_or_default()
}

/// Only a routine job does.
fn gives_way(world: &World, task: TaskId) -> bool {
    world.task(task).goal.rank(world).urgency == Urgency::Job
}
