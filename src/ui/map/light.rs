//! The light that falls on each tile. It changes in a few steps a day, since each step costs a whole screen.

use rustc_hash::FxHashMap;

use crate::{
    defs::{BuildingDef, Color, Role, ThemeDef, Ticks},
    sim::{
        core::{BuildingTag, World},
        habitat::{life_support::WEAK_SUN, sun},
        map::{Area, Distance, Pos},
    },
    ui::tint,
};

#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    Dawn,
    Day,
    Dusk,
    Night,
}

/// Dawn is so long after sunrise, and dusk so long before sunset.
const TWILIGHT: Ticks = Ticks(Ticks::HOUR.0 * 3 / 2);
const FARTHEST_LIGHT: i16 = 9;

impl Phase {
    pub fn of(world: &World) -> Self {
        let (rules, time) = (&world.defs.rules, world.colony.clock.time());
        if !(rules.sunrise..rules.sunset).contains(&time) {
            Self::Night
        } else if time.0 < rules.sunrise.0 + TWILIGHT.0 {
            Self::Dawn
        } else if time.0 + TWILIGHT.0 >= rules.sunset.0 {
            Self::Dusk
        } else {
            Self::Day
        }
    }
}

pub struct Light {
    pub sky: Color,
    /// Of a room that has power.
    pub indoors: Color,
    /// How strongly lamps light each tile, in percent.
    pub glow: FxHashMap<Pos, u8>,
    pub is_hazy: bool,
}

impl Light {
    pub fn of_day(theme: &ThemeDef) -> Self {
        let day = theme.color(Role::Day);
        Self { sky: day, indoors: day, glow: FxHashMap::default(), is_hazy: false }
    }

    pub fn of_now(world: &World, theme: &ThemeDef, view: Area) -> Self {
        let phase = Phase::of(world);
        let is_gloomy = sun::of_the_season(world) < WEAK_SUN;
        let sky = theme.color(match phase {
            Phase::Night => Role::Night,
            _ if is_gloomy => Role::Gloom,
            Phase::Dawn => Role::Dawn,
            Phase::Day => Role::Day,
            Phase::Dusk => Role::Dusk,
        });
        let is_hazy = world.weather().any(|(_, event)| event.dims > 0);
        let haze = if is_hazy {
            100
        } else if world.season().is_some_and(|season| season.wear > 0) {
            35
        } else {
            0
        };
        let sky = tint::mix(sky, tint::lit(sky, theme.color(Role::Haze)), haze);
        if phase == Phase::Night || is_gloomy {
            Self { sky, indoors: theme.color(Role::Lamp), glow: lamplight(world, view), is_hazy }
        } else {
            Self { sky, is_hazy, ..Self::of_day(theme) }
        }
    }

    /// How strongly lamps light a tile, in percent.
    pub fn glow(&self, at: Pos) -> u8 {
        self.glow.get(&at).copied().unwrap_or(0)
    }

    pub fn outdoors(&self, at: Pos) -> Color {
        tint::mix(self.sky, self.indoors, self.glow(at))
    }
}

fn lamplight(world: &World, view: Area) -> FxHashMap<Pos, u8> {
    let mut glow = FxHashMap::default();
    let near = view.grown(FARTHEST_LIGHT).within(world.map.bounds());
    for (kind, def) in world.defs.all::<BuildingDef>() {
        let Some(reach) = def.light.map(|reach| reach.0 as i16) else { continue };
        for (_, lamp) in world.buildings().within(near, BuildingTag::Built(kind)) {
            if world.building(lamp).is_working() {
                shine(world, world.building(lamp).area, reach, view, &mut glow);
            }
        }
    }
    glow
}

/// In two rings, each of one colour.
fn shine(world: &World, lamp: Area, reach: i16, view: Area, glow: &mut FxHashMap<Pos, u8>) {
    for at in lamp.grown(reach).tiles().filter(|&at| view.contains(at) && world.map.contains(at)) {
        let from = lamp.nearest_to(at);
        // A tile is twice as tall as it is wide, and a pool of light should look round.
        let squared = (at.x - from.x).pow(2) + (2 * (at.y - from.y)).pow(2);
        let strength = match squared {
            _ if squared > reach * (reach + 1) => continue,
            _ if 3 * squared > reach * reach => 55,
            _ => 100,
        };
        if world.map.can_hit(from, at, Distance::ANY) {
            let known: &mut u8 = glow.entry(at).or_default();
            *known = strength.max(*known);
        }
    }
}
