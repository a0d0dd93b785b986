//! Which system answers each stir, each finished deed and each stroke of the clock.

use super::{
    air, arrivals, combat, construction, gathering, hauling, needs, people, power, production, rescue, routine, story,
    supply, targets, ways,
};
use crate::{
    defs::Ticks,
    sim::{
        tasks,
        world::{Bay, Deed, Goal, Lane, Stir, Stock, TaskId, UnitId, World},
    },
};

/// How often work that waits on a passer-by is looked at again.
const SOON: Ticks = Ticks(10);
/// How often air and power are reckoned.
const RECKONING: Ticks = Ticks(40);
/// How often the flows of goods are written down, and how many records are kept.
pub const HISTORY_STEP: Ticks = Ticks(3 * Ticks::HOUR.0);
const HISTORY_KEPT: usize = 161;
/// How many tiles of route are found in one tick, unless the crew is huge, and how many it counts to begin one.
const TILES_A_TICK: u64 = 80_000;
const TILES_A_ROUTE: u64 = 40;

/// Gives a new colony its air and its charge, and starts whatever grows.
pub fn begin(world: &mut World) {
    gathering::plant_all(world);
    air::fill(world);
    power::fill(world);
}

/// Answers every stir, and those that the answers cause.
pub fn settle(world: &mut World) {
    settle_while(world, |_| true);
}

/// Brings the board up to date, but hands out no work yet.
pub fn settle_board(world: &mut World) {
    settle_while(world, |stir| !matches!(stir, Stir::Free(_) | Stir::Opened(_) | Stir::Bored(_)));
}

fn settle_while(world: &mut World, is_due: impl Fn(Stir) -> bool) {
    while let Some(stir) = world.next_stir(&is_due) {
        match stir {
            Stir::Ways => ways::changed(world),
            Stir::Upset(task) => tasks::replan(world, task),
            Stir::Stores => hauling::stores_changed(world),
            Stir::Tile(at) => ways::tile_changed(world, at),
            Stir::Mark(at) => gathering::review(world, at),
            Stir::Goods(Stock::Bay(building, bay), item) if bay != Bay::Store => {
                world.stir(Stir::Building(building));
                if let Some(kind) =
                    world.find(building).filter(|site| site.bay(Bay::Site).next().is_some()).map(|site| site.kind)
                {
                    story::draw(world, kind);
                }
                if bay == Bay::Output {
                    tasks::review(world, Goal::Haul(Stock::Bay(building, bay), item));
                }
            }
            Stir::Goods(stock, item) => tasks::review(world, Goal::Haul(stock, item)),
            Stir::Building(building) => {
                construction::review(world, building);
                production::review(world, building);
            }
            Stir::Room(stock) => hauling::fill(world, stock),
            Stir::Item(item) => {
                supply::changed(world, item);
                targets::review(world, item);
            }
            Stir::Finished(task) => tasks::carry_on(world, task),
            Stir::Crowded(site) => construction::clear_the_way(world, site),
            Stir::Grid => power::share(world, RECKONING),
            Stir::AirLost(at) => air::lost(world, at),
            Stir::Gasp(unit) => air::gasp(world, unit),
            Stir::Rouse(unit) if world.is_raider(unit) => combat::rouse_raider(world, unit),
            Stir::Rouse(unit) => routine::rouse(world, unit),
            Stir::Bored(unit) => routine::pass_the_time(world, unit),
            Stir::Opened(task) => tasks::offer(world, task),
            Stir::Free(unit) => _ = tasks::engage(world, unit),
        }
    }
}

/// Lets every unit whose time has come act. A crowd that sets out together does so over several ticks.
pub fn work(world: &mut World) {
    let spent = |world: &World| world.odometer.tiles + TILES_A_ROUTE * world.odometer.routes;
    let allowance = spent(world) + TILES_A_TICK.max(4 * world.crew().roster.len() as u64);
    for unit in world.walk_all() {
        if let Some((task, deed)) = tasks::run(world, unit, spent(world) < allowance) {
            apply(world, unit, task, deed);
        }
    }
}

fn apply(world: &mut World, unit: UnitId, task: TaskId, deed: Deed) {
    match deed {
        Deed::Gather(at, terrain) | Deed::Pick(at, terrain) if world.map.terrain()[at] == terrain => {
            let hands = if matches!(deed, Deed::Pick(..)) { world.defs[world.unit(unit).kind].carry } else { 0 };
            gathering::reap(world, task, at, hands);
        }
        Deed::Lift(patient) => people::lift(world, unit, patient),
        Deed::Heal(_) => needs::dose(world, unit, task),
        Deed::Shoot(aim) => combat::shoot(world, unit, aim),
        Deed::Escape => combat::escape(world, unit, task),
        Deed::Consume(need, canteen) => needs::consume(world, task, need, canteen),
        Deed::Depart => people::depart(world, unit),
        Deed::Build(site) => construction::complete(world, task, site),
        Deed::Demolish(building) => construction::demolish(world, building),
        Deed::Produce(building) => production::make_batch(world, building),
        Deed::Repair(building) => production::repair(world, task, building),
        Deed::Gather(..) | Deed::Pick(..) | Deed::Use(..) | Deed::Attend(_) | Deed::Linger => {}
    }
}

/// Everything that happens by the clock.
pub fn keep_time(world: &mut World) {
    let now = world.now();
    gathering::grow(world);
    world.ring_alarms();
    supply::keep_time(world);
    story::keep_time(world);
    combat::beat(world);
    if now.is_every(RECKONING) {
        power::pass(world, RECKONING);
        air::pass(world, RECKONING);
    }
    if world.colony.clock.time() == world.defs.rules.arrival_time {
        arrivals::welcome(world);
    }
    if now.is_every(SOON) {
        tasks::review_lane(world, Lane::Soon);
        rescue::dispatch(world);
    }
    if now.is_every(world.defs.rules.sweep) {
        hauling::sweep(world);
    }
    if now.is_every(Ticks::HOUR) {
        tasks::review_lane(world, Lane::Hourly);
        targets::mark_for_all(world);
        air::wear(world);
        story::roll(world);
    }
    if now.is_every(HISTORY_STEP) {
        let colony = &mut world.colony;
        colony.history.push_back(colony.flows.clone());
        colony.history.drain(..colony.history.len().saturating_sub(HISTORY_KEPT));
    }
    if now.is_every(Ticks::DAY) {
        world.map.fade_traffic();
    }
}
