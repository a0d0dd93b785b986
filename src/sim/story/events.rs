//! What an event does when it comes, and the end of the story.

use super::{forecast, pacing, spawn};
use crate::{
    defs::{Blast, Cause, EventId},
    sim::{
        core::{Announced, BuildingTag, Occasion, Outcome, Tone, World},
        economy::construction,
        habitat::{climate, fire, oxygen},
        map::{Area, Pos},
        people::{health, needs},
    },
};

/// Lets what is due happen, and what has lasted end.
pub fn keep_time(world: &mut World) {
    pacing::announce_what_is_due(world);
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
    let news = world.in_our_name(&world.defs.world.words.won);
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
    let news = world.in_our_name(&news);
    world.record(if def.is_violent() { Tone::Danger } else { Tone::Notable }, news, Some(coming.at));
    if let Some(blast) = &def.blast {
        strike(world, coming.at, blast, &format!("caught by the {}", def.name.to_lowercase()));
    }
    if def.ignites || def.blast.is_some() {
        fire::start(world, coming.at.into(), &format!("The {}", def.name.to_lowercase()));
    }
    let Some(at) = world.map.nearest_open(coming.at) else { return };
    world.map.look_from(at, defs.rules.sight / 2);
    world.strew(&def.drops, at);
    if let Some(raid) = &def.raid {
        spawn::add_some(world, raid.by, coming.raiders, at);
    }
    if let Some(kind) = def.wanderer {
        spawn::add_some(world, kind, 1, at);
    }
    if let Some(lasts) = def.lasts {
        world.colony.weather.insert(coming.event, world.now() + lasts);
        weather_changed(world, coming.event);
    }
    world.occur(Occasion { cause: Cause::Event(coming.event), moment: None, unit: None, at });
}

fn strike(world: &mut World, at: Pos, blast: &Blast, cause: &str) {
    let area = Area::from(at).grown(blast.radius).within(world.map.bounds());
    for (_, unit) in world.units_in(area).collect::<Vec<_>>() {
        health::wound(world, unit, blast.damage, cause);
    }
    for id in world.buildings_in(area).collect::<Vec<_>>() {
        construction::harm(world, id, if world.def_of(id).seals { 100 } else { blast.damage });
    }
}

fn weather_changed(world: &mut World, event: EventId) {
    let defs = world.defs.clone();
    for &kind in &defs[event].halts {
        let halted = world.colony.halting(&defs, kind).is_some();
        let tags = [BuildingTag::Built(kind), BuildingTag::Planned(kind)];
        for id in tags.map(|tag| world.buildings().sorted(tag)).concat() {
            world.edit_building(id, |building| building.halted = halted);
            // Staff are sent off when their building is reviewed. Visitors must look for another.
            let visits = world.ledger().places_in(id).filter(|_| halted && defs[kind].work.is_none());
            for (_, task) in visits.collect::<Vec<_>>() {
                world.upset(task);
            }
        }
    }
    if !defs[event].effects.is_empty() {
        for unit in world.crew().roster.clone() {
            world.set_alarm(unit, world.now());
        }
    }
    climate::changed(world);
}
