//! What grows back, and where there is fruit.

use std::collections::BTreeSet;

use super::marks;
use crate::{
    defs::{TerrainId, Ticks},
    sim::{
        core::{Tick, World},
        map::{Directory, Pos},
    },
};

#[derive(Default)]
pub struct Growth {
    /// When each tile will turn into something else, if it is still of this terrain.
    pub growing: BTreeSet<(Tick, Pos, TerrainId)>,
    /// Terrain that bears food, by its kind.
    pub fruit: Directory<TerrainId, Pos>,
}

/// Starts whatever is on a tile growing.
pub fn plant(world: &mut World, at: Pos) {
    if let Some(growth) = &world.terrain(at).grows {
        let ripe = (world.now() + growth.after, at, world.map.terrain()[at]);
        world.part_mut::<Growth>().growing.insert(ripe);
    }
}

pub fn plant_all(world: &mut World) {
    for at in world.map.bounds().tiles() {
        plant(world, at);
    }
}

pub fn grow(world: &mut World) {
    let now = world.now();
    while let Some(&(ripe, at, planted)) = world.part::<Growth>().growing.first().filter(|next| next.0 <= now) {
        world.part_mut::<Growth>().growing.remove(&(ripe, at, planted));
        let growth = world.terrain(at).grows.as_ref().filter(|_| world.map.terrain()[at] == planted);
        let Some(into) = growth.map(|growth| growth.into) else { continue };
        if world.is_barren() && world.map.room_size(at).is_none()
            || is_in_use(world, at)
            || world.defs[into].walk == 0 && world.units_in(at.into()).next().is_some()
        {
            world.part_mut::<Growth>().growing.insert((now + Ticks::DAY, at, planted));
        } else {
            world.set_terrain(at, into);
            plant(world, at);
        }
    }
}

fn is_in_use(world: &World, at: Pos) -> bool {
    marks::at(world, at).is_some()
        || world.pile(at).is_some()
        || world.zone_at(at).is_some()
        || world.building_at(at).is_some()
        || world.terrain(at).floor && (world.map.traffic(at) > 1 || world.map.room_size(at).is_some())
}

pub fn tile_changed(world: &mut World, at: Pos) {
    let terrain = world.map.terrain()[at];
    let bears = world.defs.bears_food(terrain).then_some(terrain);
    world.part_mut::<Growth>().fruit.file(at, at, bears.as_slice());
}

/// The index of fruit, from the map alone.
pub fn find_fruit(world: &World) -> Directory<TerrainId, Pos> {
    let bears: Vec<_> = world.defs.ids().map(|terrain| world.defs.bears_food(terrain)).collect();
    let mut fruit = Directory::default();
    for (at, &terrain) in world.map.bounds().tiles().zip(world.map.terrain().cells()) {
        if bears[terrain.index()] {
            fruit.file(at, at, &[terrain]);
        }
    }
    fruit
}
