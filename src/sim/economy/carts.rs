//! Carts take a large load between two places that roads and floors join to their stand.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::doorway;
use crate::{
    defs::{BuildingDef, BuildingKind},
    sim::{
        core::{BuildingId, BuildingTag, Place, Plan, Planned, Situation, Step, Stir, UnitId, Verb, Worker, World},
        map::{Area, Distance, Pos},
    },
};

/// The roads, floors and doors that lead to a stand. Those that are joined have one number.
#[derive(Default, PartialEq)]
pub struct Paving(FxHashMap<Pos, usize>);

/// Goods are carried by hand for so many steps to a cart, and from it.
const LAST_STEPS: i16 = 3;
const FARTHEST_STAND: Distance = Distance::steps(60);

impl Paving {
    pub fn of(world: &World) -> Self {
        let mut paving = Self::default();
        for (number, stand) in world.built_that(|def| def.carts > 0).into_iter().enumerate() {
            paving.spread(world, world.entrance(stand), number);
        }
        paving
    }

    fn spread(&mut self, world: &World, from: Pos, number: usize) {
        let mut frontier = vec![from];
        while let Some(at) = frontier.pop() {
            if is_paved(world, at) && !self.0.contains_key(&at) {
                self.0.insert(at, number);
                frontier.extend(Area::from(at).grown(1).tiles());
            }
        }
    }

    fn near(&self, area: Area) -> impl Iterator<Item = usize> {
        area.tiles().filter_map(|at| self.0.get(&at).copied())
    }
}

/// A road that only lengthens one network is added to it. Any other change has them all found again.
pub fn building_changed(world: &mut World, id: BuildingId, kind: BuildingKind) {
    if !matters_to_carts(&world.defs[kind]) {
        return;
    } else if !world.exists(id) || world.defs[kind].carts > 0 {
        return world.stir(Stir::Paving);
    }
    let area = world.building(id).area;
    let mut paving = std::mem::take(world.part_mut::<Paving>());
    match Vec::from_iter(BTreeSet::from_iter(paving.near(area.grown(1))))[..] {
        [] => {}
        [only] => paving.spread(world, area.min, only),
        _ => world.stir(Stir::Paving),
    }
    *world.part_mut() = paving;
}

fn matters_to_carts(def: &BuildingDef) -> bool {
    def.floor || def.carts > 0 || doorway::is_a_door(def)
}

fn is_paved(world: &World, at: Pos) -> bool {
    world.building_at(at).is_some_and(|id| world.building(id).built && matters_to_carts(world.def_of(id)))
}

/// The plan on foot or, where that would take half as much again, the same with a cart.
pub fn plan_with(world: &World, now: &Situation, planner: fn(&World, &Situation) -> Planned) -> Planned {
    let on_foot = planner(world, now)?;
    let has_full_hands = now.load.is_none() && taken(&on_foot) >= now.worker.carry;
    let Some(cart) = on_foot.steps.front().filter(|_| has_full_hands).and_then(|first| free_cart(world, first.at))
    else {
        return Ok(on_foot);
    };
    let worker = Worker { carry: world.def_of(cart.building).carts, ..now.worker };
    match planner(world, &Situation { worker, ..*now }) {
        Ok(mut plan)
            if 2 * taken(&plan) >= 3 * now.worker.carry
                && plan.steps.iter().all(|step| serves(world, cart.building, step.at)) =>
        {
            plan.steps.push_front(Step::beside(world.entrance(cart.building), Verb::Arrive));
            Ok(plan.holding(Some(cart)))
        }
        _ => Ok(on_foot),
    }
}

fn taken(plan: &Plan) -> u32 {
    plan.steps.iter().map(|step| if let Verb::Take(_, goods, _) = step.verb { goods.count } else { 0 }).sum()
}

fn free_cart(world: &World, near: Pos) -> Option<Place> {
    if world.part::<Paving>().0.is_empty() {
        return None;
    }
    let stands = world.defs.kinds_that(|def| def.carts > 0).map(BuildingTag::Open);
    let suits = |stand| world.building(stand).is_working() && serves(world, stand, near);
    world.free_place(world.buildings().nearest(&world.map, near, stands, FARTHEST_STAND, suits)?.thing)
}

fn serves(world: &World, stand: BuildingId, at: Pos) -> bool {
    let paving = world.part::<Paving>();
    let own = paving.near(world.building(stand).area).next();
    paving.near(Area::from(at).grown(LAST_STEPS)).any(|network| Some(network) == own)
}

/// How many tiles of road and floor lead to a stand.
pub fn tiles_served(world: &World, stand: BuildingId) -> usize {
    let (paving, area) = (world.part::<Paving>(), world.building(stand).area);
    let own = paving.near(area).next();
    paving.0.values().filter(|&&network| Some(network) == own).count().saturating_sub(area.tile_count())
}

pub fn is_pushing_one(world: &World, unit: UnitId) -> bool {
    world.task_of(unit).is_some_and(|task| {
        task.load.is_some() && task.plan.place.is_some_and(|place| world.def_of(place.building).carts > 0)
    })
}
