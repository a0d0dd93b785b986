//! One file for each concern. A system answers stirs and the clock by posting tasks.

mod air;
pub mod arrivals;
mod combat;
pub mod construction;
mod dispatch;
pub mod gathering;
mod hauling;
mod needs;
pub mod people;
pub mod power;
pub mod production;
pub mod refit;
mod rescue;
pub mod research;
mod routine;
pub mod story;
mod supply;
pub mod targets;
mod ways;

pub use dispatch::{HISTORY_STEP, begin, keep_time, settle, settle_board, work};
