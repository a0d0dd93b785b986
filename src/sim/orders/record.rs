//! The orders that run, and how the recent ones ended.

use std::collections::{BTreeMap, VecDeque};

use crate::{
    defs::TerrainId,
    sim::{
        core::{BuildingId, OrderResult, TaskId, Tick, UnitId, World},
        map::{Area, Pos},
    },
};

const KEPT: usize = 100;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct OrderId(pub u32);

/// What the player pointed at. It never changes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OrderTarget {
    Tile(Pos),
    /// A tree or a rock, which is gone once the tile is something else.
    Terrain(Pos, TerrainId),
    Building(BuildingId),
    Unit(UnitId),
}

/// What is told of an order, while it runs and afterwards.
#[derive(Clone, Debug)]
pub struct OrderEvent {
    pub id: OrderId,
    pub tick: Tick,
    pub kind: String,
    /// The target, as it was when the order was given.
    pub what: String,
    pub at: Pos,
    pub stage: Option<String>,
    pub worker: Option<String>,
    pub result: OrderResult,
    /// It was given in spite of a warning.
    pub anyway: bool,
}

#[derive(Clone, Debug)]
pub struct Order {
    pub event: OrderEvent,
    pub target: OrderTarget,
    pub task: Option<TaskId>,
    /// Where this stage ends.
    pub station: Pos,
    pub stage_began: Tick,
}

#[derive(Clone, Debug, Default)]
pub struct Orders {
    pub running: BTreeMap<OrderId, Order>,
    pub ended: VecDeque<OrderEvent>,
    pub last: OrderId,
}

impl Orders {
    pub fn add_ended(&mut self, event: OrderEvent) {
        self.ended.push_back(event);
        self.ended.drain(..self.ended.len().saturating_sub(KEPT));
    }

    pub fn on(&self, target: OrderTarget) -> impl Iterator<Item = &Order> {
        self.running.values().filter(move |order| order.target == target)
    }

    pub fn given_in(&self, area: Area) -> Vec<OrderId> {
        self.running.values().filter(|order| area.contains(order.event.at)).map(|order| order.event.id).collect()
    }

    /// In the order in which they were given.
    pub fn events(&self) -> Vec<&OrderEvent> {
        let mut events: Vec<_> = self.running.values().map(|order| &order.event).chain(&self.ended).collect();
        events.sort_by_key(|event| event.id);
        events
    }
}

pub fn is_ordered(world: &World, target: OrderTarget) -> bool {
    world.part::<Orders>().on(target).next().is_some()
}

/// Whether the last order that a colonist had was given in spite of a warning.
pub fn was_sent_anyway(world: &World, name: &str) -> bool {
    let events = world.part::<Orders>().events();
    events
        .iter()
        .rfind(|event| event.worker.as_deref() == Some(name) && event.stage.is_some())
        .is_some_and(|event| event.anyway)
}
