//! Checks for the commands that paint marks, zones and flags.

use std::collections::BTreeMap;

use super::{
    edit::Edit,
    marks,
    preview::{self, Preview},
};
use crate::sim::{
    core::{BuildingId, Refusal, Store, Target, World, ZoneId},
    map::{Area, Pos},
};

/// Marks reach into the fog, which is one way to explore.
pub fn gather(world: &World, area: Area) -> Result<Preview, Refusal> {
    let gatherable = area.tiles().filter_map(|at| Some((at, world.terrain(at).gather.as_ref()?)));
    // What is spared is marked only if it is all that there is to see.
    let mut seen = gatherable.clone().filter(|&(at, _)| world.map.is_seen(at)).peekable();
    let takes_spared = seen.peek().is_some() && seen.all(|(_, gathering)| gathering.spared);
    let (mut preview, mut names, mut yields) = (Preview::default(), Vec::new(), BTreeMap::new());
    for (at, gathering) in gatherable.filter(|(_, gathering)| takes_spared || !gathering.spared) {
        preview.edits.push(Edit::Mark(at));
        if world.map.is_seen(at) {
            names.push(&*world.terrain(at).name);
            preview::add_up(&mut yields, &gathering.yields);
        }
    }
    if !names.is_empty() {
        preview.summary = format!("{}, for {}", preview::census(names), world.defs.list_goods(yields));
    }
    preview.over(world, area, Refusal::NothingToGather)
}

/// `orders` is how many of those it ends as well.
pub fn cancel(world: &World, area: Area, orders: usize) -> Result<Preview, Refusal> {
    let (mut preview, mut names) = (Preview::default(), vec!["Order"; orders]);
    for at in area.tiles().filter(|&at| marks::at(world, at).is_some() && world.building_at(at).is_none()) {
        preview.edits.push(Edit::Unmark(at));
        if world.map.is_seen(at) {
            names.push("Mark");
        }
    }
    for id in world.buildings_in(area) {
        let building = world.building(id);
        let (edit, name) = match (building.built, building.to_demolish) {
            (false, _) => (Edit::CancelSite(id), "Site"),
            (true, true) => (Edit::Demolish(id, false), "Demolition"),
            (true, false) => continue,
        };
        preview.edits.push(edit);
        if is_in_view(world, id) {
            names.push(name);
        }
    }
    preview.summary = preview::census(names);
    if orders > 0 { Ok(preview) } else { preview.over(world, area, Refusal::NothingToCancel) }
}

fn is_in_view(world: &World, id: BuildingId) -> bool {
    world.building(id).area.tiles().any(|at| world.map.is_seen(at))
}

pub fn zone(world: &World, area: Area, store: &Store, into: Option<ZoneId>) -> Result<Preview, Refusal> {
    let is_seen = |at: &Pos| world.map.is_seen(*at);
    let (tiles, mut refused): (Vec<Pos>, Vec<Pos>) = area.tiles().partition(|&at| world.is_floor(at));
    refused.retain(is_seen);
    let alike = || tiles.iter().filter_map(|&at| world.zone_at(at)).find(|(_, zone)| zone.store == *store);
    let id = into.or_else(|| alike().map(|(id, _)| id)).unwrap_or_else(|| world.next_zone());
    let added =
        tiles.iter().copied().filter(is_seen).filter(|&at| world.zone_at(at).is_none_or(|(old, _)| old != id)).count();
    let summary = match world.colony.zones().get(&id) {
        Some(zone) => {
            format!("{id} grows to {}", tile_count(zone.tiles.iter().copied().filter(is_seen).count() + added))
        }
        None => format!("{id}, {}", tile_count(added)),
    };
    let edits = tiles.into_iter().map(|at| Edit::Zone(at, id, store.clone())).collect();
    Preview { edits, refused, summary, caution: None }.over(world, area, Refusal::NoFloor)
}

pub fn unzone(world: &World, area: Area) -> Result<Preview, Refusal> {
    let zoned = area.tiles().filter(|&at| world.zone_at(at).is_some());
    let summary = tile_count(zoned.clone().filter(|&at| world.map.is_seen(at)).count());
    Preview { edits: zoned.map(Edit::Unzone).collect(), ..Preview::saying(summary) }.over(world, area, Refusal::NoZone)
}

pub fn urgent(world: &World, area: Area, urgent: bool) -> Result<Preview, Refusal> {
    let has_job_to_change =
        |target| world.board().about(target).iter().any(|job| world.task(job.task).urgent != urgent);
    let (mut preview, mut names) = (Preview::default(), Vec::new());
    for at in area.tiles().filter(|&at| has_job_to_change(Target::Tile(at))) {
        preview.edits.push(Edit::Urgent(Target::Tile(at), urgent));
        if world.map.is_seen(at) {
            names.push(if world.pile(at).is_none() { &world.terrain(at).name } else { "Job" });
        }
    }
    for id in world.buildings_in(area) {
        // A site or a workplace keeps the flag for the jobs that it has yet to post.
        let keeps_flag = !world.building(id).built || world.def_of(id).work.is_some();
        if has_job_to_change(Target::Building(id)) || keeps_flag && world.building(id).urgent != urgent {
            preview.edits.push(Edit::Urgent(Target::Building(id), urgent));
            if is_in_view(world, id) {
                names.push(&world.def_of(id).name);
            }
        }
    }
    preview.summary = preview::census(names);
    let mut preview = preview.over(world, area, Refusal::NoJob)?;
    preview.summary += if urgent { ", urgent" } else { ", no longer urgent" };
    Ok(preview)
}

/// Whichever of a zone and a storage building is at a tile, the zone first.
pub fn set_store(world: &mut World, at: Pos, store: Store) {
    if let Some((zone, _)) = world.zone_at(at) {
        world.set_zone_store(zone, store);
    } else if let Some(building) = world.building_at(at) {
        world.set_building_store(building, store);
    }
}

pub fn check_store(world: &World, at: Pos) -> Result<(), Refusal> {
    let has_storage = world.building_at(at).is_some_and(|id| world.building(id).store.is_some());
    if has_storage || world.zone_at(at).is_some() { Ok(()) } else { Err(Refusal::NoStore) }
}

fn tile_count(count: usize) -> String {
    if count == 1 { "1 tile".into() } else { format!("{count} tiles") }
}
