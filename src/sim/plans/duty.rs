//! Which of the board's jobs a colonist on duty may take, apart from its own priorities.

use std::cell::LazyCell;

use super::day;
use crate::{
    defs::{BuildingKind, Errand, ItemDef, ItemId, RecipeDef, UnitDef, UnitKind},
    sim::world::{Desk, Duty, Goal, Task, UnitId, World},
};

/// The desks from which a colonist may take anything at all.
pub fn opens(world: &World, id: UnitId) -> impl Fn(Desk) -> bool {
    let (duty, workplaces) =
        (world.unit(id).duty, LazyCell::new(move || &day::scheduled(world, id, world.now()).1.buildings));
    move |desk| {
        let is_on_duty = match duty {
            Duty::Off => false,
            Duty::Emergency => desk.shifts.is_none_or(|kind| world.defs[kind].errand == Some(Errand::Repair)),
            Duty::FoodOnly | Duty::Full => true,
        };
        is_on_duty && desk.shifts.is_none_or(|kind| workplaces.contains(&kind) || is_open_to_all(world, kind))
    }
}

/// Whether it may take this job from a desk that is open to it.
pub fn allows(world: &World, duty: Duty, goal: Goal) -> bool {
    duty != Duty::FoodOnly || brings_food(world, goal)
}

pub fn permits(world: &World, id: UnitId, task: &Task) -> bool {
    task.desks().any(opens(world, id)) && allows(world, world.unit(id).duty, task.goal)
}

fn lists(def: &UnitDef, kind: BuildingKind) -> bool {
    def.day.values().any(|state| state.buildings.contains(&kind))
}

/// So that a mod's new workplace is staffed without a change to every unit type.
fn is_open_to_all(world: &World, kind: BuildingKind) -> bool {
    !world.defs.all().any(|(_, def)| lists(def, kind))
}

/// Whether the day of anyone in the crew includes this kind of building.
pub fn anyone_works_at(world: &World, kind: BuildingKind) -> bool {
    world.crew().kinds().any(|unit| ever_works_at(world, unit, kind))
}

pub fn ever_works_at(world: &World, unit: UnitKind, kind: BuildingKind) -> bool {
    lists(&world.defs[unit], kind) || is_open_to_all(world, kind)
}

/// There is less than a meal for everyone.
pub fn is_famine(world: &World) -> bool {
    let foods = world.defs.ids::<ItemDef>().filter(|&item| world.defs.is_food(item));
    foods.map(|item| world.tally(item).total).sum::<u64>() < world.crew().roster.len() as u64
}

fn brings_food(world: &World, goal: Goal) -> bool {
    let defs = &world.defs;
    let cooks = |recipe: &RecipeDef| recipe.outputs.iter().any(|(item, _)| defs.is_food(item));
    let feeds =
        |item: ItemId| defs.is_food(item) || defs.all().any(|(_, recipe)| cooks(recipe) && recipe.inputs.of(item) > 0);
    match goal {
        Goal::Gather(at) => defs.bears_food(world.map.terrain()[at]),
        Goal::Haul(_, item) | Goal::Fetch(_, item) => feeds(item),
        Goal::Shift(id) => world.recipe(id).is_some_and(|it| it.outputs.iter().any(|made| feeds(made.0))),
        _ => false,
    }
}
