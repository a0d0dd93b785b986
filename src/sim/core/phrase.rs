//! The shape that goals, deeds and reasons to wait all have: a kind, what it is about, and a detail.
//!
//! "Haul, the pile at 3,4, wood." The kind is a `static` in a feature's file, and holds the functions that give it meaning.

use std::{
    fmt,
    hash::{Hash, Hasher},
};

use super::{Bay, BuildingId, Stock, UnitId, World};
use crate::{
    defs::{ActivityId, EventId, ItemId, NeedId, Pressure, TerrainId},
    sim::map::Pos,
};

pub struct Phrase<K: 'static> {
    pub kind: &'static K,
    pub about: Target,
    pub with: Detail,
}

/// What it names may be gone by the time that it is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Target {
    Nothing,
    Tile(Pos),
    Unit(UnitId),
    Building(BuildingId),
    Bay(BuildingId, Bay),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Detail {
    None,
    Item(ItemId),
    Terrain(TerrainId),
    Event(EventId),
    Activity(ActivityId),
    Need(NeedId),
    /// A need, and how hard it presses.
    Urge(NeedId, Pressure),
    Number(u32),
}

impl<K> Phrase<K> {
    pub const fn of(kind: &'static K) -> Self {
        Self { kind, about: Target::Nothing, with: Detail::None }
    }

    pub const fn about(self, about: Target) -> Self {
        Self { about, ..self }
    }

    pub const fn with(self, with: Detail) -> Self {
        Self { with, ..self }
    }

    pub fn is(self, kind: &'static K) -> bool {
        std::ptr::eq(self.kind, kind)
    }

    pub fn item(self) -> Option<ItemId> {
        if let Detail::Item(item) = self.with { Some(item) } else { None }
    }

    pub fn need(self) -> Option<NeedId> {
        if let Detail::Need(need) | Detail::Urge(need, _) = self.with { Some(need) } else { None }
    }

    pub fn activity(self) -> Option<ActivityId> {
        if let Detail::Activity(activity) = self.with { Some(activity) } else { None }
    }

    pub fn number(self) -> Option<u32> {
        if let Detail::Number(number) = self.with { Some(number) } else { None }
    }

    pub fn tile(self) -> Option<Pos> {
        if let Target::Tile(at) = self.about { Some(at) } else { None }
    }

    /// If it is still there.
    pub fn unit(self, world: &World) -> Option<UnitId> {
        self.about.unit(world)
    }

    /// If it is still there.
    pub fn building(self, world: &World) -> Option<BuildingId> {
        self.about.building(world)
    }

    /// The stock and the item, for one that is about goods.
    pub fn goods(self) -> Option<(Stock, ItemId)> {
        Some((self.about.stock()?, self.item()?))
    }
}

impl Target {
    pub fn unit(self, world: &World) -> Option<UnitId> {
        match self {
            Self::Unit(id) if world.exists(id) => Some(id),
            _ => None,
        }
    }

    pub fn building(self, world: &World) -> Option<BuildingId> {
        match self {
            Self::Building(id) | Self::Bay(id, _) if world.exists(id) => Some(id),
            _ => None,
        }
    }

    pub fn stock(self) -> Option<Stock> {
        match self {
            Self::Tile(at) => Some(Stock::Tile(at)),
            Self::Bay(id, bay) => Some(Stock::Bay(id, bay)),
            Self::Nothing | Self::Unit(_) | Self::Building(_) => None,
        }
    }

    /// The whole thing that it is part of, under which the board files it.
    pub fn whole(self) -> Self {
        if let Self::Bay(id, _) = self { Self::Building(id) } else { self }
    }

    /// Where it is now, if it still is.
    pub fn position(self, world: &World) -> Option<Pos> {
        match self {
            Self::Nothing => None,
            Self::Tile(at) => Some(at),
            Self::Unit(_) => Some(world.body(self.unit(world)?).at),
            Self::Building(_) | Self::Bay(..) => Some(world.entrance(self.building(world)?)),
        }
    }
}

impl From<Stock> for Target {
    fn from(stock: Stock) -> Self {
        match stock {
            Stock::Tile(at) => Self::Tile(at),
            Stock::Bay(id, bay) => Self::Bay(id, bay),
            Stock::Load(_) | Stock::Stray(_) => Self::Nothing,
        }
    }
}

// Deriving these would demand the same of the kind, which is told apart by its address.
impl<K> Clone for Phrase<K> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<K> Copy for Phrase<K> {}

impl<K> PartialEq for Phrase<K> {
    fn eq(&self, other: &Self) -> bool {
        self.is(other.kind) && self.about == other.about && self.with == other.with
    }
}

impl<K> Eq for Phrase<K> {}

impl<K> Hash for Phrase<K> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (std::ptr::from_ref(self.kind), self.about, self.with).hash(state);
    }
}

impl<K: fmt::Debug> fmt::Debug for Phrase<K> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:?}({:?}, {:?})", self.kind, self.about, self.with)
    }
}
