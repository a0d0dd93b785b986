//! The goal of getting well: a spell in an infirmary, with medicine if there is any. With none, the ill lie in their own beds.

use super::{
    ailments, beds, health, mask,
    mind::{self, Mind},
    places,
};
use crate::{
    defs::{Cause, ItemDef, Ticks},
    sim::{
        core::{
            Deed, DeedKind, Doer, Goal, GoalKind, Hold, Hours, NoPlan, Place, Planned, Planner, Purpose, Rank,
            Situation, Stack, Step, Stock, Target, Task, UnitId, Urgency, Verb, World,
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
    hold,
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
    uses_building: true,
    ..DeedKind::new("heal", take_medicine, |_, _, _| "healing".into())
};

const SPELL: Ticks = Ticks::HOUR;
const DOSE: Ticks = Ticks(60);

pub fn urge(world: &World, unit: UnitId, queue: &mut Queue) {
    if is_hurt(world, unit) && world.is::<Mind>(unit) || ailments::keeps_to_a_bed(world, unit) {
        queue.offer(Entry::of(world, Goal::of(&HEAL)));
    }
}

fn is_hurt(world: &World, unit: UnitId) -> bool {
    health::level(world, unit) < world.defs.rules.hurt_below
}

fn hold(world: &World, task: &Task, unit: UnitId, _: Hours) -> Hold {
    let is_wanted = task.plan.place.is_some_and(|bed| beds::is_wanted_by_the_downed(world, bed.building, unit));
    if is_wanted { Hold::Over } else { Hold::GoesOn }
}

fn plan(world: &World, now: &Situation) -> Planned {
    let (is_hurt, is_ill) = (is_hurt(world, now.worker.id), ailments::keeps_to_a_bed(world, now.worker.id));
    if now.load.is_some() || !is_hurt && !is_ill {
        return Err(NoPlan::Needless);
    }
    let is_in_range = |bed: &Place| mask::can_get_to(world, now.worker, world.entrance(bed.building), None);
    let infirmary = beds::for_the_walking(world, now.worker.id).filter(is_in_range);
    let at_home = || {
        let homes = world.defs.homes_for(world.unit(now.worker.id).kind).iter().copied().filter(|_| is_ill);
        places::find(world, now.worker, homes, |id| air::suits(world, world.entrance(id)))
    };
    let bed = infirmary.or_else(at_home).ok_or(NoPlan::Needless)?;
    let medicine = fetch_medicine(world, now.worker.at).filter(|_| is_hurt && infirmary.is_some());
    let deed = Deed::of(&LIE_UP).about(Target::Building(bed.building));
    let mut plan = places::go_and(world, bed, Verb::work(deed, if medicine.is_some() { DOSE } else { SPELL }));
    if let Some(medicine) = medicine {
        plan.steps.push_front(medicine);
    }
    Ok(plan)
}

pub fn fetch_medicine(world: &World, from: Pos) -> Option<Step> {
    world.defs.all::<ItemDef>().filter(|(_, def)| def.heals > 0).find_map(|(item, _)| {
        let lots = sources::collect(world, from, Stack { item, count: 1 }, Inputs::AsALastResort);
        Some(lots.first()?.take(world, item, Purpose::Using))
    })
}

fn take_medicine(world: &mut World, Doer { unit, task }: Doer, _: Deed) {
    let Some(medicine) = world.task(task).load else { return };
    world.use_up(Stock::Load(task), medicine);
    health::restore(world, unit, world.defs[medicine.item].heals * medicine.count);
    mind::remember(world, unit, world.defs[medicine.item].thought);
    world.befall(unit, Cause::Item(medicine.item), None);
}
