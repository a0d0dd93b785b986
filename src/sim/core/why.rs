//! Why a task cannot go on. It decides what wakes the task, and what the player reads.

use std::fmt;

use super::{Goal, Phrase, Standing, Task, TaskId, World};

pub type Why = Phrase<WhyKind>;

pub struct WhyKind {
    /// Its name in saves.
    pub key: &'static str,
    /// `Stuck` if it needs the player.
    pub standing: Standing,
    pub wakes: Wakes,
    pub sentence: fn(&World, Goal, Why) -> String,
    pub access: Access,
    /// A task has just begun to wait for this.
    pub began: fn(&mut World, TaskId, Why),
    /// For a reason that only a worker's plan brings to light: whether it is sure to hold still.
    /// Otherwise the job opens again, and would blame the lack of a worker until one had tried it.
    pub still_holds: fn(&World, &Task) -> bool,
    /// A job that waits for this is on the job list.
    pub is_listed: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Wakes {
    /// Whenever the thing that it is about changes.
    WithItsTarget,
    /// It is tagged with its reason, so that a feature can call for it.
    WhenCalled,
    /// It is in the queue for a scarce item.
    WithAShare,
    /// It is held up by something on the move, and so is looked at again shortly.
    Soon,
    /// It is held up by the lie of the land, whose changes it is not told of.
    Hourly,
}

/// What a reason says about whether the crew can get to the task.
#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    Open,
    CutOff,
    Unknown,
}

impl WhyKind {
    pub const fn new(
        key: &'static str,
        standing: Standing,
        wakes: Wakes,
        sentence: fn(&World, Goal, Why) -> String,
    ) -> Self {
        Self {
            key,
            standing,
            wakes,
            sentence,
            access: Access::Open,
            began: |_, _, _| {},
            still_holds: |_, _| false,
            is_listed: true,
        }
    }
}

pub static UNREACHABLE: WhyKind = WhyKind {
    access: Access::CutOff,
    ..WhyKind::new("unreachable", Standing::Stuck, Wakes::WhenCalled, |_, _, _| "Nobody can reach it.".into())
};

impl Why {
    pub fn in_words(self, world: &World, goal: Goal) -> String {
        (self.kind.sentence)(world, goal, self)
    }
}

impl fmt::Debug for WhyKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.key)
    }
}
