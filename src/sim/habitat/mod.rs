//! What keeps a colony alive on a world with no air: rooms, oxygen and power.

pub mod air;
pub mod enclosure;
pub mod life_support;
pub mod oxygen;
pub mod power;
pub mod resurvey;
pub mod rooms;
pub mod sun;
