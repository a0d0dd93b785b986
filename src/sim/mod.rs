//! The simulation: a pure function of the seed, the definitions and the commands.
//!
//! Each module here uses only those that are listed before it.

pub mod dice;
pub mod map;

pub mod core;

pub mod work;

pub mod economy;

pub mod habitat;

pub mod people;

pub mod combat;

pub mod creatures;

pub mod society;
pub mod story;

pub mod orders;

pub mod survival;

pub mod command;

pub mod views;

pub mod game;

pub use command::{Command, Receipt};
pub use game::{Game, Witness, audit, founding};
