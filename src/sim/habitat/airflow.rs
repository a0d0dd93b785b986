//! Air moves: slowly through doors, fast through vents, and out through a breach in minutes.

use smallvec::SmallVec;

use super::rooms::{self, Air, Rooms, Seal, Wall};
use crate::{
    defs::Ticks,
    sim::{
        core::{Stir, World},
        map::Pos,
    },
};

/// How often a room that is open to the sky is reckoned.
pub const GUST: Ticks = Ticks::MINUTE;
/// In that time it loses this part of its air, and a little more so that there is an end.
const GUST_TAKES: (u32, Air) = (7, Air(20_000));
/// By then the vents to a breached room have slammed shut, whatever is behind them.
const VENTS_SHUT: Ticks = Ticks::HOUR;
/// A smaller difference moves no air, so that rooms settle.
const STILL: u32 = 2000;
/// As so many tiles, which no room's air makes a difference to.
const OUTDOORS: u64 = 1_000_000;

/// Lets a room's air out through its doors and vents, to whatever has less.
pub fn give(world: &mut World, key: Pos, time: Ticks) {
    let Some(room) = world.part::<Rooms>().all.get(&key).filter(|room| room.seal == Seal::Whole) else { return };
    let kept = Air(Air::FULL.0 / 100 * world.defs.rules.shares_air_above);
    let needs_it_all = room.serves > 0 && room.people >= room.serves;
    for wall in SmallVec::<[Wall; 4]>::from_iter(room.openings().copied()) {
        let is_a_vent = wall.kind.is_some_and(|kind| world.defs[kind].is_a_vent());
        match rooms::at(world, wall.beyond) {
            // People who have no air to spare keep their doors shut tight.
            _ if needs_it_all && !is_a_vent => {}
            Some(next) if next.seal == Seal::Whole => flow(world, key, Some(next.tiles[0]), wall.passes, time, kept),
            _ if is_a_vent || world.map.is_sealed(wall.beyond) => {}
            _ => flow(world, key, None, wall.passes, time, kept),
        }
    }
}

/// From one room to another, or to the outside. The first keeps at least so much.
fn flow(world: &mut World, from: Pos, to: Option<Pos>, passes: u32, time: Ticks, kept: Air) {
    let state = |key| world.part::<Rooms>().all.get(&key).map(|room| (u64::from(room.air.0), room.tiles.len() as u64));
    let (Some((high, size)), (low, other_size)) =
        (state(from), to.and_then(state).unwrap_or((kept.0.into(), OUTDOORS)))
    else {
        return;
    };
    let difference = high.min(Air::FULL.0.into()).saturating_sub(low);
    // In millionths of a tile's air.
    let moved = (difference * u64::from(passes) * u64::from(time.0) / u64::from(world.defs.rules.tile_air.0))
        .min(high.saturating_sub(low) * size * other_size / (size + other_size))
        .min(difference * other_size)
        .min(high.saturating_sub(kept.0.into()) * size);
    if difference < STILL.into() || moved < size {
        return;
    }
    change(world, from, Air((high - moved / size) as u32));
    if let Some(to) = to {
        change(world, to, Air((low + moved / other_size) as u32));
    }
}

/// Sets a room's air, and has it and its neighbours looked at next time.
pub fn change(world: &mut World, key: Pos, air: Air) {
    let Some(room) = world.part::<Rooms>().all.get(&key) else { return };
    let next_door = room.openings().filter_map(|wall| rooms::key_at(world, wall.beyond));
    let keys: SmallVec<[Pos; 8]> = next_door.chain([key]).collect();
    world.part_mut::<Rooms>().air_unsettled.extend(keys);
    rooms::set_air(world, key, air);
}

/// Empties the rooms that are breached or vented. A breach also draws through the vents that lead to it.
pub fn drain(world: &mut World) {
    for key in world.part::<Rooms>().draining.clone() {
        let Some(room) = world.part::<Rooms>().all.get(&key).cloned() else { continue };
        let air = Air(room.air.0.saturating_sub(room.air.0 / GUST_TAKES.0 + GUST_TAKES.1.0));
        change(world, key, air);
        let Seal::Breached(since) = room.seal else { continue };
        for wall in room.openings() {
            if let Some(next) =
                rooms::at(world, wall.beyond).filter(|next| next.seal == Seal::Whole).map(|next| next.tiles[0])
                && wall.kind.is_some_and(|kind| world.defs[kind].is_a_vent())
            {
                flow(world, next, Some(key), wall.passes, GUST, Air::NONE);
            }
        }
        if air == Air::NONE || world.now() - since >= VENTS_SHUT {
            rooms::take(world, key);
        }
        // From here on, whoever is still in it breathes from a mask.
        if room.air.percent() >= world.defs.rules.thin_air && !rooms::has_a_last_breath(world, key) {
            for unit in Vec::from_iter(rooms::units_on(world, &room.tiles)) {
                world.stir(Stir::Rouse(unit));
            }
        }
    }
}
