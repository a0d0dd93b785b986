//! The map. A frame reads only the tiles that it shows.

use ratatui::{
    buffer::Buffer,
    layout::Rect,
    style::{Modifier, Style},
};

use super::{overlay::Overlay, seat::Seat, theme};
use crate::{
    defs::{BuildingDef, Glyph},
    sim::{
        combat::shots::Shots,
        core::{Damage, Downed, Standing, Target, UnitId, World},
        economy::{edit::Edit, marks, preview::Preview},
        map::{Area, Pos},
        story::forecast,
    },
};

/// How a tile is drawn, and what the legend calls it.
pub struct Sight<'a> {
    pub glyph: char,
    pub style: Style,
    pub name: &'a str,
}

/// Without colour, marks and sites need glyphs of their own.
pub fn sight(world: &World, at: Pos, color: bool) -> Option<Sight<'_>> {
    if !world.map.is_seen(at) {
        return None;
    }
    let is_stuck = |subject| {
        let mut jobs = world.board().about(subject).iter();
        jobs.any(|job| !job.running && world.task(job.task).standing() == Standing::Stuck)
    };
    let (terrain, in_zone) = (world.terrain(at), world.zone_at(at).is_some());
    let (glyph, style, name) = if let Some(pile) = world.pile(at) {
        let item = &world.defs[pile.item];
        (item.glyph.0, theme::of(item.color), &*item.name)
    } else if marks::at(world, at).is_some() {
        let style = if is_stuck(Target::Tile(at)) { theme::MARK.patch(theme::TROUBLE) } else { theme::MARK };
        (if color { terrain.glyph.0 } else { 'x' }, style, "Marked to gather")
    } else if let Some(id) = world.building_at(at) {
        let building = world.building(id);
        let def = &world.defs[building.kind];
        let glyph = picture_at(def, building.area, at);
        match (building.built, building.to_demolish) {
            (false, _)
                if let Some(under) = def.over
                    && let standing = picture_at(&world.defs[under], building.area, at)
                    && standing != ' ' =>
            {
                (standing, theme::of(def.color), &*world.defs[under].name)
            }
            (false, _) if is_stuck(Target::Building(id)) => ('_', theme::TROUBLE, "Stuck site"),
            (false, _) => (if color && glyph != ' ' { glyph } else { '_' }, theme::SITE, "Site"),
            (true, true) => (if color { glyph } else { 'x' }, theme::MARK, "To be demolished"),
            (true, false) if building.is_off() || building.damage >= Damage::WORN_OUT => {
                (glyph, theme::FRAME, "Without power, or worn out")
            }
            (true, false) => (glyph, theme::of(def.color), &*def.name),
        }
    } else if in_zone {
        (':', theme::ZONE, "Storage zone")
    } else {
        let glyph = if terrain.sparse && !is_speckled(at) { ' ' } else { terrain.glyph.0 };
        (glyph, theme::of(terrain.color), &*terrain.name)
    };
    Some(Sight { glyph, style: if in_zone { style.bg(theme::ZONE_GROUND) } else { style }, name })
}

/// How a colonist or a raider is drawn, unless the fog hides it.
pub fn figure(world: &World, id: UnitId) -> Option<Sight<'_>> {
    let def = &world.defs[world.unit(id).kind];
    let style = if world.is::<Downed>(id) { theme::DOWNED } else { theme::of(def.color).add_modifier(Modifier::BOLD) };
    world.map.is_seen(world.body(id).at).then_some(Sight { glyph: def.glyph.0, style, name: &def.name })
}

fn picture_at(def: &BuildingDef, area: Area, at: Pos) -> char {
    let row = def.picture.rows().get((at.y - area.min.y) as usize);
    row.and_then(|row| row.get((at.x - area.min.x) as usize)).map_or(' ', |&Glyph(glyph)| glyph)
}

/// A fixed scatter of about one tile in eight.
fn is_speckled(at: Pos) -> bool {
    let mixed = (at.x as u32).wrapping_mul(0x9e37_79b9) ^ (at.y as u32).wrapping_mul(0x85eb_ca6b);
    (mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d) >> 29 == 0
}

/// The tiles that the last frame showed.
pub fn in_view(seat: &Seat) -> Area {
    Area::sized(seat.camera.unwrap_or_default(), (seat.map_area.width as i16, seat.map_area.height as i16))
}

/// The view holds still until the cursor nears its edge, and then jumps, since scrolling costs a whole screen.
fn aim_camera(seat: &mut Seat, world: &World, area: Rect) {
    let (map_width, map_height) = world.map.bounds().size();
    seat.camera.take_if(|_| seat.map_area != area);
    let axis = |camera: Option<i16>, cursor: i16, view: u16, map: i16, margin: i16| {
        let view = view as i16;
        let steady =
            camera.filter(|camera| seat.is_dragging || (camera + margin..camera + view - margin).contains(&cursor));
        if map <= view { (map - view) / 2 } else { steady.unwrap_or(cursor - view / 2).clamp(0, map - view) }
    };
    let x = axis(seat.camera.map(|camera| camera.x), seat.cursor.x, area.width, map_width, 3);
    let y = axis(seat.camera.map(|camera| camera.y), seat.cursor.y, area.height, map_height, 1);
    (seat.camera, seat.map_area) = (Some(Pos::new(x, y)), area);
}

pub fn draw(world: &World, seat: &mut Seat, preview: Option<&Preview>, color: bool, area: Rect, buffer: &mut Buffer) {
    aim_camera(seat, world, area);
    let view = in_view(seat);
    let mut paint = |at: Pos, glyph: Option<char>, style: Style| {
        if view.contains(at) {
            let cell = &mut buffer[(area.x + (at.x - view.min.x) as u16, area.y + (at.y - view.min.y) as u16)];
            if let Some(glyph) = glyph {
                cell.set_char(glyph);
            }
            cell.set_style(style);
        }
    };
    // A blank takes its neighbour's colour, so that a run of ground costs one colour change.
    let mut ink = theme::PLAIN;
    for at in view.tiles() {
        let Some(sight) = sight(world, at, color) else { continue };
        let (glyph, style) =
            seat.overlay.and_then(|overlay| overlay.mark(world, at)).unwrap_or((sight.glyph, sight.style));
        ink.fg = if glyph == ' ' { ink.fg } else { style.fg };
        paint(at, Some(glyph), Style { fg: ink.fg, ..style });
    }
    if let Some(followed) = seat.followed.filter(|&id| seat.overlay == Some(Overlay::Routes) && world.exists(id)) {
        let body = world.body(followed);
        for at in body.route.tiles(body.at) {
            paint(at, Some('*'), theme::NOTICE);
        }
    }
    for area in world.colony.announced.iter().filter_map(|&coming| forecast::area(world, coming)) {
        for at in area.tiles() {
            paint(at, (at == area.centre()).then_some('!'), theme::NOTICE.bg(theme::REFUSED));
        }
    }
    for shot in &world.part::<Shots>().0 {
        for at in world.map.line_of_fire(shot.from, shot.to).filter(|&at| world.map.is_seen(at)) {
            paint(at, Some('·'), theme::KEY);
        }
    }
    for (at, id) in world.units_in(view) {
        if let Some(sight) = figure(world, id) {
            paint(at, Some(sight.glyph), sight.style);
        }
    }
    if let Some(tool) = seat.tool {
        let shade = |tint| if color { Style::new().bg(tint) } else { Style::new().add_modifier(Modifier::UNDERLINED) };
        let base = if preview.is_none() && tool.stamp(world).is_some() { theme::REFUSED } else { theme::AREA };
        for at in tool.area(world, seat.cursor).within(view.grown(1)).tiles() {
            paint(at, None, shade(base));
        }
        for edit in preview.iter().flat_map(|preview| &preview.edits) {
            let Some(tiles) = edit.area(world) else { continue };
            for at in tiles.tiles().filter(|&at| view.contains(at) && world.map.is_seen(at)) {
                match *edit {
                    Edit::Site(kind, _) => {
                        let def = &world.defs[kind];
                        paint(at, Some(picture_at(def, tiles, at)), theme::of(def.color).bg(theme::ACCEPTED));
                    }
                    Edit::Zone(..) if !color => paint(at, Some(':'), Style::new()),
                    _ => paint(at, None, Style::new().bg(theme::ACCEPTED)),
                }
            }
        }
        for &at in preview.iter().flat_map(|preview| &preview.refused).filter(|&&at| world.map.is_seen(at)) {
            paint(at, (!color).then_some('X'), Style::new().bg(theme::REFUSED));
        }
    }
    paint(seat.cursor, None, Style::reset().patch(theme::SELECTED));
}
