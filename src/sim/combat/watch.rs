//! All that danger sets off within a tick, which is nothing while there is none.

use std::collections::BTreeSet;

use super::{
    fight::{self, FIGHT},
    flee::FLEE,
    raiders, shots,
    threats::{self, Threat},
};
use crate::{
    defs::{Faction, LONGEST_RANGE},
    sim::{
        core::{BuildingTag, Goal, Rank, Stir, UnitId, World},
        work::queue::{self, Entry, Queue},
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
    startle(world, &raiders);
    if world.buildings().has(BuildingTag::Armed) {
        fire_turrets(world, &raiders);
    }
}

/// What danger calls on a colonist to do, if anything.
fn answer(world: &World, unit: UnitId) -> Option<Goal> {
    let is_calm = !world.has_any(Faction::Raiders) && world.colony.announced.is_empty();
    if is_calm || world.faction(unit) != Faction::Crew || !queue::would_take_up(world, unit, Rank::DANGER) {
        None
    } else if fight::is_called_for(world, unit) {
        Some(Goal::of(&FIGHT))
    } else if threats::is_in_danger(world, world.body(unit).at) {
        Some(Goal::of(&FLEE))
    } else {
        None
    }
}

fn startle(world: &mut World, raiders: &[UnitId]) {
    let mut near = Vec::new();
    for threat in raiders.iter().filter_map(|&unit| Threat::of_raider(world, unit)).chain(threats::blasts(world)) {
        near.extend(world.members_in(Faction::Crew, world.around(threat.at, threat.reach)).map(|(_, unit)| unit));
    }
    near.sort_unstable();
    near.dedup();
    for unit in near {
        if answer(world, unit).is_some() {
            world.stir(Stir::Rouse(unit));
        }
    }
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
            shots::fire(world, at, weapon, target);
        }
    }
}
