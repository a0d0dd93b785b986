//! The part of the audit that needs a memory: nobody dies of a need whose remedy was within reach in time, and the
//! crew's own work never takes the last remedy away.
//!
//! It asks no planner and no peril. It looks at the map and the goods for itself.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::{
    audit,
    chances::{self, Chance, Means},
};
use crate::{
    defs::{NeedId, Ticks},
    sim::{
        combat::threats,
        core::{Downed, Fault, Tick, UnitId, World, require},
        economy::{build::BUILD, demolish::DEMOLISH, gather::GATHER},
        habitat::air::{self, Breath},
        orders::stages::ORDER,
        people::{fate::Deaths, needs},
        work::safety,
    },
};

#[derive(Clone, Default)]
pub struct Witness {
    watched: BTreeMap<UnitId, Watched>,
    /// As they stood a tick ago.
    deaths: usize,
    work_done: u64,
    was_calm: bool,
}

#[derive(Clone, Default)]
struct Watched {
    name: String,
    /// For each need: a remedy that was within reach in time, and has been there ever since.
    chances: BTreeMap<NeedId, (Tick, Chance)>,
    dying_of: Option<NeedId>,
    /// It has been sent in spite of a warning, and has not had air since.
    was_sent_anyway: bool,
    /// What it could get to before the latest work was done.
    means: Means,
}

/// How often someone who has no chance has one looked for.
const GLANCE: Ticks = Ticks(20);

impl Witness {
    /// The whole audit, for one tick.
    pub fn after_tick(&mut self, world: &World) -> Result<(), Fault> {
        audit::after_tick(world)?;
        self.watch(world)
    }

    /// Its own part alone. It must see every tick.
    pub fn watch(&mut self, world: &World) -> Result<(), Fault> {
        self.judge_the_dead(world)?;
        let work_done = [BUILD.key, DEMOLISH.key, GATHER.key, ORDER.key]
            .iter()
            .filter_map(|&kind| world.colony.done.get(kind))
            .sum();
        let is_reckless = |unit| safety::is_reckless(world, unit);
        let is_calm = !world.has_hazards() && !world.crew().roster.iter().copied().any(is_reckless);
        let is_their_doing = work_done != self.work_done && is_calm && self.was_calm;
        let may_have_changed =
            work_done != self.work_done || !is_calm || !self.was_calm || world.now().is_every(GLANCE);
        (self.work_done, self.was_calm) = (work_done, is_calm);

        let mut by_island = FxHashMap::default();
        for &unit in &world.crew().roster {
            let (at, is_new) = (world.body(unit).at, !self.watched.contains_key(&unit));
            let watched = self
                .watched
                .entry(unit)
                .or_insert_with(|| Watched { name: world.unit(unit).name.to_string(), ..Watched::default() });
            if may_have_changed || is_new {
                let means = by_island.entry(world.map.island(at)).or_insert_with(|| chances::means_from(world, at));
                if is_their_doing {
                    watched.judge_the_work(world, unit, means)?;
                }
                watched.means.clone_from(means);
            }
            watched.was_sent_anyway = is_reckless(unit) || watched.was_sent_anyway && !world.map.has_air(at);
            watched.follow(world, unit);
        }
        Ok(())
    }

    fn judge_the_dead(&mut self, world: &World) -> Result<(), Fault> {
        let deaths = world.part::<Deaths>().0.len();
        let has_anyone_died = std::mem::replace(&mut self.deaths, deaths) < deaths;
        for (_, gone) in self.watched.extract_if(.., |&unit, _| !world.exists(unit)) {
            let Some(need) = gone.dying_of.filter(|_| has_anyone_died && !gone.was_sent_anyway) else { continue };
            if let Some((since, remedy)) = gone.chances.get(&need) {
                let (name, need) = (gone.name, world.defs.key(need));
                return Err(Fault(format!(
                    "{name} died for want of {need}, with {remedy:?} in reach since tick {}",
                    since.0
                )));
            }
        }
        Ok(())
    }
}

impl Watched {
    fn judge_the_work(&self, world: &World, unit: UnitId, now: &Means) -> Result<(), Fault> {
        let has_lost_air = self.means.generator && !now.generator && air::is_needed(world) && world.is::<Breath>(unit);
        require!(!has_lost_air, "the crew's own work has left {} with no air", self.name);
        for (&need, &stock) in &self.means.goods {
            let is_walled_off = !now.goods.contains_key(&need)
                && chances::holds(world, stock, need)
                && !world.map.reaches(world.body(unit).at, world.stock_at(stock));
            require!(!is_walled_off, "the crew's own work has cut {} off from {}", self.name, world.defs.key(need));
        }
        Ok(())
    }

    fn follow(&mut self, world: &World, unit: UnitId) {
        self.dying_of = needs::fatal(world, unit);
        let at = world.body(unit).at;
        // Time that is spent keeping out of a fight is not time wasted.
        let is_under_fire = world.has_hazards() && !threats::in_earshot(world, at).is_empty();
        for need in chances::lethal_needs(world) {
            let is_breath = need == world.defs.rules.breath;
            if is_breath && world.map.has_air(at) {
                self.chances.insert(need, (world.now(), Chance::Air(at)));
            } else if is_under_fire || !is_breath && needs::level(world, unit, need) >= world.defs[need].urgent.max(1) {
                self.chances.remove(&need);
            } else if self.chances.get(&need).is_none_or(|&(_, remedy)| !remedy.stands(world, at, need)) {
                self.chances.remove(&need);
                if world.now().is_every(GLANCE)
                    && !world.is::<Downed>(unit)
                    && let Some(remedy) = chances::in_time(world, unit, need)
                {
                    self.chances.insert(need, (world.now(), remedy));
                }
            }
        }
    }
}
