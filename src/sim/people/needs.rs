//! A unit's needs, and how hard each presses.

use std::collections::BTreeMap;

use smallvec::SmallVec;

use super::{gauge::Gauge, health};
use crate::{
    defs::{NeedDef, NeedId, Pressure, Ticks},
    sim::{
        core::{Downed, Feature, Tick, UnitId, World},
        habitat::air,
    },
};

#[derive(Clone, Debug, Default)]
pub struct Needs {
    /// In the order of their definitions.
    pub levels: SmallVec<[(NeedId, Gauge); 6]>,
    /// Needs that could not be met, and when to try again.
    pub put_off: BTreeMap<NeedId, Tick>,
    /// The most points of its mask that the walk back to air could take.
    pub way_to_air: u32,
}

/// The component of a unit that a need may kill: it is nearly empty, or the way to air is in doubt.
pub struct Imperilled;

/// Points of the mask that are never counted on.
pub const MASK_RESERVE: u32 = 5;

/// Whether a need is part of this colony's game.
pub fn is_felt(world: &World, need: NeedId) -> bool {
    if need == world.defs.rules.breath { air::is_needed(world) } else { world.has(Feature::Needs) }
}

/// 100 for a need that the unit does not have.
pub fn level(world: &World, unit: UnitId, need: NeedId) -> u32 {
    let gauge = world.get::<Needs>(unit).and_then(|needs| needs.gauge(need));
    gauge.map_or(100, |gauge| gauge.level(world.now()))
}

/// Adds points to a need, if the unit has it.
pub fn satisfy(world: &mut World, unit: UnitId, need: NeedId, points: u32) {
    let now = world.now();
    if let Some(gauge) = world.get_mut::<Needs>(unit).and_then(|needs| needs.gauge_mut(need)) {
        gauge.add(now, points);
    }
}

pub fn deplete(world: &mut World, unit: UnitId, need: NeedId, points: u32) {
    let (now, is_felt) = (world.now(), is_felt(world, need));
    if let Some(gauge) = world.get_mut::<Needs>(unit).and_then(|needs| needs.gauge_mut(need)).filter(|_| is_felt) {
        gauge.take(now, points);
    }
}

/// How long a unit has to live, if this need is never met.
pub fn time_left(world: &World, unit: UnitId, need: NeedId) -> Ticks {
    let part_of = |whole: Option<Ticks>, percent: u32| {
        whole.map_or(u64::from(u32::MAX), |whole| u64::from(whole.0) * u64::from(percent) / 100)
    };
    // Levels are rounded up, and this must not promise too much.
    let until_empty = part_of(world.defs[need].lasts, level(world, unit, need).saturating_sub(1));
    Ticks::up_to_the_longest(until_empty + part_of(world.defs[need].kills_in, health::level(world, unit)))
}

pub fn time_to_live(world: &World, unit: UnitId) -> Ticks {
    let felt = world.defs.ids().filter(|&need| is_felt(world, need));
    felt.map(|need| time_left(world, unit, need)).min().unwrap_or(Ticks::up_to_the_longest(u64::MAX))
}

/// The need that is killing a unit.
pub fn fatal(world: &World, unit: UnitId) -> Option<NeedId> {
    let empty = world.defs.ids::<NeedDef>().filter(|&need| is_felt(world, need) && level(world, unit, need) == 0);
    let quickest = empty.filter_map(|need| Some((world.defs[need].kills_in?, need))).min();
    quickest.filter(|_| !world.is::<Downed>(unit)).map(|(_, need)| need)
}

/// The weightiest need that is urgent.
pub fn most_urgent(world: &World, unit: UnitId) -> Option<NeedId> {
    let needs = world.get::<Needs>(unit)?;
    needs.at_least(world, Pressure::Urgent).max_by_key(|&need| world.defs[need].weight)
}

impl Needs {
    pub fn gauge(&self, need: NeedId) -> Option<Gauge> {
        self.levels.iter().find(|level| level.0 == need).map(|level| level.1)
    }

    pub fn gauge_mut(&mut self, need: NeedId) -> Option<&mut Gauge> {
        self.levels.iter_mut().find(|level| level.0 == need).map(|level| &mut level.1)
    }

    /// The hardest first. Air turns urgent while the mask still covers the walk home.
    pub fn thresholds(&self, world: &World, need: NeedId) -> [(Pressure, u32); 3] {
        let is_far_from_air = self.way_to_air > 0 && need == world.defs.rules.breath;
        let least = if is_far_from_air { self.way_to_air + MASK_RESERVE } else { 0 };
        world.defs[need].thresholds().map(|(pressure, level)| (pressure, level.max(least)))
    }

    /// Every need, and how hard it presses if it does.
    pub fn pressures(&self, world: &World) -> impl Iterator<Item = (NeedId, Option<Pressure>)> {
        self.levels.iter().map(|&(need, gauge)| {
            let level = gauge.level(world.now());
            let crossed = self.thresholds(world, need).into_iter().find(|&(_, below)| level < below);
            (need, crossed.filter(|_| is_felt(world, need)).map(|(pressure, _)| pressure))
        })
    }

    pub fn pressure(&self, world: &World, need: NeedId) -> Option<Pressure> {
        self.pressures(world).find(|pressure| pressure.0 == need)?.1
    }

    pub fn at_least(&self, world: &World, least: Pressure) -> impl Iterator<Item = NeedId> {
        self.pressures(world).filter(move |&(_, pressure)| pressure >= Some(least)).map(|(need, _)| need)
    }
}
