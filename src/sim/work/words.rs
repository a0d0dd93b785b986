//! Tasks in words: what a worker is doing, and why a job is not being done.

use super::duty::{self, NoHands};
use crate::sim::core::{Job, Standing, Status, Step, Target, Task, Verb, Why, World};

pub const IDLE: &str = "idle";

/// What the plan's next deed calls itself, if it has one.
pub fn next_deed(world: &World, task: &Task) -> Option<String> {
    let deed = task.plan.next_deed()?;
    Some((deed.kind.doing)(world, task, deed))
}

/// "20 wood": what a task has in hand and still means to take.
pub fn goods_in_play(world: &World, task: &Task) -> Option<String> {
    let to_take = |step: &Step| if let Verb::Take(_, goods, _) = step.verb { Some(goods) } else { None };
    let goods = task.load.or_else(|| task.plan.steps.iter().find_map(to_take))?;
    Some(world.defs.list_goods([(goods.item, task.goods_in_play())]))
}

/// The next deed or, without one, the carrying.
pub fn doing_by_plan(world: &World, task: &Task) -> String {
    doing_or_carrying(world, task, "hauling")
}

pub fn doing_or_carrying(world: &World, task: &Task, verb: &str) -> String {
    match (next_deed(world, task), goods_in_play(world, task)) {
        (Some(deed), _) => deed,
        (None, Some(goods)) => format!("{verb} {goods}"),
        (None, None) => "returning".into(),
    }
}

/// "kitchen".
pub fn building_name(world: &World, target: Target) -> String {
    target.building(world).map_or("building".into(), |id| world.def_of(id).name.to_lowercase())
}

/// "Build kitchen".
pub fn title_and_building(world: &World, task: &Task) -> String {
    format!("{} {}", title(world, task), building_name(world, task.goal.about))
}

pub fn title<'a>(world: &'a World, task: &Task) -> &'a str {
    task.job.map_or("", |job| job.title(&world.defs))
}

pub fn item_name(world: &World, why: Why) -> &str {
    why.item().map_or("goods", |item| &world.defs[item].name)
}

/// How a job stands, and why it is not being worked.
pub fn explain(world: &World, task: &Task) -> (Standing, Option<String>) {
    let (standing, why) = match (task.status, task.job) {
        (Status::Waiting(why), _) => (why.kind.standing, why.in_words(world, task.goal)),
        (Status::Open, _) if world.is_vital(task.goal) => {
            (Standing::Waiting, "A life depends on it, but nobody who could come is free.".into())
        }
        (Status::Open, Some(job)) => explain_open(world, job),
        (Status::Running(_), _) | (Status::Open, None) => return (task.standing(), None),
    };
    (standing, Some(why))
}

fn explain_open(world: &World, job: Job) -> (Standing, String) {
    let work = &world.defs[job.work].name;
    match duty::no_hands_for(world, job) {
        Some(NoHands::WrongTypes) => (Standing::Stuck, "Nobody in the crew is of a type that works here.".into()),
        Some(NoHands::Unwilling) => (Standing::Stuck, format!("Nobody does {work} work.")),
        Some(NoHands::NoHours) => {
            (Standing::Stuck, format!("The timetable gives no work hours to anyone who does {work} work."))
        }
        None if world.crew().idle.listed() == 0 && world.board().sections().all(|jobs| jobs.0 != Standing::Running) => {
            (Standing::Waiting, "Nobody is at work just now.".into())
        }
        None => (Standing::Waiting, format!("Waits for someone on duty and free to do {work} work.")),
    }
}
