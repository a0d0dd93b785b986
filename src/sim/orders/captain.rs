//! Taking the captain in hand, and walking it.

use super::{giving, stages};
use crate::{
    defs::Ticks,
    sim::{
        core::{Downed, OrderResult, Refusal, Steered, Stir, UnitId, World},
        map::{Pos, Reach},
        people::{leave, relief},
        work::{assign, ending, walk},
    },
};

pub fn find(world: &World) -> Result<UnitId, Refusal> {
    world.crew().roster.iter().copied().find(|&unit| world.defs[world.unit(unit).kind].leads).ok_or(Refusal::NoCaptain)
}

/// A captain who is taken in hand lays down whatever an order would interrupt, and waits.
pub fn take_in_hand(world: &mut World, captain: UnitId) {
    let_go(world);
    world.attach(captain, Steered);
    if giving::is_free(world, captain).is_ok() {
        ending::interrupt(world, captain);
    }
    world.stir(Stir::Rouse(captain));
}

pub fn let_go(world: &mut World) {
    if let Some(captain) = world.steered() {
        world.detach::<Steered>(captain);
        world.stir(Stir::Rouse(captain));
    }
}

pub fn check_walk(world: &World, to: Pos) -> Result<UnitId, Refusal> {
    let captain = world.steered().ok_or(Refusal::NoCaptain)?;
    let is_out_of_hand = world.is::<Downed>(captain)
        || relief::urgent_in_hand(world, captain).is_some()
        || leave::is_on_the_way(world, captain);
    if is_out_of_hand && let Err(state) = giving::is_free(world, captain) {
        return giving::refuse(OrderResult::WorkerBusy, format!("{} {state}.", world.unit(captain).name));
    }
    let has_way = world.map.is_open(to) && world.map.reaches(world.body(captain).at, to);
    if has_way { Ok(captain) } else { Err(Refusal::NoWay) }
}

/// It cancels the captain's order, and wastes no tick.
pub fn walk_to(world: &mut World, captain: UnitId, to: Pos) {
    if let Some(order) = world.goal_of(captain).and_then(stages::order_of) {
        stages::call_off(world, order, OrderResult::Cancelled);
    }
    let Some(route) = world.map.route(world.body(captain).at, to, Reach::On) else { return };
    if assign::give(world, captain, walk::to(to)) {
        world.set_route(captain, route);
        if !world.set_out(captain) {
            world.wake_in(captain, Ticks(1));
        }
    }
}
