//! Runs an order from stage to stage, and ends it exactly once.

use super::{assign, end};
use crate::{
    defs::Ticks,
    sim::{
        map::Pos,
        plans::{
            self, Worker,
            orders::{self, Accepted, Last, Next, OrderKind, Situation},
        },
        world::{Goal, Order, OrderEvent, OrderId, OrderResult, OrderTarget, Plan, Stir, Subject, TaskId, Tone, World},
    },
};

fn event(world: &mut World, kind: &str, at: Pos, worker: Option<String>, result: OrderResult) -> OrderEvent {
    let (id, what) = (world.next_order(), plans::name_of(world, at));
    OrderEvent { id, tick: world.now(), kind: kind.into(), what, at, stage: None, worker, result }
}

pub fn record_refusal(world: &mut World, kind: &str, at: Pos, named: Option<String>, result: OrderResult) {
    let event = event(world, kind, at, named, result);
    world.colony.orders.record(event);
}

pub fn issue(world: &mut World, kind: &str, at: Pos, Accepted { target, station, worker }: Accepted) {
    let name = world.unit(worker).name.to_string();
    let event = event(world, kind, at, Some(name), OrderResult::Running);
    let id = event.id;
    let order = Order { event, target, task: None, station, stage_began: world.now(), holds: None };
    world.colony.orders.running.insert(id, order);
    assign::give(world, worker, Goal::Order(id));
}

/// Plans the order's next stage. `is_finished` says that the last one was, and was not upset.
pub(super) fn advance(world: &mut World, task: TaskId, id: OrderId, is_finished: bool) {
    let Some(unit) = world.task(task).worker() else { return };
    world.set_plan(task, Plan::default());
    world.halt(unit);
    let Some(kind) = world.colony.orders.running.get(&id).and_then(|order| orders::kind(&order.event.kind)) else {
        return assign::wind_up(world, task);
    };
    for rival in ask(world, task, id, is_finished, |now| kind.rivals(world, now)).unwrap_or_default() {
        displace(world, task, rival);
    }
    let from = world.body(unit).at;
    let Some(order) = world.colony.orders.running.get(&id) else { return };
    let is_cut_off = !is_finished && !world.map.reaches(from, order.station);
    let result = match ask(world, task, id, is_finished, |now| kind.next(world, now)) {
        Some(Next::Stage { plan, .. }) if plan.steps.iter().any(|step| !world.map.reaches(from, step.at)) => {
            OrderResult::Unreachable
        }
        Some(Next::Stage { name, plan, holds }) => {
            begin_stage(world, id, task, name, &plan, holds);
            world.set_plan(task, plan);
            return world.wake_in(unit, Ticks(1));
        }
        Some(Next::End(OrderResult::StationGone)) if is_cut_off => OrderResult::Unreachable,
        Some(Next::End(result)) => result,
        None => OrderResult::Failed,
    };
    conclude(world, id, result);
    assign::wind_up(world, task);
}

fn ask<R>(
    world: &World,
    task: TaskId,
    id: OrderId,
    is_finished: bool,
    question: impl FnOnce(&Situation) -> R,
) -> Option<R> {
    let (order, task) = (world.colony.orders.running.get(&id)?, world.task(task));
    let last = order.event.stage.as_deref().map_or(Last::None, if is_finished { Last::Finished } else { Last::Upset });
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

fn stir_routine(world: &mut World, subject: Subject) {
    world.stir(match subject {
        Subject::Tile(at) => Stir::Mark(at),
        Subject::Building(id) => Stir::Building(id),
    });
}

/// Ends an order from outside, and frees its worker.
pub fn call_off(world: &mut World, id: OrderId, result: OrderResult) {
    let task = world.colony.orders.running.get(&id).and_then(|order| order.task);
    conclude(world, id, result);
    task.into_iter().for_each(|task| assign::wind_up(world, task));
}

pub fn cancel(world: &mut World, id: OrderId) {
    call_off(world, id, OrderResult::Cancelled);
}

/// Records the end of an order, unless it has ended already.
pub(super) fn conclude(world: &mut World, id: OrderId, result: OrderResult) {
    let Some(Order { event, holds, .. }) = world.colony.orders.running.remove(&id) else { return };
    holds.into_iter().for_each(|subject| stir_routine(world, subject));
    let title = orders::kind(&event.kind).map_or("Order", OrderKind::title);
    let (worker, stage) = (event.worker.as_deref().unwrap_or_default(), event.stage.as_deref().unwrap_or("start"));
    let (tone, stage) = match result {
        OrderResult::Done => (Tone::Notable, String::new()),
        OrderResult::Cancelled => (Tone::Notable, format!(" (stage: {stage})")),
        _ => (Tone::Trouble, format!(" (stage: {stage})")),
    };
    let text = format!(
        "{worker}'s order to {} {} at {}: {}{stage}.",
        title.to_lowercase(),
        event.what,
        event.at,
        result.in_words()
    );
    world.note(tone, text, Some(event.at));
    if result == OrderResult::Done {
        world.colony.count_done("order");
    }
    world.colony.orders.record(OrderEvent { result, ..event });
}
