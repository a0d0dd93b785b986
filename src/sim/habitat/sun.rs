//! Day and night.

use crate::{
    defs::{EventDef, Ticks},
    sim::core::World,
};

pub fn is_up(world: &World) -> bool {
    let rules = &world.defs.rules;
    (rules.sunrise..rules.sunset).contains(&world.colony.clock.time())
}

/// How long until it next rises or sets.
pub fn until_change(world: &World) -> Ticks {
    let change = if is_up(world) { world.defs.rules.sunset } else { world.defs.rules.sunrise };
    Ticks((change.0 + Ticks::DAY.0 - world.colony.clock.time().0) % Ticks::DAY.0)
}

pub fn night(world: &World) -> Ticks {
    Ticks(Ticks::DAY.0 - (world.defs.rules.sunset.0 - world.defs.rules.sunrise.0))
}

/// In percent.
pub fn light(world: &World) -> u32 {
    let dimmed = world.weather().map(|(_, event)| event.dims).max().unwrap_or(0);
    if is_up(world) { of_the_season(world) * (100 - dimmed) / 100 } else { 0 }
}

/// By day and in fair weather, in percent.
pub fn of_the_season(world: &World) -> u32 {
    world.season().map_or(100, |season| season.sunlight)
}

/// Whether something that cuts the power is coming, or here.
pub fn is_threatened(world: &World) -> bool {
    let cuts_power =
        |event: &EventDef| event.dims > 0 || event.halts.iter().any(|&kind| world.defs[kind].generates > 0);
    let coming = world.colony.announced.iter().map(|coming| &coming.event);
    coming.chain(world.colony.weather.keys()).any(|&event| cuts_power(&world.defs[event]))
}
