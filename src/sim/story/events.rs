//! What an event does when it comes, and the end of the story.

use super::{forecast, spawn};
use crate::{
    defs::{Blast, EventId, Faction, UnitKind},
    sim::{
        combat::threats::EARSHOT,
        core::{Announced, Outcome, Stir, Tone, World},
        economy::construction,
        habitat::oxygen,
        map::{Area, Pos},
        people::{arrivals, health, names::NameList, needs},
    },
};

/// Lets what is due happen, and what has lasted end.
pub fn keep_time(world: &mut World) {
    let (now, colony) = (world.now(), &mut world.colony);
    let due: Vec<_> = colony.announced.extract_if(.., |coming| coming.due <= now).collect();
    let over: Vec<_> = colony.weather.extract_if(.., |_, until| *until <= now).map(|(event, _)| event).collect();
    for coming in due {
        happen(world, coming);
    }
    for event in over {
        world.note(Tone::Notable, format!("The {} is over.", world.defs[event].name.to_lowercase()), None);
        weather_changed(world, event);
    }
}

pub fn win(world: &mut World) {
    let news = format!("The spire stands, and the sky is finished. {} breathes free.", world.colony.name);
    world.end(Outcome::Won, Tone::Notable, news);
    oxygen::finish_the_sky(world);
    for unit in world.crew().roster.clone() {
        needs::satisfy(world, unit, world.defs.rules.breath, 100);
    }
}

fn happen(world: &mut World, coming: Announced) {
    let defs = world.defs.clone();
    let def = &defs[coming.event];
    let news = forecast::party(world, coming).map_or(def.news.to_string(), |party| format!("{} {party}.", def.news));
    world.record(if def.is_violent() { Tone::Danger } else { Tone::Notable }, news, Some(coming.at));
    if let Some(blast) = &def.blast {
        strike(world, coming.at, blast);
    }
    let Some(at) = world.map.nearest_open(coming.at) else { return };
    world.map.look_from(at, defs.rules.sight / 2);
    world.strew(&def.drops, at);
    if let Some(raid) = &def.raid {
        land_raiders(world, raid.by, coming.raiders, at);
    }
    if let Some(kind) = def.wanderer.filter(|_| !world.is_full()) {
        let mut names = NameList::new(world);
        arrivals::recruit(world, &mut names, kind, at);
    }
    if let Some(lasts) = def.lasts {
        world.colony.weather.insert(coming.event, world.now() + lasts);
        weather_changed(world, coming.event);
    }
}

fn land_raiders(world: &mut World, kind: UnitKind, count: u32, at: Pos) {
    for tile in world.map.outward(at).take(count as usize).collect::<Vec<_>>() {
        spawn::add_unit(world, kind, world.defs[kind].name.clone(), tile);
    }
    for (_, colonist) in world.members_in(Faction::Crew, world.around(at, EARSHOT)).collect::<Vec<_>>() {
        world.set_alarm(colonist, world.now());
    }
}

fn strike(world: &mut World, at: Pos, blast: &Blast) {
    let area = Area::from(at).grown(blast.radius).within(world.map.bounds());
    for (_, unit) in world.units_in(area).collect::<Vec<_>>() {
        health::wound(world, unit, blast.damage);
    }
    for id in world.buildings_in(area).collect::<Vec<_>>() {
        construction::harm(world, id, if world.def_of(id).seals { 100 } else { blast.damage });
    }
}

fn weather_changed(world: &mut World, event: EventId) {
    for kind in world.defs[event].halts.clone() {
        world.stir_buildings(kind);
    }
    world.stir(Stir::Power);
}
