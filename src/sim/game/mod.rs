//! Where the features meet: their registry, the order of a tick, and the audit.

pub mod audit;
mod chances;
mod dispatch;
pub mod founding;
mod refit;
pub mod registry;
mod running;
mod witness;

pub use running::Game;
pub use witness::Witness;
