//! Where one can breathe.

use super::rooms::Rooms;
use crate::{
    defs::{BuildingKind, Ticks, UnitDef, UnitKind},
    sim::{
        core::{Feature, UnitId, World},
        map::{Distance, Found, Pos},
    },
};

/// The component of a unit that uses up the air of the room which it is in.
pub struct Breath;

/// Nobody stays longer than this in a place without air.
pub const BRIEF: Ticks = Ticks(120);

/// Whether it is part of this colony's game. In a mod's, nobody may breathe.
pub fn matters(world: &World) -> bool {
    world.has(Feature::Air) && world.defs.derived.has_breathers
}

pub fn is_needed(world: &World) -> bool {
    matters(world) && world.has(Feature::Needs)
}

pub fn is_gone(world: &World) -> bool {
    !world.part::<Rooms>().ways_in.has(()) && is_needed(world)
}

/// Whether it is right to sleep or idle here: it has air, or nowhere does.
pub fn suits(world: &World, at: Pos) -> bool {
    world.map.has_air(at) || !is_needed(world) || is_gone(world)
}

/// The same for one unit, which may not breathe at all.
pub fn suits_unit(world: &World, unit: UnitId, at: Pos) -> bool {
    suits(world, at) || !world.is::<Breath>(unit)
}

pub fn nearest(world: &World, from: Pos) -> Option<Found<Pos>> {
    if world.map.has_air(from) {
        return Some(Found { thing: from, at: from, distance: Distance::ZERO });
    }
    world.part::<Rooms>().ways_in.nearest(&world.map, from, [()], Distance::ANY, |_| true)
}

/// The nearest air or, while there is none anywhere, the nearest room that is filling.
pub fn nearest_hope(world: &World, from: Pos) -> Option<Pos> {
    if !is_gone(world) {
        return nearest(world, from).map(|air| air.at);
    }
    let filling = world.part::<Rooms>().all.iter().filter(|(_, room)| room.serves > 0);
    let (_, room) =
        filling.filter(|&(&key, _)| world.map.reaches(from, key)).min_by_key(|&(&key, _)| from.distance(key))?;
    room.tiles
        .iter()
        .copied()
        .filter(|&at| world.map.is_open(at) && world.map.reaches(from, at))
        .min_by_key(|at| from.distance(*at))
}

/// Whether those who breathe stay so long in this kind of building that it needs air.
pub fn is_for_indoors(world: &World, kind: BuildingKind) -> bool {
    let (defs, def) = (&world.defs, &world.defs[kind]);
    let would_stay = |(unit, visitor): (UnitKind, &UnitDef)| {
        let takes_long = |(need, _)| visitor.needs.contains(&need) && defs[need].takes > BRIEF;
        let lives_there = visitor.has_home() && defs.homes_for(unit).contains(&kind);
        visitor.needs.contains(&defs.rules.breath)
            && (def.heals > 0 || lives_there || def.serves.iter().any(takes_long))
    };
    defs.all().any(would_stay)
}

/// What is wrong with the air for a building of this kind on this tile.
pub fn caution(world: &World, kind: BuildingKind, at: Pos) -> Option<&'static str> {
    if world.defs[kind].air > 0 && is_needed(world) && world.map.room_size(at).is_none() {
        Some("It is not in a closed room, so it fills nothing.")
    } else if world.defs[kind].thermostat.is_some() && world.map.room_size(at).is_none() {
        Some("It is not in a closed room, so it does nothing.")
    } else if is_for_indoors(world, kind) && !suits(world, at) {
        Some("Nobody will stay in it without air: a closed room, and an oxygen generator or a vent to one.")
    } else {
        None
    }
}

/// Whether opening this tile would let a room's air out.
pub fn would_breach(world: &World, at: Pos) -> bool {
    let mut sides = at.sides().into_iter().filter(|&side| !world.map.is_sealed(side));
    world.map.is_sealed(at)
        && sides.clone().any(|side| world.map.has_air(side))
        && sides.any(|side| !world.map.has_air(side))
}
