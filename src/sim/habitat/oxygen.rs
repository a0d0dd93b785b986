//! Generators fill rooms with air, and people breathe them empty.

use std::collections::BTreeMap;

use super::{
    air::{self, Breath},
    rooms::{self, Air, RECOVERY_PERCENT, Rooms},
};
use crate::{
    defs::{BuildingDef, Ticks},
    sim::{
        core::{BuildingId, BuildingTag, Damage, Feature, Stir, Tone, World},
        map::{Pos, TileAir},
    },
};

/// A colony begins with air wherever it has a generator.
pub fn fill(world: &mut World) {
    for (room, serves) in output(world) {
        rooms::set_air(world, room, Air::FULL, serves, 0);
    }
    pass(world, Ticks(0));
}

pub fn pass(world: &mut World, time: Ticks) {
    let (output, was_gone) = (output(world), air::is_gone(world));
    let was_filling = was_gone && world.part::<Rooms>().all.values().any(|room| room.serves > 0);
    let mut changes = Vec::new();
    for (&key, room) in &world.part::<Rooms>().all {
        let people = rooms::units_on(world, &room.tiles).filter(|&unit| world.is::<Breath>(unit)).count() as u32;
        let serves = output.get(&key).copied().unwrap_or(0);
        // Where the air is too thin, people breathe from their masks.
        let breathed = if room.is_breathable { people } else { 0 };
        let gain = (i64::from(serves) - i64::from(breathed)) * i64::from(time.0);
        let holds = room.tiles.len() as i64 * i64::from(world.defs.rules.tile_air.0);
        changes.push((key, room.air.changed_by(gain, holds), serves, people));
    }
    let in_use = changes
        .iter()
        .filter(|&&(_, air, serves, people)| serves > 0 || people > 0 && air.percent() >= world.defs.rules.thin_air);
    let stuffiest = in_use.min_by_key(|&&(_, air, ..)| air).map(|&(key, ..)| key);
    world.part_mut::<Rooms>().stuffiest = stuffiest;
    for (key, air, serves, people) in changes {
        rooms::set_air(world, key, air, serves, people);
    }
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
    let cause = if world.map.room_size(at).is_some() { "has run out of air" } else { "is breached" };
    world.record(Tone::Danger, format!("The room at {at} {cause}."), Some(at));
    world.stir(Stir::Lives);
}

/// There is air everywhere, and rooms no longer matter.
pub fn finish_the_sky(world: &mut World) {
    world.colony.without.insert(Feature::Air);
    for key in world.part::<Rooms>().all.keys().copied().collect::<Vec<_>>() {
        rooms::set_air(world, key, Air::NONE, 0, 0);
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
