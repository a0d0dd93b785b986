//! A unit in words: what it is doing, its queue, and what it lacks.

use std::cmp::Reverse;

use super::idleness;
use crate::{
    defs::{ActivityKind, Category, Faction, NeedId, Pressure},
    sim::{
        combat::rescue,
        core::{Downed, Duty, Rank, Status, Task, UnitId, World},
        orders::record::Orders,
        people::{
            day,
            health::{self, Health},
            leave,
            mind::Mind,
            needs::{self, Needs},
            relief, seek, vitals,
        },
        society::{activity, breaks},
        survival::bleeding,
        work::words::IDLE,
    },
};

/// In a word or three: "chopping", "hauling 20 wood", "idle".
pub fn doing(world: &World, unit: UnitId) -> String {
    match world.task_of(unit) {
        Some(task) => (task.goal.kind.doing)(world, &task),
        None if !world.is::<Downed>(unit) => IDLE.into(),
        None if health::of(world, unit).bleeding => "bleeding".into(),
        None => "down".into(),
    }
}

/// Why a colonist does nothing, if it does, and what it goes without meanwhile.
pub(super) fn why(world: &World, unit: UnitId) -> Option<String> {
    Some([vec![why_idle(world, unit)?], unmet_needs(world, unit)].concat().join(" "))
}

fn why_idle(world: &World, unit: UnitId) -> Option<String> {
    let wants_work = world.duty(unit) != Duty::Off && world.is_at_leisure(unit);
    let is_skiving = activity::in_hand(world, unit).is_some_and(|it| it.kind == ActivityKind::Habit)
        && world.duty(unit) == Duty::Off
        && day::today(world, unit).state.category == Category::Work;
    let is_idle = world.faction(unit) == Faction::Crew && (wants_work || is_skiving || doing(world, unit) == IDLE);
    is_idle.then(|| idleness::explain(world, unit))
}

/// What a unit is doing or, if nothing, why; and any need that it cannot meet.
pub fn colonist(world: &World, unit: UnitId) -> String {
    let mut said = vec![format!("{}, {}.", world.unit(unit).name, doing(world, unit))];
    if world.faction(unit) != Faction::Crew {
        said.push(format!("Health {}.", health::level(world, unit)));
    }
    said.extend(why_idle(world, unit));
    if let Some(need) = relief::urgent_in_hand(world, unit) {
        said.push(format!("{} could not wait any longer.", world.defs[need].name));
    }
    if world.goal_of(unit).is_some_and(|goal| world.is_vital(goal)) {
        said.push("A life depends on it.".into());
    }
    said.extend(breaks::warning(world, unit));
    if activity::is_in_a_break(world, unit) {
        said.push("It is a break, and only a friend can end it early.".into());
    }
    said.extend(prognosis(world, unit));
    said.extend(unmet_needs(world, unit));
    said.join(" ")
}

fn unmet_needs(world: &World, unit: UnitId) -> Vec<String> {
    let mut said = Vec::new();
    for (need, pressure) in needs_in_turn(world, unit) {
        let is_put_off = world.get::<Needs>(unit).is_some_and(|needs| needs.put_off.contains_key(&need));
        if is_put_off && let Some(lack) = seek::explain_lack(world, unit, need, pressure) {
            said.push(format!("{} at {}: {lack}", world.defs[need].name, needs::level(world, unit, need)));
        }
    }
    said
}

fn prognosis(world: &World, unit: UnitId) -> Option<String> {
    let Health { gauge, bleeding } = health::of(world, unit);
    if bleeding && let Some(left) = gauge.falls_below(world.now(), 1) {
        Some(format!("Dies in {left} unless rescued. {}", bleeding::help_for(world, unit)).trim_end().into())
    } else if world.is::<Downed>(unit) {
        let bed = if health::is_in_bed(world, unit) { "" } else { ", which comes four times as fast in a bed" };
        Some(format!("Health {}; gets up at {}{bed}.", gauge.level(world.now()), health::to_rise(world)))
    } else {
        None
    }
}

pub fn day_state(world: &World, unit: UnitId) -> &str {
    match leave::day_state(world, unit) {
        Some((name, _)) if leave::is_on_the_way(world, unit) => name,
        _ => day::today(world, unit).name,
    }
}

pub struct QueueLine {
    pub rank: Rank,
    pub what: String,
    pub need: Option<NeedId>,
    /// `None` for the one in hand.
    pub waits_for: Option<String>,
}

/// The task in hand, and then everything that the colonist means to do, first things first.
pub fn queue(world: &World, unit: UnitId) -> Vec<QueueLine> {
    let hours = day::today(world, unit).hours();
    let turn = |rank: Rank| {
        if hours.allow(rank) { "Its turn.".into() } else { format!("Hours for {}.", rank.category.name()) }
    };
    let line = |task: &Task, waits_for| QueueLine {
        rank: task.goal.rank(world),
        what: (task.goal.kind.what)(world, task),
        need: task.goal.need(),
        waits_for,
    };
    let in_hand = world.task_of(unit).filter(|_| !world.is_at_leisure(unit)).map(|task| line(&task, None));
    let mut later = Vec::new();
    for (need, pressure) in needs_in_turn(world, unit) {
        if in_hand.as_ref().is_none_or(|line| line.need != Some(need)) {
            let rank = relief::of(need, pressure).rank(world);
            let waits_for = seek::explain_lack(world, unit, need, pressure).unwrap_or_else(|| turn(rank));
            later.push(QueueLine {
                rank,
                what: world.defs[need].remedy.to_string(),
                need: Some(need),
                waits_for: Some(waits_for),
            });
        }
    }
    if let Some(task) =
        world.unit(unit).resume.and_then(|task| world.find(task)).filter(|task| task.status == Status::Open)
    {
        later.push(line(&task, Some(turn(task.goal.rank(world)))));
    }
    later.sort_by_key(|line| Reverse(line.rank.urgency));
    in_hand.into_iter().chain(later).collect()
}

fn needs_in_turn(world: &World, unit: UnitId) -> Vec<(NeedId, Pressure)> {
    let Some(needs) = world.get::<Needs>(unit) else { return Vec::new() };
    let mut wanted: Vec<_> = relief::wanted(world, &needs, day::today(world, unit).hours()).collect();
    wanted.sort_by_key(|&(need, pressure)| Reverse(relief::of(need, pressure).rank(world).level()));
    wanted
}

/// Most of the crew sleeps, the rest keep other hours, and nothing is afoot. Of a crowd, a sample is asked.
/// Machines may work on.
pub fn is_quiet_night(world: &World) -> bool {
    let roster = &world.crew().roster;
    let sample = roster.iter().copied().step_by(roster.len() / 200 + 1).filter(|&unit| world.is::<Mind>(unit));
    let (asleep, awake): (Vec<_>, Vec<_>) = sample.partition(|&unit| vitals::is_asleep(world, unit));
    let is_afoot =
        world.has_any(Faction::Raiders) || !world.colony.vital.is_empty() || !world.part::<Orders>().running.is_empty();
    let keeps_other_hours = |&unit: &UnitId| {
        let is_called_away = rescue::patient_of(world, unit).is_some();
        world.is_own_master(unit) && !is_called_away && day::today(world, unit).category != Category::Sleep
    };
    asleep.len() > awake.len() && !is_afoot && awake.iter().all(keeps_other_hours)
}
