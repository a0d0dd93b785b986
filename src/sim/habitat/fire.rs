//! Fire: how it starts, spreads and goes out. It needs air, so outdoors it only smoulders.

use std::collections::{BTreeMap, BTreeSet};

use super::{air, rooms};
use crate::{
    defs::{ItemId, Ticks},
    sim::{
        core::{Bay, BuildingId, BuildingTag, Damage, Feature, Loss, Stack, Stir, Stock, Tick, Tone, World},
        economy::{construction, growth, marks},
        map::{Area, Pos},
    },
};

#[derive(Default)]
pub struct Fires {
    /// Each tile that burns, and since when.
    pub burning: BTreeMap<Pos, Tick>,
    /// A tile of each room that is too dangerous to be in.
    pub blazes: BTreeSet<Pos>,
    /// A tile of each room that the player has ordered to be vented.
    pub to_vent: BTreeSet<Pos>,
}

pub const FLICKER: Ticks = Ticks(2 * Ticks::MINUTE.0);
/// In that time a tile's fire does so much damage, and takes so many goods.
const DAMAGE: u32 = 2;
const GOODS: u32 = 2;
/// Without air, it goes out one time in so many.
const SMOTHERED: u32 = 4;
const A_TREE_BURNS: Ticks = Ticks(40 * Ticks::MINUTE.0);
/// From this damage, an hour's work at a machine that sparks starts a fire one time in so many.
pub const SPARKING: Damage = Damage(7000);
const SPARKS: u32 = 12;

pub fn is_burning(world: &World, at: Pos) -> bool {
    world.part::<Fires>().burning.contains_key(&at)
}

/// How many tiles burn in each room, by its key.
pub fn by_room(world: &World) -> BTreeMap<Pos, usize> {
    let mut counts = BTreeMap::new();
    for room in world.part::<Fires>().burning.keys().filter_map(|&at| rooms::closed_at(world, at)) {
        *counts.entry(room.tiles[0]).or_default() += 1;
    }
    counts
}

pub fn can_burn(world: &World, at: Pos) -> bool {
    world.map.is_open(at)
        && (fuel_at(world, at).is_some() || flammable_building(world, at).is_some() || is_wooded(world, at))
}

fn flammable_building(world: &World, at: Pos) -> Option<BuildingId> {
    world.building_at(at).filter(|&id| {
        let building = world.building(id);
        building.built && building.damage < Damage::WORN_OUT && world.defs.is_flammable(building.kind)
    })
}

fn is_wooded(world: &World, at: Pos) -> bool {
    world
        .terrain(at)
        .gather
        .iter()
        .flat_map(|gathering| gathering.yields.iter())
        .any(|(item, _)| world.defs[item].burns)
}

/// Goods that burn, on the ground or in a building.
fn fuel_at(world: &World, at: Pos) -> Option<(Stock, ItemId)> {
    let bays = world.building_at(at).into_iter().flat_map(|id| Bay::ALL.map(|bay| Stock::Bay(id, bay)));
    [Stock::Tile(at)].into_iter().chain(bays).find_map(|stock| {
        world.contents(stock).into_iter().find(|&(item, _)| world.defs[item].burns).map(|(item, _)| (stock, item))
    })
}

pub fn has_air(world: &World, at: Pos) -> bool {
    !air::matters(world) || rooms::at(world, at).is_some_and(|room| room.air.percent() >= world.defs.rules.thin_air)
}

/// Sets fire to whatever burns in an area.
pub fn start(world: &mut World, area: Area, cause: &str) {
    let tiles: Vec<_> = area.tiles().filter(|&at| world.has(Feature::Fire) && can_burn(world, at)).collect();
    let Some(&first) = tiles.first() else { return };
    let now = world.now();
    world.part_mut::<Fires>().burning.extend(tiles.into_iter().map(|at| (at, now)));
    let tone = if has_air(world, first) { Tone::Danger } else { Tone::Trouble };
    world.record(tone, format!("{cause} has started a fire at {first}."), Some(first));
    world.stir(Stir::Lives);
}

pub fn put_out(world: &mut World, at: Pos) {
    let burning = &mut world.part_mut::<Fires>().burning;
    if burning.remove(&at).is_some() && burning.is_empty() {
        world.note(Tone::Notable, "The fire is out.".into(), Some(at));
    }
}

/// The worn machines that may start one. Where there is no air, it would come to nothing.
pub fn sparking(world: &World) -> Vec<BuildingId> {
    if !world.has(Feature::Fire) || !world.has(Feature::Events) || !world.buildings().has(BuildingTag::Damaged) {
        return Vec::new();
    }
    let is_at_risk = |&id: &BuildingId| {
        let building = world.building(id);
        building.damage >= SPARKING && building.is_working() && has_air(world, world.entrance(id))
    };
    world.built_that(|def| def.sparks).into_iter().filter(is_at_risk).collect()
}

/// An hour's chances.
pub fn spark(world: &mut World) {
    for id in sparking(world) {
        if world.ledger().places_in(id).next().is_some() && world.colony.dice.below(SPARKS) == 0 {
            let (at, cause) =
                (world.building(id).area.min, format!("The worn {}", world.def_of(id).name.to_lowercase()));
            start(world, at.into(), &cause);
        }
    }
}

/// Two minutes.
pub fn burn(world: &mut World) {
    for (at, since) in world.part::<Fires>().burning.clone() {
        consume(world, at, since);
        if has_air(world, at) {
            spread(world, at);
        }
        if !can_burn(world, at) || !has_air(world, at) && world.colony.dice.below(SMOTHERED) == 0 {
            put_out(world, at);
        }
    }
    let fierce = by_room(world).into_iter().filter(|&(_, tiles)| tiles >= world.defs.rules.blaze);
    world.part_mut::<Fires>().blazes = fierce.map(|(key, _)| key).collect();
}

fn consume(world: &mut World, at: Pos, since: Tick) {
    if let Some((stock, item)) = fuel_at(world, at) {
        world.lose(stock, Stack { item, count: world.count(stock, item).min(GOODS) }, Loss::Burnt);
    }
    if let Some(id) = flammable_building(world, at) {
        let (kind, is_wanted) = (world.building(id).kind, !world.building(id).to_demolish);
        let is_small = world.defs[kind].is_one_tile() && world.defs[kind].group.is_some();
        // A small thing burns quickly and leaves nothing to mend, so it is planned again.
        if is_small && world.now() - since >= Ticks(A_TREE_BURNS.0 / 2) {
            let store = world.building(id).store.clone();
            world.remove_building(id);
            if is_wanted {
                let site = world.add_site(kind, at);
                world.edit_building(site, |site| site.store = store);
            }
        } else {
            construction::harm(world, id, DAMAGE);
        }
    }
    if let Some(left) = world.terrain(at).gather.as_ref().map(|gathering| gathering.leaves)
        && is_wooded(world, at)
        && world.now() - since >= A_TREE_BURNS
    {
        marks::unmark(world, at);
        world.set_terrain(at, left);
        growth::plant(world, at);
    }
}

fn spread(world: &mut World, from: Pos) {
    for at in from.sides() {
        if can_burn(world, at) && !is_burning(world, at) && world.colony.dice.below(100) < world.defs.rules.fire_spreads
        {
            let now = world.now();
            world.part_mut::<Fires>().burning.insert(at, now);
        }
    }
}
