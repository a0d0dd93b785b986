//! What needs the player, and what a newcomer might do next.

use std::collections::BTreeMap;

use crate::{
    defs::{BuildingDef, BuildingKind, Errand, ItemDef, NeedDef, NeedId, Ticks, WorkDef},
    sim::{
        map::Pos,
        plans::{self, need},
        systems::HISTORY_STEP,
        world::{Desk, Feature, Flow, Lane, Sign, Standing, World},
    },
};

/// How far ahead a shortage is announced.
const DAYS_AHEAD: u64 = 3;

pub struct Alert {
    pub text: String,
    place: Place,
}

enum Place {
    At(Pos),
    /// Finding the first of these takes a search, so that waits until the player asks.
    Among(Lane),
}

impl Alert {
    /// The same for one trouble as its numbers change.
    pub fn gist(&self) -> String {
        self.text.replace(|letter: char| letter.is_ascii_digit(), "")
    }

    pub fn place(&self, world: &World) -> Option<Pos> {
        match self.place {
            Place::At(at) => Some(at),
            Place::Among(lane) => world.board().lanes.unordered(lane).map(|(at, _)| at).min(),
        }
    }
}

/// The gravest first. Like troubles make one alert.
pub fn alerts(world: &World) -> Vec<Alert> {
    let mut alerts = Vec::from_iter(downed(world));
    alerts.extend(world.defs.ids().filter_map(|need| running_out(world, need)));
    let lanes = &world.board().lanes;
    let mut raise = |lane: Lane, text: &dyn Fn(usize) -> String| {
        alerts.extend(lanes.has(lane).then(|| Alert { text: text(lanes.count(lane)), place: Place::Among(lane) }));
    };
    raise(Lane::WornOut, &|count| counted(count, "building", "buildings") + " worn out");
    for (item, def) in world.defs.all::<ItemDef>() {
        raise(Lane::NoRoom(item), &|_| format!("No room for {}", def.name));
        // Goods that are only on the move are no shortage.
        if world.tally(item).carried + world.tally(item).moving == 0 {
            raise(Lane::NoShare(item), &|count| format!("{} {}", counted(count, "site needs", "sites need"), def.name));
        }
    }
    raise(Lane::Unreachable, &|count| counted(count, "job", "jobs") + " out of reach");
    for (work, def) in world.defs.all::<WorkDef>().filter(|&(work, _)| world.crew().willing(work) == 0) {
        let stuck = |&(desk, job): &(Desk, _)| {
            desk.work == work && plans::explain(world, &world.task(job)).0 == Standing::Stuck
        };
        if let Some((desk, _)) = world.board().desks().find(stuck) {
            raise(Lane::Open(desk), &|_| format!("Nobody does {}", def.name));
        }
    }
    alerts
}

fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

fn downed(world: &World) -> Option<Alert> {
    let mut lying = world.colony.downed.iter().copied().filter(|&id| !plans::is_in_bed(world, id));
    let first = lying.next()?;
    let text = match lying.count() {
        0 => format!("{} is down", world.unit(first).name),
        others => format!("{} are down", others + 1),
    };
    Some(Alert { text, place: Place::At(world.body(first).at) })
}

/// Sets the stock against what the crew needs in a day, less what was made in the last.
fn running_out(world: &World, need: NeedId) -> Option<Alert> {
    let (def, foods, colony) = (&world.defs[need], world.defs.nourishment(need), &world.colony);
    let lasts = def.lasts.filter(|_| !foods.is_empty() && world.has(Feature::Needs))?;
    let yesterday = colony.history.iter().rev().nth((Ticks::DAY.0 / HISTORY_STEP.0) as usize);
    let made = |item| {
        let so_far = |flows: &BTreeMap<_, Flow>| flows.get(&item).map_or(0, |flow| flow.made);
        so_far(&colony.flows).saturating_sub(yesterday.map_or(0, so_far))
    };
    let points =
        |count: &dyn Fn(_) -> u64| foods.iter().map(|&(item, worth)| count(item) * u64::from(worth)).sum::<u64>();
    let daily = world.crew().roster.len() as u64 * 100 * u64::from(Ticks::DAY.0) / u64::from(lasts.0);
    let text = match points(&|item| world.tally(item).total).checked_div(daily.saturating_sub(points(&made)))? {
        0 if points(&|item| world.tally(item).total) == 0 => format!("{} has run out", def.name),
        0 => format!("{} runs out today", def.name),
        days @ 1..=DAYS_AHEAD => format!("{} runs out in {}", def.name, counted(days as usize, "day", "days")),
        _ => return None,
    };
    Some(Alert { text, place: Place::At(colony.home) })
}

#[derive(Clone, Copy, PartialEq)]
pub enum NextStep {
    Gather,
    Zone,
    Build(BuildingKind),
}

/// The first thing that this colony lacks: work, a store, a way to make food, a place for each need, then repairs.
pub fn next_step(world: &World) -> Option<NextStep> {
    let defs = &world.defs;
    let has = |kind| world.buildings().has(Sign::Built(kind)) || world.buildings().has(Sign::Planned(kind));
    let has_storage =
        || defs.all::<BuildingDef>().any(|(kind, def)| def.store.is_some() && def.group.is_some() && has(kind));
    if world.board().sections().next().is_none() && world.colony.done.is_empty() {
        return Some(NextStep::Gather);
    }
    if world.colony.zones().is_empty() && !has_storage() {
        return Some(NextStep::Zone);
    }
    let maker_of =
        |item| defs.ids().find(|&kind| defs.recipe_of(kind).is_some_and(|recipe| recipe.outputs.of(item) > 0));
    let kitchens = defs.ids::<ItemDef>().filter(|&item| defs.is_food(item)).filter_map(maker_of);
    let farms = kitchens
        .clone()
        .filter_map(|kind| defs.recipe_of(kind))
        .flat_map(|recipe| recipe.inputs.iter())
        .filter_map(|(item, _)| maker_of(item));
    let unserved = defs.ids::<NeedDef>().filter(|&need| !need::servers(world, need).any(has));
    let menders = defs.ids::<BuildingDef>().filter(|&kind| defs[kind].errand == Some(Errand::Repair)).take(1);
    let mut wanted =
        farms.chain(kitchens).chain(unserved.filter_map(|need| need::servers(world, need).next())).chain(menders);
    let lacks_beds =
        |&kind: &BuildingKind| defs[kind].home && world.homeless() > 0 && !world.buildings().has(Sign::Planned(kind));
    let lacking = wanted.find(|&kind| !has(kind) && defs[kind].group.is_some()).or_else(|| defs.ids().find(lacks_beds));
    lacking.filter(|_| world.has(Feature::Needs)).map(NextStep::Build)
}
