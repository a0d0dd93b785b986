//! What a terminal can show, and what becomes of a frame on a plainer one.

use ratatui::{
    buffer::{Buffer, Cell},
    layout::{Constraint, Rect},
    style::{Color, Modifier},
    text::Line,
    widgets::{Paragraph, Widget, Wrap},
};
use unicode_width::UnicodeWidthStr;

use super::theme;

const SMALLEST: (u16, u16) = (60, 16);

#[derive(Clone, Copy)]
pub struct Looks {
    pub colors: Colors,
    pub charset: Charset,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Colors {
    None,
    /// With only the eight dark ones as backgrounds.
    Sixteen,
    Full,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Charset {
    Unicode,
    /// Nothing that takes one cell on some terminals and two on others.
    Unambiguous,
    /// Frames and graphs are ASCII, and users' names stay as they are.
    AsciiFrames,
    Ascii,
}

impl Looks {
    pub fn has_color(self) -> bool {
        self.colors != Colors::None
    }

    /// Draws a frame, if there is room for one, and strips from it what cannot be shown.
    pub(super) fn frame(self, buffer: &mut Buffer, draw: impl FnOnce(&mut Buffer)) {
        if Self::fits(buffer.area) {
            draw(buffer);
        } else {
            let (width, height) = SMALLEST;
            let lines = ["Terminal too small.".into(), format!("It needs {width}x{height}.")];
            let notice = Paragraph::new(lines.map(Line::from).to_vec()).centered().wrap(Wrap { trim: true });
            notice.render(buffer.area.centered_vertically(Constraint::Length(4)), buffer);
        }
        for cell in &mut buffer.content {
            self.colors.fit(cell);
        }
        self.charset.fit(buffer);
    }

    pub(super) fn fits(area: Rect) -> bool {
        area.width >= SMALLEST.0 && area.height >= SMALLEST.1
    }
}

const BLACK: u8 = 0;
const RED: u8 = 1;
const GREEN: u8 = 2;
const BROWN: u8 = 3;
const BLUE: u8 = 4;
const GRAY: u8 = 7;
/// Added to a colour, it gives the bright one. Alone, it is dark grey.
const BRIGHT: u8 = 8;

impl Colors {
    /// With colour, no cell is left to the terminal's own, which may be black on white.
    fn fit(self, cell: &mut Cell) {
        let ink = if cell.fg == Color::Reset { theme::INK } else { cell.fg };
        let paper = if cell.bg == Color::Reset { theme::PAPER } else { cell.bg };
        (cell.fg, cell.bg) = match self {
            Self::None => (Color::Reset, Color::Reset),
            Self::Full => (ink, paper),
            Self::Sixteen => {
                // The nearest colour to any of these dark backgrounds would be black.
                let (ink, paper) = match paper {
                    theme::AREA => (BRIGHT + GRAY, BLUE),
                    theme::ACCEPTED => (BLACK, GREEN),
                    theme::REFUSED | theme::DOWNED_GROUND => (BRIGHT + GRAY, RED),
                    theme::MARK_GROUND => (BRIGHT + GRAY, BROWN),
                    _ => (basic_ink(ink), BLACK),
                };
                // Bold would turn black to grey.
                cell.modifier.set(Modifier::BOLD, ink != BLACK && cell.modifier.contains(Modifier::BOLD));
                (Color::Indexed(ink), Color::Indexed(paper))
            }
        };
    }
}

/// A grey of about its lightness, or the bright colour of its hue.
fn basic_ink(color: Color) -> u8 {
    let [red, green, blue] = theme::rgb(color);
    let (least, most) = (red.min(green).min(blue), red.max(green).max(blue));
    if most - least >= 40 {
        let bit = |channel: u8| u8::from(channel > least.midpoint(most));
        return BRIGHT + bit(red) * RED + bit(green) * GREEN + bit(blue) * BLUE;
    }
    match most {
        ..100 => BRIGHT,
        100..220 => GRAY,
        220.. => BRIGHT + GRAY,
    }
}

impl Charset {
    pub fn fit(self, buffer: &mut Buffer) {
        for cell in &mut buffer.content {
            let symbol = cell.symbol();
            let stays = match self {
                _ if symbol.is_ascii() => true,
                Self::Unicode => true,
                Self::Unambiguous => symbol.width() == symbol.width_cjk() && !is_ambiguous_letter(symbol),
                Self::AsciiFrames => ascii_frame(symbol).is_none(),
                Self::Ascii => false,
            };
            if !stays {
                cell.set_char(ascii_frame(symbol).or_else(|| ascii_letter(symbol)).unwrap_or('?'));
            }
        }
    }
}

/// unicode-width takes every letter to be narrow, but terminals widen Greek, Cyrillic and many accented ones too.
fn is_ambiguous_letter(symbol: &str) -> bool {
    symbol.width() == 1 && symbol.chars().any(char::is_alphabetic)
}

fn ascii_letter(symbol: &str) -> Option<char> {
    let letter = symbol.chars().next().filter(|letter| letter.is_alphabetic() && symbol.width() == 1)?;
    deunicode::deunicode_char(letter)?.chars().next().filter(char::is_ascii_graphic)
}

fn ascii_frame(symbol: &str) -> Option<char> {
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
