//! The seasons, and the temperature outdoors.

use super::{
    rooms::{self, Rooms},
    sun,
};
use crate::{
    defs::{BuildingDef, Celsius, SeasonDef, SeasonId, Ticks},
    sim::{
        core::{Feature, Stir, Tone, World},
        economy::construction,
    },
};

/// A colony that has seasons and is in none, being new or from before there were any, begins the first.
pub fn begin(world: &mut World) {
    if !world.has(Feature::Seasons) {
        world.colony.season = None;
    } else if world.colony.season.is_none() {
        world.colony.season = world.defs.all::<SeasonDef>().next().map(|(id, def)| (id, world.now() + def.lasts));
    }
}

/// The season that follows, and how long it is until then.
pub fn next(world: &World) -> Option<(SeasonId, Ticks)> {
    let (season, ends) = world.colony.season?;
    Some((world.defs.ids().cycle().nth(season.index() + 1)?, ends - world.now()))
}

pub fn keep_time(world: &mut World) {
    if world.colony.season.is_some_and(|(_, ends)| ends <= world.now())
        && let Some((season, _)) = next(world)
    {
        let def = &world.defs[season];
        let (news, advice) = (format!("The season turned: {}.", def.name.to_lowercase()), def.advice.clone());
        let begins = format!("{} begins, for {}. {advice}", def.name, def.lasts.roughly());
        world.colony.season = Some((season, world.now() + def.lasts));
        world.chronicle(news);
        world.note(Tone::Notable, begins, None);
        changed(world);
    }
}

/// The season or the weather is another.
pub fn changed(world: &mut World) {
    let rooms = world.part_mut::<Rooms>();
    rooms.heat_unsettled.extend(rooms.all.keys());
    world.stir(Stir::Power);
}

/// Over a whole day, which is all that walls feel.
pub fn mean(world: &World) -> Celsius {
    let usual = world.season().map_or(world.defs.rules.mild, |season| season.temperature);
    world.weather().fold(usual, |sum, (_, event)| sum + event.temperature)
}

pub fn outdoors(world: &World) -> Celsius {
    let swing = world.season().map_or(0, |season| season.swing);
    mean(world) + Celsius(if sun::is_up(world) { swing } else { -swing })
}

/// A day's dust on the machines that have no room around them.
pub fn wear(world: &mut World) {
    let Some(percent) = world.season().map(|season| season.wear).filter(|&wear| wear > 0) else { return };
    for id in world.built_that(is_worn_by_dust) {
        if rooms::closed_at(world, world.entrance(id)).is_none() {
            construction::harm(world, id, percent);
        }
    }
}

pub fn is_worn_by_dust(def: &BuildingDef) -> bool {
    def.wear.0 > 0 || def.is_wired()
}
