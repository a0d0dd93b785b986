//! The simulation: a pure function of the seed, the definitions and the commands.

pub mod audit;
pub mod command;
pub mod dice;
pub mod founding;
mod game;
pub mod map;
pub mod names;
pub mod plans;
pub mod systems;
pub mod tasks;
pub mod views;
pub mod world;

pub use command::Command;
pub use game::{Game, Receipt};
