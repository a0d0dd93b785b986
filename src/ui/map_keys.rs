//! What the keys do while the map is in front.

use super::{
    captain, overview, screens,
    seat::{Seat, movement},
    table::Flow,
    tool::{Tool, ToolKind},
};
use crate::{
    defs::Action,
    sim::core::{Tone, World},
};

pub fn act(action: Action, world: &World, seat: &mut Seat) -> Flow {
    let is_walking = seat.is_walking(world);
    match (action, movement(action), seat.tool) {
        (_, Some((across, down)), _) if seat.overview => {
            let scale = overview::scale(world, seat.map_area);
            seat.cursor = world.map.bounds().nearest_to(seat.cursor.offset(across * scale.0, down * scale.1));
        }
        (Action::Confirm | Action::Back, ..) if seat.overview => seat.overview = false,
        (_, Some((across, down)), _) if is_walking => captain::step(across, down, seat),
        (Action::Back, ..) if is_walking => captain::toggle(world, seat),
        (_, Some((across, down)), _) => seat.cursor = world.map.bounds().nearest_to(seat.cursor.offset(across, down)),
        (Action::First, ..) => seat.cursor = world.colony.home,
        (Action::Corner, _, Some(tool)) => return Flow::Use(tool.kind),
        (Action::Confirm, _, Some(tool)) => apply(tool, world, seat),
        (Action::Confirm, _, None) => return Flow::Open(screens::inspect(world, seat.cursor)),
        (Action::Back, _, Some(_)) => seat.tool = None,
        (Action::Back, _, None) if seat.overlay.is_some() => seat.overlay = None,
        (Action::Back, _, None) => {
            let key = world.defs.keys.label(Action::Menu);
            seat.say(Tone::Notable, format!("This is the map. {key} opens the menu, to save or quit."));
        }
        _ => return Flow::Pass,
    }
    Flow::Stay
}

fn apply(tool: Tool, world: &World, seat: &mut Seat) {
    let Some(command) = tool.command(world, seat.cursor) else {
        seat.tool = Some(Tool { kind: ToolKind::Paste(tool.area(world, seat.cursor)), ..tool });
        return;
    };
    let caution = command.check(world).ok().and_then(|preview| preview.caution);
    if let Some(summary) = seat.command(world, &command) {
        let undo = world.defs.keys.label(Action::Undo);
        let (tone, caution) = caution.map_or((Tone::Notable, String::new()), |caution| (Tone::Trouble, caution + " "));
        seat.say(tone, format!("{caution}{}: {summary}. {undo} undoes it.", tool.kind.words().1));
        seat.tool = None;
    }
}
