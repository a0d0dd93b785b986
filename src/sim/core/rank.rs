//! Where a goal stands in a unit's queue.

use crate::defs::{Category, Ticks};

/// Lowest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Urgency {
    /// A way of passing the time, which anything replaces.
    Pastime,
    Want,
    Job,
    Need,
    /// Work that a life depends on, while there is time to spare.
    Vital,
    Order,
    Urgent,
}

impl Urgency {
    pub fn name(self) -> &'static str {
        ["pastime", "want", "job", "need", "vital", "order", "urgent"][self as usize]
    }
}

/// Which of the tasks that it outranks a goal breaks off, instead of waiting for their end.
#[derive(Clone, Copy, PartialEq)]
pub enum Interrupts {
    Nothing,
    AllButOrders,
    All,
}

/// What a unit will risk on its way to a goal.
#[derive(Clone, Copy, PartialEq)]
pub enum Nerve {
    /// It goes round a hazard, or else waits.
    Careful,
    /// It goes round a hazard, or else through it if it can bear that.
    Bold,
    /// It heeds no hazard, and still minds its mask.
    Fearless,
    /// It goes round a hazard if that takes little longer. Nothing holds it back.
    Desperate,
    /// The same, and it keeps no air for the way home. A player has insisted.
    Reckless,
}

#[derive(Clone, Copy)]
pub struct Rank {
    pub urgency: Urgency,
    /// Decides among those of one urgency.
    pub weight: u32,
    /// The hours in which it may be done.
    pub category: Category,
    pub interrupts: Interrupts,
    pub nerve: Nerve,
}

impl Rank {
    pub const PASTIME: Self = Self::plain(Urgency::Pastime);
    pub const JOB: Self = Self { category: Category::Work, ..Self::plain(Urgency::Job) };
    pub const ORDER: Self =
        Self { interrupts: Interrupts::AllButOrders, nerve: Nerve::Fearless, ..Self::plain(Urgency::Order) };
    /// It helps someone whose life is no longer at stake.
    pub const AID: Self = Self { interrupts: Interrupts::AllButOrders, ..Self::plain(Urgency::Vital) };
    /// An urgent need that can kill weighs at least this, and so more than any work but that for a life in its last hours.
    pub const LETHAL: u32 = 60;
    pub const LAST_HOURS: Ticks = Ticks(6 * Ticks::HOUR.0);
    /// Fighting and fleeing: below air, and above food.
    pub const DANGER: Self = Self { urgency: Urgency::Urgent, weight: 80, ..Self::ORDER };

    /// At any hour, once the task in hand is done.
    pub const fn plain(urgency: Urgency) -> Self {
        Self { urgency, weight: 0, category: Category::Any, interrupts: Interrupts::Nothing, nerve: Nerve::Careful }
    }

    /// Of work that a life depends on. In the last half day it comes before sleep, however urgent, and in the last
    /// six hours before food. It gains on other such work each time that the time left is halved.
    pub fn vital(left: Ticks) -> Self {
        let weight = match (0..4).filter(|&times| left.0 < Self::LAST_HOURS.0 >> times).count() as u32 {
            0 if left.0 >= 2 * Self::LAST_HOURS.0 => return Self { weight: 1, ..Self::AID },
            0 => Self::LETHAL - 1,
            halvings => Self::DANGER.weight - 5 + halvings,
        };
        Self { urgency: Urgency::Urgent, weight, ..Self::AID }
    }

    pub fn level(self) -> (Urgency, u32) {
        (self.urgency, self.weight)
    }

    /// Whether it takes a unit away from a task of that rank.
    pub fn displaces(self, current: Self) -> bool {
        let may_interrupt = match self.interrupts {
            _ if current.urgency == Urgency::Pastime => true,
            Interrupts::Nothing => false,
            Interrupts::AllButOrders => current.urgency != Urgency::Order,
            Interrupts::All => true,
        };
        may_interrupt && self.level() > current.level()
    }
}

/// What a unit's timetable allows now.
#[derive(Clone, Copy)]
pub struct Hours {
    pub category: Category,
    /// That of the state which it takes while there is nothing to do.
    pub otherwise: Option<Category>,
}

impl Hours {
    /// Of a unit that has no timetable.
    pub const ALWAYS_AT_WORK: Self = Self { category: Category::Work, otherwise: Some(Category::FreeTime) };

    pub fn allow(self, rank: Rank) -> bool {
        rank.category == Category::Any || rank.category == self.category
    }

    /// Someone with nothing to do sees to a real need, though not to a mere want.
    pub fn allow_in_a_gap(self, rank: Rank) -> bool {
        rank.urgency >= Urgency::Need && self.otherwise == Some(rank.category)
    }
}
