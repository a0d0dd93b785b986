//! The whole world in the map's place. Each cell shows the most telling thing in its block of tiles.

use ratatui::{
    buffer::Buffer,
    layout::{Constraint, Rect},
    style::Style,
};

use super::{map_view, seat::Seat, theme};
use crate::sim::{
    combat::raiders,
    core::World,
    map::{Area, Pos},
};

/// A block is sampled at no more than so many tiles each way, so that a frame costs the same on any world.
const SAMPLES: i16 = 4;

/// How many tiles across and down one cell stands for.
pub fn scale(world: &World, area: Rect) -> (i16, i16) {
    let (width, height) = world.map.bounds().size();
    ((width as u16).div_ceil(area.width.max(1)) as i16, (height as u16).div_ceil(area.height.max(1)) as i16)
}

pub fn draw(world: &World, seat: &mut Seat, color: bool, area: Rect, buffer: &mut Buffer) {
    let ((across, down), (width, height)) = (scale(world, area), world.map.bounds().size());
    let cells = |tiles: i16, each: i16| Constraint::Length((tiles as u16).div_ceil(each as u16));
    let area = area.centered(cells(width, across), cells(height, down));
    (seat.camera, seat.map_area) = (None, area);
    let mut paint = |at: Pos, glyph: Option<char>, style: Style| {
        let cell = &mut buffer[(area.x + (at.x / across) as u16, area.y + (at.y / down) as u16)];
        if let Some(glyph) = glyph {
            cell.set_char(glyph);
        }
        cell.set_style(style);
    };
    let is_sample = |offset: i16, side: i16| offset % (side as u16).div_ceil(SAMPLES as u16) as i16 == 0;
    let offsets: Vec<_> = Area::sized(Pos::default(), (across, down))
        .tiles()
        .filter(|at| is_sample(at.x, across) && is_sample(at.y, down))
        .collect();
    let last = world.map.bounds().max;
    for cell in Area::between(Pos::default(), Pos::new(last.x / across, last.y / down)).tiles() {
        let corner = Pos::new(cell.x * across, cell.y * down);
        let seen = offsets.iter().map(|offset| corner.offset(offset.x, offset.y)).filter(|&at| world.map.is_seen(at));
        let telling =
            seen.max_by_key(|&at| (world.building_at(at).is_some(), !world.map.is_open(at), !world.terrain(at).floor));
        match telling.and_then(|at| map_view::sight(world, at, color)) {
            Some(sight) => paint(
                corner,
                Some(if sight.glyph == '.' { ' ' } else { sight.glyph }),
                Style { bg: None, ..sight.style },
            ),
            None => paint(corner, Some('·'), theme::FOG),
        }
    }
    // A few hundred dots show where a crowd is as well as all of them would.
    let roster = &world.crew().roster;
    for &id in roster.iter().step_by(roster.len() / 300 + 1).chain(&raiders::all(world)) {
        if let Some(sight) = map_view::figure(world, id) {
            paint(world.body(id).at, Some(sight.glyph), sight.style);
        }
    }
    for omen in &world.colony.announced {
        paint(omen.at, Some('!'), theme::TROUBLE);
    }
    paint(seat.cursor, None, Style::reset().patch(theme::SELECTED));
}
