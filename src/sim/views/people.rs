//! A colonist in words: its day, its queue, and what it lacks.

use std::cmp::Reverse;

use super::{doing, jobs};
use crate::{
    defs::{Category, NeedId, Pressure},
    sim::{
        plans::{
            self, day, mind,
            queue::{self, Entry, Rank},
        },
        world::{Goal, Status, UnitId, World},
    },
};

/// What a colonist is doing or, if nothing, why; and any need that it cannot meet.
pub fn colonist(world: &World, id: UnitId) -> String {
    let mut said = vec![format!("{}, {}.", world.unit(id).name, doing::doing(world, id))];
    if world.is_raider(id) {
        return format!("{} Health {}.", said[0], world.life(id).health.level(world.now()));
    }
    said.extend(doing::why_idle(world, id));
    if let Some(Goal::Need(need, Pressure::Urgent)) = world.unit(id).task.map(|task| world.task(task).goal) {
        said.push(format!("{} could not wait any longer.", world.defs[need].name));
    }
    if let Some(left) = world.life(id).health.falls_below(world.now(), 1).filter(|_| world.life(id).bleeding) {
        said.push(format!("Dies in {left} unless rescued; someone will come once no pirate is near."));
    } else if world.colony.downed.contains(&id) {
        let bed = if plans::is_in_bed(world, id) { "" } else { ", which comes four times as fast in a bed" };
        said.push(format!(
            "Health {}; gets up at {}{bed}.",
            world.life(id).health.level(world.now()),
            2 * world.defs.rules.downed_below
        ));
    }
    for entry in queue::needs(world, id, &day::today(world, id)) {
        let Goal::Need(need, pressure) = entry.goal else { continue };
        let lack = world.life(id).put_off.contains_key(&need).then(|| plans::explain_lack(world, id, need, pressure));
        said.extend(
            lack.flatten().map(|lack| {
                format!("{} at {}: {lack}", world.defs[need].name, world.life(id).level(need, world.now()))
            }),
        );
    }
    said.join(" ")
}

pub fn day_state(world: &World, id: UnitId) -> &str {
    let is_leaving = world.unit(id).task.is_some_and(|task| world.task(task).goal == Goal::Leave);
    day::leaving_state(world, id).filter(|_| is_leaving).map_or_else(|| day::today(world, id).name, |(name, _)| name)
}

/// The weightiest need that is urgent.
pub fn desperation(world: &World, id: UnitId) -> Option<NeedId> {
    let life = world.life(id);
    let urgent =
        life.needs.keys().copied().filter(|&need| mind::pressure(world, &life, need) == Some(Pressure::Urgent));
    urgent.max_by_key(|&need| world.defs[need].weight)
}

pub struct QueueLine {
    pub rank: Rank,
    pub category: Category,
    pub what: String,
    pub need: Option<NeedId>,
    /// `None` for the one in hand.
    pub waits_for: Option<String>,
}

/// The task in hand, and then everything that the colonist means to do, first things first.
pub fn queue(world: &World, id: UnitId) -> Vec<QueueLine> {
    let (unit, day) = (world.unit(id), day::today(world, id));
    let line = |entry: Entry, what, waits_for| QueueLine {
        rank: entry.rank,
        category: entry.category,
        what,
        need: entry.need(),
        waits_for,
    };
    let waits_for = |entry: Entry| {
        let lack = if let Goal::Need(need, pressure) = entry.goal {
            plans::explain_lack(world, id, need, pressure)
        } else {
            None
        };
        let turn =
            if entry.is_allowed(&day) { "Its turn.".into() } else { format!("Hours for {}.", entry.category.name()) };
        Some(lack.unwrap_or(turn))
    };
    let in_hand = unit
        .task
        .map(|task| world.task(task))
        .and_then(|task| Some(line(Entry::of(world, task.goal)?, jobs::what(world, &task), None)));
    let needs = queue::needs(world, id, &day)
        .into_iter()
        .filter(|entry| in_hand.as_ref().is_none_or(|now| now.need != entry.need()));
    let mut later: Vec<_> = needs
        .filter_map(|entry| Some(line(entry, world.defs[entry.need()?].remedy.to_string(), waits_for(entry))))
        .collect();
    if let Some(task) = unit.resume.and_then(|task| world.find(task)).filter(|task| task.status == Status::Open) {
        later.extend(Entry::of(world, task.goal).map(|entry| line(entry, jobs::what(world, &task), waits_for(entry))));
    }
    later.sort_by_key(|line| Reverse(line.rank));
    in_hand.into_iter().chain(later).collect()
}

/// Most of the crew sleeps, the rest keep other hours, and nothing is afoot. Of a crowd, a sample is asked.
pub fn is_quiet_night(world: &World) -> bool {
    let (roster, colony) = (&world.crew().roster, &world.colony);
    let sample = roster.iter().copied().step_by(roster.len() / 200 + 1);
    let (asleep, awake): (Vec<_>, Vec<_>) = sample.partition(|&id| plans::is_asleep(world, id));
    let is_afoot = !colony.raiders.is_empty() || !colony.orders.running.is_empty();
    let keeps_other_hours = |&id: &UnitId| world.is_own_master(id) && day::today(world, id).category != Category::Sleep;
    asleep.len() > awake.len() && !is_afoot && awake.iter().all(keeps_other_hours)
}
