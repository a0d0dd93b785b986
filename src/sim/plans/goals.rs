//! Which planner each goal goes to, and what kind of job it is.

use super::{Outlook, Worker, build, care, combat, fetch, gather, haul, leisure, need, orders, raid, shift};
use crate::sim::{
    map::Pos,
    world::{Goal, Job, JobKind, Plan, Step, Stock, Task, Verb, World},
};

/// How a goal stands before anyone takes it up. A ready plan is what it holds meanwhile.
/// `held` is the room that it had until now, which it keeps if that still serves.
pub fn outlook(world: &World, goal: Goal, held: Option<Stock>) -> Outlook {
    match goal {
        Goal::Gather(at) => gather::outlook(world, at).unless_ordered(world, goal),
        Goal::Haul(from, item) => haul::outlook(world, from, item, held),
        Goal::Fetch(to, item) => fetch::outlook(world, to, item),
        Goal::Build(site) => build::outlook(world, site).unless_ordered(world, goal),
        Goal::Demolish(building) => build::demolition(world, building).unplanned(),
        Goal::Shift(building) => shift::plan(world, building, None).unplanned(),
        _ => Outlook::Needless,
    }
}

/// The steps by which this worker would carry the task on from here. The task holds nothing now;
/// `held` is the room that it had reserved until then.
pub fn plan(world: &World, task: &Task, worker: Worker, held: Option<Stock>) -> Outlook {
    match (task.goal, task.load) {
        (Goal::Raid, load) => raid::plan(world, worker, load.is_some()).into(),
        (Goal::Stow, Some(load)) => Outlook::Ready(haul::stow(world, worker, load)),
        (Goal::Fetch(to, _), Some(load)) => fetch::deliver(world, to, load),
        (Goal::Need(need, _), Some(_)) => {
            Outlook::Ready(Plan::from_iter([Step::on(worker.at, need::consume(world, need, None))]))
        }
        // An order is planned by its kind.
        (_, Some(_)) | (Goal::Stow | Goal::Order(_), None) => Outlook::Needless,
        (Goal::Gather(at), None) => gather::plan(world, at),
        (Goal::Haul(from, item), None) => haul::plan(world, from, item, worker, held),
        (Goal::Fetch(to, item), None) => fetch::plan(world, to, item, task.share.count, worker),
        (Goal::Build(site), None) => build::plan(world, site, task.progress, worker),
        (Goal::Demolish(building), None) => build::demolition(world, building),
        (Goal::Shift(building), None) => shift::plan(world, building, Some(worker)),
        (Goal::Walk(to), None) => {
            Some(Plan::from_iter([Step::on(to, Verb::Arrive)])).filter(|_| world.map.is_open(to)).into()
        }
        (Goal::Need(need, pressure), None) => need::plan(world, need, pressure, worker).ok().into(),
        (Goal::Attend(_), None) => leisure::attend(world, worker).into(),
        (Goal::Stroll(to), None) => leisure::stroll(world, to, worker).filter(|_| world.map.is_open(to)).into(),
        (Goal::Heal, None) => care::plan(world, worker).into(),
        (Goal::Fight, None) => combat::fight(world, worker).into(),
        (Goal::Flee, None) => combat::flee(world, worker).into(),
        (Goal::Leave, None) => leisure::leave(world, worker).into(),
    }
}

/// What kind of job a goal is, and where it waits.
pub fn job_for(world: &World, goal: Goal) -> (Job, Pos) {
    let rules = &world.defs.rules;
    let job = |kind, work| Job { kind, work, also: None, workplace: None };
    let trade = |building| world.defs[world.building(building).kind].work;
    let haul = job(JobKind::Haul, rules.haul_work);
    match goal {
        Goal::Gather(at) => {
            let work = world.terrain(at).gather.as_ref().map_or(rules.haul_work, |gather| gather.work);
            // Builders clear their own sites.
            let also = world.building_at(at).map(|_| rules.build_work);
            (Job { also, ..job(JobKind::Gather(world.map.terrain()[at]), work) }, at)
        }
        Goal::Fetch(Stock::Bay(site, _), _) if !world.building(site).built => {
            (job(JobKind::Fetch, rules.build_work), world.entrance(site))
        }
        Goal::Haul(Stock::Bay(building, _), _) | Goal::Fetch(Stock::Bay(building, _), _) => {
            (Job { also: trade(building), ..haul }, world.entrance(building))
        }
        Goal::Haul(stock, _) | Goal::Fetch(stock, _) => (haul, world.stock_at(stock)),
        Goal::Stow => (haul, world.colony.home),
        Goal::Order(id) => {
            let order = world.colony.orders.running.get(&id);
            let work = order.and_then(|order| Some(orders::kind(&order.event.kind)?.work(world, order.target)));
            (
                job(JobKind::Order, work.unwrap_or(rules.haul_work)),
                order.map_or(world.colony.home, |order| order.event.at),
            )
        }
        Goal::Build(site) => (job(JobKind::Build, rules.build_work), world.entrance(site)),
        Goal::Demolish(building) => (job(JobKind::Demolish, rules.build_work), world.entrance(building)),
        Goal::Shift(building) => {
            let workplace = Some(world.building(building).kind);
            (
                Job { workplace, ..job(JobKind::Shift, trade(building).unwrap_or(rules.haul_work)) },
                world.entrance(building),
            )
        }
        Goal::Walk(_)
        | Goal::Need(..)
        | Goal::Attend(_)
        | Goal::Stroll(_)
        | Goal::Leave
        | Goal::Heal
        | Goal::Fight
        | Goal::Flee
        | Goal::Raid => (job(JobKind::Own, rules.haul_work), world.colony.home),
    }
}
