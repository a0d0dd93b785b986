//! The record of orders: those that run, and how the recent ones ended.

use std::collections::{BTreeMap, VecDeque};

use serde::Serialize;

use super::{BuildingId, Serial, Subject, TaskId, Tick, UnitId, World};
use crate::{defs::TerrainId, sim::map::Pos};

const KEPT: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct OrderId(pub Serial);

/// What the player pointed at. It never changes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OrderTarget {
    Tile(Pos),
    /// A tree or a rock, which is gone once the tile is something else.
    Terrain(Pos, TerrainId),
    Building(BuildingId),
    Unit(UnitId),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum OrderResult {
    Running,
    Done,
    Cancelled,
    Failed,
    StationGone,
    Unreachable,
    WorkerGone,
    // Refusals, in the sequence in which they are tested.
    NothingToDo,
    Declined,
    StationBusy,
    NoFreeWorker,
    WorkerBusy,
    NotWorker,
}

impl OrderResult {
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Running => "running",
            Self::Done => "done",
            Self::Cancelled => "cancelled",
            Self::Failed => "failed",
            Self::StationGone => "ended, as what it needed is gone",
            Self::Unreachable => "ended, as the way is blocked",
            Self::WorkerGone => "ended, as the worker is gone",
            Self::NothingToDo => "refused: nothing to do",
            Self::Declined => "refused: not possible",
            Self::StationBusy => "refused: already ordered",
            Self::NoFreeWorker => "refused: nobody was free",
            Self::WorkerBusy => "refused: the worker was busy",
            Self::NotWorker => "refused: no such worker",
        }
    }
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
}

#[derive(Clone, Debug)]
pub struct Order {
    pub event: OrderEvent,
    pub target: OrderTarget,
    pub task: Option<TaskId>,
    pub station: Pos,
    pub stage_began: Tick,
    /// What routine work must leave alone during this stage.
    pub holds: Option<Subject>,
}

#[derive(Clone, Debug, Default)]
pub struct Orders {
    pub running: BTreeMap<OrderId, Order>,
    pub ended: VecDeque<OrderEvent>,
}

impl Orders {
    pub fn record(&mut self, event: OrderEvent) {
        self.ended.push_back(event);
        self.ended.drain(..self.ended.len().saturating_sub(KEPT));
    }

    pub fn hold(&self, subject: Subject) -> bool {
        self.running.values().any(|order| order.holds == Some(subject))
    }

    /// In the order in which they were given.
    pub fn events(&self) -> Vec<&OrderEvent> {
        let mut events: Vec<_> = self.running.values().map(|order| &order.event).chain(&self.ended).collect();
        events.sort_by_key(|event| event.id);
        events
    }
}

impl World {
    pub fn next_order(&mut self) -> OrderId {
        OrderId(self.entities.next_serial())
    }

    /// Makes the orders that meet a test think again.
    pub fn upset_orders(&mut self, is_hit: impl Fn(&Self, &Order) -> bool) {
        let hit =
            self.colony.orders.running.values().filter(|order| is_hit(self, order)).filter_map(|order| order.task);
        hit.collect::<Vec<_>>().into_iter().for_each(|task| self.upset(task));
    }
}
