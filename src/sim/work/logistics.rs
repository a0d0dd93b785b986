//! Where the work hours go: how they are spent, and which goods are carried how far.

use std::collections::{BTreeMap, VecDeque};

use crate::{
    defs::{Category, ItemId},
    sim::{
        core::{Rank, UnitId, Urgency, World},
        map::Pos,
    },
};

#[derive(Default)]
pub struct Logistics {
    pub labour: TimeSpent,
    /// The same as it stood when each of the last days began, oldest first.
    pub earlier: VecDeque<TimeSpent>,
    /// By the item, and the places between which it goes. Each day halves them, so they tell of the last few.
    pub flows: BTreeMap<(ItemId, Pos, Pos), Traffic>,
}

impl Logistics {
    pub const DAYS_KEPT: usize = 2;

    /// Over the last day or two.
    pub fn lately(&self) -> TimeSpent {
        let (now, then) = (self.labour, self.earlier.front().copied().unwrap_or_default());
        TimeSpent {
            working: now.working.saturating_sub(then.working),
            walking: now.walking.saturating_sub(then.walking),
            idle: now.idle.saturating_sub(then.idle),
            spare: now.spare.saturating_sub(then.spare),
        }
    }
}

/// How often someone in work hours was found so.
#[derive(Clone, Copy, Default)]
pub struct TimeSpent {
    pub working: u64,
    pub walking: u64,
    pub idle: u64,
    /// The part of working and walking that was spare work, for want of a job.
    pub spare: u64,
}

impl TimeSpent {
    pub fn in_percent(self) -> Self {
        let all = self.working.saturating_add(self.walking).saturating_add(self.idle);
        let share = |part: u64| (u128::from(part) * 100).checked_div(all.into()).unwrap_or(0) as u64;
        let (working, walking) = (share(self.working), share(self.walking));
        Self {
            working,
            walking,
            spare: share(self.spare),
            idle: if all == 0 { 0 } else { 100u64.saturating_sub(working + walking) },
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Traffic {
    /// In sixteenths, so that halving loses little. So are the steps.
    pub trips: u32,
    pub steps: u32,
    /// Where the last trip began and ended.
    pub from: Pos,
    pub to: Pos,
}

impl Traffic {
    pub const ONE: u32 = 16;
}

/// Loose goods, sites and shelves within a square of this side count as one place.
const PATCH: i16 = 12;

/// A carrier sets out with a load.
pub fn note_trip(world: &mut World, item: ItemId, from: Pos, to: Pos, steps: u32) {
    let key = (item, place_of(world, from), place_of(world, to));
    let traffic = world.part_mut::<Logistics>().flows.entry(key).or_default();
    let (trips, steps) =
        (traffic.trips.saturating_add(Traffic::ONE), traffic.steps.saturating_add(steps * Traffic::ONE));
    *traffic = Traffic { trips, steps, from, to };
}

fn place_of(world: &World, at: Pos) -> Pos {
    if let Some(&first) = world.zone_at(at).and_then(|(_, zone)| zone.tiles.first()) {
        return first;
    }
    match world.building_at(at).filter(|&id| world.building(id).built && !world.def_of(id).floor) {
        Some(id) if !world.def_of(id).is_one_tile() => world.entrance(id),
        _ => Pos::new(at.x - at.x % PATCH, at.y - at.y % PATCH),
    }
}

pub fn fade(world: &mut World) {
    let Logistics { labour, earlier, flows } = world.part_mut();
    earlier.push_back(*labour);
    earlier.drain(..earlier.len().saturating_sub(Logistics::DAYS_KEPT));
    flows.retain(|_, traffic| {
        (traffic.trips, traffic.steps) = (traffic.trips / 2, traffic.steps / 2);
        traffic.trips >= Traffic::ONE / 2
    });
}

/// Looks at what each of these is doing. Time for a need is nobody's waste, and is left out.
pub fn take_a_look(world: &mut World, on_duty: &[UnitId]) {
    let mut spent = world.part::<Logistics>().labour;
    for &unit in on_duty {
        let rank = world.goal_of(unit).map_or(Rank::PASTIME, |goal| goal.rank(world));
        let is_spare_work = rank.urgency == Urgency::Pastime && rank.category == Category::Work;
        let is_a_whim = world.goal_of(unit).is_some_and(|goal| goal.activity().is_some()) && !is_spare_work;
        spent.spare = spent.spare.saturating_add(is_spare_work.into());
        let count = if rank.urgency == Urgency::Pastime && !is_spare_work || is_a_whim {
            &mut spent.idle
        } else if world.body(unit).is_walking() {
            &mut spent.walking
        } else if is_spare_work || world.task_of(unit).is_some_and(|task| task.job.is_some()) {
            &mut spent.working
        } else {
            continue;
        };
        *count = count.saturating_add(1);
    }
    world.part_mut::<Logistics>().labour = spent;
}
