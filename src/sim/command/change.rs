//! The checked pieces of a command: how each is done, and how it is undone.

use super::Command;
use crate::{
    defs::{BuildingKind, EventId, ItemId, ProjectId, RecipeId, WorkId},
    sim::{
        map::{Area, Pos},
        plans::orders::{self, Accepted},
        systems::{construction, gathering, production, research, story, targets},
        tasks,
        world::{BuildingId, Goal, OrderId, Stir, Store, Subject, UnitId, WorkPriority, World, ZoneId},
    },
};

#[derive(Clone, Debug)]
pub enum Change {
    Mark(Pos),
    Unmark(Pos),
    Zone(Pos, ZoneId, Store),
    Unzone(Pos),
    Site(BuildingKind, Pos),
    CancelSite(BuildingId),
    Doom(BuildingId, bool),
    Urgent(Subject, bool),
    ZoneRules(ZoneId, Store),
    StoreRules(BuildingId, Store),
    StaffLimit(BuildingId, u8),
    Trade(BuildingId, RecipeId),
    Research(Option<ProjectId>),
    Event(EventId, Option<Pos>),
    Target(ItemId, u32),
    Priority(UnitId, WorkId, WorkPriority),
    Paint(UnitId, u8, Option<String>),
    Dismiss(UnitId, bool),
    Order(&'static str, Pos, Accepted),
    CancelOrder(OrderId),
    Steer(Option<UnitId>),
    Walk(UnitId, Pos),
}

impl Change {
    /// The tiles that it touches.
    pub fn area(&self, world: &World) -> Option<Area> {
        match *self {
            Self::Mark(at) | Self::Unmark(at) | Self::Zone(at, ..) | Self::Unzone(at) => Some(at.into()),
            Self::Urgent(Subject::Tile(at), _) => Some(at.into()),
            Self::Site(kind, at) => Some(Area::sized(at, world.defs[kind].picture.size())),
            Self::CancelSite(id) | Self::Doom(id, _) | Self::Urgent(Subject::Building(id), _) => {
                Some(world.building(id).area)
            }
            _ => None,
        }
    }

    /// The commands that would take it back, asked before it is made. Settings are not undone.
    pub fn undoing(&self, world: &World) -> Vec<Command> {
        let Some(area) = self.area(world) else { return Vec::new() };
        let zone_as_it_is = |at: Pos| {
            let (id, zone) = world.zone_at(at)?;
            Some(Command::Zone { area: at.into(), store: zone.store.clone(), into: Some(id) })
        };
        let corner = area.min.into();
        match *self {
            // A site erases the zone under it, which comes back once the site has gone.
            Self::Site(..) => area.tiles().filter_map(zone_as_it_is).chain([Command::Cancel(corner)]).collect(),
            Self::Mark(at) if world.board().mark(at).is_some() => Vec::new(),
            Self::Mark(_) | Self::Doom(_, true) => vec![Command::Cancel(corner)],
            Self::Unmark(_) => vec![Command::Gather(corner)],
            Self::Zone(at, ..) | Self::Unzone(at) => vec![zone_as_it_is(at).unwrap_or(Command::Unzone(corner))],
            Self::CancelSite(id) => vec![Command::Build(world.building(id).kind, corner)],
            Self::Doom(_, false) => vec![Command::Demolish(corner)],
            Self::Urgent(_, urgent) => vec![Command::Urgent(corner, !urgent)],
            _ => Vec::new(),
        }
    }

    pub fn make(self, world: &mut World) {
        match self {
            Self::Mark(at) => {
                targets::disown(world, at);
                gathering::mark(world, at);
            }
            Self::Unmark(at) => gathering::unmark(world, at),
            Self::Zone(at, id, store) => world.set_zone(at, Some((id, &store))),
            Self::Unzone(at) => world.set_zone(at, None),
            Self::Site(kind, at) => construction::plan(world, kind, at),
            Self::Trade(id, recipe) => production::set_trade(world, id, recipe),
            Self::Research(project) => research::choose(world, project),
            Self::Event(event, at) => story::announce(world, event, at),
            Self::CancelSite(id) => construction::cancel(world, id),
            Self::Doom(id, doomed) => {
                world.edit_building(id, |building| building.doomed = doomed);
                let wreckers: Vec<_> = world.board().towards(Goal::Demolish(id)).collect();
                wreckers.into_iter().for_each(|pinned| world.upset(pinned.task));
            }
            Self::Urgent(subject, urgent) => set_urgent(world, subject, urgent),
            Self::ZoneRules(id, store) => world.set_zone_store(id, store),
            Self::StoreRules(id, store) => world.set_building_store(id, store),
            Self::StaffLimit(id, limit) => world.edit_building(id, |building| building.staff_limit = Some(limit)),
            Self::Target(item, count) => targets::set(world, item, count),
            Self::Priority(unit, work, priority) => world.set_work_priority(unit, work, priority),
            Self::Paint(unit, hour, state) => {
                let painted = &mut world.life_mut(unit).painted;
                painted.remove(&hour);
                painted.extend(state.map(|state| (hour, state)));
                world.stir(Stir::Rouse(unit));
            }
            Self::Order(kind, at, accepted) => tasks::orders::issue(world, kind, at, accepted),
            Self::CancelOrder(id) => tasks::orders::cancel(world, id),
            Self::Steer(captain) => steer(world, captain),
            Self::Walk(captain, to) => tasks::orders::walk(world, captain, to),
            Self::Dismiss(unit, leaving) => {
                world.life_mut(unit).leaving = leaving;
                let on_the_way = world.unit(unit).task.filter(|&task| !leaving && world.task(task).goal == Goal::Leave);
                on_the_way.into_iter().for_each(|task| tasks::abandon(world, task));
                world.stir(Stir::Rouse(unit));
            }
        }
    }
}

fn set_urgent(world: &mut World, subject: Subject, urgent: bool) {
    if let Subject::Building(id) = subject {
        world.edit_building(id, |building| building.urgent = urgent);
    }
    for pinned in world.board().about(subject).to_vec() {
        world.edit_task(pinned.task, |task| task.urgent = urgent);
        if let Goal::Fetch(_, item) = pinned.goal {
            world.stir(Stir::Item(item));
        }
    }
}

/// A captain who is taken in hand lays down whatever an order would interrupt, and waits.
fn steer(world: &mut World, captain: Option<UnitId>) {
    let released = std::mem::replace(&mut world.colony.steered, captain);
    let task = captain.filter(|&id| orders::is_free(world, id).is_ok()).and_then(|id| world.unit(id).task);
    task.into_iter().for_each(|task| tasks::suspend(world, task));
    released.into_iter().chain(captain).for_each(|id| world.stir(Stir::Rouse(id)));
}
