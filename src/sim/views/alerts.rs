//! What needs the player, and what a newcomer might do next.

use crate::{
    defs::{BuildingDef, ItemDef, WorkDef},
    sim::{
        map::Pos,
        plans,
        world::{Desk, Lane, Sign, Standing, World},
    },
};

pub struct Alert {
    pub text: String,
    /// Finding the place takes a search, so it waits until the player asks.
    lane: Lane,
}

impl Alert {
    pub fn place(&self, world: &World) -> Option<Pos> {
        world.board().lanes.unordered(self.lane).map(|(at, _)| at).min()
    }
}

pub fn alerts(world: &World) -> Vec<Alert> {
    let lanes = &world.board().lanes;
    let mut alerts = Vec::new();
    let mut raise = |lane: Lane, text: &dyn Fn(usize) -> String| {
        alerts.extend(lanes.has(lane).then(|| Alert { text: text(lanes.count(lane)), lane }));
    };
    raise(Lane::WornOut, &|count| counted(count, "building is", "buildings are") + " worn out");
    for (item, def) in world.defs.all::<ItemDef>() {
        raise(Lane::NoRoom(item), &|_| format!("No room for {}", def.name));
        raise(Lane::NoShare(item), &|count| format!("{} {}", counted(count, "job needs", "jobs need"), def.name));
    }
    raise(Lane::Unreachable, &|count| counted(count, "job", "jobs") + " out of reach");
    for (work, def) in world.defs.all::<WorkDef>().filter(|&(work, _)| world.crew().willing(work) == 0) {
        let stuck = |&(desk, job): &(Desk, _)| {
            desk.work == work && plans::explain(world, &world.task(job)).0 == Standing::Stuck
        };
        if let Some((desk, _)) = world.board().desks().find(stuck) {
            raise(Lane::Open(desk), &|_| format!("Nobody does {}", def.name));
        }
    }
    alerts
}

fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

#[derive(Clone, Copy, PartialEq)]
pub enum NextStep {
    Gather,
    Zone,
    Build,
}

/// The first thing that this colony has never tried.
pub fn next_step(world: &World) -> Option<NextStep> {
    let has_work = world.board().sections().next().is_some() || !world.colony.done.is_empty();
    let has_built = |(kind, def): (_, &BuildingDef)| def.places > 0 && world.buildings().has(Sign::Built(kind));
    if !has_work {
        Some(NextStep::Gather)
    } else if world.colony.zones().is_empty() && !world.defs.all().any(has_built) {
        Some(NextStep::Zone)
    } else {
        (!world.colony.done.contains_key("fetch") && !world.defs.all().any(has_built)).then_some(NextStep::Build)
    }
}
