//! How one tile looks: the glyph of what is on it, and behind that the colour of the place.

use ratatui::style::{Modifier, Style};

use super::{air::BadAir, light::Light};
use crate::{
    defs::{BuildingDef, Color, Ground, Role, ThemeDef},
    sim::{
        core::{BuildingId, Damage, Standing, Target, World},
        economy::{marks, walls},
        habitat::{air, engravings, fire, heat, rooms},
        map::{Area, Pos},
        people::departed,
    },
    ui::{
        Colors, Looks,
        theme::{self, SCENERY},
        tint::{self, BLACK, WHITE},
    },
};

/// How a tile is drawn, and what the legend calls it.
pub struct Sight<'a> {
    pub glyph: char,
    pub style: Style,
    pub name: &'a str,
}

/// All that is worked out once for a frame.
pub struct Scene<'a> {
    pub world: &'a World,
    pub theme: &'a ThemeDef,
    pub looks: Looks,
    pub(super) light: Light,
    pub(super) air: BadAir,
}

/// A floor with this glyph is shown by its colour alone.
const PLAIN_FLOOR: char = '_';

impl<'a> Scene<'a> {
    /// In plain daylight, and with no warnings.
    pub fn plain(world: &'a World, theme: &'a ThemeDef, looks: Looks) -> Self {
        Self { world, theme, looks, light: Light::of_day(theme), air: BadAir::default() }
    }

    /// When days pass in seconds, the light is held `steady`, or the screen would flicker.
    pub fn of(world: &'a World, theme: &'a ThemeDef, looks: Looks, view: Area, is_steady: bool) -> Self {
        let light = if is_steady { Light::of_day(theme) } else { Light::of_now(world, theme, view) };

        Self { world, theme, looks, light, air: BadAir::in_view(world, view) }
    }

    /// `None` for land that is unseen.
    pub fn sight(&self, at: Pos) -> Option<Sight<'a>> {
        let world = self.world;
        if !world.map.is_seen(at) {
            return None;
        }
        let (ground, light) = (self.ground(at), self.light_on(at));
        Some(if fire::is_burning(world, at) {
            let flicker = (scatter(at) as u64 + world.now().0 / 3) as usize;
            let style =
                Style::new().fg(theme::role(Role::Shot)).bg(theme::role(Role::Fire)).add_modifier(Modifier::BOLD);
            Sight { glyph: ['^', '*', '^', '"'][flicker % 4], style: style.add_modifier(SCENERY), name: "Fire" }
        } else if let Some(pile) = world.pile(at) {
            let item = &world.defs[pile.item];
            let style = theme::of(item.color).bg(self.paper(at, ground, light));
            Sight { glyph: item.glyph.0, style, name: &item.name }
        } else if marks::at(world, at).is_some() {
            let ink = if self.is_stuck(Target::Tile(at)) { theme::TROUBLE } else { theme::NOTICE };
            let glyph = if self.looks.has_color() { world.terrain(at).glyph.0 } else { 'x' };
            Sight { glyph, style: ink.bg(theme::role(Role::Mark)), name: "Marked to gather" }
        } else if let Some(id) = world.building_at(at) {
            self.building(id, at, ground, light)
        } else {
            let (glyph, ink, name) = self.land(at);
            Sight { glyph, style: self.scenery(at, ink, ground, light), name }
        })
    }

    fn color(&self, role: Role) -> Color {
        self.theme.color(role)
    }

    fn scenery(&self, at: Pos, ink: Color, ground: Color, light: Color) -> Style {
        theme::of(tint::lit(ink, light)).bg(self.paper(at, ground, light)).add_modifier(SCENERY)
    }

    fn paper(&self, at: Pos, ground: Color, light: Color) -> ratatui::style::Color {
        if !self.looks.has_shades() {
            return theme::exactly(ground);
        }
        // Among 256 colours, a dark ground with a little tint becomes a loud one. So there the light only dims it.
        let fit = |light| if self.looks.colors == Colors::Full { light } else { tint::grey(light) };
        // Dark ground hardly shows a light that only multiplies it, so a lamp adds some of its own.
        theme::exactly(tint::mix(tint::lit(ground, fit(light)), fit(self.color(Role::Lamp)), self.light.glow(at) / 8))
    }

    /// A room with air in it is lit, and so are its walls.
    fn light_on(&self, at: Pos) -> Color {
        let map = &self.world.map;
        let is_lit = |at: Pos| self.air.grounds.contains_key(&at) || self.is_lived_in(at);
        let is_a_wall = || map.is_sealed(at) && self.world.building_at(at).is_some();
        if is_lit(at) || is_a_wall() && Area::from(at).grown(1).tiles().any(is_lit) {
            self.light.indoors
        } else {
            self.light.outdoors(at)
        }
    }

    /// A room with air or, where air does not matter, any that has been closed in.
    fn is_lived_in(&self, at: Pos) -> bool {
        if air::matters(self.world) {
            rooms::at(self.world, at).is_some_and(|room| room.is_breathable)
        } else {
            self.is_indoors(at)
        }
    }

    /// A valley that rock closes all round is no room to the eye.
    fn is_indoors(&self, at: Pos) -> bool {
        const LARGEST_HALL: u32 = 400;
        self.world.map.contains(at) && self.world.map.room_size(at).is_some_and(|tiles| tiles <= LARGEST_HALL)
    }

    /// The ground of a room that is too cold or too hot.
    fn discomfort(&self, at: Pos) -> Option<Role> {
        let room = rooms::closed_at(self.world, at).filter(|_| self.is_indoors(at))?;
        match heat::excess(room.warmth.rounded(), self.world.defs.rules.comfortable) {
            ..0 => Some(Role::Cold),
            0 => None,
            1.. => Some(Role::Hot),
        }
    }

    fn ground(&self, at: Pos) -> Color {
        let terrain = self.world.terrain(at);
        if let Some(&role) = self.air.grounds.get(&at) {
            return self.color(role);
        } else if let Some(role) = self.discomfort(at) {
            return self.color(role);
        } else if self.world.zone_at(at).is_some() {
            return self.color(Role::Zone);
        }
        let is_dry = |side: Pos| self.world.map.is_seen(side) && self.world.terrain(side).ground() != Ground::Water;
        let color = self.color(match terrain.ground() {
            Ground::Rock => Role::Rock,
            Ground::Water if at.sides().into_iter().any(is_dry) => Role::Shallows,
            Ground::Water => Role::Water,
            _ if self.is_lived_in(at) => return self.color(Role::Floor),
            _ if self.is_indoors(at) => return self.color(Role::Airless),
            Ground::Marsh => Role::Marsh,
            Ground::Meadow => Role::Meadow,
        });
        if self.looks.colors != Colors::Full {
            return color;
        }
        let is_at_the_fog = |side: Pos| self.world.map.contains(side) && !self.world.map.is_seen(side);
        let color = if at.sides().into_iter().any(is_at_the_fog) {
            tint::mix(color, self.color(Role::Unseen), 35)
        } else {
            color
        };
        // Only full colour has shades fine enough for a texture. Woods and ore show through it.
        let color = if terrain.floor { color } else { tint::mix(color, terrain.color, 9) };
        match scatter(Pos::new((at.x + at.y % 2) / 2, at.y)) % 4 {
            0 => tint::mix(color, BLACK, 7),
            1 => tint::mix(color, WHITE, 1),
            _ => color,
        }
    }

    fn land(&self, at: Pos) -> (char, Color, &'a str) {
        let terrain = self.world.terrain(at);
        if self.world.zone_at(at).is_some() {
            return (':', self.color(Role::Zone), "Storage zone");
        } else if !terrain.sparse {
            return (terrain.glyph.0, terrain.color, &terrain.name);
        }
        let (is_speckled, is_on_a_lattice) = (scatter(at).is_multiple_of(8), (at.x + 2 * at.y) % 4 == 0);
        if let Some(&role) = self.air.grounds.get(&at) {
            (if is_on_a_lattice { '!' } else { ' ' }, self.color(role), "Short of air")
        } else if self.is_lived_in(at) || self.is_indoors(at) && self.looks.has_shades() {
            (' ', terrain.color, "Floor")
        } else if is_speckled && self.light.is_hazy {
            ('-', self.color(Role::Haze), "Dust")
        } else if self.looks.has_shades() {
            (if is_speckled { terrain.glyph.0 } else { ' ' }, terrain.color, &terrain.name)
        } else {
            // With no shades, dots are all that tells open ground from a floor, and from what is unseen.
            (if is_on_a_lattice { terrain.glyph.0 } else { ' ' }, terrain.color, &terrain.name)
        }
    }

    /// Without colour, marks and sites need glyphs of their own.
    fn building(&self, id: BuildingId, at: Pos, ground: Color, light: Color) -> Sight<'a> {
        let (world, color) = (self.world, self.looks.has_color());
        let building = world.building(id);
        let def = &world.defs[building.kind];
        let (glyph, paper) = (self.glyph_of(def, building.area, at), self.paper(at, ground, light));
        if building.built && building.to_demolish {
            let style = theme::NOTICE.bg(theme::role(Role::Mark));
            Sight { glyph: if color { glyph } else { 'x' }, style, name: "To be demolished" }
        } else if building.built && (building.is_off() || building.damage >= Damage::WORN_OUT) {
            let style = self.scenery(at, self.color(Role::Frame), ground, light).add_modifier(Modifier::UNDERLINED);
            Sight { glyph, style, name: "Without power or fuel, or worn out" }
        } else if building.built && engravings::at(world, at).is_some() {
            let wall = self.standing(def, '%', at, ground, light);
            Sight { style: wall.style.fg(theme::role(Role::Key)), name: "A carved wall", ..wall }
        } else if building.built && def.grave && departed::buried_at(world, at).is_none() {
            Sight { name: "An empty grave", ..self.standing(def, 'u', at, ground, light) }
        } else if building.built {
            self.standing(def, glyph, at, ground, light)
        } else if let Some(under) = def.over.map(|under| &world.defs[under])
            && picture_at(under, building.area, at) != ' '
        {
            self.standing(under, picture_at(under, building.area, at), at, ground, light)
        } else if self.is_stuck(Target::Building(id)) {
            Sight { glyph: '_', style: theme::TROUBLE.bg(paper), name: "Stuck site" }
        } else {
            Sight { glyph: if color && glyph != ' ' { glyph } else { '_' }, style: theme::INFO.bg(paper), name: "Site" }
        }
    }

    fn standing(&self, def: &'a BuildingDef, glyph: char, at: Pos, ground: Color, light: Color) -> Sight<'a> {
        let footprint = match (def.seals, def.blocks(), def.floor) {
            (true, true, _) if def.is_a_vent() => tint::mix(self.color(Role::Paper), tint::deep(def.color), 60),
            (true, true, _) => tint::mix(self.color(Role::Wall), def.color, 10),
            (true, false, _) => self.color(Role::Door),
            (false, _, true) if self.air.grounds.contains_key(&at) || self.discomfort(at).is_some() => ground,
            (false, _, true) if glyph == PLAIN_FLOOR => {
                tint::mix(self.color(Role::Road), def.color, if self.looks.colors == Colors::Full { 18 } else { 4 })
            }
            (false, _, true) => self.color(Role::Road),
            _ if !self.looks.has_shades() || self.air.grounds.contains_key(&at) => ground,
            // Among 256 colours, the only dark blue is the water's.
            _ if self.looks.colors == Colors::Palette && (-160.0..-95.0).contains(&tint::hue(def.color)) => {
                tint::mix(self.color(Role::Paper), tint::grey(def.color), self.theme.footprint / 3)
            }
            _ => tint::mix(self.color(Role::Paper), tint::deep(def.color), self.theme.footprint),
        };
        let mut style = self.scenery(at, def.color, footprint, light);
        // Its letter is what tells one building from another, and a door is what the eye looks for.
        if glyph.is_alphanumeric() && def.light.is_none() || glyph.is_uppercase() {
            style = style.remove_modifier(SCENERY);
        } else if def.seals && def.passes > 0 || def.is_one_tile() && def.light.is_some() {
            style = style.remove_modifier(SCENERY).add_modifier(Modifier::BOLD);
        }
        let glyph = match glyph {
            PLAIN_FLOOR if def.floor && self.looks.has_shades() => ' ',
            PLAIN_FLOOR if def.floor => '.',
            other => other,
        };
        Sight { glyph, style, name: &def.name }
    }

    pub fn glyph_of(&self, def: &BuildingDef, area: Area, at: Pos) -> char {
        if !def.joins_up() {
            return picture_at(def, area, at);
        }
        let world = self.world;
        let joins = |side: Pos| world.building_at(side).is_some() && walls::is_or_will_be_sealed(world, side);
        let [north, west, east, south] = at.sides().map(joins);
        match (east || west, north || south) {
            (true, false) => '-',
            (false, true) => '|',
            _ => '+',
        }
    }

    fn is_stuck(&self, subject: Target) -> bool {
        let mut jobs = self.world.board().about(subject).iter();
        jobs.any(|job| !job.running && self.world.task(job.task).standing() == Standing::Stuck)
    }
}

fn picture_at(def: &BuildingDef, area: Area, at: Pos) -> char {
    def.picture.glyph(at.x - area.min.x, at.y - area.min.y)
}

/// A number that is fixed for each tile, and looks random.
fn scatter(at: Pos) -> u32 {
    let mixed = (at.x as u32).wrapping_mul(0x9e37_79b9) ^ (at.y as u32).wrapping_mul(0x85eb_ca6b);
    (mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d) >> 26
}
