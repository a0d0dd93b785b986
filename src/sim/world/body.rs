//! Where units stand, how they walk, and when each next needs attention.

use super::{
    Stir, Tick, UnitId, World,
    ledger::{Entry, enter},
};
use crate::{
    defs::{Defs, Ticks, TraitId, UnitKind},
    sim::map::{Area, Chunk, Map, Pos, Route},
};

/// All that walking touches.
#[derive(Clone, Debug)]
pub struct Body {
    pub at: Pos,
    pub route: Route,
    /// Step cost that it covers in a tick.
    pub pace: u32,
    /// Step cost that it has covered towards the next tile.
    pub stride: u32,
    pub wake: Option<Tick>,
    /// The downed colonist that it carries.
    pub passenger: Option<UnitId>,
    /// It lifts the fog as it goes.
    pub scouts: bool,
}

impl Body {
    pub fn pace_of(defs: &Defs, kind: UnitKind, traits: &[TraitId]) -> u32 {
        let percent = (100 + traits.iter().map(|&id| defs[id].speed).sum::<i32>()).clamp(10, 1000);
        defs[kind].speed.0 * percent as u32 / 100
    }

    /// Takes the steps that it has the stride for. Returns how long until the next, if there is one.
    fn stride_on(&mut self, map: &mut Map, sight: i32) -> Option<Ticks> {
        loop {
            let direction = self.route.next()?;
            if !map.can_step(self.at, direction) {
                self.route = Route::default();
                return None;
            }
            let cost = map.step_cost(self.at, direction);
            if self.stride < cost {
                let ticks = (cost - self.stride).div_ceil(self.pace);
                self.stride += ticks * self.pace;
                return Some(Ticks(ticks));
            }
            (self.at, self.stride) = (self.at.step(direction), self.stride - cost);
            self.route.advance();
            map.tread(self.at);
            if self.scouts {
                map.look_from(self.at, sight);
            }
        }
    }
}

/// The routes set out on. It is not saved, so only the difference between two readings means anything.
#[derive(Clone, Copy, Default)]
pub struct Odometer {
    pub routes: u64,
    pub tiles: u64,
}

impl World {
    /// Moves a unit that is not walking there itself.
    pub fn place_unit(&mut self, id: UnitId, at: Pos) {
        let from = std::mem::replace(&mut self.entities.get_mut::<Body, _>(id).at, at);
        enter(&mut self.index.crew.by_chunk, Chunk::of(from), id, Entry::Remove);
        enter(&mut self.index.crew.by_chunk, Chunk::of(at), id, Entry::Add);
        self.list_if_idle(id);
        if self.map.has_air(from) != self.map.has_air(at) {
            self.stir(Stir::Rouse(id));
        }
    }

    pub fn set_passenger(&mut self, id: UnitId, passenger: Option<UnitId>) {
        let set_down = std::mem::replace(&mut self.entities.get_mut::<Body, _>(id).passenger, passenger);
        // It may have been laid in a bed.
        set_down.into_iter().for_each(|patient| self.stir(Stir::Rouse(patient)));
    }

    /// Stops a unit where it stands.
    pub fn halt(&mut self, id: UnitId) {
        let body = self.entities.get_mut::<Body, _>(id);
        (body.route, body.stride, body.wake) = (Route::default(), 0, None);
    }

    pub fn set_route(&mut self, id: UnitId, route: Route) {
        let tiles = route.steps().len() as u64;
        self.odometer.routes += 1;
        self.odometer.tiles += tiles;
        self.entities.get_mut::<Body, _>(id).route = route;
    }

    pub fn wake_in(&mut self, id: UnitId, ticks: Ticks) {
        let wake = self.now() + ticks;
        self.entities.get_mut::<Body, _>(id).wake = Some(wake);
        self.index.crew.agenda.add(wake, id);
    }

    /// Walks every unit that is due as far as this tick takes it. Returns those that have nowhere left to go.
    pub fn walk_all(&mut self) -> Vec<UnitId> {
        let mut due = self.index.crew.agenda.take(self.now());
        // Most are in runs that are sorted already.
        due.sort();
        self.walk(&mut due);
        due
    }

    /// Lets a unit that has just been given a route set out within this tick. Returns whether it is still walking.
    pub fn set_out(&mut self, id: UnitId) -> bool {
        self.entities.get_mut::<Body, _>(id).wake = Some(self.now());
        let mut standing = vec![id];
        self.walk(&mut standing);
        standing.is_empty()
    }

    /// Leaves in the list those that were due, and have no route or one that has ended or is blocked.
    fn walk(&mut self, units: &mut Vec<UnitId>) {
        let (now, crew, mut carried) = (self.now(), &mut self.index.crew, Vec::new());
        let (map, mut bodies) = (&mut self.map, self.entities.hecs.view_mut::<&mut Body>());
        units.retain(|&id| {
            let Some(body) = bodies.get_mut(id.entity()).filter(|body| body.wake == Some(now)) else { return false };
            let from = body.at;
            body.wake = body.stride_on(map, self.defs.rules.sight).map(|ticks| now + ticks);
            body.wake.into_iter().for_each(|wake| crew.agenda.add(wake, id));
            if map.has_air(from) != map.has_air(body.at) {
                self.stirs.insert(Stir::Rouse(id));
            }
            if !Chunk::holds_both(from, body.at) {
                enter(&mut crew.by_chunk, Chunk::of(from), id, Entry::Remove);
                enter(&mut crew.by_chunk, Chunk::of(body.at), id, Entry::Add);
            }
            carried.extend(body.passenger.map(|patient| (patient, body.at)));
            body.wake.is_none()
        });
        drop(bodies);
        carried.into_iter().for_each(|(patient, at)| self.place_unit(patient, at));
    }

    pub fn colonists_in(&self, area: Area) -> impl Iterator<Item = (Pos, UnitId)> {
        self.units_in(area).filter(|&(_, id)| !self.is_raider(id))
    }

    /// Colonists and raiders.
    pub fn units_in(&self, area: Area) -> impl Iterator<Item = (Pos, UnitId)> {
        let nearby = Chunk::covering(area).filter_map(|chunk| self.index.crew.by_chunk.get(&chunk)).flatten();
        nearby.map(|&id| (self.body(id).at, id)).filter(move |&(at, _)| area.contains(at))
    }
}
