//! One grid, no wires. A shortage stops the least vital first.

use std::cmp::Reverse;

use crate::{
    defs::{BuildingDef, BuildingKind, Ticks},
    sim::plans::{
        self,
        grid::{LIFE_SUPPORT, night, nightly_draw, sky},
    },
    sim::world::{Feature, Power, Sign, World},
};

fn on_grid(world: &World, kind: BuildingKind) -> u64 {
    (world.buildings().count(Sign::Lit(kind)) + world.buildings().count(Sign::Dark(kind))) as u64
}

fn total(world: &World, each: impl Fn(&BuildingDef) -> u32) -> u64 {
    let wired = world.defs.all::<BuildingDef>().filter(|(_, def)| def.is_wired());
    wired.map(|(kind, def)| u64::from(each(def)) * on_grid(world, kind)).sum()
}

/// A colony begins with its batteries full.
pub fn fill(world: &mut World) {
    world.colony.power.charge = if world.has(Feature::Power) { u64::MAX } else { 0 };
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
    let (draw, steady) =
        (nightly_draw(|each| total(world, each)), total(world, |def| if def.solar { 0 } else { def.generates }));
    let story = &world.colony.story;
    let is_stormy =
        story.omens.iter().map(|omen| &omen.event).chain(story.weather.keys()).any(|&event| world.defs[event].dims > 0);
    let nightly = if is_day { draw * u64::from(night(world).0) } else { 0 };
    let held_back = if draw > 0 && is_stormy { capacity } else { nightly.min(capacity) };
    let spare = (charge as i64 - held_back as i64).div_euclid(until_change.max(step).0.into());
    let (for_life, for_all) =
        (made + charge / u64::from(step.0), made.min(steady).max(made.saturating_add_signed(spare)));

    let mut kinds: Vec<_> = world.defs.ids::<BuildingDef>().filter(|&kind| world.defs[kind].power > 0).collect();
    kinds.sort_by_key(|&kind| Reverse(world.defs[kind].vital));
    let (mut granted, mut used) = (0, 0);
    for kind in kinds {
        let (each, is_workplace) = (u64::from(world.defs[kind].power), world.defs[kind].work.is_some());
        let budget = if world.defs[kind].vital >= LIFE_SUPPORT { for_life } else { for_all };
        // Those that are lit stay lit.
        for id in [Sign::Lit(kind), Sign::Dark(kind)].map(|sign| world.buildings().sorted(sign)).concat() {
            let dark = granted + each > budget;
            if dark != world.building(id).dark {
                world.edit_building(id, |building| building.dark = dark);
            }
            // A workplace holds power only if it could run, and draws it only while it is staffed.
            if !dark && (!is_workplace || plans::stoppage(world, id).is_none()) {
                granted += each;
                used += if is_workplace && world.ledger().places_in(id).next().is_none() { 0 } else { each };
            }
        }
    }
    world.colony.power = Power { made, used, charge, capacity };
}
