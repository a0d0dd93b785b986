//! What spans the features, in words and rows: for the screen, and for reports.

mod alerts;
mod chronicle;
mod colonist;
mod effects;
mod fixes;
mod flows;
mod guide;
mod idleness;
mod jobs;
mod look;
mod means;

mod person;
mod remedy;
mod report;
mod room;

pub use alerts::{Alert, alerts};
pub use chronicle::{chronicle, score, verdict};
pub use colonist::{QueueLine, colonist, day_state, doing, is_quiet_night, queue};
pub use effects::{effects_on, rates_in_words};
pub use fixes::{remedy_at, remedy_for_job, remedy_for_perils_at, remedy_for_unit};
pub use flows::{FlowView, flows};
pub use guide::{NextStep, next_step, next_steps};
pub use jobs::{JobCounts, JobView, job, job_count, job_counts, jobs_from};
pub use look::{building_state, look};
pub use person::{ailments_of, epilogue, why_never, wish_of};
pub use remedy::Remedy;
pub use report::Report;
