//! Work that does not wait for someone to be idle and on duty, but calls the nearest who is able.

use hecs::Ref;

use super::{
    assign, duty, ending, nearest, posting, queue,
    safety::{self, NoWay},
};
use crate::{
    defs::Ticks,
    sim::{
        core::{
            Hindrance, Hold, Hours, Plan, Planner, Rank, Situation, Standing, Status, Stir, Task, TaskId, UnitId,
            Urgency, Wakes, Why, WhyKind, Worker, World,
        },
        map::{Distance, Reach},
    },
};

/// An open job has called for someone, and nobody could come.
pub static NOBODY_FREE: WhyKind =
    WhyKind::new("nobody_free", Standing::Waiting, Wakes::Soon, |_, _, _| "Nobody is free to come just now.".into());

pub static TOO_LATE: WhyKind = WhyKind::new("too_late", Standing::Stuck, Wakes::Soon, |_, _, _| {
    "Nobody who is free could get there in time.".into()
});

/// The ways of so many are tried, the nearest first.
const MOST_TRIED: usize = 3;
/// A quarter of an hour's walk, which someone who bleeds can spare.
const FOR_A_FRIEND: Distance = Distance::steps(30);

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

/// The nearest who has a safe way there, and would live to finish. Failing that, the next best.
fn choose(world: &World, task: &Task) -> Option<Result<UnitId, Why>> {
    let rank = task.goal.rank(world);
    let (mut tried, mut next_best, mut why_not) = (Vec::new(), None, None);
    while tried.len() < MOST_TRIED
        && let Some(worker) =
            next_to_ask(world, task, &|worker| !tried.contains(&worker.id) && may_come(world, task, rank, worker.id))
    {
        tried.push(worker.id);
        match safety::way(world, worker, rank.nerve, task.at, Reach::Beside) {
            Ok(route) if is_too_late(world, task, worker.time_along(world, &route)) => {
                why_not = Some(Why::of(&TOO_LATE))
            }
            Ok(_) => {
                let to_spare = time_to_spare(world, task, worker);
                if to_spare > 0 {
                    return Some(Ok(worker.id));
                }
                next_best = next_best.max(Some((to_spare, worker.id)));
            }
            Err(NoWay::Hindered(Hindrance::First(_))) => next_best = next_best.max(Some((0, worker.id))),
            Err(NoWay::Hindered(hindrance)) => why_not = hindrance.why(),
            Err(NoWay::Blocked(why)) => why_not = Some(why),
            Err(NoWay::Unreachable) => {}
        }
    }
    next_best.map(|(_, unit)| Ok(unit)).or(why_not.map(Err))
}

/// For work on a person, someone who holds them dear comes first, unless that is much farther.
fn next_to_ask(world: &World, task: &Task, may: &dyn Fn(Worker) -> bool) -> Option<Worker> {
    let nearest = nearest::colonist(world, task.at, may)?;
    let Some(patient) = task.goal.unit(world) else { return Some(nearest) };
    let farthest = world.map.walk(nearest.at, task.at).unwrap_or(Distance::ZERO) + FOR_A_FRIEND;
    let is_near =
        |friend: &Worker| world.map.walk_up_to(friend.at, task.at, farthest).is_some_and(|walk| walk <= farthest);
    let friends = (world.hooks.dear_ones)(world, patient).into_iter().map(|friend| Worker::of(world, friend));
    friends.filter(|&friend| world.map.reaches(friend.at, task.at) && may(friend)).find(is_near).or(Some(nearest))
}

/// Work for one unit's life is lost with that life. Work for many may still save the rest.
fn is_too_late(world: &World, task: &Task, walk: Ticks) -> bool {
    task.goal.unit(world).is_some() && world.colony.vital.get(&task.goal).is_some_and(|&due| world.now() + walk > due)
}

/// How many ticks a worker would have left to live once it had done all that the task takes, with no relief meanwhile.
fn time_to_spare(world: &World, task: &Task, worker: Worker) -> i64 {
    let situation = Situation { share: task.share, ..Situation::at_the_start(task.goal, worker) };
    let plan = match task.goal.kind.plan {
        Planner::Reads(planner) => planner(world, &situation).unwrap_or_default(),
        Planner::Acts(_) => Plan::default(),
    };
    i64::from((world.hooks.time_to_live)(world, worker.id).0) - i64::from(worker.time_to_finish(world, &plan).0)
}

fn may_come(world: &World, job: &Task, rank: Rank, unit: UnitId) -> bool {
    let is_nearly_done =
        |task: Ref<Task>| (task.goal.kind.hold)(world, &task, unit, Hours::ALWAYS_AT_WORK) == Hold::Finishing;
    queue::would_take_up(world, unit, rank)
        && duty::is_able(world, unit, job)
        && (rank.urgency == Urgency::Urgent || !world.task_of(unit).is_some_and(is_nearly_done))
}
