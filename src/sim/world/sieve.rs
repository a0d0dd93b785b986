//! A set of definitions in one word, so that a thing can be filed once and found under any of them.

use crate::defs::Id;

/// Past 32 kinds they share bits, so whoever searches by it checks what it finds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sieve(u32);

impl Sieve {
    pub const ALL: Self = Self(u32::MAX);

    pub fn of<T>(ids: impl IntoIterator<Item = Id<T>>) -> Self {
        Self(ids.into_iter().fold(0, |bits, id| bits | 1 << (id.index() % 32)))
    }

    pub fn may_hold<T>(self, id: Id<T>) -> bool {
        self.0 & Self::of([id]).0 != 0
    }
}
