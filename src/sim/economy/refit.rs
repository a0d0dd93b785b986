//! Fits buildings, goods, marks and zones to definitions that have changed. No goods are lost.

use super::{construction, gather::GATHER, hauling};
use crate::sim::core::{Bay, Building, BuildingId, Stack, Stir, Stock, Task, World};

/// Adds to `dropped` what the player had set and is now gone.
pub fn to_definitions(world: &mut World, dropped: &mut Vec<String>) {
    let is_void = |task: &Task| task.goal.is(&GATHER) && world.terrain(task.at).gather.is_none();
    if !world.those(is_void).is_empty() {
        dropped.push("marks on what can no longer be gathered".into());
    }
    for id in world.all::<Building>() {
        refit_building(world, id, dropped);
    }
    for (at, pile) in world.piles() {
        let fits = if world.map.is_open(at) { world.defs[pile.item].stack } else { 0 };
        let excess = Stack { count: pile.count.saturating_sub(fits), ..pile };
        world.spill(Stock::Tile(at), excess, world.map.nearest_open(at).unwrap_or(at));
        world.stir(Stir::Goods(Stock::Tile(at), pile.item));
    }
    let zoned: Vec<_> = world.colony.zones().values().flat_map(|zone| zone.tiles.iter().copied()).collect();
    for at in zoned {
        if !world.is_floor(at) {
            world.set_zone(at, None);
            dropped.push("zone tiles on what is no longer a floor".into());
        }
    }
    hauling::sweep(world);
}

/// A building keeps its footprint. Whatever it no longer has a use for is put outside.
fn refit_building(world: &mut World, id: BuildingId, dropped: &mut Vec<String>) {
    let Building { kind, area, built, .. } = *world.building(id);
    let defs = world.defs.clone();
    let def = &defs[kind];
    if !built && area.tiles().any(|at| !world.terrain(at).can_be_built_on()) {
        dropped.push(format!("sites of `{}` on what can no longer be built on", defs.key(kind)));
        return construction::cancel(world, id, &[]);
    }
    if def.store.is_none() && world.building(id).store.is_some() {
        dropped.push(format!("the store in each `{}`", defs.key(kind)));
    }
    world.edit_building(id, |building| {
        building.unpowered &= def.power > 0;
        building.store = def.store.as_ref().map(|new| building.store.take().unwrap_or(new.into()));
    });
    let goods: Vec<_> = world.building(id).all_goods().collect();
    for (bay, item, count) in goods {
        let kept = match bay {
            Bay::Site => def.cost.of(item),
            Bay::Input if world.keeps(id, item) == 0 => 0,
            Bay::Input | Bay::Output | Bay::Store => count,
        };
        world.spill(Stock::Bay(id, bay), Stack { item, count: count.saturating_sub(kept) }, world.entrance(id));
        world.stir(Stir::Goods(Stock::Bay(id, bay), item));
    }
    world.tag_bays(id);
}
