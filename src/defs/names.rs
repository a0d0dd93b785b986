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

/// Every defined name, by table, in id order.
#[derive(Debug, Default, Hash)]
pub struct Names(pub(super) BTreeMap<&'static str, Vec<String>>);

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

    pub(super) fn of<T: Kind>(&self) -> &[String] {
        self.0.get(T::TABLE).map_or(&[], Vec::as_slice)
    }

    pub(super) fn find<T: Kind>(&self, name: &str) -> Result<Id<T>, String> {
        let known = self.of::<T>();
        let index = known.iter().position(|known| known == name);
        index.map(Id::new).ok_or_else(|| unknown(T::TABLE, name, known))
    }
}

impl<T: Kind> Id<T> {
    /// By the names in force.
    pub fn called(name: &str) -> Option<Self> {
        IN_FORCE.with_borrow(|names| names.of::<T>().iter().position(|known| known == name).map(Self::new))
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
