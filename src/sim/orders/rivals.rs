//! The routine tasks from which an order may take goods and space.

use crate::{
    defs::ItemId,
    sim::{
        core::{Claim, Stack, Stock, TaskId, Urgency, Way, World},
        economy::{
            sources::{self, Inputs},
            storage,
        },
        map::Pos,
        people::relief::RELIEF,
    },
};

/// The one that has claimed the nearest of an item, if none is to be had otherwise.
pub fn holding_goods(world: &World, from: Pos, item: ItemId) -> Option<TaskId> {
    if sources::has_any(world, from, item, Inputs::AsALastResort) {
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

/// Neither another order nor a meal does.
fn gives_way(world: &World, task: TaskId) -> bool {
    let goal = world.task(task).goal;
    goal.rank(world).urgency != Urgency::Order && !goal.is(&RELIEF)
}
