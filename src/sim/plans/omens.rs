//! What draws trouble, and how it is foretold.

use crate::{
    defs::{BuildingDef, ItemDef, Ticks},
    sim::world::{Omen, Sign, World},
};

/// Goods, what the buildings cost, and people.
pub fn wealth(world: &World) -> u64 {
    let defs = &world.defs;
    let goods = defs.all::<ItemDef>().map(|(item, def)| def.worth * world.tally(item).total);
    let price =
        |def: &BuildingDef| def.cost.iter().map(|(item, count)| defs[item].worth * u64::from(count)).sum::<u64>();
    let buildings = defs.all().map(|(kind, def)| price(def) * world.buildings().count(Sign::Built(kind)) as u64);
    goods.chain(buildings).sum::<u64>() + defs.rules.colonist_worth * world.crew().roster.len() as u64
}

/// "Raid in 8h".
pub fn headline(world: &World, omen: Omen) -> String {
    let left = omen.due - world.now();
    let left = if left > Ticks::HOUR { Ticks(left.0.next_multiple_of(Ticks::HOUR.0)) } else { left };
    format!("{} in {left}", world.defs[omen.event].name)
}

/// "Raid in 8h: 3 from the west".
pub fn forecast(world: &World, omen: Omen) -> String {
    let party = format!(": {} from the {}", omen.raiders, omen.at.bearing(world.colony.home));
    headline(world, omen) + if omen.raiders > 0 { &party } else { "" }
}
