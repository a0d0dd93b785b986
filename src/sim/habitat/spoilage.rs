//! Food goes off, by a share of each stack a day. No stack needs an age, and so none costs anything in between.

use super::{climate, rooms};
use crate::{
    defs::{ItemDef, ItemId},
    sim::{
        core::{Feature, Loss, Role, Stack, StockTag, Tone, World},
        economy::sources,
        map::Pos,
    },
};

/// The temperature for which an item's `spoils` is written. It goes in proportion, from none at 0 to twice that.
const ROOM_TEMPERATURE: i32 = 20;

/// In hundredths of a percent a day.
pub fn rate(world: &World, item: ItemId, at: Pos) -> u32 {
    if !world.has(Feature::Spoilage) || world.defs[item].spoils == 0 {
        return 0;
    }
    let temperature = rooms::closed_at(world, at).map_or_else(|| climate::mean(world), |room| room.warmth.rounded());
    let warmth = temperature.0.clamp(0, 2 * ROOM_TEMPERATURE);
    (world.defs[item].spoils * 100 * warmth as u32 / ROOM_TEMPERATURE as u32).min(10_000)
}

/// A day. What someone has claimed is about to be used or moved, and is spared.
pub fn pass(world: &mut World) {
    let mut lost = Vec::new();
    for item in world.defs.ids::<ItemDef>() {
        if world.defs[item].spoils == 0 || !world.has(Feature::Spoilage) {
            continue;
        }
        let tags = sources::by_rank(item).concat().into_iter().chain([StockTag::Supply(item, Role::Consumer)]);
        let stocks: Vec<_> = tags.flat_map(|tag| world.stocks().sorted(tag)).collect();
        // What is too little for a whole one is carried on to the next stack, and chance begins it.
        let (mut owed, mut total) = (u64::from(world.colony.dice.below(10_000)), 0);
        for stock in stocks {
            owed += u64::from(world.unclaimed(stock, item)) * u64::from(rate(world, item, world.stock_at(stock)));
            let count = (owed / 10_000) as u32;
            if count > 0 {
                world.lose(stock, Stack { item, count }, Loss::Spoiled);
            }
            (owed, total) = (owed % 10_000, total + count);
        }
        if total > 0 {
            lost.push((item, total));
        }
    }
    if !lost.is_empty() {
        let is_much = lost.iter().map(|it| it.1 as usize).sum::<usize>() > world.people();
        let news = format!("Gone off in a day: {}. A cold room keeps food.", world.defs.list_goods(lost.into_iter()));
        world.note(if is_much { Tone::Notable } else { Tone::Routine }, news, None);
    }
}
