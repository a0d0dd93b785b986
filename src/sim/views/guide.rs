//! What a colony lacks, first things first. The NEXT line shows the first, and the steward sees to them all.

use super::fixes;
use crate::{
    defs::{BuildingDef, BuildingKind, GuideStep, ItemId, NeedDef, NeedId, ProjectId, Ticks},
    sim::{
        core::{BuildingTag, Feature, Gravity, JobTag, Peril, Want, World},
        economy::{
            haul::NO_SPACE,
            research::{self, Research},
            targets,
        },
        habitat::{
            air::{self, Breath},
            heat, life_support, power, sun,
        },
        map::Pos,
        people::{departed, places},
        society::burial,
        survival::{hunger, winter},
    },
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NextStep {
    /// The fix for the peril that is at this tile.
    Survive(Pos),
    Gather,
    Zone,
    Research(ProjectId),
    Build(BuildingKind),
    Keep(ItemId, u32),
}

/// The first. While someone is dying, nothing else is.
pub fn next_step(world: &World) -> Option<NextStep> {
    let is_dire = world.perils().first().is_some_and(|peril| peril.gravity == Gravity::Dire);
    if is_dire { survival(world) } else { next_steps(world).first().copied() }
}

pub fn next_steps(world: &World) -> Vec<NextStep> {
    let (defs, mut steps) = (&world.defs, Vec::from_iter(survival(world)));
    if world.board().sections().next().is_none() && world.colony.done.is_empty() {
        steps.push(NextStep::Gather);
    }
    if lacks_storage(world) {
        steps.push(NextStep::Zone);
    }
    if world.has(Feature::Needs) {
        steps.extend(lacking_air(world).map(NextStep::Build));
        steps.extend(lacking_power(world).map(NextStep::Build));
        steps.extend(lacking_heat(world).map(NextStep::Build));
        steps.extend(lacking_grave(world).map(NextStep::Build));
        steps.extend(laying_in(world));
        steps.extend(project(world, defs.guide.research.iter().copied()).map(NextStep::Research));
        steps.extend(defs.guide.steps.iter().filter_map(|step| open_step(world, step)));
        steps.extend(defs.ids::<NeedDef>().filter_map(|need| unserved(world, need)).map(NextStep::Build));
        steps.extend(project(world, defs.ids()).map(NextStep::Research));
    }
    steps
}

/// Forecasts of hunger are left to the guide's own steps.
fn survival(world: &World) -> Option<NextStep> {
    let presses = |peril: &Peril| peril.gravity >= Gravity::Pressing || matches!(peril.wants[..], [Want::Repair(_)]);
    let peril = world.perils().into_iter().filter(presses).find(|peril| fixes::for_peril(world, peril).is_some())?;
    Some(NextStep::Survive(peril.at))
}

fn lacks_storage(world: &World) -> bool {
    let has_storage = || {
        world
            .defs
            .all::<BuildingDef>()
            .any(|(kind, def)| def.store.is_some() && def.group.is_some() && count(world, kind) > 0)
    };
    world.colony.zones().is_empty() && !has_storage()
        || world.defs.ids().any(|item| world.board().jobs.has(JobTag::waiting_for(&NO_SPACE, item)))
}

fn lacking_air(world: &World) -> Option<BuildingKind> {
    let is_short = air::is_needed(world) && sum(world, |def| def.air) < world.count_with::<Breath>();
    if is_short { research::first_buildable(world, |def| def.air > 0) } else { None }
}

fn lacking_heat(world: &World) -> Option<BuildingKind> {
    heat::too_cold_to_sleep_in(world)?;
    research::first_buildable(world, |def| def.warms > 0 && def.thermostat.is_some())
        .filter(|&kind| is_within_means(world, kind))
}

pub(super) fn lacking_grave(world: &World) -> Option<BuildingKind> {
    departed::unburied(world).find(|&(at, _)| world.crew_reaches(at) && burial::free_grave(world, at).is_none())?;
    let is_planned =
        world.defs.kinds_that(|def| def.grave).any(|kind| world.buildings().has(BuildingTag::Planned(kind)));
    research::first_buildable(world, |def| def.grave).filter(|_| !is_planned)
}

/// Food for a season in which nothing grows.
fn laying_in(world: &World) -> Option<NextStep> {
    let (season, _) = winter::coming(world).filter(|(season, _)| season.barren)?;
    let mut wanted = hunger::needs_for_goods(world).filter_map(|need| winter::food_gap(world, need, season)?.1);
    wanted
        .find(|goods| targets::count(world, goods.item) < goods.count)
        .map(|goods| NextStep::Keep(goods.item, goods.count))
}

/// The first of these to research, if the lab is idle.
pub(super) fn project(world: &World, mut projects: impl Iterator<Item = ProjectId>) -> Option<ProjectId> {
    let defs = &world.defs;
    let has_lab = defs.ids().any(|kind| {
        defs.recipe_of(kind).is_some_and(|it| it.studies) && world.buildings().has(BuildingTag::Built(kind))
    });
    let is_idle = has_lab && world.has(Feature::Research) && world.part::<Research>().chosen.is_none();
    projects.find(|&project| is_idle && research::can_research(world, project))
}

fn open_step(world: &World, step: &GuideStep) -> Option<NextStep> {
    let is_due = world.people() >= step.crew
        && step.with.is_none_or(|kind| count(world, kind) > world.buildings().count(BuildingTag::Planned(kind)))
        && (!step.defence || world.has(Feature::Events) && world.defs[world.colony.mode].threat > 0);
    let lacks = |&kind: &BuildingKind| count(world, kind) < step.count as usize && is_within_means(world, kind);
    let is_unset = |item: &ItemId| targets::count(world, *item) < step.count;
    if !is_due {
        None
    } else if let Some(kind) = step.build.filter(lacks) {
        Some(NextStep::Build(kind))
    } else {
        step.keep.filter(is_unset).map(|item| NextStep::Keep(item, step.count))
    }
}

/// It is unlocked, has something to stand on, and each material is at hand or on its way to being.
fn is_within_means(world: &World, kind: BuildingKind) -> bool {
    let defs = &world.defs;
    let is_made = |item| {
        defs.ids().any(|maker| {
            world.buildings().has(BuildingTag::Built(maker))
                && defs.recipe_of(maker).is_some_and(|it| it.outputs.of(item) > 0)
        })
    };
    let is_boundless = |item| defs.yields(defs.world.tree, item) || defs.yields(defs.world.rock, item);
    research::can_build(world, kind)
        && defs[kind].over.is_none_or(|under| world.buildings().has(BuildingTag::Built(under)))
        && defs[kind]
            .cost
            .iter()
            .all(|(item, count)| world.tally(item).at_hand() >= count.into() || is_boundless(item) || is_made(item))
}

/// So that a mod's need is seen to, and everyone has a bed, whatever the guide lists.
fn unserved(world: &World, need: NeedId) -> Option<BuildingKind> {
    let (defs, needy) = (&world.defs, world.count_crew(|_, def| def.needs.contains(&need)));
    let kind = places::serving(world, need).find(|&kind| needy > 0 && is_within_means(world, kind))?;
    let beds = || sum(world, |def| if def.home && def.serves.of(need) > 0 { def.places.into() } else { 0 });
    let lacks_beds = defs[kind].home && beds() < world.count_crew(|_, def| def.has_home() && def.needs.contains(&need));
    (lacks_beds || places::serving(world, need).all(|kind| count(world, kind) == 0)).then_some(kind)
}

/// Built or planned. A stage that another has been built on still counts.
fn count(world: &World, kind: BuildingKind) -> usize {
    let own =
        |kind| world.buildings().count(BuildingTag::Built(kind)) + world.buildings().count(BuildingTag::Planned(kind));
    let stands_on = |upper: BuildingKind| {
        std::iter::successors(Some(upper), |&it| world.defs[it].over).take(10).any(|it| it == kind)
    };
    world.defs.ids().filter(|&other| stands_on(other)).map(own).sum()
}

fn sum(world: &World, each: impl Fn(&BuildingDef) -> u32) -> usize {
    world.defs.all().filter(|(_, def)| each(def) > 0).map(|(kind, def)| each(def) as usize * count(world, kind)).sum()
}

/// By day there must be enough for everything and to charge; by night, for life support with some to spare.
fn lacking_power(world: &World) -> Option<BuildingKind> {
    let nightly = power::nightly_draw(|each| sum(world, each) as u64) as usize;
    let hours_of_night = (sun::night(world).0 / Ticks::HOUR.0) as usize;
    let sunlight = winter::coming(world).map_or(sun::of_the_season(world), |(season, _)| season.sunlight);
    if !world.has(Feature::Power) {
        None
    } else if sum(world, |def| power::made_in(def, sunlight)) / 100 < sum(world, |def| def.power) + nightly {
        life_support::best_source(world, sunlight)
    } else if sum(world, |def| def.battery) < nightly * hours_of_night * 3 / 2 {
        research::first_buildable(world, |def| def.battery > 0)
    } else {
        None
    }
}
