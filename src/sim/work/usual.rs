//! The answers that most kinds of goal give, to put in a [`GoalKind`].

use super::duty;
use crate::sim::{
    core::{Ending, Goal, Hold, Hours, Plan, Planned, Rank, Stir, Target, Task, Then, UnitId, Verb, World},
    map::Distance,
};

pub fn rank_of_a_job(_: &World, _: Goal) -> Rank {
    Rank::JOB
}

pub fn always_goes_on(_: &World, _: &Task, _: UnitId, _: Hours) -> Hold {
    Hold::GoesOn
}

/// A job is suspended when its worker's hours for it end, but a delivery that is nearly there is finished first.
pub fn goes_on_while_on_duty(world: &World, task: &Task, unit: UnitId, _: Hours) -> Hold {
    if duty::permits(world, unit, task) || is_nearly_delivered(world, unit, task) { Hold::GoesOn } else { Hold::Over }
}

fn is_nearly_delivered(world: &World, unit: UnitId, task: &Task) -> bool {
    let Some(next) = task.plan.steps.front().filter(|step| matches!(step.verb, Verb::Put(..) | Verb::Drop)) else {
        return false;
    };
    let body = world.body(unit);
    let first = if body.is_walking() { body.route.steps().len() as u32 } else { body.at.distance(next.at).in_steps() };
    let (mut at, mut rest) = (next.at, Distance::ZERO);
    for step in task.plan.steps.iter().filter(|step| matches!(step.verb, Verb::Put(..))) {
        rest = rest + at.distance(step.at);
        at = step.at;
    }
    first + rest.in_steps() <= world.defs.rules.last_delivery
}

pub fn then_end(_: &World, _: &Task, _: UnitId) -> Then {
    Then::End
}

pub fn then_plan_again(_: &World, _: &Task, _: UnitId) -> Then {
    Then::PlanAgain
}

pub fn nothing_follows(_: &mut World, _: Goal, _: Ending) {}

/// The stock or the building may want another task.
pub fn look_at_it_again(world: &mut World, goal: Goal, _: Ending) {
    match (goal.goods(), goal.about) {
        (Some((stock, item)), _) => world.stir(Stir::Goods(stock, item)),
        (None, Target::Building(id)) => world.stir(Stir::Building(id)),
        (None, _) => {}
    }
}

pub fn feeds_nobody(_: &World, _: Goal) -> bool {
    false
}

/// For a review that only needs to know that there is a plan.
pub fn holding_nothing(planned: Planned) -> Planned {
    planned.map(|_| Plan::default())
}
