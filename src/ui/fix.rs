//! The one key that applies a remedy, or opens the tool for it.

use super::{next, seat::Seat, table::Flow, tool::ToolKind};
use crate::{
    defs::Action,
    sim::{
        core::{Tone, World},
        views::{NextStep, Remedy},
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
        Some(Remedy::PaintZone) => {
            // From the corner of the newest zone, painting enlarges it.
            let corner = world.colony.zones().values().next_back().and_then(|zone| zone.tiles.last());
            seat.cursor = corner.copied().unwrap_or(seat.cursor);
            return Flow::Use(ToolKind::Zone);
        }
        Some(Remedy::Build(kind)) if world.defs[kind].air > 0 => return Flow::Use(ToolKind::Build(kind)),
        Some(Remedy::Build(kind)) => return next::offer(NextStep::Build(kind), world, seat),
        Some(Remedy::Research(_)) => return Flow::Do(Action::Research),
        Some(Remedy::WorkPriorities) => return Flow::Do(Action::Work),
        Some(Remedy::Command(words, command)) => {
            if seat.command(world, &command).is_some() {
                seat.say(Tone::Notable, format!("The crew will {words}."));
            }
        }
        None => seat.say(Tone::Notable, "There is no obvious fix for anything here."),
    }
    Flow::Stay
}
