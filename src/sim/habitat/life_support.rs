//! Whether the grid keeps the air coming, and why not.

use super::{power, sun};
use crate::{
    defs::{BuildingDef, BuildingKind, Ticks},
    sim::{
        core::{Feature, World},
        economy::research,
    },
};

/// Below this percentage, panels are not worth building.
pub const WEAK_SUN: u32 = 50;

#[derive(Clone, Copy, PartialEq)]
pub enum Shortfall {
    Generation,
    Storage,
}

/// Why the grid could not keep the air coming through a whole day, if it could not, were it `without` one building.
pub fn lack_for_air(world: &World, without: Option<&BuildingDef>) -> Option<Shortfall> {
    lack_in(world, sun::of_the_season(world), without)
}

/// The same with so much sunlight, in percent.
pub fn lack_in(world: &World, sunlight: u32, without: Option<&BuildingDef>) -> Option<Shortfall> {
    let draw = power::draw_for_air(world);
    let left =
        |each: &dyn Fn(&BuildingDef) -> u32| power::total(world, each).saturating_sub(without.map_or(0, each).into());
    let by_night = draw.saturating_sub(left(&power::made_without_sun));
    if !world.has(Feature::Power) {
        None
    } else if left(&|def| power::made_in(def, sunlight)) / 100 < draw + by_night {
        Some(Shortfall::Generation)
    } else if left(&|def| def.battery) < by_night * u64::from(sun::night(world).0 / Ticks::HOUR.0) {
        Some(Shortfall::Storage)
    } else {
        None
    }
}

/// The kind to build for more power: one that needs no sun while that is weak, and otherwise one that needs no fuel.
pub fn best_source(world: &World, sunlight: u32) -> Option<BuildingKind> {
    let suits =
        |def: &BuildingDef| def.generates > 0 && if sunlight < WEAK_SUN { !def.solar } else { def.fuel.is_empty() };
    research::first_buildable(world, suits).or_else(|| research::first_buildable(world, |def| def.generates > 0))
}

/// Why life support has none, to end a sentence with.
pub fn explain_shortage(world: &World) -> &'static str {
    let power = world.colony.power;
    if power::total(world, |def| def.generates) == 0 {
        "nothing makes any"
    } else if sun::is_up(world) && sun::light(world) < 100 {
        "the sun is dimmed, and no charge is left"
    } else if sun::is_up(world) || power.made > 0 {
        "too little is made"
    } else if power.capacity == 0 {
        "it is night, and there is no battery"
    } else {
        "it is night, and the batteries are empty"
    }
}
