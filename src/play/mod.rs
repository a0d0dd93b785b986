//! One colony in play: its time, its players, their undo, and the steward.
//!
//! A seat reads a [`Play`], and answers with [`Intent`]s. Whatever those change goes through the [`Timeline`].

mod captain;
mod intent;
mod player;
mod shared;
mod speed;
mod timeline;
mod warnings;

pub use intent::Intent;
pub use player::{Notice, PlayerId};
pub use shared::{Controls, Play};
pub use speed::Speed;
pub use timeline::{Author, Change, Made, Timeline};
