//! Rooms follow their walls tile by tile, and take their air along.

use rustc_hash::FxHashMap;

use super::{
    interior,
    rooms::{self, Air, Room, Seal},
};
use crate::sim::{core::World, map::Pos};

/// Finds again the rooms at these tiles, whose walls have changed.
pub fn around(world: &mut World, changed: &[Pos]) {
    let keys: Vec<_> = changed.iter().filter_map(|&at| rooms::key_at(world, at)).collect();
    let old: Vec<_> = keys.into_iter().filter_map(|key| rooms::take(world, key)).collect();
    let mut was_in = FxHashMap::default();
    for room in &old {
        was_in.extend(room.tiles.iter().map(|&at| (at, room)));
    }
    let mut outdoors = Vec::new();
    for &at in old.iter().flat_map(|room| &room.tiles) {
        let Some(part) = world.map.room_part(at) else { continue };
        if outdoors.contains(&part) || rooms::key_at(world, at).is_some() {
            continue;
        }
        match world.map.room(at) {
            Some(tiles) => add_heir(world, tiles, was_in[&at], &was_in),
            None => outdoors.push(part),
        }
    }
    for room in &old {
        if room.is_breathable {
            let lost = room.tiles.iter().copied().filter(|&at| !world.map.has_air(at) && !world.map.is_sealed(at));
            let lost: Vec<_> = lost.collect();
            rooms::tell_of_air(world, &lost, false);
        }
        add_breached(world, room);
        // Those next door have another neighbour now.
        for wall in &room.interior.walls {
            interior::unsettle(world, wall.beyond);
        }
    }
}

/// Adds a room that has the air of the tiles which it took over.
fn add_heir(world: &mut World, tiles: Vec<Pos>, parent: &Room, was_in: &FxHashMap<Pos, &Room>) {
    let total: u64 = tiles.iter().filter_map(|at| was_in.get(at)).map(|room| u64::from(room.air.0)).sum();
    let air = Air((total / tiles.len() as u64) as u32);
    let had_air = |at: &Pos| was_in.get(at).is_some_and(|room| room.is_breathable);
    let is_breathable = tiles.iter().any(had_air) && air.percent() >= world.defs.rules.thin_air;
    if is_breathable {
        let gained: Vec<_> = tiles.iter().copied().filter(|at| !had_air(at)).collect();
        rooms::tell_of_air(world, &gained, true);
    }
    let Room { serves, people, warmth, .. } = *parent;
    rooms::add_anew(world, Room { air, is_breathable, serves, people, ..Room::new(tiles, warmth) });
}

/// What is left of a room under the open sky keeps its air for some minutes.
fn add_breached(world: &mut World, old: &Room) {
    let is_left = |&at: &Pos| rooms::key_at(world, at).is_none() && !world.map.is_sealed(at);
    let tiles: Vec<_> = old.tiles.iter().copied().filter(is_left).collect();
    let seal = if old.is_breached() { old.seal } else { Seal::Breached(world.now()) };
    if old.air > Air::NONE {
        rooms::add_anew(world, Room { air: old.air, seal, is_losing_air: true, ..Room::new(tiles, old.warmth) });
    }
}
