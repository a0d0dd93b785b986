//! The danger of running out of food, or of anything else that a need consumes.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    defs::{ItemId, NeedId, Pressure, Ticks},
    sim::{
        core::{
            Bay, Colony, Danger, Downed, Feature, Flow, Gravity, Peril, Stack, Standing, Stock, UnitId, Upheaval,
            Wakes, Want, Why, WhyKind, World,
        },
        economy::{shortage, targets},
        people::{
            needs::{self, Imperilled, Needs},
            relief,
        },
    },
};

pub static HUNGER: Danger = Danger { forbids, perils, killed, reasons: &[&CUTS_OFF_FOOD], ..Danger::NONE };

pub static CUTS_OFF_FOOD: WhyKind = WhyKind::new("cuts_off_food", Standing::Stuck, Wakes::Hourly, |_, _, _| {
    "It would cut the crew off from its food. Leave a door.".into()
});

/// How far ahead a shortage is announced.
const DAYS_AHEAD: u64 = 3;

/// The needs that are met with goods.
pub fn needs_for_goods(world: &World) -> impl Iterator<Item = NeedId> {
    let is_one = |&need: &NeedId| targets::daily_points(world, need) > 0 && !world.defs.nourishment(need).is_empty();
    world.defs.ids().filter(move |need| world.has(Feature::Needs) && is_one(need))
}

/// How many points of a need some count of each item would meet.
fn points(world: &World, need: NeedId, count: impl Fn(ItemId) -> u64) -> u64 {
    world.defs.nourishment(need).into_iter().map(|(item, worth)| count(item) * u64::from(worth)).sum()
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
fn is_famine(world: &World, need: NeedId, stock: u64) -> bool {
    2 * stock < targets::daily_points(world, need)
}

fn perils(world: &World, perils: &mut Vec<Peril>) {
    for need in needs_for_goods(world) {
        perils.extend(starving(world, need).or_else(|| running_out(world, need)));
    }
}

fn killed(world: &World, unit: UnitId) -> Option<Peril> {
    Some(going_without(world, unit, needs::fatal(world, unit).filter(|&need| need != world.defs.rules.breath)?))
}

/// The worst off of those who are desperate, and have found nothing.
fn starving(world: &World, need: NeedId) -> Option<Peril> {
    let has_found_nothing = |&unit: &UnitId| {
        let needs = world.get::<Needs>(unit);
        needs.is_some_and(|needs| {
            needs.put_off.contains_key(&need) && needs.pressure(world, need) == Some(Pressure::Urgent)
        })
    };
    world.defs[need].kills_in?;
    let starving: Vec<_> = world.units_with::<Imperilled>().into_iter().filter(has_found_nothing).collect();
    let worst = starving.iter().copied().min_by_key(|&unit| needs::time_left(world, unit, need))?;
    let mut peril = going_without(world, worst, need);
    if starving.len() > 1 {
        peril.headline = format!("{} are {}", starving.len(), world.defs[need].desperate);
    }
    Some(peril)
}

fn going_without(world: &World, unit: UnitId, need: NeedId) -> Peril {
    let lack = relief::explain_lack(world, unit, need, Pressure::Urgent).unwrap_or_default();
    let peril = shortage(world, need, Gravity::Dire, needs::time_left(world, unit, need));
    Peril {
        at: world.body(unit).at,
        headline: format!("{} is {}", world.unit(unit).name, world.defs[need].desperate),
        cause: format!("{lack} {}", peril.cause).trim().into(),
        ..peril
    }
}

fn running_out(world: &World, need: NeedId) -> Option<Peril> {
    let (def, stock) = (&world.defs[need], in_stock(world, need));
    let hungriest = if def.kills_in.is_some() && is_famine(world, need, stock) { hungriest(world, need) } else { None };
    let days = days_left(world, need).filter(|&days| days <= DAYS_AHEAD).or(hungriest.map(|_| 0))?;
    let headline = match days {
        0 if stock == 0 => format!("{} has run out", def.name),
        0 => format!("{} runs out today", def.name),
        1 => format!("{} runs out in 1 day", def.name),
        _ => format!("{} runs out in {days} days", def.name),
    };
    let peril = match hungriest {
        Some(left) => shortage(world, need, Gravity::Pressing, left),
        None => shortage(
            world,
            need,
            Gravity::Forecast,
            Ticks(days as u32 * Ticks::DAY.0 + def.kills_in.unwrap_or(Ticks::DAY).0),
        ),
    };
    Some(Peril { headline, ..peril })
}

/// How long the worst off has to live, if anyone is really hungry.
fn hungriest(world: &World, need: NeedId) -> Option<Ticks> {
    let is_hungry =
        |&unit: &UnitId| !world.is::<Downed>(unit) && needs::level(world, unit, need) < world.defs[need].need;
    world.crew().roster.iter().copied().filter(is_hungry).map(|unit| needs::time_left(world, unit, need)).min()
}

/// All but the headline.
fn shortage(world: &World, need: NeedId, gravity: Gravity, left: Ticks) -> Peril {
    let (foods, mut causes, mut wants) = (world.defs.nourishment(need), Vec::new(), Vec::new());
    for &(item, worth) in &foods {
        if world.tally(item).cut_off > 0 {
            causes.push(format!("Out of reach: {}.", world.defs.count_of(item, world.tally(item).cut_off)));
        }
        causes.extend(shortage::explain_none_made(world, item));
        let for_half_a_day = targets::daily_points(world, need).div_ceil(2 * u64::from(worth));
        wants.push(Want::Goods(Stack { item, count: for_half_a_day.try_into().unwrap_or(u32::MAX) }));
    }
    if causes.is_empty() {
        causes.push("Less is made than the crew uses.".into());
    }
    let names: Vec<_> = foods.iter().map(|&(item, _)| &*world.defs[item].name).collect();
    let maker = foods.iter().find_map(|&(item, _)| shortage::makers(world, item).first().copied());
    Peril {
        key: world.defs.key(need).into(),
        gravity,
        due: world.now() + left,
        at: maker.map_or(world.colony.home, |id| world.entrance(id)),
        headline: String::new(),
        cause: causes.join(" "),
        cure: if names.is_empty() {
            world.defs[need].remedy.to_lowercase()
        } else {
            format!("more {}", names.join(" or "))
        },
        wants,
    }
}

/// A wall waits while it would shut in the last of the stock, or the only place where more is made.
fn forbids(world: &World, upheaval: Upheaval) -> Option<Why> {
    let Upheaval::ShutOff(tiles) = upheaval else { return None };
    let tiles = tiles.iter().copied().filter(|&at| world.crew_reaches(at));
    let buildings: BTreeSet<_> = tiles.clone().filter_map(|at| world.building_at(at)).collect();
    let bays = buildings.iter().flat_map(|&id| [Bay::Input, Bay::Output, Bay::Store].map(|bay| Stock::Bay(id, bay)));
    let stocks: Vec<_> = tiles.filter(|&at| world.pile(at).is_some()).map(Stock::Tile).chain(bays).collect();
    let is_made_only_inside = |item| {
        let makers = if buildings.is_empty() { Vec::new() } else { shortage::makers(world, item) };
        !makers.is_empty() && makers.iter().all(|maker| buildings.contains(maker))
    };
    for need in needs_for_goods(world).filter(|&need| world.defs[need].kills_in.is_some()) {
        let inside = points(world, need, |item| stocks.iter().map(|&stock| u64::from(world.count(stock, item))).sum());
        let outside = in_stock(world, need).saturating_sub(inside);
        if inside > 0 && outside < DAYS_AHEAD * targets::daily_points(world, need)
            || world.defs.ids().any(|item| world.defs.leads_to_food(item) && is_made_only_inside(item))
        {
            return Some(Why::of(&CUTS_OFF_FOOD));
        }
    }
    None
}
