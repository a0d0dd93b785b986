//! Checks that everything which must always hold does.

use std::collections::BTreeMap;

use super::world::{Building, Goal, Stack, Status, Stock, Task, TaskId, Verb, Way, Why, World};
use crate::defs::{ItemId, Ticks};

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Fault(pub String);

macro_rules! require {
    ($holds:expr, $($complaint:tt)+) => {
        if !$holds {
            return Err(Fault(format!($($complaint)+)));
        }
    };
}

/// The audit for one tick: on the hour, the full one.
pub fn after_tick(world: &World) -> Result<(), Fault> {
    if world.now().is_every(Ticks::HOUR) { full(world) } else { quick(world) }
}

/// The quick audit, and a comparison of every index with a fresh rebuild.
pub fn full(world: &World) -> Result<(), Fault> {
    quick(world)?;
    world.stale_index().map_or(Ok(()), |index| Err(Fault(format!("a rebuild differs in {index}"))))
}

pub fn quick(world: &World) -> Result<(), Fault> {
    let tasks = world.all::<Task>();
    goods_are_conserved(world, &tasks)?;
    piles_are_tended(world)?;
    claims_fit(world)?;
    tasks.iter().try_for_each(|&id| task_is_sound(world, id))?;
    units_are_sound(world)?;
    for (&id, order) in &world.colony.orders.running {
        let is_carried_out =
            order.task.and_then(|task| world.find(task)).is_some_and(|task| task.goal == Goal::Order(id));
        require!(is_carried_out, "the order to {} has no task", order.event.kind);
    }
    Ok(())
}

fn goods_are_conserved(world: &World, tasks: &[TaskId]) -> Result<(), Fault> {
    let mut found: BTreeMap<ItemId, u64> = BTreeMap::new();
    let mut add = |item, count: u32| *found.entry(item).or_default() += u64::from(count);
    world.piles().into_iter().for_each(|(_, pile)| add(pile.item, pile.count));
    world.colony.strays().for_each(|(_, item, count)| add(item, count));
    tasks.iter().filter_map(|&id| world.task(id).load).for_each(|load| add(load.item, load.count));
    for id in world.all::<Building>() {
        world.building(id).all_goods().for_each(|(_, item, count)| add(item, count));
    }
    for item in world.defs.ids() {
        let (name, found) = (world.defs.key(item), found.get(&item).copied().unwrap_or(0));
        let flow = world.colony.flows.get(&item).copied().unwrap_or_default();
        let expected = i128::from(flow.brought) + i128::from(flow.made) - i128::from(flow.used);
        require!(i128::from(found) == expected, "there are {found} {name}, but there should be {expected}");
        require!(world.tally(item).total == found, "the tally of {name} is not the {found} that there are");
    }
    Ok(())
}

fn piles_are_tended(world: &World) -> Result<(), Fault> {
    for (at, Stack { item, count }) in world.piles() {
        let stock = Stock::Tile(at);
        require!((1..=world.defs[item].stack).contains(&count), "the pile at {at} holds {count}");
        require!(world.map.is_open(at), "the pile at {at} is buried");
        let hauls = world.board().towards(Goal::Haul(stock, item)).filter(|haul| !haul.running).count();
        let is_loose = world.stores(stock, item).is_none() && world.unclaimed(stock, item) > 0;
        require!(hauls <= 1 && (hauls == 1 || !is_loose), "the pile at {at} has {hauls} open hauls");
    }
    Ok(())
}

fn claims_fit(world: &World) -> Result<(), Fault> {
    for (stock, claim) in world.ledger().all_claims() {
        require!(world.find(claim.task).is_some(), "a claim on {stock:?} has no task");
        let fits = match claim.way {
            Way::Leaving(_) => world.ledger().leaving(stock, claim.item) <= world.count(stock, claim.item),
            Way::Arriving => world.spare(stock, claim.item) >= 0,
        };
        require!(fits && claim.count > 0, "the claims on {stock:?} do not fit: {claim:?}");
    }
    Ok(())
}

fn task_is_sound(world: &World, id: TaskId) -> Result<(), Fault> {
    let task = world.task(id);
    let goal = task.goal;
    if let Some(place) = task.plan.place {
        let holders = world.ledger().places_in(place.building).filter(|held| held.0 == place.number).count();
        require!(holders == 1, "{holders} tasks hold the place of {goal:?}");
    }
    let Status::Running(worker) = task.status else {
        require!(task.load.is_none(), "{goal:?} has a load but no worker");
        require!(task.status == Status::Open || task.plan.steps.is_empty(), "{goal:?} holds claims while it waits");
        let said_unreachable = matches!(task.status, Status::Waiting(Why::Unreachable | Why::Behind));
        let may_differ = task.status == Status::Waiting(Why::NoStaffAllowed);
        require!(
            may_differ || said_unreachable != world.crew_reaches(task.at),
            "{goal:?} is wrongly {:?}",
            task.status
        );
        return Ok(());
    };
    require!(world.find(worker).is_some_and(|unit| unit.task == Some(id)), "the worker of {goal:?} is not on it");
    require!(!task.plan.steps.is_empty(), "{goal:?} has a worker but no plan");
    if let Goal::Order(order) = goal {
        require!(world.colony.orders.running.contains_key(&order), "an order goes on after its end");
    }
    let mut in_hand = task.load;
    for step in &task.plan.steps {
        let (goods, sign) = match step.verb {
            Verb::Take(_, goods, _) => (goods, 1),
            Verb::Put(_, goods) => (goods, -1),
            Verb::Arrive | Verb::Drop | Verb::Work(..) => continue,
        };
        let count = i64::from(in_hand.map_or(0, |held| held.count)) + sign * i64::from(goods.count);
        let carry = world.defs[world.unit(worker).kind].carry;
        require!(in_hand.is_none_or(|held| held.item == goods.item), "{goal:?} mixes two items");
        require!((0..=carry.into()).contains(&count), "{goal:?} would have {count} in hand");
        in_hand = Some(Stack { count: count as u32, ..goods });
    }
    Ok(())
}

fn units_are_sound(world: &World) -> Result<(), Fault> {
    for &id in world.crew().roster.iter().chain(world.colony.raiders.keys()) {
        let (unit, body) = (world.unit(id), world.body(id));
        require!(world.map.is_open(body.at), "{} stands inside something solid", unit.name);
        if let Some(task) = unit.task {
            require!(
                world.find(task).is_some_and(|task| task.worker() == Some(id)),
                "{}'s task is another's",
                unit.name
            );
            require!(body.wake.is_some_and(|wake| wake > world.now()), "{} will never wake", unit.name);
        }
        if world.crew().idle.lists(id) {
            let left = super::tasks::preferred(world, id).map(|task| world.task(task).goal);
            require!(left.is_none(), "{} idles beside {left:?}", unit.name);
        }
    }
    Ok(())
}
