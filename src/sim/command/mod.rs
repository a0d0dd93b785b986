//! All that a player can tell the colony. One check serves both the preview and the deed.

mod carry_out;
mod cautions;
mod check;
mod vocabulary;

pub use carry_out::Receipt;
pub use vocabulary::Command;
