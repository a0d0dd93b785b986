//! The styles that screens draw with. They name roles, and `palette.rs` gives each its colour when the frame is done.

use ratatui::style::{Color, Modifier, Style};

use crate::{
    defs::{self, Role},
    sim::core::{Standing, Tone, World},
};

/// Until then, an indexed colour is the number of a role or, past those, of a person's colour.
pub const fn role(role: Role) -> Color {
    Color::Indexed(role as u8)
}

pub fn person(number: usize) -> Color {
    Color::Indexed((Role::ALL.len() + number) as u8)
}

const fn ink(of: Role) -> Style {
    Style::new().fg(role(of))
}

/// Marks a glyph that nobody has to read, and that may have less contrast than text.
pub const SCENERY: Modifier = Modifier::DIM;

/// Marks a person, whose colour must stay the one in the sidebar. For contrast, the ground gives way.
pub const FIGURE: Modifier = Modifier::ITALIC;
/// Marks a half block, whose two colours are both grounds.
pub const PIXELS: Modifier = Modifier::HIDDEN;
/// No terminal is sent these.
pub const MARKS: Modifier = SCENERY.union(FIGURE).union(PIXELS);

pub const PLAIN: Style = Style::new();
pub const DIM: Style = ink(Role::Dim);
pub const FRAME: Style = ink(Role::Frame).add_modifier(SCENERY);
pub const HEADING: Style = ink(Role::Heading).add_modifier(Modifier::BOLD);
pub const KEY: Style = ink(Role::Key).add_modifier(Modifier::BOLD);
pub const GOOD: Style = ink(Role::Good);
pub const NOTICE: Style = ink(Role::Notice);
pub const TROUBLE: Style = ink(Role::Trouble);
pub const INFO: Style = ink(Role::Info);
pub const BAR: Style = Style::new().bg(role(Role::Bar));
pub const SELECTED: Style = Style::new().add_modifier(Modifier::REVERSED);
/// From little to much.
pub const HEAT: [Style; 3] = [INFO, NOTICE, TROUBLE];

pub fn exactly(defs::Color([red, green, blue]): defs::Color) -> Color {
    Color::Rgb(red, green, blue)
}

pub fn of(color: defs::Color) -> Style {
    Style::new().fg(exactly(color))
}

pub fn of_tone(tone: Tone) -> Style {
    match tone {
        Tone::Routine => DIM,
        Tone::Notable => PLAIN,
        Tone::Trouble | Tone::Danger => TROUBLE,
    }
}

pub fn of_standing(standing: Standing) -> Style {
    match standing {
        Standing::Running => GOOD,
        Standing::Waiting => DIM,
        Standing::Stuck => TROUBLE,
    }
}

pub fn of_health(world: &World, health: u32) -> Style {
    let rules = &world.defs.rules;
    match health {
        _ if health < rules.runs_below => TROUBLE,
        _ if health < rules.hurt_below => NOTICE,
        _ => GOOD,
    }
}
