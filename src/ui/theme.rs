//! One restrained palette.

use ratatui::{
    buffer::Buffer,
    layout::Rect,
    style::{Color, Modifier, Style},
    text::{Line, Span},
    widgets::Widget,
};

use crate::{
    defs,
    sim::core::{Standing, Tone},
};

const fn ink(index: u8) -> Style {
    Style::new().fg(Color::Indexed(index))
}

/// Of every cell that has no colour of its own.
pub const INK: Color = Color::Indexed(252);
pub const PAPER: Color = Color::Indexed(233);

pub const PLAIN: Style = Style::new();
pub const DIM: Style = ink(245);
pub const FRAME: Style = ink(240);
pub const FOG: Style = ink(236);
pub const HEADING: Style = ink(110).add_modifier(Modifier::BOLD);
pub const KEY: Style = ink(222).add_modifier(Modifier::BOLD);
pub const GOOD: Style = ink(114);
pub const NOTICE: Style = ink(222);
pub const TROUBLE: Style = ink(203);
pub const DOWNED_GROUND: Color = Color::Indexed(88);
pub const DOWNED: Style = ink(231).bg(DOWNED_GROUND).add_modifier(Modifier::UNDERLINED);
pub const SELECTED: Style = Style::new().add_modifier(Modifier::REVERSED);

pub const ZONE: Style = ink(60);
pub const ZONE_GROUND: Color = Color::Indexed(235);
pub const MARK_GROUND: Color = Color::Indexed(58);
pub const MARK: Style = ink(222).bg(MARK_GROUND);
pub const SITE: Style = ink(75);
pub const AREA: Color = Color::Indexed(237);
pub const ACCEPTED: Color = Color::Indexed(24);
pub const REFUSED: Color = Color::Indexed(52);
/// From little to much.
pub const HEAT: [Style; 3] = [ink(109), ink(222), ink(209)];

pub fn of(color: defs::Color) -> Style {
    ink(color.0)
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

/// A row of bars, each as high as its share of `most`.
pub fn graph(values: impl Iterator<Item = u64>, most: u64) -> String {
    const BARS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    values.map(|value| BARS[(value.min(most) * 8).div_ceil(most.max(1)) as usize]).collect()
}

pub fn gauge(percent: u32, width: u32, style: Style) -> [Span<'static>; 2] {
    let full = (percent.min(100) * width).div_ceil(100) as usize;
    [Span::styled("█".repeat(full), style), Span::styled("·".repeat(width as usize - full), FRAME)]
}

/// The usual values of the 256 terminal colours.
pub fn rgb(color: Color) -> [u8; 3] {
    let Color::Indexed(index) = color else { return rgb(INK) };
    match index {
        0..16 => [1, 2, 4].map(|bit| if index & bit == 0 { 85 * (index / 8) } else { 170 + 85 * (index / 8) }),
        16..232 => [36, 6, 1].map(|place| [0, 95, 135, 175, 215, 255][usize::from((index - 16) / place % 6)]),
        232.. => [8 + 10 * (index - 232); 3],
    }
}

/// Writes one line, ending it with an ellipsis if it is too long.
pub fn write(buffer: &mut Buffer, area: Rect, line: &Line) {
    let area = area.intersection(buffer.area);
    if area.is_empty() {
        return;
    }
    if line.width() <= area.width.into() {
        return line.render(area, buffer);
    }
    let (end, _) = buffer.set_line(area.x, area.y, line, area.width - 1);
    buffer.set_stringn(end, area.y, "…", 1, DIM);
}

/// Text cut or padded to exactly so many cells.
pub fn fitted(text: &str, width: usize) -> String {
    let mut left = width;
    let kept: String = text
        .chars()
        .take_while(|&letter| {
            let cells = unicode_width::UnicodeWidthChar::width(letter).unwrap_or(0);
            left.checked_sub(cells).map(|rest| left = rest).is_some()
        })
        .collect();
    kept + &" ".repeat(left)
}
