//! Who does what, and why a job is stuck.

use std::{collections::BTreeSet, ops::Range};

use ratatui::text::{Line, Span};

use crate::{
    defs::Action,
    sim::{
        Command,
        core::{Standing, World},
        views::{self, JobView},
    },
    ui::{
        bars::Hint,
        fix,
        seat::Seat,
        table::{Column, Cursor, Flow, Listing, Row, columns},
        theme,
    },
};

pub struct Jobs;

fn job_at(world: &World, row: usize) -> Option<JobView> {
    views::jobs_from(world, row).next().map(|id| views::job(world, id))
}

fn who_or_why(world: &World, job: &JobView) -> String {
    let who = job.worker.map(|unit| format!("{}, {}.", world.unit(unit).name, views::doing(world, unit)));
    who.or(job.why.clone()).unwrap_or_default()
}

impl Listing for Jobs {
    fn title(&self, world: &World) -> String {
        format!("Jobs ({})", self.len(world))
    }

    fn columns(&self, _: &World) -> Vec<Column> {
        columns([("State", 8), ("Job", 24), ("Where", 7), ("Who, or why not", 0)])
    }

    fn len(&self, world: &World) -> usize {
        views::job_count(world)
    }

    fn rows(&self, world: &World, range: Range<usize>) -> Vec<Row> {
        let row = |job: JobView| {
            let state = match job.standing {
                Standing::Stuck => "stuck",
                Standing::Running => "running",
                Standing::Waiting => "waiting",
            };
            let flag = Span::styled(if job.urgent { "!" } else { "" }, theme::KEY);
            let state = Line::from(vec![Span::styled(state, theme::of_standing(job.standing)), flag]);
            vec![
                state,
                job.what.clone().into(),
                Line::styled(job.at.to_string(), theme::DIM),
                who_or_why(world, &job).into(),
            ]
        };
        views::jobs_from(world, range.start).take(range.len()).map(|id| row(views::job(world, id))).collect()
    }

    fn hints(&self, _: &World) -> Vec<Hint> {
        vec![(Action::Confirm, "Go there"), (Action::Urgent, "Urgent"), (Action::Fix, "Fix")]
    }

    fn act(&mut self, action: Action, at: Cursor, world: &World, seat: &mut Seat) -> Flow {
        match (action, job_at(world, at.row)) {
            (Action::Confirm, Some(job)) => Flow::Show(job.at),
            (Action::Fix, Some(job)) => {
                seat.cursor = job.at;
                fix::apply(views::remedy_for_job(world, job.id), world, seat)
            }
            _ => Flow::Pass,
        }
    }

    fn takes_many(&self) -> bool {
        true
    }

    /// They are all flagged, unless they all are already.
    fn act_on_all(&mut self, action: Action, _: Cursor, rows: &[usize], world: &World, seat: &mut Seat) -> Flow {
        let Some(&first) = rows.first().filter(|_| action == Action::Urgent) else { return Flow::Pass };
        let listed = (first..).zip(views::jobs_from(world, first)).take_while(|(row, _)| Some(row) <= rows.last());
        let chosen = listed.filter(|(row, _)| rows.binary_search(row).is_ok());
        let jobs: Vec<_> = chosen.map(|(_, id)| views::job(world, id)).collect();
        let urgent = !jobs.iter().all(|job| job.urgent);
        let tiles: BTreeSet<_> = jobs.iter().filter(|job| job.urgent != urgent).map(|job| job.posted_at).collect();

        // A building's jobs are flagged together, so each is asked for once.
        let mut buildings = BTreeSet::new();
        for at in tiles {
            let command = Command::Urgent(at.into(), urgent);
            let is_first = world.building_at(at).is_none_or(|id| buildings.insert(id));
            if is_first && (rows.len() == 1 || command.check(world).is_ok()) {
                seat.command(world, &command);
            }
        }
        Flow::Stay
    }

    fn above(&self, world: &World) -> Vec<Line<'static>> {
        let key = world.defs.keys.label(Action::Gather);
        Vec::from_iter((self.len(world) == 0).then(|| format!("No work waits. Mark trees or rock with {key}.").into()))
    }

    fn below(&self, world: &World, at: Cursor) -> Option<Line<'static>> {
        job_at(world, at.row).map(|job| {
            format!(
                "{}: {}{}",
                job.what,
                who_or_why(world, &job),
                fix::offer(world, views::remedy_for_job(world, job.id))
            )
            .into()
        })
    }
}
