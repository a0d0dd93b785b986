//! The checked pieces of a command that works on an area.

use super::{construct, construction, demolish, fetch::FETCH, marks, targets, undo::Undo};
use crate::{
    defs::BuildingKind,
    sim::{
        core::{Building, BuildingId, Stir, Store, Target, TaskId, World, ZoneId},
        map::{Area, Pos},
    },
};

#[derive(Clone, Debug)]
pub enum Edit {
    Mark(Pos),
    Unmark(Pos),
    Zone(Pos, ZoneId, Store),
    Unzone(Pos),
    Site(BuildingKind, Pos),
    CancelSite(BuildingId),
    Demolish(BuildingId, bool),
    Urgent(Target, bool),
}

impl Edit {
    /// The tiles that it touches.
    pub fn area(&self, world: &World) -> Option<Area> {
        match *self {
            Self::Mark(at) | Self::Unmark(at) | Self::Zone(at, ..) | Self::Unzone(at) => Some(at.into()),
            Self::Urgent(Target::Tile(at), _) => Some(at.into()),
            Self::Site(kind, at) => Some(Area::sized(at, world.defs[kind].picture.size())),
            Self::CancelSite(id) | Self::Demolish(id, _) => Some(world.building(id).area),
            Self::Urgent(target, _) => Some(world.building(target.building(world)?).area),
        }
    }

    /// Adds to `undo` what would take it back, the first step last.
    pub fn make(self, world: &mut World, undo: &mut Vec<Undo>) {
        match self {
            Self::Mark(at) => {
                targets::disown(world, at);
                if marks::at(world, at).is_none() {
                    undo.push(Undo::Unmark(marks::mark(world, at)));
                }
            }
            Self::Unmark(at) => {
                undo.extend(Undo::to_put_back_mark(world, at));
                marks::unmark(world, at);
            }
            Self::Zone(at, id, store) => {
                undo.push(Undo::to_put_back_zone(world, at, Some(id)));
                world.set_zone(at, Some((id, &store)));
            }
            Self::Unzone(at) => {
                undo.push(Undo::to_put_back_zone(world, at, None));
                world.set_zone(at, None);
            }
            Self::Site(kind, at) if construct::is_free_for(world, kind, at) => plan_site(world, kind, at, undo),
            // The fog hid something that is in the way.
            Self::Site(..) => {}
            Self::CancelSite(id) => {
                let Building { kind, area, urgent, .. } = *world.building(id);
                undo.extend(area.tiles().filter_map(|at| Undo::to_put_back_mark(world, at)));
                undo.push(Undo::Replan { old: id, kind, at: area.min, urgent });
                construction::cancel(world, id, &[]);
            }
            Self::Demolish(id, is_to_go) => {
                undo.push(Undo::Demolish(id, !is_to_go));
                demolish::set(world, id, is_to_go);
            }
            Self::Urgent(Target::Building(id), urgent) => {
                undo.push(Undo::UrgentBuilding(id, !urgent));
                set_building_urgent(world, id, urgent);
            }
            Self::Urgent(tile, urgent) => {
                for job in world.board().about(tile).to_vec() {
                    if world.task(job.task).urgent != urgent {
                        undo.push(Undo::UrgentJob(job.task, !urgent));
                        set_job_urgent(world, job.task, urgent);
                    }
                }
            }
        }
    }
}

fn plan_site(world: &mut World, kind: BuildingKind, at: Pos, undo: &mut Vec<Undo>) {
    let area = Area::sized(at, world.defs[kind].picture.size());
    // A site erases the zone under it, which comes back once the site has gone.
    for tile in area.tiles().filter(|&tile| !world.defs[kind].floor && world.zone_at(tile).is_some()) {
        undo.push(Undo::to_put_back_zone(world, tile, None));
    }
    let older_marks = area.tiles().filter(|&tile| marks::at(world, tile).is_some()).collect();
    undo.push(Undo::CancelSite { site: construction::plan(world, kind, at), older_marks });
}

pub fn set_building_urgent(world: &mut World, id: BuildingId, urgent: bool) {
    world.edit_building(id, |building| building.urgent = urgent);
    for job in world.board().about(Target::Building(id)).to_vec() {
        set_job_urgent(world, job.task, urgent);
    }
}

pub fn set_job_urgent(world: &mut World, id: TaskId, urgent: bool) {
    world.edit_task(id, |task| task.urgent = urgent);
    let goal = world.task(id).goal;
    if let Some(item) = goal.item().filter(|_| goal.is(&FETCH)) {
        world.stir(Stir::Item(item));
    }
}
