//! Wounds, collapse and recovery.

use super::{ailments, gauge::Gauge, mind::Mind, rates};
use crate::{
    defs::{Cause, Moment},
    sim::{
        core::{Downed, Stir, Target, Tone, UnitId, World},
        work::ending,
    },
};

#[derive(Clone, Copy, Debug)]
pub struct Health {
    pub gauge: Gauge,
    /// It was struck down, and nobody has bound its wounds.
    pub bleeding: bool,
}

impl Default for Health {
    fn default() -> Self {
        Self { gauge: Gauge::steady(100), bleeding: false }
    }
}

/// Full, for a unit that cannot be hurt.
pub fn of(world: &World, unit: UnitId) -> Health {
    world.get::<Health>(unit).map_or_else(Health::default, |health| *health)
}

pub fn level(world: &World, unit: UnitId) -> u32 {
    of(world, unit).gauge.level(world.now())
}

/// Whether it is well enough to stand its ground.
pub fn is_fit(world: &World, unit: UnitId) -> bool {
    level(world, unit) >= world.defs.rules.runs_below
}

/// The level at which one of the downed gets up.
pub fn to_rise(world: &World) -> u32 {
    2 * world.defs.rules.downed_below
}

fn after_armour(world: &World, unit: UnitId, damage: u32) -> u32 {
    let armour = world.type_of(unit).armour as i32 + rates::total(world, unit, |effect| effect.armour);
    (damage * 100).div_ceil((100 + armour).max(10) as u32)
}

/// Whether it would stay on its feet.
pub fn could_bear(world: &World, unit: UnitId, damage: u32) -> bool {
    level(world, unit) >= world.defs.rules.downed_below + after_armour(world, unit, damage)
}

/// `cause` follows "was": "hit by pirate fire".
pub fn wound(world: &mut World, unit: UnitId, damage: u32, cause: &str) {
    lose(world, unit, after_armour(world, unit, damage));
    ailments::wound(world, unit, cause);
    let (kind, traits) = (world.unit(unit).kind, world.get::<Mind>(unit).map(|mind| mind.traits.clone()));
    for cause in traits.into_iter().flatten().map(Cause::Trait).chain([Cause::Unit(kind)]) {
        world.befall(unit, cause, Some(Moment::Hurt));
    }
}

pub fn lose(world: &mut World, unit: UnitId, points: u32) {
    let (now, limit, is_person) = (world.now(), world.defs.rules.downed_below, world.type_of(unit).has_mind());
    let Some(health) = world.get_mut::<Health>(unit) else { return };
    // However many fire at once, a colonist is down before it is dead.
    let spared = if is_person { limit * 2 / 3 } else { 0 };
    health.gauge.take(now, points.min(health.gauge.level(now).saturating_sub(spared)));
    health.bleeding |= is_person && health.gauge.level(now) < limit;
    world.stir(Stir::Rouse(unit));
}

/// Harm that weakens, and never brings anyone down.
pub fn sap(world: &mut World, unit: UnitId, points: u32) {
    let points = points.min(level(world, unit).saturating_sub(to_rise(world).max(world.defs.rules.runs_below)));
    if points > 0 {
        lose(world, unit, points);
    }
}

/// Brings someone down, with no wound to bleed from.
pub fn faint(world: &mut World, unit: UnitId) {
    let was_bleeding = of(world, unit).bleeding;
    lose(world, unit, level(world, unit).saturating_sub(1));
    if let Some(health) = world.get_mut::<Health>(unit) {
        health.bleeding = was_bleeding;
    }
}

pub fn restore(world: &mut World, unit: UnitId, points: u32) {
    let now = world.now();
    if let Some(health) = world.get_mut::<Health>(unit) {
        health.gauge.add(now, points);
    }
}

/// Hunger drives a colonist on to the last. It is once that lets up that the weak collapse.
/// What has no mind goes on until it is wrecked.
pub fn fall_or_rise(world: &mut World, unit: UnitId) {
    let (Health { gauge, bleeding }, was_down) = (of(world, unit), world.is::<Downed>(unit));
    let limit = if was_down { to_rise(world) } else { world.defs.rules.downed_below };
    let is_down = gauge.level(world.now()) < limit && (bleeding || !gauge.is_falling()) && world.is::<Mind>(unit);
    if is_down || was_down {
        world.stir(Stir::Unit(unit));
    }
    if is_down == was_down {
        return;
    }
    ending::interrupt(world, unit);
    if is_down {
        world.attach(unit, Downed);
        world.record_of(unit, Tone::Danger, "is down");
    } else {
        world.detach::<Downed>(unit);
        world.get_off(unit);
        let (news, at) = (format!("{} is up again.", world.unit(unit).name), world.body(unit).at);
        world.note(Tone::Notable, news, Some(at));
    }
    world.upset_jobs_about(Target::Unit(unit));
    world.stir(Stir::Lives);
    world.stir(Stir::Rouse(unit));
}

/// How fast a unit would heal where it lies, in percent, if that is a bed.
pub fn bed_under(world: &World, unit: UnitId) -> Option<u32> {
    let building = world.building(world.building_at(world.body(unit).at)?);
    let def = &world.defs[building.kind];
    let heals = if building.is_working() { def.heals } else { 0 };
    (building.built && (def.home || def.heals > 0)).then_some(heals.max(100))
}

pub fn is_in_bed(world: &World, unit: UnitId) -> bool {
    bed_under(world, unit).is_some()
}

pub fn is_in_an_infirmary(world: &World, unit: UnitId) -> bool {
    bed_under(world, unit).is_some_and(|percent| percent > 100)
}
