//! Turns what the perils want into vital jobs: the step that saves a life, and each step that leads to it.

use std::collections::{BTreeMap, BTreeSet};

use super::supplies;
use crate::{
    defs::{ItemId, Ticks},
    sim::{
        core::{Bay, BuildingId, BuildingTag, Damage, Goal, Gravity, Stack, Stir, Stock, Tick, Want, World},
        economy::{
            build, fetch,
            gather::{self, GATHER},
            marks,
            mend::{self, MEND},
            shift, shortage,
            sources::Inputs,
            targets,
        },
        habitat::enclosure,
        map::Pos,
        work::posting,
    },
};

/// No chain of workplaces that make one another's inputs is followed further.
const LONGEST_CHAIN: u32 = 4;

pub fn reckon(world: &mut World) {
    let perils = world.perils();
    if !perils.is_empty() {
        world.stir(Stir::Warnings);
    }
    let mut tracer = Tracer { world, due: Tick(0), jobs: BTreeMap::new(), materials: BTreeMap::new() };
    for peril in perils.iter().filter(|peril| peril.gravity >= Gravity::Pressing) {
        for (turn, &want) in peril.wants.iter().enumerate() {
            // Among a peril's wants, the first comes first.
            tracer.due = peril.due + Ticks(turn.min(Ticks::HOUR.0 as usize) as u32);
            tracer.follow(want);
        }
    }
    let Tracer { jobs, materials, .. } = tracer;
    if jobs.is_empty() && world.colony.vital.is_empty() {
        return;
    }
    make_vital(world, jobs);
    for (item, (count, at)) in materials {
        supplies::reclaim(world, Stack { item, count }, at);
    }
    world.stir(Stir::Summons);
}

fn make_vital(world: &mut World, jobs: BTreeMap<Goal, Tick>) {
    let before = std::mem::replace(&mut world.colony.vital, jobs);
    let gained = world.colony.vital.keys().filter(|goal| !before.contains_key(goal));
    let changed: Vec<_> = gained.chain(before.keys().filter(|&&goal| !world.is_vital(goal))).copied().collect();
    for goal in changed {
        // Whoever is on it may no longer have to be, at this hour.
        for task in world.board().tasks_towards(goal) {
            let worker = world.task(task).worker();
            if let Some(worker) = worker {
                world.stir(Stir::Rouse(worker));
            }
        }
        if let Some(building) = goal.building(world) {
            world.stir(Stir::Building(building));
            world.stir(Stir::Power);
        }
        if let Some(item) = goal.item() {
            world.stir(Stir::Item(item));
        }
        if goal.is(&MEND) {
            posting::review(world, goal);
        }
    }
    let unmarked = world.colony.vital.keys().filter(|goal| goal.is(&GATHER)).filter_map(|goal| goal.tile());
    for at in unmarked.collect::<Vec<_>>() {
        marks::mark(world, at);
    }
}

struct Tracer<'a> {
    world: &'a World,
    /// That of the want which is being followed.
    due: Tick,
    jobs: BTreeMap<Goal, Tick>,
    /// How much of each item the jobs have yet to fetch, and where the first of them is.
    materials: BTreeMap<ItemId, (u32, Pos)>,
}

impl Tracer<'_> {
    fn follow(&mut self, want: Want) {
        match want {
            Want::Job(goal, due) => _ = self.jobs.insert(goal, due),
            Want::Goods(goods) => self.obtain(goods, self.world.colony.home, LONGEST_CHAIN),
            Want::Repair(id) => self.mend(id, LONGEST_CHAIN),
            Want::Site(id) => self.build(id, LONGEST_CHAIN),
            Want::Enclosure(at) => {
                if let Some(sites) = enclosure::planned_around(self.world, at) {
                    for site in sites {
                        self.build(site, LONGEST_CHAIN);
                    }
                }
            }
            Want::Building(_) | Want::SmallerRoom(_) | Want::Power => {}
        }
    }

    /// Returns whether it is new.
    fn add(&mut self, goal: Goal) -> bool {
        let is_new = !self.jobs.contains_key(&goal);
        self.jobs.entry(goal).or_insert(self.due);
        is_new
    }

    fn mend(&mut self, id: BuildingId, depth: u32) {
        if self.add(mend::of(id)) && self.world.ledger().tenders(id).next().is_none() {
            // One is enough to have it working again.
            self.fetch(Stack { item: self.world.defs.rules.repair_item, count: 1 }, id, Inputs::Taken, depth);
        }
    }

    fn build(&mut self, site: BuildingId, depth: u32) {
        let world = self.world;
        if !self.add(build::on(site)) {
            return;
        }
        for at in world.building(site).area.tiles().filter(|&at| marks::at(world, at).is_some()) {
            self.add(gather::at(at));
        }
        for (item, _) in world.def_of(site).cost.iter() {
            self.add(fetch::to(site, Bay::Site, item));
            self.fetch(
                Stack { item, count: world.space(Stock::Bay(site, Bay::Site), item) },
                site,
                Inputs::Taken,
                depth,
            );
        }
    }

    fn staff(&mut self, id: BuildingId, depth: u32) {
        let world = self.world;
        if !self.add(shift::at(id)) {
            return;
        }
        if world.building(id).damage >= Damage::WORN_OUT {
            self.mend(id, depth);
        }
        for (item, batch) in world.recipe(id).into_iter().flat_map(|recipe| recipe.inputs.iter()) {
            let input = Stock::Bay(id, Bay::Input);
            let lacking = batch.saturating_sub(world.count(input, item) + world.ledger().coming(input, item));
            self.add(fetch::to(id, Bay::Input, item));
            self.fetch(Stack { item, count: lacking }, id, Inputs::Spared, depth);
        }
    }

    /// These goods must be brought to a building.
    fn fetch(&mut self, Stack { item, count }: Stack, to: BuildingId, inputs: Inputs, depth: u32) {
        let Some(side) = self.world.crew_side(self.world.entrance(to)).filter(|_| count > 0) else { return };
        let (total, first) = self.materials.entry(item).or_insert((0, side));
        *total = total.saturating_add(count);
        let (total, first) = (*total, *first);
        let lacking = total.saturating_sub(supplies::to_be_had(self.world, item, inputs));
        if lacking > 0 {
            self.obtain(Stack { item, count: lacking }, first, depth);
        }
    }

    /// These goods must be gathered or made.
    fn obtain(&mut self, Stack { item, count }: Stack, near: Pos, depth: u32) {
        let (world, Some(depth)) = (self.world, depth.checked_sub(1)) else { return };
        let from = world.crew_side(near).or_else(|| Some(world.body(*world.crew().roster.first()?).at)).unwrap_or(near);
        for at in targets::tiles_to_gather(world, from, item, count.into(), &BTreeSet::new()) {
            self.add(gather::at(at));
        }
        let makers = shortage::makers(world, item);
        for &maker in makers.iter().filter(|&&maker| !world.building(maker).to_demolish) {
            self.staff(maker, depth);
        }
        for kind in shortage::kinds_making(world, item).filter(|_| makers.is_empty()) {
            for site in world.buildings().sorted(BuildingTag::Planned(kind)) {
                self.build(site, depth);
            }
        }
    }
}
