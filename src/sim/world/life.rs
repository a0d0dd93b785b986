//! A colonist's needs, health, mind and home. Levels are lines in time, so they cost nothing per tick.

use std::collections::BTreeMap;

use super::{
    BuildingId, Place, Stir, Tick, UnitId, World,
    ledger::{Entry, enter},
};
use crate::defs::{NeedId, ThoughtId, Ticks, TraitId, WorkId};

/// A level from 0 to 100 that moves at a steady rate.
#[derive(Clone, Copy, Debug)]
pub struct Gauge {
    /// In millionths of the whole.
    pub value: i32,
    pub since: Tick,
    pub rate: i32,
}

impl Gauge {
    const FULL: i32 = 1_000_000;
    const POINT: i32 = Self::FULL / 100;

    pub fn steady(points: u32) -> Self {
        Self { value: points.min(100) as i32 * Self::POINT, since: Tick(0), rate: 0 }
    }

    /// The rate that goes from 0 to 100 in `time`, scaled by a percentage.
    pub fn rate(time: Ticks, percent: u32) -> i32 {
        (u64::from(percent) * Self::POINT as u64).div_ceil(time.0.into()).min(Self::FULL as u64) as i32
    }

    fn value(self, now: Tick) -> i32 {
        let moved = i64::from(self.rate) * i64::from((now - self.since).0);
        (i64::from(self.value) + moved).clamp(0, Self::FULL.into()) as i32
    }

    /// Rounded up, so that only an empty gauge reads 0.
    pub fn level(self, now: Tick) -> u32 {
        (self.value(now) as u32).div_ceil(Self::POINT as u32)
    }

    pub fn is_falling(self) -> bool {
        self.rate < 0
    }

    /// From now on it moves at `rate` a tick.
    pub fn steer(&mut self, now: Tick, rate: i32) {
        *self = Self { value: self.value(now), since: now, rate };
    }

    pub fn add(&mut self, now: Tick, points: u32) {
        let value = (self.value(now) + points.min(100) as i32 * Self::POINT).min(Self::FULL);
        *self = Self { value, since: now, ..*self };
    }

    pub fn take(&mut self, now: Tick, points: u32) {
        let value = (self.value(now) - points.min(100) as i32 * Self::POINT).max(0);
        *self = Self { value, since: now, ..*self };
    }

    /// How long until its level is below `points`, if it is above and falling.
    pub fn falls_below(self, now: Tick, points: u32) -> Option<Ticks> {
        let above = self.value(now) - (points.checked_sub(1)? as i32 * Self::POINT);
        (self.rate < 0 && above > 0).then(|| Ticks((above as u32).div_ceil(self.rate.unsigned_abs())))
    }
}

#[derive(Clone, Debug)]
pub struct Life {
    pub needs: BTreeMap<NeedId, Gauge>,
    pub health: Gauge,
    /// Needs that could not be met, and when to try again.
    pub put_off: BTreeMap<NeedId, Tick>,
    /// Thoughts, and when each fades.
    pub memories: BTreeMap<ThoughtId, Tick>,
    pub traits: Vec<TraitId>,
    /// Ticks of each kind of work done.
    pub practice: BTreeMap<WorkId, u32>,
    /// Day states that the player has painted over the cycle, by hour.
    pub painted: BTreeMap<u8, String>,
    pub miserable_since: Option<Tick>,
    pub leaving: bool,
    /// It was struck down, and nobody has bound its wounds.
    pub bleeding: bool,
    /// The points of its mask that the walk back to air would take.
    pub way_home: u32,
    pub home: Option<Place>,
    /// When it must next think about all this.
    pub alarm: Tick,
}

impl Life {
    pub(super) fn new(needs: impl Iterator<Item = NeedId>) -> Self {
        Self {
            needs: needs.map(|need| (need, Gauge::steady(100))).collect(),
            health: Gauge::steady(100),
            put_off: BTreeMap::new(),
            memories: BTreeMap::new(),
            traits: Vec::new(),
            practice: BTreeMap::new(),
            painted: BTreeMap::new(),
            miserable_since: None,
            leaving: false,
            bleeding: false,
            way_home: 0,
            home: None,
            alarm: Tick(0),
        }
    }

    pub fn home(&self) -> Option<Place> {
        self.home
    }

    pub fn level(&self, need: NeedId, now: Tick) -> u32 {
        self.needs.get(&need).map_or(100, |gauge| gauge.level(now))
    }
}

impl World {
    /// No index follows the public fields. The caller rouses the unit if the change calls for it.
    pub fn life_mut(&mut self, id: UnitId) -> &mut Life {
        self.entities.get_mut(id)
    }

    pub fn remember(&mut self, id: UnitId, thought: Option<ThoughtId>) {
        let memory = thought.map(|thought| (thought, self.now() + self.defs[thought].lasts));
        self.life_mut(id).memories.extend(memory);
    }

    pub fn set_alarm(&mut self, id: UnitId, alarm: Tick) {
        let old = std::mem::replace(&mut self.life_mut(id).alarm, alarm);
        if old != alarm {
            self.index.alarms.remove(&(old, id));
            self.index.alarms.insert((alarm, id));
        }
    }

    /// Rouses those whose alarm is due, and each then sets a new one. A crowd is roused over several minutes.
    pub fn ring_alarms(&mut self) {
        let now = self.now();
        let due = self
            .index
            .alarms
            .iter()
            .take_while(|alarm| alarm.0 <= now)
            .take((self.index.crew.roster.len() / 50).max(100));
        self.stirs.extend(due.map(|&(_, unit)| Stir::Rouse(unit)));
    }

    /// Each bed of a home that has an owner.
    pub fn residents(&self, home: BuildingId) -> &[(u8, UnitId)] {
        self.index.residents.get(&home).map_or(&[], smallvec::SmallVec::as_slice)
    }

    pub fn homeless(&self) -> usize {
        self.crew().roster.len() - self.index.housed
    }

    pub fn set_home(&mut self, id: UnitId, home: Option<Place>) {
        self.register_home(id, Entry::Remove);
        self.life_mut(id).home = home;
        self.register_home(id, Entry::Add);
    }

    pub(super) fn register_home(&mut self, id: UnitId, entry: Entry) {
        let Some(Place { building, number }) = self.life(id).home else { return };
        enter(&mut self.index.residents, building, (number, id), entry);
        self.index.housed = if entry == Entry::Add { self.index.housed + 1 } else { self.index.housed - 1 };
        self.signpost(building);
    }
}
