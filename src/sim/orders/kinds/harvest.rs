//! Pick a fruit tree, and take the fruit to a store.

use super::{
    gather::{Gather, gathering_stage},
    haul::storing_stage,
};
use crate::{
    defs::WorkId,
    sim::{
        core::{OrderResult, TaskId, World},
        economy::{gather::PICK, rivals},
        map::Pos,
        orders::{
            kind::{LastStage, Next, OrderKind, Standpoint, Unfit},
            record::OrderTarget,
        },
    },
};

pub struct Harvest;

impl OrderKind for Harvest {
    fn key(&self) -> &'static str {
        "harvest"
    }

    fn title(&self) -> &'static str {
        "Harvest"
    }

    fn target(&self, world: &World, at: Pos) -> Option<OrderTarget> {
        Gather.target(world, at).filter(|_| world.defs.bears_food(world.map.terrain()[at]))
    }

    fn first_station(&self, world: &World, target: OrderTarget) -> Result<Pos, Unfit> {
        Gather.first_station(world, target)
    }

    fn next(&self, world: &World, now: &Standpoint) -> Next {
        match (now.last, now.load) {
            (_, Some(load)) => storing_stage(world, now, load),
            (LastStage::Finished("store"), None) => Next::End(OrderResult::Done),
            (_, None) => gathering_stage(world, "pick", now.order.target, &PICK),
        }
    }

    fn rivals(&self, world: &World, now: &Standpoint) -> Vec<TaskId> {
        match now.load {
            Some(load) => rivals::holding_space(world, now.worker.at, load),
            None => Gather.rivals(world, now),
        }
    }

    fn work(&self, world: &World, target: OrderTarget) -> WorkId {
        Gather.work(world, target)
    }
}
