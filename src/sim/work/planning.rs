//! Plans a task for its worker, and acts on what the planner says.

use super::{
    assign, ending, posting,
    safety::{self, WAIT},
};
use crate::{
    defs::Ticks,
    sim::{
        core::{
            Doer, Ending, Goal, Hindrance, Labour, NoPlan, Plan, Planner, Situation, Step, Stir, Task, TaskId, Then,
            UNREACHABLE, UnitId, Verb, Why, Worker, World,
        },
        map::Pos,
    },
};

/// Plans a task afresh, whether or not it has a worker.
pub fn replan(world: &mut World, id: TaskId) {
    let Some((goal, worker)) = world.find(id).map(|task| (task.goal, task.worker())) else { return };
    match worker {
        Some(unit) => plan(world, id, unit, false),
        None if goal.board_rules().is_some() => posting::review(world, goal),
        None => ending::abandon(world, id),
    }
}

/// Decides what follows a task's last step.
pub fn carry_on(world: &mut World, id: TaskId) {
    let Some(task) = world.find(id).filter(|task| task.plan.steps.is_empty()) else { return };
    let Some(unit) = task.worker() else { return };
    let then = (task.goal.kind.then)(world, &task, unit);
    drop(task);
    match then {
        Then::PlanAgain => plan(world, id, unit, true),
        Then::End => wind_up(world, id),
    }
}

/// What a unit would come to if it took up a goal of its own.
pub enum Prospect {
    Impossible,
    /// It is possible, and must be planned again once the unit has let go of what it holds.
    PlanAfterLettingGo,
    Planned(Plan),
}

pub fn prospect(world: &World, unit: UnitId, goal: Goal) -> Prospect {
    let Planner::Reads(planner) = goal.kind.plan else { return Prospect::PlanAfterLettingGo };
    let (worker, current) = (Worker::of(world, unit), world.task_of(unit));
    let load = current.as_ref().and_then(|task| task.load);
    let plan = match planner(world, &Situation { load, ..Situation::at_the_start(goal, worker) }) {
        Ok(plan) if is_within_reach(world, worker.at, &plan) => plan,
        _ => return Prospect::Impossible,
    };
    if current.is_some_and(|task| letting_go_matters(&task, &plan)) {
        Prospect::PlanAfterLettingGo
    } else {
        Prospect::Planned(plan)
    }
}

/// Whether the end of the current task could free a seat or nearer goods, or take away a load that the plan counts on.
fn letting_go_matters(current: &Task, plan: &Plan) -> bool {
    let takes_goods = |plan: &Plan| plan.steps.iter().any(|step| matches!(step.verb, Verb::Take(..)));
    current.plan.place.is_some()
        || takes_goods(plan) && current.goods_in_play() > 0
        || current.load.is_some() && plan.next_deed().is_some()
}

pub fn is_within_reach(world: &World, from: Pos, plan: &Plan) -> bool {
    plan.steps.iter().all(|step| world.map.reaches(from, step.at))
}

fn plan(world: &mut World, id: TaskId, unit: UnitId, is_finished: bool) {
    let reserved = world.task(id).plan.reserved();
    world.set_plan(id, Plan::default());
    world.pause(unit);
    let Task { goal, load, progress, share, .. } = *world.task(id);
    let worker = Worker::of(world, unit);
    if goal.kind.job.is_none() {
        // It may have been roused from its bed.
        world.stir(Stir::Rouse(unit));
    }
    let planned = match goal.kind.plan {
        Planner::Reads(planner) => planner(world, &Situation { goal, worker, load, progress, share, reserved }),
        Planner::Acts(planner) => planner(world, id, is_finished),
    };
    match planned {
        Ok(plan) if is_within_reach(world, worker.at, &plan) => set_out(world, id, worker, plan),
        _ if load.is_some() => stow(world, id),
        Ok(_) => {
            // The worker is cut off, but others may not be.
            ending::wait(world, id, Why::of(&UNREACHABLE));
            world.stir(Stir::Upset(id));
        }
        Err(NoPlan::Needless) => ending::end(world, id, Ending::Over),
        Err(NoPlan::Wait(why)) => ending::wait(world, id, why),
    }
}

/// For a task of the unit's own that has just been given to it.
pub(super) fn follow(world: &mut World, id: TaskId, unit: UnitId, plan: Plan) {
    world.stir(Stir::Rouse(unit));
    set_out(world, id, Worker::of(world, unit), plan);
}

fn set_out(world: &mut World, id: TaskId, worker: Worker, plan: Plan) {
    let hindrance = hindrance(world, &world.task(id), worker, &plan);
    match hindrance {
        Some(hindrance) => give_way(world, Doer { unit: worker.id, task: id }, hindrance),
        None => {
            world.set_plan(id, plan);
            world.wake_in(worker.id, Ticks(1));
        }
    }
}

/// It spares a job's worker a false start. The runner checks each walk besides, whatever the goal.
fn hindrance(world: &World, task: &Task, worker: Worker, plan: &Plan) -> Option<Hindrance> {
    let rules = task.goal.board_rules().filter(|_| task.load.is_none())?;
    let can_be_put_off = !rules.summons && !world.is_vital(task.goal);
    let first = || (world.hooks.comes_first)(world, worker, plan).map(Hindrance::First);
    safety::hindrance(world, worker, plan).or_else(|| if can_be_put_off { first() } else { None })
}

/// A job waits, or an order ends. A unit's own affair has no board to wait on, so the unit waits.
pub(super) fn give_way(world: &mut World, Doer { unit, task }: Doer, hindrance: Hindrance) {
    let goal = world.task(task).goal;
    match hindrance {
        Hindrance::First(first) => _ = assign::give(world, unit, first),
        Hindrance::OutOfRange(why, at) if is_a_source(world, task, at) => {
            world.set_out_of_range(at, true);
            // Other goods may do, unless the task is about these very ones.
            if world.task(task).at == at {
                give_way(world, Doer { unit, task }, Hindrance::Wait(why))
            } else {
                world.upset(task)
            }
        }
        Hindrance::Wait(why) | Hindrance::OutOfRange(why, _) if goal.kind.job.is_some() => {
            ending::hold_up(world, task, why)
        }
        Hindrance::Wait(_) | Hindrance::OutOfRange(..) => _ = assign::give(world, unit, Goal::of(&WAIT)),
    }
}

fn is_a_source(world: &World, task: TaskId, at: Pos) -> bool {
    let takes_from_there = |step: &Step| step.at == at && matches!(step.verb, Verb::Take(..));
    !world.colony.out_of_range.contains(&at) && world.task(task).plan.steps.front().is_some_and(takes_from_there)
}

/// Ends a task, once any load has been seen to.
pub fn wind_up(world: &mut World, id: TaskId) {
    if world.task(id).load.is_some() { stow(world, id) } else { ending::end(world, id, Ending::Over) }
}

/// A load left in hand goes on to storage. Whoever does not work for the colony just drops it.
fn stow(world: &mut World, id: TaskId) {
    let (goal, worker) = (world.task(id).goal, world.task(id).worker());
    if !worker.is_some_and(|unit| world.is::<Labour>(unit)) {
        return ending::abandon(world, id);
    }
    world.set_plan(id, Plan::default());
    world.set_goal(id, Goal::of(world.hooks.stow));
    (goal.kind.ended)(world, goal, Ending::Over);
    replan(world, id);
}
