//! What a kind of goal must say about itself. The runner knows goals only through this.

use std::{cmp::Ordering, fmt};

use super::{
    DeedKind, Effort, Hours, Job, Phrase, Plan, Rank, Share, Stack, Stock, Task, TaskId, UnitId, Verb, Why, WhyKind,
    World,
};
use crate::{
    defs::{ItemId, Ticks},
    sim::map::{Distance, Pos, Route},
};

pub type Goal = Phrase<GoalKind>;

/// One `static` of these in a file of its own, and a line in `game/registry.rs`, make a new kind of goal.
pub struct GoalKind {
    /// Its name in saves.
    pub key: &'static str,
    /// Its place in a unit's queue.
    pub rank: fn(&World, Goal) -> Rank,
    pub plan: Planner,
    /// Asked whenever its worker's needs or day have changed.
    pub hold: fn(&World, &Task, UnitId, Hours) -> Hold,
    /// What follows the last step of a plan.
    pub then: fn(&World, &Task, UnitId) -> Then,
    /// A task has had this goal, and has it no longer.
    pub ended: fn(&mut World, Goal, Ending),
    /// For lists: "Haul 20 wood".
    pub what: fn(&World, &Task) -> String,
    /// Of its worker: "hauling 20 wood".
    pub doing: fn(&World, &Task) -> String,
    /// `None` for a unit's own affair, which is on no list.
    pub job: Option<JobRules>,
    /// The deeds and the reasons to wait that its file declares, so that a save can name them.
    pub deeds: &'static [&'static DeedKind],
    pub reasons: &'static [&'static WhyKind],
}

pub enum Planner {
    /// Nearly all: the plan follows from the world as it is.
    Reads(fn(&World, &Situation) -> Planned),
    /// It keeps a record, or takes what it needs from other tasks. The flag says that the last plan ran to its end.
    Acts(fn(&mut World, TaskId, bool) -> Planned),
}

/// For a goal that is on the job list.
pub struct JobRules {
    pub title: &'static str,
    /// Where its title comes on the list, from 0.
    pub place: u8,
    pub job: fn(&World, Goal) -> Job,
    /// Its last step counts as a finished task in reports.
    pub is_counted: bool,
    /// What it turns into when it is interrupted, and its load is put down on this tile.
    pub leftover: Option<fn(Pos, ItemId) -> Goal>,
    /// `None` if it ends when its worker stops.
    pub board: Option<BoardRules>,
}

/// For a goal that waits on the board for a worker.
pub struct BoardRules {
    /// How it stands while nobody works on it, given any space that it had reserved. The plan is what it holds meanwhile.
    pub review: fn(&World, Goal, Option<Stock>) -> Planned,
    /// No second task is posted while one is being worked.
    pub takes_one: bool,
    /// It leads to food, so that even those who refuse other work do it in a famine.
    pub feeds: fn(&World, Goal) -> bool,
    /// It does not wait for someone to be idle and on duty, but calls the nearest, as all vital work does.
    pub summons: bool,
}

pub type Planned = Result<Plan, NoPlan>;

pub enum NoPlan {
    /// It is done, or no longer wanted.
    Needless,
    Wait(Why),
}

impl From<Why> for NoPlan {
    fn from(why: Why) -> Self {
        Self::Wait(why)
    }
}

/// What a planner is told. The task holds nothing while it is being planned.
pub struct Situation {
    pub goal: Goal,
    pub worker: Worker,
    pub load: Option<Stack>,
    pub progress: Effort,
    pub share: Share,
    /// The space that it had reserved until now.
    pub reserved: Option<Stock>,
}

impl Situation {
    pub fn at_the_start(goal: Goal, worker: Worker) -> Self {
        Self { goal, worker, load: None, progress: Effort::default(), share: Share::default(), reserved: None }
    }
}

/// What a planner needs to know of the unit that will do the work.
#[derive(Clone, Copy)]
pub struct Worker {
    pub id: UnitId,
    pub at: Pos,
    pub carry: u32,
}

impl Worker {
    /// Real walks are about a fifth longer than estimates.
    const DETOURS_PERCENT: u64 = 120;

    pub fn of(world: &World, id: UnitId) -> Self {
        Self { id, at: world.body(id).at, carry: world.defs[world.unit(id).kind].carry }
    }

    /// For an effort of walking, as `Map::cost_of` gives it.
    pub fn time_for(self, world: &World, cost: u64) -> Ticks {
        Ticks::up_to_the_longest(cost / u64::from(world.body(self.id).speed))
    }

    pub fn time_along(self, world: &World, route: &Route) -> Ticks {
        self.time_for(world, world.map.cost_of(route, self.at))
    }

    /// Walking and working, up to a day.
    pub fn time_to_finish(self, world: &World, plan: &Plan) -> Ticks {
        let mut ticks = self.time_to(world, plan).0;
        for step in &plan.steps {
            if let Verb::Work(_, effort) = step.verb {
                ticks = ticks.saturating_add(effort.in_ticks().0);
            }
        }
        Ticks(ticks).min(Ticks::DAY)
    }

    /// About the time that it takes to walk from step to step of a plan.
    pub fn time_to(self, world: &World, plan: &Plan) -> Ticks {
        let (mut at, mut walk) = (self.at, Distance::ZERO);
        for step in &plan.steps {
            walk = walk + at.distance(step.at);
            at = step.at;
        }
        self.time_for(world, walk.cost_on_plain_ground() * Self::DETOURS_PERCENT / 100)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Hold {
    /// Its hours have ended, or its point is gone.
    Over,
    GoesOn,
    /// Only something of another kind may interrupt it now, as with a meal that has been set out for.
    Finishing,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Then {
    End,
    PlanAgain,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    Over,
    Interrupted,
    /// It had to wait, and is not one that can.
    HeldUp(Why),
    WorkerGone,
}

impl Goal {
    pub fn rank(self, world: &World) -> Rank {
        match world.colony.vital.get(&self) {
            Some(&due) => Rank::vital(due - world.now()),
            None => (self.kind.rank)(world, self),
        }
    }

    pub fn board_rules(self) -> Option<&'static BoardRules> {
        self.kind.job.as_ref()?.board.as_ref()
    }

    /// The same goal, although perhaps a more pressing one.
    pub fn is_like(self, other: Self) -> bool {
        self == other || self.is(other.kind) && self.need().is_some() && self.need() == other.need()
    }
}

impl GoalKind {
    /// An order that does not depend on where the program is loaded.
    fn sort_key(&self) -> (Option<u8>, &'static str) {
        (self.job.as_ref().map(|job| job.place), self.key)
    }
}

impl Ord for GoalKind {
    fn cmp(&self, other: &Self) -> Ordering {
        if self == other { Ordering::Equal } else { self.sort_key().cmp(&other.sort_key()) }
    }
}

impl PartialOrd for GoalKind {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for GoalKind {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for GoalKind {}

impl Ord for Goal {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.kind, self.about, self.with).cmp(&(other.kind, other.about, other.with))
    }
}

impl PartialOrd for Goal {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Debug for GoalKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.key)
    }
}
