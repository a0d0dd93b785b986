//! The goal of getting well: a spell in an infirmary, with medicine if there is any.

use super::{
    health::{self, Health},
    places,
};
use crate::{
    defs::{BuildingDef, Faction, ItemDef, Ticks},
    sim::{
        core::{
            Deed, DeedKind, Doer, Goal, GoalKind, NoPlan, Planned, Planner, Purpose, Rank, Situation, Stack, Step,
            Stock, Target, UnitId, Urgency, Verb, World,
        },
        economy::sources::{self, Inputs},
        habitat::air,
        map::Pos,
        work::{
            queue::{Entry, Queue},
            usual, words,
        },
    },
};

pub static HEAL: GoalKind = GoalKind {
    key: "heal",
    rank: |_, _| Rank::plain(Urgency::Need),
    plan: Planner::Reads(plan),
    hold: usual::always_goes_on,
    then: usual::then_end,
    ended: usual::nothing_follows,
    what: |_, _| "Get well".into(),
    doing: words::doing_by_plan,
    job: None,
    deeds: &[&LIE_UP],
    reasons: &[],
};

pub static LIE_UP: DeedKind = DeedKind {
    is_labour: false,
    affects_needs: true,
    ..DeedKind::new("heal", take_medicine, |_, _, _| "healing".into())
};

const SPELL: Ticks = Ticks::HOUR;
const DOSE: Ticks = Ticks(60);

pub fn urge(world: &World, unit: UnitId, queue: &mut Queue) {
    if is_hurt(world, unit) && world.faction(unit) == Faction::Crew {
        queue.offer(Entry::of(world, Goal::of(&HEAL)));
    }
}

fn is_hurt(world: &World, unit: UnitId) -> bool {
    health::level(world, unit) < world.defs.rules.hurt_below
}

fn plan(world: &World, now: &Situation) -> Planned {
    if now.load.is_some() || !is_hurt(world, now.worker.id) {
        return Err(NoPlan::Needless);
    }
    let infirmaries = world.defs.ids::<BuildingDef>().filter(|&kind| world.defs[kind].heals > 0);
    let suits = |id| world.building(id).is_working() && air::suits(world, world.entrance(id));
    let bed = places::find(world, now.worker, infirmaries, suits).ok_or(NoPlan::Needless)?;
    let medicine = fetch_medicine(world, now.worker.at);
    let deed = Deed::of(&LIE_UP).about(Target::Building(bed.building));
    let mut plan = places::go_and(world, bed, Verb::work(deed, if medicine.is_some() { DOSE } else { SPELL }));
    if let Some(medicine) = medicine {
        plan.steps.push_front(medicine);
    }
    Ok(plan)
}

fn fetch_medicine(world: &World, from: Pos) -> Option<Step> {
    world.defs.all::<ItemDef>().filter(|(_, def)| def.heals > 0).find_map(|(item, _)| {
        let lots = sources::collect(world, from, Stack { item, count: 1 }, Inputs::AsALastResort);
        Some(lots.first()?.take(world, item, Purpose::Using))
    })
}

fn take_medicine(world: &mut World, Doer { unit, task }: Doer, _: Deed) {
    let Some(medicine) = world.task(task).load else { return };
    world.use_up(Stock::Load(task), medicine);
    let (now, points) = (world.now(), world.defs[medicine.item].heals * medicine.count);
    if let Some(health) = world.get_mut::<Health>(unit) {
        health.gauge.add(now, points);
    }
}
