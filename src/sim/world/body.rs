//! Where units stand, how they walk, and when each next needs attention.

use serde::{Deserialize, Serialize};

use super::{
    Stir, Tick, UnitId, World,
    ledger::{Entry, enter},
};
use crate::{
    defs::Ticks,
    sim::map::{Area, Chunk, Pos, Route},
};

/// All that walking touches.
#[derive(Clone, Debug, Serialize, Deserialize)]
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

/// The routes set out on since the game was started or loaded, so that a benchmark can show what it did.
#[derive(Clone, Copy, Default)]
pub struct Odometer {
    pub routes: u64,
    pub tiles: u64,
    /// Routes at least half as long as the map is wide.
    pub crossings: u64,
}

#[derive(PartialEq)]
pub enum Stride {
    NotDue,
    Walking,
    /// It has no route, or its route has ended or is blocked.
    Standing,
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
        self.odometer.crossings += u64::from(2 * tiles >= self.map.bounds().size().0 as u64);
        self.entities.get_mut::<Body, _>(id).route = route;
    }

    pub fn wake_in(&mut self, id: UnitId, ticks: Ticks) {
        let wake = self.now() + ticks;
        self.entities.get_mut::<Body, _>(id).wake = Some(wake);
        self.index.crew.agenda.entry(wake).or_default().push(id);
    }

    /// The units that may be due now.
    pub fn take_due(&mut self) -> Vec<UnitId> {
        let mut due = self.index.crew.agenda.remove(&self.now()).unwrap_or_default();
        due.sort_unstable_by_key(|id| id.entity().to_bits());
        due.dedup();
        due
    }

    /// Walks a due unit as far as this tick takes it.
    pub fn stride(&mut self, id: UnitId) -> Stride {
        let stride = self.move_body(id);
        if stride != Stride::NotDue && !self.colony.downed.is_empty() {
            let Body { at, passenger, .. } = *self.body(id);
            passenger.into_iter().for_each(|patient| self.place_unit(patient, at));
        }
        stride
    }

    fn move_body(&mut self, id: UnitId) -> Stride {
        let now = self.now();
        let body = match self.entities.0.query_one_mut::<&mut Body>(id.entity()) {
            Ok(body) if body.wake == Some(now) => body,
            _ => return Stride::NotDue,
        };
        body.wake = None;
        while let Some(direction) = body.route.next() {
            if !self.map.can_step(body.at, direction) {
                body.route = Route::default();
                break;
            }
            let cost = self.map.step_cost(body.at, direction);
            if body.stride < cost {
                let ticks = (cost - body.stride).div_ceil(body.pace);
                body.stride += ticks * body.pace;
                body.wake = Some(now + Ticks(ticks));
                self.index.crew.agenda.entry(now + Ticks(ticks)).or_default().push(id);
                return Stride::Walking;
            }
            if self.map.has_air(body.at) != self.map.has_air(body.at.step(direction)) {
                self.stirs.insert(Stir::Rouse(id));
            }
            let from = Chunk::of(body.at);
            (body.at, body.stride) = (body.at.step(direction), body.stride - cost);
            body.route.advance();
            if Chunk::of(body.at) != from {
                enter(&mut self.index.crew.by_chunk, from, id, Entry::Remove);
                enter(&mut self.index.crew.by_chunk, Chunk::of(body.at), id, Entry::Add);
            }
            self.map.tread(body.at);
            if body.scouts {
                self.map.glance_from(body.at, self.defs.rules.sight);
            }
        }
        Stride::Standing
    }

    /// Lets a unit that has just been given a route set out within this tick.
    pub fn set_out(&mut self, id: UnitId) -> Stride {
        let now = self.now();
        self.entities.get_mut::<Body, _>(id).wake = Some(now);
        self.stride(id)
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
