//! Colonies on disk.

mod atomic;
mod file;
mod folder;
mod format;
mod migrations;
mod moment;
mod opening;
mod sections;
mod slot;

pub use atomic::replace as replace_file;
pub use file::{SaveError, WayOut, check_writable, keep_copy, load, write};
pub use folder::{Listing, SaveFolder};
pub use format::{Summary, Unreadable};
pub use moment::{Moment, encode, hash};
pub use opening::{Mods, Opened, decode, in_a_line, refit};
pub use slot::{Claim, Slot};
