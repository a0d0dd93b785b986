//! How the files of several mods come to one tree for each entry.

mod conflicts;
mod patch;
mod stack;

pub use conflicts::warn_of_conflicts;
pub use stack::{Entry, Layer, Removal, Stack};
