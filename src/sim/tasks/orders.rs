//! Gives orders, and calls them off.

use super::{assign, conclusion::conclude};
use crate::{
    defs::Ticks,
    sim::{
        map::{Pos, Reach},
        plans::{self, orders::Accepted},
        world::{Goal, Order, OrderEvent, OrderId, OrderResult, UnitId, World},
    },
};

fn event(world: &mut World, kind: &str, at: Pos, worker: Option<String>, result: OrderResult) -> OrderEvent {
    let (id, what) = (world.next_order(), plans::name_of(world, at));
    OrderEvent { id, tick: world.now(), kind: kind.into(), what, at, stage: None, worker, result }
}

pub fn record_refusal(world: &mut World, kind: &str, at: Pos, named: Option<String>, result: OrderResult) {
    let event = event(world, kind, at, named, result);
    world.colony.orders.record(event);
}

pub fn issue(world: &mut World, kind: &str, at: Pos, Accepted { target, station, worker }: Accepted) {
    let name = world.unit(worker).name.to_string();
    let event = event(world, kind, at, Some(name), OrderResult::Running);
    let id = event.id;
    let order = Order { event, target, task: None, station, stage_began: world.now(), holds: None };
    world.colony.orders.running.insert(id, order);
    assign::give(world, worker, Goal::Order(id));
}

/// Ends an order from outside, and frees its worker.
pub fn call_off(world: &mut World, id: OrderId, result: OrderResult) {
    let task = world.colony.orders.running.get(&id).and_then(|order| order.task);
    conclude(world, id, result);
    task.into_iter().for_each(|task| assign::wind_up(world, task));
}

pub fn cancel(world: &mut World, id: OrderId) {
    call_off(world, id, OrderResult::Cancelled);
}

/// Sends a unit to a tile on the player's own step, which cancels its order and wastes no tick.
pub fn walk(world: &mut World, unit: UnitId, to: Pos) {
    let goal = world.unit(unit).task.map(|task| world.task(task).goal);
    if let Some(Goal::Order(order)) = goal {
        cancel(world, order);
    }
    let route = world.map.route(world.body(unit).at, to, Reach::On);
    if let Some(route) = route.filter(|_| assign::give(world, unit, Goal::Walk(to))) {
        world.set_route(unit, route);
        if !world.set_out(unit) {
            world.wake_in(unit, Ticks(1));
        }
    }
}
