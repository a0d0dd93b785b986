//! Checks for the commands that plan and remove buildings.

use std::collections::BTreeMap;

use super::{BREACH, Change, Preview, Refusal, census};
use crate::{
    defs::BuildingKind,
    sim::{
        map::{Area, Pos},
        plans,
        world::{BuildingId, Sign, World},
    },
};

pub fn build(world: &World, kind: BuildingKind, area: Area) -> Result<Preview, Refusal> {
    let def = &world.defs[kind];
    if def.group.is_none() {
        return Err(Refusal::NotBuildable(def.name.to_string()));
    }
    // A later stage goes where the one before it stands, wherever the player points.
    let under = def.over.map(|under| {
        let built = world.buildings().unordered(Sign::Built(under)).min_by_key(|&(at, _)| (at.distance(area.min), at));
        built
            .map(|(_, id)| world.building(id).area.min)
            .ok_or(Refusal::NothingUnder(world.defs[under].name.to_lowercase()))
    });
    let area = under.transpose()?.map_or(area, Area::from);
    let corners = if def.is_one_tile() { area } else { area.min.into() };
    place(world, corners.tiles().map(|at| (kind, at)))
}

pub fn room(world: &World, area: Area) -> Result<Preview, Refusal> {
    let ((width, height), parts) = (area.size(), &world.defs.world);
    if width.min(height) < 3 {
        return Err(Refusal::RoomTooSmall);
    }
    let edge = area.tiles().filter(|&at| area.is_edge(at));
    let is_door = |at| world.building_at(at).is_some_and(|id| world.building(id).kind == parts.door);
    let is_doorway = |&at: &Pos| {
        let inside = area.grown(-1).nearest_to(at);
        let outside = at.offset(at.x - inside.x, at.y - inside.y);
        at.sides().contains(&inside)
            && world.map.is_open(outside)
            && obstacle(world, parts.door, at).is_ok_and(|old| old.is_none())
    };
    // The door faces home, since that is where most walks will lead.
    let facing = area.nearest_to(world.colony.home);
    let doorways = edge.clone().filter(is_doorway).filter(|_| !edge.clone().any(is_door));
    let door = doorways.min_by_key(|at| at.distance(facing) + at.distance(area.centre()) + at.distance(area.centre()));
    place(world, edge.map(|at| (if Some(at) == door { parts.door } else { parts.wall }, at)))
}

pub fn copy(world: &World, from: Area, to: Pos) -> Result<Preview, Refusal> {
    let originals = world.buildings_in(from).map(|id| (world.building(id).kind, world.building(id).area.min));
    let buildable = originals.filter(|&(kind, _)| world.defs[kind].group.is_some());
    let copies: Vec<_> = buildable.map(|(kind, at)| (kind, to.offset(at.x - from.min.x, at.y - from.min.y))).collect();
    if copies.is_empty() { Err(Refusal::NothingToCopy) } else { place(world, copies.into_iter()) }
}

pub fn demolish(world: &World, area: Area) -> Result<Preview, Refusal> {
    // What cannot be built again cannot be torn down.
    let may_go = |&id: &BuildingId| {
        let building = world.building(id);
        building.built && !building.doomed && world.defs[building.kind].group.is_some()
    };
    let doomed: Vec<_> = world.buildings_in(area).filter(may_go).collect();
    let names = census(doomed.iter().map(|&id| &*world.defs[world.building(id).kind].name));
    let summary = format!("{names}, which returns {}% of the materials", world.defs.rules.refund);
    let caution = doomed.iter().any(|&id| plans::air::would_breach(world, world.entrance(id))).then_some(BREACH);
    let changes = doomed.into_iter().map(|id| Change::Doom(id, true)).collect();
    Preview { changes, summary, caution, ..Preview::default() }.or_refuse(Refusal::NothingToDemolish)
}

/// Plans whichever of the buildings fit. None of them overlaps another.
fn place(world: &World, wanted: impl Iterator<Item = (BuildingKind, Pos)>) -> Result<Preview, Refusal> {
    let mut preview = Preview::default();
    let mut caution = None;
    let (mut names, mut cost, mut first_refusal) = (Vec::new(), BTreeMap::new(), None);
    for (kind, at) in wanted {
        let def = &world.defs[kind];
        match obstacle(world, kind, at) {
            Ok(replaced) => {
                preview.changes.extend(replaced.map(Change::CancelSite));
                preview.changes.push(Change::Site(kind, at));
                names.push(&*def.name);
                caution = caution.or_else(|| plans::air::caution(world, kind, at));
                for (item, count) in def.cost.iter() {
                    let total: &mut u32 = cost.entry(item).or_default();
                    *total = total.saturating_add(count);
                }
            }
            Err(refusal) => {
                preview.refused.extend(Area::sized(at, def.picture.size()).tiles());
                first_refusal.get_or_insert(refusal);
            }
        }
    }
    let costs = cost.into_iter().map(|(item, count)| {
        let (name, available) = (&world.defs[item].name, world.tally(item).available());
        if available < count.into() { format!("{count} {name} (have {available})") } else { format!("{count} {name}") }
    });
    preview.summary = [census(names)].into_iter().chain(costs).collect::<Vec<_>>().join(", ");
    preview.caution = caution;
    preview.or_refuse(first_refusal.unwrap_or(Refusal::OffMap))
}

/// What keeps a building from a spot. A door may take the place of a planned wall, which is returned.
fn obstacle(world: &World, kind: BuildingKind, top_left: Pos) -> Result<Option<BuildingId>, Refusal> {
    let def = &world.defs[kind];
    if let Some(project) = world.lock_on(kind) {
        return Err(Refusal::Locked(world.defs[project].name.to_string()));
    }
    if let Some(under) = def.over {
        let stands = world
            .building_at(top_left)
            .map(|id| world.building(id))
            .is_some_and(|it| it.built && it.kind == under && it.area == Area::sized(top_left, def.picture.size()));
        return if stands { Ok(None) } else { Err(Refusal::NothingUnder(world.defs[under].name.to_lowercase())) };
    }
    let mut replaced = None;
    for at in Area::sized(top_left, def.picture.size()).tiles() {
        if !world.map.contains(at) {
            return Err(Refusal::OffMap);
        }
        if let Some(id) = world.building_at(at) {
            let old = world.building(id);
            if old.built || !(def.is_one_tile() && def.seals && !def.blocks() && world.defs[old.kind].blocks()) {
                return Err(Refusal::InTheWay(world.defs[old.kind].name.to_string()));
            }
            replaced = Some(id);
        }
        let terrain = world.terrain(at);
        if !terrain.can_be_built_on() {
            let name = if world.map.is_seen(at) { &terrain.name } else { "Something" };
            return Err(Refusal::InTheWay(name.into()));
        }
    }
    Ok(replaced)
}
