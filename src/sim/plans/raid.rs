//! A raider: it shoots whoever is in sight, breaks in, takes the dearest load, and makes off.

use super::{
    Worker,
    combat::{self, LEG},
    fetch,
    haul::Lot,
};
use crate::{
    defs::{ItemDef, ItemId, Ticks},
    sim::{
        map::{Distance, Found, Pos, Reach},
        world::{Aim, Deed, Plan, Purpose, Sign, Step, Stock, Verb, World},
    },
};

pub fn plan(world: &World, worker: Worker, is_laden: bool) -> Option<Plan> {
    let raider = world.colony.raiders.get(&worker.id)?;
    let is_hurt = world.life(worker.id).health.level(world.now()) < world.defs.rules.runs_below;
    let presses_on = !is_laden && !is_hurt && world.now() < raider.gives_up;
    let escape = || Plan::from_iter([Step::on(worker.at, Verb::Work(Deed::Escape, Ticks(1).into()))]);
    // One that is shut in with no way to break out leaves its load behind.
    let give_up = || if is_laden { Plan::from_iter([Step::on(worker.at, Verb::Drop)]) } else { escape() };
    let make_off = || {
        if worker.at.distance(raider.exit) < Distance::steps(2) {
            escape()
        } else {
            advance(world, worker, raider.exit).unwrap_or_else(give_up)
        }
    };
    Some(
        presses_on
            .then(|| open_fire(world, worker).or_else(|| plunder(world, worker)))
            .flatten()
            .unwrap_or_else(make_off),
    )
}

fn open_fire(world: &World, worker: Worker) -> Option<Plan> {
    let weapon = combat::weapon(world, worker.id)?;
    let area = combat::around(world, worker.at, weapon.range);
    let standing = world.colonists_in(area).filter(|(_, id)| !world.colony.downed.contains(id));
    let turrets = world.buildings().within(area, Sign::Armed).map(|(at, id)| (at, Aim::Building(id)));
    let targets = standing.map(|(at, id)| (at, Aim::Unit(id))).chain(turrets);
    combat::nearest_in_sight(world, worker.at, weapon, targets).map(|aim| combat::shoot(worker.at, weapon, aim))
}

fn plunder(world: &World, worker: Worker) -> Option<Plan> {
    let Some((item, loot)) = loot(world, worker) else {
        let home = world.colony.home;
        return (!world.map.reaches(worker.at, home)).then(|| advance(world, worker, home))?;
    };
    // Goods are claimed only at arm's length, so that the colony can use them until then.
    if worker.at.distance(loot.at) >= Distance::steps(2) || !world.map.can_hit(worker.at, loot.at, Distance::ANY) {
        return advance(world, worker, loot.at);
    }
    let count = world.unclaimed(loot.thing, item).min(worker.carry);
    Some(Plan::from_iter([Lot { stock: loot.thing, count }.take(world, item, Purpose::Using)]))
}

fn loot(world: &World, worker: Worker) -> Option<(ItemId, Found<Stock>)> {
    let worth =
        |(item, def): (ItemId, &ItemDef)| (def.worth * world.tally(item).available().min(worker.carry.into()), item);
    let mut wanted: Vec<_> = world.defs.all().map(worth).filter(|&(worth, _)| worth > 0).collect();
    wanted.sort_unstable();
    wanted.into_iter().rev().find_map(|(_, item)| {
        let shelves = fetch::sources_by_rank(item).concat();
        // A few stray goods are not worth the trip while there is an armful elsewhere.
        let paltriness =
            |stock| Some(Distance::steps(2 * worker.carry.saturating_sub(world.unclaimed(stock, item)).min(30)));
        Some((item, world.stocks().best(&world.map, worker.at, shelves, Distance::ANY, paltriness)?))
    })
}

/// A few steps towards a tile, or a blow at the door or wall that is in the way.
fn advance(world: &World, worker: Worker, to: Pos) -> Option<Plan> {
    let Some(route) = world.map.route(worker.at, to, Reach::Beside) else {
        let mut line: Vec<_> = world.map.line_of_fire(worker.at, to).collect();
        line.sort_by_key(|at| at.distance(to));
        let is_wall =
            |&at: &Pos| !world.map.is_open(at) && world.building_at(at).is_some() && world.map.reaches(worker.at, at);
        let wall = line.into_iter().find(is_wall)?;
        return if Reach::Beside.is_met(worker.at, wall) {
            smash(world, worker, wall)
        } else {
            advance(world, worker, wall)
        };
    };
    let leg = route.tiles(worker.at).take(LEG).take_while(|&at| !world.map.is_door(at));
    match (leg.last(), route.tiles(worker.at).next()) {
        (Some(end), _) => Some(Plan::from_iter([Step::on(end, Verb::Arrive)])),
        (None, door) => smash(world, worker, door?),
    }
}

fn smash(world: &World, worker: Worker, at: Pos) -> Option<Plan> {
    Some(combat::shoot(worker.at, combat::weapon(world, worker.id)?, Aim::Building(world.building_at(at)?)))
}
