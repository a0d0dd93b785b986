//! What a terminal can show, and what becomes of a frame on a plainer one.

use ratatui::{
    buffer::Buffer,
    layout::{Constraint, Rect},
    text::Line,
    widgets::{Paragraph, Widget, Wrap},
};
use unicode_width::UnicodeWidthStr;

use super::palette::Palette;
use crate::defs::ThemeDef;

const SMALLEST: (u16, u16) = (60, 16);

#[derive(Clone, Copy)]
pub struct Looks {
    pub colors: Colors,
    pub charset: Charset,
}

#[derive(Clone, Copy, PartialEq, PartialOrd, clap::ValueEnum)]
pub enum Colors {
    None,
    /// With only the eight dark ones as backgrounds
    #[value(name = "16")]
    Sixteen,
    #[value(name = "256")]
    Palette,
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

    /// Whether backgrounds can tell a floor from a meadow, and that from unseen land.
    pub fn has_shades(self) -> bool {
        self.colors >= Colors::Palette
    }

    /// Draws a frame, if there is room for one, and strips from it what cannot be shown.
    pub(super) fn frame(
        self,
        palette: &mut Palette,
        theme: &ThemeDef,
        buffer: &mut Buffer,
        draw: impl FnOnce(&mut Buffer),
    ) {
        if Self::fits(buffer.area) {
            draw(buffer);
        } else {
            let (width, height) = SMALLEST;
            let lines = ["Terminal too small.".into(), format!("It needs {width}x{height}.")];
            let notice = Paragraph::new(lines.map(Line::from).to_vec()).centered().wrap(Wrap { trim: true });
            notice.render(buffer.area.centered_vertically(Constraint::Length(4)), buffer);
        }
        palette.paint(theme, buffer);
        self.charset.fit(buffer);
    }

    pub(super) fn fits(area: Rect) -> bool {
        area.width >= SMALLEST.0 && area.height >= SMALLEST.1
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
        "╭" | "╮" | "╰" | "╯" | "┴" | "├" => '+',
        "▁" | "▂" => '_',
        "▃" | "▄" => '-',
        "▅" | "▆" => '=',
        "▇" | "█" | "■" => '#',
        "▀" => ' ',
        "·" => '.',
        "…" => '~',
        _ => return None,
    })
}
