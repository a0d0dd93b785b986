//! Follows what each peril wants back to jobs: the step that saves a life, and each step that leads to it.

use std::collections::BTreeMap;

use super::supplies;
use crate::{
    defs::Ticks,
    sim::{
        core::{Bay, BuildingId, BuildingTag, Damage, Goal, Gravity, Peril, Rank, Stack, Stock, Tick, Want, World},
        economy::{build, doorway, fetch, gather, marks, mend, prospecting, shift, shortage, sources::Inputs},
        habitat::enclosure,
        map::{Distance, Pos},
    },
};

/// No chain of workplaces that make one another's inputs is followed further.
const LONGEST_CHAIN: u32 = 4;

#[derive(Default)]
pub struct Traced {
    /// With the time by which each must be done.
    pub jobs: BTreeMap<Goal, Tick>,
    /// The goods that the jobs have yet to fetch, and where to. Those for one neighbourhood are added up.
    pub materials: Vec<(Stack, Pos)>,
    /// Sites of doors for which there are no materials, although there are for a wall.
    pub doors_to_wall_up: Vec<BuildingId>,
}

impl Traced {
    pub fn from(world: &World, perils: &[Peril]) -> Self {
        let mut tracer = Tracer { world, due: Tick(0), traced: Self::default() };
        for peril in perils.iter().filter(|peril| peril.gravity >= Gravity::Pressing) {
            for (turn, &want) in peril.wants.iter().enumerate() {
                // Among a peril's wants, the first comes first.
                tracer.due = peril.due + Ticks(turn.min(Ticks::HOUR.0 as usize) as u32);
                tracer.follow(want, peril.at);
            }
        }
        tracer.traced
    }
}

struct Tracer<'a> {
    world: &'a World,
    /// That of the want which is being followed.
    due: Tick,
    traced: Traced,
}

/// Where the goods for a job will come from.
#[derive(PartialEq)]
enum Supply {
    /// They lie near enough, or others must be waited for.
    AtHand,
    /// They are quicker gathered than fetched from where they lie.
    ToBeGathered,
    None,
}

impl Tracer<'_> {
    fn follow(&mut self, want: Want, at: Pos) {
        match want {
            Want::Job(goal, due) => _ = self.traced.jobs.insert(goal, due),
            Want::Goods(goods) => {
                // Making food must never come before eating it.
                self.due = self.due.max(self.world.now() + Rank::LAST_HOURS + Ticks::HOUR);
                self.obtain(goods, at, LONGEST_CHAIN);
            }
            Want::Repair(id) => self.mend(id, LONGEST_CHAIN),
            Want::Site(id) => self.build(id, LONGEST_CHAIN),
            Want::Enclosure(at) => {
                for site in enclosure::planned_around(self.world, at).unwrap_or_default() {
                    self.build(site, LONGEST_CHAIN);
                }
            }
            Want::Building(_) | Want::SmallerRoom(_) | Want::Stock(_) | Want::Vent(_) | Want::Power => {}
        }
    }

    /// Returns whether it is new.
    fn add(&mut self, goal: Goal) -> bool {
        let is_new = !self.traced.jobs.contains_key(&goal);
        self.traced.jobs.entry(goal).or_insert(self.due);
        is_new
    }

    fn mend(&mut self, id: BuildingId, depth: u32) {
        // One is enough to have it working again.
        let stone = Stack { item: self.world.defs.rules.repair_item, count: 1 };
        let is_seen_to =
            self.traced.jobs.contains_key(&mend::of(id)) || self.world.ledger().tenders(id).next().is_some();
        if is_seen_to || self.fetch(stone, id, Inputs::Taken, depth) != Supply::ToBeGathered {
            self.add(mend::of(id));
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
        let mut lacks_materials = false;
        for (item, _) in world.def_of(site).cost.iter() {
            let lacking = Stack { item, count: world.space(Stock::Bay(site, Bay::Site), item) };
            let supply = self.fetch(lacking, site, Inputs::Taken, depth);
            if supply != Supply::ToBeGathered || world.ledger().coming(Stock::Bay(site, Bay::Site), item) > 0 {
                self.add(fetch::to(site, Bay::Site, item));
            }
            lacks_materials |= supply == Supply::None;
        }
        if lacks_materials && self.would_a_wall_do(site) {
            self.traced.doors_to_wall_up.push(site);
        }
    }

    fn would_a_wall_do(&self, site: BuildingId) -> bool {
        let (world, at) = (self.world, self.world.entrance(site));
        let can_be_had = |(item, count)| {
            let gatherable = prospecting::tiles_to_gather_in_need(world, at, Stack { item, count: 1 });
            !gatherable.is_empty()
                || supplies::within(world, at, Distance::ANY, Stack { item, count }, Inputs::Taken) >= count
        };
        doorway::is_a_door(world.def_of(site))
            && world.building(site).replaces.is_none()
            && !doorway::is_a_door(&world.defs[world.defs.world.wall])
            && world.defs[world.defs.world.wall].cost.iter().all(can_be_had)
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
    fn fetch(&mut self, goods: Stack, to: BuildingId, inputs: Inputs, depth: u32) -> Supply {
        let world = self.world;
        let Some(side) = world.crew_side(world.entrance(to)).filter(|_| goods.count > 0) else { return Supply::AtHand };
        let (wanted, near) = self.add_to_materials(goods, side);
        if supplies::within(world, near, supplies::CLOSE, wanted, inputs) >= wanted.count {
            return Supply::AtHand;
        }
        let nearest = prospecting::tiles_to_gather_in_need(world, near, Stack { count: 1, ..goods })
            .first()
            .and_then(|&at| world.map.walk(near, at));
        let at_hand =
            supplies::within(world, near, nearest.map_or(Distance::ANY, |walk| walk + supplies::CLOSE), wanted, inputs);
        if at_hand >= wanted.count {
            return Supply::AtHand;
        }
        let is_obtained = self.obtain(Stack { count: wanted.count - at_hand, ..wanted }, near, depth);
        match (at_hand, nearest) {
            (0, Some(_)) => Supply::ToBeGathered,
            _ if is_obtained => Supply::AtHand,
            _ => Supply::None,
        }
    }

    /// Returns all that is now wanted of the item in that neighbourhood, and where that is.
    fn add_to_materials(&mut self, goods: Stack, at: Pos) -> (Stack, Pos) {
        let (map, materials) = (&self.world.map, &mut self.traced.materials);
        let is_alike = |&(other, near): &(Stack, Pos)| {
            other.item == goods.item && near.distance(at) <= supplies::CLOSE && map.reaches(near, at)
        };
        match materials.iter_mut().find(|entry| is_alike(entry)) {
            Some(entry) => {
                entry.0.count = entry.0.count.saturating_add(goods.count);
                *entry
            }
            None => {
                materials.push((goods, at));
                (goods, at)
            }
        }
    }

    /// These goods must be gathered or made. Returns whether there is any way to.
    fn obtain(&mut self, Stack { item, count }: Stack, near: Pos, depth: u32) -> bool {
        let (world, Some(depth)) = (self.world, depth.checked_sub(1)) else { return false };
        let from = world.crew_side(near).or_else(|| Some(world.body(*world.crew().roster.first()?).at)).unwrap_or(near);
        let tiles = prospecting::tiles_to_gather_in_need(world, from, Stack { item, count });
        for &at in &tiles {
            self.add(gather::at(at));
        }
        let makers = shortage::makers_reached_from(world, item, from);
        for &maker in &makers {
            self.staff(maker, depth);
        }
        for kind in shortage::kinds_making(world, item).filter(|_| makers.is_empty()) {
            for site in world.buildings().sorted(BuildingTag::Planned(kind)) {
                self.build(site, depth);
            }
        }
        !tiles.is_empty() || !makers.is_empty()
    }
}
