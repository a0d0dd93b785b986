//! The NEXT line, and the key that does what it says.

use super::{
    seat::Seat,
    table::Flow,
    tool::{Tool, ToolKind},
};
use crate::{
    defs::{Action, capitalized},
    sim::{
        Command,
        core::{Tone, World},
        habitat::air,
        map::Area,
        views::{self, NextStep},
    },
    steward,
};

/// The first step that the player has not skipped. One that would save a life cannot be.
pub fn step(world: &World, seat: &Seat) -> Option<NextStep> {
    let is_open =
        |&step: &NextStep| matches!(step, NextStep::Survive(_)) || !seat.skipped.contains(&in_words(world, step));
    let first = views::next_step(world)?;
    if is_open(&first) { Some(first) } else { views::next_steps(world).into_iter().find(is_open) }
}

pub fn skip(world: &World, seat: &mut Seat) {
    let news = match step(world, seat) {
        Some(NextStep::Survive(_)) => "Lives depend on this step.".into(),
        Some(step) => {
            seat.skipped.push(in_words(world, step));
            format!("Skipped: {}.", in_words(world, step).to_lowercase())
        }
        None if seat.skipped.is_empty() => "There is nothing to skip.".into(),
        None => {
            seat.skipped.clear();
            "The steps that you skipped are back.".into()
        }
    };
    seat.say(Tone::Notable, news);
}

pub fn in_words(world: &World, step: NextStep) -> String {
    match step {
        NextStep::Survive(at) => {
            views::remedy_at(world, at).map(|remedy| capitalized(&remedy.in_words(world))).unwrap_or_default()
        }
        NextStep::Gather => "Mark some trees".into(),
        NextStep::Zone => "Paint a store".into(),
        NextStep::Research(_) => "Choose research".into(),
        NextStep::Build(kind) => world.defs[kind].name.to_string(),
        NextStep::Keep(item, count) => format!("Keep {count} {}", world.defs[item].name),
    }
}

/// Opens the step's tool at a good place, and says which key does the same, so that the player learns it.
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
        (_, &[Command::Layout(layout, at)]) => {
            let lesson = format!("{}: {}", defs[layout].name, defs[layout].about);
            offer(ToolKind::Layout(layout), Area::sized(at, defs.layout(layout).size), lesson)
        }
        (NextStep::Gather, []) => Flow::Use(ToolKind::Gather),
        (NextStep::Zone, []) => {
            // From the corner of the newest zone, painting enlarges it.
            let corner = world.colony.zones().values().next_back().and_then(|zone| zone.tiles.last());
            seat.cursor = corner.copied().unwrap_or(seat.cursor);
            Flow::Use(ToolKind::Zone)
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
