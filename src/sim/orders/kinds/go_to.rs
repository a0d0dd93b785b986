//! Walk to a tile.

use crate::sim::{
    core::{OrderResult, Step, Verb, World},
    map::Pos,
    orders::{
        kind::{LastStage, Next, OrderKind, Standpoint, Unfit},
        record::OrderTarget,
    },
};

pub struct GoTo;

impl OrderKind for GoTo {
    fn key(&self) -> &'static str {
        "go_to"
    }

    fn title(&self) -> &'static str {
        "Go to"
    }

    fn is_work(&self) -> bool {
        false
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

    fn next(&self, world: &World, now: &Standpoint) -> Next {
        if now.last == LastStage::Finished("walk") {
            return Next::End(OrderResult::Done);
        }
        let station = self.first_station(world, now.order.target).ok();
        Next::stage("walk", station.map(|at| Step::on(at, Verb::Arrive).into()))
    }
}
