//! The crew: who they are, what work they do, and who wants some.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{
    KindSet, Stir, Unit, UnitId, World,
    index::{Filing, file_in_count},
};
use crate::{
    defs::{Defs, UnitDef, UnitKind, WorkId},
    sim::map::{Directory, Island, Pos},
};

/// The component of a unit that takes jobs from the board.
#[derive(Clone, Debug)]
pub struct Labour {
    /// Only what the player has changed from the unit type's.
    pub chosen: BTreeMap<WorkId, WorkPriority>,
    /// The kinds of work that its traits, past and ailments forbid.
    pub forbidden: Vec<WorkId>,
    /// By kind of work.
    priorities: SmallVec<[WorkPriority; 16]>,
    works: KindSet,
    pub duty: Duty,
    /// Where the board knows to find it, while it wants work.
    pub waits_at: Option<Pos>,
}

impl Labour {
    pub fn new(defs: &Defs, kind: UnitKind, chosen: BTreeMap<WorkId, WorkPriority>, forbidden: Vec<WorkId>) -> Self {
        let priority = |work| match (chosen.get(&work), defs[kind].priorities.get(&work)) {
            _ if forbidden.contains(&work) || defs[kind].never.contains(&work) => WorkPriority::NEVER,
            (Some(&chosen), _) => chosen,
            (None, Some(level)) => WorkPriority::new(level.0),
            (None, None) => WorkPriority::NORMAL,
        };
        let priorities = defs.ids().map(priority).collect();
        let works = KindSet::of(defs.ids().filter(|&work| priority(work) != WorkPriority::NEVER));
        Self { chosen, forbidden, priorities, works, duty: Duty::Off, waits_at: None }
    }

    pub fn priority(&self, work: WorkId) -> WorkPriority {
        self.priorities[work.index()]
    }

    pub fn does(&self, work: WorkId) -> bool {
        self.priority(work) != WorkPriority::NEVER
    }
}

/// Whether a unit takes jobs from the board now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Duty {
    Off,
    /// Its morale is too low for anything else.
    FoodOnly,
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
    pub idle: Directory<(UnitKind, KindSet), UnitId>,
    /// How many do each kind of work.
    willing: BTreeMap<WorkId, usize>,
    kinds: BTreeMap<UnitKind, usize>,
    names: FxHashMap<String, UnitId>,
    /// The islands that anyone stands on.
    islands: Vec<Island>,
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
        (&self.roster, &self.willing, &self.idle) == (&rebuilt.roster, &rebuilt.willing, &rebuilt.idle)
            && (&self.kinds, &self.names, self.islands.len()) == (&rebuilt.kinds, &rebuilt.names, rebuilt.islands.len())
    }
}

impl World {
    pub(super) fn join_crew(&mut self, id: UnitId) {
        let name = self.unit(id).name.to_string();
        self.index.crew.roster.push(id);
        self.index.crew.names.insert(name, id);
        self.count_in_crew(id, Filing::Add);
        self.file_if_waiting(id);
    }

    pub(super) fn leave_crew(&mut self, id: UnitId) {
        self.count_in_crew(id, Filing::Remove);
        let name = self.unit(id).name.clone();
        let crew = &mut self.index.crew;
        if crew.called(&name) == Some(id) {
            crew.names.remove(&*name);
        }
        crew.roster.retain(|&other| other != id);
        crew.idle.remove(id);
    }

    fn count_in_crew(&mut self, id: UnitId, filing: Filing) {
        for work in self.defs.ids() {
            if self.does(id, work) {
                file_in_count(&mut self.index.crew.willing, work, filing);
            }
        }
        let kind = self.unit(id).kind;
        file_in_count(&mut self.index.crew.kinds, kind, filing);
    }

    pub fn work_priority(&self, id: UnitId, work: WorkId) -> WorkPriority {
        self.get::<Labour>(id).map_or(WorkPriority::NEVER, |labour| labour.priority(work))
    }

    pub fn does(&self, id: UnitId, work: WorkId) -> bool {
        self.work_priority(id, work) != WorkPriority::NEVER
    }

    pub fn duty(&self, id: UnitId) -> Duty {
        self.get::<Labour>(id).map_or(Duty::Off, |labour| labour.duty)
    }

    pub fn set_duty(&mut self, id: UnitId, duty: Duty) {
        let Some(labour) = self.get_mut::<Labour>(id) else { return };
        if std::mem::replace(&mut labour.duty, duty) != duty {
            self.list_if_idle(id);
        }
    }

    pub fn set_work_priority(&mut self, id: UnitId, work: WorkId, priority: WorkPriority) {
        if !self.is::<Labour>(id) {
            return;
        }
        let kind = self.unit(id).kind;
        self.retrain(id, kind, |labour| _ = labour.chosen.insert(work, priority));
        self.stir(Stir::Free(id));
    }

    /// Sets the kinds of work that a unit refuses, or is unfit for.
    pub fn forbid_work(&mut self, id: UnitId, works: Vec<WorkId>) {
        if self.get::<Labour>(id).is_some_and(|labour| labour.forbidden != works) {
            let kind = self.unit(id).kind;
            self.retrain(id, kind, |labour| labour.forbidden = works);
        }
    }

    /// Whether its type or its traits keep it from a kind of work, whatever the player sets.
    pub fn never_does(&self, id: UnitId, work: WorkId) -> bool {
        self.type_of(id).never.contains(&work) || self.get::<Labour>(id).is_some_and(|it| it.forbidden.contains(&work))
    }

    /// How many of the crew are of a type that passes.
    pub fn count_crew(&self, passes: impl Fn(UnitKind, &UnitDef) -> bool) -> usize {
        let kinds = self.crew().kinds.iter().filter(|&(&kind, _)| passes(kind, &self.defs[kind]));
        kinds.map(|(_, count)| count).sum()
    }

    /// The crew, but for its machines and beasts.
    pub fn people(&self) -> usize {
        self.count_crew(|_, def| def.has_mind())
    }

    /// Makes a member of the crew that has no task one of another type.
    pub fn set_kind(&mut self, id: UnitId, kind: UnitKind) {
        self.retrain(id, kind, |_| {});
        self.stir(Stir::Rouse(id));
    }

    fn retrain(&mut self, id: UnitId, kind: UnitKind, change: impl FnOnce(&mut Labour)) {
        self.count_in_crew(id, Filing::Remove);
        self.entities.get_mut::<Unit, _>(id).kind = kind;
        if let Some(labour) = self.entities.try_get_mut::<Labour, _>(id) {
            change(labour);
            let (chosen, forbidden) = (std::mem::take(&mut labour.chosen), std::mem::take(&mut labour.forbidden));
            *labour = Labour { duty: labour.duty, ..Labour::new(&self.defs, kind, chosen, forbidden) };
        }
        self.count_in_crew(id, Filing::Add);
        self.list_if_idle(id);
    }

    /// Tells the board where a unit that wants work now is.
    pub fn list_if_idle(&mut self, id: UnitId) {
        let wants_work = self.duty(id) != Duty::Off && self.is_at_leisure(id);
        let at = wants_work.then(|| self.body(id).at);
        let Some(labour) = self.get_mut::<Labour>(id) else { return };
        if std::mem::replace(&mut labour.waits_at, at).is_some() || wants_work || self.crew().idle.lists(id) {
            self.file_if_waiting(id);
        }
    }

    fn file_if_waiting(&mut self, id: UnitId) {
        let Some((waits_at, works)) = self.get::<Labour>(id).map(|labour| (labour.waits_at, labour.works)) else {
            return;
        };
        match waits_at {
            Some(at) if works != KindSet::EMPTY => {
                let kind = self.unit(id).kind;
                self.index.crew.idle.file(id, at, &[(kind, works)]);
            }
            _ => self.index.crew.idle.remove(id),
        }
    }

    /// Whether any colonist can get to a tile, or to its side if it is blocked.
    pub fn crew_reaches(&self, at: Pos) -> bool {
        self.crew_side(at).is_some()
    }

    /// Where a colonist could stand to work on a tile.
    pub fn crew_side(&self, at: Pos) -> Option<Pos> {
        let is_crewed = |island| self.index.crew.islands.binary_search(&island).is_ok();
        self.map.footholds(at).find(|&foothold| self.map.island(foothold).is_some_and(is_crewed))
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
        self.count_what_is_cut_off();
    }
}
