//! One restrained palette, and what becomes of it on plainer terminals.

use ratatui::{
    buffer::Buffer,
    layout::{Constraint, Rect},
    style::{Color, Modifier, Style},
    text::{Line, Span},
    widgets::{Paragraph, Widget, Wrap},
};

use crate::{
    defs,
    sim::world::{Standing, Tone},
};

const fn ink(index: u8) -> Style {
    Style::new().fg(Color::Indexed(index))
}

pub const PLAIN: Style = Style::new();
pub const DIM: Style = ink(245);
pub const FRAME: Style = ink(240);
pub const FOG: Style = ink(236);
pub const HEADING: Style = ink(110).add_modifier(Modifier::BOLD);
pub const KEY: Style = ink(222).add_modifier(Modifier::BOLD);
pub const GOOD: Style = ink(114);
pub const NOTICE: Style = ink(222);
pub const TROUBLE: Style = ink(203);
pub const DOWNED: Style = ink(231).bg(Color::Indexed(88)).add_modifier(Modifier::UNDERLINED);
pub const SELECTED: Style = Style::new().add_modifier(Modifier::REVERSED);

pub const ZONE: Style = ink(60);
pub const ZONE_GROUND: Color = Color::Indexed(235);
pub const MARK: Style = ink(222).bg(Color::Indexed(58));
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

#[derive(Clone, Copy, PartialEq)]
pub enum Charset {
    Unicode,
    /// Frames and graphs are ASCII, and users' names stay as they are.
    AsciiFrames,
    Ascii,
}

/// What the terminal can show.
#[derive(Clone, Copy)]
pub struct Looks {
    pub color: bool,
    pub charset: Charset,
}

const SMALLEST: (u16, u16) = (60, 16);

impl Looks {
    /// Draws a frame, if there is room for one, and strips from it what cannot be shown.
    pub(super) fn frame(self, buffer: &mut Buffer, draw: impl FnOnce(&mut Buffer)) {
        let Rect { width, height, .. } = buffer.area;
        if width >= SMALLEST.0 && height >= SMALLEST.1 {
            draw(buffer);
        } else {
            let (needed_width, needed_height) = SMALLEST;
            let lines = ["Terminal too small.".into(), format!("It needs {needed_width}x{needed_height}.")];
            let notice = Paragraph::new(lines.map(Line::from).to_vec()).centered().wrap(Wrap { trim: true });
            notice.render(buffer.area.centered_vertically(Constraint::Length(4)), buffer);
        }
        for cell in &mut buffer.content {
            if !self.color {
                (cell.fg, cell.bg) = (Color::Reset, Color::Reset);
            }
            if self.charset != Charset::Unicode && !cell.symbol().is_ascii() {
                let unknown = (self.charset == Charset::Ascii).then_some('?');
                ascii_for(cell.symbol()).or(unknown).into_iter().for_each(|letter| _ = cell.set_char(letter));
            }
        }
    }

    pub(super) fn fits(area: Rect) -> bool {
        area.width >= SMALLEST.0 && area.height >= SMALLEST.1
    }
}

fn ascii_for(symbol: &str) -> Option<char> {
    Some(match symbol {
        "─" => '-',
        "│" => '|',
        "╭" | "╮" | "╰" | "╯" | "┴" => '+',
        "▁" | "▂" => '_',
        "▃" | "▄" => '-',
        "▅" | "▆" => '=',
        "▇" | "█" => '#',
        "·" => '.',
        "…" => '~',
        _ => return None,
    })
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
