//! The section `orders`.

use serde::{Deserialize, Serialize};

use super::{
    Word,
    loader::{Loader, Name, id, on_map},
    phrase::Thing,
};
use crate::{
    defs::TerrainDef,
    sim::{
        core::{OrderResult, Tick, World},
        map::Pos,
        orders::record::{Order, OrderEvent, OrderId, OrderTarget, Orders},
    },
};

#[derive(Serialize, Deserialize)]
pub struct OrderBook {
    running: Vec<Running>,
    ended: Vec<Told>,
    last_id: u32,
}

#[derive(Serialize, Deserialize)]
struct Running {
    told: Told,
    target: Thing,
    /// What the target's tile was, if the order is about that.
    terrain: Option<Name<TerrainDef>>,
    station: Pos,
    stage_began: u64,
}

#[derive(Serialize, Deserialize)]
struct Told {
    id: u32,
    tick: u64,
    kind: String,
    what: String,
    at: Pos,
    stage: Option<String>,
    worker: Option<String>,
    result: Word<OrderResult>,
    #[serde(default)]
    anyway: bool,
}

impl OrderBook {
    pub fn of(world: &World) -> Self {
        let orders = world.part::<Orders>();
        Self {
            running: orders.running.values().map(Running::of).collect(),
            ended: orders.ended.iter().map(Told::of).collect(),
            last_id: orders.last.0,
        }
    }

    pub fn restore(self, loader: &mut Loader) -> Orders {
        let running = self.running.into_iter().filter_map(|order| order.restore(loader));
        Orders {
            running: running.map(|order| (order.event.id, order)).collect(),
            ended: self.ended.into_iter().map(Told::restore).collect(),
            last: OrderId(self.last_id),
        }
    }
}

pub fn complete(orders: Orders, world: &mut World) -> Result<(), &'static str> {
    for order in orders.running.values() {
        on_map(world, order.station)?;
        if let OrderTarget::Tile(at) | OrderTarget::Terrain(at, _) = order.target {
            on_map(world, at)?;
        }
    }
    for event in orders.events() {
        on_map(world, event.at)?;
    }
    *world.part_mut() = orders;
    Ok(())
}

impl Running {
    fn of(order: &Order) -> Self {
        let (target, terrain) = match order.target {
            OrderTarget::Tile(at) => (Thing::Tile(at), None),
            OrderTarget::Terrain(at, terrain) => (Thing::Tile(at), Some(terrain.into())),
            OrderTarget::Building(building) => (Thing::Building(id(building)), None),
            OrderTarget::Unit(unit) => (Thing::Unit(id(unit)), None),
        };
        let (station, stage_began) = (order.station, order.stage_began.0);
        Self { told: Told::of(&order.event), target, terrain, station, stage_began }
    }

    fn restore(self, loader: &mut Loader) -> Option<Order> {
        let target = match (self.target, self.terrain) {
            (Thing::Tile(at), Some(terrain)) => OrderTarget::Terrain(at, loader.keep("an order about", &terrain)?),
            (Thing::Tile(at), None) => OrderTarget::Tile(at),
            (Thing::Building(id) | Thing::Bay(id, _), _) => OrderTarget::Building(loader.handle(id)),
            (Thing::Unit(id), _) => OrderTarget::Unit(loader.handle(id)),
        };
        let (station, stage_began) = (self.station, Tick(self.stage_began));
        Some(Order { event: self.told.restore(), target, task: None, station, stage_began })
    }
}

impl Told {
    fn of(event: &OrderEvent) -> Self {
        let OrderEvent { id, tick, kind, what, at, stage, worker, result, anyway } = event.clone();
        Self { id: id.0, tick: tick.0, kind, what, at, stage, worker, result: Word(result), anyway }
    }

    fn restore(self) -> OrderEvent {
        let Self { id, tick, kind, what, at, stage, worker, result, anyway } = self;
        OrderEvent { id: OrderId(id), tick: Tick(tick), kind, what, at, stage, worker, result: result.0, anyway }
    }
}
