//! A plan: the steps that a task means to take, which are also all that it has claimed.

use std::collections::VecDeque;

use super::{BuildingId, Deed, DeedKind, Stack, Stock, Target, Tick, UnitId, World};
use crate::{
    defs::Ticks,
    sim::map::{Pos, Reach},
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plan {
    pub steps: VecDeque<Step>,
    /// Held from setting out until the task ends or is planned again.
    pub place: Option<Place>,
    /// Something that the board's jobs must leave alone for as long.
    pub keeps_to_itself: Option<Target>,
}

impl FromIterator<Step> for Plan {
    fn from_iter<I: IntoIterator<Item = Step>>(steps: I) -> Self {
        Self { steps: steps.into_iter().collect(), ..Self::default() }
    }
}

impl From<Step> for Plan {
    fn from(step: Step) -> Self {
        Self::from_iter([step])
    }
}

impl Plan {
    pub fn holding(self, place: Option<Place>) -> Self {
        Self { place, ..self }
    }

    /// Where it would put goods first.
    pub fn reserved(&self) -> Option<Stock> {
        if let Verb::Put(stock, _) = self.steps.front()?.verb { Some(stock) } else { None }
    }

    pub fn next_deed(&self) -> Option<Deed> {
        self.steps.iter().find_map(Step::deed)
    }
}

/// A place for one in a building.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub building: BuildingId,
    pub number: u8,
}

/// Walk to a tile, a building or a unit, then do one thing there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    /// A building's entrance or one of its places; for a unit, where it was when this was planned.
    pub at: Pos,
    pub reach: Reach,
    pub gait: Gait,
    pub verb: Verb,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gait {
    Straight,
    /// The task is planned again every few tiles. It keeps its route for as long as that still leads the right way.
    Watchful,
    /// To wherever this unit is, which is looked up again every few tiles.
    After(UnitId),
    /// Both.
    WatchfullyAfter(UnitId),
}

impl Step {
    pub fn on(at: Pos, verb: Verb) -> Self {
        Self { at, reach: Reach::On, gait: Gait::Straight, verb }
    }

    pub fn beside(at: Pos, verb: Verb) -> Self {
        Self { reach: Reach::Beside, ..Self::on(at, verb) }
    }

    pub fn at_unit(world: &World, unit: UnitId, reach: Reach, verb: Verb) -> Self {
        Self { at: world.body(unit).at, reach, gait: Gait::After(unit), verb }
    }

    pub fn watchful(self) -> Self {
        let gait = match self.gait {
            Gait::Straight | Gait::Watchful => Gait::Watchful,
            Gait::After(unit) | Gait::WatchfullyAfter(unit) => Gait::WatchfullyAfter(unit),
        };
        Self { gait, ..self }
    }

    pub fn deed(&self) -> Option<Deed> {
        if let Verb::Work(deed, _) = self.verb { Some(deed) } else { None }
    }

    pub fn does(&self, kind: &'static DeedKind) -> bool {
        self.deed().is_some_and(|deed| deed.is(kind))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verb {
    Arrive,
    Take(Stock, Stack, Purpose),
    Put(Stock, Stack),
    /// Put the load down, with no reservation.
    Drop,
    /// Pick up a unit. It is set down when the task ends, however that is.
    Lift(UnitId),
    Work(Deed, Effort),
}

impl Verb {
    pub fn work(deed: Deed, takes: Ticks) -> Self {
        Self::Work(deed, takes.into())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Purpose {
    Storing,
    Using,
}

/// Work, in hundredths of a tick at full productivity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Effort(pub u64);

impl Effort {
    pub fn in_ticks(self) -> Ticks {
        Ticks((self.0 / 100).try_into().unwrap_or(u32::MAX))
    }
}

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
