//! The whole world in little room. Each cell shows the most telling thing in its block of tiles.

use ratatui::{
    buffer::{Buffer, Cell},
    layout::{Constraint, Rect},
    style::{Color, Modifier, Style},
};

use super::{
    camera, figures,
    scene::{Scene, Sight},
};
use crate::{
    defs::Role,
    sim::{
        combat::raiders,
        core::World,
        map::{Area, Pos},
    },
    ui::{Charset, seat::Seat, theme, tint},
};

/// A block is sampled at no more than so many tiles each way, so that a frame costs the same on any world.
const SAMPLES: i16 = 4;

/// How many tiles across and down one cell stands for.
pub fn scale(world: &World, area: Rect) -> (i16, i16) {
    let (width, height) = world.map.bounds().size();
    ((width as u16).div_ceil(area.width.max(1)) as i16, (height as u16).div_ceil(area.height.max(1)) as i16)
}

/// The tile that says most about a block, if any of it is seen.
fn most_telling(world: &World, block: Area) -> Option<Pos> {
    let samples = |from: i16, to: i16| (from..=to).step_by(((to - from) / SAMPLES + 1) as usize);
    let tiles =
        samples(block.min.y, block.max.y).flat_map(|y| samples(block.min.x, block.max.x).map(move |x| Pos::new(x, y)));
    let seen = tiles.filter(|&at| world.map.is_seen(at));
    seen.max_by_key(|&at| (world.building_at(at).is_some(), !world.map.is_open(at), !world.terrain(at).floor))
}

/// People, raiders and what is foretold.
fn marks(world: &World) -> Vec<(Pos, Sight<'_>)> {
    // A few hundred dots show where a crowd is as well as all of them would.
    let (roster, raiders) = (&world.crew().roster, raiders::all(world));
    let units = roster.iter().step_by(roster.len() / 300 + 1).chain(&raiders);
    let omen = || Sight { glyph: '!', style: theme::TROUBLE, name: "Foretold" };
    let figures = units.filter_map(|&id| Some((world.body(id).at, figures::figure(world, id)?)));
    figures.chain(world.colony.announced.iter().map(|coming| (coming.at, omen()))).collect()
}

/// Some cells, and the tiles that each stands for.
struct Chart<'a> {
    area: Rect,
    block: (i16, i16),
    buffer: &'a mut Buffer,
}

impl<'a> Chart<'a> {
    fn new(world: &World, area: Rect, buffer: &'a mut Buffer) -> Self {
        let (block, (width, height)) = (scale(world, area), world.map.bounds().size());
        let cells = |tiles: i16, each: i16| Constraint::Length((tiles as u16).div_ceil(each as u16));
        Self { area: area.centered(cells(width, block.0), cells(height, block.1)), block, buffer }
    }

    fn cell(&mut self, at: Pos) -> &mut Cell {
        &mut self.buffer[(self.area.x + (at.x / self.block.0) as u16, self.area.y + (at.y / self.block.1) as u16)]
    }

    fn paint(&mut self, at: Pos, glyph: char, style: Style) {
        self.cell(at).set_char(glyph).modifier = Modifier::empty();
        self.cell(at).set_style(style);
    }

    fn blocks(&self) -> impl Iterator<Item = Area> + use<> {
        let (cells, block) = ((self.area.width as i16, self.area.height as i16), self.block);
        Area::sized(Pos::default(), cells)
            .tiles()
            .map(move |at| Area::sized(Pos::new(at.x * block.0, at.y * block.1), block))
    }

    fn in_glyphs(&mut self, scene: &Scene) {
        for block in self.blocks() {
            match most_telling(scene.world, block).and_then(|at| scene.sight(at)) {
                Some(sight) if sight.glyph == ' ' && !scene.looks.has_shades() => {
                    self.paint(block.min, '.', sight.style)
                }
                Some(sight) => self.paint(block.min, sight.glyph, sight.style),
                None => self.paint(block.min, ' ', Style::new().bg(theme::role(Role::Unseen))),
            }
        }
        for (at, sight) in marks(scene.world) {
            self.paint(at, sight.glyph, sight.style);
        }
    }

    /// Two to a cell, one above the other.
    fn in_pixels(&mut self, scene: &Scene) {
        let (across, down) = self.block;
        let upper = (down + 1) / 2;
        for block in self.blocks() {
            let halves = [block.min, block.min.offset(0, down / 2)].map(|from| Area::sized(from, (across, upper)));
            let [top, bottom] = halves.map(|half| pixel(scene, half));
            self.paint(block.min, '▀', Style::new().fg(top).bg(bottom).add_modifier(theme::PIXELS));
        }
        for (at, sight) in marks(scene.world) {
            let color = sight.style.bg.or(sight.style.fg).unwrap_or_default();
            let cell = self.cell(at);
            *(if at.y % down < upper { &mut cell.fg } else { &mut cell.bg }) = color;
        }
    }
}

fn pixel(scene: &Scene, block: Area) -> Color {
    let Some(at) = most_telling(scene.world, block) else { return theme::role(Role::Unseen) };
    let terrain = scene.world.terrain(at);
    if scene.world.building_at(at).is_some() {
        theme::role(Role::Wall)
    } else if scene.world.map.is_open(at) && !terrain.floor {
        theme::exactly(tint::mix(scene.theme.color(Role::Meadow), terrain.color, 30))
    } else {
        scene.sight(at).and_then(|sight| sight.style.bg).unwrap_or_default()
    }
}

/// In the map's place.
pub fn draw(scene: &Scene, seat: &mut Seat, area: Rect, buffer: &mut Buffer) {
    let mut chart = Chart::new(scene.world, area, buffer);
    (seat.camera, seat.map_area) = (None, chart.area);
    chart.in_glyphs(scene);
    chart.cell(seat.cursor).set_style(Style::reset().patch(theme::SELECTED));
}

/// Beside the map, with the corners of what that shows.
pub fn draw_small(scene: &Scene, seat: &Seat, area: Rect, buffer: &mut Buffer) {
    let mut chart = Chart::new(scene.world, area, buffer);
    if scene.looks.has_shades() && scene.looks.charset == Charset::Unicode {
        chart.in_pixels(scene);
    } else {
        chart.in_glyphs(scene);
    }
    let Area { min, max } = camera::in_view(seat).within(scene.world.map.bounds());
    let corners = [min, Pos::new(max.x, min.y), Pos::new(min.x, max.y), max];
    for (corner, glyph) in corners.into_iter().zip(['╭', '╮', '╰', '╯']) {
        chart.paint(corner, glyph, theme::KEY);
    }
}
