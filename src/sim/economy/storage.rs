//! Finding space in the stores.

use smallvec::SmallVec;

use crate::{
    defs::ItemId,
    sim::{
        core::{Priority, Purpose, Stack, Step, Stock, StockTag, Verb, World},
        map::{Distance, Pos},
    },
};

/// There is nearly always space for a whole load this near, and then one search is enough.
const NEAR: Distance = Distance::steps(50);
/// Space for a whole load is not worth a longer way than this.
const FARTHER_FOR_WHOLE: Distance = Distance::steps(150);

/// So many goods, to go into or come out of a stock.
#[derive(Clone, Copy)]
pub struct Lot {
    pub stock: Stock,
    pub count: u32,
}

impl Lot {
    pub fn take(self, world: &World, item: ItemId, purpose: Purpose) -> Step {
        Step::on(world.stock_at(self.stock), Verb::Take(self.stock, Stack { item, count: self.count }, purpose))
    }

    pub fn put(self, world: &World, item: ItemId) -> Step {
        Step::on(world.stock_at(self.stock), Verb::Put(self.stock, Stack { item, count: self.count }))
    }

    pub fn total(lots: &[Self]) -> u32 {
        lots.iter().map(|lot| lot.count).sum()
    }
}

/// In the highest priority with any space, if that is above `above`.
pub fn find_space(world: &World, from: Pos, goods: Stack, above: Option<Priority>) -> Option<Lot> {
    for equals in world.space_tags(goods.item).chunk_by(|a, b| a.0 == b.0) {
        if Some(equals[0].0) <= above {
            break;
        }
        let tags: SmallVec<[StockTag; 8]> = equals.iter().map(|&(_, tag)| tag).collect();
        if let Some(nearest) = nearest_with_space(world, from, goods, &tags) {
            let stock = begun_stack(world, nearest, goods, &tags).unwrap_or(nearest);
            return Some(Lot { stock, count: world.space(stock, goods.item).min(goods.count) });
        }
    }
    None
}

/// The nearest that fits it all, or else the nearest.
fn nearest_with_space(world: &World, from: Pos, Stack { item, count }: Stack, tags: &[StockTag]) -> Option<Stock> {
    let search = |limit, least| {
        let tags = tags.iter().copied().filter(|&tag| world.could_fit(tag, Stack { item, count: least }));
        world.stocks().nearest(&world.map, from, tags, limit, |stock| world.space(stock, item) >= least)
    };
    if let Some(whole) = search(NEAR, count) {
        return Some(whole.thing);
    }
    let nearest = search(Distance::ANY, 1)?;
    if world.space(nearest.thing, item) >= count {
        return Some(nearest.thing);
    }
    Some(search(nearest.distance + FARTHER_FOR_WHOLE, count).unwrap_or(nearest).thing)
}

/// A stack in the same zone to top up, so that an empty tile is not spent while one has space.
fn begun_stack(world: &World, empty: Stock, goods: Stack, tags: &[StockTag]) -> Option<Stock> {
    let Stock::Tile(at) = empty else { return None };
    let (whole_stack, (zone, _)) = (world.defs[goods.item].stack, world.zone_at(at)?);
    if world.space(empty, goods.item) != whole_stack {
        return None;
    }
    let suits = |&(tile, stock): &(Pos, Stock)| {
        (goods.count..whole_stack).contains(&world.space(stock, goods.item))
            && matches!(stock, Stock::Tile(_) if world.zone_at(tile).is_some_and(|(other, _)| other == zone))
            && world.map.reaches(at, tile)
    };
    let near = world.around(at, world.defs.rules.detour);
    let begun = tags.iter().filter(|&&tag| matches!(tag, StockTag::Begun(..)) && world.could_fit(tag, goods));
    let stacks = begun.flat_map(|&tag| world.stocks().within(near, tag)).filter(suits);
    Some(stacks.min_by_key(|&(tile, _)| (at.distance(tile), tile))?.1)
}

/// The closest empty tile that belongs to no zone.
pub fn bare_ground(world: &World, near: Pos) -> Option<Pos> {
    world.map.outward(near).find(|&at| world.pile(at).is_none() && world.zone_at(at).is_none() && world.is_floor(at))
}

pub fn explain_no_space(world: &World, item: ItemId) -> String {
    let name = &world.defs[item].name;
    if world.space_tags(item).is_empty() {
        format!("No zone has room for {name}.")
    } else {
        format!("No zone with room for {name} can be reached.")
    }
}
