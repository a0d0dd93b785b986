//! What must always hold of goods and claims.

use std::collections::BTreeMap;

use super::haul;
use crate::{
    defs::ItemId,
    sim::core::{Bay, Building, Fault, Stack, Stock, Task, Way, World, require},
};

/// `worn` are the goods that are in no stock, since people have them on.
pub fn check(world: &World, worn: &BTreeMap<ItemId, u64>) -> Result<(), Fault> {
    goods_are_conserved(world, worn)?;
    piles_are_tended(world)?;
    claims_fit(world)
}

fn goods_are_conserved(world: &World, worn: &BTreeMap<ItemId, u64>) -> Result<(), Fault> {
    let mut stocks: Vec<_> = world.piles().into_iter().map(|(at, _)| Stock::Tile(at)).collect();
    stocks.extend(world.colony.strays().map(|(at, ..)| Stock::Stray(at)));
    stocks.dedup();
    stocks.extend(world.those(|task: &Task| task.load.is_some()).into_iter().map(Stock::Load));
    for id in world.those(|building: &Building| !building.goods.is_empty()) {
        stocks.extend(Bay::ALL.map(|bay| Stock::Bay(id, bay)));
    }
    let mut found: BTreeMap<ItemId, u64> = BTreeMap::new();
    for (item, count) in stocks.into_iter().flat_map(|stock| world.contents(stock)) {
        *found.entry(item).or_default() += u64::from(count);
    }
    for item in world.defs.ids() {
        let (name, found) = (world.defs.key(item), found.get(&item).copied().unwrap_or(0));
        let flow = world.colony.flows.get(&item).copied().unwrap_or_default();
        let expected = i128::from(flow.brought) + i128::from(flow.made)
            - i128::from(flow.used)
            - i128::from(worn.get(&item).copied().unwrap_or(0));
        require!(i128::from(found) == expected, "there are {found} {name}, but there should be {expected}");
        require!(world.tally(item).total == found, "the tally of {name} is not the {found} that there are");
    }
    Ok(())
}

fn piles_are_tended(world: &World) -> Result<(), Fault> {
    for (at, Stack { item, count }) in world.piles() {
        let stock = Stock::Tile(at);
        require!((1..=world.defs[item].stack).contains(&count), "the pile at {at} holds {count}");
        require!(world.map.is_open(at), "the pile at {at} is buried");
        let hauls = world.board().towards(haul::from(stock, item)).filter(|haul| !haul.running).count();
        let is_loose = world.stores(stock, item).is_none() && world.unclaimed(stock, item) > 0;
        require!(hauls <= 1 && (hauls == 1 || !is_loose), "the pile at {at} has {hauls} open hauls");
    }
    Ok(())
}

fn claims_fit(world: &World) -> Result<(), Fault> {
    for (stock, claim) in world.ledger().all_claims() {
        require!(world.find(claim.task).is_some(), "a claim on {stock:?} has no task");
        let fits = match claim.way {
            Way::Leaving(_) => world.ledger().leaving(stock, claim.item) <= world.count(stock, claim.item),
            Way::Arriving => world.spare(stock, claim.item) >= 0,
        };
        require!(fits && claim.count > 0, "the claims on {stock:?} do not fit: {claim:?}");
    }
    Ok(())
}
