//! The section `orders`.

use serde::{Deserialize, Serialize};

use super::{
    Word,
    loader::{Loader, Name, id},
    phrase::Thing,
};
use crate::{
    defs::TerrainDef,
    sim::{
        map::Pos,
        world::{Order, OrderEvent, OrderId, OrderResult, OrderTarget, Orders, Serial, Subject, Tick, World},
    },
};

#[derive(Serialize, Deserialize)]
pub struct OrderBook {
    running: Vec<Running>,
    ended: Vec<Told>,
}

#[derive(Serialize, Deserialize)]
struct Running {
    told: Told,
    target: Thing,
    /// What the target's tile was, if the order is about that.
    terrain: Option<Name<TerrainDef>>,
    station: Pos,
    stage_began: u64,
    holds: Option<Thing>,
}

#[derive(Serialize, Deserialize)]
struct Told {
    id: u64,
    tick: u64,
    kind: String,
    what: String,
    at: Pos,
    stage: Option<String>,
    worker: Option<String>,
    result: Word<OrderResult>,
}

impl OrderBook {
    pub fn of(world: &World) -> Self {
        let orders = &world.colony.orders;
        Self {
            running: orders.running.values().map(Running::of).collect(),
            ended: orders.ended.iter().map(Told::of).collect(),
        }
    }

    pub fn restore(self, loader: &mut Loader) -> Orders {
        let running = self.running.into_iter().filter_map(|order| order.restore(loader));
        Orders {
            running: running.map(|order| (order.event.id, order)).collect(),
            ended: self.ended.into_iter().map(Told::restore).collect(),
        }
    }
}

impl Running {
    fn of(order: &Order) -> Self {
        let (target, terrain) = match order.target {
            OrderTarget::Tile(at) => (Thing::Tile(at), None),
            OrderTarget::Terrain(at, terrain) => (Thing::Tile(at), Some(terrain.into())),
            OrderTarget::Building(building) => (Thing::Building(id(building)), None),
            OrderTarget::Unit(unit) => (Thing::Unit(id(unit)), None),
        };
        let holds = order.holds.map(|subject| match subject {
            Subject::Tile(at) => Thing::Tile(at),
            Subject::Building(building) => Thing::Building(id(building)),
        });
        let (station, stage_began) = (order.station, order.stage_began.0);
        Self { told: Told::of(&order.event), target, terrain, station, stage_began, holds }
    }

    fn restore(self, loader: &mut Loader) -> Option<Order> {
        let target = match (self.target, self.terrain) {
            (Thing::Tile(at), Some(terrain)) => OrderTarget::Terrain(at, loader.keep("an order about", &terrain)?),
            (Thing::Tile(at), None) => OrderTarget::Tile(at),
            (Thing::Building(id) | Thing::Bay(id, _), _) => OrderTarget::Building(loader.handle(id)),
            (Thing::Unit(id), _) => OrderTarget::Unit(loader.handle(id)),
        };
        let holds = match self.holds {
            Some(Thing::Tile(at)) => Some(Subject::Tile(at)),
            Some(Thing::Building(id)) => Some(Subject::Building(loader.handle(id))),
            Some(Thing::Bay(..) | Thing::Unit(_)) | None => None,
        };
        let (station, stage_began) = (self.station, Tick(self.stage_began));
        Some(Order { event: self.told.restore(), target, task: None, station, stage_began, holds })
    }
}

impl Told {
    fn of(event: &OrderEvent) -> Self {
        let OrderEvent { id, tick, kind, what, at, stage, worker, result } = event.clone();
        Self { id: id.0.0, tick: tick.0, kind, what, at, stage, worker, result: Word(result) }
    }

    fn restore(self) -> OrderEvent {
        let Self { id, tick, kind, what, at, stage, worker, result } = self;
        OrderEvent { id: OrderId(Serial(id)), tick: Tick(tick), kind, what, at, stage, worker, result: result.0 }
    }
}
