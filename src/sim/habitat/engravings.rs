//! Scenes from the chronicle, cut into walls. Each is something to look at for the rooms on both sides.

use std::collections::{BTreeMap, BTreeSet};

use super::rooms::{self, Room, Wall};
use crate::sim::{
    core::{Biography, Stir, Tick, UnitId, World},
    map::Pos,
};

#[derive(Default)]
pub struct Engravings(pub BTreeMap<Pos, Engraving>);

pub struct Engraving {
    pub by: String,
    /// When it happened, and what the chronicle says of it.
    pub scene: (Tick, String),
}

/// A room has space for three, and for one more in so many tiles.
const TILES_FOR_ONE: usize = 12;

pub fn at(world: &World, wall: Pos) -> Option<&Engraving> {
    world.part::<Engravings>().0.get(&wall)
}

pub fn count(world: &World, walls: &[Wall]) -> usize {
    walls.iter().filter(|wall| at(world, wall.at).is_some()).count()
}

fn is_a_plain_wall(world: &World, at: Pos) -> bool {
    let kind = world.building_at(at).and_then(|id| world.building(id).standing());
    kind.is_some_and(|kind| world.defs[kind].blocks() && world.defs[kind].passes == 0)
}

/// The walls of a room that could take one, while there is a scene left to tell.
pub fn bare_walls(world: &World, room: &Room) -> Vec<Pos> {
    let walls = &room.interior.walls;
    let is_all_told = world.part::<Engravings>().0.len() >= world.colony.annals.len();
    if is_all_told || count(world, walls) >= 3 + room.tiles.len() / TILES_FOR_ONE {
        return Vec::new();
    }
    walls.iter().map(|wall| wall.at).filter(|&wall| is_a_plain_wall(world, wall) && at(world, wall).is_none()).collect()
}

/// It shows something from the carver's own life if it can, and nothing that another shows.
pub fn cut(world: &mut World, carver: UnitId, wall: Pos) {
    let told: BTreeSet<_> = world.part::<Engravings>().0.values().map(|it| it.scene.0).collect();
    let untold =
        |lines: &[(Tick, String)]| Vec::from_iter(lines.iter().filter(|line| !told.contains(&line.0)).cloned());
    let mut scenes = world.get::<Biography>(carver).map(|life| untold(&life.0)).unwrap_or_default();
    if scenes.is_empty() {
        scenes = untold(&world.colony.annals);
    }
    if let Some(scene) = world.colony.dice.pick(&scenes).cloned()
        && is_a_plain_wall(world, wall)
        && at(world, wall).is_none()
    {
        let by = world.unit(carver).name.to_string();
        world.part_mut::<Engravings>().0.insert(wall, Engraving { by, scene });
        for key in Vec::from_iter(wall.sides().into_iter().filter_map(|side| rooms::key_at(world, side))) {
            world.stir(Stir::Room(key));
        }
    }
}

/// One goes with its wall.
pub fn tile_changed(world: &mut World, wall: Pos) {
    if at(world, wall).is_some() && !is_a_plain_wall(world, wall) {
        world.part_mut::<Engravings>().0.remove(&wall);
    }
}
