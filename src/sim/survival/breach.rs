//! Work that would take away the crew's air, and so waits.

use crate::{
    defs::{BuildingDef, Ticks},
    sim::{
        core::{BuildingId, BuildingTag, Damage, Feature, Standing, Upheaval, Wakes, Why, WhyKind, World},
        habitat::{
            air::{self, Breath},
            enclosure, oxygen, power,
            rooms::{self, Rooms},
            sun,
        },
        map::{LARGEST_ROOM, Pos, TileAir},
        people::mask,
    },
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

/// Whether the crew would have too little air without the generators that are `lost`, if any is.
fn cannot_spare(world: &World, is_lost: impl Fn(BuildingId) -> bool) -> bool {
    let (lost, left): (Vec<_>, Vec<_>) = oxygen::generators(world).into_iter().partition(|&id| is_lost(id));
    // One that has no power tonight will have some tomorrow.
    let sound =
        left.into_iter().filter(|&id| world.building(id).damage < Damage::WORN_OUT && oxygen::is_in_a_room(world, id));
    !lost.is_empty() && sound.map(|id| world.def_of(id).air as usize).sum::<usize>() < world.count_with::<Breath>()
}

fn shuts_off_the_air(world: &World, tiles: &[Pos]) -> bool {
    let makes_air = |&id: &BuildingId| world.def_of(id).air > 0;
    let inside: Vec<_> = tiles.iter().filter_map(|&at| world.building_at(at)).filter(makes_air).collect();
    if !inside.is_empty() {
        return cannot_spare(world, |id| inside.contains(&id));
    }
    // A room may hold air that nothing makes any more.
    let ways_in = &world.part::<Rooms>().ways_in;
    ways_in.has(()) && tiles.iter().filter(|&&at| ways_in.lists(at)).count() == ways_in.listed()
}

fn lets_the_air_out(world: &World, at: Pos) -> bool {
    if !world.map.is_sealed(at) || generators_near(world, at).is_empty() {
        return false;
    }
    let mut sides: Vec<_> = at.sides().into_iter().filter(|&side| !world.map.is_sealed(side)).collect();
    sides.sort_by_key(|&side| world.map.room_part(side));
    sides.dedup_by_key(|side| world.map.room_part(*side));
    let in_rooms = sides.iter().filter(|&&side| world.map.room_size(side).is_some());
    let rooms: Vec<_> = in_rooms.map(|&side| world.map.room_part(side)).collect();
    let is_beside = |id| rooms.contains(&world.map.room_part(world.entrance(id)));
    !rooms.is_empty() && cannot_spare(world, is_beside) && !would_hold_air(world, at, &sides)
}

/// A room that has been broken open must be spared too, or what has waited for its sake would then be done.
fn widens_a_breach(world: &World, at: Pos) -> bool {
    let needs_it = |id| {
        !oxygen::is_in_a_room(world, id)
            && cannot_spare(world, |other| other == id)
            && enclosure::would_need(world, world.entrance(id), at)
    };
    world.map.is_sealed(at) && generators_near(world, at).into_iter().any(needs_it)
}

/// Those whose room a tile could bound. A room that has air may be of any length.
fn generators_near(world: &World, at: Pos) -> Vec<BuildingId> {
    const WIDEST_ROOM: u32 = 60;
    if at.sides().into_iter().any(|side| world.map.air(side) != TileAir::None) {
        return oxygen::generators(world);
    }
    let kinds = world.defs.all::<BuildingDef>().filter(|(_, def)| def.air > 0);
    let near =
        kinds.flat_map(|(kind, _)| world.buildings().within(world.around(at, WIDEST_ROOM), BuildingTag::Built(kind)));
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
    let def = world.def_of(id);
    if def.air > 0 {
        // One that was put outdoors by mistake may go, so long as there is air.
        let is_of_use = air::is_gone(world) || enclosure::planned_around(world, world.entrance(id)).is_some();
        return is_of_use && cannot_spare(world, |generator| generator == id);
    }
    if !world.has(Feature::Power) || def.generates + def.battery == 0 || world.building(id).damage >= Damage::WORN_OUT {
        return false;
    }
    let draw = power::total(world, |def| if def.air > 0 { def.power } else { 0 });
    let left = |each: fn(&BuildingDef) -> u32| power::total(world, each).saturating_sub(each(def).into());
    let nightly = draw.saturating_sub(left(|def| if def.solar { 0 } else { def.generates }));
    let for_the_night = nightly * u64::from(sun::night(world).0 / Ticks::HOUR.0);
    def.generates > 0 && left(|def| def.generates) < draw + nightly
        || (def.battery > 0 || !def.solar) && left(|def| def.battery) < for_the_night
}
