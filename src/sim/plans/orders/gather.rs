//! Fell a tree or mine a rock, now.

use super::{Last, Next, OrderKind, Situation, Unfit, working_on};
use crate::{
    defs::{TerrainId, WorkId},
    sim::{
        map::Pos,
        world::{Deed, Goal, OrderResult, OrderTarget, Plan, Step, Subject, TaskId, Verb, World},
    },
};

pub struct Gather;

/// The stage in which a tree or rock is worked, if it still stands.
pub(super) fn stage(world: &World, name: &'static str, target: OrderTarget, deed: fn(Pos, TerrainId) -> Deed) -> Next {
    let OrderTarget::Terrain(at, terrain) = target else { return Next::End(OrderResult::Failed) };
    let gathering = world.terrain(at).gather.as_ref().filter(|_| world.map.terrain()[at] == terrain);
    let plan = gathering
        .map(|gathering| Plan::from_iter([Step::beside(at, Verb::Work(deed(at, terrain), gathering.takes.into()))]));
    Next::stage(name, plan, Some(Subject::Tile(at)))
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

    fn next(&self, world: &World, now: &Situation) -> Next {
        match now.last {
            Last::Finished(_) => Next::End(OrderResult::Done),
            Last::None | Last::Upset => stage(world, "gather", now.order.target, Deed::Gather),
        }
    }

    fn rivals(&self, world: &World, now: &Situation) -> Vec<TaskId> {
        if now.last == Last::None { working_on(world, Goal::Gather(now.order.event.at)) } else { Vec::new() }
    }

    fn work(&self, world: &World, target: OrderTarget) -> WorkId {
        let gathering =
            if let OrderTarget::Terrain(_, terrain) = target { world.defs[terrain].gather.as_ref() } else { None };
        gathering.map_or(world.defs.rules.haul_work, |gathering| gathering.work)
    }
}
