//! How fast needs and health move, given what a unit is doing.

use smallvec::SmallVec;

use super::{
    attend::SIT_IN,
    day,
    gauge::Gauge,
    heal::LIE_UP,
    health::{self, Health},
    mask, mind,
    needs::{self, Imperilled, Needs},
    rates::{self, InForce},
    relief::USE,
};
use crate::{
    defs::{BuildingKind, Category, NeedId, ThoughtId},
    sim::{
        core::{Deed, DeedKind, Downed, Stir, UnitId, World},
        economy::shift::PRODUCE,
        habitat::{quality, rooms},
    },
};

/// How well a need is met on the bare ground, and how fast the downed heal there, in percent.
pub const MAKESHIFT: u32 = 85;
const HEALING_ON_THE_GROUND: u32 = 25;

/// What a unit is spending this moment on.
struct Activity<'a> {
    world: &'a World,
    unit: UnitId,
    deed: Option<Deed>,
    /// Where it relaxes or works.
    building: Option<BuildingKind>,
    has_air: bool,
    is_asleep: bool,
    is_down: bool,
}

/// Sets its pace, and every gauge moving at the rate that holds from now on.
pub fn set_rates(world: &mut World, unit: UnitId) {
    let effects = rates::in_force(world, unit);
    let speed = rates::speed(world, unit, &effects);
    if !world.is::<Needs>(unit) {
        drop(effects);
        return world.set_speed(unit, speed);
    }
    let Some(needs) = world.get::<Needs>(unit) else { return };
    let (now, activity) = (world.now(), Activity::of(world, unit));
    let (mut slopes, mut harm, mut is_refreshed) = (SmallVec::<[i32; 8]>::new(), 0, false);
    let mut is_low = false;
    for &(need, gauge) in &needs.levels {
        let (quality, is_felt) = (activity.quality(need), needs::is_felt(world, need));
        slopes.push(if is_felt { activity.rate(need, quality, &effects) } else { 0 });
        is_refreshed |= quality > 0 && need != world.defs.rules.breath;
        is_low |= is_felt && world.defs[need].kills_in.is_some() && gauge.level(now) < world.defs[need].urgent.max(1);
        if is_felt && quality == 0 && gauge.level(now) == 0 {
            harm += world.defs[need].kills_in.map_or(0, |time| Gauge::rate(time, 100));
        }
    }
    let health_rate = if harm > 0 && !activity.is_down { -harm } else { activity.healing() };
    let (thought, way_back) = (activity.thought(is_refreshed), mask::way_back(world, unit));
    let is_at_ease = is_refreshed && activity.building.is_some();
    let of_the_room = is_at_ease.then(|| quality::thought_at(world, world.body(unit).at)).flatten();
    drop((needs, effects));
    world.set_speed(unit, speed);

    if let Some(needs) = world.get_mut::<Needs>(unit) {
        for ((_, gauge), rate) in needs.levels.iter_mut().zip(slopes) {
            gauge.set_rate(now, rate);
        }
        needs.way_to_air = way_back.points;
        needs.put_off.retain(|_, retry| *retry > now);
    }
    if let Some(health) = world.get_mut::<Health>(unit) {
        health.gauge.set_rate(now, health_rate);
    }
    match (is_low || way_back.is_in_doubt, world.is::<Imperilled>(unit)) {
        (true, false) => {
            world.attach(unit, Imperilled);
            world.stir(Stir::Lives);
        }
        (false, true) => _ = world.detach::<Imperilled>(unit),
        _ => {}
    }
    mind::remember(world, unit, thought);
    mind::remember(world, unit, of_the_room);
}

pub fn is_asleep(world: &World, unit: UnitId) -> bool {
    is_sleep(world, unit, world.deed_in_hand(unit))
}

fn is_sleep(world: &World, unit: UnitId, deed: Option<Deed>) -> bool {
    match deed {
        Some(deed) if deed.is(&USE) => deed.need().is_some_and(|need| world.defs[need].category == Category::Sleep),
        Some(deed) if deed.is(&SIT_IN) => day::today(world, unit).category == Category::Sleep,
        _ => false,
    }
}

impl<'a> Activity<'a> {
    fn of(world: &'a World, unit: UnitId) -> Self {
        let (deed, at) = (world.deed_in_hand(unit), world.body(unit).at);
        let building = deed.filter(|deed| deed.is(&USE) || deed.is(&SIT_IN) || deed.is(&PRODUCE));
        Self {
            world,
            unit,
            deed,
            building: building.and_then(|deed| deed.building(world)).map(|id| world.building(id).kind),
            has_air: world.map.has_air(at) || rooms::has_a_last_breath(world, at),
            is_asleep: is_sleep(world, unit, deed),
            is_down: world.is::<Downed>(unit),
        }
    }

    fn is(&self, kind: &'static DeedKind) -> bool {
        self.deed.is_some_and(|deed| deed.is(kind))
    }

    /// How well it meets a need, in percent.
    fn quality(&self, need: NeedId) -> u32 {
        let defs = &self.world.defs;
        if need == defs.rules.breath {
            return if self.has_air { 100 } else { 0 };
        }
        let served = self.building.map(|kind| defs[kind].serves.of(need));
        if self.is(&USE) && self.deed.and_then(Deed::need) == Some(need) {
            return served.unwrap_or(MAKESHIFT);
        }
        let has_its_hours =
            || [Category::Any, day::today(self.world, self.unit).category].contains(&defs[need].category);
        let is_met_by_time = || self.building.is_some_and(|kind| defs.resorts(need).contains(&kind));
        served.filter(|&served| served > 0 && self.is(&SIT_IN) && is_met_by_time() && has_its_hours()).unwrap_or(0)
    }

    fn rate(&self, need: NeedId, quality: u32, effects: &[InForce]) -> i32 {
        let defs = &self.world.defs;
        // The downed cannot see to their needs, so these stand still.
        if self.is_down {
            return 0;
        }
        if quality > 0 {
            return Gauge::rate(defs[need].takes, quality);
        }
        let strain = self.building.filter(|_| self.is(&PRODUCE)).map_or(0, |kind| defs[kind].drains.of(need));
        let drain = (100 + strain + effects.iter().map(|it| it.effect.drains.of(need)).sum::<i32>()).max(0) as u32;
        -defs[need].lasts.map_or(0, |lasts| Gauge::rate(lasts, if self.is_asleep { drain / 2 } else { drain }))
    }

    fn healing(&self) -> i32 {
        let rules = &self.world.defs.rules;
        if health::of(self.world, self.unit).bleeding {
            return -Gauge::rate(rules.bleeds_in, 100);
        }
        let percent = if self.is_down {
            health::bed_under(self.world, self.unit).unwrap_or(HEALING_ON_THE_GROUND)
        } else if self.is(&LIE_UP) {
            health::bed_under(self.world, self.unit).unwrap_or(100)
        } else {
            100
        };
        Gauge::rate(rules.heals_in, percent)
    }

    /// What it thinks of the place, or of having none.
    fn thought(&self, is_refreshed: bool) -> Option<ThoughtId> {
        match self.building {
            Some(kind) => self.world.defs[kind].thought.filter(|_| is_refreshed),
            None if self.is(&USE) => self.world.defs[self.deed?.need()?].makeshift.as_ref()?.thought,
            None => None,
        }
    }
}
