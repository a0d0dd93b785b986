//! The one shape that all work takes: a goal, and the steps that are planned towards it.

use serde::Serialize;

use super::{Bay, BuildingId, Effort, Handle, OrderId, Plan, Stack, Stint, Stock, Tick, UnitId};
use crate::{
    defs::{BuildingKind, EventId, ItemId, NeedId, Pressure, TerrainId, WorkId},
    sim::map::Pos,
};

pub type TaskId = Handle<Task>;

#[derive(Clone, Debug)]
pub struct Task {
    pub goal: Goal,
    pub job: Job,
    pub posted: Tick,
    /// Where it waits. While it is worked, it is wherever its worker is.
    pub at: Pos,
    pub urgent: bool,
    pub status: Status,
    pub last_worker: Option<UnitId>,
    /// Its claims on goods and room are exactly these steps.
    pub plan: Plan,
    pub load: Option<Stack>,
    /// Effort spent on the current piece of work.
    pub progress: Effort,
    pub working: Option<Stint>,
    pub share: Share,
}

/// What a fetch has been allotted of an item that may be scarce.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Share {
    pub count: u32,
    /// It is all that the fetch wants.
    pub is_whole: bool,
}

impl Task {
    pub fn worker(&self) -> Option<UnitId> {
        match self.status {
            Status::Running(unit) => Some(unit),
            Status::Open | Status::Waiting(_) => None,
        }
    }

    /// Progress, including the stint under way.
    pub fn progress_at(&self, now: Tick) -> Effort {
        let stint = self.working.map_or(0, |stint| u64::from((now - stint.since).0) * u64::from(stint.pace));
        Effort(self.progress.0.saturating_add(stint))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Goal {
    /// This task is the mark on the tile.
    Gather(Pos),
    /// Take goods from this stock to a store.
    Haul(Stock, ItemId),
    /// Bring goods to this site or input.
    Fetch(Stock, ItemId),
    /// Find a place for the load in hand.
    Stow,
    Build(BuildingId),
    Demolish(BuildingId),
    /// Staff a building: work its recipe, or run its errands.
    Shift(BuildingId),
    Walk(Pos),
    Need(NeedId, Pressure),
    /// Spend the day state that ends at this moment in its building.
    Attend(Tick),
    Stroll(Pos),
    /// Go back underground.
    Leave,
    Order(OrderId),
    Heal,
    /// Defend the colony, until the raid is over.
    Fight,
    /// Keep out of harm's way, until it has passed.
    Flee,
    /// All that a raider does.
    Raid,
}

/// What a task is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Tile(Pos),
    Building(BuildingId),
}

impl Goal {
    /// `None` for a goal that is one worker's own affair, and ends if they stop.
    pub fn subject(self) -> Option<Subject> {
        match self {
            Self::Gather(at) | Self::Haul(Stock::Tile(at), _) => Some(Subject::Tile(at)),
            Self::Haul(Stock::Bay(id, _), _) | Self::Fetch(Stock::Bay(id, _), _) => Some(Subject::Building(id)),
            Self::Build(id) | Self::Demolish(id) | Self::Shift(id) => Some(Subject::Building(id)),
            _ => None,
        }
    }
}

/// How a task appears on the job list, and who may take it.
#[derive(Clone, Copy, Debug)]
pub struct Job {
    pub kind: JobKind,
    pub work: WorkId,
    /// A building's own trade may also fill and empty it.
    pub also: Option<WorkId>,
    /// For a shift, the kind of building.
    pub workplace: Option<BuildingKind>,
}

impl Job {
    pub fn works(self) -> impl Iterator<Item = WorkId> {
        [self.work].into_iter().chain(self.also.filter(|&also| also != self.work))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum JobKind {
    Gather(TerrainId),
    Haul,
    Fetch,
    Build,
    Demolish,
    Shift,
    Order,
    /// A colonist's own affair, which is on no list.
    Own,
}

impl JobKind {
    /// Its name in reports.
    pub fn key(self) -> &'static str {
        match self {
            Self::Gather(_) => "gather",
            Self::Haul => "haul",
            Self::Fetch => "fetch",
            Self::Build => "build",
            Self::Demolish => "demolish",
            Self::Shift => "shift",
            Self::Order => "order",
            Self::Own => "own",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    Open,
    Running(UnitId),
    Waiting(Why),
}

/// Why a task cannot go on. It decides what wakes the task, and what the player reads.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Why {
    Unreachable,
    /// Other marked rock must be dug first.
    Behind,
    NoRoom(ItemId),
    NoGoods(ItemId),
    /// Something grows on the site.
    Uncleared,
    /// Goods on the site are someone else's to move.
    Cluttered,
    /// Goods on the site have nowhere to go.
    NoGround,
    WouldTrap(UnitId),
    WouldCutOff(BuildingId),
    /// An order deals with it.
    Ordered,
    NoStaffAllowed,
    WornOut,
    NoInput(ItemId),
    InputComing(ItemId),
    OutputFull,
    TargetMet(ItemId),
    NothingToCollect,
    StoreFull,
    NothingToRepair,
    NoPower,
    TradeWithdrawn,
    Halted(EventId),
    /// A full mask would not last there and back.
    BeyondAir,
}

/// A task's line on the job list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    /// It needs the player.
    Stuck,
    Running,
    /// It will come to its turn.
    Waiting,
}

impl Task {
    pub fn standing(&self) -> Standing {
        use Why::*;
        match (self.status, self.goal) {
            (Status::Running(_), _) => Standing::Running,
            // An input that cannot be topped up is no trouble until the building stops, and then that says so.
            (Status::Waiting(NoGoods(_)), Goal::Fetch(Stock::Bay(_, Bay::Input), _)) => Standing::Waiting,
            (
                Status::Waiting(
                    Unreachable | NoGround | NoRoom(_) | NoGoods(_) | WornOut | NoInput(_) | OutputFull | NoPower
                    | BeyondAir | TradeWithdrawn,
                ),
                _,
            ) => Standing::Stuck,
            (Status::Open | Status::Waiting(_), _) => Standing::Waiting,
        }
    }
}
