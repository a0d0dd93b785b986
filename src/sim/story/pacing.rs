//! Which event comes next, when, where and how strong.

use std::collections::{BTreeMap, BTreeSet};

use super::forecast;
use crate::{
    defs::{BuildingDef, BuildingKind, EventDef, EventId, Faction, ItemDef, Ticks},
    sim::{
        core::{Announced, Bay, BuildingId, BuildingTag, Feature, Tick, Tone, World},
        habitat::{fire, rooms::Rooms},
        map::{Area, Pos},
        people::{conditions, fate::Deaths},
    },
};

#[derive(Default)]
pub struct Pacing {
    /// When chance next brings an event. `None` before the first.
    pub next: Option<Tick>,
    /// The kinds of site that have drawn their event.
    pub drawn: BTreeSet<BuildingKind>,
    /// The events that effects have started, and when each is to be announced.
    pub later: BTreeMap<EventId, Tick>,
    /// The events that come only once, and have been announced.
    pub spent: BTreeSet<EventId>,
}

const MOST_RAIDERS: u64 = 60;
/// How far from home raiders come from, and luck turns up.
const FAR: i16 = 70;
const NEAR: i16 = 14;

/// Goods, what the buildings cost, and people.
pub fn wealth(world: &World) -> u64 {
    let defs = &world.defs;
    let mut wealth = defs.rules.colonist_worth * world.people() as u64;
    for (item, def) in defs.all::<ItemDef>() {
        wealth += def.worth * world.tally(item).total;
    }
    for (kind, def) in defs.all::<BuildingDef>() {
        let price: u64 = def.cost.iter().map(|(item, count)| defs[item].worth * u64::from(count)).sum();
        wealth += price * world.buildings().count(BuildingTag::Built(kind)) as u64;
    }
    wealth
}

/// Hourly: announces an event if one is due.
pub fn roll(world: &mut World) {
    let (defs, now) = (world.defs.clone(), world.now());
    let (mode, next) = (&defs[world.colony.mode], world.part::<Pacing>().next);
    let is_due = world.has(Feature::Events) && now >= next.unwrap_or(Tick(0) + mode.grace);
    let is_busy = world.has_any(Faction::Raiders) || !world.colony.announced.is_empty();
    if !is_due || is_busy || world.crew().roster.is_empty() {
        return;
    }
    let opening = mode.opens_with.filter(|&event| next.is_none() && may_come(world, event));
    let event = opening.or_else(|| draw_lots(world));
    let pause = mode.between.0 * 3 / 4 + world.colony.dice.below(mode.between.0 / 2);
    let mourning = pause / 4 * recent_deaths(world).min(4) as u32;
    world.part_mut::<Pacing>().next = Some(now + Ticks(pause + mourning));
    if let Some(event) = event {
        announce(world, event, None);
    }
}

/// The first delivery to a great site draws its event.
pub fn delivered_to(world: &mut World, site: BuildingId) {
    let Some(kind) = world.find(site).filter(|site| site.bay(Bay::Site).next().is_some()).map(|site| site.kind) else {
        return;
    };
    if let Some(event) = world.defs[kind].draws
        && world.has(Feature::Events)
        && may_come(world, event)
        && world.part_mut::<Pacing>().drawn.insert(kind)
    {
        announce(world, event, None);
    }
}

/// An event that is on its way already is not started twice.
pub fn start_later(world: &mut World, event: EventId, after: Ticks) {
    let due = world.now() + after;
    if world.colony.announced.iter().all(|coming| coming.event != event) {
        world.part_mut::<Pacing>().later.entry(event).or_insert(due);
    }
}

pub fn announce_what_is_due(world: &mut World) {
    let now = world.now();
    let due: Vec<_> = world.part_mut::<Pacing>().later.extract_if(.., |_, due| *due <= now).collect();
    for (event, _) in due {
        if may_come(world, event) {
            announce(world, event, None);
        }
    }
}

fn may_come(world: &World, event: EventId) -> bool {
    let def = &world.defs[event];
    let is_an_illness = def.effects.iter().any(|it| it.ailment.is_some_and(|kind| world.defs[kind].spreads > 0));
    (!def.ignites || world.has(Feature::Fire))
        && (!is_an_illness || world.has(Feature::Illness))
        && (def.temperature.0 == 0 || world.has(Feature::Heat))
        && !world.part::<Pacing>().spent.contains(&event)
        && world.defs[world.colony.mode].allows(&world.defs[event])
        && conditions::allow_event(world, &world.defs[event])
}

/// Without a place, chance picks one.
pub fn announce(world: &mut World, event: EventId, at: Option<Pos>) {
    let defs = world.defs.clone();
    let def = &defs[event];
    let raiders = def.raid.as_ref().map_or(0, |raid| (allure(world) / raid.wealth_each).clamp(1, MOST_RAIDERS) as u32);
    let at = at.unwrap_or_else(|| {
        let choices = places_for(world, def);
        world.colony.dice.pick(&choices).copied().unwrap_or(world.colony.home)
    });
    let coming = Announced { event, due: world.now() + def.warns, at, raiders };
    world.colony.announced.push(coming);
    if def.once {
        world.part_mut::<Pacing>().spent.insert(event);
    }
    let tone = if def.is_violent() {
        Tone::Danger
    } else if def.is_trouble() {
        Tone::Trouble
    } else {
        Tone::Notable
    };
    world.note(tone, format!("{}. {}", forecast::in_full(world, coming), world.in_our_name(&def.advice)), Some(at));
}

fn draw_lots(world: &mut World) -> Option<EventId> {
    let mut lots = Vec::new();
    for (event, def) in world.defs.all::<EventDef>() {
        let is_of_age = def.from.is_none_or(|age| world.now() >= Tick(0) + age);
        if is_of_age && def.weight > 0 && may_come(world, event) && !world.colony.weather.contains_key(&event) {
            lots.extend(std::iter::repeat_n(event, def.weight as usize));
        }
    }
    world.colony.dice.pick(&lots).copied()
}

/// The wealth that raiders come for: less a fifth for each recent death, and scaled by the mode's threat as that builds up.
fn allure(world: &World) -> u64 {
    let mode = &world.defs[world.colony.mode];
    let threat = mode.threat * u64::from((world.now() - Tick(0)).min(mode.builds_up).0) / u64::from(mode.builds_up.0);
    let mut wealth = wealth(world);
    for _ in 0..recent_deaths(world) {
        wealth = wealth * 4 / 5;
    }
    wealth * threat / 100
}

fn recent_deaths(world: &World) -> usize {
    let latest_first = world.part::<Deaths>().0.iter().rev();
    latest_first.take_while(|&&death| world.now() - death < world.defs.rules.mercy).take(10).count()
}

/// Raiders come from afar, a blast finds a room and a spark a building, weather is everywhere, and luck lands nearby.
fn places_for(world: &World, def: &EventDef) -> Vec<Pos> {
    if def.raid.is_some() {
        return ways_for_raiders(world);
    }
    let rooms: Vec<_> = world.part::<Rooms>().all.values().filter(|room| room.is_aired()).collect();
    if def.blast.is_some() && !rooms.is_empty() {
        rooms.iter().flat_map(|room| room.tiles.iter().copied()).collect()
    } else if def.ignites {
        let buildings = world.built_that(|def| !def.is_one_tile()).into_iter().map(|id| world.building(id).area.min);
        buildings.filter(|&at| fire::can_burn(world, at)).collect()
    } else if def.blast.is_none() && def.lasts.is_some() {
        Vec::new()
    } else {
        rim(world, NEAR).filter(|&at| world.map.reaches(at, world.colony.home)).collect()
    }
}

/// By open ground if there is any, or else from behind the walls; on a small map, from as far as can be.
fn ways_for_raiders(world: &World) -> Vec<Pos> {
    let home = world.colony.home;
    let (open, walled_off): (Vec<_>, Vec<_>) = rim(world, FAR).partition(|&at| world.map.reaches(at, home));
    if !open.is_empty() {
        open
    } else if !walled_off.is_empty() {
        walled_off
    } else {
        Vec::from_iter(
            world.map.outward(home).take(4 * (FAR * FAR) as usize).filter(|&at| !world.map.has_air(at)).last(),
        )
    }
}

/// The open ground on the edge of a square around home.
fn rim(world: &World, steps: i16) -> impl Iterator<Item = Pos> {
    let area = Area::from(world.colony.home).grown(steps).within(world.map.bounds());
    area.tiles().filter(move |&at| area.is_edge(at) && world.is_floor(at) && !world.map.has_air(at))
}
