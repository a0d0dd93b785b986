//! The only ways in which goods move, appear and vanish.

use std::collections::BTreeMap;

use super::{Bay, Building, Stack, Stir, Stock, Task, World};
use crate::{
    defs::{Amounts, ItemId},
    sim::map::Pos,
};

/// Everything that has ever changed an item's total.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Flow {
    /// There from the start.
    pub brought: u64,
    pub made: u64,
    pub used: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Loss {
    Spoiled,
    Burnt,
}

/// Where an item's total is now.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    pub total: u64,
    pub carried: u64,
    pub on_site: u64,
    /// Claimed for a use.
    pub claimed: u64,
    /// Claimed by haulers. These are only changing places, and stay available.
    pub moving: u64,
    /// Where nobody can get at them and come back, other than on sites.
    pub cut_off: u64,
}

impl Tally {
    pub fn available(self) -> u64 {
        self.total.saturating_sub(self.carried + self.on_site + self.claimed)
    }

    /// Available, and within the crew's reach.
    pub fn at_hand(self) -> u64 {
        self.available().saturating_sub(self.cut_off)
    }

    /// At hand, or being moved: all that is not out of reach or promised to a site or a use.
    pub fn usable(self) -> u64 {
        self.total.saturating_sub(self.on_site + self.claimed + self.cut_off)
    }

    pub(super) fn count(&mut self, stock: Stock, change: i64) {
        self.total = self.total.saturating_add_signed(change);
        match stock {
            Stock::Load(_) | Stock::Stray(_) => self.carried = self.carried.saturating_add_signed(change),
            Stock::Bay(_, Bay::Site) => self.on_site = self.on_site.saturating_add_signed(change),
            Stock::Tile(_) | Stock::Bay(..) => {}
        }
    }
}

impl World {
    pub fn tally(&self, item: ItemId) -> Tally {
        self.index.tallies[item.index()]
    }

    pub fn transfer(&mut self, from: Stock, to: Stock, goods: Stack) {
        self.adjust(from, goods.item, -i64::from(goods.count));
        self.adjust(to, goods.item, goods.count.into());
    }

    /// Adds goods that the colony starts with.
    pub fn bring(&mut self, to: Stock, goods: Stack) {
        self.colony.flows.entry(goods.item).or_default().brought += u64::from(goods.count);
        self.adjust(to, goods.item, goods.count.into());
    }

    /// Adds goods that the colony starts with to the ground.
    pub fn scatter(&mut self, goods: Stack, at: Pos) {
        self.bring(Stock::Stray(at), goods);
        self.spill(Stock::Stray(at), goods, at);
    }

    pub fn make(&mut self, to: Stock, goods: Stack) {
        self.colony.flows.entry(goods.item).or_default().made += u64::from(goods.count);
        self.adjust(to, goods.item, goods.count.into());
    }

    /// Makes goods on the ground at a tile, and around it.
    pub fn strew(&mut self, goods: &Amounts, at: Pos) {
        for (item, count) in goods.iter() {
            self.make(Stock::Stray(at), Stack { item, count });
            self.spill(Stock::Stray(at), Stack { item, count }, at);
        }
    }

    pub fn use_up(&mut self, from: Stock, goods: Stack) {
        self.colony.flows.entry(goods.item).or_default().used += u64::from(goods.count);
        self.adjust(from, goods.item, -i64::from(goods.count));
    }

    /// Takes one out of the stocks, to be worn. The audit counts it on its wearer.
    pub fn take_to_wear(&mut self, from: Stock, item: ItemId) {
        self.adjust(from, item, -1);
    }

    /// Puts one that was worn on the ground.
    pub fn take_off(&mut self, item: ItemId, at: Pos) {
        self.adjust(Stock::Stray(at), item, 1);
        self.spill(Stock::Stray(at), Stack { item, count: 1 }, at);
    }

    /// Whoever had claimed what is lost must think again.
    pub fn lose(&mut self, from: Stock, goods: Stack, loss: Loss) {
        if goods.count > self.unclaimed(from, goods.item) {
            for task in Vec::from_iter(self.ledger().claims_on(from).iter().map(|claim| claim.task)) {
                self.upset(task);
            }
        }
        *self.colony.losses.entry((goods.item, loss)).or_default() += u64::from(goods.count);
        self.use_up(from, goods);
    }

    pub fn lost(&self, item: ItemId, loss: Loss) -> u64 {
        self.colony.losses.get(&(item, loss)).copied().unwrap_or(0)
    }

    /// Puts goods on the ground at `near`, and what does not fit on the closest tiles with space.
    /// Returns the first tile used.
    pub fn spill(&mut self, from: Stock, Stack { item, count }: Stack, near: Pos) -> Option<Pos> {
        let mut left = count;
        let mut piles = Vec::new();
        let mut tiles = self.map.outward(near);
        while left > 0
            && let Some(at) = tiles.next()
        {
            let count = self.floor_space(at, item).min(left);
            if count > 0 {
                piles.push((at, count));
            }
            left -= count;
        }
        drop(tiles);
        for &(at, count) in &piles {
            self.transfer(from, Stock::Tile(at), Stack { item, count });
        }
        if from != Stock::Stray(near) {
            self.transfer(from, Stock::Stray(near), Stack { item, count: left });
        }
        piles.first().map(|pile| pile.0)
    }

    /// Empties a stock onto the ground.
    pub fn spill_all(&mut self, from: Stock, near: Pos) -> Option<Pos> {
        let mut first = None;
        for (item, count) in self.contents(from) {
            first = first.or(self.spill(from, Stack { item, count }, near));
        }
        first
    }

    /// How many of `item` could be put down on a tile without a reservation.
    pub fn floor_space(&self, at: Pos, item: ItemId) -> u32 {
        if !self.is_floor(at) || self.index.ledger.arriving(Stock::Tile(at)).next().is_some() {
            return 0;
        }
        match self.pile(at) {
            Some(pile) if pile.item != item => 0,
            pile => self.defs[item].stack.saturating_sub(pile.map_or(0, |pile| pile.count)),
        }
    }

    fn adjust(&mut self, stock: Stock, item: ItemId, change: i64) {
        if change == 0 {
            return;
        }
        // Clamping hides nothing: the audit compares what the stocks hold with the flows.
        let count = (i64::from(self.count(stock, item)) + change).clamp(0, u32::MAX.into()) as u32;
        let stack = (count > 0).then_some(Stack { item, count });
        match (stock, stack) {
            (Stock::Tile(at), Some(stack)) => _ = self.piles.insert(at, stack),
            (Stock::Tile(at), None) => _ = self.piles.remove(&at),
            (Stock::Load(task), _) => self.entities.get_mut::<Task, _>(task).load = stack,
            (Stock::Bay(id, bay), _) => set(&mut self.entities.get_mut::<Building, _>(id).goods, (bay, item), count),
            (Stock::Stray(at), _) => set(&mut self.colony.strays, (at, item), count),
        }
        self.index.tallies[item.index()].count(stock, change);
        if self.is_cut_off(stock) {
            let cut_off = &mut self.index.tallies[item.index()].cut_off;
            *cut_off = cut_off.saturating_add_signed(change);
        }
        self.restock(stock, item);
        if change < 0 {
            self.offer_space(stock);
        }
    }

    fn is_cut_off(&self, stock: Stock) -> bool {
        if matches!(stock, Stock::Load(_) | Stock::Stray(_) | Stock::Bay(_, Bay::Site)) {
            return false;
        }
        let at = self.stock_at(stock);
        !self.crew_reaches(at) || self.colony.out_of_range.contains(&at)
    }

    /// Takes the goods at a tile out of every reckoning, or brings them back.
    pub fn set_out_of_range(&mut self, at: Pos, is_out: bool) {
        let mut stocks = vec![Stock::Tile(at)];
        if let Some(id) = self.building_at(at).filter(|&id| self.entrance(id) == at) {
            stocks.extend(Bay::ALL.map(|bay| Stock::Bay(id, bay)));
        }
        let were_cut_off: Vec<_> = stocks.iter().map(|&stock| self.is_cut_off(stock)).collect();
        if is_out {
            self.colony.out_of_range.insert(at);
        } else {
            self.colony.out_of_range.remove(&at);
        }
        for (stock, was_cut_off) in stocks.into_iter().zip(were_cut_off) {
            let change = i64::from(self.is_cut_off(stock)) - i64::from(was_cut_off);
            for (item, count) in self.contents(stock) {
                let cut_off = &mut self.index.tallies[item.index()].cut_off;
                *cut_off = cut_off.saturating_add_signed(change * i64::from(count));
                self.restock(stock, item);
            }
            self.tag_stock(stock);
        }
    }

    pub(super) fn count_what_is_cut_off(&mut self) {
        let mut stocks: Vec<_> = self.piles.keys().map(|&at| Stock::Tile(at)).collect();
        for id in self.those(|building: &Building| building.built && !building.goods.is_empty()) {
            stocks.extend(Bay::ALL.map(|bay| Stock::Bay(id, bay)));
        }
        stocks.retain(|&stock| self.is_cut_off(stock));
        for tally in &mut self.index.tallies {
            tally.cut_off = 0;
        }
        for stock in stocks {
            for (item, count) in self.contents(stock) {
                self.index.tallies[item.index()].cut_off += u64::from(count);
            }
        }
    }

    /// Brings the indexes and the systems up to date with a stock's goods and claims.
    pub(super) fn restock(&mut self, stock: Stock, item: ItemId) {
        if let Stock::Tile(_) | Stock::Bay(..) = stock {
            self.tag_stock(stock);
            self.stir(Stir::Goods(stock, item));
        }
        self.stir(Stir::Item(item));
    }

    pub(super) fn offer_space(&mut self, stock: Stock) {
        if self.with_store(stock, |_| ()).is_some() {
            self.stir(Stir::Space(stock));
        }
    }
}

fn set<K: Ord>(counts: &mut BTreeMap<K, u32>, key: K, count: u32) {
    if count == 0 {
        counts.remove(&key);
    } else {
        counts.insert(key, count);
    }
}
