//! Which colonists the steward sends against raiders.

use crate::sim::{
    Command,
    map::Distance,
    plans::{combat, orders},
    world::{Goal, OrderTarget, UnitId, World},
};

/// Nobody is sent from farther away than this.
const EARSHOT: u32 = 18;
/// Whoever has less health is called back.
const FIT: u32 = 50;

/// Once a raider has struck, everyone near who is fit joins in. Each takes the first order that still can be given.
pub fn orders(world: &World) -> Vec<Command> {
    let is_fit = |id: UnitId| world.life(id).health.level(world.now()) >= FIT;
    let attacks = world
        .colony
        .orders
        .running
        .iter()
        .filter(|(_, order)| matches!(order.target, OrderTarget::Unit(id) if world.is_raider(id)));
    let worker = |task| world.task(task).worker();
    let recalls = attacks
        .filter(|(_, order)| order.task.and_then(worker).is_some_and(|id| !is_fit(id)))
        .map(|(&id, _)| Command::CancelOrder(id));
    let at_large =
        world.colony.raiders.iter().filter(|(_, raider)| raider.has_struck).map(|(&id, _)| world.body(id).at);
    let is_idle_hand = |id| {
        is_fit(id)
            && orders::is_free(world, id).is_ok()
            && world.unit(id).task.is_none_or(|task| world.task(task).goal != Goal::Fight)
    };
    let pairs = at_large.filter(|&at| world.map.is_seen(at)).flat_map(|at| {
        let near = world.colonists_in(combat::around(world, at, EARSHOT)).filter(|&(_, id)| is_idle_hand(id));
        near.map(move |(from, id)| (from.distance(at), at, id))
    });
    let mut pairs: Vec<(Distance, _, _)> = pairs.collect();
    pairs.sort_unstable();
    let orders = pairs.into_iter().map(|(_, at, id)| Command::Order {
        kind: "attack".into(),
        at,
        unit: Some(world.unit(id).name.to_string()),
    });
    recalls.chain(orders).collect()
}
