//! Whether an order can be given, and to whom.

use super::{OrderKind, Unfit};
use crate::sim::{
    map::Pos,
    plans::{self, Worker, queue},
    world::{Goal, OrderResult, OrderTarget, UnitId, World},
};

#[derive(Clone, Copy, Debug)]
pub struct Accepted {
    pub target: OrderTarget,
    pub station: Pos,
    pub worker: UnitId,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Refused {
    pub result: OrderResult,
    pub sentence: String,
}

fn refuse<T>(result: OrderResult, sentence: impl Into<String>) -> Result<T, Refused> {
    Err(Refused { result, sentence: sentence.into() })
}

pub fn check(world: &World, kind: &dyn OrderKind, at: Pos, named: Option<&str>) -> Result<Accepted, Refused> {
    let target = kind.target(world, at);
    let (target, station) = match target.map(|target| (target, kind.first_station(world, target))) {
        None | Some((_, Err(Unfit::NothingToDo))) => {
            return refuse(
                OrderResult::NothingToDo,
                format!("There is nothing here to {}.", kind.title().to_lowercase()),
            );
        }
        Some((_, Err(Unfit::Declined(reason)))) => return refuse(OrderResult::Declined, reason),
        Some((_, Ok(station))) if !world.crew_reaches(station) => {
            return refuse(OrderResult::Declined, "Nobody can reach it.");
        }
        Some((target, Ok(station))) => (target, station),
    };
    // Kinds that go one at a time share that one place, so that nobody fells a tree that is being picked.
    let rivals = world.colony.orders.running.values().filter(|order| order.target == target);
    let mut rivals =
        rivals.filter(|order| super::kind(&order.event.kind).is_some_and(|other| other.cap() == kind.cap()));
    if let Some(order) = rivals.nth(kind.cap() - 1) {
        let who = order.event.worker.as_deref().unwrap_or_default();
        return refuse(OrderResult::StationBusy, format!("{who} has already been ordered to deal with it."));
    }
    let worker = match named {
        Some(name) => named_worker(world, kind, name, target, station)?,
        None => any_worker(world, kind, station)
            .map_or_else(|| refuse(OrderResult::NoFreeWorker, "Nobody who can reach it is free."), Ok)?,
    };
    Ok(Accepted { target, station, worker })
}

fn named_worker(
    world: &World,
    kind: &dyn OrderKind,
    name: &str,
    target: OrderTarget,
    station: Pos,
) -> Result<UnitId, Refused> {
    let Some(id) = world.crew().called(name) else {
        return refuse(OrderResult::NotWorker, format!("No colonist is called {name}."));
    };
    match is_free(world, id) {
        _ if target == OrderTarget::Unit(id) => {
            refuse(OrderResult::NotWorker, format!("{name} is the one who needs help."))
        }
        _ if !kind.is_able(world, id) => refuse(OrderResult::NotWorker, format!("{name} is not able to.")),
        Err(state) => refuse(OrderResult::WorkerBusy, format!("{name} {state}.")),
        Ok(()) if !world.map.reaches(world.body(id).at, station) => {
            refuse(OrderResult::Declined, format!("{name} cannot reach it."))
        }
        Ok(()) => Ok(id),
    }
}

/// The captain goes first while the player steers, and otherwise only when named.
fn any_worker(world: &World, kind: &dyn OrderKind, station: Pos) -> Option<UnitId> {
    let can_go = |worker: Worker| {
        is_free(world, worker.id).is_ok() && kind.is_able(world, worker.id) && world.map.reaches(worker.at, station)
    };
    let captain = world.colony.steered.map(|id| Worker::of(world, id)).filter(|&captain| can_go(captain));
    let may = |worker: Worker| !world.defs[world.unit(worker.id).kind].leads && can_go(worker);
    captain.or_else(|| kind.choose_worker(world, station, &may)).map(|worker| worker.id)
}

/// The error completes a sentence that begins with the unit's name.
pub fn is_free(world: &World, id: UnitId) -> Result<(), String> {
    match world.unit(id).task.map(|task| world.task(task).goal) {
        _ if world.colony.downed.contains(&id) => Err("is down".into()),
        _ if plans::is_asleep(world, id) => Err("is asleep".into()),
        Some(Goal::Order(_)) => Err("already has an order".into()),
        _ if let Some(need) = queue::desperate_need(world, id) => {
            Err(format!("is {}, and must see to that first", world.defs[need].desperate))
        }
        Some(Goal::Leave) => Err("is leaving".into()),
        _ => Ok(()),
    }
}
