//! Small tools that the indexes share.

use std::{
    collections::{BTreeMap, BTreeSet},
    hash::Hash,
};

use rustc_hash::FxHashMap;
use smallvec::{Array, SmallVec};

use crate::defs::Id;

/// Whether something goes into an index or comes out of it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Filing {
    Add,
    Remove,
}

/// Keeps each list sorted and none empty, so that an index equals a rebuilt one.
pub(super) fn file_in_list<K: Copy + Eq + Hash, A: Array<Item: Ord>>(
    lists: &mut FxHashMap<K, SmallVec<A>>,
    key: K,
    value: A::Item,
    filing: Filing,
) {
    let list = lists.entry(key).or_default();
    match (filing, list.binary_search(&value)) {
        (Filing::Add, Ok(index) | Err(index)) => list.insert(index, value),
        (Filing::Remove, Ok(index)) => _ = list.remove(index),
        (Filing::Remove, Err(_)) => {}
    }
    if list.is_empty() {
        lists.remove(&key);
    }
}

/// The same, for lists that can be long.
pub(super) fn file_in_set<K: Copy + Ord, V: Ord>(
    sets: &mut BTreeMap<K, BTreeSet<V>>,
    key: K,
    value: V,
    filing: Filing,
) {
    let set = sets.entry(key).or_default();
    if filing == Filing::Add {
        set.insert(value);
    } else if set.remove(&value) && set.is_empty() {
        sets.remove(&key);
    }
}

/// Keeps no count of 0.
pub(super) fn file_in_count<K: Copy + Ord>(counts: &mut BTreeMap<K, usize>, key: K, filing: Filing) {
    let count = counts.entry(key).or_default();
    *count = if filing == Filing::Add { *count + 1 } else { count.saturating_sub(1) };
    if *count == 0 {
        counts.remove(&key);
    }
}

/// A set of definitions in one word, so that a thing can be filed once and found under any of them.
/// Past 32 kinds they share bits, so whoever searches by it checks what it finds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct KindSet(u32);

impl KindSet {
    pub const ALL: Self = Self(u32::MAX);
    pub const EMPTY: Self = Self(0);

    pub fn of<T>(ids: impl IntoIterator<Item = Id<T>>) -> Self {
        Self(ids.into_iter().fold(0, |bits, id| bits | 1 << (id.index() % 32)))
    }

    pub fn may_hold<T>(self, id: Id<T>) -> bool {
        self.0 & Self::of([id]).0 != 0
    }
}
