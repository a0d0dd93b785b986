//! Walk to a tile.

use super::{Last, Next, OrderKind, Situation, Unfit};
use crate::sim::{
    map::Pos,
    world::{OrderResult, OrderTarget, Plan, Step, Verb, World},
};

pub struct GoTo;

impl OrderKind for GoTo {
    fn key(&self) -> &'static str {
        "go_to"
    }

    fn title(&self) -> &'static str {
        "Go to"
    }

    fn target(&self, _: &World, at: Pos) -> Option<OrderTarget> {
        Some(OrderTarget::Tile(at))
    }

    fn first_station(&self, world: &World, target: OrderTarget) -> Result<Pos, Unfit> {
        match target {
            OrderTarget::Tile(at) if world.map.is_open(at) => Ok(at),
            _ => Err(Unfit::Declined("Nobody can stand there.".into())),
        }
    }

    fn next(&self, world: &World, now: &Situation) -> Next {
        if now.last == Last::Finished("walk") {
            return Next::End(OrderResult::Done);
        }
        let station = self.first_station(world, now.order.target).ok();
        Next::stage("walk", station.map(|at| Plan::from_iter([Step::on(at, Verb::Arrive)])), None)
    }
}
