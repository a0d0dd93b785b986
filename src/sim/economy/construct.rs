//! Checks for the commands that plan and remove buildings.

use std::collections::BTreeMap;

use super::{
    doorway,
    edit::Edit,
    outline,
    preview::{self, Preview},
    research,
};
use crate::{
    defs::{BuildingKind, LayoutId},
    sim::{
        core::{Building, BuildingId, BuildingTag, Refusal, World},
        map::{Area, Pos},
    },
};

pub fn build(world: &World, kind: BuildingKind, area: Area) -> Result<Preview, Refusal> {
    let def = &world.defs[kind];
    if def.group.is_none() {
        return Err(Refusal::NotBuildable(def.name.to_string()));
    }
    // A later stage goes where the one before it stands, wherever the player points.
    if let Some(under) = def.over {
        let built = world.buildings().unordered(BuildingTag::Built(under));
        let (_, nearest) =
            built.min_by_key(|&(at, _)| (at.distance(area.min), at)).ok_or(nothing_under(world, under))?;
        let corner = world.building(nearest).area.min;
        return place(world, [(kind, corner)]);
    }
    let corners = if def.is_one_tile() { area } else { area.min.into() };
    place(world, corners.tiles().map(|at| (kind, at)))
}

fn nothing_under(world: &World, under: BuildingKind) -> Refusal {
    Refusal::NothingUnder(world.defs[under].name.to_lowercase())
}

pub fn room(world: &World, area: Area) -> Result<Preview, Refusal> {
    let ((width, height), parts) = (area.size(), &world.defs.world);
    if width.min(height) < 3 {
        return Err(Refusal::RoomTooSmall);
    }
    let edge: Vec<_> = area.tiles().filter(|&at| area.is_edge(at)).collect();
    let is_free = |&at: &Pos| {
        world.building_at(at).is_none_or(|id| !world.building(id).built)
            && obstacle(world, parts.door, at, Sight::AsSeen) == Ok(None)
    };
    let doors = outline::doors(world, area, &edge, edge.iter().copied().filter(is_free).collect());
    place(world, edge.into_iter().map(|at| (if doors.contains(&at) { parts.door } else { parts.wall }, at)))
}

pub fn copy(world: &World, from: Area, to: Pos) -> Result<Preview, Refusal> {
    let mut copies = Vec::new();
    for id in world.buildings_in(from).filter(|&id| world.def_of(id).group.is_some()) {
        let Building { kind, area, .. } = *world.building(id);
        copies.push((kind, to.offset(area.min.x - from.min.x, area.min.y - from.min.y)));
    }
    if copies.is_empty() { Err(Refusal::NothingToCopy) } else { place(world, copies) }
}

pub fn layout(world: &World, layout: LayoutId, top_left: Pos) -> Result<Preview, Refusal> {
    let parts = world.defs.layout(layout).buildings.iter().filter(|part| world.defs[part.0].group.is_some());
    place(world, parts.map(|&(kind, (x, y))| (kind, top_left.offset(x, y))))
}

pub fn demolish(world: &World, area: Area) -> Result<Preview, Refusal> {
    // What cannot be built again cannot be torn down.
    let may_go = |&id: &BuildingId| {
        let building = world.building(id);
        building.built && !building.to_demolish && world.defs[building.kind].group.is_some()
    };
    let going: Vec<_> = world.buildings_in(area).filter(may_go).collect();
    let names = preview::census(going.iter().map(|&id| &*world.def_of(id).name));
    let summary = format!("{names}, which returns {}% of the materials", world.defs.rules.refund);
    let edits = going.into_iter().map(|id| Edit::Demolish(id, true)).collect();
    Preview { edits, ..Preview::saying(summary) }.or_refuse(Refusal::NothingToDemolish)
}

#[derive(Clone, Copy, PartialEq)]
enum Sight {
    /// Ground under the fog is taken to be clear.
    AsSeen,
    AsItIs,
}

/// Plans whichever of the buildings seem to fit. None of them overlaps another.
fn place(world: &World, wanted: impl IntoIterator<Item = (BuildingKind, Pos)>) -> Result<Preview, Refusal> {
    let mut preview = Preview::default();
    let (mut names, mut cost, mut first_refusal) = (Vec::new(), BTreeMap::new(), None);
    for (kind, at) in wanted {
        let def = &world.defs[kind];
        match obstacle(world, kind, at, Sight::AsSeen) {
            Ok(replaced) => {
                preview.edits.extend(replaced.map(Edit::CancelSite));
                preview.edits.push(Edit::Site(kind, at));
                names.push(&*def.name);
                preview::add_up(&mut cost, &def.cost);
            }
            Err(refusal) => {
                preview.refused.extend(Area::sized(at, def.picture.size()).tiles());
                first_refusal.get_or_insert(refusal);
            }
        }
    }
    preview.summary = preview::census(names);
    for (item, count) in cost {
        let available = world.tally(item).at_hand();
        let lack = if available < count.into() { format!(" (have {available})") } else { String::new() };
        preview.summary += &format!(", {}{lack}", world.defs.count_of(item, count));
    }
    preview.or_refuse(first_refusal.unwrap_or(Refusal::OffMap))
}

/// Whether a building really fits, whatever the fog hides.
pub fn is_free_for(world: &World, kind: BuildingKind, top_left: Pos) -> bool {
    obstacle(world, kind, top_left, Sight::AsItIs) == Ok(None)
}

/// What keeps a building from a spot. A door or a vent may take the place of a wall. One that is only planned is returned.
fn obstacle(world: &World, kind: BuildingKind, top_left: Pos, sight: Sight) -> Result<Option<BuildingId>, Refusal> {
    let def = &world.defs[kind];
    let area = Area::sized(top_left, def.picture.size());
    if let Some(project) = research::lock_on(world, kind) {
        return Err(Refusal::Locked(world.defs[project].name.to_string()));
    }
    if let Some(under) = def.over {
        let old = world.building_at(top_left).map(|id| world.building(id));
        let stands = old.is_some_and(|old| old.built && old.kind == under && old.area == area);
        return if stands { Ok(None) } else { Err(nothing_under(world, under)) };
    }

    let mut replaced = None;
    for at in area.tiles() {
        if !world.map.contains(at) {
            return Err(Refusal::OffMap);
        }
        if let Some(old) = world.building_at(at) {
            let is_an_opening = doorway::is_a_door(def) || def.is_a_vent();
            let is_a_wall = world.def_of(old).blocks()
                && world.building(old).kind != kind
                && world.building(old).replaces.is_none();
            if !(is_an_opening && is_a_wall) {
                return Err(Refusal::InTheWay(world.def_of(old).name.to_string()));
            }
            replaced = Some(old).filter(|&old| !world.building(old).built);
        }
        if !world.terrain(at).can_be_built_on() && (sight == Sight::AsItIs || world.map.is_seen(at)) {
            return Err(Refusal::InTheWay(world.terrain(at).name.to_string()));
        }
    }
    Ok(replaced)
}
