//! Draws the tiles in view, and over them all that moves or is being planned.

use std::collections::BTreeMap;

use ratatui::{
    buffer::{Buffer, Cell},
    layout::Rect,
    style::{Modifier, Style},
};

use super::{camera, figures, scene::Scene};
use crate::{
    defs::{Role, ThemeDef},
    sim::{
        combat::shots::{AFTERGLOW, Shot, Shots},
        core::{UnitId, World},
        economy::{edit::Edit, preview::Preview},
        map::{Area, Pos, Reach},
        people::departed,
        story::forecast,
        views,
    },
    ui::{
        overlay::Overlay,
        seat::Seat,
        theme::{self, FIGURE, SCENERY},
        tool::Tool,
    },
};

/// The tiles in view, as cells.
struct Canvas<'a> {
    view: Area,
    area: Rect,
    buffer: &'a mut Buffer,
}

impl Canvas<'_> {
    fn cell(&mut self, at: Pos) -> Option<&mut Cell> {
        let (x, y) = ((at.x - self.view.min.x) as u16, (at.y - self.view.min.y) as u16);
        self.view.contains(at).then(|| &mut self.buffer[(self.area.x + x, self.area.y + y)])
    }

    /// Only what the style says is changed. A new glyph drops the old one's emphasis.
    fn paint(&mut self, at: Pos, glyph: Option<char>, style: Style) {
        let Some(cell) = self.cell(at) else { return };
        if let Some(glyph) = glyph {
            cell.set_char(glyph).modifier = Modifier::empty();
        }
        cell.set_style(style);
    }
}

const UNDERLINED: Style = Style::new().add_modifier(Modifier::UNDERLINED);

fn ground(role: Role) -> Style {
    Style::new().bg(theme::role(role))
}

pub fn draw(
    world: &World,
    seat: &mut Seat,
    preview: Option<&Preview>,
    theme: &ThemeDef,
    area: Rect,
    buffer: &mut Buffer,
) {
    camera::aim(seat, world, area);
    let view = camera::in_view(seat);
    let scene = Scene::of(world, theme, seat.looks, view, seat.is_rushing());
    let canvas = &mut Canvas { view, area, buffer };
    for at in view.tiles() {
        let Some(sight) = scene.sight(at) else {
            canvas.paint(at, None, ground(Role::Unseen));
            continue;
        };
        canvas.paint(at, Some(sight.glyph), sight.style);
        if let Some((glyph, style)) = seat.overlay.and_then(|overlay| overlay.mark(world, at)) {
            canvas.paint(at, Some(glyph), style);
        }
    }
    if let Some(followed) = seat.pointed_at.filter(|&id| seat.overlay == Some(Overlay::Routes) && world.exists(id)) {
        let body = world.body(followed);
        for at in body.route.tiles(body.at).filter(|&at| world.map.is_seen(at)) {
            canvas.paint(at, Some('*'), theme::NOTICE);
        }
    }
    if let Some(Overlay::Flows(only)) = seat.overlay {
        flows(world, only, canvas);
    }
    warnings(&scene, canvas);
    for shot in &world.part::<Shots>().0 {
        tracer(world, shot, canvas);
    }
    the_dead(world, canvas);
    units(world, canvas);
    if let Some(tool) = seat.tool {
        plan(&scene, tool, seat.cursor, preview, canvas);
    }
    // On bare ground, a plain block could be taken for a thing.
    let is_bare = seat.looks.has_color() && canvas.cell(seat.cursor).is_some_and(|cell| cell.symbol() == " ");
    canvas.paint(seat.cursor, is_bare.then_some('+'), Style::reset().patch(theme::SELECTED));
}

/// Each is drawn in its number, and the dearest on top.
fn flows(world: &World, only: Option<usize>, canvas: &mut Canvas) {
    const SHOWN: usize = 3;
    let dearest = views::flows(world, only.map_or(SHOWN, |place| place + 1));
    for (place, flow) in dearest.iter().enumerate().skip(only.unwrap_or(0)).rev() {
        let Some(route) = world.map.route(flow.from, flow.to, Reach::Beside) else { continue };
        let glyph = char::from_digit(place as u32 + 1, 10).unwrap_or('*');
        let style = theme::of(world.defs[flow.item].color).bg(theme::role(Role::Area)).add_modifier(Modifier::BOLD);
        for at in route.tiles(flow.from).filter(|&at| world.map.is_seen(at)) {
            canvas.paint(at, Some(glyph), style);
        }
    }
}

fn warnings(scene: &Scene, canvas: &mut Canvas) {
    let world = scene.world;
    for area in world.colony.announced.iter().filter_map(|&coming| forecast::area(world, coming)) {
        // Chequered, so that it is not taken for a room with no air.
        let hatch = if scene.looks.has_color() { ground(Role::Downed) } else { UNDERLINED };
        for at in
            area.within(world.map.bounds()).tiles().filter(|at| (at.x + at.y) % 2 == (area.min.x + area.min.y) % 2)
        {
            canvas.paint(at, (at == area.centre()).then_some('!'), hatch.remove_modifier(FIGURE));
        }
    }
    for (room, role, label) in &scene.air.labels {
        write_on_a_wall(
            world,
            *room,
            label,
            ground(*role).fg(theme::role(Role::Ink)).add_modifier(Modifier::BOLD),
            canvas,
        );
    }
    // A puff goes out through each gap, a step every other tick.
    for &(gap, (dx, dy)) in &scene.air.gaps {
        let step = ((world.now().0 / 2) as i16).wrapping_add(gap.x + gap.y).rem_euclid(3);
        let glyph = [(1, 0, '>'), (-1, 0, '<'), (0, 1, 'v')]
            .iter()
            .find(|way| (way.0, way.1) == (dx, dy))
            .map_or('^', |way| way.2);
        let at = gap.offset(dx * (step + 1), dy * (step + 1));
        if world.map.is_seen(at) && world.map.is_open(at) {
            canvas.paint(at, Some(glyph), theme::INFO.add_modifier(Modifier::BOLD));
        }
    }
}

/// Along the stretch of its top or bottom wall that hides the fewest gaps and doors, and is nearest the middle.
fn write_on_a_wall(world: &World, room: Area, label: &str, style: Style, canvas: &mut Canvas) {
    let length = label.len() as i16;
    let stretch = |start: Pos| Area::sized(start, (length, 1)).tiles();
    let starts = [room.min.y - 1, room.max.y + 1]
        .into_iter()
        .flat_map(|y| (room.min.x + 1 - length..=room.max.x).map(move |x| Pos::new(x, y)))
        .filter(|&start| stretch(start).all(|at| canvas.view.contains(at) && world.map.is_seen(at)));
    let harm = |&start: &Pos| {
        let hidden = stretch(start).filter(|&at| world.map.is_open(at)).count() as i16;
        (3 * hidden + (start.x + length / 2 - room.centre().x).abs(), start.y)
    };
    let Some(start) = starts.min_by_key(harm) else { return };
    for (along, letter) in (0..).zip(label.chars()) {
        canvas.paint(start.offset(along, 0), Some(letter), style);
    }
}

/// A shot crosses a part of its line in each tick.
fn tracer(world: &World, shot: &Shot, canvas: &mut Canvas) {
    let (dx, dy) = (shot.to.x - shot.from.x, shot.to.y - shot.from.y);
    let glyph = match (dx.abs(), dy.abs()) {
        (across, down) if across > 3 * down => '-',
        (across, down) if down > across => '|',
        _ if (dx > 0) == (dy > 0) => '\\',
        _ => '/',
    };
    let line: Vec<Pos> = world.map.line_of_fire(shot.from, shot.to).collect();
    let (age, stages) = ((world.now() - shot.fired).0 as usize, AFTERGLOW.0 as usize);
    let part = line.len().div_ceil(stages);
    for &at in line.iter().skip(age * part).take(part).filter(|&&at| world.map.is_seen(at)) {
        canvas.paint(at, Some(glyph), Style::new().fg(theme::role(Role::Shot)).add_modifier(Modifier::BOLD));
    }
}

fn the_dead(world: &World, canvas: &mut Canvas) {
    for (at, _) in departed::unburied(world).filter(|&(at, _)| world.map.is_seen(at)) {
        canvas.paint(at, Some('X'), ground(Role::Downed).fg(theme::role(Role::Dim)));
    }
}

fn units(world: &World, canvas: &mut Canvas) {
    let mut by_tile: BTreeMap<Pos, Vec<UnitId>> = BTreeMap::new();
    for (at, id) in world.units_in(canvas.view) {
        by_tile.entry(at).or_default().push(id);
    }
    for (at, units) in by_tile {
        if let Some(sight) = figures::stack(world, &units) {
            canvas.paint(at, Some(sight.glyph), sight.style);
        }
    }
    let has_landed = |shot: &&Shot| shot.hits && (world.now() - shot.fired).0 + 1 == AFTERGLOW.0;
    for shot in world.part::<Shots>().0.iter().filter(has_landed).filter(|shot| world.map.is_seen(shot.to)) {
        canvas.paint(shot.to, None, ground(Role::Shot).remove_modifier(SCENERY | FIGURE));
    }
}

fn plan(scene: &Scene, tool: Tool, cursor: Pos, preview: Option<&Preview>, canvas: &mut Canvas) {
    let (world, looks, view) = (scene.world, scene.looks, canvas.view);
    let base = if preview.is_none() && tool.stamp(world).is_some() { Role::Refused } else { Role::Area };
    let shade = if looks.has_color() { ground(base) } else { UNDERLINED };
    let shade = shade.remove_modifier(FIGURE);
    for at in tool.area(world, cursor).within(view.grown(1)).tiles() {
        canvas.paint(at, None, shade);
    }
    for edit in preview.iter().flat_map(|preview| &preview.edits) {
        let Some(tiles) = edit.area(world) else { continue };
        for at in tiles.tiles().filter(|&at| view.contains(at) && world.map.is_seen(at)) {
            let glyph = match *edit {
                Edit::Site(kind, _) => Some(scene.glyph_of(&world.defs[kind], tiles, at)),
                Edit::Zone(..) if !looks.has_color() => Some(':'),
                _ => None,
            };
            canvas.paint(at, glyph, shade.patch(ground(Role::Accepted)).fg(theme::role(Role::Ink)));
        }
    }
    for &at in preview.iter().flat_map(|preview| &preview.refused).filter(|&&at| world.map.is_seen(at)) {
        canvas.paint(at, Some('X'), shade.patch(ground(Role::Refused)).fg(theme::role(Role::Ink)));
    }
}
