//! Work that would take away the crew's air, and so waits.

use super::{bases::Base, generators};
use crate::sim::{
    core::{BuildingId, BuildingTag, Damage, Standing, Upheaval, Wakes, Why, WhyKind, World},
    habitat::{
        air, enclosure, life_support, oxygen,
        rooms::{self, Rooms},
    },
    map::{LARGEST_ROOM, Pos},
    people::mask,
};

pub static CUTS_OFF_AIR: WhyKind = WhyKind::new("cuts_off_air", Standing::Stuck, Wakes::Hourly, |_, _, _| {
    "It would cut the crew off from its air. Leave a door.".into()
});

pub static LETS_AIR_OUT: WhyKind = WhyKind::new("lets_air_out", Standing::Stuck, Wakes::Hourly, |_, _, _| {
    "It would let out air that the crew cannot do without. Close a room behind it first, or put a door there.".into()
});

pub static MAKES_THE_AIR: WhyKind = WhyKind::new("makes_the_air", Standing::Stuck, Wakes::Hourly, |_, _, _| {
    "The crew's air depends on it. Build another first.".into()
});

pub fn forbids(world: &World, upheaval: Upheaval) -> Option<Why> {
    if !air::is_needed(world) {
        return None;
    }
    let (is_deadly, why) = match upheaval {
        Upheaval::ShutOff(tiles) => (shuts_off_the_air(world, tiles), &CUTS_OFF_AIR),
        Upheaval::Open(at) => (lets_the_air_out(world, at) || widens_a_breach(world, at), &LETS_AIR_OUT),
        Upheaval::Remove(id) => (is_needed_for_air(world, id), &MAKES_THE_AIR),
    };
    is_deadly.then_some(Why::of(why))
}

/// Whether the people near these generators would have too little air without them.
fn cannot_spare(world: &World, lost: &[BuildingId]) -> bool {
    let Some(&first) = lost.first() else { return false };
    let base = Base::around(world, world.entrance(first));
    // One that has no power tonight will have some tomorrow.
    let is_sound = |&&id: &&BuildingId| {
        !lost.contains(&id) && world.building(id).damage < Damage::WORN_OUT && oxygen::is_in_a_room(world, id)
    };
    base.generators.iter().filter(is_sound).map(|&id| world.def_of(id).air as usize).sum::<usize>() < base.people.len()
}

fn shuts_off_the_air(world: &World, tiles: &[Pos]) -> bool {
    let makes_air = |&id: &BuildingId| world.def_of(id).air > 0;
    let inside: Vec<_> = tiles.iter().filter_map(|&at| world.building_at(at)).filter(makes_air).collect();
    if !inside.is_empty() {
        return cannot_spare(world, &inside);
    }
    // A room may hold air that nothing makes any more.
    let ways_in = &world.part::<Rooms>().ways_in;
    ways_in.has(()) && tiles.iter().filter(|&&at| ways_in.lists(at)).count() == ways_in.listed()
}

fn lets_the_air_out(world: &World, at: Pos) -> bool {
    let mut generators = if world.map.is_sealed(at) { generators_near(world, at) } else { Vec::new() };
    if generators.is_empty() {
        return false;
    }
    let mut sides: Vec<_> = at.sides().into_iter().filter(|&side| !world.map.is_sealed(side)).collect();
    sides.sort_by_key(|&side| world.map.room_part(side));
    sides.dedup_by_key(|side| world.map.room_part(*side));
    let in_rooms = sides.iter().filter(|&&side| world.map.room_size(side).is_some());
    let rooms: Vec<_> = in_rooms.map(|&side| world.map.room_part(side)).collect();
    generators.retain(|&id| rooms.contains(&world.map.room_part(world.entrance(id))));
    !generators.is_empty() && !would_hold_air(world, at, &sides) && cannot_spare(world, &generators)
}

/// A room that has been broken open must be spared too, or what has waited for its sake would then be done.
fn widens_a_breach(world: &World, at: Pos) -> bool {
    let needs_it = |id| {
        !oxygen::is_in_a_room(world, id)
            && enclosure::would_need(world, world.entrance(id), at)
            && cannot_spare(world, &[id])
    };
    world.map.is_sealed(at) && generators_near(world, at).into_iter().any(needs_it)
}

/// Those whose room a tile could bound. A room that has air may be of any length.
fn generators_near(world: &World, at: Pos) -> Vec<BuildingId> {
    const WIDEST_ROOM: u32 = 60;
    let rooms = at.sides().into_iter().filter_map(|side| rooms::at(world, side));
    let area = rooms.fold(world.around(at, WIDEST_ROOM), |area, room| area.around(room.bounds()));
    let near = world
        .defs
        .kinds_that(|def| def.air > 0)
        .flat_map(|kind| world.buildings().within(area, BuildingTag::Built(kind)));
    near.map(|(_, id)| id).collect()
}

/// Whether the rooms on these sides would make one, and that would not be too long without air.
fn would_hold_air(world: &World, opening: Pos, sides: &[Pos]) -> bool {
    let (mut size, mut air, mut serves) = (1, 0, 0);
    for &side in sides {
        let Some(tiles) = world.map.room_size(side) else { return false };
        size += tiles;
        if let Some(room) = rooms::at(world, side) {
            (air, serves) = (air + tiles * room.air.percent(), serves + room.serves);
        }
    }
    let percent = air / size;
    let is_back_in_time = || oxygen::time_to_fill(world, size, percent, serves).0 <= mask::lasts(world).0 / 3;
    size <= LARGEST_ROOM
        && !world.map.bounds().is_edge(opening)
        && (sides.len() == 1 || percent >= world.defs.rules.thin_air || is_back_in_time())
}

fn is_needed_for_air(world: &World, id: BuildingId) -> bool {
    let (def, at) = (world.def_of(id), world.entrance(id));
    if def.air > 0 {
        // One that was put outdoors by mistake may go, so long as another makes air.
        let is_of_use =
            enclosure::planned_around(world, at).is_some() || generators::served(world, &Base::around(world, at)) == 0;
        return is_of_use && cannot_spare(world, &[id]);
    }
    // One that is wrecked gives nothing now, and may be the one to mend.
    let counted = (world.building(id).damage < Damage::WORN_OUT).then_some(def);
    def.generates + def.battery > 0 && life_support::lack_for_air(world, counted).is_some()
}
