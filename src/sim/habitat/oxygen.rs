//! Generators fill rooms with air, and people breathe them empty.

use std::collections::BTreeMap;

use super::{
    air::{self, Breath},
    rooms::{self, Air, Rooms},
};
use crate::{
    defs::{BuildingDef, Ticks},
    sim::{
        core::{BuildingId, BuildingTag, Damage, Feature, Tone, World},
        map::Pos,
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
    let (output, was_emergency) = (output(world), air::is_emergency(world));
    let mut changes = Vec::new();
    for (&key, room) in &world.part::<Rooms>().all {
        let people = rooms::units_on(world, &room.tiles).filter(|&unit| world.is::<Breath>(unit)).count() as u32;
        let serves = output.get(&key).copied().unwrap_or(0);
        let gain = (i64::from(serves) - i64::from(people)) * i64::from(time.0);
        let holds = room.tiles.len() as i64 * i64::from(world.defs.rules.tile_air.0);
        changes.push((key, room.air.changed_by(gain, holds), serves, people));
    }
    let in_use = changes.iter().filter(|&&(_, air, serves, people)| serves > 0 || people > 0 && air > Air::NONE);
    world.part_mut::<Rooms>().stuffiest = in_use.min_by_key(|&&(_, air, ..)| air).map(|&(key, ..)| key);
    for (key, air, serves, people) in changes {
        rooms::set_air(world, key, air, serves, people);
    }
    if was_emergency && !air::is_emergency(world) {
        rouse_the_crew(world);
    }
}

/// An hour's wear.
pub fn wear(world: &mut World) {
    for id in generators(world) {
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
    if air::is_emergency(world) {
        rouse_the_crew(world);
    }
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

fn generators(world: &World) -> Vec<BuildingId> {
    let kinds = world.defs.all::<BuildingDef>().filter(|(_, def)| def.air > 0 && world.has(Feature::Air));
    let built = kinds.flat_map(|(kind, _)| world.buildings().sorted(BuildingTag::Built(kind)));
    built.filter(|&id| world.building(id).is_working()).collect()
}

/// How many people each room's generators serve.
fn output(world: &mut World) -> BTreeMap<Pos, u32> {
    let mut serves = BTreeMap::new();
    for id in generators(world) {
        if let Some(room) = rooms::adopt(world, world.entrance(id)) {
            *serves.entry(room).or_default() += world.def_of(id).air;
        }
    }
    serves
}
