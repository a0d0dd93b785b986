//! Why a finished building cannot be worked.

use super::{fetch, sources, targets};
use crate::{
    defs::Ticks,
    sim::{
        core::{
            Access, Bay, Building, BuildingId, Damage, Detail, Goal, Standing, Status, Stock, Task, TaskId, Tone,
            Trade, UNREACHABLE, Wakes, Why, WhyKind, World,
        },
        work::words,
    },
};

pub const REASONS: [&WhyKind; 9] =
    [&NO_STAFF_ALLOWED, &NO_TRADE, &WORN_OUT, &HALTED, &TARGET_MET, &NO_POWER, &OUTPUT_FULL, &NO_INPUT, &INPUT_COMING];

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
    let left = world.colony.weather.get(&event).map_or(Ticks(0), |&until| until - world.now());
    format!("{} stops it for {left} more.", world.defs[event].name)
});
pub static TARGET_MET: WhyKind =
    WhyKind::new("target_met", Standing::Waiting, Wakes::WithItsTarget, |world, _, why| {
        let count = why.item().map_or(0, |item| targets::count(world, item));
        format!("The target of {count} {} is met.", words::item_name(world, why))
    });
pub static NO_POWER: WhyKind = WhyKind::new("no_power", Standing::Stuck, Wakes::WithItsTarget, |world, goal, _| {
    goal.building(world).map(|id| explain_no_power(world, id)).unwrap_or_default()
});
pub static OUTPUT_FULL: WhyKind = WhyKind::new("output_full", Standing::Stuck, Wakes::WithItsTarget, |world, _, _| {
    format!("Its output is full, with {} goods to be hauled.", world.defs.rules.output_holds)
});
pub static NO_INPUT: WhyKind = WhyKind::new("no_input", Standing::Stuck, Wakes::WithItsTarget, explain_no_input);
static INPUT_COMING: WhyKind = WhyKind::new("input_coming", Standing::Waiting, Wakes::WithItsTarget, explain_no_input);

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
    // Errands go on however worn their building is, or a worn-out colony could never recover.
    let Some(recipe) = world.recipe(id) else { return building.unpowered.then_some(Why::of(&NO_POWER)) };
    if building.damage >= Damage::WORN_OUT {
        return Some(Why::of(&WORN_OUT));
    }
    if let Some((event, _)) = world.weather().find(|(_, event)| event.halts.contains(&building.kind)) {
        return Some(Why::of(&HALTED).with(Detail::Event(event)));
    }
    if !recipe.studies && recipe.outputs.iter().all(|(item, _)| targets::is_met(world, item)) {
        return recipe.outputs.iter().next().map(|(item, _)| Why::of(&TARGET_MET).with(Detail::Item(item)));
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

pub fn explain_no_power(world: &World, id: BuildingId) -> String {
    format!(
        "Needs {} power; the grid makes {}, and has none to spare.",
        world.def_of(id).power,
        world.colony.power.made
    )
}

fn explain_no_input(world: &World, goal: Goal, why: Why) -> String {
    let Some((id, item)) = goal.building(world).zip(why.item()) else { return String::new() };
    let (input, name) = (Stock::Bay(id, Bay::Input), &world.defs[item].name);
    let batch = world.recipe(id).map_or(0, |recipe| recipe.inputs.of(item));
    let delivery = world.board().unstarted(fetch::to(id, Bay::Input, item)).map(|task| world.task(task).status);
    match (world.ledger().coming(input, item), delivery) {
        (0, Some(Status::Open)) => format!("Needs {batch} {name}; a delivery waits for a hauler."),
        (0, _) => sources::explain_shortage(world, item, batch, input),
        (coming, _) => format!("Needs {batch} {name}; {coming} are on the way."),
    }
}

fn tell_of_it(world: &mut World, task: TaskId, why: Why) {
    let Task { goal, at, .. } = *world.task(task);
    if let Some(id) = goal.building(world) {
        world.note(Tone::Trouble, format!("{}: {}", world.def_of(id).name, why.in_words(world, goal)), Some(at));
    }
}
