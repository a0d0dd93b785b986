//! What must always hold of tasks and their workers.

use super::choice;
use crate::sim::core::{Access, Fault, Stack, Status, Task, TaskId, Unit, UnitId, Verb, World, require};

pub fn check(world: &World) -> Result<(), Fault> {
    for id in world.all::<Task>() {
        task_is_sound(world, id)?;
    }
    for id in world.all::<Unit>() {
        unit_is_sound(world, id)?;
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
    let Some(worker) = task.worker() else {
        require!(goal.board_rules().is_some(), "{goal:?} has no worker, and cannot wait for one");
        require!(task.load.is_none(), "{goal:?} has a load but no worker");
        require!(task.status == Status::Open || task.plan.steps.is_empty(), "{goal:?} holds claims while it waits");
        let is = if world.crew_reaches(task.at) { Access::Open } else { Access::CutOff };
        let says = task.why().map_or(Access::Open, |why| why.kind.access);
        require!(says == is || says == Access::Unknown, "{goal:?} is wrongly {:?}", task.status);
        return Ok(());
    };
    require!(world.find(worker).is_some_and(|unit| unit.task == Some(id)), "the worker of {goal:?} is not on it");
    require!(!task.plan.steps.is_empty(), "{goal:?} has a worker but no plan");
    let mut in_hand = task.load;
    for step in &task.plan.steps {
        let (goods, sign) = match step.verb {
            Verb::Take(_, goods, _) => (goods, 1),
            Verb::Put(_, goods) => (goods, -1),
            Verb::Arrive | Verb::Drop | Verb::Lift(_) | Verb::Work(..) => continue,
        };
        let count = i64::from(in_hand.map_or(0, |held| held.count)) + sign * i64::from(goods.count);
        // A cart that has been loaded stays so, although its plan has changed.
        let cart = task.plan.place.map_or(0, |place| world.def_of(place.building).carts);
        let carry = world.type_of(worker).carry.max(cart).max(task.load.map_or(0, |load| load.count));
        require!(in_hand.is_none_or(|held| held.item == goods.item), "{goal:?} mixes two items");
        require!((0..=carry.into()).contains(&count), "{goal:?} would have {count} in hand");
        in_hand = Some(Stack { count: count as u32, ..goods });
    }
    Ok(())
}

fn unit_is_sound(world: &World, id: UnitId) -> Result<(), Fault> {
    let (unit, body) = (world.unit(id), world.body(id));
    let name = &unit.name;
    require!(world.map.is_open(body.at), "{name} stands inside something solid");
    if let Some(task) = unit.task {
        require!(world.find(task).is_some_and(|task| task.worker() == Some(id)), "{name}'s task is another's");
        require!(body.wake.is_some_and(|wake| wake > world.now()), "{name} will never wake");
    }
    if let Some(passenger) = body.passenger {
        require!(unit.task.is_some() && world.body(passenger).at == body.at, "{name} has lost hold of a passenger");
    }
    if world.crew().idle.lists(id) {
        let left = choice::preferred(world, id).map(|task| world.task(task).goal);
        require!(left.is_none(), "{name} idles beside {left:?}");
    }
    Ok(())
}
