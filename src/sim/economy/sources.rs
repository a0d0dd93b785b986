//! Where goods are taken from.

use super::storage::Lot;
use crate::{
    defs::ItemId,
    sim::{
        core::{Priority, Role, Stack, Stock, StockTag, World},
        map::{Distance, Found, Pos},
    },
};

/// Best first: ground, stockpile, producer, stash.
pub fn by_rank(item: ItemId) -> [Vec<StockTag>; 4] {
    let supply = |role| StockTag::Supply(item, role);
    let stockpiles = Priority::all().skip(1).map(Role::Stored).map(supply).collect();
    [
        vec![supply(Role::Ground)],
        stockpiles,
        vec![supply(Role::Producer)],
        vec![supply(Role::Stored(Priority::LAST_RESORT))],
    ]
}

/// Whether what lies in other buildings' inputs may be taken, when there is nothing else.
#[derive(Clone, Copy, PartialEq)]
pub enum Inputs {
    Spared,
    AsALastResort,
    /// Even while other goods are on the move, since a life is at stake.
    Taken,
}

/// Consumers' inputs are spared while other goods are only on the move.
pub fn is_down_to_inputs(world: &World, item: ItemId) -> bool {
    let tally = world.tally(item);
    tally.carried + tally.moving == 0
}

/// As much of `wanted` as can be had, from one source after another.
pub fn collect(world: &World, mut from: Pos, wanted: Stack, inputs: Inputs) -> Vec<Lot> {
    let mut takes: Vec<Lot> = Vec::new();
    let mut missing = wanted.count;
    while missing > 0 {
        let is_unvisited = |stock| takes.iter().all(|take| take.stock != stock);
        let Some(source) = best_source(world, from, wanted.item, inputs, &is_unvisited) else { break };
        let count = world.unclaimed(source.thing, wanted.item).min(missing);
        takes.push(Lot { stock: source.thing, count });
        (from, missing) = (source.at, missing - count);
    }
    takes
}

/// For someone in a hurry, who makes do with what lies at the first source and close by.
pub fn without_detours(world: &World, mut takes: Vec<Lot>) -> Vec<Lot> {
    let (first, detour) =
        (takes.first().map(|lot| world.stock_at(lot.stock)), Distance::steps(world.defs.rules.detour));
    let is_close =
        |at: Pos| first.and_then(|first| world.map.walk_up_to(first, at, detour)).is_some_and(|walk| walk <= detour);
    takes.retain(|lot| is_close(world.stock_at(lot.stock)));
    takes
}

pub fn has_any(world: &World, from: Pos, item: ItemId, inputs: Inputs) -> bool {
    best_source(world, from, item, inputs, &|_| true).is_some()
}

/// Of the best rank, unless that is much farther than the nearest.
fn best_source(
    world: &World,
    from: Pos,
    item: ItemId,
    inputs: Inputs,
    suits: &dyn Fn(Stock) -> bool,
) -> Option<Found<Stock>> {
    let search =
        |tags: &[StockTag], limit| world.stocks().nearest(&world.map, from, tags.iter().copied(), limit, suits);
    let ranks = by_rank(item);
    let Some(nearest) = search(&ranks.concat(), Distance::ANY) else {
        if inputs == Inputs::Spared || inputs == Inputs::AsALastResort && !is_down_to_inputs(world, item) {
            return None;
        }
        return search(&[StockTag::Supply(item, Role::Consumer)], Distance::ANY);
    };
    let limit = nearest.distance + Distance::steps(world.defs.rules.source_margin);
    let own_tag = StockTag::Supply(item, world.role(nearest.thing, item));
    let mut better_ranks = ranks.iter().take_while(|rank| !rank.contains(&own_tag));
    better_ranks.find_map(|rank| search(rank, limit)).or(Some(nearest))
}
