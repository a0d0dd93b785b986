//! Wakes hauls when there is room for them.

use crate::{
    defs::ItemId,
    sim::{
        map::Distance,
        tasks,
        world::{Bay, Goal, Lane, Priority, Role, Shelf, Stack, Status, Stir, Stock, World},
    },
};

/// Hauls that nobody has started are planned again.
pub fn stores_changed(world: &mut World) {
    for item in world.defs.ids() {
        tasks::review_lane(world, Lane::Hauls(item));
    }
}

/// Offers a store's room to the nearest goods that want it, so that the cost follows the room
/// and not the number of hauls that wait.
pub fn fill(world: &mut World, store: Stock) {
    if let Stock::Bay(building, Bay::Store) = store {
        world.stir(Stir::Building(building));
    }
    while let Some(goal) = nearest_in_want(world, store) {
        tasks::review(world, goal);
        if world.board().unstarted(goal).is_none_or(|haul| world.task(haul).status != Status::Open) {
            break;
        }
    }
}

fn nearest_in_want(world: &World, store: Stock) -> Option<Goal> {
    let priority = world.with_store(store, |store| store.priority)?;
    let at = Some(world.stock_at(store)).filter(|&at| world.crew_reaches(at))?;
    let has_room = |&item: &ItemId| world.room(store, item) > 0;
    let lanes = &world.board().lanes;
    let waiting = world.defs.ids().filter(|&item| lanes.has(Lane::NoRoom(item))).filter(has_room).map(Lane::NoRoom);
    if let Some(haul) = lanes.nearest(&world.map, at, waiting, Distance::ANY, |_| true) {
        return Some(world.task(haul.thing).goal);
    }
    world.defs.ids().find_map(|item| {
        let lower = Priority::all().filter(|&lower| lower < priority);
        let shelves = lower.map(|lower| Shelf::Supply(item, Role::Stored(lower)));
        let shelves = shelves.filter(|&shelf| world.stocks().has(shelf) && has_room(&item));
        let is_staying = |stock| world.board().unstarted(Goal::Haul(stock, item)).is_none();
        Some(Goal::Haul(world.stocks().nearest(&world.map, at, shelves, Distance::ANY, is_staying)?.thing, item))
    })
}

/// Looks for stored goods that a new way has brought within reach of a better store.
pub fn review_stored(world: &mut World) {
    for item in world.defs.ids() {
        let best = world.room_shelves(item).first().map(|shelf| shelf.0);
        for priority in Priority::all().filter(|&priority| Some(priority) < best) {
            for stock in world.stocks().sorted(Shelf::Supply(item, Role::Stored(priority))) {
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
