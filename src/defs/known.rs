//! Reads records that only mention definitions, and forgets the entries for any that are gone.
//!
//! A colony that once ate a mod's fruit must still open without the mod.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use serde::{Deserialize, Deserializer};

use super::{
    names::{Id, Kind},
    values::parse_text,
};

/// For `#[serde(deserialize_with = "known")]`.
pub fn known<'de, D: Deserializer<'de>, R: Record<'de>>(from: D) -> Result<R, D::Error> {
    R::Saved::deserialize(from).map(R::keep_known)
}

pub trait Record<'de> {
    type Saved: Deserialize<'de>;

    fn keep_known(saved: Self::Saved) -> Self;
}

/// A definition, if there still is one of that name.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Mention<T>(Option<T>);

impl<'de, T: Kind> Deserialize<'de> for Mention<Id<T>> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        parse_text(from, "a name in quotes", |name| Ok(Self(Id::called(name).ok())))
    }
}

impl<'de, T: Kind, V: Deserialize<'de>> Record<'de> for BTreeMap<Id<T>, V> {
    type Saved = BTreeMap<Mention<Id<T>>, V>;

    fn keep_known(saved: Self::Saved) -> Self {
        saved.into_iter().filter_map(|(key, value)| Some((key.0?, value))).collect()
    }
}

impl<'de, T: Kind> Record<'de> for BTreeSet<Id<T>> {
    type Saved = Vec<Mention<Id<T>>>;

    fn keep_known(saved: Self::Saved) -> Self {
        saved.into_iter().filter_map(|mention| mention.0).collect()
    }
}

impl<'de, R: Record<'de>> Record<'de> for Option<R> {
    type Saved = Option<R::Saved>;

    fn keep_known(saved: Self::Saved) -> Self {
        saved.map(R::keep_known)
    }
}

impl<'de, R: Record<'de>> Record<'de> for VecDeque<R> {
    type Saved = Vec<R::Saved>;

    fn keep_known(saved: Self::Saved) -> Self {
        saved.into_iter().map(R::keep_known).collect()
    }
}

impl<'de, A: Deserialize<'de> + Ord, B: Deserialize<'de> + Ord, T: Kind> Record<'de> for BTreeSet<(A, B, Id<T>)> {
    type Saved = Vec<(A, B, Mention<Id<T>>)>;

    fn keep_known(saved: Self::Saved) -> Self {
        saved.into_iter().filter_map(|(a, b, mention)| Some((a, b, mention.0?))).collect()
    }
}
