//! A room in sentences: what it is, how good, how warm, and what would help it most.

use crate::{
    defs::{BuildingDef, ItemId},
    sim::{
        core::{Feature, World},
        economy::research,
        habitat::{
            air, climate, heat,
            quality::{self, Part},
            rooms::{self, Room},
            spoilage,
        },
        map::Pos,
    },
};

pub fn describe(world: &World, at: Pos) -> Option<String> {
    let Some(room) = rooms::at(world, at) else {
        let air = if air::matters(world) { ", with no air" } else { "" };
        return world
            .map
            .room_size(at)
            .map(|tiles| format!("In a room of {tiles} tiles{air}."))
            .or_else(|| weather(world));
    };
    if room.is_breached() {
        return Some(format!("The room is breached, and its air is going: {}% is left.", room.air.percent()));
    }
    let air = match room.air.percent() {
        _ if !air::matters(world) => String::new(),
        percent if room.serves > 0 => {
            format!(", air {percent}%: made for {}, breathed by {}", room.serves, room.people)
        }
        0 => ", with no air".into(),
        percent if rooms::sharing_air(world, room.tiles[0]).len() > 1 => format!(", air {percent}% by a vent"),
        percent => format!(", air {percent}% and none being made"),
    };
    let (tiles, temperature) = (room.tiles.len(), room.warmth.rounded());
    let Some(role) = quality::role(world, room).map(|role| &world.defs[role]) else {
        return Some(format!("In a room of {tiles} tiles{air}. {temperature}."));
    };
    if role.stores {
        return Some(format!("{}, {temperature}{air}.", role.name));
    }
    let speeds = match quality::speeds_by(world, room) {
        0 => String::new(),
        percent => format!(", work +{percent}%"),
    };
    Some(format!("{}, {}{speeds}, {temperature}{air}.{}", role.name, grade(world, room), advice(world, room)))
}

/// "decent 52".
fn grade(world: &World, room: &Room) -> String {
    let (rules, quality) = (&world.defs.rules, quality::of(world, room));
    let word = match quality {
        _ if quality >= rules.fine_room => "fine",
        _ if quality >= rules.decent_room => "decent",
        _ => "poor",
    };
    format!("{word} {quality}")
}

/// With a space before it.
fn advice(world: &World, room: &Room) -> String {
    let noise = quality::loudest(world, room).map(|id| {
        format!(" Noise from the {} takes {}.", world.def_of(id).name.to_lowercase(), quality::noise(world, room))
    });
    let Some((part, points)) = quality::weakest_part(world, room) else { return String::new() };
    let ornament =
        research::first_buildable(world, BuildingDef::is_an_ornament).map(|kind| world.defs[kind].name.to_lowercase());
    let change = match part {
        Part::Noise => return noise.unwrap_or_default(),
        Part::Space => "More space".into(),
        Part::Floor => "A better floor".into(),
        Part::Light => "More light".into(),
        Part::Furniture => ornament.map_or("Ornaments".into(), |name| format!("Ornaments ({name})")),
        Part::Crowding => "Fewer beds".into(),
        Part::Jumble => "Keeping it to one use".into(),
        Part::Air => "Air".into(),
        Part::Warmth => "A milder temperature".to_owned(),
    };
    format!(" {change} would add {points}.{}", noise.unwrap_or_default())
}

/// Only when it is enough to slow people.
fn weather(world: &World) -> Option<String> {
    let temperature = climate::outdoors(world);
    let is_felt = world.has(Feature::Heat) && heat::excess(temperature, world.defs.rules.comfortable) != 0;
    is_felt.then(|| format!("{temperature} outdoors, which slows work."))
}

/// For goods that go off.
pub fn keeping(world: &World, item: ItemId, at: Pos) -> Option<String> {
    match spoilage::rate(world, item, at) {
        _ if world.defs[item].spoils == 0 || !world.has(Feature::Spoilage) => None,
        0 => Some("It keeps in this cold.".into()),
        rate => Some(format!("{}.{}% goes off in a day.", rate / 100, rate % 100 / 10)),
    }
}
