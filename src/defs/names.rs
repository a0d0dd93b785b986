//! Ids for definitions. In memory an id is an index; in every file it is a name.

use std::{cell::RefCell, collections::BTreeMap, fmt, hash::Hash, marker::PhantomData, sync::Arc};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser::Error};

use super::{spelling::unknown, values::parse_text};

/// A kind of definition, such as the entries under `[item.*]`.
pub trait Kind {
    const TABLE: &'static str;
}

pub struct Id<T>(u8, PhantomData<fn() -> T>);

/// The most definitions of one kind.
pub const MOST_ENTRIES: usize = 250;

impl<T> Id<T> {
    pub(super) fn new(index: usize) -> Self {
        Self(index as u8, PhantomData)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Debug, Default)]
pub struct Names {
    /// Every defined name, by table, in id order.
    pub(super) defined: BTreeMap<&'static str, Vec<String>>,
    /// By table, the names that no longer have an entry of their own.
    pub(super) former: BTreeMap<&'static str, BTreeMap<String, Former>>,
}

#[derive(Clone, Debug)]
pub(super) enum Former {
    /// It stands for the entry of this name.
    Renamed(String),
    /// With the file and line that removed it.
    Removed(String),
}

/// The words by which a complaint about a removed entry is known.
pub(super) const REMOVED: &str = "is still named here, but was removed";

thread_local! {
    // Serde passes no context to `Deserialize`, so the names in force wait here.
    static IN_FORCE: RefCell<Arc<Names>> = RefCell::default();
}

impl Names {
    /// Runs `job` with ids read and written as these names.
    pub fn in_force<R>(self: &Arc<Self>, job: impl FnOnce() -> R) -> R {
        let outer = IN_FORCE.replace(Arc::clone(self));
        let result = job();
        IN_FORCE.set(outer);
        result
    }

    /// Of every table.
    pub fn all(&self) -> impl Iterator<Item = &str> {
        self.defined.values().flatten().map(String::as_str)
    }

    pub(super) fn of<T: Kind>(&self) -> &[String] {
        self.defined.get(T::TABLE).map_or(&[], Vec::as_slice)
    }

    fn former<T: Kind>(&self, name: &str) -> Option<&Former> {
        self.former.get(T::TABLE)?.get(name)
    }

    /// By its name, or by one that it had before.
    pub(super) fn id<T: Kind>(&self, name: &str) -> Option<Id<T>> {
        let name = if let Some(Former::Renamed(now)) = self.former::<T>(name) { now } else { name };
        self.of::<T>().iter().position(|known| known == name).map(Id::new)
    }

    pub(super) fn find<T: Kind>(&self, name: &str) -> Result<Id<T>, String> {
        self.id(name).ok_or_else(|| match self.former::<T>(name) {
            Some(Former::Removed(place)) => format!("the {} `{name}` {REMOVED} at {place}", T::TABLE),
            _ => unknown(T::TABLE, name, self.of::<T>()),
        })
    }
}

impl<T: Kind> Id<T> {
    /// By the names in force.
    pub fn called(name: &str) -> Option<Self> {
        IN_FORCE.with_borrow(|names| names.id(name))
    }
}

impl<T: Kind> Serialize for Id<T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        IN_FORCE.with_borrow(|names| match names.of::<T>().get(self.index()) {
            Some(name) => to.serialize_str(name),
            None => Err(S::Error::custom("no definitions are in force")),
        })
    }
}

impl<'de, T: Kind> Deserialize<'de> for Id<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        parse_text(from, "a name in quotes", |name| IN_FORCE.with_borrow(|names| names.find(name)))
    }
}

impl<T: Kind> JsonSchema for Id<T> {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        format!("{}_name", T::TABLE).into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        IN_FORCE.with_borrow(|names| json_schema!({ "type": "string", "examples": names.of::<T>() }))
    }
}

/// Deriving these would demand the same of `T`, which is only a tag.
macro_rules! id_traits {
    ($id:ident) => {
        impl<T> Clone for $id<T> {
            fn clone(&self) -> Self {
                *self
            }
        }
        impl<T> Copy for $id<T> {}
        impl<T> PartialEq for $id<T> {
            fn eq(&self, other: &Self) -> bool {
                self.0 == other.0
            }
        }
        impl<T> Eq for $id<T> {}
        impl<T> PartialOrd for $id<T> {
            fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
                Some(self.cmp(other))
            }
        }
        impl<T> Ord for $id<T> {
            fn cmp(&self, other: &Self) -> std::cmp::Ordering {
                self.0.cmp(&other.0)
            }
        }
        impl<T> Hash for $id<T> {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                self.0.hash(state);
            }
        }
    };
}
pub(crate) use id_traits;

id_traits!(Id);

impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}
