//! What a colony lacks, first things first. The NEXT line shows the first, and the steward sees to them all.

use crate::{
    defs::{BuildingDef, BuildingKind, GuideStep, ItemId, NeedDef, NeedId, ProjectId, Ticks},
    sim::map::Pos,
    sim::{
        plans::grid,
        plans::{air, need},
        world::{Feature, Lane, Sign, World},
    },
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NextStep {
    /// The oxygen generator here is failing.
    Mend(Pos),
    /// The one here stands in no room.
    Enclose(Pos),
    Gather,
    Zone,
    Research(ProjectId),
    Build(BuildingKind),
    Keep(ItemId, u32),
}

pub fn next_steps(world: &World) -> impl Iterator<Item = NextStep> {
    let is_new = world.board().sections().next().is_none() && world.colony.done.is_empty();
    let basics = life_support(world)
        .into_iter()
        .chain(is_new.then_some(NextStep::Gather))
        .chain(lacks_storage(world).then_some(NextStep::Zone));
    let vital = [lacking_air(world), lacking_power(world)].into_iter().flatten().map(NextStep::Build);
    let guided = world.defs.guide.steps.iter().filter_map(|step| open_step(world, step));
    let comforts = world.defs.ids::<NeedDef>().filter_map(|need| unserved(world, need)).map(NextStep::Build);
    let [needed, optional] =
        [project(world, world.defs.guide.research.iter().copied()), project(world, world.defs.ids())]
            .map(|project| project.map(NextStep::Research));
    let later = vital.chain(needed).chain(guided).chain(comforts).chain(optional);
    basics.chain(later.take(if world.has(Feature::Needs) { usize::MAX } else { 0 }))
}

/// Built or planned. A stage that another has been built on still counts.
fn count(world: &World, kind: BuildingKind) -> usize {
    let own = |kind| world.buildings().count(Sign::Built(kind)) + world.buildings().count(Sign::Planned(kind));
    let stands_on = |upper: BuildingKind| {
        std::iter::successors(Some(upper), |&it| world.defs[it].over).take(10).any(|it| it == kind)
    };
    world.defs.ids().filter(|&other| stands_on(other)).map(own).sum()
}

fn life_support(world: &World) -> Option<NextStep> {
    let failing =
        world.buildings().unordered(Sign::Failing).filter(|&(_, id)| world.buildings().lists_under(id, Sign::Damaged));
    let generators = world.defs.ids::<BuildingDef>().filter(|&kind| air::is_gone(world) && world.defs[kind].air > 0);
    let built = generators.flat_map(|kind| world.buildings().unordered(Sign::Built(kind))).map(|(at, _)| at);
    let is_being_closed = || {
        world.defs.ids::<BuildingDef>().any(|kind| world.defs[kind].seals && world.buildings().has(Sign::Planned(kind)))
    };
    let open = built.filter(|&at| world.map.room_size(at).is_none() && !is_being_closed()).min();
    open.map(NextStep::Enclose).or_else(|| failing.map(|(at, _)| at).min().map(NextStep::Mend))
}

fn lacks_storage(world: &World) -> bool {
    let has_storage = || {
        world
            .defs
            .all::<BuildingDef>()
            .any(|(kind, def)| def.store.is_some() && def.group.is_some() && count(world, kind) > 0)
    };
    world.colony.zones().is_empty() && !has_storage()
        || world.defs.ids().any(|item| world.board().lanes.has(Lane::NoRoom(item)))
}

fn sum(world: &World, each: impl Fn(&BuildingDef) -> u32) -> usize {
    world.defs.all().filter(|(_, def)| each(def) > 0).map(|(kind, def)| each(def) as usize * count(world, kind)).sum()
}

fn lacking_air(world: &World) -> Option<BuildingKind> {
    (air::is_needed(world) && sum(world, |def| def.air) < world.crew().roster.len())
        .then(|| world.first_buildable(|def| def.air > 0))?
}

/// By day there must be enough for everything and to charge; by night, for life support with some to spare.
pub fn lacking_power(world: &World) -> Option<BuildingKind> {
    let nightly = grid::nightly_draw(|each| sum(world, each) as u64) as usize;
    match world.has(Feature::Power) {
        true if sum(world, |def| def.generates) < sum(world, |def| def.power) + nightly => {
            world.first_buildable(|def| def.generates > 0)
        }
        true if sum(world, |def| def.battery) < nightly * (grid::night(world).0 / Ticks::HOUR.0) as usize * 3 / 2 => {
            world.first_buildable(|def| def.battery > 0)
        }
        _ => None,
    }
}

/// The first of these to research, if the lab is idle.
pub(super) fn project(world: &World, mut projects: impl Iterator<Item = ProjectId>) -> Option<ProjectId> {
    let defs = &world.defs;
    let has_lab = defs
        .ids()
        .any(|kind| defs.recipe_of(kind).is_some_and(|it| it.studies) && world.buildings().has(Sign::Built(kind)));
    let is_idle = has_lab && world.has(Feature::Research) && world.colony.research.chosen.is_none();
    projects.find(|&project| is_idle && world.can_research(project))
}

fn open_step(world: &World, step: &GuideStep) -> Option<NextStep> {
    let is_due = world.crew().roster.len() >= step.crew
        && step.with.is_none_or(|kind| count(world, kind) > world.buildings().count(Sign::Planned(kind)))
        && (!step.defence || world.has(Feature::Events) && world.defs[world.colony.mode].threat > 0);
    let lacks = |&kind: &BuildingKind| count(world, kind) < step.count as usize && is_within_means(world, kind);
    let is_unset = |item: &ItemId| world.colony.targets.get(item).is_none_or(|target| target.count < step.count);
    let keep = || step.keep.filter(is_unset).map(|item| NextStep::Keep(item, step.count));
    is_due.then(|| step.build.filter(lacks).map(NextStep::Build).or_else(keep))?
}

/// It is unlocked, has something to stand on, and each material is at hand or on its way to being.
fn is_within_means(world: &World, kind: BuildingKind) -> bool {
    let defs = &world.defs;
    let is_made = |item| {
        defs.ids().any(|maker| {
            world.buildings().has(Sign::Built(maker)) && defs.recipe_of(maker).is_some_and(|it| it.outputs.of(item) > 0)
        })
    };
    let is_boundless = |item| defs.yields(defs.world.tree, item) || defs.yields(defs.world.rock, item);
    world.can_build(kind)
        && defs[kind].over.is_none_or(|under| world.buildings().has(Sign::Built(under)))
        && defs[kind]
            .cost
            .iter()
            .all(|(item, count)| world.tally(item).available() >= count.into() || is_boundless(item) || is_made(item))
}

/// So that a mod's need is seen to, and everyone has a bed, whatever the guide lists.
fn unserved(world: &World, need: NeedId) -> Option<BuildingKind> {
    let kind = need::servers(world, need).find(|&kind| is_within_means(world, kind))?;
    let lacks_beds = world.defs[kind].home
        && sum(world, |def| if def.home { def.places.into() } else { 0 }) < world.crew().roster.len();
    (lacks_beds || need::servers(world, need).all(|kind| count(world, kind) == 0)).then_some(kind)
}
