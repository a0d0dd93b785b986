//! Fell a tree or mine a rock, now.

use crate::{
    defs::WorkId,
    sim::{
        core::{DeedKind, OrderResult, Plan, Target, TaskId, Upheaval, Why, World},
        economy::gather::{self, REAP},
        map::Pos,
        orders::{
            kind::{LastStage, Next, OrderKind, Standpoint, Unfit},
            record::OrderTarget,
        },
    },
};

pub struct Gather;

/// The stage in which a tree or rock is worked, if it still stands.
pub fn gathering_stage(world: &World, name: &'static str, target: OrderTarget, how: &'static DeedKind) -> Next {
    let OrderTarget::Terrain(at, terrain) = target else { return Next::End(OrderResult::Failed) };
    let step = gather::step(world, at, how).filter(|_| world.map.terrain()[at] == terrain);
    Next::stage(name, step.map(Plan::from)).keeping(Target::Tile(at))
}

impl OrderKind for Gather {
    fn key(&self) -> &'static str {
        "gather"
    }

    fn title(&self) -> &'static str {
        "Gather"
    }

    fn target(&self, world: &World, at: Pos) -> Option<OrderTarget> {
        world.terrain(at).gather.as_ref().map(|_| OrderTarget::Terrain(at, world.map.terrain()[at]))
    }

    fn first_station(&self, _: &World, target: OrderTarget) -> Result<Pos, Unfit> {
        if let OrderTarget::Terrain(at, _) = target { Ok(at) } else { Err(Unfit::NothingToDo) }
    }

    fn next(&self, world: &World, now: &Standpoint) -> Next {
        match now.last {
            LastStage::Finished(_) if self.objection(world, now.order.target).is_some() => {
                Next::End(OrderResult::Failed)
            }
            LastStage::Finished(_) => Next::End(OrderResult::Done),
            LastStage::None | LastStage::Upset => gathering_stage(world, "gather", now.order.target, &REAP),
        }
    }

    fn objection(&self, world: &World, target: OrderTarget) -> Option<Why> {
        let OrderTarget::Terrain(at, _) = target else { return None };
        world.objection(Upheaval::Open(at))
    }

    fn rivals(&self, world: &World, now: &Standpoint) -> Vec<TaskId> {
        if now.last == LastStage::None {
            world.board().tasks_towards(gather::at(now.order.event.at))
        } else {
            Vec::new()
        }
    }

    fn work(&self, world: &World, target: OrderTarget) -> WorkId {
        match target {
            OrderTarget::Terrain(_, terrain) if let Some(gathering) = &world.defs[terrain].gather => gathering.work,
            _ => world.defs.rules.haul_work,
        }
    }
}
