//! Fits a colony to definitions that have changed since it was saved.

use crate::sim::{
    core::{Biography, Building, Stir, Task, TaskId, Unit, UnitId, World},
    economy,
    habitat::{climate, interior, resurvey, rooms::Rooms},
    people::{
        bonds::Bonds,
        day::Timetable,
        homes,
        life::{self, Life},
        mind::Mind,
        needs::Needs,
        outfit,
    },
    work::ending,
};

pub fn to_definitions(world: &mut World) -> Result<Vec<String>, &'static str> {
    let mut dropped = Vec::new();
    resurvey::around(world, &world.part::<Rooms>().all.keys().copied().collect::<Vec<_>>());
    climate::begin(world);
    interior::survey_all(world);
    world.stir(Stir::Paving);
    world.stir(Stir::Power);

    for unit in world.all::<Unit>() {
        refit_unit(world, unit, &mut dropped)?;
    }
    for task in world.all::<Task>() {
        world.upset(task);
    }
    for task in world.all::<Task>() {
        refit_task(world, task);
    }
    economy::refit::to_definitions(world, &mut dropped);
    for building in world.all::<Building>() {
        homes::building_changed(world, building);
    }
    world.refresh_ways();
    Ok(dropped)
}

fn refit_unit(world: &mut World, unit: UnitId, dropped: &mut Vec<String>) -> Result<(), &'static str> {
    let defs = world.defs.clone();
    let (kind, at) = (world.unit(unit).kind, world.body(unit).at);
    if let Some(Timetable { painted, .. }) = world.get_mut(unit) {
        for (_, state) in painted.extract_if(.., |_, state| !defs[kind].day.contains_key(state)) {
            dropped.push(format!("hours painted `{state}`"));
        }
    }
    if let Some(needs) = world.get::<Needs>(unit) {
        for &(need, _) in needs.levels.iter().filter(|(need, _)| !defs[kind].needs.contains(need)) {
            dropped.push(format!("the need `{}` of each `{}`", defs.key(need), defs.key(kind)));
        }
    }
    if let Some(mind) = world.get::<Mind>(unit).filter(|_| !defs[kind].has_mind()) {
        dropped.extend(mind.traits.first().map(|_| format!("the traits of each `{}`", defs.key(kind))));
    }
    world.place_unit(unit, world.map.nearest_open(at).ok_or("no tile can be walked on")?);
    outfit::fit_to_type(world, unit);
    if world.is::<Mind>(unit) && !world.is::<Life>(unit) {
        world.attach_all(unit, (Bonds::default(), Biography::default()));
        life::deal_late(world, unit);
    }
    world.stir(Stir::Rouse(unit));
    Ok(())
}

fn refit_task(world: &mut World, id: TaskId) {
    let Some((goal, worker, load)) = world.find(id).map(|task| (task.goal, task.worker(), task.load)) else { return };
    world.set_goal(id, goal);
    if worker.zip(load).is_some_and(|(unit, load)| load.count > world.defs[world.unit(unit).kind].carry) {
        ending::suspend(world, id);
    }
}
