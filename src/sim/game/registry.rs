//! Every feature's parts, in one place.

use std::sync::Arc;

use crate::{
    defs::{BuildingDef, BuildingKind, Defs, GearSlot, TerrainId},
    sim::{
        combat::{
            fight::FIGHT,
            flee::{FLEE, HIDE},
            raid::{self, RAID},
            raiders::Raids,
            rescue::RESCUE,
            shots::Shots,
            threats::{BLASTS, GUNFIRE},
            watch,
        },
        core::{
            BuildingId, Colony, Danger, DeedKind, Feature, GoalKind, Hooks, OrderResult, Parts, Stir, UNREACHABLE,
            UnitId, WhyKind, World,
        },
        creatures::roam::{self, ROAM},
        economy::{
            build::BUILD,
            carts::{self, Paving},
            demolish::DEMOLISH,
            fetch::FETCH,
            gather::GATHER,
            growth::{self, Growth},
            haul::HAUL,
            mend::MEND,
            research::Research,
            restock::RESTOCK,
            shift::SHIFT,
            stoppage,
            stow::STOW,
            targets::StockTargets,
        },
        habitat::{
            engravings::{self, Engravings},
            fire::Fires,
            heat, interior, resurvey,
            rooms::Rooms,
        },
        map::{Footing, Grid, Map, Pos},
        orders::{record::Orders, stages::ORDER, upsets},
        people::{
            attend::{self, ATTEND},
            bonds, day,
            departed::Departed,
            escape::DeadEnds,
            fate::Deaths,
            foresight, gear,
            heal::{self, HEAL},
            homes::{self, Homes},
            leave::{self, LEAVE},
            needs,
            relief::{self, RELIEF},
            skills,
            stroll::{self, STROLL},
        },
        society::{
            activity::PURSUE,
            burial::BURY,
            doctoring::TEND,
            equip::{self, EQUIP},
            habits,
        },
        story::{effects, pacing::Pacing, spawn},
        survival::{
            bleeding::BLEEDING,
            burning::{BURNING, DOUSE},
            hunger::HUNGER,
            shelter::HOMELESSNESS,
            suffocation::SUFFOCATION,
            warnings::Warned,
            winter::LEAN_SEASON,
        },
        work::{
            logistics::Logistics,
            posting::ORDERED,
            queue::Sources,
            safety::WAIT,
            summons::{NOBODY_FREE, TOO_LATE},
            walk::WALK,
        },
    },
};

/// A save names goals, deeds and reasons by their keys, and finds them again through this list.
pub static GOALS: &[&GoalKind] = &[
    &WALK, &WAIT, &GATHER, &HAUL, &STOW, &FETCH, &BUILD, &DEMOLISH, &SHIFT, &MEND, &RELIEF, &HEAL, &ATTEND, &STROLL,
    &LEAVE, &FIGHT, &FLEE, &HIDE, &RAID, &RESCUE, &ROAM, &ORDER, &RESTOCK, &DOUSE, &PURSUE, &TEND, &EQUIP, &BURY,
];

/// Where units get goals of their own. Jobs come from the board, and orders from players.
pub static SOURCES: Sources = Sources {
    urges: &[relief::urge, heal::urge, leave::urge, equip::urge, watch::urge, raid::urge],
    pastimes: &[habits::spare_work, attend::pastime, stroll::pastime, roam::pastime],
};

/// All that can kill a colonist.
pub static DANGERS: [&Danger; 8] =
    [&SUFFOCATION, &HUNGER, &BLEEDING, &GUNFIRE, &BLASTS, &HOMELESSNESS, &BURNING, &LEAN_SEASON];

pub static HOOKS: Hooks = Hooks {
    parts,
    dangers: &DANGERS,
    tile_changed,
    building_changed,
    unit_leaves,
    workplaces: day::workplaces,
    has_work_hours: day::has_work_hours,
    comes_first: foresight::comes_first,
    time_to_live: needs::time_to_live,
    temperature: heat::at,
    productivity: skills::productivity,
    worked: skills::worked,
    dear_ones: bonds::dear_ones,
    occur: effects::occur,
    has_room_for: homes::has_room_for,
    bring_forth: spawn::bring_forth,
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
    let shared = [&UNREACHABLE, &ORDERED, &NOBODY_FREE, &TOO_LATE].into_iter().chain(stoppage::REASONS);
    let shared = shared.chain(DANGERS.iter().flat_map(|danger| danger.reasons).copied());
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
    *world.part_mut() = Paving::of(world);
}

fn parts() -> Parts {
    let economy = Parts::default().with::<Growth>().with::<Research>().with::<StockTargets>();
    let life = economy.with::<Rooms>().with::<Homes>().with::<Deaths>().with::<Warned>().with::<DeadEnds>();
    let life = life.with::<Fires>().with::<Logistics>().with::<Paving>().with::<Departed>().with::<Engravings>();
    life.with::<Raids>().with::<Shots>().with::<Orders>().with::<Pacing>()
}

fn tile_changed(world: &mut World, at: Pos, has_opened_or_closed: bool) {
    if has_opened_or_closed {
        let [north, east, south, west] = at.sides();
        resurvey::around(world, &[north, east, south, west, at]);
    }
    engravings::tile_changed(world, at);
    interior::tile_changed(world, at);
    growth::tile_changed(world, at);
    upsets::tile_changed(world, at);
}

fn building_changed(world: &mut World, id: BuildingId, kind: BuildingKind) {
    if world.defs[kind].is_wired() {
        world.stir(Stir::Power);
    }
    carts::building_changed(world, id, kind);
    if world.defs[kind].home {
        homes::building_changed(world, id);
        // A new home may be what a recipe that makes a unit has been waiting for.
        for maker in world.defs.ids::<BuildingDef>() {
            if world.defs[maker].recipes().any(|recipe| world.defs[recipe].unit.is_some()) {
                world.stir_buildings(maker);
            }
        }
    }
    if !world.exists(id) {
        upsets::building_removed(world, id);
    }
}

fn unit_leaves(world: &mut World, unit: UnitId) {
    homes::evict(world, unit);
    bonds::end_all(world, unit);
    for slot in GearSlot::ALL {
        gear::take_off(world, unit, slot);
    }
    upsets::unit_changed(world, unit, Some(OrderResult::StationGone));
}
