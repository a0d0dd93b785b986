//! Wakes hauls when there is space for them.

use super::{
    haul::{self, NO_SPACE},
    restock,
};
use crate::sim::{
    core::{Bay, Goal, JobTag, Priority, Role, Stack, Status, Stir, Stock, StockTag, World},
    map::{Distance, Pos, Tags},
    work::posting,
};

/// Hauls that nobody has started are planned again.
pub fn stores_changed(world: &mut World) {
    for item in world.defs.ids() {
        posting::review_all(world, JobTag::Takes(item));
    }
}

/// Offers a store's space to the nearest goods that want it, so that the cost follows the space
/// and not the number of hauls that wait.
pub fn fill(world: &mut World, store: Stock) {
    if let Stock::Bay(building, Bay::Store) = store {
        world.stir(Stir::Building(building));
    }
    while let Some(goal) = next_for(world, store) {
        posting::review(world, goal);
        if world.board().unstarted(goal).is_none_or(|haul| world.task(haul).status != Status::Open) {
            break;
        }
    }
}

fn next_for(world: &World, store: Stock) -> Option<Goal> {
    let priority = world.with_store(store, |store| store.priority)?;
    let at = world.stock_at(store);
    if !world.crew_reaches(at) {
        return None;
    }
    nearest_without_space(world, store, at).or_else(|| nearest_in_a_lower_store(world, store, at, priority))
}

fn nearest_without_space(world: &World, store: Stock, at: Pos) -> Option<Goal> {
    let (jobs, mut tags) = (&world.board().jobs, Tags::new());
    for item in world.defs.ids() {
        let tag = JobTag::waiting_for(&NO_SPACE, item);
        if jobs.has(tag) && world.space(store, item) > 0 {
            tags.push(tag);
        }
    }
    let haul = jobs.nearest(&world.map, at, tags, Distance::ANY, |_| true)?;
    Some(world.task(haul.thing).goal)
}

fn nearest_in_a_lower_store(world: &World, store: Stock, at: Pos, priority: Priority) -> Option<Goal> {
    for item in world.defs.ids() {
        let lower = Priority::all().take_while(|&lower| lower < priority);
        let tags = lower.map(|lower| StockTag::Supply(item, Role::Stored(lower)));
        let tags = tags.filter(|&tag| world.stocks().has(tag) && world.space(store, item) > 0);
        let is_staying = |stock| {
            world.board().unstarted(haul::from(stock, item)).is_none() && restock::to_spare(world, stock, item) > 0
        };
        if let Some(found) = world.stocks().nearest(&world.map, at, tags, Distance::ANY, is_staying) {
            return Some(haul::from(found.thing, item));
        }
    }
    None
}

/// Looks for stored goods that a new way has brought within reach of a better store.
pub fn review_stored(world: &mut World) {
    for item in world.defs.ids() {
        let best = world.space_tags(item).first().map(|&(priority, _)| priority);
        for priority in Priority::all().filter(|&priority| Some(priority) < best) {
            for stock in world.stocks().sorted(StockTag::Supply(item, Role::Stored(priority))) {
                world.stir(Stir::Goods(stock, item));
            }
        }
    }
}

/// The safety net. Loose goods need no sweeping, since each pile posts its haul as it appears.
pub fn sweep(world: &mut World) {
    world.release_orphans();
    for (at, item, count) in world.colony.strays().collect::<Vec<_>>() {
        world.spill(Stock::Stray(at), Stack { item, count }, at);
    }
}
