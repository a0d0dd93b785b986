//! Goods that a stopped building cannot use are free to one that can.

use super::{sources, stoppage, storage::Lot};
use crate::{
    defs::ItemId,
    sim::core::{Bay, BuildingId, Role, Stack, Stock, StockTag, World},
};

/// Whether a building is stopped by anything but the lack of inputs. It then gets none.
pub fn has_no_use_for_inputs(world: &World, id: BuildingId) -> bool {
    world.building(id).to_demolish
        || world.def_of(id).work.is_some()
            && stoppage::of(world, id).is_some_and(|why| !stoppage::is_for_want_of_input(why))
}

/// Has the holders put outside what others wait for. It costs nothing while there are other goods to be had.
pub fn release(world: &mut World) {
    for item in world.defs.ids() {
        let has_free_goods = sources::by_rank(item).concat().into_iter().any(|tag| world.stocks().has(tag));
        if world.board().demands(item) == 0
            || has_free_goods && world.tally(item).cut_off == 0
            || !sources::is_down_to_inputs(world, item)
        {
            continue;
        }
        let Some((user, lacking)) = first_starved(world, item) else { continue };
        let spares = spares_for(world, user, item);
        if Lot::total(&spares) >= lacking {
            for Lot { stock, count } in spares {
                world.spill(stock, Stack { item, count }, world.stock_at(stock));
            }
        }
    }
}

/// The first in the queue that lacks a whole batch, and how much it lacks.
fn first_starved(world: &World, item: ItemId) -> Option<(BuildingId, u32)> {
    world.board().demand(item).find_map(|demand| {
        let batch = world.recipe(demand.building).filter(|_| demand.bay == Bay::Input)?.inputs.of(item);
        let lacking = batch.saturating_sub(world.unclaimed(Stock::Bay(demand.building, Bay::Input), item));
        (lacking > 0 && world.task(demand.task).why().is_some()).then_some((demand.building, lacking))
    })
}

/// What lies in workplaces that are stopped, or have too little of it for a batch.
fn spares_for(world: &World, user: BuildingId, item: ItemId) -> Vec<Lot> {
    let mut spares = Vec::new();
    for stock in world.stocks().sorted(StockTag::Supply(item, Role::Consumer)) {
        let Stock::Bay(holder, _) = stock else { continue };
        let (count, Some(recipe)) = (world.unclaimed(stock, item), world.recipe(holder)) else { continue };
        let is_idle = count < recipe.inputs.of(item) || has_no_use_for_inputs(world, holder);
        if holder != user && is_idle && world.map.reaches(world.entrance(user), world.entrance(holder)) {
            spares.push(Lot { stock, count });
        }
    }
    spares
}
