//! Raiders, and what colonists and turrets do about them.

pub mod fight;
pub mod flee;
pub mod raid;
pub mod raiders;
pub mod rescue;
pub mod shots;
pub mod threats;
pub mod watch;
