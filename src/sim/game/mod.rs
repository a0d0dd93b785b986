//! Where the features meet: their registry, the order of a tick, and the audit.

pub mod audit;
mod dispatch;
pub mod founding;
mod refit;
pub mod registry;
mod running;

pub use running::Game;
