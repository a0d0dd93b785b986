//! Trouble and luck: paced by wealth and recent losses, and always announced.

pub mod effects;
pub mod events;
pub mod forecast;
pub mod pacing;
pub mod spawn;
