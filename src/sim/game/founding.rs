//! A new colony on a seeded world, and the setting-up that scenarios share.

use std::sync::Arc;

use super::{registry, running::Game};
use crate::{
    defs::{BuildingKind, Defs, ModeId, Text, TimeOfDay},
    sim::{
        core::{Bay, BuildingId, Colony, Stack, Stock, Tone, World},
        map::{Area, Pos, generate},
        people::{arrivals, names::NameList},
    },
};

pub const MORNING: TimeOfDay = TimeOfDay::hour(8);
/// Rows of floor in the hall, besides those that its buildings take.
const HALL_FLOOR: i16 = 4;
const NARROWEST_HALL: i16 = 15;

pub fn found(defs: Arc<Defs>, seed: u64, mode: ModeId) -> Game {
    Game::new(land(defs, Colony::new(Text::default(), seed, mode, MORNING)), Vec::new())
}

/// The seed's world, with the hall and the first crew. A colony that has no name is given one.
pub fn land(defs: Arc<Defs>, mut colony: Colony) -> World {
    let plan = &defs.world;
    let name = colony.dice.pick(&plan.colony_names).cloned().unwrap_or_default();
    if colony.name.is_empty() {
        colony.name = name;
    }
    let row = row_size(&defs, &plan.hall);
    let (width, height) = ((row.0.max(row_size(&defs, &plan.yard).0) + 3).max(NARROWEST_HALL), row.1 + HALL_FLOOR + 2);
    let hall = Area::sized(Pos::new((plan.width - width) / 2, (plan.height - height) / 2), (width, height));
    let door = Pos::new(hall.centre().x, hall.max.y);
    colony.home = door.offset(0, -1);
    let terrain = generate::landscape(plan, hall.grown(3).around(yard(&defs, hall)), &mut colony.dice);
    let mut world = registry::new_world(Arc::clone(&defs), colony, terrain);

    // The crew has had a look around, from every corner of the clearing.
    let Area { min, max } = hall.grown(3);
    for eye in [min, max, Pos::new(min.x, max.y), Pos::new(max.x, min.y)] {
        world.map.look_from(eye, defs.rules.sight * 3 / 2);
    }
    for at in hall.tiles().filter(|&at| hall.is_edge(at)) {
        world.erect(if at == door { plan.door } else { plan.wall }, at);
    }
    furnish(&mut world, hall.min.offset(2, 1));
    set_in_a_row(&mut world, &plan.yard, yard(&defs, hall).min);
    let floor: Vec<Pos> =
        Area::between(Pos::new(hall.min.x + 2, door.y - 1), hall.max.offset(-2, -1)).tiles().step_by(2).collect();
    let mut names = NameList::new(&mut world);
    for (&kind, &at) in plan.crew.iter().zip(floor.iter().cycle()) {
        arrivals::recruit(&mut world, &mut names, kind, at);
    }
    let text = world.in_our_name(&plan.words.founded);
    world.record(Tone::Notable, text.clone(), Some(world.colony.home));
    for unit in world.crew().roster.clone() {
        world.add_to_biography(unit, &text);
        arrivals::find_kin(&mut world, unit);
    }
    world
}

fn row_size(defs: &Defs, kinds: &[BuildingKind]) -> (i16, i16) {
    let sizes = kinds.iter().map(|&kind| defs[kind].picture.size());
    sizes.fold((0, 1), |row, size| (row.0 + size.0 + 1, row.1.max(size.1)))
}

fn yard(defs: &Defs, hall: Area) -> Area {
    let (width, height) = row_size(defs, &defs.world.yard);
    Area::sized(hall.min.offset(2, -1 - height), (width.max(1), height))
}

fn set_in_a_row(world: &mut World, kinds: &[BuildingKind], mut at: Pos) -> Vec<BuildingId> {
    let mut row = Vec::new();
    for &kind in kinds {
        row.push(world.erect(kind, at));
        at = at.offset(world.defs[kind].picture.size().0 + 1, 0);
    }
    row
}

/// Sets up the hall's buildings, and stocks the first store among them.
fn furnish(world: &mut World, at: Pos) {
    let defs = Arc::clone(&world.defs);
    let store = set_in_a_row(world, &defs.world.hall, at).into_iter().find(|&id| world.building(id).store.is_some());
    let stash = store.map(|id| Stock::Bay(id, Bay::Store));
    for (item, count) in defs.world.supplies.iter() {
        match stash {
            Some(stash) => world.bring(stash, Stack { item, count }),
            None => world.scatter(Stack { item, count }, world.colony.home),
        }
    }
}
