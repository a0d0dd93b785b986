//! Where a goal stands in a unit's queue.

use crate::defs::Category;

/// Lowest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Urgency {
    /// A way of passing the time, which anything replaces.
    Pastime,
    Want,
    Job,
    Need,
    Order,
    Urgent,
}

impl Urgency {
    pub fn name(self) -> &'static str {
        ["pastime", "want", "job", "need", "order", "urgent"][self as usize]
    }
}

/// Which of the tasks that it outranks a goal breaks off, instead of waiting for their end.
#[derive(Clone, Copy, PartialEq)]
pub enum Interrupts {
    Nothing,
    AllButOrders,
    All,
}

#[derive(Clone, Copy)]
pub struct Rank {
    pub urgency: Urgency,
    /// Decides among those of one urgency.
    pub weight: u32,
    /// The hours in which it may be done.
    pub category: Category,
    pub interrupts: Interrupts,
}

impl Rank {
    pub const PASTIME: Self = Self::plain(Urgency::Pastime);
    pub const JOB: Self = Self { category: Category::Work, ..Self::plain(Urgency::Job) };
    pub const ORDER: Self = Self { interrupts: Interrupts::AllButOrders, ..Self::plain(Urgency::Order) };
    /// Fighting and fleeing: below air, and above food.
    pub const DANGER: Self = Self { weight: 80, interrupts: Interrupts::AllButOrders, ..Self::plain(Urgency::Urgent) };

    /// At any hour, once the task in hand is done.
    pub const fn plain(urgency: Urgency) -> Self {
        Self { urgency, weight: 0, category: Category::Any, interrupts: Interrupts::Nothing }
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
