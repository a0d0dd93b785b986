//! The job list: what each job is, and how it stands.

use crate::sim::{
    core::{Standing, TaskId, UnitId, World},
    map::Pos,
    work::words,
};

pub struct JobView {
    pub id: TaskId,
    /// The key of the kind of goal that it is listed as.
    pub kind: &'static str,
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
    let (standing, why) = words::explain(world, &task);
    let at = world.task_at(id);
    JobView {
        id,
        kind: task.job.map_or(task.goal.kind, |job| job.listed_as).key,
        what: (task.goal.kind.what)(world, &task),
        at,
        posted_at: task.at,
        standing,
        urgent: task.urgent || world.is_vital(task.goal),
        worker: task.worker(),
        why,
    }
}

pub fn job_count(world: &World) -> usize {
    world.board().sections().map(|section| section.1.len()).sum()
}

/// The job list from its `first` row on: stuck jobs, then running ones, then the rest.
pub fn jobs_from(world: &World, mut first: usize) -> impl Iterator<Item = TaskId> {
    world.board().sections().flat_map(move |(_, jobs)| {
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

#[derive(Default)]
pub struct JobCounts {
    pub running: usize,
    pub waiting: usize,
    pub stuck: usize,
}

/// By the name of the job.
pub fn job_counts(world: &World) -> Vec<(&str, JobCounts)> {
    let mut sections = Vec::new();
    for (_, mut jobs) in world.board().sections() {
        let count = jobs.len();
        let Some(first) = jobs.next().map(|first| world.task(first)) else { continue };
        let place = first.job.map(|job| (job.listed_as, job.terrain));
        // Work that nobody is set to do is stuck, although the board holds it open.
        sections.push((place, words::title(world, &first), words::explain(world, &first).0, count));
    }
    sections.sort_by_key(|&(place, ..)| place);
    let mut rows: Vec<(&str, JobCounts)> = Vec::new();
    for (_, title, standing, count) in sections {
        let row = rows.iter().position(|row| row.0 == title).unwrap_or(rows.len());
        if row == rows.len() {
            rows.push((title, JobCounts::default()));
        }
        let counts = &mut rows[row].1;
        match standing {
            Standing::Running => counts.running += count,
            Standing::Waiting => counts.waiting += count,
            Standing::Stuck => counts.stuck += count,
        }
    }
    rows
}
