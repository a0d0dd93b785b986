//! What every kind of order must say, and what it is told.

use super::record::{Order, OrderTarget};
use crate::{
    defs::WorkId,
    sim::{
        core::{Effort, Nerve, OrderResult, Plan, Stack, Target, TaskId, UnitId, Why, Worker, World},
        map::Pos,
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

    /// The next stage, or the end.
    fn next(&self, world: &World, now: &Standpoint) -> Next;

    /// Routine tasks that hold what the next stage needs. They give it up before `next` is asked.
    fn rivals(&self, _world: &World, _now: &Standpoint) -> Vec<TaskId> {
        Vec::new()
    }

    /// For an order about a unit: how it ends, if what has become of that unit ends it.
    fn ended_by(&self, _world: &World, _unit: UnitId) -> Option<OrderResult> {
        None
    }

    /// The skill that it uses and trains.
    fn work(&self, world: &World, _target: OrderTarget) -> WorkId {
        world.defs.rules.haul_work
    }

    /// Whether it is that kind of work, which some units never do.
    fn is_work(&self) -> bool {
        true
    }

    fn is_able(&self, _world: &World, _worker: UnitId) -> bool {
        true
    }

    /// Whether it may be sent although the player has not named it.
    fn is_a_good_choice(&self, _world: &World, _worker: UnitId) -> bool {
        true
    }

    /// What its worker will risk, unless the player insists.
    fn nerve(&self) -> Nerve {
        Nerve::Bold
    }

    /// Why carrying it out would cost others their lives.
    fn objection(&self, _world: &World, _target: OrderTarget) -> Option<Why> {
        None
    }

    /// How many may run on one target at once.
    fn cap(&self) -> usize {
        1
    }
}

pub enum Unfit {
    NothingToDo,
    Declined(String),
}

/// How an order stands between two stages.
pub struct Standpoint<'a> {
    pub order: &'a Order,
    pub last: LastStage<'a>,
    pub worker: Worker,
    pub load: Option<Stack>,
    pub progress: Effort,
}

#[derive(Clone, Copy, PartialEq)]
pub enum LastStage<'a> {
    None,
    Finished(&'a str),
    /// Its station may be gone, or the way there.
    Upset,
}

pub enum Next {
    Stage(&'static str, Plan),
    End(OrderResult),
}

impl Next {
    /// Without a plan, what the order needed is gone.
    pub fn stage(name: &'static str, plan: Option<Plan>) -> Self {
        plan.map_or(Self::End(OrderResult::StationGone), |plan| Self::Stage(name, plan))
    }

    /// The board's jobs leave this alone for as long as the stage lasts.
    pub fn keeping(self, target: Target) -> Self {
        match self {
            Self::Stage(name, plan) => Self::Stage(name, Plan { keeps_to_itself: Some(target), ..plan }),
            end => end,
        }
    }
}
