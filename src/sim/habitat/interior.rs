//! Takes stock of a room: what bounds it, and what is in it.

use std::collections::BTreeSet;

use super::{
    engravings,
    rooms::{self, Interior, Rooms, Wall},
};
use crate::{
    defs::{RoomDef, RoomKind},
    sim::{
        core::{Building, Fault, Stir, World, require},
        map::Pos,
    },
};

/// Tiles of free floor for each place in a room, for it to be as roomy as can be.
const ELBOW_ROOM: u32 = 4;
/// A step of a lamp's reach lights so many tiles.
const LIT_BY_A_STEP: u32 = 8;
/// A point of beauty furnishes so many tiles, and a room counts as no smaller than `SMALLEST`.
const FURNISHED_BY_A_POINT: u32 = 3;
const SMALLEST: u32 = 18;
const BEST_FLOOR: u32 = 5;

/// Something has been built on a tile, or has gone from it.
pub fn tile_changed(world: &mut World, at: Pos) {
    let (is_a_wall, is_worth_a_room) = match world.building_at(at).filter(|&id| world.building(id).built) {
        Some(id) => (world.def_of(id).seals, !world.def_of(id).floor && world.entrance(id) == at),
        None => (world.map.is_sealed(at), false),
    };
    let sides = at.sides();
    for &tile in if is_a_wall { &sides[..] } else { std::slice::from_ref(&at) } {
        match rooms::key_at(world, tile) {
            Some(key) => world.stir(Stir::Room(key)),
            None if is_worth_a_room && !world.map.is_sealed(tile) => _ = rooms::adopt(world, tile),
            None => {}
        }
    }
}

/// For a colony that has just been laid out, or has new definitions.
pub fn survey_all(world: &mut World) {
    for id in world.all::<Building>() {
        tile_changed(world, world.entrance(id));
    }
    for key in Vec::from_iter(world.part::<Rooms>().all.keys().copied()) {
        survey(world, key);
    }
}

pub fn survey(world: &mut World, key: Pos) {
    let Some(interior) = world.part::<Rooms>().all.get(&key).map(|room| of(world, &room.tiles)) else { return };
    for wall in &interior.walls {
        unsettle(world, wall.beyond);
    }
    rooms::edit(world, key, |room| room.interior = interior);
    unsettle(world, key);
}

/// Has the air and the heat of the room at a tile reckoned again.
pub fn unsettle(world: &mut World, at: Pos) {
    if let Some(key) = rooms::key_at(world, at) {
        world.part_mut::<Rooms>().air_unsettled.insert(key);
        world.part_mut::<Rooms>().heat_unsettled.insert(key);
    }
}

pub fn of(world: &World, tiles: &[Pos]) -> Interior {
    let mut inside = Interior { walls: walls_around(world, tiles), ..Interior::default() };
    let (mut free, mut floor, mut places, mut light, mut beauty, mut roles) = (0, 0, 0, 0, 0, BTreeSet::new());
    for &at in tiles {
        let Some(id) = world.building_at(at).filter(|&id| world.building(id).built) else {
            free += 1;
            continue;
        };
        let def = world.def_of(id);
        if def.floor {
            (free, floor) = (free + 1, floor + def.beauty.min(BEST_FLOOR));
        } else if world.entrance(id) == at {
            places += u32::from(def.places);
            beauty += def.beauty;
            light += def.light.filter(|_| def.work.is_none()).map_or(0, |reach| reach.0 as u32);
            inside.beds += if def.home { u32::from(def.places) } else { 0 };
            inside.noise += def.noise;
            roles.extend(def.room);
        }
    }
    beauty += engravings::count(world, &inside.walls) as u32;
    let size = tiles.len() as u32;
    let percent = |has: u32, wants: u32| (100 * has / wants.max(1)).min(100);
    Interior {
        role: role_among(world, roles, inside.beds),
        space: percent(free, ELBOW_ROOM * places.max(1)),
        floor: percent(floor, BEST_FLOOR * free),
        light: percent(light * LIT_BY_A_STEP, size),
        furniture: percent(beauty * FURNISHED_BY_A_POINT, size.max(SMALLEST)),
        ..inside
    }
}

fn role_among(world: &World, roles: BTreeSet<RoomKind>, beds: u32) -> Option<RoomKind> {
    let defs = &world.defs;
    let as_it_is = |role: RoomKind| defs[role].crowded.filter(|_| beds > defs.rules.private_beds).unwrap_or(role);
    // A shelf or a stash makes no other room a jumble.
    let uses: BTreeSet<_> = roles.iter().filter(|&&role| !defs[role].stores).map(|&role| as_it_is(role)).collect();
    match uses.len() {
        0 => roles.first().copied(),
        1 => uses.first().copied(),
        _ => defs.ids::<RoomDef>().find(|&role| defs[role].mixed),
    }
}

fn walls_around(world: &World, tiles: &[Pos]) -> Vec<Wall> {
    let mut walls = Vec::new();
    for &inside in tiles {
        for at in inside.sides().into_iter().filter(|&side| world.map.is_sealed(side)) {
            let kind = world.building_at(at).and_then(|id| world.building(id).standing());
            let (beyond, passes) =
                (at.offset(at.x - inside.x, at.y - inside.y), kind.map_or(0, |kind| world.defs[kind].passes));
            walls.push(Wall { at, beyond, kind, passes });
        }
    }
    walls.sort_by_key(|wall| wall.passes == 0);
    walls
}

pub fn audit(world: &World) -> Result<(), Fault> {
    for (key, room) in &world.part::<Rooms>().all {
        require!(room.interior == of(world, &room.tiles), "a rebuild differs in what the room at {key} holds");
    }
    Ok(())
}
