//! The sun, and what a night asks of the batteries.

use crate::{
    defs::{BuildingDef, Ticks},
    sim::world::World,
};

/// From this rank up, the night's charge is held back for a building.
pub const LIFE_SUPPORT: u8 = 5;

pub fn night(world: &World) -> Ticks {
    Ticks(Ticks::DAY.0 - (world.defs.rules.sunset.0 - world.defs.rules.sunrise.0))
}

/// Whether the sun is up, and how long until that changes.
pub fn sky(world: &World) -> (bool, Ticks) {
    let (rules, time) = (&world.defs.rules, world.colony.clock.time());
    let is_day = (rules.sunrise..rules.sunset).contains(&time);
    let change = if is_day { rules.sunset } else { rules.sunrise };
    (is_day, Ticks((change.0 + Ticks::DAY.0 - time.0) % Ticks::DAY.0))
}

/// The power that life support needs beyond what is made without sun. `total` sums a figure over the buildings.
pub fn nightly_draw(total: impl Fn(fn(&BuildingDef) -> u32) -> u64) -> u64 {
    total(|def| if def.vital >= LIFE_SUPPORT { def.power } else { 0 })
        .saturating_sub(total(|def| if def.solar { 0 } else { def.generates }))
}
