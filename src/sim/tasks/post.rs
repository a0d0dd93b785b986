//! Keeps the board true: one unstarted task for each goal that wants a worker.

use crate::sim::{
    plans::{self, Outlook},
    world::{Effort, Goal, Lane, Plan, Status, Stir, Subject, TaskId, Tone, Why, World},
};

/// Posts, updates or withdraws the unstarted task for a goal.
pub fn review(world: &mut World, goal: Goal) {
    let unstarted = merge_unstarted(world, goal);
    let takes_one = matches!(goal, Goal::Gather(_) | Goal::Build(_) | Goal::Demolish(_));
    if takes_one && world.board().towards(goal).any(|pinned| pinned.running) {
        return;
    }
    let held = unstarted.and_then(|id| world.task(id).plan.room());
    // Its own reservation must not count against it.
    unstarted.into_iter().for_each(|id| world.set_plan(id, Plan::default()));
    let (status, plan) = match plans::outlook(world, goal, held) {
        Outlook::Needless => return unstarted.into_iter().for_each(|id| world.remove_task(id)),
        Outlook::Ready(plan) => (Status::Open, plan),
        Outlook::Wait(why) => (Status::Waiting(why), Plan::default()),
    };
    let id = unstarted.unwrap_or_else(|| post(world, goal, status));
    world.set_plan(id, plan);
    if let (Goal::Fetch(to, _), Status::Waiting(Why::NoGoods(item))) = (goal, status) {
        // Whether it has a share is settled for all fetches together.
        world.stir(Stir::Item(item));
        if world.task(id).status == Status::Open && world.task(id).share.count == world.room(to, item) {
            return;
        }
    }
    set_status(world, id, status);
}

/// The same, forgetting any room that its task holds, since there may be better now.
pub fn review_afresh(world: &mut World, goal: Goal) {
    world.board().unstarted(goal).into_iter().for_each(|id| world.set_plan(id, Plan::default()));
    review(world, goal);
}

pub fn review_lane(world: &mut World, lane: Lane) {
    for id in world.board().lanes.sorted(lane) {
        let goal = world.find(id).map(|task| task.goal);
        goal.into_iter().for_each(|goal| review_afresh(world, goal));
    }
}

pub fn set_status(world: &mut World, id: TaskId, status: Status) {
    if world.task(id).status == status {
        return;
    }
    // One notice for the first to get stuck speaks for all that follow.
    let is_news = match status {
        Status::Waiting(Why::NoRoom(item)) => !world.board().lanes.has(Lane::NoRoom(item)),
        Status::Waiting(Why::WornOut) => true,
        _ => false,
    };
    world.edit_task(id, |task| task.status = status);
    if is_news {
        let task = world.task(id);
        let (at, why) = (task.at, plans::explain(world, &task).1.unwrap_or_default());
        let text = match task.goal {
            Goal::Shift(building) => format!("{}: {why}", world.defs[world.building(building).kind].name),
            _ => why,
        };
        drop(task);
        world.note(Tone::Trouble, text, Some(at));
    }
}

/// A wait is left for [`set_status`] to begin, since it may be news.
fn post(world: &mut World, goal: Goal, status: Status) -> TaskId {
    let (job, at) = plans::job_for(world, goal);
    let urgent = world.board().towards(goal).any(|pinned| world.task(pinned.task).urgent)
        || matches!(goal.subject(), Some(Subject::Building(id)) if world.building(id).urgent);
    let id = if status == Status::Open { world.post_as(goal, job, at, status) } else { world.post(goal, job, at) };
    if urgent {
        world.edit_task(id, |task| task.urgent = true);
    }
    id
}

/// A suspended task may meet the one that was posted after it. It takes that one in.
fn merge_unstarted(world: &mut World, goal: Goal) -> Option<TaskId> {
    let unstarted = world.board().towards(goal).filter(|pinned| !pinned.running).map(|pinned| pinned.task);
    let all: smallvec::SmallVec<[TaskId; 2]> = unstarted.collect();
    let kept = *all.iter().max_by_key(|&&id| all.len() > 1 && world.task(id).last_worker.is_some())?;
    for other in all.into_iter().filter(|&other| other != kept) {
        let (progress, urgent) = (world.task(other).progress, world.task(other).urgent);
        world.remove_task(other);
        world.edit_task(kept, |task| {
            task.progress = Effort(task.progress.0.saturating_add(progress.0));
            task.urgent |= urgent;
        });
    }
    Some(kept)
}
