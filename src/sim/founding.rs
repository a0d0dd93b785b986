//! A new colony on a seeded world, and the setting-up that scenarios share.

use std::sync::Arc;

use super::{
    Game,
    map::{Area, Pos, generate},
    names::Names,
    systems::people,
    world::{Bay, BuildingId, Colony, Stack, Stock, Tone, World},
};
use crate::defs::{BuildingKind, Defs, Text, TimeOfDay};

pub const MORNING: TimeOfDay = TimeOfDay::hour(8);
/// Rows of floor in the hall, besides those that its buildings take.
const HALL_FLOOR: i16 = 3;
const NARROWEST_HALL: i16 = 15;

pub fn found(defs: Arc<Defs>, seed: u64) -> Game {
    let plan = &defs.world;
    let mut colony = Colony::new(Text::default(), seed, MORNING);
    colony.name = colony.dice.pick(&plan.colony_names).cloned().unwrap_or_default();
    let sizes = plan.hall.iter().map(|&kind| defs[kind].picture.size());
    let width = (sizes.clone().map(|size| size.0 + 1).sum::<i16>() + 3).max(NARROWEST_HALL);
    let height = sizes.map(|size| size.1).max().unwrap_or(0) + HALL_FLOOR + 2;
    let hall = Area::sized(Pos::new((plan.width - width) / 2, (plan.height - height) / 2), (width, height));
    let door = Pos::new(hall.centre().x, hall.max.y);
    colony.home = door.offset(0, -1);
    let terrain = generate::landscape(plan, hall.grown(3), &mut colony.dice);
    let mut world = World::new(Arc::clone(&defs), colony, terrain);

    // The crew has had a look around, from every corner of the clearing.
    let Area { min, max } = hall.grown(3);
    for eye in [min, max, Pos::new(min.x, max.y), Pos::new(max.x, min.y)] {
        world.map.look_from(eye, defs.rules.sight * 3 / 2);
    }
    for at in hall.tiles().filter(|&at| hall.is_edge(at)) {
        erect(&mut world, if at == door { plan.door } else { plan.wall }, at);
    }
    furnish(&mut world, hall.min.offset(2, 1));
    let floor: Vec<Pos> =
        Area::between(Pos::new(hall.min.x + 2, door.y - 1), hall.max.offset(-2, -1)).tiles().step_by(2).collect();
    let mut names = Names::new(&mut world);
    for (&kind, &at) in plan.crew.iter().zip(floor.iter().cycle()) {
        people::recruit(&mut world, &mut names, kind, at);
    }
    let text = format!("The first crew of {} has come up the elevator.", world.colony.name);
    world.note(Tone::Notable, text, Some(world.colony.home));
    Game::new(world, Vec::new())
}

/// Sets up the hall's buildings in a row, and stocks the first store among them.
fn furnish(world: &mut World, mut at: Pos) {
    let defs = Arc::clone(&world.defs);
    let mut stash = None;
    for &kind in &defs.world.hall {
        let id = erect(world, kind, at);
        stash = stash.or(defs[kind].store.as_ref().map(|_| Stock::Bay(id, Bay::Store)));
        at = at.offset(defs[kind].picture.size().0 + 1, 0);
    }
    for (item, count) in defs.world.supplies.iter() {
        match stash {
            Some(stash) => world.bring(stash, Stack { item, count }),
            None => scatter(world, Stack { item, count }, world.colony.home),
        }
    }
}

/// Adds a building that is already built.
pub fn erect(world: &mut World, kind: BuildingKind, top_left: Pos) -> BuildingId {
    let id = world.add_site(kind, top_left);
    world.raise(id);
    id
}

/// Adds goods that the colony starts with to the ground.
pub fn scatter(world: &mut World, goods: Stack, at: Pos) {
    world.bring(Stock::Stray(at), goods);
    world.spill(Stock::Stray(at), goods, at);
}
