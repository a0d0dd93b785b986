//! The sections `goods` and `zones`.

use std::{collections::BTreeMap, mem::take};

use serde::{Deserialize, Serialize};

use super::Word;
use super::loader::{ByName, Loader, Name, by_name, on_map};
use crate::{
    defs::{ItemDef, ItemId},
    sim::{
        core::{Colony, Flow, Loss, Priority, Snapshot, Stack, Store, World, Zone, ZoneId},
        economy::targets::{StockTarget, StockTargets},
        map::Pos,
    },
};

pub const GOODS: &str = "the goods";

/// What was there from the start, was made and was used.
type Flows = ByName<ItemDef, (u64, u64, u64)>;

#[derive(Serialize, Deserialize)]
pub struct Goods {
    piles: Vec<(Pos, Name<ItemDef>, u32)>,
    /// Put down where no tile was free.
    strays: Vec<(Pos, Name<ItemDef>, u32)>,
    flows: Flows,
    history: Vec<Flows>,
    /// The part of what was used that spoiled or burnt.
    #[serde(default)]
    losses: Vec<(Name<ItemDef>, Word<Loss>, u64)>,
    targets: ByName<ItemDef, TargetRecord>,
}

#[derive(Serialize, Deserialize)]
struct TargetRecord {
    count: u32,
    met: bool,
    #[serde(default)]
    stuck: bool,
    marks: Vec<Pos>,
}

impl Goods {
    pub fn of(world: &World) -> Self {
        let flows = |flows: &BTreeMap<ItemId, Flow>| by_name(flows, |flow| (flow.brought, flow.made, flow.used));
        Self {
            piles: world.piles().into_iter().map(|(at, pile)| (at, pile.item.into(), pile.count)).collect(),
            strays: world.colony.strays().map(|(at, item, count)| (at, item.into(), count)).collect(),
            flows: flows(&world.colony.flows),
            losses: world
                .colony
                .losses
                .iter()
                .map(|(&(item, loss), &count)| (item.into(), Word(loss), count))
                .collect(),
            history: world.colony.history.iter().map(flows).collect(),
            targets: by_name(&world.part::<StockTargets>().0, |target| TargetRecord {
                count: target.count,
                met: target.met,
                stuck: target.is_stuck,
                marks: target.marks.iter().copied().collect(),
            }),
        }
    }

    pub fn restore(&mut self, state: &mut Snapshot, loader: &mut Loader) {
        for (at, item, count) in take(&mut self.piles) {
            if let Some(item) = loader.keep(GOODS, &item) {
                state.piles.push((at, Stack { item, count }));
            }
        }
        for (at, item, count) in take(&mut self.strays) {
            if let Some(item) = loader.keep(GOODS, &item) {
                put_down(&mut state.colony, at, Stack { item, count });
            }
        }
        for (item, loss, count) in take(&mut self.losses) {
            if let Some(item) = item.known() {
                state.colony.losses.insert((item, loss.0), count);
            }
        }
        state.colony.flows = restore_flows(take(&mut self.flows));
        state.colony.history = self.history.drain(..).map(restore_flows).collect();
    }

    pub fn complete(self, world: &mut World, loader: &mut Loader) -> Result<(), &'static str> {
        for &at in self.targets.iter().flat_map(|(_, target)| &target.marks) {
            on_map(world, at)?;
        }
        world.part_mut::<StockTargets>().0 = loader.keep_each("the target for", self.targets, |target| StockTarget {
            count: target.count,
            met: target.met,
            is_stuck: target.stuck,
            marks: target.marks.into_iter().collect(),
        });
        Ok(())
    }
}

/// A mod may have given two items one name.
fn restore_flows(saved: Flows) -> BTreeMap<ItemId, Flow> {
    let mut flows = BTreeMap::new();
    for (name, (brought, made, used)) in saved {
        if let Some(item) = name.known() {
            let flow: &mut Flow = flows.entry(item).or_default();
            flow.brought = flow.brought.saturating_add(brought);
            flow.made = flow.made.saturating_add(made);
            flow.used = flow.used.saturating_add(used);
        }
    }
    flows
}

/// For goods whose holder is gone. The sweep finds them a tile.
pub fn put_down(colony: &mut Colony, at: Pos, goods: Stack) {
    let count = colony.strays.entry((at, goods.item)).or_default();
    *count = count.saturating_add(goods.count);
}

#[derive(Serialize, Deserialize)]
pub struct StoreRules {
    /// 0 is the stash's.
    priority: u8,
    only: Option<Vec<Name<ItemDef>>>,
    #[serde(default)]
    keeps: ByName<ItemDef, u32>,
}

impl StoreRules {
    pub fn of(store: &Store) -> Self {
        let only = store.only.as_ref().map(|only| only.iter().copied().map(Name::from).collect());
        Self { priority: store.priority.level(), only, keeps: by_name(&store.keeps, |&count| count) }
    }

    pub fn restore(&self, loader: &mut Loader) -> Store {
        Store {
            priority: Priority::all().nth(self.priority.into()).unwrap_or(Priority::NORMAL),
            only: self.only.as_ref().map(|only| loader.keep_all("a store's filter for", only)),
            keeps: self
                .keeps
                .iter()
                .filter_map(|(item, count)| Some((loader.keep("a minimum of", item)?, *count.min(&1_000_000))))
                .collect(),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Zones {
    last_number: u32,
    zones: Vec<ZoneRecord>,
}

#[derive(Serialize, Deserialize)]
struct ZoneRecord {
    number: u32,
    store: StoreRules,
    tiles: Vec<Pos>,
}

impl Zones {
    pub fn of(world: &World) -> Self {
        let record = |(id, zone): (&ZoneId, &Zone)| ZoneRecord {
            number: id.0,
            store: StoreRules::of(&zone.store),
            tiles: zone.tiles.iter().copied().collect(),
        };
        Self { last_number: world.colony.last_zone.0, zones: world.colony.zones().iter().map(record).collect() }
    }

    pub fn restore(self, colony: &mut Colony, loader: &mut Loader) {
        colony.last_zone = ZoneId(self.last_number);
        for ZoneRecord { number, store, tiles } in self.zones {
            colony
                .zones
                .insert(ZoneId(number), Zone { store: store.restore(loader), tiles: tiles.into_iter().collect() });
        }
    }
}
