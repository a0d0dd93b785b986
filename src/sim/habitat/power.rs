//! Power needs no wires. A shortage stops the least vital first.

use std::cmp::Reverse;

use super::{
    heat, oxygen,
    rooms::{Room, Rooms},
    sun,
};
use crate::{
    defs::{BuildingDef, BuildingKind, Ticks},
    sim::{
        core::{Bay, BuildingTag, Feature, Power, Stack, Stock, World},
        economy::stoppage,
    },
};

/// From this rank up, the night's charge is held back for a building.
pub const LIFE_SUPPORT: u8 = 5;

/// How much power may be handed out.
struct Budget {
    for_life_support: u64,
    for_the_rest: u64,
    /// The charge would not keep the air coming for as long as the sun is away.
    is_tight: bool,
}

/// A colony begins with its batteries full.
pub fn fill(world: &mut World) {
    world.colony.power.charge = if world.has(Feature::Power) { u64::MAX } else { 0 };
    share(world, Ticks(1));
}

pub fn pass(world: &mut World, time: Ticks) {
    let power = &mut world.colony.power;
    let (made, used) = (power.made.saturating_mul(time.0.into()), power.used.saturating_mul(time.0.into()));
    power.charge = power.charge.saturating_add(made).saturating_sub(used);
    share(world, time);
}

/// Decides what has power for the next `step`.
pub fn share(world: &mut World, step: Ticks) {
    if !world.has(Feature::Power) {
        return;
    }
    let light = sun::light(world);
    let made = total(world, |def| made_in(def, light)) / 100;
    let capacity = total(world, |def| def.battery) * u64::from(Ticks::HOUR.0);
    let power = Power { made, used: 0, charge: world.colony.power.charge.min(capacity), capacity };
    let used = hand_out(world, &budget(world, power, step));
    world.colony.power = Power { used, ..power };
}

/// The power that life support needs beyond what is made without sun. `total` sums a figure over the buildings.
pub fn nightly_draw(total: impl Fn(fn(&BuildingDef) -> u32) -> u64) -> u64 {
    total(|def| if def.vital >= LIFE_SUPPORT { def.power } else { 0 }).saturating_sub(total(made_without_sun))
}

/// In hundredths, with so much sunlight in percent.
pub fn made_in(def: &BuildingDef, sunlight: u32) -> u32 {
    def.generates * if def.solar { sunlight } else { 100 }
}

/// An hour's fuel, for as many burners as the grid needs.
pub fn burn_fuel(world: &mut World) {
    let (defs, Power { made, used, charge, capacity }) = (world.defs.clone(), world.colony.power);
    let mut spare = if charge < capacity { 0 } else { made.saturating_sub(used) };
    for id in world.built_that(|def| !def.fuel.is_empty()) {
        let def = &defs[world.building(id).kind];
        if !world.has(Feature::Power) || !world.building(id).is_working() {
            continue;
        } else if let Some(left) = spare.checked_sub(def.generates.into()) {
            spare = left;
            continue;
        }
        let input = Stock::Bay(id, Bay::Input);
        for (item, count) in def.fuel.iter() {
            world.use_up(input, Stack { item, count: count.min(world.unclaimed(input, item)) });
        }
    }
}

pub fn made_without_sun(def: &BuildingDef) -> u32 {
    if def.solar { 0 } else { def.generates }
}

/// Life support may empty the batteries. The rest share what it will not need before the next dawn,
/// and none of their charge while a storm is coming or here.
fn budget(world: &World, Power { made, charge, capacity, .. }: Power, step: Ticks) -> Budget {
    let draw = nightly_draw(|each| total(world, each));
    let held_back = if draw > 0 && sun::is_threatened(world) {
        capacity
    } else if sun::is_up(world) {
        capacity.min(draw * u64::from(sun::night(world).0))
    } else {
        0
    };
    let spare = (charge as i64 - held_back as i64).div_euclid(sun::until_change(world).max(step).0.into());
    let darkness = if sun::is_threatened(world) {
        sun::night(world)
    } else if sun::is_up(world) {
        Ticks(0)
    } else {
        sun::until_change(world)
    };
    let steady = made.min(total(world, made_without_sun));
    Budget {
        for_life_support: made + charge / u64::from(step.0),
        for_the_rest: steady.max(made.saturating_add_signed(spare)),
        is_tight: charge < draw_for_air(world) * u64::from(darkness.0),
    }
}

/// Returns how much is drawn.
fn hand_out(world: &mut World, budget: &Budget) -> u64 {
    let defs = world.defs.clone();
    let mut consumers: Vec<_> = defs.all::<BuildingDef>().filter(|(_, def)| def.power > 0).collect();
    let saving_lives: Vec<_> =
        world.colony.vital.keys().filter_map(|goal| goal.building(world)).map(|id| world.building(id).kind).collect();
    let rank = |kind: BuildingKind| defs[kind].vital.max(if saving_lives.contains(&kind) { LIFE_SUPPORT } else { 0 });
    consumers.sort_by_key(|&(kind, _)| Reverse(rank(kind)));
    let (mut granted, mut used) = (0, 0);
    for (kind, def) in consumers {
        let (each, is_workplace) = (u64::from(def.power), def.work.is_some());
        // A weapon is no life support while there is nothing to shoot at, and the air needs what is left.
        let is_life_support =
            rank(kind) >= LIFE_SUPPORT && (def.weapon.is_none() || world.has_hazards() || !budget.is_tight);
        let limit = if is_life_support { budget.for_life_support } else { budget.for_the_rest };
        // Nor is a generator outdoors, if another has a room to fill.
        let has_a_room = def.air > 0 && world.part::<Rooms>().all.values().any(Room::is_aired);
        let fills_nothing = |world: &World, id| def.air > 0 && has_a_room && !oxygen::is_in_a_room(world, id);
        // Those that have power keep it.
        let tags = [BuildingTag::Powered(kind), BuildingTag::Unpowered(kind)];
        let mut in_turn = tags.map(|tag| world.buildings().sorted(tag)).concat();
        in_turn.sort_by_key(|&id| fills_nothing(world, id));
        for id in in_turn {
            let unpowered = granted + each > if fills_nothing(world, id) { budget.for_the_rest } else { limit };
            if unpowered != world.building(id).unpowered {
                world.edit_building(id, |building| building.unpowered = unpowered);
            }
            // A workplace holds power only if it could run, and draws it only while it is staffed.
            if unpowered || is_workplace && stoppage::of(world, id).is_some() || heat::is_resting(world, id) {
                continue;
            }
            granted += each;
            if !is_workplace || world.ledger().places_in(id).next().is_some() {
                used += each;
            }
        }
    }
    used
}

/// Sums a figure over the buildings that make, store or use power, and are not worn out.
pub fn total(world: &World, each: impl Fn(&BuildingDef) -> u32) -> u64 {
    let mut total = 0;
    for (kind, def) in world.defs.all::<BuildingDef>().filter(|(_, def)| def.is_wired()) {
        let count =
            world.buildings().count(BuildingTag::Powered(kind)) + world.buildings().count(BuildingTag::Unpowered(kind));
        total += u64::from(each(def)) * count as u64;
    }
    total
}

/// A generator that is worn out will be mended, so it counts.
pub fn draw_for_air(world: &World) -> u64 {
    let drawn = |kind: BuildingKind| {
        u64::from(world.defs[kind].power) * world.buildings().count(BuildingTag::Built(kind)) as u64
    };
    world.defs.kinds_that(|def| def.air > 0).map(drawn).sum()
}
