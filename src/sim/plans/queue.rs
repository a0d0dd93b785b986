//! A colonist's queue. It is worked out from the needs when it is asked for, so it is never stale.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::{
    Worker,
    air::{self, Cover},
    day::Day,
    mind, need,
};
use crate::{
    defs::{Category, NeedId, Pressure, Ticks},
    sim::world::{Feature, Goal, Plan, UnitId, Verb, World},
};

/// The weight of fighting and fleeing: below air, and above food.
const GUNFIRE: u32 = 80;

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
            Goal::Heal => (Rank::Need, Category::Any, 0),
            Goal::Fight | Goal::Flee | Goal::Raid => (Rank::Urgent, Category::Any, GUNFIRE),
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

/// An urgent need that a colonist is meeting, or would drop any order to meet.
pub fn desperate_need(world: &World, id: UnitId) -> Option<NeedId> {
    if let Some(Goal::Need(need, Pressure::Urgent)) = world.unit(id).task.map(|task| world.task(task).goal) {
        return Some(need);
    }
    let life = world.life(id);
    let mut urgent =
        life.needs.keys().copied().filter(|&need| mind::pressure(world, &life, need) == Some(Pressure::Urgent));
    urgent.find(|&need| {
        !life.put_off.contains_key(&need) && need::plan(world, need, Pressure::Urgent, Worker::of(world, id)).is_ok()
    })
}

/// What stands between a worker and a plan.
pub enum Hindrance {
    /// This need would turn urgent before the plan is done, and can be met. So it is urgent now.
    Need(Goal),
    BeyondAir,
}

pub fn hindrance(world: &World, worker: Worker, plan: &Plan) -> Option<Hindrance> {
    let (now, life, breath) = (world.now(), world.life(worker.id), world.defs.rules.breath);
    let work: u64 =
        plan.steps.iter().map(|step| if let Verb::Work(_, effort) = step.verb { effort.0 / 100 } else { 0 }).sum();
    let takes = Ticks((u64::from(worker.time_to(world, plan).0) + work).min(Ticks::DAY.0.into()) as u32);
    let cover = air::cover(world, worker, plan, takes);
    if cover == Cover::Never {
        return Some(Hindrance::BeyondAir);
    }
    let would_turn = |need: NeedId| {
        if need == breath {
            return cover == Cover::AfterRefill && life.level(need, now) < 100 - air::RESERVE;
        }
        life.level(need, now + takes) < world.defs[need].urgent && mind::pressure(world, &life, need).is_some()
    };
    let pressing = life.needs.keys().copied().filter(|&need| {
        would_turn(need)
            && life.put_off.get(&need).is_none_or(|&retry| retry <= now)
            && need::plan(world, need, Pressure::Urgent, worker).is_ok()
    });
    pressing.max_by_key(|&need| world.defs[need].weight).map(|need| Hindrance::Need(Goal::Need(need, Pressure::Urgent)))
}
