//! Why a command cannot be carried out.

use serde::Serialize;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("That is off the map.")]
    OffMap,
    #[error("Nothing here can be gathered.")]
    NothingToGather,
    #[error("Nothing here is marked or planned.")]
    NothingToCancel,
    #[error("A zone needs open ground.")]
    NoFloor,
    #[error("There is no zone here.")]
    NoZone,
    #[error("{0} is in the way.")]
    InTheWay(String),
    #[error("{0} cannot be built.")]
    NotBuildable(String),
    #[error("{0} must be researched first.")]
    Locked(String),
    #[error("It is built on a finished {0}.")]
    NothingUnder(String),
    #[error("That has been researched.")]
    Known,
    #[error("No building here has that trade.")]
    NoTrade,
    #[error("A room is at least 3 by 3.")]
    RoomTooSmall,
    #[error("Nothing here can be copied.")]
    NothingToCopy,
    #[error("Nothing here can be demolished.")]
    NothingToDemolish,
    #[error("There is no job here to change.")]
    NoJob,
    #[error("There is no store here.")]
    NoStore,
    #[error("No building here has staff.")]
    NoStaff,
    #[error("That colonist is gone.")]
    NoSuchUnit,
    #[error("That is not one of their day states.")]
    NoSuchState,
    #[error("There is no way to a place to leave by.")]
    NoWayDown,
    #[error("The last colonist cannot be dismissed.")]
    LastOne,
    #[error("{1}")]
    Order(OrderResult, String),
    /// An order that would cost a life. The player may insist.
    #[error("{0}")]
    Deadly(String),
    #[error("That order has ended.")]
    NoSuchOrder,
    #[error("There is no captain to walk.")]
    NoCaptain,
    #[error("There is no room on fire here.")]
    NoFire,
    #[error("That room has no door or vent to the outside.")]
    NoOutlet,
    #[error("Only people have time off, or gear.")]
    NotAPerson,
    #[error("That is not worn there.")]
    NotGear,
    #[error("With air all around, it cannot be smothered.")]
    AirEverywhere,
    #[error("There is no way there.")]
    NoWay,
}

/// How an order stands, ended or was refused.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum OrderResult {
    Running,
    Done,
    Cancelled,
    Failed,
    StationGone,
    Unreachable,
    WorkerGone,
    // Refusals, in the sequence in which they are tested.
    NothingToDo,
    Declined,
    StationBusy,
    NoFreeWorker,
    WorkerBusy,
    NotWorker,
}

impl OrderResult {
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Running => "running",
            Self::Done => "done",
            Self::Cancelled => "cancelled",
            Self::Failed => "failed",
            Self::StationGone => "ended, as what it needed is gone",
            Self::Unreachable => "ended, as the way is blocked",
            Self::WorkerGone => "ended, as the worker is gone",
            Self::NothingToDo => "refused: nothing to do",
            Self::Declined => "refused: not possible",
            Self::StationBusy => "refused: already ordered",
            Self::NoFreeWorker => "refused: nobody was free",
            Self::WorkerBusy => "refused: the worker was busy",
            Self::NotWorker => "refused: no such worker",
        }
    }
}
