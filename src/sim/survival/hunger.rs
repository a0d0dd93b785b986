//! The danger of running out of food, or of anything else that a need consumes.

use std::collections::{BTreeMap, BTreeSet};

use super::diagnosis::Diagnosis;
use crate::{
    defs::{ItemId, NeedDef, NeedId, Pressure, Ticks},
    sim::{
        core::{
            Bay, BuildingId, BuildingTag, Colony, Danger, Downed, Feature, Flow, Gravity, Peril, Stack, Standing,
            Stock, UnitId, Upheaval, Wakes, Want, Why, WhyKind, World,
        },
        economy::{shortage, targets},
        map::Pos,
        people::{
            needs::{self, Imperilled, Needs},
            seek,
        },
    },
};

pub static HUNGER: Danger =
    Danger { forbids, perils, killed, reasons: &[&CUTS_OFF_FOOD, &MAKES_THE_FOOD], ..Danger::NONE };

pub static CUTS_OFF_FOOD: WhyKind = WhyKind::new("cuts_off_food", Standing::Stuck, Wakes::Hourly, |_, _, _| {
    "It would cut the crew off from its food. Leave a door.".into()
});

pub static MAKES_THE_FOOD: WhyKind = WhyKind::new("makes_the_food", Standing::Stuck, Wakes::Hourly, |_, _, _| {
    "The crew's food depends on it. Build another first, or lay in more.".into()
});

/// How far ahead a shortage is announced.
const DAYS_AHEAD: u64 = 3;

/// The needs that are met with goods.
pub fn needs_for_goods(world: &World) -> impl Iterator<Item = NeedId> {
    let is_one = |&need: &NeedId| targets::daily_points(world, need) > 0 && world.defs.takes_goods(need);
    world.defs.ids().filter(move |need| world.has(Feature::Needs) && is_one(need))
}

/// How many points of a need some count of each item would meet.
fn points(world: &World, need: NeedId, count: impl Fn(ItemId) -> u64) -> u64 {
    world.defs.nourishment(need).iter().map(|&(item, worth)| count(item) * u64::from(worth)).sum()
}

/// What is carried counts, and what is out of reach does not.
fn in_stock(world: &World, need: NeedId) -> u64 {
    points(world, need, |item| world.tally(item).usable() + world.tally(item).claimed)
}

/// How many days the stock would last if no more were made.
pub fn days_in_stock(world: &World, need: NeedId) -> u64 {
    in_stock(world, need) / targets::daily_points(world, need).max(1)
}

/// The same, if as much is made as in the last day. `None` if that is enough.
fn days_left(world: &World, need: NeedId) -> Option<u64> {
    let colony = &world.colony;
    let yesterday = colony.history.iter().rev().nth((Ticks::DAY.0 / Colony::HISTORY_STEP.0) as usize);
    let made = points(world, need, |item| {
        let so_far = |flows: &BTreeMap<_, Flow>| flows.get(&item).map_or(0, |flow| flow.made);
        so_far(&colony.flows).saturating_sub(yesterday.map_or(0, so_far))
    });
    in_stock(world, need).checked_div(targets::daily_points(world, need).saturating_sub(made))
}

/// Less than half a day's.
fn is_famine(world: &World, need: NeedId) -> bool {
    2 * in_stock(world, need) < targets::daily_points(world, need)
}

fn perils(world: &World, perils: &mut Vec<Peril>) {
    for need in needs_for_goods(world) {
        let starving = starving(world, need);
        if starving.is_empty() {
            perils.extend(running_out(world, need));
        }
        perils.extend(starving);
    }
    // A mod's need may kill for want of a building.
    let defs = &world.defs;
    for need in defs.ids::<NeedDef>().filter(|&need| defs[need].kills_in.is_some() && need != defs.rules.breath) {
        if !defs.takes_goods(need) {
            let starving = starving(world, need);
            perils.extend(if starving.is_empty() { no_building(world, need) } else { None });
            perils.extend(starving);
        }
    }
}

fn no_building(world: &World, need: NeedId) -> Option<Peril> {
    let (def, kinds) = (&world.defs[need], world.defs.resorts(need));
    let has_one = kinds.iter().any(|&kind| world.buildings().has(BuildingTag::Built(kind)));
    let is_lacked = world.has(Feature::Needs) && targets::daily_points(world, need) > 0 && !has_one;
    if !is_lacked || def.makeshift.is_some() || days_in_stock(world, need) > DAYS_AHEAD {
        return None;
    }
    let name = world.defs[*kinds.first()?].name.to_lowercase();
    let cause = format!("There is no {name}, and without one the crew will die {}.", def.desperate);
    let diagnosis = Diagnosis { cause, ..diagnose(world, need, world.colony.home) };
    Some(diagnosis.peril(world, Gravity::Forecast, def.kills_in?, format!("{}: no {name}", def.name)))
}

fn killed(world: &World, unit: UnitId) -> Option<Peril> {
    Some(going_without(world, unit, needs::fatal(world, unit).filter(|&need| need != world.defs.rules.breath)?))
}

/// On each island, the worst off of those who are desperate and have found nothing.
fn starving(world: &World, need: NeedId) -> Vec<Peril> {
    let has_found_nothing = |&unit: &UnitId| {
        let needs = world.get::<Needs>(unit).filter(|_| world.defs[need].kills_in.is_some());
        needs.is_some_and(|needs| {
            needs.put_off.contains_key(&need) && needs.pressure(world, need) == Some(Pressure::Urgent)
        })
    };
    let mut starving: Vec<_> = world.units_with::<Imperilled>().into_iter().filter(has_found_nothing).collect();
    starving.sort_by_cached_key(|&unit| needs::time_left(world, unit, need));
    let mut perils = Vec::new();
    while let Some(&worst) = starving.first() {
        let (mut peril, before) = (going_without(world, worst, need), starving.len());
        starving.retain(|&other| other != worst && !world.map.reaches(peril.at, world.body(other).at));
        if before - starving.len() > 1 {
            peril.headline = format!("{} are {}", before - starving.len(), world.defs[need].desperate);
        }
        perils.push(peril);
    }
    perils
}

fn going_without(world: &World, unit: UnitId, need: NeedId) -> Peril {
    let lack = seek::explain_lack(world, unit, need, Pressure::Urgent).unwrap_or_default();
    let at = world.body(unit).at;
    let diagnosis = diagnose(world, need, at);
    let diagnosis = Diagnosis { at, cause: format!("{lack} {}", diagnosis.cause).trim().into(), ..diagnosis };
    let headline = format!("{} is {}", world.unit(unit).name, world.defs[need].desperate);
    diagnosis.peril(world, Gravity::Dire, needs::time_left(world, unit, need), headline)
}

fn running_out(world: &World, need: NeedId) -> Option<Peril> {
    let (def, stock) = (&world.defs[need], in_stock(world, need));
    let hungriest = if def.kills_in.is_some() && is_famine(world, need) { hungriest(world, need) } else { None };
    let days = days_left(world, need).filter(|&days| days <= DAYS_AHEAD).or(hungriest.map(|_| 0))?;
    let headline = match days {
        0 if stock == 0 => format!("{} has run out", def.name),
        0 => format!("{} runs out today", def.name),
        1 => format!("{} runs out in 1 day", def.name),
        _ => format!("{} runs out in {days} days", def.name),
    };
    let from = world.crew_side(world.colony.home).or_else(|| Some(world.body(*world.crew().roster.first()?).at))?;
    let (gravity, left) = match hungriest {
        Some(left) => (Gravity::Pressing, left),
        None => (Gravity::Forecast, Ticks(days as u32 * Ticks::DAY.0 + def.kills_in.unwrap_or(Ticks::DAY).0)),
    };
    Some(diagnose(world, need, from).peril(world, gravity, left, headline))
}

/// How long the worst off has to live, if anyone is really hungry.
fn hungriest(world: &World, need: NeedId) -> Option<Ticks> {
    let is_hungry =
        |&unit: &UnitId| !world.is::<Downed>(unit) && needs::level(world, unit, need) < world.defs[need].need;
    world.crew().roster.iter().copied().filter(is_hungry).map(|unit| needs::time_left(world, unit, need)).min()
}

/// Why there is too little for someone at a tile.
fn diagnose(world: &World, need: NeedId, from: Pos) -> Diagnosis {
    let (foods, mut causes, mut wants) = (world.defs.nourishment(need), Vec::new(), Vec::new());
    for &(item, worth) in foods {
        if world.tally(item).cut_off > 0 {
            causes.push(format!("Out of reach: {}.", world.defs.count_of(item, world.tally(item).cut_off)));
        }
        causes.extend(shortage::explain_none_made(world, item, from));
        let for_half_a_day = targets::daily_points(world, need).div_ceil(2 * u64::from(worth));
        wants.push(Want::Goods(Stack { item, count: for_half_a_day.try_into().unwrap_or(u32::MAX) }));
    }
    let resorts = world.defs.resorts(need);
    for &kind in resorts {
        wants.extend(world.buildings().sorted(BuildingTag::Planned(kind)).into_iter().map(Want::Site));
        wants.push(if world.buildings().has(BuildingTag::Unpowered(kind)) {
            Want::Power
        } else {
            Want::Building(kind)
        });
    }
    if causes.is_empty() && world.defs.takes_goods(need) {
        causes.push("Less is made than the crew uses.".into());
    }
    let names: Vec<_> = foods.iter().map(|&(item, _)| &*world.defs[item].name).collect();
    let maker = foods.iter().find_map(|&(item, _)| shortage::nearest_maker(world, item, from));
    Diagnosis {
        key: world.defs.key(need).into(),
        at: maker.map_or(from, |id| world.entrance(id)),
        cause: causes.join(" "),
        cure: match resorts.first().filter(|_| !world.defs.takes_goods(need)) {
            Some(&kind) => format!("a {} within reach", world.defs[kind].name.to_lowercase()),
            None if names.is_empty() => world.defs[need].remedy.to_lowercase(),
            None => format!("more {}", names.join(" or ")),
        },
        wants,
    }
}

fn forbids(world: &World, upheaval: Upheaval) -> Option<Why> {
    match upheaval {
        Upheaval::ShutOff(tiles) => shuts_off_the_food(world, tiles).then_some(Why::of(&CUTS_OFF_FOOD)),
        Upheaval::Remove(id) => makes_the_last_food(world, id).then_some(Why::of(&MAKES_THE_FOOD)),
        Upheaval::Open(_) => None,
    }
}

fn lethal_needs(world: &World) -> impl Iterator<Item = NeedId> {
    needs_for_goods(world).filter(|&need| world.defs[need].kills_in.is_some())
}

/// Whether it is the only building of its trade on the way to food, while there is little in stock.
fn makes_the_last_food(world: &World, id: BuildingId) -> bool {
    let mut outputs = world.recipe(id).into_iter().flat_map(|recipe| recipe.outputs.iter());
    outputs.any(|(item, _)| {
        world.defs.leads_to_food(item) && shortage::makers_reached_from(world, item, world.entrance(id)) == [id]
    }) && lethal_needs(world).any(|need| days_in_stock(world, need) < DAYS_AHEAD)
}

/// Whether the last of the stock is there, or the only place where more is made.
fn shuts_off_the_food(world: &World, tiles: &[Pos]) -> bool {
    let tiles = tiles.iter().copied().filter(|&at| world.crew_reaches(at));
    let buildings: BTreeSet<_> = tiles.clone().filter_map(|at| world.building_at(at)).collect();
    let bays = buildings.iter().flat_map(|&id| [Bay::Input, Bay::Output, Bay::Store].map(|bay| Stock::Bay(id, bay)));
    let stocks: Vec<_> = tiles.filter(|&at| world.pile(at).is_some()).map(Stock::Tile).chain(bays).collect();
    let is_made_only_inside = |item| {
        let makers = if buildings.is_empty() { Vec::new() } else { shortage::makers(world, item) };
        !makers.is_empty() && makers.iter().all(|maker| buildings.contains(maker))
    };
    for need in lethal_needs(world) {
        let inside = points(world, need, |item| stocks.iter().map(|&stock| u64::from(world.count(stock, item))).sum());
        let outside = in_stock(world, need).saturating_sub(inside);
        if inside > 0 && outside < DAYS_AHEAD * targets::daily_points(world, need)
            || world.defs.ids().any(|item| world.defs.leads_to_food(item) && is_made_only_inside(item))
        {
            return true;
        }
    }
    false
}
