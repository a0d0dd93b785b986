//! Stores: the rules that zones and storage buildings share, and the zones themselves.

use std::{
    collections::{BTreeMap, BTreeSet},
    hash::Hash,
};

use super::{Stir, Stock, World};
use crate::{
    defs::{ItemId, Storage},
    sim::map::Pos,
};

/// Goods go to the highest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Priority(u8);

impl Priority {
    /// The stash's, below any that a player can set.
    pub const LAST_RESORT: Self = Self(0);
    pub const NORMAL: Self = Self(3);

    pub fn new(level: i64) -> Self {
        Self(level.clamp(1, 5) as u8)
    }

    pub fn level(self) -> u8 {
        self.0
    }

    /// Lowest first.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (0..=5).map(Self)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Store {
    pub priority: Priority,
    /// Without a filter it takes everything, including items that a mod adds later.
    pub only: Option<BTreeSet<ItemId>>,
    /// Its minimums. Haulers bring these from any other store, and leave them there.
    pub keeps: BTreeMap<ItemId, u32>,
}

impl Store {
    pub fn accepts(&self, item: ItemId) -> bool {
        self.only.as_ref().is_none_or(|only| only.contains(&item))
    }
}

impl From<&Storage> for Store {
    fn from(storage: &Storage) -> Self {
        let usual = if storage.stash { Priority::LAST_RESORT } else { Priority::NORMAL };
        let priority = storage.priority.map_or(usual, |level| Priority::new(level.0));
        Self { priority, only: storage.accepts.clone(), ..Self::default() }
    }
}

impl Default for Store {
    fn default() -> Self {
        Self { priority: Priority::NORMAL, only: None, keeps: BTreeMap::new() }
    }
}

/// The number in a zone's name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct ZoneId(pub u32);

impl std::fmt::Display for ZoneId {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Store {}", self.0)
    }
}

#[derive(Clone, Debug)]
pub struct Zone {
    pub store: Store,
    pub tiles: BTreeSet<Pos>,
}

impl World {
    pub fn zone_at(&self, at: Pos) -> Option<(ZoneId, &Zone)> {
        let id = *self.index.zone_at.get(&at)?;
        Some((id, self.colony.zones.get(&id)?))
    }

    /// All the stocks of the store that this one is a part of.
    pub fn whole_store(&self, stock: Stock) -> Vec<Stock> {
        match stock {
            Stock::Tile(at) => {
                self.zone_at(at).iter().flat_map(|(_, zone)| &zone.tiles).map(|&at| Stock::Tile(at)).collect()
            }
            _ => vec![stock],
        }
    }

    pub fn next_zone(&self) -> ZoneId {
        ZoneId(self.colony.last_zone.0.saturating_add(1))
    }

    /// Gives a tile to a zone, which is made with `store` if it is new, or takes it from its own.
    pub fn set_zone(&mut self, at: Pos, zone: Option<(ZoneId, &Store)>) {
        if let Some(old) = self.index.zone_at.remove(&at)
            && let Some(zone) = self.colony.zones.get_mut(&old)
        {
            zone.tiles.remove(&at);
            if zone.tiles.is_empty() {
                self.colony.zones.remove(&old);
            }
        }
        if let Some((id, store)) = zone {
            let new = || Zone { store: store.clone(), tiles: BTreeSet::new() };
            self.colony.zones.entry(id).or_insert_with(new).tiles.insert(at);
            self.colony.last_zone = self.colony.last_zone.max(id);
            self.index.zone_at.insert(at, id);
        }
        self.store_changed(Stock::Tile(at));
    }

    pub fn set_zone_store(&mut self, id: ZoneId, store: Store) {
        let Some(zone) = self.colony.zones.get_mut(&id) else { return };
        zone.store = store;
        for at in zone.tiles.clone() {
            self.store_changed(Stock::Tile(at));
        }
    }

    /// Makes everything that counted on this stock's old rules think again.
    pub(super) fn store_changed(&mut self, stock: Stock) {
        for task in self.index.ledger.bringing_to(stock) {
            self.upset(task);
        }
        self.tag_stock(stock);
        for (item, _) in self.contents(stock) {
            self.stir(Stir::Goods(stock, item));
        }
        self.stir(Stir::Space(stock));
        self.stir(Stir::Stores);
    }
}
