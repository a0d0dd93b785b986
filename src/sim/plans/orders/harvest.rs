//! Pick a fruit tree, and take the fruit to a store.

use super::{
    Last, Next, OrderKind, Situation, Unfit,
    gather::{self, Gather},
    haul,
};
use crate::{
    defs::WorkId,
    sim::{
        map::Pos,
        world::{Deed, OrderResult, OrderTarget, TaskId, World},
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

    fn next(&self, world: &World, now: &Situation) -> Next {
        match (now.last, now.load) {
            (_, Some(load)) => haul::store(world, now, load),
            (Last::Finished("store"), None) => Next::End(OrderResult::Done),
            (_, None) => gather::stage(world, "pick", now.order.target, Deed::Pick),
        }
    }

    fn rivals(&self, world: &World, now: &Situation) -> Vec<TaskId> {
        now.load.map_or_else(|| Gather.rivals(world, now), |load| haul::holding_room(world, now.worker.at, load))
    }

    fn work(&self, world: &World, target: OrderTarget) -> WorkId {
        Gather.work(world, target)
    }
}
