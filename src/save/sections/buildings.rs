//! The section `buildings`, which holds sites too.

use serde::{Deserialize, Serialize};

use super::{
    Word,
    goods::{GOODS, StoreRules, put_down},
    loader::{Loader, Name, id},
};
use crate::{
    defs::{BuildingDef, ItemDef, RecipeDef, Text},
    sim::{
        core::{Bay, Building, BuildingId, Damage, Snapshot, Stack, Trade, World},
        map::{Area, Pos},
    },
};

#[derive(Serialize, Deserialize)]
pub struct BuildingRecord {
    pub id: u64,
    kind: Name<BuildingDef>,
    /// Opposite corners.
    area: (Pos, Pos),
    built: bool,
    /// Of a site: the wall that stands until it is finished.
    replaces: Option<Name<BuildingDef>>,
    to_demolish: bool,
    urgent: bool,
    /// In hundredths of a percent.
    damage: u32,
    staff_limit: Option<u8>,
    emptying: bool,
    unpowered: bool,
    #[serde(default)]
    unfuelled: bool,
    /// Named whenever there is a choice, so that no change of definitions can make that choice.
    trade: Option<Name<RecipeDef>>,
    store: Option<StoreRules>,
    goods: Vec<(Word<Bay>, Name<ItemDef>, u32)>,
}

impl BuildingRecord {
    pub fn of(world: &World, handle: BuildingId) -> Self {
        let building = world.building(handle);
        let trade = match &building.trade {
            Trade::Withdrawn(name) => Some(Name::Gone((**name).into())),
            Trade::First if world.defs[building.kind].trades.is_empty() => None,
            Trade::First | Trade::Chosen(_) => world.trade(handle).map(Name::from),
        };
        Self {
            id: id(handle),
            kind: building.kind.into(),
            area: (building.area.min, building.area.max),
            built: building.built,
            replaces: building.replaces.map(Name::from),
            to_demolish: building.to_demolish,
            urgent: building.urgent,
            damage: building.damage.0,
            staff_limit: building.staff_limit,
            emptying: building.emptying,
            unpowered: building.unpowered,
            unfuelled: building.unfuelled,
            trade,
            store: building.store.as_ref().map(StoreRules::of),
            goods: building.all_goods().map(|(bay, item, count)| (Word(bay), item.into(), count)).collect(),
        }
    }

    /// One of a kind that is gone leaves its goods behind.
    pub fn restore(self, state: &mut Snapshot, loader: &mut Loader) {
        let area = Area::between(self.area.0, self.area.1);
        let mut goods = std::collections::BTreeMap::new();
        for (bay, item, count) in &self.goods {
            if let Some(item) = loader.keep(GOODS, item) {
                // A mod may have given two items one name.
                let held: &mut u32 = goods.entry((bay.0, item)).or_default();
                *held = held.saturating_add(*count);
            }
        }
        let Some(kind) = loader.keep("the building", &self.kind) else {
            for ((_, item), count) in goods {
                put_down(&mut state.colony, area.centre(), Stack { item, count });
            }
            return loader.leave_out(self.id);
        };
        let def = &loader.defs[kind];
        let withdrawn = |name: &str| Trade::Withdrawn(Text::new(name).unwrap_or_default());
        let trade = match self.trade.filter(|_| def.recipe.is_some()) {
            None => Trade::First,
            Some(Name::Known(trade)) if def.recipes().any(|recipe| recipe == trade) => Trade::Chosen(trade),
            Some(Name::Known(trade)) => withdrawn(loader.defs.key(trade)),
            Some(Name::Gone(name)) => withdrawn(&name),
        };
        let building = Building {
            kind,
            area,
            built: self.built,
            replaces: self.replaces.and_then(|wall| loader.keep("the building", &wall)),
            to_demolish: self.to_demolish,
            urgent: self.urgent,
            damage: Damage(self.damage),
            staff_limit: self.staff_limit,
            emptying: self.emptying,
            unpowered: self.unpowered,
            unfuelled: self.unfuelled,
            halted: state.colony.halting(loader.defs, kind).is_some(),
            trade,
            store: self.store.map(|store| store.restore(loader)),
            goods,
        };
        state.buildings.push((loader.handle(self.id), building));
    }
}
