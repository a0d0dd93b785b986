//! Building and demolishing, without walling anyone in.

use super::{Outlook, Worker, haul};
use crate::sim::{
    map::{Area, Pos},
    world::{Bay, BuildingId, Deed, Effort, Plan, Purpose, Step, Stock, UnitId, Verb, Why, World},
};

pub fn outlook(world: &World, id: BuildingId) -> Outlook {
    let Some(site) = world.find(id).filter(|site| !site.built) else { return Outlook::Needless };
    let def = &world.defs[site.kind];
    if def.cost.iter().any(|(item, count)| world.count(Stock::Bay(id, Bay::Site), item) < count) {
        return Outlook::Needless;
    }
    if !world.crew_reaches(world.entrance(id)) {
        return Outlook::Wait(Why::Unreachable);
    }
    if site.area.tiles().any(|at| !world.terrain(at).floor) {
        return Outlook::Wait(Why::Uncleared);
    }
    would_cut_off(world, id).map_or(Outlook::Ready(Plan::default()), |other| Outlook::Wait(Why::WouldCutOff(other)))
}

pub fn plan(world: &World, id: BuildingId, progress: Effort, worker: Worker) -> Outlook {
    let outlook = outlook(world, id);
    let Outlook::Ready(_) = outlook else { return outlook };
    let site = world.building(id);
    let def = &world.defs[site.kind];
    if let Some(at) = site.area.tiles().find(|&at| !def.floor && world.pile(at).is_some()) {
        return move_aside(world, at, worker).into();
    }
    let work = Verb::Work(Deed::Build(id), def.takes.into());
    if !def.blocks() {
        return Outlook::Ready(Plan::from_iter([Step::beside(site.area.nearest_to(worker.at), work)]));
    }
    // Passers-by will be gone by the time it is done, unless it is done already.
    let stays = |&unit: &UnitId| progress >= def.takes.into() || world.body(unit).route.next().is_none();
    if let Some(unit) = trapped_by(world, id).into_iter().filter(|&unit| unit != worker.id).find(stays) {
        return Outlook::Wait(Why::WouldTrap(unit));
    }
    way_out(world, id, worker.at)
        .map(|at| Plan::from_iter([Step::on(at, work)]))
        .ok_or(Why::WouldTrap(worker.id))
        .into()
}

pub fn demolition(world: &World, id: BuildingId) -> Outlook {
    let Some(building) = world.find(id).filter(|building| building.doomed) else { return Outlook::Needless };
    let at = world.entrance(id);
    if !world.crew_reaches(at) {
        return Outlook::Wait(Why::Unreachable);
    }
    let half = Effort(Effort::from(world.defs[building.kind].takes).0 / 2);
    Outlook::Ready(Plan::from_iter([Step::beside(at, Verb::Work(Deed::Demolish(id), half))]))
}

fn move_aside(world: &World, at: Pos, worker: Worker) -> Result<Plan, Why> {
    let (stock, item) = (Stock::Tile(at), world.pile(at).ok_or(Why::Cluttered)?.item);
    let count =
        Some(world.unclaimed(stock, item).min(worker.carry)).filter(|&count| count > 0).ok_or(Why::Cluttered)?;
    let anywhere = || world.map.outward(at).find(|&tile| world.floor_room(tile, item) > 0);
    let aside = haul::bare_ground(world, at).or_else(anywhere).ok_or(Why::NoGround)?;
    Ok(Plan::from_iter([haul::Lot { stock, count }.take(world, item, Purpose::Storing), Step::on(aside, Verb::Drop)]))
}

/// The site that this one would cut off, if it were finished first.
pub fn would_cut_off(world: &World, id: BuildingId) -> Option<BuildingId> {
    pocket(world, id).into_iter().filter_map(|at| world.building_at(at)).find(|&other| !world.building(other).built)
}

/// The tiles that finishing this site would cut off.
fn pocket(world: &World, id: BuildingId) -> Vec<Pos> {
    let site = world.building(id);
    if world.defs[site.kind].blocks() { world.map.pockets_behind(site.area.min).concat() } else { Vec::new() }
}

/// Whoever would be buried or walled in if this site were finished now.
pub fn trapped_by(world: &World, id: BuildingId) -> Vec<UnitId> {
    let site = world.building(id);
    let mut tiles = pocket(world, id);
    tiles.extend(world.defs[site.kind].blocks().then_some(site.area.min));
    tiles.into_iter().flat_map(|at| world.units_in(Area::from(at))).map(|(_, unit)| unit).collect()
}

/// The tile beside a wall's site that stays outside, and is best to build from.
pub fn way_out(world: &World, id: BuildingId, from: Pos) -> Option<Pos> {
    let inside = pocket(world, id);
    let sides = world.building(id).area.min.sides().into_iter();
    let in_the_way = |at| world.building_at(at).is_some_and(|other| world.defs[world.building(other).kind].blocks());
    let outside = sides.filter(|side| world.map.is_open(*side) && !inside.contains(side));
    outside.min_by_key(|&side| (in_the_way(side), from.distance(side)))
}
