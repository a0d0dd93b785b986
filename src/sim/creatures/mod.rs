//! Wild things, which are no part of the crew and no threat to it.

pub mod roam;
