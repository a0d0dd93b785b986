//! The one key that applies a remedy, or opens the tool for it.

use super::{next, seat::Seat, table::Flow, tool::ToolKind};
use crate::{
    defs::Action,
    sim::{
        core::{Gravity, Tone, World},
        views::{self, NextStep, Remedy},
    },
};

/// " f: paint more storage.", to end a line with.
pub fn offer(world: &World, remedy: Option<Remedy>) -> String {
    remedy
        .map(|remedy| format!(" {}: {}.", world.defs.keys.label(Action::Fix), remedy.in_words(world)))
        .unwrap_or_default()
}

pub fn apply(remedy: Option<Remedy>, world: &World, seat: &mut Seat) -> Flow {
    match remedy {
        Some(Remedy::PaintZone) => return next::offer(NextStep::Zone, world, seat),
        Some(Remedy::Build(kind)) => return next::offer(NextStep::Build(kind), world, seat),
        Some(Remedy::BuildHere(kind)) => return Flow::Use(ToolKind::Build(kind)),
        Some(Remedy::Commands(words, commands)) => {
            for command in &commands {
                seat.command(world, command);
            }
            seat.say(Tone::Notable, format!("The crew will {words}."));
        }
        None => seat.say(Tone::Notable, "There is no obvious fix for anything here."),
    }
    Flow::Stay
}

/// Does what the NEXT line says.
pub fn take_next_step(world: &World, seat: &mut Seat) -> Flow {
    match next::step(world, seat) {
        Some(NextStep::Survive(at)) => {
            seat.cursor = at;
            match apply(views::remedy_at(world, at), world, seat) {
                Flow::Stay => Flow::Show(at),
                flow => flow,
            }
        }
        Some(step) => next::offer(step, world, seat),
        None => {
            let peril = world.perils().into_iter().next().filter(|peril| peril.gravity == Gravity::Dire);
            let again = format!("You have skipped the rest. {} brings them back.", world.defs.keys.label(Action::Skip));
            let calm = if seat.skipped.is_empty() { "Nothing presses just now.".into() } else { again };
            seat.say(Tone::Notable, peril.map_or(calm, |peril| peril.cause));
            Flow::Stay
        }
    }
}
