//! What people do of their own accord, and for one another.

pub mod activity;
pub mod breaks;
pub mod burial;
pub mod contagion;
pub mod doctoring;
pub mod equip;
pub mod habits;
pub mod hourly;
pub mod outcome;
pub mod venues;
