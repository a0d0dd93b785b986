//! Commands: the only way in which a player, the steward or a scenario changes the colony.

mod change;
mod check;
mod construct;
mod crew;
mod designate;
mod direct;
mod preview;
mod refusal;
mod vocabulary;

pub use change::Change;
use preview::BREACH;
pub use preview::{Preview, census};
pub use refusal::Refusal;
pub use vocabulary::Command;
