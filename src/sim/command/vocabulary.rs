//! Everything that a player can tell the colony.

use crate::{
    defs::{BuildingKind, EventId, GearSlot, ItemId, LayoutId, ProjectId, RecipeId, WorkId},
    sim::{
        core::{Store, UnitId, WorkPriority, ZoneId},
        map::{Area, Pos},
        orders::{giving::Request, record::OrderId},
        people::gear::Wanted,
    },
};

#[derive(Clone, Debug, PartialEq)]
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
    /// Plan a layout, with its top left at this tile.
    Layout(LayoutId, Pos),
    /// Let the air out of the burning room around a tile, once everyone has left it.
    Vent(Pos),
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
    /// Put a project at the end of the queue with all that it needs, or take it out.
    Queue(ProjectId, bool),
    /// Announce an event, at a place or wherever chance has it. Only scenarios do.
    Event(EventId, Option<Pos>),
    /// Keep so many in stock. 0 removes the target.
    Target(ItemId, u32),
    Priority(UnitId, WorkId, WorkPriority),
    /// Paint an hour of these units' timetables with a day state, or give it back to the cycle.
    Paint(Vec<UnitId>, u8, Option<String>),
    /// Send a colonist back underground, or call that off.
    Dismiss(UnitId, bool),
    /// Give someone time off from work, or call them back.
    TimeOff(UnitId, bool),
    /// Tell someone what to wear in a slot.
    Wear(UnitId, GearSlot, Wanted),
    /// Have one colonist, named or not, deal with what is on a tile now.
    Order(Request),
    CancelOrder(OrderId),
    /// Take the captain in hand, or let go.
    Steer(bool),
    /// Walk the captain, who is in hand, to a tile.
    Walk(Pos),
}

impl Command {
    pub fn order(kind: &str, at: Pos, unit: Option<String>) -> Self {
        Self::Order(Request::new(kind, at, unit))
    }
}
