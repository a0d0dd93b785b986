//! Turns a save's ids and names into handles and definitions, and keeps count of what has none.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Plans;
use crate::{
    defs::{Defs, Id, Kind, Text, parse_text},
    sim::{
        core::{Handle, Serial, World},
        map::Pos,
    },
};

/// A definition as a save names it. By the time that it is read, there may be none of that name.
pub enum Name<T> {
    Known(Id<T>),
    Gone(Box<str>),
}

impl<T> Name<T> {
    /// For bookkeeping, which nobody misses.
    pub fn known(&self) -> Option<Id<T>> {
        match self {
            Self::Known(id) => Some(*id),
            Self::Gone(_) => None,
        }
    }
}

impl<T> From<Id<T>> for Name<T> {
    fn from(id: Id<T>) -> Self {
        Self::Known(id)
    }
}

impl<T: Kind> Serialize for Name<T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Known(id) => id.serialize(to),
            Self::Gone(name) => to.serialize_str(name),
        }
    }
}

impl<'de, T: Kind> Deserialize<'de> for Name<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        parse_text(from, "a name", |name| match Id::called(name) {
            Some(id) => Ok(Self::Known(id)),
            None => Text::new(name).map(|_| Self::Gone(name.into())),
        })
    }
}

/// A value for each of some definitions.
pub type ByName<T, V> = Vec<(Name<T>, V)>;

pub fn by_name<'a, T: 'a, V: 'a, W>(
    values: impl IntoIterator<Item = (&'a Id<T>, &'a V)>,
    record: impl Fn(&V) -> W,
) -> ByName<T, W> {
    values.into_iter().map(|(&id, value)| (id.into(), record(value))).collect()
}

/// The entries whose definitions are still there.
pub fn known<T, V, W>(values: ByName<T, V>, restore: impl Fn(V) -> W) -> BTreeMap<Id<T>, W> {
    let mut known = BTreeMap::new();
    for (name, value) in values {
        if let Some(id) = name.known() {
            known.insert(id, restore(value));
        }
    }
    known
}

pub fn id<T>(handle: Handle<T>) -> u64 {
    handle.serial().0
}

/// For the features' positions. The core checks its own.
pub fn on_map(world: &World, at: Pos) -> Result<Pos, &'static str> {
    if world.map.contains(at) { Ok(at) } else { Err("something lies off the map") }
}

pub struct Loader<'a> {
    pub defs: &'a Defs,
    pub plans: Plans,
    pub forgotten: BTreeSet<String>,
    slots: FxHashMap<u64, u32>,
    /// Entities of a kind that is gone.
    left_out: FxHashSet<u64>,
}

impl<'a> Loader<'a> {
    pub fn new(
        defs: &'a Defs,
        ids: impl Iterator<Item = u64>,
        last: Serial,
        plans: Plans,
    ) -> Result<Self, &'static str> {
        let mut slots = FxHashMap::default();
        for (slot, id) in (0..).zip(ids) {
            if !(1..=last.0).contains(&id) || slots.insert(id, slot).is_some() {
                return Err("its entities are misnumbered");
            }
        }
        if last >= Serial::LIMIT {
            return Err("a number is out of range");
        }
        Ok(Self { defs, plans, forgotten: BTreeSet::new(), slots, left_out: FxHashSet::default() })
    }

    /// An id that the save has no entity for gives a handle to something that is gone.
    pub fn handle<T>(&self, id: u64) -> Handle<T> {
        Handle::new(Serial(id.min(Serial::LIMIT.0)), self.slots.get(&id).copied())
    }

    pub fn leave_out(&mut self, id: u64) {
        self.left_out.insert(id);
    }

    pub fn is_left_out(&self, id: u64) -> bool {
        self.left_out.contains(&id)
    }

    /// For what the player has earned or set. `what` leads up to the name, as in "the need".
    pub fn keep<T>(&mut self, what: &str, name: &Name<T>) -> Option<Id<T>> {
        if let Name::Gone(name) = name {
            self.forgotten.insert(format!("{what} `{name}`"));
        }
        name.known()
    }

    pub fn keep_each<T, V, W>(
        &mut self,
        what: &str,
        values: ByName<T, V>,
        restore: impl Fn(V) -> W,
    ) -> BTreeMap<Id<T>, W> {
        for (name, _) in &values {
            self.keep(what, name);
        }
        known(values, restore)
    }

    pub fn keep_all<T, C: Default + Extend<Id<T>>>(&mut self, what: &str, names: &[Name<T>]) -> C {
        let mut kept = C::default();
        kept.extend(names.iter().filter_map(|name| self.keep(what, name)));
        kept
    }
}
