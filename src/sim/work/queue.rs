//! The one queue, through which every unit decides what to do next.
//!
//! Features offer goals, each goal has a rank, and the best that is allowed and can be planned wins. The board's jobs
//! come between needs and wants. The queue is worked out whenever it is asked for, so it is never stale.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::{assign, ending};
use crate::sim::core::{Downed, Goal, Hold, Hours, Rank, Steered, Stir, TaskId, UnitId, Urgency, World};

/// Where goals come from.
pub struct Sources {
    pub urges: &'static [fn(&World, UnitId, &mut Queue)],
    /// Asked in turn, for a unit that has nothing at all to do.
    pub pastimes: &'static [fn(&mut World, UnitId) -> Option<Goal>],
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub goal: Goal,
    pub rank: Rank,
    /// Called if its turn comes and it cannot be planned.
    pub unmet: fn(&mut World, UnitId, Goal),
}

impl Entry {
    pub fn of(world: &World, goal: Goal) -> Self {
        Self { goal, rank: goal.rank(world), unmet: |_, _, _| {} }
    }
}

pub struct Queue {
    pub hours: Hours,
    /// Nothing less urgent would be taken up now, so a source need not offer it.
    pub least: Urgency,
    entries: SmallVec<[Entry; 4]>,
}

impl Queue {
    pub fn new(hours: Hours, least: Urgency) -> Self {
        Self { hours, least, entries: SmallVec::new() }
    }

    pub fn offer(&mut self, entry: Entry) {
        if entry.rank.urgency >= self.least {
            self.entries.push(entry);
        }
    }

    /// Wants come up only once it is plain that there is no job.
    fn is_in_a_gap(&self) -> bool {
        self.least == Urgency::Want
    }

    pub fn best_first(mut self) -> SmallVec<[Entry; 4]> {
        self.entries.sort_by_key(|entry| Reverse(entry.rank.level()));
        self.entries
    }
}

/// A unit's state has changed. It sees to whatever comes before a job, and if it is free it then looks for one.
pub fn reconsider(world: &mut World, unit: UnitId, hours: Hours, sources: &Sources) {
    if world.is::<Downed>(unit) {
        return;
    }
    let hold = end_what_is_over(world, unit, hours);

    let least = if world.is::<Steered>(unit) { Urgency::Order } else { Urgency::Need };
    start_the_best(world, unit, Queue::new(hours, least), hold, sources);
    if world.exists(unit) && world.is_at_leisure(unit) {
        world.stir(Stir::Free(unit));
        world.stir(Stir::Bored(unit));
    }
}

/// There is no job for a unit. It sees to its wants, or else passes the time.
pub fn fill_the_time(world: &mut World, unit: UnitId, hours: Hours, sources: &Sources) {
    start_the_best(world, unit, Queue::new(hours, Urgency::Want), Hold::GoesOn, sources);
    if world.find(unit).is_none_or(|unit| unit.task.is_some()) {
        return;
    }
    if let Some(goal) = sources.pastimes.iter().find_map(|pastime| pastime(world, unit)) {
        assign::give(world, unit, goal);
    }
}

/// For a goal that arises from one moment, and not from a unit's state.
pub fn propose(world: &mut World, unit: UnitId, entry: Entry) {
    if would_take_up(world, unit, entry.rank) {
        try_to_start(world, unit, entry);
    }
}

/// Whether a goal of this rank would be started at once.
pub fn would_take_up(world: &World, unit: UnitId, rank: Rank) -> bool {
    world.goal_of(unit).is_none_or(|current| rank.displaces(current.rank(world))) && world.is_own_master(unit)
}

fn end_what_is_over(world: &mut World, unit: UnitId, hours: Hours) -> Hold {
    let Some(id) = world.unit(unit).task else { return Hold::Over };
    let task = world.task(id);
    let hold = (task.goal.kind.hold)(world, &task, unit, hours);
    drop(task);
    if hold == Hold::Over {
        ending::suspend(world, id);
    }
    hold
}

fn start_the_best(world: &mut World, unit: UnitId, mut queue: Queue, hold: Hold, sources: &Sources) {
    for offer in sources.urges {
        offer(world, unit, &mut queue);
    }
    let (hours, is_in_a_gap) = (queue.hours, queue.is_in_a_gap());
    for entry in queue.best_first() {
        if !(hours.allow(entry.rank) || is_in_a_gap && hours.allow_in_a_gap(entry.rank)) {
            continue;
        }
        let Some(task) = world.find(unit).map(|unit| unit.task) else { return };
        if let Some(task) = task {
            let current = world.task(task).goal;
            if hold == Hold::Finishing && entry.goal.is(current.kind) {
                continue;
            }
            if entry.goal.is_like(current) {
                return promote(world, task, entry);
            }
            if !entry.rank.displaces(current.rank(world)) {
                continue;
            }
        }
        if try_to_start(world, unit, entry) {
            return;
        }
    }
}

/// A need that grows on the way to its remedy is not begun again, but takes its new rank.
fn promote(world: &mut World, task: TaskId, entry: Entry) {
    if entry.rank.level() > world.task(task).goal.rank(world).level() {
        world.edit_task(task, |task| task.goal = entry.goal);
    }
}

fn try_to_start(world: &mut World, unit: UnitId, entry: Entry) -> bool {
    let has_started = assign::try_to_give(world, unit, entry.goal);
    if !has_started {
        (entry.unmet)(world, unit, entry.goal);
    }
    has_started
}
