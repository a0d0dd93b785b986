//! Units. Each has a [`Unit`], a [`Body`] and a [`Faction`], and is otherwise whatever its other components say.

use std::collections::BTreeMap;

use hecs::{Component, DynamicBundle, Ref};
use smallvec::SmallVec;

use super::{
    Body, Handle, Labour, Stir, Target, TaskId, Tick, World,
    index::{Filing, file_in_list},
};
use crate::{
    defs::{Faction, Text, UnitDef, UnitKind},
    sim::map::{Area, Chunk, Pos},
};

pub type UnitId = Handle<Unit>;

/// No scenario begins with more, and nobody joins a colony of so many.
pub const MOST_UNITS: usize = 100_000;

#[derive(Clone, Debug)]
pub struct Unit {
    pub name: Text,
    pub kind: UnitKind,
    pub task: Option<TaskId>,
    /// The task that it would like to take up next. It may be gone by then.
    pub resume: Option<TaskId>,
    /// When it must next think about its state.
    pub alarm: Tick,
}

/// It cannot act.
pub struct Downed;

/// A player walks it by hand.
pub struct Steered;

/// It is the passenger of this unit.
pub struct Carried(pub UnitId);

impl World {
    /// One of a unit's components, if it has that one and still exists.
    pub fn get<C: Component>(&self, id: UnitId) -> Option<Ref<'_, C>> {
        self.entities.try_get(id)
    }

    /// For a feature's own components. The caller rouses the unit if the change calls for it.
    pub fn get_mut<C: Component>(&mut self, id: UnitId) -> Option<&mut C> {
        self.entities.try_get_mut(id)
    }

    pub fn is<C: Component>(&self, id: UnitId) -> bool {
        self.entities.has::<C, _>(id)
    }

    pub fn attach<C: Component>(&mut self, id: UnitId, component: C) {
        _ = self.entities.hecs.insert_one(id.entity(), component);
    }

    pub fn attach_all(&mut self, id: UnitId, components: impl DynamicBundle) {
        _ = self.entities.hecs.insert(id.entity(), components);
    }

    pub fn detach<C: Component>(&mut self, id: UnitId) -> Option<C> {
        self.entities.hecs.remove_one(id.entity()).ok()
    }

    /// Oldest first. The cost follows those that have it.
    pub fn units_with<C: Component>(&self) -> Vec<UnitId> {
        self.entities.those(|_: &C| true)
    }

    pub fn count_with<C: Component>(&self) -> usize {
        self.entities.hecs.query::<&C>().iter().len()
    }

    pub fn faction(&self, id: UnitId) -> Faction {
        *self.entities.get::<Faction, _>(id)
    }

    pub fn type_of(&self, id: UnitId) -> &UnitDef {
        &self.defs[self.unit(id).kind]
    }

    pub fn is_full(&self) -> bool {
        self.count_with::<Unit>() >= MOST_UNITS
    }

    /// Whether it decides for itself: it is on its feet, and no player steers it.
    pub fn is_own_master(&self, id: UnitId) -> bool {
        !self.is::<Downed>(id) && !self.is::<Steered>(id)
    }

    pub fn steered(&self) -> Option<UnitId> {
        self.units_with::<Steered>().first().copied()
    }

    /// A unit with only the core's components. `story/spawn.rs` adds the features' own.
    pub fn add_bare_unit(&mut self, kind: UnitKind, name: Text, at: Pos) -> UnitId {
        let faction = self.defs[kind].faction();
        let unit = Unit { name, kind, task: None, resume: None, alarm: Tick(0) };
        let body = Body::standing(at, Body::speed_of(&self.defs, kind, 0));
        let id = self.entities.spawn((unit, body, faction));
        if faction == Faction::Crew {
            self.attach(id, Labour::new(&self.defs, kind, BTreeMap::new(), Vec::new()));
        }
        self.index_unit(id);
        if faction == Faction::Crew {
            self.map.look_from(at, self.defs.rules.sight);
            if !self.crew_reaches(at) {
                self.refresh_ways();
            }
        }
        self.stir(Stir::Rouse(id));
        id
    }

    pub(super) fn index_unit(&mut self, id: UnitId) {
        let Body { at, wake, .. } = *self.body(id);
        let (alarm, faction) = (self.unit(id).alarm, self.faction(id));
        self.index.alarms.insert((alarm, id));
        file_in_list(&mut self.index.units[faction as usize], Chunk::of(at), id, Filing::Add);
        if let Some(wake) = wake {
            self.index.walkers.add(wake, id);
        }
        if faction == Faction::Crew {
            self.join_crew(id);
        }
    }

    /// Removes a unit that has no task.
    pub fn remove_unit(&mut self, id: UnitId) {
        (self.hooks.unit_leaves)(self, id);
        self.get_off(id);
        let (at, alarm, faction) = (self.body(id).at, self.unit(id).alarm, self.faction(id));
        self.index.alarms.remove(&(alarm, id));
        file_in_list(&mut self.index.units[faction as usize], Chunk::of(at), id, Filing::Remove);
        if faction == Faction::Crew {
            self.leave_crew(id);
        }
        self.entities.despawn(id);
        self.upset_jobs_about(Target::Unit(id));
        let stays_crewed = || self.crew().roster.iter().any(|&other| self.map.reaches(self.body(other).at, at));
        if faction == Faction::Crew && !stays_crewed() {
            self.refresh_ways();
        }
    }

    /// Gives a unit a task, or frees it.
    pub fn set_task(&mut self, id: UnitId, task: Option<TaskId>) {
        self.entities.get_mut::<Unit, _>(id).task = task;
        self.set_down(id);
        self.halt(id);
        self.list_if_idle(id);
        if task.is_none() {
            self.stir(Stir::Rouse(id));
        }
    }

    pub fn set_resume(&mut self, id: UnitId, task: Option<TaskId>) {
        self.entities.get_mut::<Unit, _>(id).resume = task;
    }

    pub fn lift(&mut self, carrier: UnitId, passenger: UnitId) {
        self.set_down(carrier);
        self.get_off(passenger);
        self.entities.get_mut::<Body, _>(carrier).passenger = Some(passenger);
        self.attach(passenger, Carried(carrier));
    }

    /// Sets down whoever this unit carries.
    fn set_down(&mut self, carrier: UnitId) {
        if let Some(passenger) = self.entities.get_mut::<Body, _>(carrier).passenger.take() {
            self.detach::<Carried>(passenger);
            // It may have been laid in a bed.
            self.stir(Stir::Rouse(passenger));
        }
    }

    /// If a unit is being carried, it no longer is, and its carrier must think again.
    pub fn get_off(&mut self, passenger: UnitId) {
        let Some(carrier) = self.get::<Carried>(passenger).map(|carried| carried.0) else { return };
        self.set_down(carrier);
        let task = self.unit(carrier).task;
        if let Some(task) = task {
            self.upset(task);
        }
    }

    pub fn set_alarm(&mut self, id: UnitId, alarm: Tick) {
        let old = std::mem::replace(&mut self.entities.get_mut::<Unit, _>(id).alarm, alarm);
        if old != alarm {
            self.index.alarms.remove(&(old, id));
            self.index.alarms.insert((alarm, id));
        }
    }

    /// Rouses those whose alarm is due, and each then sets a new one. A crowd is roused over several minutes.
    pub fn ring_alarms(&mut self) {
        let (now, most) = (self.now(), (self.index.alarms.len() / 50).max(100));
        for &(_, unit) in self.index.alarms.iter().take_while(|alarm| alarm.0 <= now).take(most) {
            self.stirs.insert(Stir::Rouse(unit));
        }
    }

    pub fn units_in(&self, area: Area) -> impl Iterator<Item = (Pos, UnitId)> {
        Faction::ALL.into_iter().flat_map(move |faction| self.members_in(faction, area))
    }

    /// The cost follows the area or the faction, whichever is smaller.
    pub fn members_in(&self, faction: Faction, area: Area) -> impl Iterator<Item = (Pos, UnitId)> {
        let by_chunk = &self.index.units[faction as usize];
        let span = Area::between(Chunk::of(area.min).place(), Chunk::of(area.max).place());
        let mut chunks: SmallVec<[Chunk; 9]> = SmallVec::new();
        if by_chunk.len() < span.tile_count() {
            chunks.extend(by_chunk.keys().filter(|chunk| span.contains(chunk.place())).copied());
            chunks.sort_unstable();
        } else {
            chunks.extend(Chunk::covering(area));
        }
        let nearby = chunks.into_iter().filter_map(|chunk| by_chunk.get(&chunk)).flatten();
        nearby.map(|&id| (self.body(id).at, id)).filter(move |&(at, _)| area.contains(at))
    }

    pub fn has_any(&self, faction: Faction) -> bool {
        !self.index.units[faction as usize].is_empty()
    }
}
