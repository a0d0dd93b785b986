//! Fits a colony to definitions that have changed since it was saved. No goods are lost.

use super::{construction, hauling};
use crate::sim::{
    plans, tasks,
    world::{Bay, Building, BuildingId, Goal, Stack, Stir, Stock, Task, Unit, World},
};

/// Returns what the player had set and is now gone, once for each such thing.
pub fn refit(world: &mut World) -> Result<Vec<String>, &'static str> {
    let (defs, mut dropped) = (world.defs.clone(), Vec::new());
    world.resurvey(world.colony.rooms().keys().copied().collect::<Vec<_>>());
    world.stir(Stir::Grid);
    for id in world.all::<Unit>() {
        let def = &defs[world.unit(id).kind];
        let at = world.body(id).at;
        let is_gone = |_: &u8, state: &mut String| !def.day.contains_key(state);
        for (_, state) in world.life_mut(id).painted.extract_if(.., is_gone) {
            dropped.push(format!("hours painted `{state}`"));
        }
        world.place_unit(id, world.map.nearest_open(at).ok_or("no tile can be walked on")?);
        world.fit_to_type(id);
        world.stir(Stir::Rouse(id));
    }
    for id in world.all::<Task>() {
        world.upset(id);
    }
    for id in world.all::<Task>() {
        let (goal, worker, load) = (world.task(id).goal, world.task(id).worker(), world.task(id).load);
        if matches!(goal, Goal::Gather(at) if world.terrain(at).gather.is_none()) {
            dropped.push("marks on what can no longer be gathered".into());
        }
        let (job, at) = plans::job_for(world, goal);
        world.edit_task(id, |task| (task.job, task.at) = (job, at));
        if worker.zip(load).is_some_and(|(unit, load)| load.count > world.defs[world.unit(unit).kind].carry) {
            tasks::suspend(world, id);
        }
    }
    for id in world.all::<Building>() {
        refit_building(world, id, &mut dropped);
    }
    for (at, pile) in world.piles() {
        let fits = if world.map.is_open(at) { world.defs[pile.item].stack } else { 0 };
        let excess = Stack { count: pile.count.saturating_sub(fits), ..pile };
        world.spill(Stock::Tile(at), excess, world.map.nearest_open(at).unwrap_or(at));
        world.stir(Stir::Goods(Stock::Tile(at), pile.item));
    }
    let zoned = world.colony.zones().values().flat_map(|zone| &zone.tiles);
    for at in zoned.copied().filter(|&at| !world.is_floor(at)).collect::<Vec<_>>() {
        world.set_zone(at, None);
        dropped.push("zone tiles on what is no longer a floor".into());
    }
    hauling::sweep(world);
    world.refresh_ways();
    Ok(dropped)
}

/// A building keeps its footprint. Whatever it no longer has a use for is put outside.
fn refit_building(world: &mut World, id: BuildingId, dropped: &mut Vec<String>) {
    let (defs, kind, door) = (world.defs.clone(), world.building(id).kind, world.entrance(id));
    let def = &defs[kind];
    if !world.building(id).built && world.building(id).area.tiles().any(|at| !world.terrain(at).can_be_built_on()) {
        dropped.push(format!("sites of `{}` on what can no longer be built on", defs.key(kind)));
        return construction::cancel(world, id);
    }
    world.edit_building(id, |building| {
        if def.store.is_none() && building.store.is_some() {
            dropped.push(format!("the store in each `{}`", defs.key(kind)));
        }
        building.dark &= def.power > 0;
        building.store = def.store.as_ref().map(|new| building.store.take().unwrap_or(new.into()))
    });
    let goods: Vec<_> = world.building(id).all_goods().collect();
    for (bay, item, count) in goods {
        let kept = match bay {
            Bay::Site => def.cost.of(item),
            Bay::Input if world.keeps(id, item) == 0 => 0,
            Bay::Input | Bay::Output | Bay::Store => count,
        };
        world.spill(Stock::Bay(id, bay), Stack { item, count: count.saturating_sub(kept) }, door);
        world.stir(Stir::Goods(Stock::Bay(id, bay), item));
    }
    world.reshelve(id);
    for (bed, resident) in world.residents(id).to_vec() {
        if !def.home || bed >= def.places {
            world.set_home(resident, None);
        }
    }
}
