//! Work on the chosen project.

use crate::{
    defs::{BuildingDef, ProjectId, Ticks},
    sim::{
        tasks,
        world::{Goal, Sign, Stir, Tone, World},
    },
};

pub fn choose(world: &mut World, project: Option<ProjectId>) {
    world.colony.research.chosen = project;
    let defs = world.defs.clone();
    for (kind, _) in defs.all::<BuildingDef>().filter(|(_, def)| def.recipes().any(|recipe| defs[recipe].studies)) {
        for id in world.buildings().sorted(Sign::Built(kind)) {
            let staff: Vec<_> = world.board().towards(Goal::Shift(id)).filter(|_| project.is_none()).collect();
            staff.into_iter().for_each(|shift| tasks::suspend(world, shift.task));
            world.stir(Stir::Building(id));
        }
    }
}

pub fn study(world: &mut World, work: Ticks) {
    let research = &mut world.colony.research;
    let Some(project) = research.chosen else { return };
    let progress = research.progress.entry(project).or_default();
    *progress = progress.saturating_add(work.0);
    if *progress >= world.defs[project].takes.0 {
        research.progress.remove(&project);
        research.done.insert(project);
        world.record(Tone::Notable, format!("{} has been researched.", world.defs[project].name), None);
        choose(world, None);
    }
}
