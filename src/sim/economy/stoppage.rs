//! Why a finished building cannot be worked.

use super::{fetch, shift, shortage, targets};
use crate::{
    defs::{BuildingDef, EventDef, EventId, RecipeDef, Ticks, UnitKind},
    sim::core::{
        Access, Bay, Building, BuildingId, BuildingTag, Damage, Detail, Feature, Goal, Stack, Standing, Status, Stock,
        Task, TaskId, Tone, Trade, UNREACHABLE, Wakes, Why, WhyKind, World,
    },
};

pub const REASONS: [&WhyKind; 14] = [
    &NOT_ORDERED,
    &NO_GROWTH,
    &ENOUGH_MADE,
    &NO_HOME,
    &KEPT_BACK,
    &NO_STAFF_ALLOWED,
    &NO_TRADE,
    &WORN_OUT,
    &HALTED,
    &TARGET_MET,
    &NO_POWER,
    &OUTPUT_FULL,
    &NO_INPUT,
    &INPUT_COMING,
];

pub static NO_STAFF_ALLOWED: WhyKind = WhyKind {
    access: Access::Unknown,
    ..WhyKind::new("no_staff_allowed", Standing::Waiting, Wakes::WithItsTarget, |_, _, _| {
        "Its staff limit is 0.".into()
    })
};
pub static NO_TRADE: WhyKind = WhyKind::new("no_trade", Standing::Stuck, Wakes::WhenCalled, |_, _, _| {
    "A mod has taken away its trade. It waits for you to choose another.".into()
});
pub static WORN_OUT: WhyKind = WhyKind {
    began: tell_of_it,
    ..WhyKind::new("worn_out", Standing::Stuck, Wakes::WhenCalled, |world, _, _| {
        format!("Worn out; a maintenance worker must mend it with {}.", world.defs[world.defs.rules.repair_item].name)
    })
};
static HALTED: WhyKind = WhyKind::new("halted", Standing::Waiting, Wakes::WithItsTarget, |world, _, why| {
    let Detail::Event(event) = why.with else { return String::new() };
    explain_halt(world, event)
});

pub static NO_GROWTH: WhyKind = WhyKind::new("no_growth", Standing::Waiting, Wakes::Hourly, |world, goal, _| {
    goal.building(world).and_then(|id| why_nothing_grows(world, id)).unwrap_or("It is about to grow again.".into())
});

static ENOUGH_MADE: WhyKind = WhyKind::new("enough_made", Standing::Waiting, Wakes::Hourly, |world, goal, _| {
    let made = unit_made_at(world, goal).map(|kind| (world.crew().count(kind), world.defs[kind].name.to_lowercase()));
    made.map(|(count, name)| format!("The crew has room for no other {name}: it has {count}.")).unwrap_or_default()
});

pub static NO_HOME: WhyKind = WhyKind::new("no_home", Standing::Waiting, Wakes::Hourly, |world, goal, _| {
    let Some(kind) = unit_made_at(world, goal) else { return String::new() };
    let homes: Vec<_> = world.defs.homes_for(kind).iter().map(|&home| world.defs[home].name.to_lowercase()).collect();
    format!("A new {} needs a free place in a {}.", world.defs[kind].name.to_lowercase(), homes.join(" or "))
});
pub static TARGET_MET: WhyKind =
    WhyKind::new("target_met", Standing::Waiting, Wakes::WithItsTarget, |world, _, why| {
        let count = why.item().map_or(0, |item| targets::count(world, item));
        format!("The target of {} is met.", why.item().map(|item| world.defs.count_of(item, count)).unwrap_or_default())
    });
static NOT_ORDERED: WhyKind = WhyKind::new("not_ordered", Standing::Waiting, Wakes::WithItsTarget, |_, _, _| {
    "It works to order, and no target for what it makes is unmet.".into()
});
pub static NO_POWER: WhyKind = WhyKind::new("no_power", Standing::Stuck, Wakes::WithItsTarget, |world, goal, _| {
    goal.building(world).map(|id| explain_no_power(world, id)).unwrap_or_default()
});
pub static OUTPUT_FULL: WhyKind = WhyKind::new("output_full", Standing::Stuck, Wakes::WithItsTarget, |world, _, _| {
    format!("Its output is full, with {} goods to be hauled.", world.defs.rules.output_holds)
});
pub static NO_INPUT: WhyKind = WhyKind::new("no_input", Standing::Stuck, Wakes::WithItsTarget, explain_no_input);
static INPUT_COMING: WhyKind = WhyKind::new("input_coming", Standing::Waiting, Wakes::WithItsTarget, explain_no_input);

static KEPT_BACK: WhyKind = WhyKind::new("kept_back", Standing::Waiting, Wakes::Hourly, |world, _, why| {
    let kept = why.item().map(|item| world.defs.count_of(item, targets::kept(world, item))).unwrap_or_default();
    format!("It trades only what can be spared, and {kept} must be kept.")
});

pub fn is_for_want_of_input(why: Why) -> bool {
    why.is(&NO_INPUT) || why.is(&INPUT_COMING)
}

pub fn staff_limit(world: &World, building: &Building) -> u8 {
    world.defs[building.kind].places.min(building.staff_limit.unwrap_or(u8::MAX))
}

pub fn of(world: &World, id: BuildingId) -> Option<Why> {
    let building = world.building(id);
    if staff_limit(world, &building) == 0 {
        return Some(Why::of(&NO_STAFF_ALLOWED));
    }
    if !world.crew_reaches(world.entrance(id)) {
        return Some(Why::of(&UNREACHABLE));
    }
    if matches!(building.trade, Trade::Withdrawn(_)) {
        return Some(Why::of(&NO_TRADE));
    }
    if let Some(event) = world.colony.halting(&world.defs, building.kind) {
        return Some(Why::of(&HALTED).with(Detail::Event(event)));
    }
    // Errands go on however worn their building is, or a worn-out colony could never recover.
    let Some(recipe) = world.recipe(id) else { return building.unpowered.then_some(Why::of(&NO_POWER)) };
    if building.damage >= Damage::WORN_OUT {
        return Some(Why::of(&WORN_OUT));
    }
    if world.defs[building.kind].crop && why_nothing_grows(world, id).is_some() {
        return Some(Why::of(&NO_GROWTH));
    }
    if let Some(why) = no_call_for_a_unit(world, id, recipe) {
        return Some(why);
    }
    let (is_vital, is_to_order) = (world.is_vital(shift::at(id)), world.defs[building.kind].to_order);
    if is_to_order && !is_vital && !targets::calls_for(world, recipe) {
        return Some(Why::of(&NOT_ORDERED));
    }
    let makes_only_goods = !recipe.studies && recipe.unit.is_none() && !recipe.outputs.is_empty();
    if !is_vital && makes_only_goods && recipe.outputs.iter().all(|(item, _)| targets::is_met(world, item)) {
        return recipe.outputs.iter().next().map(|(item, _)| Why::of(&TARGET_MET).with(Detail::Item(item)));
    }
    let is_trading = !is_vital && !is_to_order && !world.defs[building.kind].trades.is_empty();
    if let Some((item, _)) =
        recipe.inputs.iter().find(|&(item, count)| is_trading && !targets::can_spare(world, Stack { item, count }))
    {
        return Some(Why::of(&KEPT_BACK).with(Detail::Item(item)));
    }
    if building.unpowered {
        return Some(Why::of(&NO_POWER));
    }
    if world.is_output_full(id) {
        return Some(Why::of(&OUTPUT_FULL));
    }
    let input = Stock::Bay(id, Bay::Input);
    let (item, _) = recipe.inputs.iter().find(|&(item, count)| world.unclaimed(input, item) < count)?;
    let kind = if world.ledger().coming(input, item) > 0 { &INPUT_COMING } else { &NO_INPUT };
    Some(Why::of(kind).with(Detail::Item(item)))
}

fn why_nothing_grows(world: &World, id: BuildingId) -> Option<String> {
    let (at, [least, most]) = (world.entrance(id), world.defs.rules.crops_grow);
    if let Some(season) = world.season().filter(|season| season.barren && world.map.room_size(at).is_none()) {
        return Some(format!("Nothing grows outdoors in the {}.", season.name.to_lowercase()));
    }
    let here = (world.hooks.temperature)(world, at);
    let is_stopped = world.has(Feature::Heat) && !(least..=most).contains(&here);
    is_stopped.then(|| format!("It is {here}, and crops grow from {least} to {most}."))
}

/// Why a recipe that makes a unit must not make another.
pub fn no_call_for_a_unit(world: &World, id: BuildingId, recipe: &RecipeDef) -> Option<Why> {
    let kind = recipe.unit?;
    if world.is_full() || recipe.most.is_some_and(|most| world.crew().count(kind) as i64 >= most.0) {
        Some(Why::of(&ENOUGH_MADE))
    } else {
        (!(world.hooks.has_room_for)(world, kind, world.entrance(id))).then_some(Why::of(&NO_HOME))
    }
}

pub fn unit_made_at(world: &World, shift: Goal) -> Option<UnitKind> {
    world.recipe(shift.building(world)?)?.unit
}

pub fn explain_halt(world: &World, event: EventId) -> String {
    let left = world.colony.weather.get(&event).map_or(Ticks(0), |&until| until - world.now());
    format!("{} stops it for {left} more.", world.defs[event].name)
}

pub fn explain_no_power(world: &World, id: BuildingId) -> String {
    let (rules, power) = (&world.defs.rules, world.colony.power);
    let stops_power = |event: &EventDef| event.halts.iter().any(|&kind| world.defs[kind].generates > 0);
    if let Some((_, event)) = world.weather().find(|(_, event)| stops_power(event)) {
        let (needed, name) = (world.def_of(id).power, event.name.to_lowercase());
        return format!("Needs {needed} power; the grid makes {} during the {name}.", power.made);
    }
    let dimmer = world.weather().find(|(_, event)| event.dims > 0);
    let cause = match dimmer {
        _ if !(rules.sunrise..rules.sunset).contains(&world.colony.clock.time()) => {
            format!(" The sun rises at {}.", rules.sunrise)
        }
        Some((_, event)) => format!(" The {} dims the sun.", event.name.to_lowercase()),
        None if let Some(season) = world.season().filter(|season| season.sunlight < 100) => {
            format!(" Panels give {}% in the {}.", season.sunlight, season.name.to_lowercase())
        }
        None => String::new(),
    };
    let has_panels =
        world.defs.all::<BuildingDef>().any(|(kind, def)| def.solar && world.buildings().has(BuildingTag::Built(kind)));
    let cause = if has_panels { &cause } else { "" };
    format!("Needs {} power; the grid makes {}, and has none to spare.{cause}", world.def_of(id).power, power.made)
}

fn explain_no_input(world: &World, goal: Goal, why: Why) -> String {
    let Some((id, item)) = goal.building(world).zip(why.item()) else { return String::new() };
    let input = Stock::Bay(id, Bay::Input);
    let batch = world.recipe(id).map_or(0, |recipe| recipe.inputs.of(item));
    let wanted = world.defs.count_of(item, batch);
    let delivery = world.board().unstarted(fetch::to(id, Bay::Input, item)).map(|task| world.task(task).status);
    match (world.ledger().coming(input, item), delivery) {
        (0, Some(Status::Open)) => format!("Needs {wanted}; a delivery waits for a hauler."),
        (0, _) => shortage::explain(world, item, batch, input),
        (1, _) => format!("Needs {wanted}; 1 is on the way."),
        (coming, _) => format!("Needs {wanted}; {coming} are on the way."),
    }
}

fn tell_of_it(world: &mut World, task: TaskId, why: Why) {
    let Task { goal, at, .. } = *world.task(task);
    if let Some(id) = goal.building(world) {
        world.note(Tone::Trouble, format!("{}: {}", world.def_of(id).name, why.in_words(world, goal)), Some(at));
    }
}
