//! Whether an order can be given, and to whom.

use super::{
    kind::{OrderKind, Unfit},
    kinds,
    record::{Order, OrderEvent, OrderTarget, Orders},
    stages::{self, ORDER},
};
use crate::{
    defs::WorkId,
    sim::{
        combat::{raiders::Raider, rescue::RESCUE},
        core::{Downed, Goal, Hindrance, OrderResult, Refusal, Target, UnitId, Worker, World},
        map::{Pos, Reach},
        people::{foresight, leave::LEAVE, vitals},
        society::activity,
        work::{
            assign, nearest,
            safety::{self, NoWay},
            walk,
        },
    },
};

/// An order as a player gives it.
#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    pub kind: String,
    pub at: Pos,
    /// Without a name, whoever is nearest and free goes.
    pub unit: Option<String>,
    /// It is to be carried out even if that would cost a life.
    pub anyway: bool,
}

impl Request {
    pub fn new(kind: &str, at: Pos, unit: Option<String>) -> Self {
        Self { kind: kind.into(), at, unit, anyway: false }
    }
}

/// The ways of so many are tried, the nearest first.
const MOST_TRIED: usize = 3;

pub struct Accepted {
    pub kind: &'static dyn OrderKind,
    pub target: OrderTarget,
    pub station: Pos,
    pub worker: UnitId,
}

impl Accepted {
    /// `at` is the tile that the player pointed at, which several may share.
    pub fn name_of_target(&self, world: &World, at: Pos) -> String {
        match self.target {
            OrderTarget::Unit(unit) if world.map.is_seen(at) => world.unit(unit).name.to_string(),
            _ => name_of(world, at),
        }
    }
}

pub fn refuse<T>(result: OrderResult, sentence: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal::Order(result, sentence.into()))
}

pub fn check(world: &World, &Request { ref kind, at, ref unit, anyway }: &Request) -> Result<Accepted, Refusal> {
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
    let worker = match unit {
        Some(name) => named_worker(world, kind, name, target, station)?,
        None => any_worker(world, kind, target, station)?,
    };
    if !anyway && let Some(warning) = warning(world, kind, target, worker, station) {
        return Err(Refusal::Deadly(warning));
    }
    Ok(Accepted { kind, target, station, worker })
}

/// Why an order would cost a life, the worker's or others'.
fn warning(world: &World, kind: &dyn OrderKind, target: OrderTarget, unit: UnitId, station: Pos) -> Option<String> {
    let why = match safety::way(world, Worker::of(world, unit), kind.nerve(), station, Reach::Beside) {
        Err(NoWay::Hindered(Hindrance::First(goal))) => {
            let remedy = goal.need().map_or("rest".into(), |need| world.defs[need].remedy.to_lowercase());
            return Some(format!("{} would not get there and back, and must {remedy} first.", world.unit(unit).name));
        }
        Err(NoWay::Hindered(Hindrance::Wait(why) | Hindrance::OutOfRange(why, _)) | NoWay::Blocked(why)) => why,
        Ok(_) | Err(NoWay::Unreachable) => kind.objection(world, target)?,
    };
    Some(why.in_words(world, walk::to(station)))
}

/// A refusal is put on the record too.
pub fn give(world: &mut World, request: &Request) -> Result<(), Refusal> {
    let (checked, &Request { at, anyway, .. }) = (check(world, request), request);
    let orders = world.part_mut::<Orders>();
    orders.last.0 = orders.last.0.wrapping_add(1);
    let (id, tick) = (orders.last, world.now());
    let what = checked.as_ref().map_or_else(|_| name_of(world, at), |accepted| accepted.name_of_target(world, at));
    let event = |worker, result| OrderEvent {
        id,
        tick,
        kind: request.kind.clone(),
        what,
        at,
        stage: None,
        worker,
        result,
        anyway,
    };
    match checked {
        Ok(Accepted { target, station, worker, .. }) => {
            let event = event(Some(world.unit(worker).name.to_string()), OrderResult::Running);
            world
                .part_mut::<Orders>()
                .running
                .insert(id, Order { event, target, task: None, station, stage_began: tick });
            assign::give(world, worker, stages::goal(id));
        }
        Err(Refusal::Order(result, _)) => world.part_mut::<Orders>().add_ended(event(request.unit.clone(), result)),
        Err(Refusal::Deadly(_)) => {
            world.part_mut::<Orders>().add_ended(event(request.unit.clone(), OrderResult::Declined))
        }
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
    } else if activity::is_in_a_break(world, unit) {
        Err("is past taking orders".into())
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
    } else if let Some(work) = forbidden_work(world, kind, target, unit) {
        refuse(OrderResult::NotWorker, format!("{name} never does {} work.", world.defs[work].name))
    } else if let Err(state) = is_free(world, unit) {
        refuse(OrderResult::WorkerBusy, format!("{name} {state}."))
    } else if !world.map.reaches(world.body(unit).at, station) {
        refuse(OrderResult::Declined, format!("{name} cannot reach it."))
    } else {
        Ok(unit)
    }
}

fn forbidden_work(world: &World, kind: &dyn OrderKind, target: OrderTarget, unit: UnitId) -> Option<WorkId> {
    Some(kind.work(world, target)).filter(|&work| kind.is_work() && world.never_does(unit, work))
}

/// The captain goes first while a player steers, and otherwise only when named. Nor is anyone called away unnamed from saving a life.
/// Of the nearest few, one goes who would come back.
fn any_worker(world: &World, kind: &dyn OrderKind, target: OrderTarget, station: Pos) -> Result<UnitId, Refusal> {
    let can_go = |unit| {
        world.goal_of(unit).is_none_or(|goal| is_about(goal, target) || !world.is_vital(goal) && !goal.is(&RESCUE))
            && is_free(world, unit).is_ok()
            && kind.is_able(world, unit)
            && forbidden_work(world, kind, target, unit).is_none()
            && world.map.reaches(world.body(unit).at, station)
    };
    if let Some(captain) = world.steered().filter(|&captain| can_go(captain)) {
        return Ok(captain);
    }
    let may =
        |Worker { id, .. }| !world.defs[world.unit(id).kind].leads && kind.is_a_good_choice(world, id) && can_go(id);
    let mut tried = Vec::new();
    while tried.len() < MOST_TRIED
        && let Some(worker) = nearest::colonist(world, station, &|worker| may(worker) && !tried.contains(&worker.id))
    {
        if safety::way(world, worker, kind.nerve(), station, Reach::Beside).is_ok() {
            return Ok(worker.id);
        }
        tried.push(worker.id);
    }
    tried
        .first()
        .map_or_else(|| refuse(OrderResult::NoFreeWorker, "Nobody who can reach it is free."), |&nearest| Ok(nearest))
}

fn is_about(goal: Goal, target: OrderTarget) -> bool {
    goal.about.whole()
        == match target {
            OrderTarget::Tile(at) | OrderTarget::Terrain(at, _) => Target::Tile(at),
            OrderTarget::Building(id) => Target::Building(id),
            OrderTarget::Unit(id) => Target::Unit(id),
        }
}
