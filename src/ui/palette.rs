//! Gives a finished frame its colours: each role's from the theme, readable, and within what the terminal has.

use ratatui::{
    buffer::{Buffer, Cell},
    style::{Color as Shown, Modifier},
};
use rustc_hash::FxHashMap;

use super::{
    looks::Colors,
    theme::{self, FIGURE, MARKS, PIXELS, SCENERY},
    tint::{self, BLACK, WHITE},
};
use crate::defs::{Color, Role, ThemeDef};

/// A colour that is no farther than this from a grey is shown as one, where there are few colours.
const NEARLY_GREY: u8 = 27;
/// The map's light and texture make many pairs, but not without end.
const MOST_REMEMBERED: usize = 20_000;

/// Ink, paper, and the marks that say how to weigh them.
type Wanted = (Shown, Shown, Modifier);

pub struct Palette {
    colors: Colors,
    theme: Option<ThemeDef>,
    /// The search for a pair is too slow to make for every cell of every frame.
    known: FxHashMap<Wanted, (Shown, Shown)>,
}

impl Palette {
    pub fn new(colors: Colors) -> Self {
        Self { colors, theme: None, known: FxHashMap::default() }
    }

    pub fn paint(&mut self, theme: &ThemeDef, buffer: &mut Buffer) {
        if self.theme.as_ref() != Some(theme) || self.known.len() > MOST_REMEMBERED {
            (self.theme, self.known) = (Some(theme.clone()), FxHashMap::default());
        }
        for cell in &mut buffer.content {
            self.paint_cell(theme, cell);
        }
    }

    /// With colour, no cell is left to the terminal's own, which may be black on white.
    fn paint_cell(&mut self, theme: &ThemeDef, cell: &mut Cell) {
        let (colors, wanted) = (self.colors, (cell.fg, cell.bg, cell.modifier & MARKS));
        if colors == Colors::None && cell.bg == theme::role(Role::Enemy) {
            cell.modifier.insert(Modifier::REVERSED);
        }
        (cell.fg, cell.bg) = *self.known.entry(wanted).or_insert_with(|| pair(theme, colors, wanted));
        cell.modifier.remove(MARKS);
        // On the console, bold turns a dark colour into the bright one.
        if matches!(cell.fg, Shown::Indexed(..8)) {
            cell.modifier.remove(Modifier::BOLD);
        }
    }
}

fn pair(theme: &ThemeDef, colors: Colors, (ink, paper, marks): Wanted) -> (Shown, Shown) {
    let (ink, mut paper) = (resolve(theme, ink, Role::Ink), resolve(theme, paper, Role::Paper));
    let [nearest_ink, nearest_paper]: [fn(Color) -> Shown; 2] = match colors {
        Colors::None => return (Shown::Reset, Shown::Reset),
        Colors::Sixteen => [among_16, among_8],
        Colors::Palette => [among_256; 2],
        Colors::Full => [theme::exactly; 2],
    };
    if marks.contains(PIXELS) {
        return (nearest_paper(ink), nearest_paper(paper));
    }
    let least = if marks.contains(SCENERY) { theme.scenery_contrast.0 } else { theme.contrast.0 };
    let is_readable =
        |ink, paper| tint::contrast(rgb(nearest_ink(ink)), rgb(nearest_paper(paper))) >= f64::from(least) / 100.0;
    if marks.contains(FIGURE) {
        paper = first_on_the_way(paper, theme.color(Role::Paper), |paper| is_readable(ink, paper));
    }
    let shown = rgb(nearest_paper(paper));
    let extreme = if tint::contrast(WHITE, shown) > tint::contrast(BLACK, shown) { WHITE } else { BLACK };
    (nearest_ink(first_on_the_way(ink, extreme, |ink| is_readable(ink, paper))), nearest_paper(paper))
}

/// The first colour from one to the other that will do, or else the last.
fn first_on_the_way(from: Color, to: Color, will_do: impl Fn(Color) -> bool) -> Color {
    (0..100).step_by(5).map(|percent| tint::mix(from, to, percent)).find(|&color| will_do(color)).unwrap_or(to)
}

fn resolve(theme: &ThemeDef, color: Shown, otherwise: Role) -> Color {
    match color {
        Shown::Rgb(red, green, blue) => Color([red, green, blue]),
        Shown::Indexed(number) => match Role::ALL.get(usize::from(number)) {
            Some(&role) => theme.color(role),
            None => theme.people[(usize::from(number) - Role::ALL.len()) % theme.people.len()],
        },
        _ => theme.color(otherwise),
    }
}

/// What a terminal usually makes of a colour. One that is left to it counts as black.
pub fn rgb(color: Shown) -> Color {
    match color {
        Shown::Rgb(red, green, blue) => Color([red, green, blue]),
        Shown::Indexed(number) => Color::numbered(number),
        _ => BLACK,
    }
}

/// The 256 have no dark colours but a few strong ones. By distance alone, water at night would be grey, and a dim orange red.
fn among_256(color: Color) -> Shown {
    let is_grey = tint::chroma(color) <= NEARLY_GREY;
    let unlikeness = |&number: &u8| {
        let other = Color::numbered(number);
        let distance: i32 = (0..3).map(|at| (i32::from(color.0[at]) - i32::from(other.0[at])).pow(2)).sum();
        let turn = (tint::hue(color) - tint::hue(other) + 540.0).rem_euclid(360.0) - 180.0;
        distance + if is_grey { 0 } else { (3.0 * turn * turn) as i32 }
    };
    // Red is for trouble, so no brown may fall to it.
    let is_red = |color| tint::chroma(color) > 0 && tint::hue(color).abs() < 12.0;
    let is_alike = |other| (tint::chroma(other) == 0) == is_grey && (is_red(color) || !is_red(other));
    let alike = (16..=255).filter(|&number| is_alike(Color::numbered(number)));
    Shown::Indexed(alike.min_by_key(unlikeness).unwrap_or(16))
}

/// Added to one of the eight dark colours, it gives the bright one.
const BRIGHT: u8 = 8;
const GREY: u8 = 7;

/// The dark colour of its hue, if it has one.
fn dark_hue(color: Color) -> Option<u8> {
    // Orange goes with brown, since red is for trouble, and sky blue with cyan, since blue is too dark to read.
    let number = match tint::hue(color).rem_euclid(360.0) as u16 {
        18..78 => 3,
        78..160 => 2,
        160..222 => 6,
        222..268 => 4,
        268..335 => 5,
        _ => 1,
    };
    (tint::chroma(color) > 2 * NEARLY_GREY).then_some(number)
}

fn among_16(color: Color) -> Shown {
    let is_bright = color.0.into_iter().max() > Some(150);
    Shown::Indexed(match (dark_hue(color), tint::luminance(color)) {
        (Some(hue), _) => hue + if is_bright { BRIGHT } else { 0 },
        (None, ..0.02) => 0,
        (None, ..0.2) => BRIGHT,
        (None, ..0.65) => GREY,
        (None, _) => BRIGHT + GREY,
    })
}

/// The console has only the dark ones for backgrounds.
fn among_8(color: Color) -> Shown {
    Shown::Indexed(dark_hue(color).unwrap_or(if tint::luminance(color) > 0.1 { GREY } else { 0 }))
}
