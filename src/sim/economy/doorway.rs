//! Doors in walls that stand. The wall holds the air in until the door is there.

use crate::{
    defs::{BuildingDef, BuildingKind},
    sim::{
        core::{Bay, BuildingId, Damage, Stock, Target, World},
        map::Pos,
    },
};

pub fn is_a_door(def: &BuildingDef) -> bool {
    def.is_one_tile() && def.seals && !def.blocks()
}

/// Makes a wall the site of a door.
pub fn plan(world: &mut World, wall: BuildingId, door: BuildingKind) {
    world.edit_building(wall, |building| {
        building.replaces = Some(std::mem::replace(&mut building.kind, door));
        (building.built, building.to_demolish, building.damage) = (false, false, Damage::default());
    });
    let menders: Vec<_> = world.ledger().tenders(wall).collect();
    for task in menders {
        world.upset(task);
    }
    world.upset_jobs_about(Target::Building(wall));
}

/// Makes such a site a wall again, and leaves what was delivered beside it. Returns whether it was one.
pub fn give_up(world: &mut World, site: BuildingId) -> bool {
    let Some(wall) = world.building(site).replaces else { return false };
    finish_as(world, site, wall);
    true
}

/// Puts a door in rock or a wall at once, and for nothing.
pub fn cut(world: &mut World, at: Pos) {
    let door = world.defs.world.door;
    match world.building_at(at) {
        Some(id) => finish_as(world, id, door),
        None => _ = world.erect(door, at),
    }
}

fn finish_as(world: &mut World, id: BuildingId, kind: BuildingKind) {
    let materials = Stock::Bay(id, Bay::Site);
    for task in world.ledger().bringing_to(materials) {
        world.upset(task);
    }
    world.upset_jobs_about(Target::Building(id));
    let at = world.entrance(id);
    world.spill_all(materials, world.crew_side(at).unwrap_or(at));
    world.edit_building(id, |building| building.kind = kind);
    world.raise(id);
}
