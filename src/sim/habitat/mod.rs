//! What keeps a colony alive on a world with no air: rooms, oxygen, heat and power.

pub mod air;
pub mod airflow;
pub mod climate;
pub mod enclosure;
pub mod engravings;
pub mod fire;
pub mod heat;
pub mod interior;
pub mod life_support;
pub mod oxygen;
pub mod posts;
pub mod power;
pub mod quality;
pub mod resurvey;
pub mod rooms;
pub mod spoilage;
pub mod sun;
pub mod venting;
