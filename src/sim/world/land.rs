//! Terrain and buildings together decide what a tile is.

use super::{Deed, Step, Stir, Stock, Verb, World};
use crate::{
    defs::{BuildingDef, TerrainDef, TerrainId},
    sim::map::{Distance, Footing, Pos, Reach},
};

pub(super) fn footing(terrain: &TerrainDef, built: Option<&BuildingDef>) -> Footing {
    Footing {
        cost: built.map_or(terrain.walk, |building| building.walk),
        sealed: terrain.solid || built.is_some_and(|building| building.seals),
    }
}

impl World {
    pub fn terrain(&self, at: Pos) -> &TerrainDef {
        &self.defs[self.map.terrain()[at]]
    }

    /// Whether goods and zones may lie on a tile.
    pub fn is_floor(&self, at: Pos) -> bool {
        self.terrain(at).floor && self.building_at(at).is_none_or(|id| self.defs[self.building(id).kind].floor)
    }

    /// Whether nothing but the work beside a tile could care if it can be reached. `changed` may hold its wall.
    fn is_bare(&self, at: Pos, changed: Pos) -> bool {
        self.pile(at).is_none()
            && self.zone_at(at).is_none()
            && (at == changed || self.building_at(at).is_none())
            && self.units_in(at.into()).next().is_none()
            && self.crew().idle.on(at).next().is_none()
            && self.colony.orders.running.values().all(|order| order.station.distance(at) > Distance::steps(1))
    }

    /// Moves everyone and everything off a tile that has closed. Builders see to that beforehand, but
    /// changed definitions can leave a road on what is no longer ground, and someone on it as it goes.
    fn clear_tile(&mut self, at: Pos) {
        let beside = self.map.nearest_open(at).unwrap_or(at);
        let standing: Vec<_> = self.units_in(at.into()).map(|(_, unit)| unit).collect();
        let tasks = standing.iter().filter_map(|&unit| self.unit(unit).task);
        let upset: Vec<_> =
            tasks.chain(self.ledger().claims_on(Stock::Tile(at)).iter().map(|claim| claim.task)).collect();
        upset.into_iter().for_each(|task| self.upset(task));
        for unit in standing {
            self.place_unit(unit, beside);
            self.refresh_ways();
        }
        self.spill_all(Stock::Tile(at), beside);
        // A stroller is listed where it set out, and could not be found there any more.
        self.crew().idle.on(at).collect::<Vec<_>>().into_iter().for_each(|unit| self.list_if_idle(unit));
    }

    pub fn set_terrain(&mut self, at: Pos, terrain: TerrainId) {
        let building = self.building_at(at).map(|id| self.building(id));
        let built = building.filter(|building| building.built).map(|building| &self.defs[building.kind]);
        let footing = footing(&self.defs[terrain], built);
        let (was_open, was_sealed) = (self.map.is_open(at), self.map.is_sealed(at));
        let nooks_before = (!was_open && footing.cost > 0).then(|| self.map.nooks_beside(at)).flatten();
        let was_crewed = self.crew_reaches(at);
        if self.map.set(at, terrain, footing) {
            let nooks = if was_open { self.map.nooks_beside(at) } else { nooks_before };
            match nooks.filter(|nooks| {
                self.crew_reaches(at) == was_crewed && nooks.iter().chain([&at]).all(|&tile| self.is_bare(tile, at))
            }) {
                Some(nooks) => nooks.into_iter().for_each(|tile| self.stir(Stir::Tile(tile))),
                // The labels have changed, and others will ask about them before the tick is over.
                None => self.refresh_ways(),
            }
        }
        if (was_open, was_sealed) != (footing.cost > 0, footing.sealed) {
            self.resurvey(at.sides().into_iter().chain([at]));
        }
        self.index.fruit.file(at, at, self.defs.bears_food(terrain).then_some(terrain).as_slice());
        let is_blocked = !self.map.is_open(at);
        if is_blocked && was_open {
            self.clear_tile(at);
        }
        self.upset_orders(|world, order| {
            let Some(task) = order.task.map(|task| world.task(task)) else { return false };
            let is_lost = |step: &Step| match step.verb {
                Verb::Work(Deed::Gather(tile, was) | Deed::Pick(tile, was), _) => tile == at && was != terrain,
                _ => step.at == at && step.reach == Reach::On && is_blocked,
            };
            task.plan.steps.iter().any(is_lost)
        });
        if self.map.is_open(at) != was_open {
            self.stir(Stir::Tile(at));
        }
        if let Some(id) = self.building_at(at) {
            self.stir(Stir::Building(id));
        }
    }
}
