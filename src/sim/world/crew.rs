//! The crew: who they are, what work they do, and who wants some.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{
    Body, Gauge, Goal, Handle, Life, OrderTarget, Raider, Sieve, Stir, TaskId, World,
    agenda::Agenda,
    ledger::{Entry, enter},
};
use crate::{
    defs::{Text, UnitKind, WorkId},
    sim::map::{Chunk, Directory, Island, Pos, Route},
};

pub type UnitId = Handle<Unit>;

/// No scenario begins with more, and nobody joins a colony of so many.
pub const MOST_UNITS: usize = 100_000;

#[derive(Clone, Debug)]
pub struct Unit {
    pub name: Text,
    pub kind: UnitKind,
    /// Only what differs from the unit type's.
    pub priorities: BTreeMap<WorkId, WorkPriority>,
    pub task: Option<TaskId>,
    /// The task that it would like to take up next. It may be gone by then.
    pub resume: Option<TaskId>,
    pub duty: Duty,
    /// Where the board knows to find it, while it wants work.
    pub waits_at: Option<Pos>,
}

/// Whether a unit takes jobs from the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Duty {
    Off,
    /// Its morale is too low for anything else.
    FoodOnly,
    /// These are not its hours, but the colony has no air, so it does any chore and any repair.
    Emergency,
    Full,
}

/// 1 is done first and 4 last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct WorkPriority(u8);

impl WorkPriority {
    pub const NEVER: Self = Self(0);
    pub const NORMAL: Self = Self(3);

    /// 0 is never.
    pub fn new(level: i64) -> Self {
        Self(level.clamp(0, 4) as u8)
    }

    pub fn level(self) -> u8 {
        self.0
    }
}

#[derive(Default)]
pub struct Crew {
    /// In order of arrival.
    pub roster: Vec<UnitId>,
    /// Those who want work, under their type and the kinds of work that they do.
    pub idle: Directory<(UnitKind, Sieve), UnitId>,
    /// How many do each kind of work.
    willing: BTreeMap<WorkId, usize>,
    kinds: BTreeMap<UnitKind, usize>,
    names: FxHashMap<String, UnitId>,
    pub(super) by_chunk: FxHashMap<Chunk, SmallVec<[UnitId; 4]>>,
    /// The islands that anyone stands on.
    islands: Vec<Island>,
    pub(super) agenda: Agenda<UnitId>,
}

impl Crew {
    pub fn willing(&self, work: WorkId) -> usize {
        self.willing.get(&work).copied().unwrap_or(0)
    }

    /// Whether it stands on more than one island.
    pub fn is_divided(&self) -> bool {
        self.islands.len() > 1
    }

    pub fn called(&self, name: &str) -> Option<UnitId> {
        self.names.get(name).copied()
    }

    /// A command may have been made for another copy of the colony, whose handles differ but for their serials.
    pub fn member(&self, id: UnitId) -> Option<UnitId> {
        let index = self.roster.binary_search_by_key(&id.serial(), |member| member.serial()).ok()?;
        Some(self.roster[index])
    }

    pub fn count(&self, kind: UnitKind) -> usize {
        self.kinds.get(&kind).copied().unwrap_or(0)
    }

    pub fn kinds(&self) -> impl Iterator<Item = UnitKind> {
        self.kinds.keys().copied()
    }

    pub(super) fn agrees_with(&self, rebuilt: &Self) -> bool {
        (&self.roster, &self.willing, &self.by_chunk) == (&rebuilt.roster, &rebuilt.willing, &rebuilt.by_chunk)
            && (&self.idle, &self.kinds, &self.names) == (&rebuilt.idle, &rebuilt.kinds, &rebuilt.names)
            && self.islands.len() == rebuilt.islands.len()
            && self.agenda.covers(&rebuilt.agenda)
    }
}

impl World {
    pub fn is_raider(&self, id: UnitId) -> bool {
        self.colony.raiders.contains_key(&id)
    }

    pub fn is_full(&self) -> bool {
        self.crew().roster.len() + self.colony.raiders.len() >= MOST_UNITS
    }

    /// Whether a colonist decides for itself: it is on its feet, and the player does not steer it.
    pub fn is_own_master(&self, id: UnitId) -> bool {
        self.colony.steered != Some(id) && !self.colony.downed.contains(&id)
    }

    /// A hostile unit comes to raid from here.
    pub fn add_unit(&mut self, kind: UnitKind, name: Text, at: Pos) -> UnitId {
        let unit =
            Unit { name, kind, priorities: BTreeMap::new(), task: None, resume: None, duty: Duty::Off, waits_at: None };
        let scouts = !self.defs[kind].hostile;
        let body = Body {
            scouts,
            at,
            route: Route::default(),
            pace: self.defs[kind].speed.0,
            stride: 0,
            wake: None,
            passenger: None,
        };
        let id = self.entities.spawn((unit, body, Life::new(self.defs[kind].needs.iter().copied())));
        if !scouts {
            let gives_up = self.now() + self.defs.rules.raid_lasts;
            self.colony.raiders.insert(id, Raider { exit: at, gives_up, has_struck: false });
        }
        self.enrol(id);
        if scouts {
            self.map.look_from(at, self.defs.rules.sight);
            if !self.crew_reaches(at) {
                self.refresh_ways();
            }
        }
        self.stir(Stir::Rouse(id));
        id
    }

    /// Makes a colonist that has no task one of another type.
    pub fn set_kind(&mut self, id: UnitId, kind: UnitKind) {
        self.count_willing(id, Entry::Remove);
        self.entities.get_mut::<Unit, _>(id).kind = kind;
        self.count_willing(id, Entry::Add);
        self.life_mut(id).painted.clear();
        self.fit_to_type(id);
        self.list_if_idle(id);
        self.stir(Stir::Rouse(id));
    }

    /// Gives a unit the pace and the needs that its type and traits call for.
    pub fn fit_to_type(&mut self, id: UnitId) {
        let (defs, kind) = (self.defs.clone(), self.unit(id).kind);
        let life = self.life_mut(id);
        life.needs = defs[kind]
            .needs
            .iter()
            .map(|need| (*need, life.needs.get(need).copied().unwrap_or(Gauge::steady(100))))
            .collect();
        let pace = Body::pace_of(&defs, kind, &life.traits);
        self.entities.get_mut::<Body, _>(id).pace = pace;
    }

    pub fn set_downed(&mut self, id: UnitId, is_down: bool) {
        if is_down {
            self.colony.downed.insert(id);
        } else if self.colony.downed.remove(&id) {
            let rescues = self.colony.orders.running.values().filter(|order| order.target == OrderTarget::Unit(id));
            let carriers: Vec<_> = rescues.filter_map(|order| self.task(order.task?).worker()).collect();
            carriers.into_iter().for_each(|carrier| self.set_passenger(carrier, None));
            self.upset_orders(|_, order| order.target == OrderTarget::Unit(id));
        }
    }

    pub fn set_duty(&mut self, id: UnitId, duty: Duty) {
        if std::mem::replace(&mut self.entities.get_mut::<Unit, _>(id).duty, duty) != duty {
            self.list_if_idle(id);
        }
    }

    /// Removes a unit that has no task.
    pub fn remove_unit(&mut self, id: UnitId) {
        self.count_willing(id, Entry::Remove);
        self.register_home(id, Entry::Remove);
        self.set_downed(id, false);
        self.colony.steered.take_if(|&mut captain| captain == id);
        let (at, alarm) = (self.body(id).at, self.life(id).alarm);
        self.index.alarms.remove(&(alarm, id));
        let name = self.unit(id).name.clone();
        let crew = &mut self.index.crew;
        if crew.called(&name) == Some(id) {
            crew.names.remove(&*name);
        }
        crew.roster.retain(|&other| other != id);
        crew.idle.remove(id);
        enter(&mut crew.by_chunk, Chunk::of(at), id, Entry::Remove);
        self.entities.despawn(id);
        let was_colonist = self.colony.raiders.remove(&id).is_none();
        if was_colonist && !self.crew().roster.iter().any(|&other| self.map.reaches(self.body(other).at, at)) {
            self.refresh_ways();
        }
    }

    pub(super) fn enrol(&mut self, id: UnitId) {
        let (Body { at, wake, .. }, alarm) = (Body::clone(&self.body(id)), self.life(id).alarm);
        if !self.is_raider(id) {
            self.index.crew.roster.push(id);
            let name = self.unit(id).name.to_string();
            self.index.crew.names.insert(name, id);
        }
        self.index.alarms.insert((alarm, id));
        enter(&mut self.index.crew.by_chunk, Chunk::of(at), id, Entry::Add);
        if let Some(wake) = wake {
            self.index.crew.agenda.add(wake, id);
        }
        self.count_willing(id, Entry::Add);
        self.register_home(id, Entry::Add);
        self.file_if_waiting(id);
    }

    pub fn work_priority(&self, unit: &Unit, work: WorkId) -> WorkPriority {
        let of_type = || self.defs[unit.kind].priorities.get(&work).map(|level| WorkPriority::new(level.0));
        unit.priorities.get(&work).copied().or_else(of_type).unwrap_or(WorkPriority::NORMAL)
    }

    pub fn does(&self, unit: &Unit, work: WorkId) -> bool {
        self.work_priority(unit, work) != WorkPriority::NEVER
    }

    pub fn set_work_priority(&mut self, id: UnitId, work: WorkId, priority: WorkPriority) {
        self.count_willing(id, Entry::Remove);
        self.entities.get_mut::<Unit, _>(id).priorities.insert(work, priority);
        self.count_willing(id, Entry::Add);
        self.list_if_idle(id);
        self.stir(Stir::Free(id));
    }

    fn count_willing(&mut self, id: UnitId, entry: Entry) {
        if self.is_raider(id) {
            return;
        }
        for work in self.defs.ids() {
            let does = usize::from(self.does(&self.unit(id), work));
            let count = self.index.crew.willing.entry(work).or_default();
            *count = if entry == Entry::Add { *count + does } else { *count - does };
        }
        let kind = self.unit(id).kind;
        let crew = &mut self.index.crew;
        let count = crew.kinds.entry(kind).or_default();
        *count = if entry == Entry::Add { *count + 1 } else { *count - 1 };
        crew.kinds.retain(|_, count| *count > 0);
        crew.willing.retain(|_, count| *count > 0);
    }

    /// Gives a unit a task, or frees it.
    pub fn set_task(&mut self, id: UnitId, task: Option<TaskId>) {
        self.entities.get_mut::<Unit, _>(id).task = task;
        self.set_passenger(id, None);
        self.halt(id);
        self.list_if_idle(id);
        if task.is_none() {
            self.stir(Stir::Rouse(id));
        }
    }

    pub fn set_resume(&mut self, id: UnitId, task: Option<TaskId>) {
        self.entities.get_mut::<Unit, _>(id).resume = task;
    }

    /// Tells the board where a unit that wants work now is.
    pub fn list_if_idle(&mut self, id: UnitId) {
        let Unit { duty, task, .. } = *self.unit(id);
        let wants_work = duty != Duty::Off
            && task.is_none_or(|task| matches!(self.task(task).goal, Goal::Stroll(_) | Goal::Attend(_)));
        let at = self.body(id).at;
        self.entities.get_mut::<Unit, _>(id).waits_at = wants_work.then_some(at);
        self.file_if_waiting(id);
    }

    fn file_if_waiting(&mut self, id: UnitId) {
        let unit = self.unit(id);
        let works = self.defs.ids().filter(|&work| self.does(&unit, work));
        let heading = unit.waits_at.filter(|_| works.clone().next().is_some()).map(|_| (unit.kind, Sieve::of(works)));
        let at = unit.waits_at.unwrap_or_default();
        drop(unit);
        self.index.crew.idle.file(id, at, heading.as_slice());
    }

    /// Whether any colonist can get to a tile, or to its side if it is blocked.
    pub fn crew_reaches(&self, at: Pos) -> bool {
        let mut islands = self.map.footholds(at).filter_map(|foothold| self.map.island(foothold));
        islands.any(|island| self.index.crew.islands.binary_search(&island).is_ok())
    }

    /// For when islands have joined or parted, or gained or lost their crew.
    pub fn refresh_ways(&mut self) {
        self.find_crewed_islands();
        self.stir(Stir::Ways);
    }

    pub(super) fn find_crewed_islands(&mut self) {
        let stood_on = self.index.crew.roster.iter().filter_map(|&id| self.map.island(self.body(id).at));
        let mut islands: Vec<_> = stood_on.collect();
        islands.sort_unstable();
        islands.dedup();
        self.index.crew.islands = islands;
    }
}
