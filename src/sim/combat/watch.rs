//! All that danger sets off within a tick, which is nothing while there is none.

use std::collections::BTreeSet;

use super::{
    fight::{self, FIGHT},
    flee, raiders, shots, threats,
};
use crate::{
    defs::{Faction, LONGEST_RANGE},
    sim::{
        core::{BuildingTag, Goal, Horizon, Rank, Stir, UnitId, World},
        work::{
            queue::{self, Entry, Queue},
            safety::{self, WAIT},
        },
    },
};

pub fn urge(world: &World, unit: UnitId, queue: &mut Queue) {
    if let Some(goal) = answer(world, unit) {
        queue.offer(Entry::of(world, goal));
    }
}

pub fn keep_time(world: &mut World) {
    shots::fade(world);
    let raiders = raiders::all(world);
    if world.has_hazards() {
        startle(world);
    }
    if world.buildings().has(BuildingTag::Armed) {
        fire_turrets(world, &raiders);
    }
}

/// What danger calls on a colonist to do, if anything.
fn answer(world: &World, unit: UnitId) -> Option<Goal> {
    if !world.has_hazards() || world.faction(unit) != Faction::Crew || !queue::would_take_up(world, unit, Rank::DANGER)
    {
        None
    } else if fight::is_called_for(world, unit) {
        Some(Goal::of(&FIGHT))
    } else if safety::is_in_harms_way(world, unit) {
        Some(flee::of(unit))
    } else {
        None
    }
}

fn startle(world: &mut World) {
    for unit in near_hazards(world, Horizon::Now, 0) {
        let is_waiting = world.goal_of(unit).is_some_and(|goal| goal.is(&WAIT));
        if answer(world, unit).is_some() || is_waiting && safety::is_in_harms_way(world, unit) {
            world.stir(Stir::Rouse(unit));
        }
    }
    if world.now().is_every(threats::WATCH) {
        for unit in near_hazards(world, Horizon::Soon, safety::LOOKOUT) {
            safety::look_ahead(world, unit);
        }
    }
}

/// The colonists within so many steps of what any hazard reaches.
fn near_hazards(world: &World, horizon: Horizon, margin: u32) -> Vec<UnitId> {
    let mut near = Vec::new();
    for hazard in world.hazards(world.map.bounds(), horizon) {
        near.extend(
            world.members_in(Faction::Crew, world.around(hazard.at, hazard.reach + margin)).map(|(_, unit)| unit),
        );
    }
    near.sort_unstable();
    near.dedup();
    near
}

fn fire_turrets(world: &mut World, raiders: &[UnitId]) {
    let mut turrets = BTreeSet::new();
    for &raider in raiders {
        turrets.extend(
            world.buildings().within(world.around(world.body(raider).at, LONGEST_RANGE as u32), BuildingTag::Armed),
        );
    }
    for (at, turret) in turrets {
        if let Some(weapon) = world.def_of(turret).weapon
            && world.now().is_every(weapon.reload)
            && let Some(target) = shots::raider_in_sight(world, at, weapon)
        {
            shots::fire(world, &world.def_of(turret).name.clone(), at, weapon, target);
        }
    }
}
