//! The colony in words and rows, for the screen and for reports.

mod alerts;
mod chronicle;
mod doing;
mod guide;
mod jobs;
mod look;
mod people;
mod remedy;
mod report;

pub use alerts::{Alert, alerts};
pub use chronicle::{chronicle, score, verdict};
pub use doing::doing;
pub use guide::{NextStep, next_steps};
pub use jobs::{JobCounts, JobView, job, job_count, job_counts, job_name, jobs_from};
pub use look::{building_state, look, omen_area};
pub use people::{QueueLine, colonist, day_state, desperation, is_quiet_night, queue};
pub use remedy::{Remedy, remedy_at, remedy_for_job, remedy_for_unit};
pub use report::Report;
