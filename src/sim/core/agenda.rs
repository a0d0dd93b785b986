//! Who needs attention at which tick. It may also list one under a tick that it no longer waits for.

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Tick;

pub struct Agenda<T>(FxHashMap<Tick, Vec<T>>);

impl<T> Default for Agenda<T> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<T: Eq + Hash> Agenda<T> {
    #[inline]
    pub fn add(&mut self, when: Tick, who: T) {
        self.0.entry(when).or_default().push(who);
    }

    pub fn take(&mut self, when: Tick) -> Vec<T> {
        self.0.remove(&when).unwrap_or_default()
    }

    /// Whether it lists all that the other does.
    pub fn covers(&self, other: &Self) -> bool {
        other.0.iter().all(|(tick, theirs)| {
            let ours: FxHashSet<_> = self.0.get(tick).into_iter().flatten().collect();
            theirs.iter().all(|who| ours.contains(who))
        })
    }
}
