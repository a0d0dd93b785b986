//! The temperature of rooms. Each moves towards that of what is around it, less what its machines add or take.

use std::collections::BTreeMap;

use super::{
    climate,
    rooms::{self, Room, Rooms, Warmth},
};
use crate::{
    defs::{BuildingDef, Celsius},
    sim::{
        core::{BuildingId, Feature, World},
        map::Pos,
    },
};

/// In an hour a room goes this part of the way.
const LAG: i32 = 3;
/// How much heat passes a tile of wall, and of one with another behind it.
const WALL: i64 = 4;
const DOUBLE_WALL: i64 = 1;
const FLOOR_TILES_A_WALL: i64 = 10;
/// So many walls lose as much heat as a door does for each person's air that it passes, and a vent at most.
const THROUGH_A_DOOR: u32 = 3;
const THROUGH_A_VENT: u32 = 60;

pub fn at(world: &World, tile: Pos) -> Celsius {
    rooms::closed_at(world, tile).map_or_else(|| climate::outdoors(world), |room| room.warmth.rounded())
}

/// An hour. Only rooms with a machine in them, and those whose heat is still on the move, are looked at.
pub fn pass(world: &mut World) {
    let mut machines: BTreeMap<Pos, Vec<BuildingId>> = BTreeMap::new();
    for id in world.built_that(|def| def.warms != 0) {
        if let Some(key) = rooms::key_at(world, world.entrance(id)) {
            machines.entry(key).or_default().push(id);
        }
    }
    let mut keys = std::mem::take(&mut world.part_mut::<Rooms>().heat_unsettled);
    keys.extend(machines.keys());
    for key in keys {
        let Some(room) = rooms::closed_at(world, key) else { continue };
        let running = machines.get(&key).into_iter().flatten().filter(|&&id| is_running(world, id));
        let step = (settles_at(world, room, running.map(|&id| world.def_of(id))).0 - room.warmth.0) / LAG;
        if step.abs() > 1 {
            let next_door = room.interior.walls.iter().filter_map(|wall| rooms::key_at(world, wall.beyond));
            let keys: Vec<_> = next_door.chain([key]).collect();
            world.part_mut::<Rooms>().heat_unsettled.extend(keys);
            rooms::edit(world, key, |room| room.warmth.0 += step);
        }
    }
}

/// A workplace is warm only while someone is at it.
fn is_running(world: &World, id: BuildingId) -> bool {
    world.building(id).is_working()
        && (world.def_of(id).work.is_none() || world.ledger().places_in(id).next().is_some())
}

/// Where a room would end up with these machines, if all around it stayed as it is.
pub fn settles_at<'a>(world: &World, room: &Room, machines: impl Iterator<Item = &'a BuildingDef> + Clone) -> Warmth {
    let (outdoors, rock) = (Warmth::from(climate::mean(world)), Warmth::from(world.defs.rules.underground));
    let floor = WALL + room.tiles.len() as i64 * WALL / FLOOR_TILES_A_WALL;
    let (mut loss, mut sum) = (floor, floor * i64::from(rock.0));
    for wall in &room.interior.walls {
        let through = |passes: u32| WALL * i64::from(1 + (THROUGH_A_DOOR * passes).min(THROUGH_A_VENT));
        let (beyond, weight) = match (wall.kind, rooms::closed_at(world, wall.beyond)) {
            (_, Some(next)) => (next.warmth, through(wall.passes)),
            (None, None) => (rock, WALL),
            (Some(_), None) if world.map.contains(wall.beyond) && world.map.is_sealed(wall.beyond) => {
                (outdoors, DOUBLE_WALL)
            }
            (Some(kind), None) if world.defs[kind].is_a_vent() => (outdoors, WALL),
            (Some(_), None) => (outdoors, through(wall.passes)),
        };
        (loss, sum) = (loss + weight, sum + weight * i64::from(beyond.0));
    }
    let effect = |def: &BuildingDef| i64::from(def.warms) * 100 * WALL / loss;
    let mut settled = sum / loss + machines.clone().filter(|def| def.thermostat.is_none()).map(effect).sum::<i64>();
    for def in machines {
        let Some(limit) = def.thermostat.map(|limit| i64::from(Warmth::from(limit).0)) else { continue };
        settled += (limit - settled).clamp(effect(def).min(0), effect(def).max(0));
    }
    Warmth(settled.clamp(-20_000, 20_000) as i32)
}

/// Whether a heater or a cooler has nothing to do, and so draws no power.
pub fn is_resting(world: &World, id: BuildingId) -> bool {
    let def = world.def_of(id);
    def.thermostat.is_some()
        && rooms::closed_at(world, world.entrance(id))
            .is_none_or(|room| settles_at(world, room, [def].into_iter()) == settles_at(world, room, [].into_iter()))
}

/// By how many degrees a temperature is outside a range: below 0 for too cold.
pub fn excess(temperature: Celsius, [least, most]: [Celsius; 2]) -> i32 {
    temperature.0 - temperature.0.clamp(least.0, most.0)
}

/// The first room with beds that will be too cold with all the heaters that it has, or is to have.
pub fn too_cold_to_sleep_in(world: &World) -> Option<&Room> {
    let least = world.defs.rules.comfortable[0];
    if !world.has(Feature::Heat) || climate::mean(world) >= least {
        return None;
    }
    let is_too_cold = |room: &&Room| {
        let inside = room.tiles.iter().filter_map(|&at| world.building_at(at).filter(|&id| world.entrance(id) == at));
        let heaters: Vec<_> =
            inside.map(|id| world.def_of(id)).filter(|def| def.warms > 0 && def.work.is_none()).collect();
        settles_at(world, room, heaters.into_iter()).rounded() < least
    };
    let lived_in = world.part::<Rooms>().all.values().filter(|room| room.interior.beds > 0 && room.is_breathable);
    lived_in.filter(|room| room.warmth.rounded() < least).find(is_too_cold)
}
