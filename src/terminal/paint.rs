//! The fewest bytes that turn one frame into the next.
//!
//! ratatui's backend sets both colours and an absolute position for every run, and resets after every frame.
//! This remembers the cursor and the pen from frame to frame, and never spends a colour on a blank.

use std::fmt::Write;

use ratatui::{
    buffer::{Buffer, Cell},
    style::{Color, Modifier},
};
use unicode_width::UnicodeWidthStr;

/// Each with the codes that turn it on and off.
const ATTRIBUTES: [(Modifier, u8, u8); 3] =
    [(Modifier::BOLD, 1, 22), (Modifier::UNDERLINED, 4, 24), (Modifier::REVERSED, 7, 27)];

#[derive(Clone, Copy, Default, PartialEq)]
struct Pen {
    ink: Color,
    paper: Color,
    modifier: Modifier,
}

impl Pen {
    /// The pen to draw a cell with. Where ink makes no difference, it stays as it is.
    fn for_cell(self, cell: &Cell) -> Self {
        let shows_ink = cell.symbol() != " " || cell.modifier.intersects(Modifier::UNDERLINED | Modifier::REVERSED);
        let (ink, modifier) =
            if shows_ink { (cell.fg, cell.modifier) } else { (self.ink, self.modifier & Modifier::BOLD) };
        Self { ink, paper: cell.bg, modifier }
    }

    /// The codes that turn another pen into this one, each after a semicolon.
    fn codes_after(self, old: Self) -> String {
        let mut codes = String::new();
        for (attribute, on, off) in ATTRIBUTES {
            if self.modifier.contains(attribute) != old.modifier.contains(attribute) {
                _ = write!(codes, ";{}", if self.modifier.contains(attribute) { on } else { off });
            }
        }
        for (old, new, base) in [(old.ink, self.ink, 30), (old.paper, self.paper, 40)] {
            _ = match new {
                _ if new == old => Ok(()),
                Color::Indexed(dark @ ..8) => write!(codes, ";{}", base + dark),
                Color::Indexed(bright @ ..16) => write!(codes, ";{}", base + 52 + bright),
                Color::Indexed(index) => write!(codes, ";{};5;{index}", base + 8),
                Color::Rgb(red, green, blue) => write!(codes, ";{};2;{red};{green};{blue}", base + 8),
                _ => write!(codes, ";{}", base + 9),
            };
        }
        codes
    }
}

fn looks_alike(a: &Cell, b: &Cell) -> bool {
    a.symbol() == b.symbol() && Pen::default().for_cell(a) == Pen::default().for_cell(b)
}

/// What the terminal shows, and where it would draw next, and how.
#[derive(Default)]
pub struct Painter {
    shown: Buffer,
    cursor: Option<(usize, usize)>,
    pen: Pen,
}

impl Painter {
    pub fn paint(&mut self, frame: Buffer) -> String {
        let mut out = String::new();
        if frame.area != self.shown.area {
            out += "\x1b[m\x1b[2J";
            *self = Self { shown: Buffer::empty(frame.area), ..Self::default() };
        }
        let (shown, width) = (std::mem::take(&mut self.shown), usize::from(frame.area.width.max(1)));
        for (y, (old, new)) in shown.content.chunks(width).zip(frame.content.chunks(width)).enumerate() {
            if old != new {
                self.paint_row(y, old, new, &mut out);
            }
        }
        self.shown = frame;
        out
    }

    fn paint_row(&mut self, y: usize, old: &[Cell], new: &[Cell], out: &mut String) {
        let end = new.iter().rposition(|cell| !looks_alike(cell, &Cell::EMPTY)).map_or(0, |last| last + 1);
        // Writing over half of a wide character wipes out the other half too.
        let has_wide = old.iter().any(|cell| cell.symbol().width() > 1);
        let is_changed = |x: usize| has_wide || !looks_alike(&old[x], &new[x]);
        let mut x = 0;
        while let Some(cell) = new.get(x) {
            let cells = cell.symbol().width().max(1);
            if is_changed(x) {
                self.go_to(x, y, new, out);
                self.take_pen(self.pen.for_cell(cell), out);
                if x >= end && (x..new.len()).filter(|&x| is_changed(x)).count() > 2 {
                    return *out += "\x1b[K";
                }
                *out += cell.symbol();
                // Terminals differ over the last column, and over how wide some characters are.
                let is_sure = x + 1 < new.len() && cells == 1 && cell.symbol().chars().count() == 1;
                self.cursor = is_sure.then_some((x + 1, y));
            }
            x += cells;
        }
    }

    fn go_to(&mut self, x: usize, y: usize, row: &[Cell], out: &mut String) {
        let by = |count: usize, code: char| match count {
            0 => String::new(),
            1 => format!("\x1b[{code}"),
            _ => format!("\x1b[{count}{code}"),
        };
        let mut ways = vec![if x == 0 { format!("\x1b[{}H", y + 1) } else { format!("\x1b[{};{}H", y + 1, x + 1) }];
        if let Some((from_x, from_y)) = self.cursor {
            let vertical = match y.checked_sub(from_y) {
                Some(down @ 0..4) => "\n".repeat(down),
                Some(down) => by(down, 'B'),
                None => by(from_y - y, 'A'),
            };
            // The cells on the way may be shorter to write again than to skip.
            let can_retype = |from: usize| {
                x - from < 4
                    && row[from..x].iter().all(|cell| cell.symbol().len() == 1 && self.pen.for_cell(cell) == self.pen)
                    && row[from.saturating_sub(1)].symbol().width() == 1
            };
            let rightward = |from: usize| {
                if can_retype(from) { row[from..x].iter().map(Cell::symbol).collect() } else { by(x - from, 'C') }
            };
            let sideways = match from_x.checked_sub(x) {
                Some(back @ 0..4) => "\x08".repeat(back),
                Some(back) => by(back, 'D'),
                None => rightward(from_x),
            };
            ways.extend([format!("{vertical}{sideways}"), format!("{vertical}\r{}", rightward(0))]);
        }
        out.extend(ways.into_iter().min_by_key(String::len));
        self.cursor = Some((x, y));
    }

    fn take_pen(&mut self, pen: Pen, out: &mut String) {
        if pen == self.pen {
            return;
        }
        // An empty first code is a reset, which is also the only way to drop an attribute on a VT100.
        let mut codes = pen.codes_after(Pen::default());
        if pen.modifier.contains(self.pen.modifier) || pen.paper != Color::Reset {
            let changes = pen.codes_after(self.pen);
            if changes.len() <= codes.len() {
                codes = changes.trim_start_matches(';').into();
            }
        }
        _ = write!(out, "\x1b[{codes}m");
        self.pen = pen;
    }
}
