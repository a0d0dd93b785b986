//! What a colonist does next: its queue, gated by its day.

use super::{combat, needs, people};
use crate::{
    defs::{Category, NeedId, Pressure, Ticks},
    sim::{
        map::Distance,
        plans::{
            self, Worker, air, care, day, duty, leisure, mind,
            queue::{self, Entry, Rank},
        },
        tasks,
        world::{Deed, Duty, Goal, Life, Step, Stir, Task, TaskId, Tone, UnitId, Verb, World},
    },
};

/// Brings a colonist up to date, and changes its task if its queue or its day calls for that.
pub fn rouse(world: &mut World, id: UnitId) {
    if world.find(id).is_none() {
        return;
    }
    needs::steer_gauges(world, id);
    if !people::review(world, id) {
        return;
    }
    let day = day::today(world, id);
    let is_own_master = world.is_own_master(id);
    let duty = match (day.state.category, day.category) {
        _ if !is_own_master => Duty::Off,
        (_, Category::Work) => Duty::Full,
        _ if air::is_emergency(world) => Duty::Emergency,
        (Category::Work, _) if duty::is_famine(world) => Duty::FoodOnly,
        _ => Duty::Off,
    };
    world.set_duty(id, duty);
    end_what_is_over(world, id);
    combat::answer(world, id).into_iter().for_each(|goal| _ = tasks::give(world, id, goal));
    let is_called_out = duty == Duty::Emergency && call_out(world, id);
    let seeks_care = is_own_master
        && !is_called_out
        && plans::is_at_leisure(world, id)
        && care::plan(world, Worker::of(world, id)).is_some();
    if seeks_care && !take_up_queue(world, id, Rank::Need) {
        tasks::give(world, id, Goal::Heal);
    }
    // A colonist on duty looks for a job before it sees to a mere want.
    let least = if duty == Duty::Off { Rank::Want } else { Rank::Need };
    if !world.colony.downed.contains(&id) {
        take_up_queue(world, id, if is_own_master && !is_called_out { least } else { Rank::Urgent });
    }

    set_alarm(world, id);
    if plans::is_at_leisure(world, id) {
        world.stir(Stir::Free(id));
        world.stir(Stir::Bored(id));
    }
}

/// Gets a colonist out of bed, or away from any other need that can wait, if there is work for it.
fn call_out(world: &mut World, id: UnitId) -> bool {
    let task = world.unit(id).task;
    let can_wait = |&task: &TaskId| {
        Entry::of(world, world.task(task).goal).is_some_and(|entry| entry.need().is_some() && entry.rank < Rank::Urgent)
            && !plans::is_meal(&world.task(task))
    };
    let has_work = tasks::preferred(world, id).is_some();
    task.filter(|task| has_work && can_wait(task)).into_iter().for_each(|task| tasks::suspend(world, task));
    has_work
}

/// Suspends a task whose hours have ended.
fn end_what_is_over(world: &mut World, id: UnitId) {
    let Some(task_id) = world.unit(id).task else { return };
    let (task, day) = (world.task(task_id), day::today(world, id));
    let goes_on = match (task.goal, Entry::of(world, task.goal)) {
        (Goal::Stow, _) if world.colony.steered == Some(id) => true,
        (Goal::Attend(until), _) => until == day.until,
        (_, None) => leisure::strolls(world, Worker::of(world, id)).is_some(),
        (_, Some(entry)) if entry.rank == Rank::Job => {
            duty::permits(world, id, &task) || is_nearly_delivered(world, id, &task)
        }
        (Goal::Need(need, _), _) if is_out_of_air(world, id, &task, need) => false,
        (_, Some(entry)) => entry.is_allowed(&day) || entry.may_fill_a_gap(&day) || plans::is_meal(&task),
    };
    drop(task);
    if !goes_on {
        tasks::suspend(world, task_id);
    }
}

/// Whether it is settled for long in a place without air, now that there is some elsewhere.
fn is_out_of_air(world: &World, id: UnitId, task: &Task, need: NeedId) -> bool {
    let is_airless = |step: &Step| matches!(step.verb, Verb::Work(Deed::Use(..), _)) && !air::suits(world, step.at);
    world.defs[need].takes > air::BRIEF
        && task.plan.steps.back().is_some_and(is_airless)
        && air::nearest(world, world.body(id).at).is_some()
}

fn is_nearly_delivered(world: &World, id: UnitId, task: &Task) -> bool {
    let body = world.body(id);
    let Some(next) = task.plan.steps.front().filter(|step| matches!(step.verb, Verb::Put(..) | Verb::Drop)) else {
        return false;
    };
    let first = if body.route.next().is_some() {
        body.route.steps().len() as u32
    } else {
        body.at.distance(next.at).in_steps()
    };
    let stops = task.plan.steps.iter().filter(|step| matches!(step.verb, Verb::Put(..))).map(|step| step.at);
    let rest = stops.clone().zip(stops.skip(1)).fold(Distance::ZERO, |walk, (from, to)| walk + from.distance(to));
    first + rest.in_steps() <= world.defs.rules.last_delivery
}

/// Starts the first entry of at least this rank that is allowed and can be met. Only urgent ones interrupt.
fn take_up_queue(world: &mut World, id: UnitId, least: Rank) -> bool {
    let is_content =
        |life: &Life| life.needs.keys().all(|&need| mind::pressure(world, life, need) < Some(Pressure::Need));
    if least > Rank::Want && is_content(&world.life(id)) {
        return false;
    }
    let (task, day) = (world.unit(id).task, day::today(world, id));
    let current = task.and_then(|task| Entry::of(world, world.task(task).goal));
    let mut entries = queue::needs(world, id, &day);
    // Wants come up only once it is plain that there is no job.
    let is_idle = least == Rank::Want && current.is_none();
    entries.retain(|entry| entry.rank >= least && (entry.is_allowed(&day) || is_idle && entry.may_fill_a_gap(&day)));
    if task.is_some_and(|task| plans::is_meal(&world.task(task))) {
        return false;
    }
    for entry in entries {
        let Goal::Need(need, pressure) = entry.goal else { continue };
        match (task, current) {
            (Some(task), Some(current)) if current.need() == Some(need) => {
                return keep_pace(world, task, entry, current);
            }
            (_, Some(current)) if entry.rank < Rank::Urgent || !entry.outranks(current) => continue,
            _ if world.life(id).put_off.contains_key(&need) => continue,
            _ => {}
        }
        // Suspending puts the load down, where it can be eaten.
        let load = task.and_then(|task| world.task(task).load);
        let carries_some = load.is_some_and(|load| world.defs[load.item].satisfies.of(need) > 0);
        let is_met = carries_some || plans::need::plan(world, need, pressure, Worker::of(world, id)).is_ok();
        if is_met && tasks::give(world, id, entry.goal) {
            return true;
        }
        let retry = world.now() + world.defs.rules.retry;
        world.life_mut(id).put_off.insert(need, retry);
        if pressure == Pressure::Urgent && world.defs[need].kills_in.is_some() && world.life(id).level(need, retry) > 0
        {
            let (text, at) = (format!("{} is {}.", world.unit(id).name, world.defs[need].desperate), world.body(id).at);
            world.note_once(Tone::Danger, text, Some(at));
        }
    }
    false
}

/// A need that grows on the way to its remedy is not begun again, but no longer keeps hours.
fn keep_pace(world: &mut World, task: TaskId, entry: Entry, current: Entry) -> bool {
    if entry.outranks(current) {
        world.edit_task(task, |task| task.goal = entry.goal);
    }
    false
}

/// Finds something for a colonist for whom there is no job.
pub fn pass_the_time(world: &mut World, id: UnitId) {
    if world.find(id).is_none() || !plans::is_at_leisure(world, id) || !world.is_own_master(id) {
        return;
    }
    if take_up_queue(world, id, Rank::Want) {
        return;
    }
    set_alarm(world, id);
    if world.unit(id).task.is_some() {
        return;
    }
    let worker = Worker::of(world, id);
    if leisure::attend(world, worker).is_some() {
        let until = day::today(world, id).until;
        tasks::give(world, id, Goal::Attend(until));
    } else if leisure::strolls(world, worker).is_some() {
        let mut roll = || world.colony.dice.below(2 * leisure::STROLL + 1) as i16 - leisure::STROLL as i16;
        let toward = worker.at.offset(roll(), roll() / 2);
        let indoors = || air::nearest(world, worker.at).map(|air| air.at).filter(|_| !air::suits(world, worker.at));
        if let Some(to) = leisure::stroll_end(world, worker, toward).or_else(indoors) {
            tasks::give(world, id, Goal::Stroll(to));
        }
    }
}

/// The next moment at which anything can change by itself; within the hour, for what depends on others.
fn set_alarm(world: &mut World, id: UnitId) {
    let (now, life) = (world.now(), world.life(id));
    let crossings = life.needs.iter().flat_map(|(&need, gauge)| {
        let levels = mind::thresholds(world, &life, need).map(|(_, level)| level);
        levels.into_iter().chain([1]).filter_map(|level| gauge.falls_below(now, level))
    });
    let soonest = crossings.chain(life.health.falls_below(now, 1)).chain([Ticks::HOUR]).min().unwrap_or(Ticks::HOUR);
    let moments = life.put_off.values().copied().chain([day::current(world, id).2, now + soonest]);
    let alarm = moments.filter(|&moment| moment > now).min().unwrap_or(now + Ticks(1));
    drop(life);
    world.set_alarm(id, alarm);
}
