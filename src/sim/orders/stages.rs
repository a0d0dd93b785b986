//! The goal of carrying out an order, from stage to stage.

use super::{
    kind::{LastStage, Next, OrderKind, Standpoint},
    kinds,
    record::{Order, OrderEvent, OrderId, OrderTarget, Orders},
};
use crate::sim::{
    core::{
        Detail, Ending, Fault, Goal, GoalKind, Job, JobRules, Nerve, NoPlan, OrderResult, Plan, Planned, Planner, Rank,
        Stir, Task, TaskId, Tone, Worker, World, require,
    },
    economy::haul,
    work::{
        ending, planning, usual,
        walk::{self, LINGER},
        words,
    },
};

pub static ORDER: GoalKind = GoalKind {
    key: "order",
    rank,
    plan: Planner::Acts(advance),
    hold: usual::always_goes_on,
    then: usual::then_plan_again,
    ended,
    what,
    doing,
    job: Some(JobRules { title: "Order", place: 7, job, is_counted: false, leftover: Some(haul::pile), board: None }),
    deeds: &[],
    reasons: &[],
};

pub fn goal(id: OrderId) -> Goal {
    Goal::of(&ORDER).with(Detail::Number(id.0))
}

pub fn order_of(goal: Goal) -> Option<OrderId> {
    goal.number().filter(|_| goal.is(&ORDER)).map(OrderId)
}

fn rank(world: &World, goal: Goal) -> Rank {
    let nerve =
        running(world, goal).map(|(order, kind)| if order.event.anyway { Nerve::Reckless } else { kind.nerve() });
    Rank { nerve: nerve.unwrap_or(Nerve::Bold), ..Rank::ORDER }
}

/// Ends an order from outside, and frees its worker.
pub fn call_off(world: &mut World, id: OrderId, result: OrderResult) {
    let task = world.part::<Orders>().running.get(&id).and_then(|order| order.task);
    conclude(world, id, result);
    if let Some(task) = task {
        planning::wind_up(world, task);
    }
}

fn running(world: &World, goal: Goal) -> Option<(&Order, &'static dyn OrderKind)> {
    let order = world.part::<Orders>().running.get(&order_of(goal)?)?;
    Some((order, kinds::named(&order.event.kind)?))
}

/// `is_finished` says that the last stage was, and was not upset.
fn advance(world: &mut World, task: TaskId, is_finished: bool) -> Planned {
    let id = order_of(world.task(task).goal).ok_or(NoPlan::Needless)?;
    for rival in ask(world, task, is_finished, |kind, now| kind.rivals(world, now)).unwrap_or_default() {
        displace(world, task, rival);
    }
    match ask(world, task, is_finished, |kind, now| next(world, kind, now)).unwrap_or(Next::End(OrderResult::Failed)) {
        Next::Stage(name, plan) => {
            begin_stage(world, id, task, name, &plan);
            Ok(plan)
        }
        Next::End(result) => {
            conclude(world, id, result);
            Err(NoPlan::Needless)
        }
    }
}

fn next(world: &World, kind: &dyn OrderKind, now: &Standpoint) -> Next {
    let from = now.worker.at;
    let is_cut_off = || !matches!(now.last, LastStage::Finished(_)) && !world.map.reaches(from, now.order.station);
    match kind.next(world, now) {
        Next::Stage(_, plan) if !planning::is_within_reach(world, from, &plan) => Next::End(OrderResult::Unreachable),
        Next::End(OrderResult::StationGone) if is_cut_off() => Next::End(OrderResult::Unreachable),
        next => next,
    }
}

fn ask<R>(
    world: &World,
    task: TaskId,
    is_finished: bool,
    question: impl FnOnce(&dyn OrderKind, &Standpoint) -> R,
) -> Option<R> {
    let task = world.task(task);
    let (order, kind) = running(world, task.goal)?;
    let last = match order.event.stage.as_deref() {
        None => LastStage::None,
        Some(stage) if is_finished => LastStage::Finished(stage),
        Some(_) => LastStage::Upset,
    };
    let worker = Worker::of(world, task.worker()?);
    Some(question(kind, &Standpoint { order, last, worker, load: task.load, progress: task.progress }))
}

/// Takes from a routine task what it holds. Work that it has begun on the same thing is carried on.
fn displace(world: &mut World, order: TaskId, rival: TaskId) {
    let Some(goal) = world.find(rival).map(|rival| rival.goal).filter(|goal| !goal.is(&ORDER)) else { return };
    if goal.board_rules().is_some_and(|rules| rules.takes_one) {
        ending::suspend(world, rival);
        let Some(begun) = world.find(rival).map(|rival| rival.progress) else { return };
        let progress = begun.max(world.task(order).progress);
        world.set_progress(order, progress, None);
    }
    world.upset(rival);
}

fn begin_stage(world: &mut World, id: OrderId, task: TaskId, name: &str, plan: &Plan) {
    let now = world.now();
    let Some(order) = world.part_mut::<Orders>().running.get_mut(&id) else { return };
    if order.event.stage.replace(name.into()).as_deref() != Some(name) {
        order.stage_began = now;
    }
    (order.task, order.station) = (Some(task), plan.steps.back().map_or(order.station, |step| step.at));
    if let OrderTarget::Building(site) = order.target
        && plan.steps.iter().all(|step| step.does(&LINGER))
    {
        world.stir(Stir::Crowded(site));
    }
}

fn ended(world: &mut World, goal: Goal, ending: Ending) {
    if let (Ending::HeldUp(why), Some((order, _))) = (ending, running(world, goal)) {
        let at = order.station;
        world.note(Tone::Trouble, why.in_words(world, walk::to(at)), Some(at));
    }
    if let Some(id) = order_of(goal) {
        conclude(world, id, if ending == Ending::WorkerGone { OrderResult::WorkerGone } else { OrderResult::Failed });
    }
}

/// Records the end of an order, unless it has ended already.
fn conclude(world: &mut World, id: OrderId, result: OrderResult) {
    let Some(Order { event, .. }) = world.part_mut::<Orders>().running.remove(&id) else { return };
    let verb = kinds::named(&event.kind).map_or("Order", OrderKind::title).to_lowercase();
    let worker = event.worker.as_deref().unwrap_or_default();
    let mut news = format!("{worker}'s order to {verb} {} at {}: {}", event.what, event.at, result.in_words());
    if result == OrderResult::Done {
        world.colony.count_done(ORDER.key);
    } else {
        news += &format!(" (stage: {})", event.stage.as_deref().unwrap_or("start"));
    }
    let tone = if matches!(result, OrderResult::Done | OrderResult::Cancelled) { Tone::Notable } else { Tone::Trouble };
    world.note(tone, news + ".", Some(event.at));
    world.part_mut::<Orders>().add_ended(OrderEvent { result, ..event });
}

fn job(world: &World, goal: Goal) -> Job {
    Job::new(
        &ORDER,
        running(world, goal).map_or(world.defs.rules.haul_work, |(order, kind)| kind.work(world, order.target)),
    )
}

fn what(world: &World, task: &Task) -> String {
    running(world, task.goal).map(|(order, kind)| format!("{} {}", kind.title(), order.event.what)).unwrap_or_default()
}

fn doing(world: &World, task: &Task) -> String {
    match task.plan.next_deed() {
        Some(deed) if deed.is(&LINGER) => "waiting".into(),
        None if task.worker().is_some_and(|unit| world.body(unit).passenger.is_some()) => "rescuing".into(),
        None if task.goods_in_play() == 0 => "walking".into(),
        _ => words::doing_by_plan(world, task),
    }
}

pub fn audit(world: &World) -> Result<(), Fault> {
    let orders = &world.part::<Orders>().running;
    for (&id, order) in orders {
        let is_carried_out = order.task.and_then(|task| world.find(task)).is_some_and(|task| task.goal == goal(id));
        require!(is_carried_out, "the order to {} has no task", order.event.kind);
    }
    require!(world.those(|task: &Task| task.goal.is(&ORDER)).len() == orders.len(), "an order goes on after its end");
    Ok(())
}
