//! Terrain and buildings together decide what a tile is.

use super::{Stir, Stock, World};
use crate::{
    defs::{TerrainDef, TerrainId},
    sim::map::{Area, Footing, Pos},
};

impl World {
    pub fn terrain(&self, at: Pos) -> &TerrainDef {
        &self.defs[self.map.terrain()[at]]
    }

    /// Whether goods and zones may lie on a tile.
    pub fn is_floor(&self, at: Pos) -> bool {
        self.terrain(at).floor && self.building_at(at).is_none_or(|id| self.defs[self.building(id).kind].floor)
    }

    /// The square of tiles within so many steps, as far as the map goes.
    pub fn around(&self, at: Pos, steps: u32) -> Area {
        Area::from(at).grown(steps.min(4096) as i16).within(self.map.bounds())
    }

    pub fn set_terrain(&mut self, at: Pos, terrain: TerrainId) {
        let building = self.building_at(at).map(|id| self.building(id));
        let built = building.and_then(|building| building.standing()).map(|kind| &self.defs[kind]);
        let footing = Footing::of(&self.defs[terrain], built);
        let (was_open, was_sealed) = (self.map.is_open(at), self.map.is_sealed(at));
        let is_open = footing.cost > 0;
        let was_crewed = self.crew_reaches(at);
        // Nooks can be told apart only while the tile between them is closed.
        let nooks_before = if is_open && !was_open { self.map.nooks_beside(at) } else { None };
        if self.map.set(at, terrain, footing) {
            let nooks = if was_open { self.map.nooks_beside(at) } else { nooks_before };
            self.islands_changed(at, nooks.filter(|_| self.crew_reaches(at) == was_crewed));
        }
        if was_open && !is_open {
            self.clear_tile(at);
        }
        (self.hooks.tile_changed)(self, at, (was_open, was_sealed) != (is_open, footing.sealed));
        if is_open != was_open {
            self.stir(Stir::Tile(at));
        }
        if let Some(id) = self.building_at(at) {
            self.stir(Stir::Building(id));
        }
    }

    /// If only some empty nooks were joined or cut off, the rest of the colony need not hear of it.
    fn islands_changed(&mut self, at: Pos, nooks: Option<Vec<Pos>>) {
        match nooks {
            Some(nooks) if nooks.iter().chain([&at]).all(|&tile| self.is_bare(tile, at)) => {
                self.stirs.extend(nooks.into_iter().map(Stir::Tile));
            }
            _ => self.refresh_ways(),
        }
    }

    /// Whether nothing but the work beside a tile could care if it can be reached. `changed` may hold its wall.
    fn is_bare(&self, at: Pos, changed: Pos) -> bool {
        self.pile(at).is_none()
            && self.zone_at(at).is_none()
            && (at == changed || self.building_at(at).is_none())
            && self.units_in(at.into()).next().is_none()
            && self.crew().idle.on(at).next().is_none()
    }

    /// Moves everyone and everything off a tile that has closed. Builders see to that beforehand, but
    /// changed definitions can leave a road on what is no longer ground, and someone on it as it goes.
    fn clear_tile(&mut self, at: Pos) {
        let beside = self.map.nearest_open(at).unwrap_or(at);
        let standing: Vec<_> = self.units_in(at.into()).map(|(_, unit)| unit).collect();
        let mut tasks: Vec<_> = standing.iter().filter_map(|&unit| self.unit(unit).task).collect();
        tasks.extend(self.ledger().claims_on(Stock::Tile(at)).iter().map(|claim| claim.task));
        for task in tasks {
            self.upset(task);
        }
        for unit in standing {
            self.place_unit(unit, beside);
            self.refresh_ways();
        }
        self.spill_all(Stock::Tile(at), beside);
        // A stroller is listed where it set out, and could not be found there any more.
        for unit in self.crew().idle.on(at).collect::<Vec<_>>() {
            self.list_if_idle(unit);
        }
    }
}
