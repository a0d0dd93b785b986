//! Follows what is lacking back to the first step that can be taken now.

use super::Remedy;
use crate::{
    defs::{BuildingDef, BuildingKind, ItemId, ProjectDef, ProjectId},
    sim::{
        Command,
        core::{
            Bay, BuildingId, BuildingTag, Job, Stack, Standing, Status, Target, Task, TaskId, UNREACHABLE, WhyKind,
            WorkPriority, World,
        },
        economy::{
            demolish::DEMOLISH,
            errand::NO_GOODS,
            fetch::{self, SITE_LACKS},
            gather::GATHER,
            haul::{HAUL, NO_SPACE},
            marks, prospecting,
            research::{self, Research},
            shift, shortage,
            stoppage::{self, NO_INPUT, NO_POWER, NO_STAFF_ALLOWED, NO_TRADE, OUTPUT_FULL, TARGET_MET, WORN_OUT},
            targets,
        },
        habitat::{
            life_support::{self, Shortfall, WEAK_SUN},
            power::{self, LIFE_SUPPORT},
            sun,
        },
        people::{day, mask::BEYOND_AIR},
        survival::{
            breach::{CUTS_OFF_AIR, LETS_AIR_OUT, MAKES_THE_AIR},
            hunger::{CUTS_OFF_FOOD, MAKES_THE_FOOD},
            shelter::CUTS_OFF_BEDS,
        },
        work::{
            duty::{self, NoHands},
            words,
        },
    },
};

/// A search for a remedy. It gives up on a chain that runs in a circle, such as a panel that needs the metal of a dark smelter.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    world: &'a World,
    steps_left: u32,
}

impl<'a> Search<'a> {
    pub fn new(world: &'a World) -> Self {
        Self { world, steps_left: 6 }
    }

    fn deeper(self) -> Option<Self> {
        Some(Self { steps_left: self.steps_left.checked_sub(1)?, ..self })
    }

    pub fn jobs_about(self, target: Target) -> Option<Remedy> {
        self.world.board().about(target).iter().find_map(|job| self.job(job.task))
    }

    pub fn job(self, id: TaskId) -> Option<Remedy> {
        let (world, task) = (self.world, self.world.task(id));
        let command = |words: &str, command| Remedy::commands(world, words, vec![command]);
        if task.waits_for(&NO_STAFF_ALLOWED) {
            return command("staff it", Command::StaffLimit(task.at, u8::MAX));
        }
        if words::explain(world, &task).0 != Standing::Stuck {
            return None;
        }
        let Some(why) = task.why() else { return hands_for(world, task.job?) };
        let is_any = |kinds: &[&'static WhyKind]| kinds.iter().any(|kind| why.is(kind));
        let door = || command("put a door there", Command::Build(world.defs.world.door, task.at.into()));
        let is_plan = task.goal.is(&GATHER)
            || task.goal.is(&DEMOLISH)
            || task.goal.building(world).is_some_and(|id| !world.building(id).built);
        let cancel = || command("cancel it", Command::Cancel(task.at.into())).filter(|_| is_plan);
        if why.is(&NO_SPACE) {
            world.map.reaches(world.colony.home, task.at).then_some(Remedy::PaintZone)
        } else if why.is(&OUTPUT_FULL) {
            let mut hauls = world.board().about(task.goal.about).iter().filter(|job| job.goal.is(&HAUL));
            hauls.find_map(|haul| self.job(haul.task))
        } else if is_any(&[&SITE_LACKS, &NO_GOODS, &NO_INPUT]) {
            self.goods_for(&task, why.item()?)
        } else if why.is(&WORN_OUT) {
            self.repair(task.goal.building(world)?)
        } else if why.is(&NO_TRADE) {
            let recipe = world.def_of(task.goal.building(world)?).recipe?;
            command(&format!("switch to {}", world.defs.describe(recipe)), Command::Trade(task.at, recipe))
        } else if why.is(&NO_POWER) {
            self.power(task.goal.building(world).map(|id| world.building(id).kind))
        } else if is_any(&[&CUTS_OFF_AIR, &CUTS_OFF_FOOD, &CUTS_OFF_BEDS, &LETS_AIR_OUT]) {
            door().or_else(cancel)
        } else if is_any(&[&UNREACHABLE, &BEYOND_AIR, &MAKES_THE_AIR, &MAKES_THE_FOOD]) {
            cancel()
        } else {
            None
        }
    }

    /// A delivery that waits for a hauler lacks hands, and not goods.
    fn goods_for(self, task: &Task, item: ItemId) -> Option<Remedy> {
        let world = self.world;
        let delivery =
            task.goal.building(world).and_then(|id| world.board().unstarted(fetch::to(id, Bay::Input, item)));
        match delivery.filter(|&delivery| world.task(delivery).status == Status::Open) {
            Some(delivery) => self.job(delivery),
            None => self.more(item),
        }
    }

    /// By gathering, or else from the building that makes it.
    pub fn more(self, item: ItemId) -> Option<Remedy> {
        let (world, deeper) = (self.world, self.deeper()?);
        let (def, home) = (&world.defs[item], world.colony.home);
        let tiles = prospecting::tiles_to_gather(world, home, Stack { item, count: def.stack });
        if let Some(mark) = tiles.iter().find_map(|&at| marks::at(world, at)) {
            return deeper.job(mark);
        }
        if !tiles.is_empty() {
            let wanted =
                u64::from(def.stack) + world.tally(item).usable() / u64::from(def.stack) * u64::from(def.stack);
            let count = wanted.try_into().unwrap_or(u32::MAX).max(targets::count(world, item));
            let words = format!("gather to keep {}", world.defs.count_of(item, count));
            return Remedy::commands(world, words, vec![Command::Target(item, count)]);
        }
        let makers = shortage::makers(world, item);
        if let Some(&maker) = makers.first() {
            let is_made = makers
                .iter()
                .any(|&id| stoppage::of(world, id).is_none() && world.ledger().places_in(id).next().is_some());
            return deeper.job(world.board().unstarted(shift::at(maker)).filter(|_| !is_made)?);
        }
        deeper.one_of(shortage::kinds_making(world, item))
    }

    /// For when those that there are make too little: one more of the first in the chain.
    pub fn another_maker(self, item: ItemId) -> Option<Remedy> {
        let world = self.world;
        let maker = *shortage::makers(world, item).first()?;
        let mut inputs = world.recipe(maker)?.inputs.iter();
        let scarce = inputs.find(|&(input, _)| world.tally(input).usable() < world.keeps(maker, input).into());
        match stoppage::of(world, maker) {
            Some(why) if why.is(&TARGET_MET) => {
                let count = targets::count(world, item).saturating_mul(2).max(world.defs[item].stack);
                Remedy::commands(
                    world,
                    format!("keep {}", world.defs.count_of(item, count)),
                    vec![Command::Target(item, count)],
                )
            }
            _ if let Some((input, _)) = scarce => self.deeper()?.another_maker(input),
            None if world.free_place(maker).is_none() => self.building(world.building(maker).kind),
            _ => None,
        }
    }

    /// The kind that is planned already, or else one that can be built, or else the first.
    pub fn one_of(self, kinds: impl Iterator<Item = BuildingKind>) -> Option<Remedy> {
        let world = self.world;
        let farness = |&kind: &BuildingKind| {
            (!world.buildings().has(BuildingTag::Planned(kind)), !research::can_build(world, kind))
        };
        self.building(kinds.filter(|&kind| world.defs[kind].group.is_some()).min_by_key(farness)?)
    }

    /// One more of a kind: its research, its materials, its plan, or whatever holds up the one that is planned.
    pub fn building(self, kind: BuildingKind) -> Option<Remedy> {
        let (world, deeper) = (self.world, self.deeper()?);
        if let Some(&site) = world.buildings().sorted(BuildingTag::Planned(kind)).first() {
            return deeper.jobs_about(Target::Building(site));
        }
        world.defs[kind].group.as_ref()?;
        if let Some(project) = research::lock_on(world, kind) {
            return deeper.research(project);
        }
        let mut lacking =
            world.defs[kind].cost.iter().filter(|&(item, count)| world.tally(item).usable() < count.into());
        match lacking.find(|&(item, _)| !is_on_its_way(world, item)) {
            Some((item, _)) => deeper.more(item),
            None => Some(Remedy::Build(kind)),
        }
    }

    pub fn repair(self, id: BuildingId) -> Option<Remedy> {
        let (world, stone) = (self.world, self.world.defs.rules.repair_item);
        if world.ledger().tenders(id).next().is_some() {
            return None;
        }
        if world.tally(stone).usable() == 0 {
            return self.more(stone);
        }
        Remedy::commands(world, "repair it now", vec![Command::order("repair", world.entrance(id), None)])
    }

    /// The project itself, the first that must come before it, or whatever holds up the lab.
    fn research(self, mut project: ProjectId) -> Option<Remedy> {
        let (world, research) = (self.world, self.world.part::<Research>());
        for _ in world.defs.ids::<ProjectDef>() {
            project = world.defs[project]
                .after
                .iter()
                .copied()
                .find(|first| !research.done.contains(first))
                .unwrap_or(project);
        }
        let labs = world.defs.ids().filter(|&kind| world.defs.recipe_of(kind).is_some_and(|recipe| recipe.studies));
        let lab = labs
            .flat_map(|kind| world.buildings().sorted(BuildingTag::Built(kind)))
            .find(|&id| world.crew_reaches(world.entrance(id)))?;
        if research.chosen == Some(project) {
            return self.job(world.board().unstarted(shift::at(lab))?);
        }
        let words = format!("research {}", world.defs[project].name.to_lowercase());
        Remedy::commands(world, words, vec![Command::Research(Some(project))])
    }

    /// For a kind of building or, without one, for life support.
    pub fn power(self, dark: Option<BuildingKind>) -> Option<Remedy> {
        let world = self.world;

        let built = |each: fn(&BuildingDef) -> u32| power::total(world, each);
        let needs_the_night = dark.is_none_or(|kind| world.defs[kind].vital >= LIFE_SUPPORT);
        // A battery is of no use unless the days have something to spare.
        let sunlight = sun::of_the_season(world);
        let is_too_little_made = power::total(world, |def| power::made_in(def, sunlight)) / 100
            < built(|def| def.power) + power::nightly_draw(built);
        if dark.is_none() && life_support::lack_for_air(world, None) == Some(Shortfall::Storage) {
            self.one_of(world.defs.kinds_that(|def| def.battery > 0))
        } else if sun::is_up(world) || is_too_little_made {
            match life_support::best_source(world, sunlight) {
                Some(kind) if sunlight < WEAK_SUN => self.building(kind),
                _ => self.one_of(world.defs.kinds_that(|def| def.generates > 0)),
            }
        } else if needs_the_night {
            self.one_of(world.defs.kinds_that(|def| def.battery > 0))
        } else {
            None
        }
    }
}

/// Whether more of an item will come with no further word from the player.
fn is_on_its_way(world: &World, item: ItemId) -> bool {
    let is_marked = |at| marks::at(world, at).is_some();
    shortage::makers(world, item).into_iter().any(|maker| stoppage::of(world, maker).is_none())
        || prospecting::tiles_to_gather(world, world.colony.home, Stack { item, count: 1 }).into_iter().any(is_marked)
}

fn hands_for(world: &World, job: Job) -> Option<Remedy> {
    let mut able =
        world.crew().roster.iter().copied().filter(|&unit| duty::could_take(world, world.unit(unit).kind, job));
    match duty::no_hands_for(world, job)? {
        NoHands::WrongTypes => None,
        NoHands::Unwilling => {
            let unit = able.next()?;
            let words = format!("set {} to {} work", world.unit(unit).name, world.defs[job.work].name);
            Remedy::commands(world, words, vec![Command::Priority(unit, job.work, WorkPriority::NORMAL)])
        }
        NoHands::NoHours => {
            let units: Vec<_> = able.filter(|&unit| !day::has_work_hours(world, unit)).collect();
            Remedy::commands(
                world,
                "reset their timetables",
                (0..24).map(|hour| Command::Paint(units.clone(), hour, None)).collect(),
            )
        }
    }
}
