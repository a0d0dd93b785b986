//! Makes vital the jobs that the perils call for, and frees the goods for them.

use std::collections::BTreeMap;

use super::{supplies, tracing::Traced};
use crate::sim::{
    core::{BuildingId, Goal, Stir, Tick, Tone, World},
    economy::{construction, gather::GATHER, marks, mend::MEND},
    work::posting,
};

pub fn reckon(world: &mut World) {
    let perils = world.perils();
    let Traced { jobs, materials, doors_to_wall_up, .. } = Traced::from(world, &perils);
    if !perils.is_empty() {
        world.stir(Stir::Warnings);
    }
    if jobs.is_empty() && world.colony.vital.is_empty() {
        return;
    }
    make_vital(world, jobs);
    for (goods, at) in materials {
        supplies::reclaim(world, goods, at);
    }
    for door in doors_to_wall_up {
        wall_up(world, door);
    }
    world.stir(Stir::Summons);
}

/// The wall is given a hatch when it is built, if it would shut anyone out.
fn wall_up(world: &mut World, door: BuildingId) {
    let (at, wall) = (world.entrance(door), world.defs.world.wall);
    construction::cancel(world, door, &[]);
    let site = world.add_site(wall, at);
    world.edit_building(site, |site| site.urgent = true);
    world.note(
        Tone::Notable,
        format!("There is nothing to make the door at {at} of, so the crew will wall it up."),
        Some(at),
    );
    world.stir(Stir::Lives);
}

fn make_vital(world: &mut World, jobs: BTreeMap<Goal, Tick>) {
    let before = std::mem::replace(&mut world.colony.vital, jobs);
    let gained = world.colony.vital.keys().filter(|goal| !before.contains_key(goal));
    let changed: Vec<_> = gained.chain(before.keys().filter(|&&goal| !world.is_vital(goal))).copied().collect();
    for goal in changed {
        // Whoever is on it may no longer have to be, at this hour.
        for task in world.board().tasks_towards(goal) {
            let worker = world.task(task).worker();
            if let Some(worker) = worker {
                world.stir(Stir::Rouse(worker));
            }
        }
        if let Some(building) = goal.building(world) {
            world.stir(Stir::Building(building));
            world.stir(Stir::Power);
        }
        if let Some(item) = goal.item() {
            world.stir(Stir::Item(item));
        }
        if goal.is(&MEND) {
            posting::review(world, goal);
        }
    }
    let unmarked = world.colony.vital.keys().filter(|goal| goal.is(&GATHER)).filter_map(|goal| goal.tile());
    for at in unmarked.collect::<Vec<_>>() {
        marks::mark(world, at);
    }
}
