//! Orders: one colonist deals with one thing, now. And the captain, whom a player walks by hand.

pub mod captain;
pub mod giving;
pub mod kind;
pub mod kinds;
pub mod record;
pub mod stages;
pub mod upsets;
