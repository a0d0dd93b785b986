//! What lives depend on: each deadly want as a danger, the work that it makes vital, and the inquest on a death.

pub mod bases;
pub mod bleeding;
pub mod breach;
pub mod burning;
pub mod diagnosis;
pub mod generators;
pub mod hunger;
pub mod inquest;
pub mod lifelines;
pub mod shelter;
pub mod suffocation;
pub mod supplies;
pub mod tracing;
pub mod warnings;
pub mod winter;
