//! Everything that a player can tell the colony. The same check serves the preview and the deed.

mod change;
mod construct;
mod crew;
mod designate;
mod direct;

pub use change::Change;

use serde::{Deserialize, Serialize};

use super::{
    map::{Area, Pos},
    plans::orders::Refused,
    world::{OrderId, Store, UnitId, WorkPriority, World, ZoneId},
};
use crate::defs::{BuildingKind, EventId, ItemId, ProjectId, RecipeId, WorkId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Command {
    /// Mark the area's trees and rock.
    Gather(Area),
    /// Remove the area's marks, sites, demolitions and orders.
    Cancel(Area),
    /// Paint a zone. Without `into`, it joins one with the same rules that it overlaps, or is new.
    Zone {
        area: Area,
        store: Store,
        into: Option<ZoneId>,
    },
    Unzone(Area),
    /// Plan a building at the area's top left. One-tile kinds fill the area.
    Build(BuildingKind, Area),
    /// Plan walls around the area's edge, with one door.
    Room(Area),
    /// Plan the area's buildings again, with its top left at this tile.
    Copy(Area, Pos),
    Demolish(Area),
    /// Flag the area's jobs and sites as urgent, or as routine.
    Urgent(Area, bool),
    /// Give the zone or storage building at a tile new rules.
    SetStore(Pos, Store),
    StaffLimit(Pos, u8),
    /// Switch the building at a tile to another of its recipes.
    Trade(Pos, RecipeId),
    /// Choose the project to work on, or none.
    Research(Option<ProjectId>),
    /// Announce an event, at a place or wherever chance has it. Only scenarios do.
    Event(EventId, Option<Pos>),
    /// Keep so many in stock. 0 removes the target.
    Target(ItemId, u32),
    Priority(UnitId, WorkId, WorkPriority),
    /// Paint an hour of these units' timetables with a day state, or give it back to the cycle.
    Paint(Vec<UnitId>, u8, Option<String>),
    /// Send a colonist back underground, or call that off.
    Dismiss(UnitId, bool),
    /// Have one colonist, named or not, deal with what is on a tile now.
    Order {
        kind: String,
        at: Pos,
        unit: Option<String>,
    },
    CancelOrder(OrderId),
    /// Take the captain in hand, or let go.
    Steer(bool),
    /// Walk the captain, who is in hand, to a tile.
    Walk(Pos),
}

const BREACH: &str = "This would let a room's air out.";

/// What a command would do.
#[derive(Debug, Default)]
pub struct Preview {
    pub changes: Vec<Change>,
    /// Tiles that it passes over.
    pub refused: Vec<Pos>,
    /// "12 trees, for 120 wood".
    pub summary: String,
    /// Why it may not do what the player hopes.
    pub caution: Option<&'static str>,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("That is off the map.")]
    OffMap,
    #[error("Nothing here can be gathered.")]
    NothingToGather,
    #[error("Nothing here is marked or planned.")]
    NothingToCancel,
    #[error("A zone needs open ground.")]
    NoFloor,
    #[error("There is no zone here.")]
    NoZone,
    #[error("{0} is in the way.")]
    InTheWay(String),
    #[error("{0} cannot be built.")]
    NotBuildable(String),
    #[error("{0} must be researched first.")]
    Locked(String),
    #[error("It is built on a finished {0}.")]
    NothingUnder(String),
    #[error("That has been researched.")]
    Known,
    #[error("No building here has that trade.")]
    NoTrade,
    #[error("A room is at least 3 by 3.")]
    RoomTooSmall,
    #[error("Nothing here can be copied.")]
    NothingToCopy,
    #[error("Nothing here can be demolished.")]
    NothingToDemolish,
    #[error("There is no job here to change.")]
    NoJob,
    #[error("There is no store here.")]
    NoStore,
    #[error("No building here has staff.")]
    NoStaff,
    #[error("That colonist is gone.")]
    NoSuchUnit,
    #[error("That is not one of their day states.")]
    NoSuchState,
    #[error("There is no way to an elevator.")]
    NoWayDown,
    #[error("The last colonist cannot be dismissed.")]
    LastOne,
    #[error("{}", .0.sentence)]
    Order(Refused),
    #[error("That order has ended.")]
    NoSuchOrder,
    #[error("There is no captain to walk.")]
    NoCaptain,
    #[error("There is no way there.")]
    NoWay,
}

impl Command {
    pub fn check(&self, world: &World) -> Result<Preview, Refusal> {
        let on_map = |area: Area| {
            let fits = world.map.contains(area.min) && world.map.contains(area.max);
            if fits { Ok(area) } else { Err(Refusal::OffMap) }
        };
        let only = |change| Ok(Preview { changes: vec![change], ..Preview::default() });
        match *self {
            Self::Gather(area) => designate::gather(world, on_map(area)?),
            Self::Cancel(area) => designate::cancel(world, on_map(area)?),
            Self::Zone { area, ref store, into } => designate::zone(world, on_map(area)?, store, into),
            Self::Unzone(area) => designate::unzone(world, on_map(area)?),
            Self::Urgent(area, urgent) => designate::urgent(world, on_map(area)?, urgent),
            Self::Build(kind, area) => construct::build(world, kind, on_map(area)?),
            Self::Room(area) => construct::room(world, on_map(area)?),
            Self::Copy(area, to) => construct::copy(world, on_map(area)?, on_map(to.into())?.min),
            Self::Demolish(area) => construct::demolish(world, on_map(area)?),
            Self::SetStore(at, ref store) => {
                let storage = world.building_at(at).filter(|&id| world.building(id).store.is_some());
                let zone = world.zone_at(at).map(|(id, _)| Change::ZoneRules(id, store.clone()));
                only(zone.or(storage.map(|id| Change::StoreRules(id, store.clone()))).ok_or(Refusal::NoStore)?)
            }
            Self::StaffLimit(at, limit) => {
                let staffed = world.building_at(at).filter(|&id| world.defs[world.building(id).kind].work.is_some());
                only(Change::StaffLimit(staffed.ok_or(Refusal::NoStaff)?, limit))
            }
            Self::Trade(at, recipe) => {
                let has_it = |&id: &_| world.defs[world.building(id).kind].recipes().any(|known| known == recipe);
                only(Change::Trade(world.building_at(at).filter(has_it).ok_or(Refusal::NoTrade)?, recipe))
            }
            Self::Research(project) => only(research(world, project)?),
            Self::Event(event, at) => {
                only(Change::Event(event, at.map(|at| on_map(at.into())).transpose()?.map(|area| area.min)))
            }
            Self::Paint(ref units, hour, ref state) => crew::paint(world, units, hour, state.as_deref()),
            Self::Dismiss(unit, leaving) => only(crew::dismiss(world, unit, leaving)?),
            Self::Order { ref kind, at, ref unit } => {
                direct::order(world, kind, on_map(at.into())?.min, unit.as_deref())
            }
            Self::CancelOrder(id) if world.colony.orders.running.contains_key(&id) => only(Change::CancelOrder(id)),
            Self::CancelOrder(_) => Err(Refusal::NoSuchOrder),
            Self::Steer(steering) => only(direct::steer(world, steering)?),
            Self::Walk(to) => only(direct::walk(world, to)?),
            Self::Target(item, count) => only(Change::Target(item, count)),
            Self::Priority(unit, work, priority) => {
                world.find(unit).ok_or(Refusal::NoSuchUnit)?;
                only(Change::Priority(unit, work, priority))
            }
        }
    }
}

fn research(world: &World, project: Option<ProjectId>) -> Result<Change, Refusal> {
    let done = &world.colony.research.done;
    match project.map(|project| (project, world.defs[project].after.iter().find(|first| !done.contains(first)))) {
        Some((project, _)) if done.contains(&project) => Err(Refusal::Known),
        Some((_, Some(&first))) => Err(Refusal::Locked(world.defs[first].name.to_string())),
        _ => Ok(Change::Research(project)),
    }
}

impl Preview {
    fn or_refuse(self, refusal: Refusal) -> Result<Self, Refusal> {
        if self.changes.is_empty() { Err(refusal) } else { Ok(self) }
    }
}

/// "Wall x3, Door x1", in order of first appearance.
pub fn census<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let mut counts: Vec<(&str, usize)> = Vec::new();
    for name in names {
        match counts.iter_mut().find(|count| count.0 == name) {
            Some(count) => count.1 += 1,
            None => counts.push((name, 1)),
        }
    }
    let each = counts.iter().map(|(name, count)| format!("{name} x{count}"));
    each.collect::<Vec<_>>().join(", ")
}
