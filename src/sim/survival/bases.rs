//! People, and the generators that are near enough to serve them. Air on another island or days away helps nobody.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{
    defs::{BuildingDef, Faction},
    sim::{
        core::{Body, BuildingId, BuildingTag, UnitId, World},
        habitat::air::{self, Breath},
        map::{Distance, Found, Pos},
        people::mask,
    },
};

pub struct Base {
    /// Where the first of its people is.
    pub at: Pos,
    pub people: Vec<UnitId>,
    pub generators: Vec<BuildingId>,
}

/// The walk to so many generators is measured. For more, the crow's flight must do.
const MEASURED: usize = 8;

impl Base {
    /// One for each group of those who breathe.
    pub fn all(world: &World) -> Vec<Self> {
        let (mut bases, range) = (Vec::<Self>::new(), range(world));
        let mut by_island: FxHashMap<_, SmallVec<[usize; 4]>> = FxHashMap::default();
        for &unit in world.crew().roster.iter().filter(|&&unit| world.is::<Breath>(unit)) {
            let at = world.body(unit).at;
            let here = by_island.entry(world.map.island(at)).or_default();
            match here.iter().find(|&&base| bases[base].at.distance(at) <= range) {
                Some(&base) => bases[base].people.push(unit),
                None => {
                    here.push(bases.len());
                    bases.push(Self { at, people: vec![unit], generators: generators_for(world, at) });
                }
            }
        }
        bases
    }

    pub fn around(world: &World, at: Pos) -> Self {
        let near = world.members_in(Faction::Crew, world.around(at, range(world).in_steps()));
        let people =
            near.filter(|&(from, unit)| world.is::<Breath>(unit) && world.map.reaches(from, at)).map(|(_, unit)| unit);
        Self { at, people: people.collect(), generators: generators_for(world, at) }
    }

    pub fn holds(&self, world: &World, at: Pos) -> bool {
        self.at.distance(at) <= range(world) && world.map.reaches(self.at, at)
    }

    pub fn has_air(&self, world: &World) -> bool {
        let is_near = |air: Found<Pos>| {
            world.map.walk_up_to(self.at, air.at, range(world)).is_some_and(|walk| walk <= range(world))
        };
        air::nearest(world, self.at).is_some_and(is_near)
    }

    /// The sites of these kinds of building, in the order of the kinds.
    pub fn sites(&self, world: &World, is_so: fn(&BuildingDef) -> bool) -> Vec<BuildingId> {
        let planned =
            world.defs.kinds_that(is_so).flat_map(|kind| world.buildings().sorted(BuildingTag::Planned(kind)));
        planned.filter(|&site| self.holds(world, world.entrance(site))).collect()
    }
}

/// As far as one can go and come back from, on one mask.
fn range(world: &World) -> Distance {
    let speed = world.crew().kinds().map(|kind| Body::speed_of(&world.defs, kind, 0)).max().unwrap_or(0);
    let effort = u64::from(mask::lasts(world).0) / 2 * u64::from(speed);
    Distance::steps((effort / Distance::steps(1).cost_on_plain_ground()).min(100_000) as u32)
}

/// The nearest first.
fn generators_for(world: &World, from: Pos) -> Vec<BuildingId> {
    let range = range(world);
    let all =
        world.defs.kinds_that(|def| def.air > 0).flat_map(|kind| world.buildings().unordered(BuildingTag::Built(kind)));
    let mut near: Vec<_> = all.filter(|&(at, _)| from.distance(at) <= range && world.map.reaches(from, at)).collect();
    near.sort_unstable_by_key(|&(at, id)| (from.distance(at), id));
    let is_too_far = |at| world.map.walk_up_to(from, at, range).is_none_or(|walk| walk > range);
    let in_range = near.into_iter().enumerate().filter(|&(index, (at, _))| index >= MEASURED || !is_too_far(at));
    in_range.map(|(_, (_, id))| id).collect()
}
