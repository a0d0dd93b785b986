//! A colonist's queue. It is worked out from the needs when it is asked for, so it is never stale.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::{Worker, day::Day, mind, need};
use crate::{
    defs::{Category, NeedId, Pressure, Ticks},
    sim::{
        map::Distance,
        world::{Feature, Goal, Plan, UnitId, Verb, World},
    },
};

/// Lowest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Want,
    Job,
    Need,
    Order,
    Urgent,
}

impl Rank {
    pub fn name(self) -> &'static str {
        ["want", "job", "need", "order", "urgent"][self as usize]
    }
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub goal: Goal,
    pub rank: Rank,
    pub category: Category,
    pub weight: u32,
}

impl Entry {
    /// `None` for ways of passing the time, which anything replaces.
    pub fn of(world: &World, goal: Goal) -> Option<Self> {
        let (rank, category, weight) = match goal {
            Goal::Need(need, pressure) => {
                let (category, weight) = (world.defs[need].category, world.defs[need].weight);
                match pressure {
                    Pressure::Want => (Rank::Want, category, weight),
                    Pressure::Need => (Rank::Need, category, weight),
                    Pressure::Urgent => (Rank::Urgent, Category::Any, weight),
                }
            }
            Goal::Attend(_) | Goal::Stroll(_) => return None,
            Goal::Leave | Goal::Walk(_) | Goal::Order(_) => (Rank::Order, Category::Any, 0),
            _ => (Rank::Job, Category::Work, 0),
        };
        Some(Self { goal, rank, category, weight })
    }

    pub fn is_allowed(self, day: &Day) -> bool {
        self.category == Category::Any || self.category == day.category
    }

    /// Someone with nothing to do sees to a real need, though not to a mere want.
    pub fn may_fill_a_gap(self, day: &Day) -> bool {
        self.rank >= Rank::Need && day.otherwise == Some(self.category)
    }

    pub fn outranks(self, other: Self) -> bool {
        (self.rank, self.weight) > (other.rank, other.weight)
    }

    pub fn need(self) -> Option<NeedId> {
        if let Goal::Need(need, _) = self.goal { Some(need) } else { None }
    }
}

/// The needs that a colonist means to meet, first things first.
pub fn needs(world: &World, id: UnitId, day: &Day) -> SmallVec<[Entry; 4]> {
    let life = world.life(id);
    let entry = |&need: &NeedId| {
        // At bedtime everyone wants to sleep, however rested.
        let bedtime = day.category == Category::Sleep && world.defs[need].category == Category::Sleep;
        let pressure =
            mind::pressure(world, &life, need).or((bedtime && world.has(Feature::Needs)).then_some(Pressure::Want))?;
        Entry::of(world, Goal::Need(need, pressure))
    };
    let mut queue: SmallVec<[Entry; 4]> = life.needs.keys().filter_map(entry).collect();
    queue.sort_by_key(|entry| Reverse((entry.rank, entry.weight)));
    queue
}

/// A need that would turn urgent before this plan is done, and can be met. That one is urgent now.
pub fn cannot_wait_for(world: &World, worker: Worker, plan: &Plan) -> Option<Goal> {
    let (now, life) = (world.now(), world.life(worker.id));
    let mut at = worker.at;
    let (mut walk, mut work) = (Distance::ZERO, 0);
    for step in &plan.steps {
        walk = walk + std::mem::replace(&mut at, step.at).distance(step.at);
        work += if let Verb::Work(_, effort) = step.verb { effort.0 / 100 } else { 0 };
    }
    // Real walks are about a fifth longer than straight ones.
    let ticks = u64::from(walk.0) * 12 / u64::from(world.body(worker.id).pace) + work;
    let by_then = now + Ticks(ticks.min(Ticks::DAY.0.into()) as u32);
    let pressing = life.needs.keys().copied().filter(|&need| {
        life.level(need, by_then) < world.defs[need].urgent
            && mind::pressure(world, &life, need).is_some()
            && life.put_off.get(&need).is_none_or(|&retry| retry <= now)
            && need::plan(world, need, Pressure::Urgent, worker).is_ok()
    });
    pressing.max_by_key(|&need| world.defs[need].weight).map(|need| Goal::Need(need, Pressure::Urgent))
}
