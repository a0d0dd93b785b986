//! What has been researched, what that unlocks, and work on the chosen project.

use std::collections::{BTreeMap, BTreeSet};

use super::shift;
use crate::{
    defs::{BuildingDef, BuildingKind, Cause, ProjectId, Ticks},
    sim::{
        core::{BuildingTag, Feature, Occasion, Refusal, Stir, Tone, World},
        work::ending,
    },
};

#[derive(Default)]
pub struct Research {
    pub chosen: Option<ProjectId>,
    /// What is to follow it, in order.
    pub queue: Vec<ProjectId>,
    /// Ticks of work on each project that has been begun.
    pub progress: BTreeMap<ProjectId, u32>,
    pub done: BTreeSet<ProjectId>,
}

/// The project that must be finished before this can be built.
pub fn lock_on(world: &World, kind: BuildingKind) -> Option<ProjectId> {
    let is_lacking =
        |project: &ProjectId| world.has(Feature::Research) && !world.part::<Research>().done.contains(project);
    world.defs[kind].project.filter(is_lacking)
}

pub fn can_build(world: &World, kind: BuildingKind) -> bool {
    world.defs[kind].group.is_some() && lock_on(world, kind).is_none()
}

pub fn first_buildable(world: &World, is_it: impl Fn(&BuildingDef) -> bool) -> Option<BuildingKind> {
    world.defs.ids().find(|&kind| is_it(&world.defs[kind]) && can_build(world, kind))
}

pub fn check(world: &World, project: ProjectId) -> Result<(), Refusal> {
    let done = &world.part::<Research>().done;
    if done.contains(&project) {
        return Err(Refusal::Known);
    }
    match world.defs[project].after.iter().find(|first| !done.contains(first)) {
        Some(&first) => Err(Refusal::Locked(world.defs[first].name.to_string())),
        None => Ok(()),
    }
}

pub fn can_research(world: &World, project: ProjectId) -> bool {
    check(world, project).is_ok()
}

pub fn percent_researched(world: &World, project: ProjectId) -> u32 {
    let progress = world.part::<Research>().progress.get(&project).copied().unwrap_or(0);
    (u64::from(progress) * 100 / u64::from(world.defs[project].takes.0)).min(99) as u32
}

pub fn choose(world: &mut World, project: Option<ProjectId>) {
    let research = world.part_mut::<Research>();
    // Those in the queue may need the one that is put aside.
    let put_aside = std::mem::replace(&mut research.chosen, project).filter(|it| !research.done.contains(it));
    if let Some(put_aside) = put_aside.filter(|_| !research.queue.is_empty()) {
        research.queue.insert(0, put_aside);
    }
    research.queue.retain(|&queued| Some(queued) != project);
    let defs = world.defs.clone();
    for (kind, _) in defs.all::<BuildingDef>().filter(|(_, def)| def.recipes().any(|recipe| defs[recipe].studies)) {
        for lab in world.buildings().sorted(BuildingTag::Built(kind)) {
            world.stir(Stir::Building(lab));
            if project.is_none() {
                for shift in world.board().tasks_towards(shift::at(lab)) {
                    ending::suspend(world, shift);
                }
            }
        }
    }
}

pub fn check_queueing(world: &World, project: ProjectId) -> Result<(), Refusal> {
    if world.part::<Research>().done.contains(&project) { Err(Refusal::Known) } else { Ok(()) }
}

/// Puts a project at the end of the queue, after all that it needs. An idle lab begins at once.
pub fn enqueue(world: &mut World, project: ProjectId) {
    queue_with_what_it_needs(world, project);
    if world.part::<Research>().chosen.is_none() {
        take_up_the_next(world);
    }
}

fn queue_with_what_it_needs(world: &mut World, project: ProjectId) {
    let research = world.part::<Research>();
    if research.done.contains(&project) || research.chosen == Some(project) || research.queue.contains(&project) {
        return;
    }
    for first in world.defs[project].after.clone() {
        queue_with_what_it_needs(world, first);
    }
    world.part_mut::<Research>().queue.push(project);
}

/// What needs it leaves the queue too.
pub fn dequeue(world: &mut World, project: ProjectId) {
    let (defs, mut gone) = (world.defs.clone(), vec![project]);
    world.part_mut::<Research>().queue.retain(|&queued| {
        let goes = queued == project || defs[queued].after.iter().any(|first| gone.contains(first));
        gone.extend(goes.then_some(queued));
        !goes
    });
}

fn take_up_the_next(world: &mut World) {
    let next = world.part::<Research>().queue.iter().copied().find(|&project| can_research(world, project));
    choose(world, next);
}

pub fn study(world: &mut World, work: Ticks) {
    let defs = world.defs.clone();
    let research = world.part_mut::<Research>();
    let Some(project) = research.chosen else { return };
    let progress = research.progress.entry(project).or_default();
    *progress = progress.saturating_add(work.0);
    if *progress >= defs[project].takes.0 {
        research.progress.remove(&project);
        research.done.insert(project);
        world.record(Tone::Notable, format!("{} has been researched.", defs[project].name), None);
        take_up_the_next(world);
        world.occur(Occasion { cause: Cause::Project(project), moment: None, unit: None, at: world.colony.home });
    }
}
