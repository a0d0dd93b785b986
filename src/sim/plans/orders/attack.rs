//! Go after a raider, and fire until it is dead or gone.

use super::{Next, OrderKind, Situation, Unfit, nearest};
use crate::sim::{
    map::{Distance, Pos},
    plans::{Worker, combat},
    world::{Aim, OrderResult, OrderTarget, UnitId, World},
};

pub struct Attack;

fn raider(world: &World, target: OrderTarget) -> Option<(Aim, Pos)> {
    let OrderTarget::Unit(id) = target else { return None };
    world.is_raider(id).then(|| (Aim::Unit(id), world.body(id).at))
}

impl OrderKind for Attack {
    fn key(&self) -> &'static str {
        "attack"
    }

    fn title(&self) -> &'static str {
        "Attack"
    }

    fn target(&self, world: &World, at: Pos) -> Option<OrderTarget> {
        world.units_in(at.into()).find(|&(_, id)| world.is_raider(id)).map(|(_, id)| OrderTarget::Unit(id))
    }

    fn first_station(&self, world: &World, target: OrderTarget) -> Result<Pos, Unfit> {
        raider(world, target).map(|(_, at)| at).ok_or(Unfit::NothingToDo)
    }

    fn next(&self, world: &World, now: &Situation) -> Next {
        let Some((aim, at)) = raider(world, now.order.target) else { return Next::End(OrderResult::StationGone) };
        let Some(weapon) = combat::weapon(world, now.worker.id) else { return Next::End(OrderResult::Failed) };
        if world.map.can_hit(now.worker.at, at, Distance::steps(weapon.range)) {
            return Next::stage("fire", Some(combat::shoot(now.worker.at, weapon, aim)), None);
        }
        let approach = combat::close_in(world, now.worker.at, at);
        approach.map_or(Next::End(OrderResult::Unreachable), |plan| Next::stage("chase", Some(plan), None))
    }

    fn advice(&self) -> Option<&'static str> {
        Some("Alone, only a warden is a match for a pirate. Give this again to send up to eight.")
    }

    fn is_able(&self, world: &World, worker: UnitId) -> bool {
        combat::weapon(world, worker).is_some()
    }

    fn cap(&self) -> usize {
        8
    }

    /// The hurt go only if the player names them.
    fn choose_worker(&self, world: &World, station: Pos, may: &dyn Fn(Worker) -> bool) -> Option<Worker> {
        let is_fit = |id| world.life(id).health.level(world.now()) >= world.defs.rules.runs_below;
        nearest(world, station, &|worker| may(worker) && is_fit(worker.id))
    }
}
