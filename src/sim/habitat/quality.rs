//! How good a room is, and what that is worth.

use smallvec::SmallVec;

use super::{
    air, heat,
    rooms::{self, Room},
};
use crate::{
    defs::{RoomDef, RoomKind, ThoughtId},
    sim::{
        core::{BuildingId, Feature, World},
        map::Pos,
    },
};

/// What a room's quality is made of.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Space,
    Floor,
    Light,
    Furniture,
    Crowding,
    Jumble,
    Noise,
    Air,
    Warmth,
}

const SPACE: i32 = 25;
const FLOOR: i32 = 25;
const LIGHT: i32 = 20;
const FURNITURE: i32 = 30;

/// Each part's points, and the most that it can give.
fn parts(world: &World, room: &Room) -> [(Part, i32, i32); 9] {
    let (inside, role) = (&room.interior, room.interior.role.map(|role| &world.defs[role]));
    let share = |part, percent: u32, most: i32| (part, percent as i32 * most / 100, most);
    let discomfort = heat::excess(room.warmth.rounded(), world.defs.rules.comfortable);
    let extra_beds = inside.beds.saturating_sub(world.defs.rules.private_beds) as i32;
    [
        share(Part::Space, inside.space, SPACE),
        share(Part::Floor, inside.floor, FLOOR),
        share(Part::Light, inside.light, LIGHT),
        share(Part::Furniture, inside.furniture, FURNITURE),
        (Part::Crowding, -(3 * extra_beds).min(25), 0),
        (Part::Jumble, if role.is_some_and(|role| role.mixed) { -15 } else { 0 }, 0),
        (Part::Noise, -noise(world, room), 0),
        (Part::Air, if air::is_needed(world) && !room.is_breathable { -10 } else { 0 }, 0),
        (Part::Warmth, if world.has(Feature::Heat) && discomfort != 0 { -25 } else { 0 }, 0),
    ]
}

/// From 0 to 100.
pub fn of(world: &World, room: &Room) -> i32 {
    parts(world, room).iter().map(|part| part.1).sum::<i32>().max(0)
}

/// The part in which it loses most, and how many points that is.
pub fn weakest_part(world: &World, room: &Room) -> Option<(Part, i32)> {
    let losses = parts(world, room).map(|(part, points, most)| (part, most - points));
    losses.into_iter().rev().max_by_key(|loss| loss.1).filter(|loss| loss.1 >= 5)
}

/// The points that it loses to noise.
pub fn noise(world: &World, room: &Room) -> i32 {
    within_earshot(world, room).map(|room| room.interior.noise).sum::<u32>().min(40) as i32
}

/// What makes the most of that noise.
pub fn loudest(world: &World, room: &Room) -> Option<BuildingId> {
    let tiles = within_earshot(world, room).flat_map(|room| &room.tiles);
    let built = tiles.filter_map(|&at| world.building_at(at)).filter(|&id| world.building(id).built);
    built.filter(|&id| world.def_of(id).noise > 0).max_by_key(|&id| world.def_of(id).noise)
}

/// The room and those next door, if it minds noise.
fn within_earshot<'a>(world: &'a World, room: &Room) -> impl Iterator<Item = &'a Room> {
    let mut keys: SmallVec<[Pos; 8]> = SmallVec::new();
    if room.interior.role.is_some_and(|role| world.defs[role].noisy.is_some()) {
        let next_door = room.interior.walls.iter().filter_map(|wall| rooms::key_at(world, wall.beyond));
        for key in next_door.chain([room.tiles[0]]) {
            if !keys.contains(&key) {
                keys.push(key);
            }
        }
    }
    keys.into_iter().filter_map(|key| rooms::at(world, key))
}

/// A room that has nothing but a zone is a store.
pub fn role(world: &World, room: &Room) -> Option<RoomKind> {
    let has_a_zone = || room.tiles.iter().any(|&at| world.zone_at(at).is_some());
    room.interior.role.or_else(|| world.defs.ids::<RoomDef>().find(|&role| world.defs[role].stores && has_a_zone()))
}

/// Productivity, in percent. Bare walls add nothing: it begins where space alone ends.
pub fn speeds_by(world: &World, room: &Room) -> i32 {
    match room.interior.role.map_or(0, |role| world.defs[role].speeds) {
        0 => 0,
        most => most * (of(world, room) - SPACE).max(0) / (100 - SPACE),
    }
}

/// The same for someone who stands at a tile, if that is in a building which the room is meant for.
pub fn speeds_work_at(world: &World, at: Pos) -> i32 {
    let Some(room) = rooms::closed_at(world, at) else { return 0 };
    let is_its_own = world.building_at(at).is_some_and(|id| world.def_of(id).room == room.interior.role);
    if is_its_own { speeds_by(world, room) } else { 0 }
}

/// What sleeping or eating at a tile leaves in mind.
pub fn thought_at(world: &World, at: Pos) -> Option<ThoughtId> {
    let room = rooms::closed_at(world, at)?;
    let role = &world.defs[room.interior.role?];
    role.decent.or(role.fine).or(role.noisy)?;
    match of(world, room) {
        quality if quality >= world.defs.rules.fine_room => role.fine.or(role.decent),
        quality if quality >= world.defs.rules.decent_room => role.decent,
        _ => role.noisy.filter(|_| noise(world, room) > 0),
    }
}
