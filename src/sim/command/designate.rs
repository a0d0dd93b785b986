//! Checks for the commands that paint marks and zones.

use std::collections::BTreeMap;

use super::{BREACH, Change, Preview, Refusal, census};
use crate::sim::{
    map::{Area, Pos},
    plans::air,
    world::{Building, Store, Subject, World, ZoneId},
};

/// Marks reach into the fog, which is one way to explore. The summary tells only what is seen.
pub fn gather(world: &World, area: Area) -> Result<Preview, Refusal> {
    let gatherable = area.tiles().filter_map(|at| Some((at, world.terrain(at).gather.as_ref()?)));
    let only_spared = gatherable.clone().all(|(_, gathering)| gathering.spared);
    let marks: Vec<_> = gatherable.filter(|(_, gathering)| only_spared || !gathering.spared).collect();
    let seen = marks.iter().filter(|mark| world.map.is_seen(mark.0));
    let mut yields = BTreeMap::new();
    for (item, count) in seen.clone().flat_map(|mark| mark.1.yields.iter()) {
        let total: &mut u32 = yields.entry(item).or_default();
        *total = total.saturating_add(count);
    }
    let known = format!(
        "{}, for {}",
        census(seen.map(|mark| &*world.terrain(mark.0).name)),
        world.defs.list_goods(yields.clone())
    );
    let summary = match (yields.is_empty(), area.tiles().all(|at| world.map.is_seen(at))) {
        (_, true) => known,
        (true, false) => "Whatever the fog hides".into(),
        (false, false) => known + ", and whatever the fog hides",
    };
    let changes = marks.iter().map(|mark| Change::Mark(mark.0)).collect();
    let caution = marks.iter().any(|mark| air::would_breach(world, mark.0)).then_some(BREACH);
    Preview { changes, summary, caution, ..Preview::default() }.or_refuse(Refusal::NothingToGather)
}

pub fn cancel(world: &World, area: Area) -> Result<Preview, Refusal> {
    let under_a_site = |at| world.building_at(at).is_some();
    let marks = area.tiles().filter(|&at| world.board().mark(at).is_some() && !under_a_site(at)).map(Change::Unmark);
    let plans = world.buildings_in(area).filter_map(|id| match world.building(id) {
        site if !site.built => Some(Change::CancelSite(id)),
        building => building.doomed.then_some(Change::Doom(id, false)),
    });
    let orders = world.colony.orders.running.iter().filter(|(_, order)| area.contains(order.event.at));
    let changes: Vec<_> = orders.map(|(&id, _)| Change::CancelOrder(id)).chain(marks).chain(plans).collect();
    let names = changes.iter().map(|change| match change {
        Change::Unmark(_) => "Mark",
        Change::CancelSite(_) => "Site",
        Change::CancelOrder(_) => "Order",
        _ => "Demolition",
    });
    Preview { summary: census(names), changes, ..Preview::default() }.or_refuse(Refusal::NothingToCancel)
}

pub fn zone(world: &World, area: Area, store: &Store, into: Option<ZoneId>) -> Result<Preview, Refusal> {
    let (tiles, refused): (Vec<Pos>, _) = area.tiles().partition(|&at| world.is_floor(at));
    let alike = || tiles.iter().filter_map(|&at| world.zone_at(at)).find(|(_, zone)| zone.store == *store);
    let id = into.or_else(|| alike().map(|(id, _)| id)).unwrap_or_else(|| world.next_zone());
    let added = tiles.iter().filter(|&&at| world.zone_at(at).is_none_or(|(old, _)| old != id)).count();
    let summary = match world.colony.zones().get(&id) {
        Some(zone) => format!("{id} grows to {}", tile_count(zone.tiles.len() + added)),
        None => format!("{id}, {}", tile_count(added)),
    };
    let changes = tiles.into_iter().map(|at| Change::Zone(at, id, store.clone())).collect();
    Preview { changes, refused, summary, caution: None }.or_refuse(Refusal::NoFloor)
}

pub fn unzone(world: &World, area: Area) -> Result<Preview, Refusal> {
    let changes: Vec<_> = area.tiles().filter(|&at| world.zone_at(at).is_some()).map(Change::Unzone).collect();
    Preview { summary: tile_count(changes.len()), changes, ..Preview::default() }.or_refuse(Refusal::NoZone)
}

pub fn urgent(world: &World, area: Area, urgent: bool) -> Result<Preview, Refusal> {
    let subjects = area.tiles().map(Subject::Tile).chain(world.buildings_in(area).map(Subject::Building));
    let differs = |&subject: &Subject| {
        // A site or a workplace keeps the flag for the jobs that it has yet to post.
        let keeps_flag = |building: &Building| !building.built || world.defs[building.kind].work.is_some();
        world.board().about(subject).iter().any(|job| world.task(job.task).urgent != urgent)
            || matches!(subject, Subject::Building(id) if keeps_flag(&world.building(id)) && world.building(id).urgent != urgent)
    };
    let changes: Vec<_> = subjects.filter(differs).map(|subject| Change::Urgent(subject, urgent)).collect();
    let name = |change: &Change| match *change {
        Change::Urgent(Subject::Building(id), _) => &*world.defs[world.building(id).kind].name,
        Change::Urgent(Subject::Tile(at), _) if world.pile(at).is_none() && world.map.is_seen(at) => {
            &world.terrain(at).name
        }
        _ => "Job",
    };
    let summary = census(changes.iter().map(name)) + if urgent { ", urgent" } else { ", no longer urgent" };
    Preview { changes, summary, ..Preview::default() }.or_refuse(Refusal::NoJob)
}

fn tile_count(count: usize) -> String {
    if count == 1 { "1 tile".into() } else { format!("{count} tiles") }
}
