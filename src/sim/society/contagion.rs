//! Illness spreads to whoever shares a room's air, through vents too.

use std::collections::BTreeMap;

use crate::sim::{
    core::{Feature, UnitId, World},
    habitat::{air, rooms},
    people::{
        ailments::{self, Ailing},
        gear,
    },
};

/// An hour. A room is no more catching for having many sick in it.
pub fn pass(world: &mut World) {
    if !world.has(Feature::Illness) {
        return;
    }
    let mut tainted = BTreeMap::new();
    for sick in world.units_with::<Ailing>() {
        let Some(key) = rooms::key_at(world, world.body(sick).at).filter(|&key| air::suits(world, key)) else {
            continue;
        };
        for it in ailments::of(world, sick).into_iter().filter(|it| world.defs[it.kind].spreads > 0) {
            if !tainted.contains_key(&(key, it.kind)) {
                tainted.extend(rooms::sharing_air(world, key).into_iter().map(|joined| ((joined, it.kind), sick)));
            }
        }
    }
    for ((key, kind), sick) in tainted {
        let mut inside =
            Vec::from_iter(rooms::at(world, key).into_iter().flat_map(|room| rooms::units_on(world, &room.tiles)));
        inside.sort_unstable();
        for unit in inside {
            if world.colony.dice.below(100) < world.defs[kind].spreads && !gear::filters_the_air(world, unit) {
                ailments::strike(world, unit, kind, Some(sick));
            }
        }
    }
}

/// Those who could pass something on.
pub fn the_ill(world: &World) -> Vec<UnitId> {
    let mut ill = world.units_with::<Ailing>();
    ill.retain(|&unit| ailments::has_any(world, unit, |_, def| def.spreads > 0));
    ill
}
