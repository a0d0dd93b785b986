//! The NEXT line, and the key that does what it says.

use super::{
    seat::Seat,
    table::Flow,
    tool::{Tool, ToolKind},
};
use crate::{
    defs::Action,
    sim::{
        Command,
        core::{Tone, World},
        habitat::air,
        map::Area,
        views::{self, NextStep},
    },
    steward,
};

pub fn in_words(world: &World, step: NextStep) -> String {
    match step {
        NextStep::Mend(_) => "Mend the oxygen".into(),
        NextStep::Enclose(_) => "Close the room".into(),
        NextStep::Gather => "Mark some trees".into(),
        NextStep::Zone => "Paint a store".into(),
        NextStep::Research(_) => "Choose research".into(),
        NextStep::Build(kind) => world.defs[kind].name.to_string(),
        NextStep::Keep(item, count) => format!("Keep {count} {}", world.defs[item].name),
    }
}

/// Opens the step's tool at a good place, and says which key does the same, so that the player learns it.
pub fn take(world: &World, seat: &mut Seat) -> Flow {
    let Some(step) = views::next_steps(world).first().copied() else {
        seat.say(Tone::Notable, "Nothing presses just now.");
        return Flow::Stay;
    };
    offer(step, world, seat)
}

pub fn offer(step: NextStep, world: &World, seat: &mut Seat) -> Flow {
    let defs = world.defs.clone();
    let key = |action| defs.keys.label(action);
    let commands = steward::proposal(world, step);
    let mut offer = |kind, area: Area, lesson: String| {
        let tool = Tool { kind, corner: area.min };
        seat.cursor = tool.stamp(world).map_or(area.max, |(width, height)| area.min.offset(width / 2, height / 2));
        seat.tool = Some(tool);
        seat.say(Tone::Notable, format!("{lesson} {} confirms; the arrows change it.", key(Action::Confirm)));
        Flow::Show(seat.cursor)
    };
    match (step, &commands[..]) {
        (NextStep::Research(_), _) => Flow::Do(Action::Research),
        (_, &[Command::Gather(area)]) => offer(
            ToolKind::Gather,
            area,
            format!("{} marks trees and rock for the crew to gather.", key(Action::Gather)),
        ),
        (_, &[Command::Zone { area, .. }]) => {
            offer(ToolKind::Zone, area, format!("{} paints a zone, where goods are stored.", key(Action::Zone)))
        }
        (_, &[Command::Build(kind, area)]) => {
            offer(ToolKind::Build(kind), area, format!("{}: {}", defs[kind].name, defs[kind].about))
        }
        (NextStep::Mend(at), [order]) => {
            if let Some(summary) = seat.command(world, order) {
                seat.say(Tone::Notable, summary + ".");
            }
            Flow::Show(at)
        }
        (NextStep::Gather, []) => Flow::Use(ToolKind::Gather),
        (NextStep::Zone, []) => Flow::Use(ToolKind::Zone),
        (NextStep::Enclose(at), []) => {
            seat.say(
                Tone::Notable,
                format!(
                    "This generator needs walls and a door all around it. {} plans a room, and {} single walls.",
                    key(Action::Room),
                    key(Action::Build)
                ),
            );
            Flow::Show(at)
        }
        (NextStep::Build(kind), []) if !air::is_for_indoors(world, kind) => Flow::Use(ToolKind::Build(kind)),
        (NextStep::Keep(item, count), _) => {
            seat.command(world, &Command::Target(item, count));
            let text = format!(
                "The crew will gather or make {} up to {count}, by themselves. {} changes such targets.",
                defs[item].name,
                key(Action::Stocks)
            );
            seat.say(Tone::Notable, text);
            Flow::Stay
        }
        (_, &[Command::Room(area), ..]) => {
            for command in &commands {
                seat.command(world, command);
            }
            let text = format!(
                "No room with air had space for it, so a new one is planned here, with its oxygen generator. {} undoes it.",
                key(Action::Undo)
            );
            seat.say(Tone::Notable, text);
            Flow::Show(area.centre())
        }
        _ => {
            seat.say(
                Tone::Notable,
                "There is no place for it yet. If a room is being built, it waits for that to have air.",
            );
            Flow::Stay
        }
    }
}
