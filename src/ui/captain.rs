//! Captain mode: the movement keys walk `@`.

use super::seat::Seat;
use crate::{
    play::Intent,
    sim::{
        Command,
        core::{Tone, World},
        map::Direction,
    },
};

pub fn toggle(world: &World, seat: &mut Seat) {
    let steering = world.steered().is_none();
    if seat.command(world, &Command::Steer(steering)).is_some() && steering {
        seat.say(Tone::Notable, "You walk the captain. Bump into a tree, rock, pile or site to work it. Paused, time moves only when you do.");
    }
}

pub fn step(across: i16, down: i16, seat: &mut Seat) {
    if let Some(direction) = Direction::of(across.signum(), down.signum()) {
        seat.ask(Intent::StepCaptain(direction, across.unsigned_abs().max(down.unsigned_abs()).into()));
    }
}
