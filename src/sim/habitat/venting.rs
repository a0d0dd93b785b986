//! Letting the air out of a room, to smother its fire. It waits until everyone has left.

use super::{
    air::{self, Breath},
    fire::{self, Fires},
    interior,
    rooms::{self, Room, Rooms, Seal, Wall},
};
use crate::{
    defs::Faction,
    sim::{
        core::{Refusal, Stir, Tone, UnitId, World},
        map::Pos,
    },
};

/// Returns the room's key.
pub fn check(world: &World, at: Pos) -> Result<Pos, Refusal> {
    if !air::matters(world) {
        return Err(Refusal::AirEverywhere);
    }
    let room = rooms::closed_at(world, at);
    let room = room.filter(|room| fire::by_room(world).contains_key(&room.tiles[0])).ok_or(Refusal::NoFire)?;
    let leads_out = |wall: &Wall| !world.map.is_sealed(wall.beyond) && world.map.room_size(wall.beyond).is_none();
    if room.openings().any(leads_out) { Ok(room.tiles[0]) } else { Err(Refusal::NoOutlet) }
}

pub fn order(world: &mut World, key: Pos) {
    world.part_mut::<Fires>().to_vent.insert(key);
    world.stir(Stir::Lives);
}

pub fn is_ordered(world: &World, room: &Room) -> bool {
    world.part::<Fires>().to_vent.iter().any(|&at| rooms::key_at(world, at) == Some(room.tiles[0]))
}

/// Someone of the crew for whom it waits.
pub fn still_inside(world: &World, room: &Room) -> Option<UnitId> {
    rooms::units_on(world, &room.tiles)
        .filter(|&unit| world.is::<Breath>(unit) && world.faction(unit) == Faction::Crew)
        .min()
}

pub fn keep_time(world: &mut World) {
    for at in world.part::<Fires>().to_vent.clone() {
        let is_wanted = check(world, at).is_ok();
        if !is_wanted {
            world.part_mut::<Fires>().to_vent.remove(&at);
        }
        let Some(room) = rooms::closed_at(world, at) else { continue };
        let key = room.tiles[0];
        if !is_wanted {
            rooms::edit(world, key, |room| room.seal = Seal::Whole);
            world.part_mut::<Rooms>().draining.remove(&key);
            interior::survey(world, key);
        } else if room.seal == Seal::Whole && still_inside(world, room).is_none() {
            rooms::edit(world, key, |room| room.seal = Seal::Vented);
            world.part_mut::<Rooms>().draining.insert(key);
            world.record(Tone::Notable, "Everyone is out of the burning room, and its air is let go.".into(), Some(at));
        }
    }
}
