//! Generators fill rooms with air, and people breathe them empty.

use std::collections::BTreeMap;

use super::{
    air::{self, Breath},
    airflow, fire,
    rooms::{self, Air, RECOVERY_PERCENT, Rooms, Seal},
};
use crate::{
    defs::{BuildingDef, Ticks},
    sim::{
        core::{BuildingId, BuildingTag, Damage, Feature, Stir, Tone, World},
        map::{Pos, TileAir},
    },
};

/// A colony begins with air wherever it has a generator, or a vent to one.
pub fn fill(world: &mut World) {
    for key in output(world).into_keys() {
        for key in rooms::sharing_air(world, key) {
            rooms::set_air(world, key, Air::FULL);
        }
    }
    pass(world, Ticks(0));
}

/// Only the rooms with a generator, a fire or people in them, and those whose air is still on the move, are looked at.
pub fn pass(world: &mut World, time: Ticks) {
    if !world.has(Feature::Air) {
        return;
    }
    let (output, people, was_gone) = (output(world), head_count(world), air::is_gone(world));
    let was_filling = was_gone && world.part::<Rooms>().all.values().any(|room| room.serves > 0);
    let flames = fire::by_room(world);
    let mut keys = std::mem::take(&mut world.part_mut::<Rooms>().air_unsettled);
    keys.extend(output.keys().chain(people.keys()).chain(flames.keys()));
    let before: Vec<_> = keys.iter().filter_map(|&key| Some((key, rooms::closed_at(world, key)?.air))).collect();
    // What is made comes first, and for a moment may be more than a room holds. So a small room can feed large ones.
    let (tile_air, ticks) = (i64::from(world.defs.rules.tile_air.0), i64::from(time.0));
    for (&key, &serves) in &output {
        rooms::edit(world, key, |room| {
            if room.seal == Seal::Whole {
                room.air = room.air.changed_by(i64::from(serves) * ticks, room.tiles.len() as i64 * tile_air);
            }
        });
    }
    for &(key, _) in &before {
        airflow::give(world, key, time);
    }
    let mut in_use = Vec::new();
    for (key, was) in before {
        let Some(room) = rooms::at(world, key) else { continue };
        let (serves, people) = (output.get(&key).copied().unwrap_or(0), people.get(&key).copied().unwrap_or(0));
        // Where the air is too thin, people breathe from their masks.
        let burnt = flames.get(&key).map_or(0, |&tiles| tiles as i64) * i64::from(world.defs.rules.fire_breathes);
        let used = burnt + if room.is_breathable { i64::from(people) } else { 0 };
        let air = room.air.changed_by(-used * ticks, room.tiles.len() as i64 * tile_air).min(Air::FULL);
        if serves > 0 || people > 0 && room.is_breathable {
            in_use.push((air, key));
        }
        rooms::edit(world, key, |room| {
            (room.serves, room.people) = (serves, people);
            room.is_losing_air = if time == Ticks(0) { room.is_losing_air } else { air < was };
        });
        if air == was {
            rooms::edit(world, key, |room| room.air = air);
        } else {
            airflow::change(world, key, air);
        }
        // It must be seen once more, if only to find that they have gone.
        if serves > 0 || people > 0 || time == Ticks(0) {
            world.part_mut::<Rooms>().air_unsettled.insert(key);
        }
    }
    world.part_mut::<Rooms>().stuffiest = in_use.into_iter().min().map(|(_, key)| key);
    if was_gone && (!air::is_gone(world) || !was_filling && !output.is_empty()) {
        rooms::doubt_the_ways(world);
        rouse_the_crew(world);
    }
}

/// While there is no air, everyone must know at once of a room that has begun to fill.
pub fn notice_repairs(world: &mut World) {
    if air::is_gone(world) {
        pass(world, Ticks(0));
    }
}

/// An hour's wear.
pub fn wear(world: &mut World) {
    for id in working(world) {
        let wear = world.def_of(id).wear.0;
        world.edit_building(id, |building| building.damage = building.damage.worn_by(wear));
        if world.building(id).damage >= Damage::WORN_OUT {
            let news = format!("{} has worn out, and makes no air.", world.def_of(id).name);
            world.record(Tone::Danger, news, Some(world.entrance(id)));
        }
    }
}

/// The room around a tile can no longer be breathed in.
pub fn lost(world: &mut World, at: Pos) {
    if !air::is_needed(world) {
        return;
    }
    // A room that nobody uses, such as an airlock, may well run out.
    if rooms::closed_at(world, at)
        .is_some_and(|room| room.seal == Seal::Vented || room.serves + room.people + room.interior.beds == 0)
    {
        return world.stir(Stir::Lives);
    }
    let cause = if world.map.room_size(at).is_some() { "has run out of air" } else { "is breached" };
    world.record(Tone::Danger, format!("The room at {at} {cause}."), Some(at));
    world.stir(Stir::Lives);
}

/// There is air everywhere, and rooms no longer matter.
pub fn finish_the_sky(world: &mut World) {
    world.colony.without.insert(Feature::Air);
    for key in world.part::<Rooms>().all.keys().copied().collect::<Vec<_>>() {
        rooms::edit(world, key, |room| (room.serves, room.people, room.is_losing_air) = (0, 0, false));
        rooms::set_air(world, key, Air::NONE);
    }
    rouse_the_crew(world);
}

fn rouse_the_crew(world: &mut World) {
    for id in world.crew().roster.clone() {
        world.set_alarm(id, world.now());
    }
}

/// Those that stand and that the crew can get to, working or not.
pub fn generators(world: &World) -> Vec<BuildingId> {
    all(world).filter(|&id| world.crew_reaches(world.entrance(id))).collect()
}

fn all(world: &World) -> impl Iterator<Item = BuildingId> {
    let kinds = world.defs.all::<BuildingDef>().filter(|(_, def)| def.air > 0 && world.has(Feature::Air));
    kinds.flat_map(|(kind, _)| world.buildings().sorted(BuildingTag::Built(kind)))
}

fn working(world: &World) -> Vec<BuildingId> {
    all(world).filter(|&id| world.building(id).is_working()).collect()
}

pub fn is_in_a_room(world: &World, generator: BuildingId) -> bool {
    let at = world.entrance(generator);
    world.map.air(at) != TileAir::None || world.map.room_size(at).is_some()
}

/// How long until a generator has worn out, if it wears.
pub fn life_left(world: &World, generator: BuildingId) -> Option<Ticks> {
    let left = Damage::WORN_OUT.0.saturating_sub(world.building(generator).damage.0);
    let hours = if left == 0 { 0 } else { left.checked_div(world.def_of(generator).wear.0)? };
    Some(Ticks::up_to_the_longest(u64::from(hours) * u64::from(Ticks::HOUR.0)))
}

/// How long a room with so much air takes until it can be breathed in again.
pub fn time_to_fill(world: &World, tiles: u32, percent: u32, serves: u32) -> Ticks {
    let lacking = (world.defs.rules.thin_air + RECOVERY_PERCENT).saturating_sub(percent);
    let air = u64::from(tiles) * u64::from(world.defs.rules.tile_air.0) * u64::from(lacking) / 100;
    Ticks::up_to_the_longest(air.checked_div(serves.into()).unwrap_or(u64::MAX))
}

/// How many breathe in each room.
fn head_count(world: &World) -> BTreeMap<Pos, u32> {
    let mut counts = BTreeMap::new();
    for unit in world.units_with::<Breath>() {
        let at = world.body(unit).at;
        if let Some(key) =
            Some(at).filter(|&at| world.map.air(at) != TileAir::None).and_then(|at| rooms::key_at(world, at))
        {
            *counts.entry(key).or_default() += 1;
        }
    }
    counts
}

/// How many people each room's generators serve.
fn output(world: &mut World) -> BTreeMap<Pos, u32> {
    let mut serves = BTreeMap::new();
    for id in working(world) {
        if let Some(room) = rooms::adopt(world, world.entrance(id)) {
            *serves.entry(room).or_default() += world.def_of(id).air;
        }
    }
    serves
}
