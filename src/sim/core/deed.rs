//! A deed: a piece of work that takes time, and then does something to the world.

use std::fmt;

use super::{Phrase, Task, TaskId, UnitId, World};

pub type Deed = Phrase<DeedKind>;

pub struct DeedKind {
    /// Its name in saves.
    pub key: &'static str,
    pub finish: fn(&mut World, Doer, Deed),
    /// "chopping", from the moment of setting out for it.
    pub doing: fn(&World, &Task, Deed) -> String,
    /// On a job, it goes at the worker's productivity and trains a skill.
    pub is_labour: bool,
    /// In percent, of that productivity.
    pub pace: fn(&World, Deed) -> i32,
    /// One follows another so closely that the part of a tick left over counts towards the next.
    pub repeats: bool,
    /// The worker's needs or health move otherwise while it lasts.
    pub affects_needs: bool,
    /// Its building counts as seen to, from the moment that it is planned.
    pub tends: bool,
    /// Beginning it sets off the effects of its building.
    pub uses_building: bool,
}

impl DeedKind {
    pub const fn new(
        key: &'static str,
        finish: fn(&mut World, Doer, Deed),
        doing: fn(&World, &Task, Deed) -> String,
    ) -> Self {
        Self {
            key,
            finish,
            doing,
            is_labour: true,
            pace: |_, _| 100,
            repeats: false,
            affects_needs: false,
            tends: false,
            uses_building: false,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Doer {
    pub unit: UnitId,
    pub task: TaskId,
}

impl fmt::Debug for DeedKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.key)
    }
}
