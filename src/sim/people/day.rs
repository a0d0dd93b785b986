//! Where a unit is in its day.

use std::collections::BTreeMap;

use super::mind::{self, Mind};
use crate::{
    defs::{BuildingKind, Category, DayState, Ticks, TimeOfDay},
    sim::core::{Downed, Feature, Hours, Stir, Tick, UnitId, World},
};

/// The component of a unit that keeps the hours of its type's day.
#[derive(Clone, Debug, Default)]
pub struct Timetable {
    /// Day states that the player has painted over the cycle, by hour.
    pub painted: BTreeMap<u8, String>,
    /// Its traits put the cycle so many hours later.
    pub later: u8,
}

pub struct Day<'a> {
    pub name: &'a str,
    pub state: &'a DayState,
    /// The state that it takes while there is nothing to do.
    pub otherwise: Option<&'a DayState>,
    /// The state's own, unless morale is too low to work, or it has time off.
    pub category: Category,
    pub until: Tick,
}

impl Day<'_> {
    pub fn hours(&self) -> Hours {
        Hours { category: self.category, otherwise: self.otherwise.map(|state| state.category) }
    }
}

/// The state that the timetable gives for a moment, and how long that at least holds.
pub fn scheduled(world: &World, unit: UnitId, when: Tick) -> (&str, &DayState, Ticks) {
    let def = &world.defs[world.unit(unit).kind];
    let first = || (def.first_state.as_str(), &def.day[&def.first_state], Ticks::DAY);
    let Some(timetable) = world.get::<Timetable>(unit).filter(|_| world.has(Feature::Timetable)) else {
        let working = def.round().find(|(_, state)| state.category == Category::Work);
        return working.map_or_else(first, |(name, state)| (name, state, Ticks::DAY));
    };
    let time = world.colony.clock.date(when).1;
    let (name, state, left) = def
        .state_at(TimeOfDay((time.0 + Ticks::DAY.0 - u32::from(timetable.later) * Ticks::HOUR.0) % Ticks::DAY.0))
        .unwrap_or_else(first);
    if timetable.painted.is_empty() {
        return (name, state, left);
    }
    let (hour, rest_of_hour) = ((time.0 / Ticks::HOUR.0) as u8, Ticks(Ticks::HOUR.0 - time.0 % Ticks::HOUR.0));
    match timetable.painted.get(&hour).and_then(|name| def.day.get_key_value(name)) {
        Some((name, state)) => (name, state, rest_of_hour),
        None => (name, state, left.min(rest_of_hour)),
    }
}

/// The state that the timetable gives now, and when it ends.
pub fn current(world: &World, unit: UnitId) -> (&str, &DayState, Tick) {
    let now = world.now();
    let (name, state, left) = scheduled(world, unit, now);
    let mut until = now + left;
    // Painted hours run together with one another and with the cycle.
    let is_painted = world.get::<Timetable>(unit).is_some_and(|timetable| !timetable.painted.is_empty());
    while is_painted
        && until - now < Ticks::DAY
        && let (next, _, left) = scheduled(world, unit, until)
        && next == name
    {
        until = until + left;
    }
    (name, state, until)
}

pub fn today(world: &World, unit: UnitId) -> Day<'_> {
    given_morale(world, unit, || mind::morale(world, unit))
}

pub fn given_morale(world: &World, unit: UnitId, morale: impl FnOnce() -> i32) -> Day<'_> {
    let (name, state, until) = current(world, unit);
    let is_off = || morale() < world.defs.rules.low_morale && world.is::<Mind>(unit) || mind::has_time_off(world, unit);
    let sulks = state.category == Category::Work && is_off();
    let otherwise = state.otherwise.as_ref().and_then(|name| world.defs[world.unit(unit).kind].day.get(name));
    Day { name, state, otherwise, category: if sulks { Category::FreeTime } else { state.category }, until }
}

pub fn has_work_hours(world: &World, unit: UnitId) -> bool {
    let is_painted = world.get::<Timetable>(unit).is_some_and(|timetable| !timetable.painted.is_empty());
    let works_at =
        |hour| scheduled(world, unit, world.now() + Ticks(hour * Ticks::HOUR.0)).1.category == Category::Work;
    !is_painted || (0..24).any(works_at)
}

pub fn workplaces(world: &World, unit: UnitId) -> &[BuildingKind] {
    &scheduled(world, unit, world.now()).1.buildings
}

/// Whether an hour of a unit's day can be painted with this state, or without one be given back to the cycle.
pub fn can_paint(world: &World, unit: UnitId, hour: u8, state: Option<&str>) -> bool {
    let day = &world.defs[world.unit(unit).kind].day;
    hour < 24 && state.is_none_or(|state| day.get(state).is_some_and(|state| !state.leaves))
}

pub fn paint(world: &mut World, unit: UnitId, hour: u8, state: Option<&str>) {
    let Some(Timetable { painted, .. }) = world.get_mut(unit) else { return };
    match state {
        Some(state) => painted.insert(hour, state.into()),
        None => painted.remove(&hour),
    };
    world.stir(Stir::Rouse(unit));
}

/// Those whose timetable says work just now, among a sample of a large crew.
pub fn some_at_work(world: &World) -> Vec<UnitId> {
    const SAMPLE: usize = 200;
    let roster = &world.crew().roster;
    let sample = roster.iter().copied().step_by(roster.len() / SAMPLE + 1);
    sample.filter(|&unit| !world.is::<Downed>(unit) && today(world, unit).category == Category::Work).collect()
}
