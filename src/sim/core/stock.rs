//! Stocks: every place where a good can lie, and what each has and has space for.

use std::hash::Hash;

use smallvec::SmallVec;

use super::{BuildingId, KindSet, Priority, Store, TaskId, World};
use crate::{
    defs::ItemId,
    sim::map::{Pos, Tags},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Stock {
    Tile(Pos),
    Bay(BuildingId, Bay),
    /// In the hands of the task's worker.
    Load(TaskId),
    /// Put down here when no tile at all was free. The sweep finds it one.
    Stray(Pos),
}

/// The stocks of one building.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Bay {
    Site,
    Input,
    Output,
    Store,
}

impl Bay {
    pub const ALL: [Self; 4] = [Self::Site, Self::Input, Self::Output, Self::Store];
}

/// What goods are doing where they lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// Loose, or in a store that no longer accepts them.
    Ground,
    /// In a stockpile or, at the priority of last resort, the stash.
    Stored(Priority),
    Producer,
    Consumer,
    Site,
    Carried,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stack {
    pub item: ItemId,
    pub count: u32,
}

/// What stocks can be looked up by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StockTag {
    /// It has some of the item that nobody has claimed.
    Supply(ItemId, Role),
    /// A producer with unclaimed output of any item.
    Output,
    /// A store with space for any amount of these items: an empty tile, or a building.
    Space(KindSet, Priority),
    /// A tile that has begun a stack, by how many whole quarters of it are free.
    Begun(ItemId, Priority, u8),
}

pub type Contents = SmallVec<[(ItemId, u32); 2]>;

impl World {
    pub fn pile(&self, at: Pos) -> Option<Stack> {
        self.piles.get(&at).copied()
    }

    /// Every pile, in reading order.
    pub fn piles(&self) -> Vec<(Pos, Stack)> {
        let mut piles: Vec<_> = self.piles.iter().map(|(&at, &stack)| (at, stack)).collect();
        piles.sort_unstable_by_key(|pile| pile.0);
        piles
    }

    pub fn contents(&self, stock: Stock) -> Contents {
        let one = |stack: Option<Stack>| match stack {
            Some(Stack { item, count }) => Contents::from_buf_and_len([(item, count); 2], 1),
            None => Contents::new(),
        };
        match stock {
            Stock::Tile(at) => one(self.pile(at)),
            Stock::Load(task) => one(self.find(task).and_then(|task| task.load)),
            Stock::Bay(id, bay) => self.find(id).map(|building| building.bay(bay).collect()).unwrap_or_default(),
            Stock::Stray(at) => {
                let here = self.colony.strays.iter().filter(|(key, _)| key.0 == at);
                here.map(|(key, &count)| (key.1, count)).collect()
            }
        }
    }

    pub fn count(&self, stock: Stock, item: ItemId) -> u32 {
        match stock {
            Stock::Tile(at) => self.pile(at).filter(|pile| pile.item == item).map_or(0, |pile| pile.count),
            _ => self.contents(stock).iter().find(|held| held.0 == item).map_or(0, |held| held.1),
        }
    }

    pub fn unclaimed(&self, stock: Stock, item: ItemId) -> u32 {
        self.count(stock, item).saturating_sub(self.index.ledger.leaving(stock, item))
    }

    /// How many more of `item` the stock wants, beyond those on their way to it.
    pub fn space(&self, stock: Stock, item: ItemId) -> u32 {
        self.spare(stock, item).max(0) as u32
    }

    /// Like `space`, but negative when too much is on its way.
    pub fn spare(&self, stock: Stock, item: ItemId) -> i64 {
        let (mut own, mut all) = (0, 0);
        for (held, count) in self.contents(stock).into_iter().chain(self.index.ledger.arriving(stock)) {
            all += i64::from(count);
            own += if held == item { i64::from(count) } else { 0 };
        }
        let (capacity, used) = match stock {
            Stock::Tile(_) if own == all && self.stores(stock, item).is_some() => (self.defs[item].stack, own),
            Stock::Bay(id, bay) => match (self.find(id), bay) {
                (Some(building), Bay::Site) if !building.built => (self.defs[building.kind].cost.of(item), own),
                (Some(building), Bay::Input) if building.built => (self.keeps(id, item), own),
                (Some(building), Bay::Store) if self.stores(stock, item).is_some() => {
                    (self.defs[building.kind].store.as_ref().map_or(0, |storage| storage.holds), all)
                }
                _ => (0, own),
            },
            _ => (0, own),
        };
        i64::from(capacity) - used
    }

    /// Calls `read` with the stock's store rules, if it is part of a store.
    pub fn with_store<R>(&self, stock: Stock, read: impl FnOnce(&Store) -> R) -> Option<R> {
        match stock {
            Stock::Tile(at) => self.zone_at(at).map(|(_, zone)| read(&zone.store)),
            Stock::Bay(id, Bay::Store) => self.find(id).filter(|building| building.built)?.store.as_ref().map(read),
            _ => None,
        }
    }

    /// The priority with which the stock stores `item`, if it does.
    pub fn stores(&self, stock: Stock, item: ItemId) -> Option<Priority> {
        self.with_store(stock, |store| store.accepts(item).then_some(store.priority)).flatten()
    }

    pub fn role(&self, stock: Stock, item: ItemId) -> Role {
        match stock {
            Stock::Tile(_) | Stock::Bay(_, Bay::Store) => self.stores(stock, item).map_or(Role::Ground, Role::Stored),
            Stock::Bay(_, Bay::Site) => Role::Site,
            Stock::Bay(_, Bay::Input) => Role::Consumer,
            Stock::Bay(_, Bay::Output) => Role::Producer,
            Stock::Load(_) | Stock::Stray(_) => Role::Carried,
        }
    }

    /// Where a worker goes to take from the stock or add to it.
    pub fn stock_at(&self, stock: Stock) -> Pos {
        match stock {
            Stock::Tile(at) | Stock::Stray(at) => at,
            Stock::Bay(id, _) => self.entrance(id),
            Stock::Load(task) => self.task_at(task),
        }
    }

    /// Files the stock under what it now offers.
    pub(super) fn tag_stock(&mut self, stock: Stock) {
        match stock {
            Stock::Load(_) | Stock::Stray(_) | Stock::Bay(_, Bay::Site) => {}
            Stock::Bay(id, _) if self.find(id).is_none() => self.index.stocks.remove(stock),
            _ => {
                let (at, tags) = (self.stock_at(stock), self.stock_tags(stock));
                self.index.stocks.file(stock, at, &tags);
            }
        }
    }

    fn stock_tags(&self, stock: Stock) -> Tags<StockTag> {
        let (contents, mut tags) = (self.contents(stock), Tags::new());
        let is_in_range =
            self.colony.out_of_range.is_empty() || !self.colony.out_of_range.contains(&self.stock_at(stock));
        for &(item, count) in &contents {
            if is_in_range && count > self.index.ledger.leaving(stock, item) {
                tags.push(StockTag::Supply(item, self.role(stock, item)));
            }
        }
        if matches!(stock, Stock::Bay(_, Bay::Output)) && !tags.is_empty() {
            tags.push(StockTag::Output);
        }
        if let Some(Some(tag)) = self.with_store(stock, |store| self.space_tag(stock, store, &contents)) {
            tags.push(tag);
        }
        tags
    }

    /// `None` if the stock is full.
    fn space_tag(&self, stock: Stock, store: &Store, contents: &Contents) -> Option<StockTag> {
        let accepted = || store.only.as_ref().map_or(KindSet::ALL, |only| KindSet::of(only.iter().copied()));
        let begun = contents.first().copied().or_else(|| self.index.ledger.arriving(stock).next());
        match (stock, begun) {
            (Stock::Tile(_), Some((item, _))) => {
                let space = self.space(stock, item);
                (space > 0).then(|| StockTag::Begun(item, store.priority, self.quarters(item, space)))
            }
            (Stock::Tile(_), None) => Some(StockTag::Space(accepted(), store.priority)),
            _ => self
                .defs
                .ids()
                .any(|item| self.space(stock, item) > 0)
                .then(|| StockTag::Space(accepted(), store.priority)),
        }
    }

    fn quarters(&self, item: ItemId, count: u32) -> u8 {
        (4 * count / self.defs[item].stack).min(4) as u8
    }

    /// Whether anything with this tag could have enough for these goods.
    pub fn could_fit(&self, tag: StockTag, goods: Stack) -> bool {
        !matches!(tag, StockTag::Begun(_, _, free) if free < self.quarters(goods.item, goods.count))
    }

    /// The tags of stocks that may have space for an item, the highest priority first.
    pub fn space_tags(&self, item: ItemId) -> SmallVec<[(Priority, StockTag); 8]> {
        let mut tags: SmallVec<[(Priority, StockTag); 8]> = SmallVec::new();
        for tag in self.index.stocks.tags() {
            match tag {
                StockTag::Space(items, priority) if items.may_hold(item) => tags.push((priority, tag)),
                StockTag::Begun(begun, priority, _) if begun == item => tags.push((priority, tag)),
                _ => {}
            }
        }
        tags.sort_unstable_by_key(|tag| std::cmp::Reverse(tag.0));
        tags
    }
}
