//! One grid, no wires. It is reckoned by kinds of building, and a shortage stops the least vital first.

use std::cmp::Reverse;

use crate::{
    defs::{BuildingDef, BuildingKind, Ticks},
    sim::world::{Feature, Power, Sign, World},
};

/// From this rank up, the night's charge is held back for a building.
pub const LIFE_SUPPORT: u8 = 5;

fn on_grid(world: &World, kind: BuildingKind) -> u64 {
    (world.buildings().count(Sign::Lit(kind)) + world.buildings().count(Sign::Dark(kind))) as u64
}

fn total(world: &World, each: impl Fn(&BuildingDef) -> u32) -> u64 {
    let wired = world.defs.all::<BuildingDef>().filter(|(_, def)| def.is_wired());
    wired.map(|(kind, def)| u64::from(each(def)) * on_grid(world, kind)).sum()
}

pub fn night(world: &World) -> Ticks {
    Ticks(Ticks::DAY.0 - (world.defs.rules.sunset.0 - world.defs.rules.sunrise.0))
}

/// Whether the sun is up, and how long until that changes.
fn sky(world: &World) -> (bool, Ticks) {
    let (rules, time) = (&world.defs.rules, world.colony.clock.time());
    let is_day = (rules.sunrise..rules.sunset).contains(&time);
    let change = if is_day { rules.sunset } else { rules.sunrise };
    (is_day, Ticks((change.0 + Ticks::DAY.0 - time.0) % Ticks::DAY.0))
}

/// A colony begins with its batteries full.
pub fn fill(world: &mut World) {
    world.colony.power.charge = u64::MAX;
    share(world, Ticks(1));
}

pub fn pass(world: &mut World, time: Ticks) {
    let power = &mut world.colony.power;
    power.charge = (power.charge.saturating_add(power.made.saturating_mul(time.0.into())))
        .saturating_sub(power.used.saturating_mul(time.0.into()));
    share(world, time);
}

/// Decides what has power for the next `step`.
pub fn share(world: &mut World, step: Ticks) {
    if !world.has(Feature::Power) {
        return;
    }
    let (is_day, until_change) = sky(world);
    let light = if is_day { 100 - world.weather().map(|(_, event)| event.dims).max().unwrap_or(0) } else { 0 };
    let made = total(world, |def| def.generates * if def.solar { light } else { 100 }) / 100;
    let capacity = total(world, |def| def.battery) * u64::from(Ticks::HOUR.0);
    let charge = world.colony.power.charge.min(capacity);

    // Life support may empty the batteries. The rest share what it will not need before the next dawn,
    // and none of their charge while a storm is coming or here.
    let vital = total(world, |def| if def.vital >= LIFE_SUPPORT { def.power } else { 0 });
    let steady = total(world, |def| if def.solar { 0 } else { def.generates });
    let story = &world.colony.story;
    let is_stormy =
        story.omens.iter().map(|omen| &omen.event).chain(story.weather.keys()).any(|&event| world.defs[event].dims > 0);
    let nightly = if is_day { vital.saturating_sub(steady) * u64::from(night(world).0) } else { 0 };
    let held_back = if vital > steady && is_stormy { capacity } else { nightly.min(capacity) };
    let spare = (charge as i64 - held_back as i64).div_euclid(until_change.max(step).0.into());
    let (for_life, for_all) =
        (made + charge / u64::from(step.0), made.min(steady).max(made.saturating_add_signed(spare)));

    let mut kinds: Vec<_> = world.defs.ids::<BuildingDef>().filter(|&kind| world.defs[kind].is_wired()).collect();
    kinds.sort_by_key(|&kind| Reverse(world.defs[kind].vital));
    let (mut granted, mut used) = (0, 0);
    for kind in kinds {
        let (each, all) = (u64::from(world.defs[kind].power), on_grid(world, kind));
        let budget = if world.defs[kind].vital >= LIFE_SUPPORT { for_life } else { for_all };
        let lit = budget.saturating_sub(granted).checked_div(each).map_or(all, |most| most.min(all));
        light_up(world, kind, lit as usize);
        granted += each * lit;
        used += each * drawing(world, kind);
    }
    world.colony.power = Power { made, used, charge, capacity };
}

/// A workplace draws power only while it is staffed.
fn drawing(world: &World, kind: BuildingKind) -> u64 {
    let is_staffed = |&(_, id): &(_, _)| world.ledger().places_in(id).next().is_some();
    match world.defs[kind].work {
        Some(_) => world.buildings().unordered(Sign::Lit(kind)).filter(is_staffed).count() as u64,
        None => world.buildings().count(Sign::Lit(kind)) as u64,
    }
}

/// Switches buildings of a kind on or off until so many are lit.
fn light_up(world: &mut World, kind: BuildingKind, wanted: usize) {
    let lit = world.buildings().count(Sign::Lit(kind));
    if lit != wanted {
        let dark = lit > wanted;
        let switched = world.buildings().sorted(if dark { Sign::Lit(kind) } else { Sign::Dark(kind) });
        switched
            .into_iter()
            .take(lit.abs_diff(wanted))
            .for_each(|id| world.edit_building(id, |building| building.dark = dark));
    }
}
