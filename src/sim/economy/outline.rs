//! Where the outline of a room gets doors.

use rustc_hash::FxHashSet;

use super::{doorway, walls};
use crate::sim::{
    core::{Upheaval, World},
    map::{Area, Pos},
};

/// An outline that cuts across other rooms may need several.
const MOST_DOORS: usize = 4;

/// It keeps the way to each door beside it clear, and has doors of its own until nothing that matters is shut off.
/// `walls` are the tiles of its `edge` that can be built on.
pub fn doors(world: &World, room: Area, edge: &[Pos], mut walls: Vec<Pos>) -> Vec<Pos> {
    let mut doors: Vec<_> = walls.extract_if(.., |&mut at| is_in_front_of_a_door(world, at)).collect();
    if doors.is_empty() && !edge.iter().any(|&at| has_door(world, at)) {
        if let Some(door) = into_the_next_room(world, room, edge, &walls) {
            return vec![door];
        }
        doors.extend(best_door(world, room, &mut walls, |_, _| true));
    }
    for _ in 0..MOST_DOORS {
        let shut_off = walls::shut_off_by(world, &walls);
        let is_missed = !shut_off.is_empty() && world.objection(Upheaval::ShutOff(&shut_off)).is_some();
        let shut_off: FxHashSet<_> = shut_off.into_iter().collect();
        let joins = |inside, outside| match (shut_off.contains(&inside), shut_off.contains(&outside)) {
            (true, false) => true,
            (false, true) => is_missed,
            _ => false,
        };
        let Some(door) = best_door(world, room, &mut walls, joins) else { break };
        doors.push(door);
    }
    doors
}

/// A room that is built on to one with air opens into that one, unless it would then shut off something that matters.
fn into_the_next_room(world: &World, room: Area, edge: &[Pos], walls: &[Pos]) -> Option<Pos> {
    let is_a_wall = |id| world.building(id).built && world.building(id).kind == world.defs.world.wall;
    let mut shared = edge.iter().copied().filter(|&at| world.building_at(at).is_some_and(is_a_wall)).collect();
    let has_air = |inside, outside| world.map.has_air(outside) && !world.map.has_air(inside);
    let door = best_door(world, room, &mut shared, has_air)?;
    world.objection(Upheaval::ShutOff(&walls::shut_off_by(world, walls))).is_none().then_some(door)
}

fn has_door(world: &World, at: Pos) -> bool {
    world.building_at(at).is_some_and(|id| doorway::is_a_door(world.def_of(id)))
}

fn is_in_front_of_a_door(world: &World, at: Pos) -> bool {
    let leads_here = |door: Pos| {
        let posts = [door.offset(door.y - at.y, door.x - at.x), door.offset(at.y - door.y, at.x - door.x)];
        has_door(world, door) && posts.into_iter().all(|post| walls::is_or_will_be_sealed(world, post))
    };
    at.sides().into_iter().any(leads_here)
}

/// Takes from the walls one that `joins` the tiles inside and outside it. Most walks lead home, so that is in the middle
/// of the side that faces there.
fn best_door(world: &World, room: Area, walls: &mut Vec<Pos>, joins: impl Fn(Pos, Pos) -> bool) -> Option<Pos> {
    let seems_open = |at: Pos| match world.building_at(at) {
        Some(id) => !world.def_of(id).blocks(),
        None => world.map.is_open(at) || world.map.contains(at) && !world.map.is_seen(at),
    };
    let would_serve = |&at: &Pos| {
        let inside = room.grown(-1).nearest_to(at);
        let outside = at.offset(at.x - inside.x, at.y - inside.y);
        at.sides().contains(&inside)
            && seems_open(outside)
            && (seems_open(inside) || world.terrain(inside).gather.is_some())
            && joins(inside, outside)
    };
    let (facing, centre) = (room.nearest_to(world.colony.home), room.centre());
    let door =
        walls.iter().copied().filter(would_serve).min_by_key(|at| at.distance(facing).0 + 2 * at.distance(centre).0)?;
    walls.retain(|&at| at != door);
    Some(door)
}
