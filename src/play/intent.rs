//! All that a player can ask of a colony in play.

use crate::sim::{
    Command,
    map::{Direction, Pos},
};

#[derive(Clone, Debug, PartialEq)]
pub enum Intent {
    Command(Command),
    /// Take back this player's own last command.
    Undo,
    Pause(bool),
    Faster,
    Slower,
    /// Pause, and let one tick pass.
    Step,
    /// Hand the colony to the steward, or take it back.
    Steward(bool),
    /// Walk the captain so many steps, or work what is in the way.
    StepCaptain(Direction, usize),
    WalkTo(Pos),
}
