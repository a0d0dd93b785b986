//! What is on a tile, in sentences.

use super::{
    doing,
    jobs::{self, JobView},
    people,
};
use crate::sim::{
    map::{Area, Pos},
    plans::omens,
    plans::{self, air},
    world::{Bay, BuildingId, Damage, Feature, Goal, Omen, Standing, Stock, Subject, World},
};

/// Most telling first.
pub fn look(world: &World, at: Pos) -> Vec<String> {
    if !world.map.is_seen(at) {
        return vec!["Unexplored.".into()];
    }
    let mut said: Vec<String> =
        world.units_in(at.into()).take(1).map(|(_, unit)| people::colonist(world, unit)).collect();
    said.extend(world.units_in(at.into()).count().checked_sub(2).map(|more| format!("{} more here.", more + 1)));
    let (pile, building, zone) = (world.pile(at), world.building_at(at), world.zone_at(at));
    said.extend(pile.map(|pile| format!("{} {}.", pile.count, world.defs[pile.item].name)));
    said.extend(building.map(|id| {
        let (name, site) = (&world.defs[world.building(id).kind].name, !world.building(id).built);
        format!("{name}{}. {}", if site { " site" } else { "" }, building_state(world, id)).trim_end().to_owned()
    }));
    let terrain = world.terrain(at);
    if !terrain.floor || said.is_empty() && zone.is_none() {
        said.push(format!("{}.", terrain.name));
    }
    let jobs = world.board().about(Subject::Tile(at));
    said.extend(jobs.iter().take(2).map(|pinned| sentence(world, &jobs::job(world, pinned.task))));
    if let Some(gathering) = terrain.gather.as_ref().filter(|_| jobs.is_empty()) {
        said.push(format!("Gives {}.", world.defs.list_goods(gathering.yields.iter())));
    }
    if let Some((id, zone)) = zone {
        let arriving: u32 = world.ledger().arriving(Stock::Tile(at)).map(|goods| goods.1).sum();
        let reserved = if arriving > 0 { format!(", room for {arriving} reserved") } else { String::new() };
        said.push(format!("{id}, priority {}{reserved}.", zone.store.priority.level()));
    }
    said.extend(room(world, at));
    let omens =
        world.colony.story.omens.iter().filter(|omen| omen_area(world, omen).is_some_and(|area| area.contains(at)));
    omens.map(|&omen| format!("{}.", omens::forecast(world, omen))).chain(said).collect()
}

/// The tiles on which an announced event will come down, if it does on any.
pub fn omen_area(world: &World, omen: &Omen) -> Option<Area> {
    let def = &world.defs[omen.event];
    def.lasts.is_none().then(|| Area::from(omen.at).grown(def.blast.as_ref().map_or(0, |blast| blast.radius)))
}

fn room(world: &World, at: Pos) -> Option<String> {
    let air = match world.room_at(at) {
        _ if !world.has(Feature::Air) => String::new(),
        Some(room) if room.serves > 0 => {
            format!(", air {}%: made for {}, breathed by {}", room.air.percent(), room.serves, room.people)
        }
        Some(room) => format!(", air {}% and none being made", room.air.percent()),
        None => ", with no air".into(),
    };
    world.map.room_size(at).map(|tiles| format!("In a room of {tiles} tiles{air}."))
}

fn sentence(world: &World, job: &JobView) -> String {
    let urgent = if job.urgent { "Urgent. " } else { "" };
    match (job.worker, job.why.as_deref().unwrap_or_default()) {
        (Some(unit), _) => format!("{urgent}{} is {}.", world.unit(unit).name, doing::doing(world, unit)),
        (None, why) if job.standing == Standing::Stuck => format!("{urgent}Stuck: {why}"),
        (None, why) => format!("{urgent}{why}"),
    }
}

/// What a building or site is doing, or why it is not.
pub fn building_state(world: &World, id: BuildingId) -> String {
    let building = world.building(id);
    let about = world.board().about(Subject::Building(id)).iter();
    let telling = about.filter(|job| !building.built || matches!(job.goal, Goal::Shift(_) | Goal::Demolish(_)));
    let job = telling.map(|pinned| jobs::job(world, pinned.task)).min_by_key(|job| job.standing);
    let mut said = Vec::from_iter(building.doomed.then(|| "To be demolished.".to_owned()));
    said.extend(job.map(|job| sentence(world, &job)));
    if said.is_empty() && !building.built {
        said.push("Its materials are on the way.".into());
    }
    if building.built {
        let is_spent = building.damage >= Damage::WORN_OUT && world.defs[building.kind].work.is_none();
        said.extend(is_spent.then(|| "Out of order until it is mended.".into()));
        said.extend((building.dark && said.is_empty()).then(|| plans::no_power(world, Some(id))));
        said.extend(air::caution(world, building.kind, world.entrance(id)).map(String::from));
    }
    if world.recipe(id).is_some_and(|recipe| recipe.studies) && world.has(Feature::Research) {
        said.push(world.colony.research.chosen.map_or("No project is chosen.".into(), |project| {
            format!("{}: {}% done.", world.defs[project].name, world.percent_researched(project))
        }));
    }
    let stored = world.defs.list_goods(building.bay(Bay::Store));
    said.extend((!stored.is_empty()).then(|| format!("Holds {stored}.")));
    said.extend((building.damage.percent() > 0).then(|| format!("{}% damaged.", building.damage.percent())));
    said.join(" ")
}
