//! The colony in words and rows, for the screen and for reports.

mod alerts;
mod jobs;
mod look;
mod people;
mod remedy;
mod report;

pub use alerts::{Alert, NextStep, alerts, next_step};
pub use jobs::{JobCounts, JobView, doing, job, job_count, job_counts, job_name, jobs_from};
pub use look::{building_state, look};
pub use people::{QueueLine, colonist, day_state, desperation, queue};
pub use remedy::{Remedy, remedy_at, remedy_for_job, remedy_for_unit};
pub use report::Report;
