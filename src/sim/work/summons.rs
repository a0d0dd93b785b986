//! Work that does not wait for someone to be idle and on duty, but calls the nearest who is able.

use hecs::Ref;

use super::{
    assign, duty, ending, nearest, posting, queue,
    safety::{self, NoWay},
};
use crate::sim::{
    core::{
        Hindrance, Hold, Hours, Rank, Standing, Status, Stir, Task, TaskId, UnitId, Urgency, Wakes, Why, WhyKind, World,
    },
    map::Reach,
};

/// An open job has called for someone, and nobody could come.
pub static NOBODY_FREE: WhyKind =
    WhyKind::new("nobody_free", Standing::Waiting, Wakes::Soon, |_, _, _| "Nobody is free to come just now.".into());

pub static TOO_LATE: WhyKind = WhyKind::new("too_late", Standing::Stuck, Wakes::Soon, |_, _, _| {
    "Nobody who is free could get there in time.".into()
});

/// The ways of so many are tried, the nearest first.
const MOST_TRIED: usize = 3;

/// Calls someone to each open job that a life depends on, that with the least time left first.
pub fn to_vital_work(world: &mut World) {
    let mut jobs = Vec::new();
    for (&goal, &due) in &world.colony.vital {
        jobs.extend(world.board().unstarted(goal).map(|task| (due, task)));
    }
    jobs.sort_unstable();
    for (_, id) in jobs {
        if is_open(world, id) && !call(world, id) {
            assign::offer_to_the_idle(world, id);
        }
    }
}

/// Finds a unit for an open task.
pub fn offer(world: &mut World, id: TaskId) {
    if !is_open(world, id) {
        return;
    }
    let goal = world.task(id).goal;
    if world.is_vital(goal) {
        world.stir(Stir::Summons);
    } else if goal.board_rules().is_none_or(|rules| !rules.summons) {
        assign::offer_to_the_idle(world, id);
    } else if !call(world, id) {
        posting::set_status(world, id, Status::Waiting(Why::of(&NOBODY_FREE)));
    }
}

fn is_open(world: &World, id: TaskId) -> bool {
    world.find(id).is_some_and(|task| task.status == Status::Open)
}

/// Returns whether someone has come, or it is known why nobody can.
fn call(world: &mut World, id: TaskId) -> bool {
    let chosen = choose(world, &world.task(id));
    match chosen {
        Some(Ok(unit)) => assign::start(world, unit, id),
        Some(Err(why)) => ending::wait(world, id, why),
        None => return false,
    }
    true
}

/// The nearest who has a safe way there, in time. Failing that, one who must first see to something else.
fn choose(world: &World, task: &Task) -> Option<Result<UnitId, Why>> {
    let (rank, due) = (task.goal.rank(world), world.colony.vital.get(&task.goal));
    let (mut tried, mut delayed, mut why_not) = (Vec::new(), None, None);
    while tried.len() < MOST_TRIED
        && let Some(worker) = nearest::colonist(world, task.at, &|worker| {
            !tried.contains(&worker.id) && may_come(world, task, rank, worker.id)
        })
    {
        tried.push(worker.id);
        match safety::way(world, worker, rank.nerve, task.at, Reach::Beside) {
            Ok(route) if due.is_none_or(|&due| world.now() + worker.time_along(world, &route) <= due) => {
                return Some(Ok(worker.id));
            }
            Ok(_) => why_not = Some(Why::of(&TOO_LATE)),
            Err(NoWay::Hindered(Hindrance::First(_))) => delayed = delayed.or(Some(worker.id)),
            Err(NoWay::Blocked(why) | NoWay::Hindered(Hindrance::Wait(why))) => why_not = Some(why),
            Err(NoWay::Unreachable) => {}
        }
    }
    delayed.map(Ok).or(why_not.map(Err))
}

fn may_come(world: &World, job: &Task, rank: Rank, unit: UnitId) -> bool {
    let is_nearly_done =
        |task: Ref<Task>| (task.goal.kind.hold)(world, &task, unit, Hours::ALWAYS_AT_WORK) == Hold::Finishing;
    queue::would_take_up(world, unit, rank)
        && duty::is_able(world, unit, job)
        && (rank.urgency == Urgency::Urgent || !world.task_of(unit).is_some_and(is_nearly_done))
}
