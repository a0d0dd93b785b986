//! How needs and health move, and what meeting a need does.

use crate::{
    defs::{NeedDef, NeedId},
    sim::{
        plans::{self, Worker, air, day, mind},
        world::{BuildingId, Deed, Gauge, Stock, TaskId, UnitId, World},
    },
};

/// Sets every gauge moving as what the unit is now doing makes it.
pub fn steer_gauges(world: &mut World, id: UnitId) {
    let (defs, now) = (world.defs.clone(), world.now());
    let deed = world.deed_in_hand(id);
    let (worker, task) = (Worker::of(world, id), world.unit(id).task);
    let bound_for = task
        .filter(|&task| world.task(task).goal.subject().is_some())
        .and_then(|task| Some(world.task(task).plan.steps.front()?.at));
    let way_home = air::way_home(world, worker, bound_for);
    let building = match deed {
        Some(Deed::Use(_, Some(building)) | Deed::Attend(building) | Deed::Produce(building)) => {
            Some(&defs[world.building(building).kind])
        }
        _ => None,
    };
    // How well the deed meets a need, in percent.
    let quality = |need: NeedId| match deed {
        _ if need == defs.rules.breath => 100 * u32::from(world.map.has_air(worker.at)),
        Some(Deed::Use(used, _)) if used == need => building.map_or(plans::MAKESHIFT, |def| def.serves.of(need)),
        Some(Deed::Attend(_))
            if defs.nourishment(need).is_empty() && day::today(world, id).category == defs[need].category =>
        {
            building.map_or(0, |def| def.serves.of(need))
        }
        _ => 0,
    };
    let (life, is_asleep) = (world.life(id), plans::is_asleep(world, id));
    let is_down = world.colony.downed.contains(&id);
    let healing = match plans::bed_under(world, id) {
        _ if life.bleeding => -Gauge::rate(defs.rules.bleeds_in, 100),
        Some(bed) if is_down || matches!(deed, Some(Deed::Heal(_))) => Gauge::rate(defs.rules.heals_in, bed),
        _ => Gauge::rate(defs.rules.heals_in, if is_down { 25 } else { 100 }),
    };
    let rate = |need: NeedId, def: &NeedDef| {
        let strain = building.filter(|_| matches!(deed, Some(Deed::Produce(_)))).map_or(0, |def| def.drains.of(need));
        let drain = 100 + strain + life.traits.iter().map(|&id| defs[id].drains.of(need)).sum::<u32>();
        match quality(need) {
            // The downed cannot see to their needs, so these stand still.
            _ if !mind::is_felt(world, need) || is_down => 0,
            0 => -def.lasts.map_or(0, |lasts| Gauge::rate(lasts, if is_asleep { drain / 2 } else { drain })),
            quality => Gauge::rate(def.takes, quality),
        }
    };
    let rates: smallvec::SmallVec<[i32; 8]> = life.needs.keys().map(|&need| rate(need, &defs[need])).collect();
    let empty = life
        .needs
        .keys()
        .filter(|&&need| mind::is_felt(world, need) && life.level(need, now) == 0 && quality(need) == 0);
    let harm: i32 = empty.filter_map(|&need| defs[need].kills_in).map(|time| Gauge::rate(time, 100)).sum();
    let thought = match deed {
        Some(Deed::Use(need, None)) => defs[need].makeshift.as_ref().and_then(|makeshift| makeshift.thought),
        _ => building
            .and_then(|def| def.thought)
            .filter(|_| life.needs.keys().any(|&need| need != defs.rules.breath && quality(need) > 0)),
    };
    drop(life);

    let life = world.life_mut(id);
    life.needs.values_mut().zip(rates).for_each(|(gauge, rate)| gauge.steer(now, rate));
    life.health.steer(now, if harm > 0 && !is_down { -harm } else { healing });
    life.way_home = way_home;
    life.memories.retain(|_, fades| *fades > now);
    life.put_off.retain(|_, retry| *retry > now);
    world.remember(id, thought);
}

pub fn consume(world: &mut World, task: TaskId, need: NeedId, canteen: Option<BuildingId>) {
    let (defs, now) = (world.defs.clone(), world.now());
    let Some((unit, meal)) = world.find(task).and_then(|task| task.worker().zip(task.load)) else { return };
    world.use_up(Stock::Load(task), meal);
    for (need, gauge) in &mut world.life_mut(unit).needs {
        gauge.add(now, defs[meal.item].satisfies.of(*need) * meal.count);
    }
    let setting = match canteen.and_then(|id| world.find(id)) {
        Some(canteen) => defs[canteen.kind].thought,
        None => defs[need].makeshift.as_ref().and_then(|makeshift| makeshift.thought),
    };
    world.remember(unit, setting);
    world.remember(unit, defs[meal.item].thought);
}

/// Takes whatever medicine is in hand.
pub fn dose(world: &mut World, unit: UnitId, task: TaskId) {
    let Some(medicine) = world.task(task).load else { return };
    world.use_up(Stock::Load(task), medicine);
    let (now, points) = (world.now(), world.defs[medicine.item].heals * medicine.count);
    world.life_mut(unit).health.add(now, points);
}
