//! What has been researched, and what that unlocks.

use super::World;
use crate::defs::{BuildingDef, BuildingKind, ProjectDef, ProjectId};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, Default)]
pub struct Research {
    pub chosen: Option<ProjectId>,
    /// Ticks of work on each project that has been begun.
    pub progress: BTreeMap<ProjectId, u32>,
    pub done: BTreeSet<ProjectId>,
}

impl World {
    /// The project that must be finished before this can be built.
    pub fn lock_on(&self, kind: BuildingKind) -> Option<ProjectId> {
        self.defs[kind]
            .project
            .filter(|project| self.has(super::Feature::Research) && !self.colony.research.done.contains(project))
    }

    pub fn can_build(&self, kind: BuildingKind) -> bool {
        self.defs[kind].group.is_some() && self.lock_on(kind).is_none()
    }

    pub fn first_buildable(&self, is_it: impl Fn(&BuildingDef) -> bool) -> Option<BuildingKind> {
        self.defs.all().find(|&(kind, def)| is_it(def) && self.can_build(kind)).map(|(kind, _)| kind)
    }

    pub fn can_research(&self, project: ProjectId) -> bool {
        let done = &self.colony.research.done;
        !done.contains(&project) && self.defs[project].after.iter().all(|first| done.contains(first))
    }

    pub fn percent_researched(&self, project: ProjectId) -> u32 {
        let progress = self.colony.research.progress.get(&project).copied().unwrap_or(0);
        (u64::from(progress) * 100 / u64::from(self.defs[project].takes.0)).min(99) as u32
    }

    pub fn discoveries(&self) -> impl Iterator<Item = &ProjectDef> {
        self.colony.research.done.iter().map(|&project| &self.defs[project])
    }
}
