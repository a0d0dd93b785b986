//! How units look.

use ratatui::style::{Modifier, Style};

use super::scene::Sight;
use crate::{
    defs::{Faction, Role, UnitColor},
    sim::{
        core::{Downed, UnitId, World},
        economy::carts,
    },
    ui::theme,
};

/// So many of the crew are sure of a colour that no other of them has. The built-in themes have as many.
const COLORS: usize = 12;

/// The style of its glyph and its name, wherever they stand.
pub fn color_of(world: &World, id: UnitId) -> Style {
    match world.type_of(id).color {
        UnitColor::Fixed(color) => theme::of(color),
        UnitColor::Own => Style::new().fg(theme::person(own_color(world, id))),
    }
}

/// Each takes the colour of its number, or the next that nobody older has. So few change when someone goes.
fn own_color(world: &World, id: UnitId) -> usize {
    let (usual, mut is_taken) = (|id: UnitId| id.serial().0 as usize % COLORS, [false; COLORS]);
    for &older in world.crew().roster.iter().take(COLORS) {
        let free = (0..COLORS).map(|step| (usual(older) + step) % COLORS).find(|&color| !is_taken[color]).unwrap_or(0);
        if older == id {
            return free;
        }
        is_taken[free] = true;
    }
    usual(id)
}

/// `None` if the fog hides it.
pub fn figure(world: &World, id: UnitId) -> Option<Sight<'_>> {
    let def = world.type_of(id);
    let style = if world.is::<Downed>(id) {
        color_of(world, id).bg(theme::role(Role::Downed)).add_modifier(Modifier::UNDERLINED)
    } else if world.faction(id) == Faction::Raiders {
        Style::new().fg(theme::role(Role::Ink)).bg(theme::role(Role::Enemy))
    } else {
        let style = color_of(world, id).add_modifier(theme::FIGURE);
        if carts::is_pushing_one(world, id) { style.bg(theme::role(Role::Door)) } else { style }
    };
    let style = style.add_modifier(Modifier::BOLD).remove_modifier(theme::SCENERY);
    world.map.is_seen(world.body(id).at).then_some(Sight { glyph: def.glyph.0, style, name: &def.name })
}

/// Several on one tile are shown as their number, in the style of the one that matters most. The captain keeps its glyph.
pub(super) fn stack<'a>(world: &'a World, units: &[UnitId]) -> Option<Sight<'a>> {
    let weight =
        |&id: &UnitId| (world.type_of(id).leads, world.faction(id) == Faction::Raiders, world.is::<Downed>(id));
    let top = units.iter().copied().max_by_key(weight)?;
    let sight = figure(world, top)?;
    Some(match units.len() {
        1 => sight,
        _ if world.type_of(top).leads => Sight { style: sight.style.add_modifier(Modifier::UNDERLINED), ..sight },
        count => Sight { glyph: char::from_digit(count.min(9) as u32, 10)?, name: "So many on one tile", ..sight },
    })
}
