//! Chopping, mining and picking.

use super::Outlook;
use crate::sim::{
    map::Pos,
    world::{Deed, Plan, Status, Step, Verb, Why, World},
};

pub fn outlook(world: &World, at: Pos) -> Outlook {
    plan(world, at).unplanned()
}

pub fn plan(world: &World, at: Pos) -> Outlook {
    let Some(gathering) = &world.terrain(at).gather else { return Outlook::Needless };
    if world.crew_reaches(at) {
        let work = Verb::Work(Deed::Gather(at, world.map.terrain()[at]), gathering.takes.into());
        return Outlook::Ready(Plan::from_iter([Step::beside(at, work)]));
    }
    let will_be_dug = |side: Pos| {
        let mark = world.board().mark(side).filter(|_| !world.map.is_open(side));
        mark.is_some_and(|mark| world.task(mark).status != Status::Waiting(Why::Unreachable))
    };
    Outlook::Wait(if at.sides().into_iter().any(will_be_dug) { Why::Behind } else { Why::Unreachable })
}
