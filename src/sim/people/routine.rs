//! Brings a living unit up to date, and lets it think.

use super::{
    day::{self, Timetable},
    health, homes,
    leave::Leaving,
    mask, mind,
    needs::Needs,
    rates,
};
use crate::{
    defs::{Category, Faction, ItemDef, Ticks},
    sim::{
        core::{Duty, Hours, Tick, Tone, UnitId, World},
        work::queue::{self, Sources},
    },
};

/// Its needs, day or task have changed.
pub fn rouse(world: &mut World, unit: UnitId, sources: &Sources) {
    let (mut hours, mut until) = (Hours::ALWAYS_AT_WORK, world.now() + Ticks::HOUR);
    if world.faction(unit) == Faction::Crew {
        homes::move_in(world, unit);
        health::fall_or_rise(world, unit);
    }
    let wears_off = rates::wear_off(world, unit);
    let morale = mind::morale(world, unit);
    if mind::reflect(world, unit, morale) && !world.is::<Leaving>(unit) {
        world.attach(unit, Leaving);
        world.record_of(unit, Tone::Trouble, "has had enough, and is leaving");
    }
    let mut scheduled = hours.category;
    if world.is::<Timetable>(unit) {
        let day = day::given_morale(world, unit, || morale);
        (hours, scheduled, until) = (day.hours(), day.state.category, day.until);
    }
    world.set_duty(unit, duty_in(world, unit, scheduled, hours.category));
    queue::reconsider(world, unit, hours, sources);
    if world.exists(unit) {
        world.set_alarm(unit, next_change(world, unit).min(until).min(wears_off.unwrap_or(until)));
    }
}

/// There is no job for it.
pub fn pass_the_time(world: &mut World, unit: UnitId, sources: &Sources) {
    if world.exists(unit) && world.is_at_leisure(unit) && world.is_own_master(unit) {
        let hours = if world.is::<Timetable>(unit) { day::today(world, unit).hours() } else { Hours::ALWAYS_AT_WORK };
        queue::fill_the_time(world, unit, hours, sources);
    }
}

/// `kept` is the category that it keeps in place of the `scheduled` one, which differs if it sulks.
fn duty_in(world: &World, unit: UnitId, scheduled: Category, kept: Category) -> Duty {
    if !world.is_own_master(unit) {
        Duty::Off
    } else if kept == Category::Work {
        Duty::Full
    } else if scheduled == Category::Work && is_famine(world) {
        Duty::FoodOnly
    } else {
        Duty::Off
    }
}

/// There is less than a meal for everyone.
fn is_famine(world: &World) -> bool {
    let foods = world.defs.ids::<ItemDef>().filter(|&item| world.defs.is_food(item));
    foods.map(|item| world.tally(item).usable()).sum::<u64>() < world.people() as u64
}

/// The next moment at which its needs or health cross a line; within the hour, for what depends on others.
fn next_change(world: &World, unit: UnitId) -> Tick {
    let now = world.now();
    let mut soonest = health::of(world, unit).gauge.falls_below(now, 1).unwrap_or(Ticks::HOUR).min(Ticks::HOUR);
    if let Some(needs) = world.get::<Needs>(unit) {
        for &(need, gauge) in &needs.levels {
            let [urgent, pressing, wanted] = needs.thresholds(world, need).map(|(_, level)| level);
            for level in [wanted, pressing, urgent, 1] {
                soonest = soonest.min(gauge.falls_below(now, level).unwrap_or(soonest));
            }
        }
        soonest = soonest.min(mask::next_look(world, unit, &needs).unwrap_or(soonest));
        for &retry in needs.put_off.values().filter(|&&retry| retry > now) {
            soonest = soonest.min(retry - now);
        }
    }
    now + soonest
}
