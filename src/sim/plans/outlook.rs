//! What a planner answers.

use crate::sim::world::{Goal, Plan, Why, World};

pub enum Outlook {
    /// It is done, or no longer wanted.
    Needless,
    Ready(Plan),
    Wait(Why),
}

impl From<Result<Plan, Why>> for Outlook {
    fn from(planned: Result<Plan, Why>) -> Self {
        planned.map_or_else(Self::Wait, Self::Ready)
    }
}

impl From<Option<Plan>> for Outlook {
    fn from(planned: Option<Plan>) -> Self {
        planned.map_or(Self::Needless, Self::Ready)
    }
}

impl Outlook {
    pub(super) fn unless_ordered(self, world: &World, goal: Goal) -> Self {
        let is_ordered = goal.subject().is_some_and(|subject| world.colony.orders.hold(subject));
        if is_ordered && matches!(self, Self::Ready(_)) { Self::Wait(Why::Ordered) } else { self }
    }

    pub(super) fn unplanned(self) -> Self {
        match self {
            Self::Ready(_) => Self::Ready(Plan::default()),
            other => other,
        }
    }
}
