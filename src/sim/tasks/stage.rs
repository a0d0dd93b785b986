//! Runs an order from stage to stage.

use super::{
    conclusion::{conclude, stir_routine},
    end,
};
use crate::{
    defs::Ticks,
    sim::{
        plans::{
            Worker,
            orders::{self, Last, Next, Situation},
        },
        world::{Goal, OrderId, OrderResult, OrderTarget, Plan, Stir, Subject, TaskId, World},
    },
};

/// Plans the order's next stage. `is_finished` says that the last one was, and was not upset.
/// Returns whether the order is over, which leaves its task to be wound up.
pub(super) fn advance(world: &mut World, task: TaskId, id: OrderId, is_finished: bool) -> bool {
    let Some(unit) = world.task(task).worker() else { return false };
    world.set_plan(task, Plan::default());
    world.halt(unit);
    let Some(kind) = world.colony.orders.running.get(&id).and_then(|order| orders::kind(&order.event.kind)) else {
        conclude(world, id, OrderResult::Failed);
        return true;
    };
    for rival in ask(world, task, id, is_finished, |now| kind.rivals(world, now)).unwrap_or_default() {
        displace(world, task, rival);
    }
    let from = world.body(unit).at;
    let Some(order) = world.colony.orders.running.get(&id) else { return false };
    let is_cut_off = !is_finished && !world.map.reaches(from, order.station);
    let result = match ask(world, task, id, is_finished, |now| kind.next(world, now)) {
        Some(Next::Stage { plan, .. }) if plan.steps.iter().any(|step| !world.map.reaches(from, step.at)) => {
            OrderResult::Unreachable
        }
        Some(Next::Stage { name, plan, holds }) => {
            begin_stage(world, id, task, name, &plan, holds);
            world.set_plan(task, plan);
            world.wake_in(unit, Ticks(1));
            return false;
        }
        Some(Next::End(OrderResult::StationGone)) if is_cut_off => OrderResult::Unreachable,
        Some(Next::End(result)) => result,
        None => OrderResult::Failed,
    };
    conclude(world, id, result);
    true
}

fn ask<R>(
    world: &World,
    task: TaskId,
    id: OrderId,
    is_finished: bool,
    question: impl FnOnce(&Situation) -> R,
) -> Option<R> {
    let (order, task) = (world.colony.orders.running.get(&id)?, world.task(task));
    let last = order
        .event
        .stage
        .as_deref()
        .map_or(Last::None, |stage| if is_finished { Last::Finished(stage) } else { Last::Upset });
    Some(question(&Situation {
        order,
        last,
        worker: Worker::of(world, task.worker()?),
        load: task.load,
        progress: task.progress,
    }))
}

/// Takes from a routine task what it holds. Work that it has begun on the same thing is carried on.
fn displace(world: &mut World, order: TaskId, rival: TaskId) {
    let Some(goal) = world.find(rival).map(|rival| rival.goal).filter(|goal| !matches!(goal, Goal::Order(_))) else {
        return;
    };
    if matches!(goal, Goal::Gather(_) | Goal::Build(_)) {
        end::suspend(world, rival);
        let progress = world.task(rival).progress.max(world.task(order).progress);
        *world.task_progress(order).0 = progress;
    }
    world.upset(rival);
}

fn begin_stage(world: &mut World, id: OrderId, task: TaskId, name: &str, plan: &Plan, holds: Option<Subject>) {
    let now = world.now();
    let Some(order) = world.colony.orders.running.get_mut(&id) else { return };
    if order.event.stage.replace(name.into()).as_deref() != Some(name) {
        order.stage_began = now;
    }
    (order.task, order.station) = (Some(task), plan.steps.back().map_or(order.station, |step| step.at));
    let (held, target) = (std::mem::replace(&mut order.holds, holds), order.target);
    [held, holds].into_iter().flatten().for_each(|subject| stir_routine(world, subject));
    if let (OrderTarget::Building(site), "wait") = (target, name) {
        world.stir(Stir::Crowded(site));
    }
}
