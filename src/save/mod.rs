//! Colonies on disk.

mod file;
mod folder;
mod format;
mod slot;

pub use file::{SaveError, load, write};
pub use folder::{Listing, SaveFolder};
pub use format::{Moment, Summary, decode, encode, hash, refit};
pub use slot::Slot;
