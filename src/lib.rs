//! Haulstead, a roguelike colony game for the terminal. `docs/tour.md` is the map of this code.
//!
//! Each module imports only from those listed after it.

pub mod cli;

pub mod terminal;

pub mod ui;

pub mod play;

pub mod save;

pub mod scenario;

pub mod steward;

pub mod sim;

pub mod defs;
