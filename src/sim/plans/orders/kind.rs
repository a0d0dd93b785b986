//! What every kind of order must say, and what it is told.

use super::nearest::nearest;
use crate::sim::plans::Worker;
use crate::{
    defs::WorkId,
    sim::{
        map::Pos,
        world::{Effort, Goal, Order, OrderResult, OrderTarget, Plan, Stack, Subject, TaskId, UnitId, World},
    },
};

pub trait OrderKind: Sync {
    /// Its name in scenarios, reports and saves.
    fn key(&self) -> &'static str;

    /// For the menu and the log.
    fn title(&self) -> &'static str;

    /// What the player should know before giving it.
    fn advice(&self) -> Option<&'static str> {
        None
    }

    /// What it would deal with on a tile, if anything.
    fn target(&self, world: &World, at: Pos) -> Option<OrderTarget>;

    /// Where the first stage would be, or why there is none.
    fn first_station(&self, world: &World, target: OrderTarget) -> Result<Pos, Unfit>;

    /// The next stage, or the end. A stage's steps give its station and its reach.
    fn next(&self, world: &World, now: &Situation) -> Next;

    /// Routine tasks that hold what the next stage needs. They give it up before `next` is asked.
    fn rivals(&self, _world: &World, _now: &Situation) -> Vec<TaskId> {
        Vec::new()
    }

    /// The skill that it uses and trains.
    fn work(&self, world: &World, _target: OrderTarget) -> WorkId {
        world.defs.rules.haul_work
    }

    fn is_able(&self, _world: &World, _worker: UnitId) -> bool {
        true
    }

    /// How many may run on one target at once.
    fn cap(&self) -> usize {
        1
    }

    /// Who goes, among those who `may`, unless the player names someone.
    fn choose_worker(&self, world: &World, station: Pos, may: &dyn Fn(Worker) -> bool) -> Option<Worker> {
        nearest(world, station, may)
    }
}

pub enum Unfit {
    NothingToDo,
    Declined(String),
}

pub struct Situation<'a> {
    pub order: &'a Order,
    pub last: Last<'a>,
    pub worker: Worker,
    pub load: Option<Stack>,
    pub progress: Effort,
}

/// What became of the last stage.
#[derive(Clone, Copy, PartialEq)]
pub enum Last<'a> {
    None,
    Finished(&'a str),
    /// Its station may be gone, or the way there.
    Upset,
}

pub enum Next {
    Stage { name: &'static str, plan: Plan, holds: Option<Subject> },
    End(OrderResult),
}

impl Next {
    pub(super) fn stage(name: &'static str, plan: Option<Plan>, holds: Option<Subject>) -> Self {
        plan.map_or(Self::End(OrderResult::StationGone), |plan| Self::Stage { name, plan, holds })
    }
}

/// The routine tasks with this goal.
pub(super) fn working_on(world: &World, goal: Goal) -> Vec<TaskId> {
    world.board().towards(goal).map(|pinned| pinned.task).collect()
}
