//! Sends each command to its check, which serves both the preview and the deed.

use super::{Change, Command, Preview, Refusal, construct, crew, designate, direct};
use crate::{
    defs::ProjectId,
    sim::{map::Area, world::World},
};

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
                let unit = world.crew().member(unit).ok_or(Refusal::NoSuchUnit)?;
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
