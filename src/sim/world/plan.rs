//! A plan: the steps that a task means to take, which are also all that it has claimed.

use std::collections::VecDeque;

use super::{BuildingId, Stack, Stock, Subject, Tick, UnitId};
use crate::{
    defs::{NeedId, TerrainId, Ticks},
    sim::map::{Pos, Reach},
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plan {
    pub steps: VecDeque<Step>,
    /// Held from setting out until the task ends or is planned again.
    pub place: Option<Place>,
}

impl FromIterator<Step> for Plan {
    fn from_iter<I: IntoIterator<Item = Step>>(steps: I) -> Self {
        Self { steps: steps.into_iter().collect(), place: None }
    }
}

impl Plan {
    /// Where it would put goods first.
    pub fn room(&self) -> Option<Stock> {
        if let Verb::Put(room, _) = self.steps.front()?.verb { Some(room) } else { None }
    }
}

/// Room for one in a building.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub building: BuildingId,
    pub number: u8,
}

/// Walk to a station, then do one thing there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    pub at: Pos,
    pub reach: Reach,
    pub verb: Verb,
}

impl Step {
    pub fn on(at: Pos, verb: Verb) -> Self {
        Self { at, reach: Reach::On, verb }
    }

    pub fn beside(at: Pos, verb: Verb) -> Self {
        Self { at, reach: Reach::Beside, verb }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verb {
    Arrive,
    Take(Stock, Stack, Purpose),
    Put(Stock, Stack),
    /// Put the load down, with no reservation.
    Drop,
    Work(Deed, Effort),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Purpose {
    Storing,
    Using,
}

/// What a finished piece of work does to the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Deed {
    /// Comes to nothing if the tile is no longer of this terrain.
    Gather(Pos, TerrainId),
    /// The same, but the goods stay in hand.
    Pick(Pos, TerrainId),
    Lift(UnitId),
    Build(BuildingId),
    Demolish(BuildingId),
    Produce(BuildingId),
    Repair(BuildingId),
    /// Eat the load, in a canteen or not.
    Consume(NeedId, Option<BuildingId>),
    /// The need fills for as long as this lasts.
    Use(NeedId, Option<BuildingId>),
    Attend(BuildingId),
    Linger,
    Depart,
    /// Lie in an infirmary, and take any medicine in hand.
    Heal(BuildingId),
    /// Comes to nothing if the target is gone or out of sight by then.
    Shoot(Aim),
    /// A raider gets away, with its load.
    Escape,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Aim {
    Unit(UnitId),
    Building(BuildingId),
}

impl Deed {
    pub fn subject(self) -> Option<Subject> {
        match self {
            Self::Gather(at, _) | Self::Pick(at, _) => Some(Subject::Tile(at)),
            Self::Build(id) | Self::Demolish(id) | Self::Produce(id) | Self::Repair(id) => Some(Subject::Building(id)),
            Self::Use(_, Some(id)) | Self::Attend(id) | Self::Heal(id) => Some(Subject::Building(id)),
            Self::Consume(..) | Self::Use(_, None) | Self::Lift(_) | Self::Linger | Self::Depart => None,
            Self::Shoot(_) | Self::Escape => None,
        }
    }
}

/// Work, in hundredths of a tick at full productivity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Effort(pub u64);

impl From<Ticks> for Effort {
    fn from(ticks: Ticks) -> Self {
        Self(u64::from(ticks.0) * 100)
    }
}

/// An unbroken spell of work, which needs no attention until it ends.
#[derive(Clone, Copy, Debug)]
pub struct Stint {
    pub since: Tick,
    /// Productivity, in percent.
    pub pace: u32,
}
