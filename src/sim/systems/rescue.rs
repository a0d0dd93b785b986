//! Sends someone for each of the downed, at any hour, as soon as it is safe.

use crate::sim::{
    plans::{
        Worker, combat,
        orders::{self, Accepted},
        queue::{self, Entry, Rank},
    },
    tasks,
    world::{Goal, OrderTarget, World},
};

/// A raider this near to the patient would only add the rescuer to the downed.
const TOO_NEAR: u32 = 14;

pub fn dispatch(world: &mut World) {
    let Some(rescue) = orders::kind("rescue") else { return };
    for patient in world.colony.downed.clone() {
        let target = OrderTarget::Unit(patient);
        let is_tended = world.colony.orders.running.values().any(|order| order.target == target);
        let Some(station) = (!is_tended).then(|| rescue.first_station(world, target).ok()).flatten() else { continue };
        let can_help = |worker: Worker| {
            let task = world.unit(worker.id).task.and_then(|task| Entry::of(world, world.task(task).goal));
            let is_hiding = task.is_some_and(|task| task.goal == Goal::Flee);
            (is_hiding || task.is_none_or(|task| task.rank < Rank::Order))
                && world.is_own_master(worker.id)
                && queue::desperate_need(world, worker.id).is_none()
                && world.map.reaches(worker.at, station)
                && combat::raiders(world).all(|(at, _)| !combat::around(world, worker.at, TOO_NEAR).contains(at))
        };
        let is_safe = combat::raiders(world).all(|(at, _)| !combat::around(world, station, TOO_NEAR).contains(at));
        if let Some(worker) = is_safe.then(|| orders::nearest(world, station, &can_help)).flatten() {
            tasks::orders::issue(world, rescue.key(), station, Accepted { target, station, worker: worker.id });
        }
    }
}
