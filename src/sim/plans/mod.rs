//! Read-only planners. Each says what a goal needs next, or why it must wait.

pub mod air;
mod build;
pub mod care;
pub mod combat;
pub mod day;
pub mod duty;
mod errand;
mod fetch;
mod gather;
mod goals;
pub mod grid;
mod haul;
pub mod leisure;
pub mod mind;
pub mod need;
pub mod omens;
pub mod orders;
mod outlook;
pub mod queue;
mod raid;
mod shift;
mod state;
mod stoppage;
mod why;
mod worker;

pub use build::{outlook as site_outlook, trapped_by, way_out, would_cut_off};
pub use errand::{has_load_ready, worth_collecting};
pub use fetch::{may_raid, sources_by_rank};
pub use goals::{job_for, outlook, plan};
pub use need::MAKESHIFT;
pub use outlook::Outlook;
pub use state::{bed_under, is_asleep, is_at_leisure, is_in_bed, is_meal};
pub use stoppage::{staff_limit, stoppage};
pub use why::{explain, explain_idle, explain_lack, name_of, no_power};
pub use worker::Worker;
