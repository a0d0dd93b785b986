//! What the keys do while the map is in front.

use super::{
    captain, map, screens,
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
    if movement(action).is_some() || action == Action::First {
        seat.followed = None;
    }
    match (action, movement(action), seat.tool) {
        (_, Some((across, down)), _) if seat.overview => {
            let scale = map::scale(world, seat.map_area);
            seat.cursor = world.map.bounds().nearest_to(seat.cursor.offset(across * scale.0, down * scale.1));
        }
        (Action::Confirm | Action::Back, ..) if seat.overview => seat.overview = false,
        (_, Some((across, down)), _) if is_walking => captain::step(across, down, seat),
        (Action::Back, ..) if is_walking => captain::toggle(world, seat),
        (_, Some((across, down)), _) => seat.cursor = world.map.bounds().nearest_to(seat.cursor.offset(across, down)),
        (Action::First, ..) => seat.cursor = world.colony.home,
        (Action::Corner, _, Some(tool)) => return Flow::Use(tool.kind),
        (Action::Confirm, _, Some(tool)) => apply(tool, world, seat),
        (Action::Confirm, _, None) => return Flow::open(screens::inspect(world, seat.cursor)),
        (Action::Back, _, Some(_)) => seat.tool = None,
        (Action::Back, _, None) if seat.followed.is_some() => seat.followed = None,
        (Action::Back, _, None) if seat.overlay.is_some() => seat.overlay = None,
        (Action::Back, _, None) => {
            let key = world.defs.keys.label(Action::Menu);
            seat.say(Tone::Notable, format!("This is the map. {key} opens the menu, to save or quit."));
        }
        _ => return Flow::Pass,
    }
    Flow::Stay
}

/// Keeps the cursor on whoever is under it, or else nearest to it. If it does so already, it stops.
pub fn follow(world: &World, seat: &mut Seat) {
    const NEAR: u32 = 4;
    if seat.followed.take().is_none() {
        let near = world.units_in(world.around(seat.cursor, NEAR)).filter(|&(at, _)| world.map.is_seen(at));
        match near.min_by_key(|&(at, id)| (at.distance(seat.cursor), id)) {
            Some((_, id)) => (seat.followed, seat.tool, seat.overview) = (Some(id), None, false),
            None => seat.say(Tone::Notable, "There is nobody here to follow."),
        }
    }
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
