//! Whether an order can be given, and to whom.

use super::{
    kind::{OrderKind, Unfit},
    kinds,
    record::{Order, OrderEvent, OrderTarget, Orders},
    stages::{self, ORDER},
};
use crate::sim::{
    combat::{raiders::Raider, rescue},
    core::{Downed, OrderResult, Refusal, UnitId, Worker, World},
    map::Pos,
    people::{foresight, leave::LEAVE, vitals},
    work::{assign, nearest},
};

pub struct Accepted {
    pub kind: &'static dyn OrderKind,
    pub target: OrderTarget,
    pub station: Pos,
    pub worker: UnitId,
}

pub fn refuse<T>(result: OrderResult, sentence: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal::Order(result, sentence.into()))
}

pub fn check(world: &World, kind: &str, at: Pos, named: Option<&str>) -> Result<Accepted, Refusal> {
    let Some(kind) = kinds::named(kind) else {
        return refuse(OrderResult::NothingToDo, format!("There is no order `{kind}`."));
    };
    let (target, station) = match target_and_station(world, kind, at) {
        Ok(found) => found,
        Err(Unfit::Declined(reason)) => return refuse(OrderResult::Declined, reason),
        Err(Unfit::NothingToDo) => {
            return refuse(
                OrderResult::NothingToDo,
                format!("There is nothing here to {}.", kind.title().to_lowercase()),
            );
        }
    };
    // Kinds that go one at a time share that one place, so that nobody fells a tree that is being picked.
    let is_alike = |order: &&Order| kinds::named(&order.event.kind).is_some_and(|other| other.cap() == kind.cap());
    if let Some(order) = world.part::<Orders>().on(target).filter(is_alike).nth(kind.cap() - 1) {
        let who = order.event.worker.as_deref().unwrap_or_default();
        return refuse(OrderResult::StationBusy, format!("{who} has already been ordered to deal with it."));
    }
    let worker = match named {
        Some(name) => named_worker(world, kind, name, target, station)?,
        None => any_worker(world, kind, target, station)?,
    };
    Ok(Accepted { kind, target, station, worker })
}

/// A refusal is put on the record too.
pub fn give(world: &mut World, kind: &str, at: Pos, named: Option<&str>) -> Result<(), Refusal> {
    let checked = check(world, kind, at, named);
    let orders = world.part_mut::<Orders>();
    orders.last.0 = orders.last.0.wrapping_add(1);
    let (id, tick, what) = (orders.last, world.now(), name_of(world, at));
    let event = |worker, result| OrderEvent { id, tick, kind: kind.into(), what, at, stage: None, worker, result };
    match checked {
        Ok(Accepted { target, station, worker, .. }) => {
            let event = event(Some(world.unit(worker).name.to_string()), OrderResult::Running);
            world
                .part_mut::<Orders>()
                .running
                .insert(id, Order { event, target, task: None, station, stage_began: tick });
            assign::give(world, worker, stages::goal(id));
        }
        Err(Refusal::Order(result, _)) => world.part_mut::<Orders>().add_ended(event(named.map(String::from), result)),
        Err(_) => {}
    }
    checked.map(drop)
}

/// The error completes a sentence that begins with the unit's name.
pub fn is_free(world: &World, unit: UnitId) -> Result<(), String> {
    let is_on = |kind| world.goal_of(unit).is_some_and(|goal| goal.is(kind));
    if world.is::<Downed>(unit) {
        Err("is down".into())
    } else if vitals::is_asleep(world, unit) {
        Err("is asleep".into())
    } else if is_on(&ORDER) {
        Err("already has an order".into())
    } else if let Some(need) = foresight::desperate_need(world, unit) {
        Err(format!("is {}, and must see to that first", world.defs[need].desperate))
    } else if is_on(&LEAVE) {
        Err("is leaving".into())
    } else {
        Ok(())
    }
}

/// The chief thing on a tile: "the apple tree".
pub fn name_of(world: &World, at: Pos) -> String {
    if !world.map.is_seen(at) {
        return "the unknown".into();
    }
    if let Some((_, unit)) =
        world.units_in(at.into()).find(|&(_, unit)| world.is::<Downed>(unit) || world.is::<Raider>(unit))
    {
        return world.unit(unit).name.to_string();
    }
    let thing = match (world.building_at(at), world.pile(at)) {
        (Some(id), _) if world.terrain(at).floor => &world.def_of(id).name,
        (_, Some(pile)) => &world.defs[pile.item].name,
        _ => &world.terrain(at).name,
    };
    format!("the {}", thing.to_lowercase())
}

fn target_and_station(world: &World, kind: &dyn OrderKind, at: Pos) -> Result<(OrderTarget, Pos), Unfit> {
    let target = kind.target(world, at).ok_or(Unfit::NothingToDo)?;
    let station = kind.first_station(world, target)?;
    if world.crew_reaches(station) {
        Ok((target, station))
    } else {
        Err(Unfit::Declined("Nobody can reach it.".into()))
    }
}

fn named_worker(
    world: &World,
    kind: &dyn OrderKind,
    name: &str,
    target: OrderTarget,
    station: Pos,
) -> Result<UnitId, Refusal> {
    let Some(unit) = world.crew().called(name) else {
        return refuse(OrderResult::NotWorker, format!("No colonist is called {name}."));
    };
    if target == OrderTarget::Unit(unit) {
        refuse(OrderResult::NotWorker, format!("{name} is the one who needs help."))
    } else if !kind.is_able(world, unit) {
        refuse(OrderResult::NotWorker, format!("{name} is not able to."))
    } else if let Err(state) = is_free(world, unit) {
        refuse(OrderResult::WorkerBusy, format!("{name} {state}."))
    } else if !world.map.reaches(world.body(unit).at, station) {
        refuse(OrderResult::Declined, format!("{name} cannot reach it."))
    } else {
        Ok(unit)
    }
}

/// The captain goes first while a player steers, and otherwise only when named. Nor is a rescuer called away unnamed.
fn any_worker(world: &World, kind: &dyn OrderKind, target: OrderTarget, station: Pos) -> Result<UnitId, Refusal> {
    let can_go = |unit| {
        rescue::patient_of(world, unit).is_none_or(|patient| target == OrderTarget::Unit(patient))
            && is_free(world, unit).is_ok()
            && kind.is_able(world, unit)
            && world.map.reaches(world.body(unit).at, station)
    };
    if let Some(captain) = world.steered().filter(|&captain| can_go(captain)) {
        return Ok(captain);
    }
    let may =
        |Worker { id, .. }| !world.defs[world.unit(id).kind].leads && kind.is_a_good_choice(world, id) && can_go(id);
    match nearest::colonist(world, station, &may) {
        Some(worker) => Ok(worker.id),
        None => refuse(OrderResult::NoFreeWorker, "Nobody who can reach it is free."),
    }
}
