//! Every feature's parts, in one place.

use std::sync::Arc;

use crate::{
    defs::{BuildingKind, Defs, TerrainId},
    sim::{
        combat::{
            fight::FIGHT,
            flee::FLEE,
            raid::{self, RAID},
            raiders::Raids,
            rescue::RESCUE,
            shots::Shots,
            watch,
        },
        core::{
            BuildingId, Colony, DeedKind, Feature, GoalKind, Hooks, OrderResult, Parts, Stir, UNREACHABLE, UnitId,
            WhyKind, World,
        },
        creatures::roam::{self, ROAM},
        economy::{
            build::BUILD,
            demolish::DEMOLISH,
            fetch::FETCH,
            gather::GATHER,
            growth::{self, Growth},
            haul::HAUL,
            research::Research,
            shift::SHIFT,
            stoppage,
            stow::STOW,
            targets::StockTargets,
        },
        habitat::{resurvey, rooms::Rooms},
        map::{Footing, Grid, Map, Pos},
        orders::{record::Orders, stages::ORDER, upsets},
        people::{
            attend::{self, ATTEND},
            day,
            fate::Deaths,
            foresight,
            heal::{self, HEAL},
            homes::{self, Homes},
            leave::{self, LEAVE},
            relief::{self, RELIEF},
            skills,
            stroll::{self, STROLL},
        },
        story::pacing::Pacing,
        work::{assign::NOBODY_FREE, posting::ORDERED, queue::Sources, walk::WALK},
    },
};

/// A save names goals, deeds and reasons by their keys, and finds them again through this list.
pub static GOALS: &[&GoalKind] = &[
    &WALK, &GATHER, &HAUL, &STOW, &FETCH, &BUILD, &DEMOLISH, &SHIFT, &RELIEF, &HEAL, &ATTEND, &STROLL, &LEAVE, &FIGHT,
    &FLEE, &RAID, &RESCUE, &ROAM, &ORDER,
];

/// Where units get goals of their own. Jobs come from the board, and orders from players.
pub static SOURCES: Sources = Sources {
    urges: &[relief::urge, heal::urge, leave::urge, watch::urge, raid::urge],
    pastimes: &[attend::pastime, stroll::pastime, roam::pastime],
};

pub static HOOKS: Hooks = Hooks {
    parts,
    tile_changed,
    building_changed,
    unit_leaves,
    workplaces: day::workplaces,
    hindrance: foresight::hindrance,
    productivity: skills::productivity,
    practise: skills::practise,
    stow: &STOW,
};

pub fn goal(key: &str) -> Option<&'static GoalKind> {
    GOALS.iter().copied().find(|kind| kind.key == key)
}

pub fn deed(key: &str) -> Option<&'static DeedKind> {
    deeds().find(|kind| kind.key == key)
}

pub fn reason(key: &str) -> Option<&'static WhyKind> {
    reasons().find(|kind| kind.key == key)
}

pub fn deeds() -> impl Iterator<Item = &'static DeedKind> {
    GOALS.iter().flat_map(|goal| goal.deeds).copied()
}

pub fn reasons() -> impl Iterator<Item = &'static WhyKind> {
    let shared = [&UNREACHABLE, &ORDERED, &NOBODY_FREE].into_iter().chain(stoppage::REASONS);
    shared.chain(GOALS.iter().flat_map(|goal| goal.reasons).copied())
}

/// With nothing on its map yet.
pub fn new_world(defs: Arc<Defs>, colony: Colony, terrain: Grid<TerrainId>) -> World {
    let footings = terrain.map(|terrain| Footing::of(&defs[terrain], None));
    let map = Map::new(terrain, &footings);
    let mut world = World::bare(defs, colony, map, &HOOKS);
    if !world.has(Feature::Fog) {
        world.map.lift_all_fog();
    }
    build_indexes(&mut world);
    world
}

/// The features' own, which follow from their state and are not saved.
pub fn build_indexes(world: &mut World) {
    world.part_mut::<Growth>().fruit = growth::find_fruit(world);
    *world.part_mut() = Homes::rebuilt(world);
}

fn parts() -> Parts {
    let economy = Parts::default().with::<Growth>().with::<Research>().with::<StockTargets>();
    let life = economy.with::<Rooms>().with::<Homes>().with::<Deaths>();
    life.with::<Raids>().with::<Shots>().with::<Orders>().with::<Pacing>()
}

fn tile_changed(world: &mut World, at: Pos, has_opened_or_closed: bool) {
    if has_opened_or_closed {
        let [north, east, south, west] = at.sides();
        resurvey::around(world, &[north, east, south, west, at]);
    }
    growth::tile_changed(world, at);
    upsets::tile_changed(world, at);
}

fn building_changed(world: &mut World, id: BuildingId, kind: BuildingKind) {
    if world.defs[kind].is_wired() {
        world.stir(Stir::Power);
    }
    if world.defs[kind].home {
        homes::building_changed(world, id);
    }
    if !world.exists(id) {
        upsets::building_removed(world, id);
    }
}

fn unit_leaves(world: &mut World, unit: UnitId) {
    homes::evict(world, unit);
    upsets::unit_changed(world, unit, Some(OrderResult::StationGone));
}
