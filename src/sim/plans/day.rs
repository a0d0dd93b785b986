//! Where a colonist is in its day.

use super::mind;
use crate::{
    defs::{Category, DayState, Ticks},
    sim::world::{Feature, Tick, UnitId, World},
};

pub struct Day<'a> {
    pub name: &'a str,
    pub state: &'a DayState,
    /// The state's own, unless morale is too low to work.
    pub category: Category,
    /// That of the state which it takes while there is nothing to do.
    pub otherwise: Option<Category>,
    pub until: Tick,
}

/// The state that the timetable gives for a moment, and how long that at least holds.
pub fn scheduled(world: &World, id: UnitId, when: Tick) -> (&str, &DayState, Ticks) {
    let (def, life) = (&world.defs[world.unit(id).kind], world.life(id));
    let time = world.colony.clock.date(when).1;
    let first = || (def.first_state.as_str(), &def.day[&def.first_state], Ticks::DAY);
    if !world.has(Feature::Timetable) {
        let working = def.round().find(|(_, state)| state.category == Category::Work);
        return working.map_or_else(first, |(name, state)| (name, state, Ticks::DAY));
    }
    let (name, state, left) = def.state_at(time).unwrap_or_else(first);
    if life.painted.is_empty() {
        return (name, state, left);
    }
    let rest_of_hour = Ticks(Ticks::HOUR.0 - time.0 % Ticks::HOUR.0);
    let painted = life.painted.get(&((time.0 / Ticks::HOUR.0) as u8)).and_then(|name| def.day.get_key_value(name));
    painted.map_or((name, state, left.min(rest_of_hour)), |(name, state)| (name, state, rest_of_hour))
}

/// The state that the timetable gives now, and when it ends.
pub fn current(world: &World, id: UnitId) -> (&str, &DayState, Tick) {
    let now = world.now();
    let (name, state, left) = scheduled(world, id, now);
    let mut until = now + left;
    // Painted hours run together with one another and with the cycle.
    while !world.life(id).painted.is_empty()
        && until - now < Ticks::DAY
        && let (next, _, left) = scheduled(world, id, until)
        && next == name
    {
        until = until + left;
    }
    (name, state, until)
}

pub fn today(world: &World, id: UnitId) -> Day<'_> {
    let (name, state, until) = current(world, id);
    let sulks = state.category == Category::Work && mind::morale(world, id) < world.defs.rules.low_morale;
    let otherwise = state.otherwise.as_ref().and_then(|name| world.defs[world.unit(id).kind].day.get(name));
    let category = if sulks { Category::FreeTime } else { state.category };
    Day { name, state, category, otherwise: otherwise.map(|state| state.category), until }
}

/// The state in which a unit of this type leaves the colony.
pub fn leaving_state(world: &World, id: UnitId) -> Option<(&str, &DayState)> {
    let states = world.defs[world.unit(id).kind].day.iter();
    states.map(|(name, state)| (name.as_str(), state)).find(|(_, state)| state.leaves)
}
