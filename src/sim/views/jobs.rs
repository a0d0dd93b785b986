//! The job list: what each job is, and how it stands.

use crate::sim::{
    map::Pos,
    plans,
    world::{Goal, JobKind, Standing, Stock, Task, TaskId, UnitId, Verb, World},
};

pub struct JobView {
    pub id: TaskId,
    pub kind: JobKind,
    /// "Haul 20 wood".
    pub what: String,
    /// With its worker, if it has one.
    pub at: Pos,
    pub posted_at: Pos,
    pub standing: Standing,
    pub urgent: bool,
    pub worker: Option<UnitId>,
    pub why: Option<String>,
}

pub fn job(world: &World, id: TaskId) -> JobView {
    let task = world.task(id);
    let (standing, why) = plans::explain(world, &task);
    let at = world.task_at(id);
    JobView {
        id,
        kind: task.job.kind,
        what: what(world, &task),
        at,
        posted_at: task.at,
        standing,
        urgent: task.urgent,
        worker: task.worker(),
        why,
    }
}

pub fn job_count(world: &World) -> usize {
    world.board().sections().map(|section| section.2.len()).sum()
}

/// The job list from its `first` row on: stuck jobs, then running ones, then the rest.
pub fn jobs_from(world: &World, mut first: usize) -> impl Iterator<Item = TaskId> {
    world.board().sections().flat_map(move |(_, _, jobs)| {
        let skipped = first.min(jobs.len());
        first -= skipped;
        let rest = jobs.len() - skipped;
        // A section can only be stepped through, so that is done from the nearer end.
        let (from_front, from_back) = if rest < skipped {
            (None, Some(jobs.rev().take(rest).collect::<Vec<_>>()))
        } else {
            (Some(jobs.skip(skipped)), None)
        };
        from_front.into_iter().flatten().chain(from_back.into_iter().flatten().rev())
    })
}

pub fn job_name(world: &World, kind: JobKind) -> &str {
    match kind {
        JobKind::Gather(terrain) => world.defs[terrain].gather.as_ref().map_or("Gather", |gathering| &gathering.job),
        JobKind::Haul => "Haul",
        JobKind::Fetch => "Fetch",
        JobKind::Build => "Build",
        JobKind::Demolish => "Demolish",
        JobKind::Shift => "Staff",
        JobKind::Order => "Order",
        JobKind::Own => "Own affairs",
    }
}

#[derive(Default)]
pub struct JobCounts {
    pub running: usize,
    pub waiting: usize,
    pub stuck: usize,
}

/// By the name of the job.
pub fn job_counts(world: &World) -> Vec<(&str, JobCounts)> {
    let mut sections: Vec<_> = world.board().sections().collect();
    sections.sort_by_key(|section| section.1);
    let mut rows: Vec<(&str, JobCounts)> = Vec::new();
    for (standing, kind, mut jobs) in sections {
        let (name, count) = (job_name(world, kind), jobs.len());
        let row = rows.iter().position(|row| row.0 == name).unwrap_or_else(|| {
            rows.push((name, JobCounts::default()));
            rows.len() - 1
        });
        // Work that nobody is set to do is stuck, although the board holds it open.
        let counts = &mut rows[row].1;
        *match jobs.next().map_or(standing, |first| plans::explain(world, &world.task(first)).0) {
            Standing::Running => &mut counts.running,
            Standing::Waiting => &mut counts.waiting,
            Standing::Stuck => &mut counts.stuck,
        } += count;
    }
    rows
}

/// How many goods the task has in hand and still means to take.
pub(super) fn goods_in_play(task: &Task) -> u32 {
    let to_take =
        task.plan.steps.iter().map(|step| if let Verb::Take(_, goods, _) = step.verb { goods.count } else { 0 });
    to_take.sum::<u32>() + task.load.map_or(0, |load| load.count)
}

pub fn what(world: &World, task: &Task) -> String {
    let (name, defs) = (job_name(world, task.job.kind), &world.defs);
    let building = |id| defs[world.building(id).kind].name.to_lowercase();
    let count = |otherwise| if task.worker().is_some() { goods_in_play(task) } else { otherwise };
    match task.goal {
        Goal::Gather(at) if !world.map.is_seen(at) => format!("{name} in the fog"),
        Goal::Gather(at) => format!("{name} {}", world.terrain(at).name.to_lowercase()),
        Goal::Haul(stock, item) => format!("{name} {} {}", count(world.unclaimed(stock, item)), defs[item].name),
        Goal::Fetch(stock @ Stock::Bay(id, _), item) => {
            format!("{name} {} {} to {}", count(world.room(stock, item)), defs[item].name, building(id))
        }
        Goal::Fetch(..) | Goal::Stow => {
            format!("{name} {}", defs.list_goods(task.load.map(|load| (load.item, load.count))))
        }
        Goal::Build(id) | Goal::Demolish(id) | Goal::Shift(id) => format!("{name} {}", building(id)),
        Goal::Walk(to) => format!("Walk to {to}"),
        Goal::Need(need, _) => defs[need].remedy.to_string(),
        Goal::Attend(_) | Goal::Stroll(_) => "Pass the time".into(),
        Goal::Order(id) => {
            let event = world.colony.orders.running.get(&id).map(|order| &order.event);
            let words =
                event.and_then(|event| Some(format!("{} {}", plans::orders::kind(&event.kind)?.title(), event.what)));
            words.unwrap_or_default()
        }
        Goal::Leave => "Go back underground".into(),
        Goal::Heal => "Get well".into(),
        Goal::Fight => "Defend the colony".into(),
        Goal::Flee => "Keep out of danger".into(),
        Goal::Raid => "Raid".into(),
    }
}
