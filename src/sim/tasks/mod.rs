//! The runner: one function each to post, assign, run, suspend and end a task.

mod assign;
mod choice;
mod conclusion;
mod end;
pub mod orders;
mod post;
mod run;
mod stage;

pub use assign::{carry_on, engage, give, offer, replan};
pub use choice::preferred;
pub use end::{abandon, dismiss, suspend};
pub use post::{review, review_afresh, review_lane, set_status};
pub use run::run;
