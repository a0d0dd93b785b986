//! Taking an edit back. Each step names the very thing that the edit made, and does nothing once that has changed.

use rustc_hash::FxHashMap;

use super::{construct, construction, demolish, edit, marks};
use crate::{
    defs::{BuildingKind, TerrainId},
    sim::{
        core::{BuildingId, Store, TaskId, World, ZoneId},
        map::Pos,
    },
};

#[derive(Clone, Debug, PartialEq)]
pub enum Undo {
    Unmark(TaskId),
    Remark {
        old: TaskId,
        at: Pos,
        terrain: TerrainId,
        urgent: bool,
    },
    /// If the tile is still as the edit `left` it.
    Zone {
        at: Pos,
        left: Option<ZoneId>,
        was: Option<(ZoneId, Store)>,
    },
    CancelSite {
        site: BuildingId,
        older_marks: Vec<Pos>,
    },
    Replan {
        old: BuildingId,
        kind: BuildingKind,
        at: Pos,
        urgent: bool,
    },
    Demolish(BuildingId, bool),
    UrgentBuilding(BuildingId, bool),
    UrgentJob(TaskId, bool),
}

/// The marks and sites that undoing has brought back, under their old handles. Earlier steps now mean these.
#[derive(Default)]
pub struct Reborn {
    tasks: FxHashMap<TaskId, TaskId>,
    buildings: FxHashMap<BuildingId, BuildingId>,
}

impl Undo {
    pub fn to_put_back_mark(world: &World, at: Pos) -> Option<Self> {
        let old = marks::at(world, at)?;
        Some(Self::Remark { old, at, terrain: world.map.terrain()[at], urgent: world.task(old).urgent })
    }

    pub fn to_put_back_zone(world: &World, at: Pos, left: Option<ZoneId>) -> Self {
        Self::Zone { at, left, was: world.zone_at(at).map(|(id, zone)| (id, zone.store.clone())) }
    }

    /// Returns whether it was still possible.
    pub fn take_back(&self, world: &mut World, reborn: &mut Reborn) -> bool {
        if !self.is_possible(world) {
            return false;
        }
        match *self {
            Self::Unmark(mark) => {
                let at = world.task(mark).at;
                marks::unmark(world, at);
            }
            Self::Remark { old, at, urgent, .. } => {
                let mark = marks::mark(world, at);
                edit::set_job_urgent(world, mark, urgent);
                reborn.tasks.insert(old, mark);
            }
            Self::Zone { at, ref was, .. } => world.set_zone(at, was.as_ref().map(|(id, store)| (*id, store))),
            Self::CancelSite { site, ref older_marks } => construction::cancel(world, site, older_marks),
            Self::Replan { old, kind, at, urgent } => {
                let site = construction::plan(world, kind, at);
                edit::set_building_urgent(world, site, urgent);
                reborn.buildings.insert(old, site);
            }
            Self::Demolish(id, is_to_go) => demolish::set(world, id, is_to_go),
            Self::UrgentBuilding(id, urgent) => edit::set_building_urgent(world, id, urgent),
            Self::UrgentJob(id, urgent) => edit::set_job_urgent(world, id, urgent),
        }
        true
    }

    fn is_possible(&self, world: &World) -> bool {
        match *self {
            Self::Unmark(mark) => world.exists(mark),
            Self::Remark { at, terrain, .. } => world.map.terrain()[at] == terrain && marks::at(world, at).is_none(),
            Self::Zone { at, left, ref was } => {
                world.zone_at(at).map(|(id, _)| id) == left && (was.is_none() || world.is_floor(at))
            }
            Self::CancelSite { site, .. } => world.find(site).is_some_and(|site| !site.built),
            Self::Replan { kind, at, .. } => construct::is_free_for(world, kind, at),
            Self::Demolish(id, is_to_go) => world.find(id).is_some_and(|building| building.to_demolish != is_to_go),
            Self::UrgentBuilding(id, urgent) => world.find(id).is_some_and(|building| building.urgent != urgent),
            Self::UrgentJob(id, urgent) => world.find(id).is_some_and(|task| task.urgent != urgent),
        }
    }

    pub fn follow(&mut self, reborn: &Reborn) {
        match self {
            Self::Unmark(id) | Self::UrgentJob(id, _) => *id = reborn.tasks.get(id).copied().unwrap_or(*id),
            Self::CancelSite { site: id, .. } | Self::UrgentBuilding(id, _) => {
                *id = reborn.buildings.get(id).copied().unwrap_or(*id);
            }
            Self::Remark { .. } | Self::Zone { .. } | Self::Replan { .. } | Self::Demolish(..) => {}
        }
    }
}
