//! Rooms fill with air and are breathed empty, and people get out of one that fails.

use std::collections::BTreeMap;

use crate::{
    defs::{BuildingDef, Pressure, Ticks},
    sim::{
        map::Pos,
        plans::air,
        tasks,
        world::{Air, BuildingId, Damage, Feature, Goal, Sign, Stir, Tone, UnitId, World},
    },
};

fn generators(world: &World) -> Vec<BuildingId> {
    let kinds = world.defs.all::<BuildingDef>().filter(|(_, def)| def.air > 0 && world.has(Feature::Air));
    let built = kinds.flat_map(|(kind, _)| world.buildings().sorted(Sign::Built(kind)));
    built.filter(|&id| world.building(id).is_working()).collect()
}

/// How many people each room's generators serve.
fn supply(world: &mut World) -> BTreeMap<Pos, u32> {
    let mut serves = BTreeMap::new();
    for id in generators(world) {
        if let Some(room) = world.adopt_room(world.entrance(id)) {
            *serves.entry(room).or_default() += world.defs[world.building(id).kind].air;
        }
    }
    serves
}

/// A colony begins with air wherever it has a generator.
pub fn fill(world: &mut World) {
    supply(world).into_iter().for_each(|(room, serves)| world.set_air(room, Air::FULL, serves, 0));
    pass(world, Ticks(0));
}

pub fn pass(world: &mut World, time: Ticks) {
    let supply = supply(world);
    let changes: Vec<_> = (world.colony.rooms().iter())
        .map(|(&key, room)| {
            let people =
                world.colonists_in(room.bounds()).filter(|(at, _)| room.tiles.binary_search(at).is_ok()).count() as u32;
            let serves = supply.get(&key).copied().unwrap_or(0);
            let holds = room.tiles.len() as i64 * i64::from(world.defs.rules.tile_air.0);
            (
                key,
                room.air.changed_by((i64::from(serves) - i64::from(people)) * i64::from(time.0), holds),
                serves,
                people,
            )
        })
        .collect();
    let in_use = changes.iter().filter(|&&(_, air, serves, people)| serves > 0 || people > 0 && air > Air::NONE);
    world.colony.stuffiest = in_use.min_by_key(|&&(_, air, ..)| air).map(|change| change.0);
    let was_emergency = air::is_emergency(world);
    changes.into_iter().for_each(|(key, air, serves, people)| world.set_air(key, air, serves, people));
    if was_emergency && !air::is_emergency(world) {
        rouse_everyone(world);
    }
}

/// An hour's wear.
pub fn wear(world: &mut World) {
    for id in generators(world) {
        let def = &world.defs[world.building(id).kind];
        let (wear, name) = (def.wear.0, def.name.clone());
        world.edit_building(id, |building| building.damage = building.damage.worn_by(wear));
        if world.building(id).damage >= Damage::WORN_OUT {
            world.record(Tone::Danger, format!("{name} has worn out, and makes no air."), Some(world.entrance(id)));
        }
    }
}

pub fn lost(world: &mut World, at: Pos) {
    if !air::is_needed(world) {
        return;
    }
    let cause = if world.map.room_size(at).is_some() { "has run out of air" } else { "is breached" };
    world.record(Tone::Danger, format!("The room at {at} {cause}."), Some(at));
    if air::is_emergency(world) {
        rouse_everyone(world);
    }
}

pub fn rouse_everyone(world: &mut World) {
    world.crew().roster.clone().into_iter().for_each(|id| world.set_alarm(id, world.now()));
}

/// Whoever was in a room that has lost its air makes for another, if there is one.
pub fn gasp(world: &mut World, id: UnitId) {
    let Some(task) = world.find(id).map(|unit| unit.task) else { return };
    world.stir(Stir::Rouse(id));
    let goal = task.map(|task| world.task(task).goal);
    let is_occupied =
        matches!(goal, Some(Goal::Order(_) | Goal::Walk(_) | Goal::Leave | Goal::Fight | Goal::Flee | Goal::Raid));
    let can_go = !is_occupied && !world.is_raider(id) && world.is_own_master(id);
    if can_go && air::is_needed(world) && air::nearest(world, world.body(id).at).is_some() {
        tasks::give(world, id, Goal::Need(world.defs.rules.breath, Pressure::Urgent));
    }
}

/// The sky is finished, and rooms no longer matter.
pub fn finish_the_sky(world: &mut World) {
    world.colony.without.insert(Feature::Air);
    let rooms: Vec<_> = world.colony.rooms().keys().copied().collect();
    rooms.into_iter().for_each(|room| world.set_air(room, Air::NONE, 0, 0));
    let breath = world.defs.rules.breath;
    for id in world.crew().roster.clone() {
        let now = world.now();
        world.life_mut(id).needs.entry(breath).and_modify(|mask| mask.add(now, 100));
    }
    rouse_everyone(world);
}
