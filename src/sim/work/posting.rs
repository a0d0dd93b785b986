//! Keeps the board true: one unstarted task for each goal that wants a worker.

use smallvec::SmallVec;

use crate::sim::core::{
    Effort, Goal, JobTag, NoPlan, Plan, Standing, Status, Stir, Target, Task, TaskId, UNREACHABLE, Wakes, Why, WhyKind,
    World,
};

pub static ORDERED: WhyKind = WhyKind::new("ordered", Standing::Waiting, Wakes::WithItsTarget, |_, _, _| {
    "Someone has been ordered to do it.".into()
});

/// Posts, updates or withdraws the unstarted task for a goal.
pub fn review(world: &mut World, goal: Goal) {
    let Some(rules) = goal.board_rules() else { return };
    let unstarted = merge_unstarted(world, goal);
    if rules.takes_one && world.board().towards(goal).any(|posting| posting.running) {
        return;
    }
    let mut reserved = None;
    if let Some(id) = unstarted {
        reserved = world.task(id).plan.reserved();
        // Its own reservation must not count against it.
        world.set_plan(id, Plan::default());
    }
    let (status, plan) = match (rules.review)(world, goal, reserved) {
        Ok(_) if rules.takes_one && world.ledger().is_kept(goal.about) => {
            (Status::Waiting(Why::of(&ORDERED)), Plan::default())
        }
        Ok(plan) => (Status::Open, plan),
        Err(NoPlan::Wait(why)) => (Status::Waiting(why), Plan::default()),
        Err(NoPlan::Needless) => {
            if let Some(id) = unstarted {
                world.remove_task(id);
            }
            return;
        }
    };
    if let Some((id, why)) = unstarted.and_then(|id| Some((id, reason_that_stands(world, id, status)?))) {
        return (why.kind.began)(world, id, why);
    }
    let id = unstarted.unwrap_or_else(|| post(world, goal, status));
    if matches!(goal.about, Target::Unit(_)) && goal.about.position(world) != Some(world.task(id).at) {
        world.set_goal(id, goal);
    }
    world.set_plan(id, plan);
    if matches!(status, Status::Waiting(why) if why.kind.wakes == Wakes::WithAShare)
        && let Some((stock, item)) = goal.goods()
    {
        // Who has a share is settled for all together.
        world.stir(Stir::Item(item));
        if world.task(id).status == Status::Open && world.task(id).share.count == world.space(stock, item) {
            return;
        }
    }
    set_status(world, id, status);
}

/// What a worker found in a job's way, if a review would open the job although that is still so.
fn reason_that_stands(world: &World, id: TaskId, reviewed: Status) -> Option<Why> {
    let would_open = !matches!(reviewed, Status::Waiting(why) if why.kind.wakes != Wakes::WithAShare);
    let task = world.task(id);
    task.why().filter(|why| would_open && (why.kind.still_holds)(world, &task))
}

/// Reviews each job with a tag, forgetting any space that it holds, since there may be better now.
pub fn review_all(world: &mut World, tag: JobTag) {
    for id in world.board().jobs.sorted(tag) {
        let Some(goal) = world.find(id).map(|task| task.goal) else { continue };
        if let Some(unstarted) = world.board().unstarted(goal) {
            world.set_plan(unstarted, Plan::default());
        }
        review(world, goal);
    }
}

pub fn set_status(world: &mut World, id: TaskId, status: Status) {
    if world.task(id).status == status {
        return;
    }
    world.edit_task(id, |task| task.status = status);
    if let Status::Waiting(why) = status {
        (why.kind.began)(world, id, why);
    }
}

/// A wait is left for [`set_status`] to begin, since it may be news.
fn post(world: &mut World, goal: Goal, status: Status) -> TaskId {
    let is_urgent = world.board().towards(goal).any(|posting| world.task(posting.task).urgent)
        || goal.building(world).is_some_and(|id| world.building(id).urgent);
    let id = world.post(goal, if status == Status::Open { status } else { Status::Waiting(Why::of(&UNREACHABLE)) });
    if is_urgent {
        world.edit_task(id, |task| task.urgent = true);
    }
    id
}

/// A suspended task may meet the one that was posted after it. It takes that one in.
fn merge_unstarted(world: &mut World, goal: Goal) -> Option<TaskId> {
    let unstarted = world.board().towards(goal).filter(|posting| !posting.running);
    let all: SmallVec<[TaskId; 2]> = unstarted.map(|posting| posting.task).collect();
    if all.len() < 2 {
        return all.first().copied();
    }
    let kept = *all.iter().max_by_key(|&&id| world.task(id).last_worker.is_some())?;
    for other in all.into_iter().filter(|&other| other != kept) {
        let Task { progress, urgent, .. } = *world.task(other);
        world.remove_task(other);
        world.edit_task(kept, |task| {
            task.progress = Effort(task.progress.0.saturating_add(progress.0));
            task.urgent |= urgent;
        });
    }
    Some(kept)
}
