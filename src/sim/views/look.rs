//! What is on a tile, in sentences.

use super::{JobView, colonist, jobs, person, room};
use crate::sim::{
    core::{Announced, Bay, BuildingId, Damage, Feature, Standing, Stock, Target, World},
    economy::{
        carts,
        demolish::DEMOLISH,
        mend::MEND,
        research::{self, Research},
        shift::SHIFT,
        stoppage,
    },
    habitat::{air, fire, posts, rooms},
    map::Pos,
    story::forecast,
};

/// Most telling first.
pub fn look(world: &World, at: Pos) -> Vec<String> {
    if !world.map.is_seen(at) {
        return vec!["Unexplored.".into()];
    }
    let (mut said, terrain, zone) = (things_on(world, at), world.terrain(at), world.zone_at(at));
    if !terrain.floor || said.is_empty() && zone.is_none() && rooms::at(world, at).is_none() {
        said.push(format!("{}.", terrain.name));
    }
    let jobs = world.board().about(Target::Tile(at));
    for posting in jobs.iter().take(2) {
        said.push(sentence(world, &jobs::job(world, posting.task)));
    }
    if let Some(gathering) = terrain.gather.as_ref().filter(|_| jobs.is_empty()) {
        said.push(format!("Gives {}.", world.defs.list_goods(gathering.yields.iter())));
    }
    if let Some((id, zone)) = zone {
        let arriving: u32 = world.ledger().arriving(Stock::Tile(at)).map(|goods| goods.1).sum();
        let reserved = if arriving > 0 { format!(", room for {arriving} reserved") } else { String::new() };
        said.push(format!("{id}, priority {}{reserved}.", zone.store.priority.level()));
    }
    said.extend(room::describe(world, at));
    // The fix key answers a peril first, so the line must say which.
    said.extend(world.perils().into_iter().find(|peril| peril.at == at).map(|peril| format!("{}.", peril.headline)));
    let lands_here = |coming: &Announced| forecast::area(world, *coming).is_some_and(|area| area.contains(at));
    let warnings = world.colony.announced.iter().copied().filter(lands_here);
    warnings.map(|coming| format!("{}.", forecast::in_full(world, coming))).chain(said).collect()
}

fn things_on(world: &World, at: Pos) -> Vec<String> {
    let (mut said, mut units) = (Vec::new(), world.units_in(at.into()));
    if fire::is_burning(world, at) {
        said.push("Burning.".into());
    }
    if let Some((_, unit)) = units.next() {
        said.push(colonist::colonist(world, unit));
    }
    let others = units.count();
    if others > 0 {
        said.push(format!("{others} more here."));
    }
    said.extend(person::remembered_at(world, at));
    if let Some(pile) = world.pile(at) {
        said.push(world.defs.count_of(pile.item, pile.count) + ".");
        said.extend(room::keeping(world, pile.item, at));
    }
    if let Some(id) = world.building_at(at) {
        let site = if world.building(id).built { "" } else { " site" };
        said.push(format!("{}{site}. {}", world.def_of(id).name, building_state(world, id)).trim_end().into());
    }
    said
}

fn sentence(world: &World, job: &JobView) -> String {
    let urgent = if job.urgent { "Urgent. " } else { "" };
    match (job.worker, job.why.as_deref().unwrap_or_default()) {
        (Some(unit), _) => format!("{urgent}{} is {}.", world.unit(unit).name, colonist::doing(world, unit)),
        (None, why) if job.standing == Standing::Stuck => format!("{urgent}Stuck: {why}"),
        (None, why) => format!("{urgent}{why}"),
    }
}

/// What a building or site is doing, or why it is not.
pub fn building_state(world: &World, id: BuildingId) -> String {
    let (building, mut said) = (world.building(id), Vec::<String>::new());
    if building.to_demolish {
        said.push("To be demolished.".into());
    }
    let about = world.board().about(Target::Building(id)).iter();
    let telling =
        about.filter(|job| !building.built || job.goal.is(&SHIFT) || job.goal.is(&MEND) || job.goal.is(&DEMOLISH));
    if let Some(job) = telling.map(|posting| jobs::job(world, posting.task)).min_by_key(|job| job.standing) {
        said.push(sentence(world, &job));
    }
    if building.built {
        if building.damage >= Damage::WORN_OUT && world.def_of(id).work.is_none() {
            said.push("Out of order until it is mended.".into());
        }
        if let Some(event) = world.colony.halting(&world.defs, building.kind).filter(|_| said.is_empty()) {
            said.push(stoppage::explain_halt(world, event));
        }
        if building.unfuelled {
            said.push(format!("It is out of fuel: {} an hour.", world.defs.list_goods(world.def_of(id).fuel.iter())));
        }
        if fire::sparking(world).contains(&id) {
            said.push("It is so worn that work at it may start a fire.".into());
        }
        if let Some((stock, item)) = posts::bottles(world, id) {
            said.push(format!("Holds {}.", world.defs.count_of(item, world.count(stock, item))));
        }
        if world.def_of(id).carts > 0 {
            let (tiles, trips) = (carts::tiles_served(world, id), world.colony.done.get("cart").unwrap_or(&0));
            said.push(format!("{tiles} tiles of road and floor lead here. Carts have made {trips} trips."));
        }
        if building.unpowered && said.is_empty() {
            said.push(stoppage::explain_no_power(world, id));
        }
        said.extend(air::caution(world, building.kind, world.entrance(id)).map(String::from));
    } else if said.is_empty() {
        said.push("Its materials are on the way.".into());
    }
    if world.recipe(id).is_some_and(|recipe| recipe.studies) && world.has(Feature::Research) {
        said.push(match world.part::<Research>().chosen {
            Some(project) => {
                format!("{}: {}% done.", world.defs[project].name, research::percent_researched(world, project))
            }
            None => "No project is chosen.".into(),
        });
    }
    if building.bay(Bay::Store).next().is_some() {
        said.push(format!("Holds {}.", world.defs.list_goods(building.bay(Bay::Store))));
    }
    if building.damage.percent() > 0 {
        said.push(format!("{}% damaged.", building.damage.percent()));
    }
    said.join(" ")
}
