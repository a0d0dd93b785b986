//! The colony in words and rows, for the screen and for reports.

mod alerts;
mod chronicle;
mod guide;
mod jobs;
mod look;
mod people;
mod remedy;
mod report;

pub use alerts::{Alert, alerts};
pub use chronicle::{chronicle, score, verdict};
pub use guide::{NextStep, next_steps};
pub use jobs::{JobCounts, JobView, doing, job, job_count, job_counts, job_name, jobs_from};
pub use look::{building_state, look, omen_area};
pub use people::{QueueLine, colonist, day_state, desperation, queue};
pub use remedy::{Remedy, remedy_at, remedy_for_job, remedy_for_unit};
pub use report::Report;
