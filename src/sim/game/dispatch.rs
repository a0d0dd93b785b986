//! Which feature answers each stir, and each stroke of the clock.

use super::registry::SOURCES;
use crate::{
    defs::{Faction, ItemId, Ticks},
    sim::{
        combat::{raiders, rescue, watch},
        core::{Bay, Colony, JobTag, Stir, Stock, UnitId, World},
        economy::{
            carts::Paving, construction, growth, haul, hauling, marks, production, restock, spare, supply, targets,
            walls, ways,
        },
        habitat::{airflow, climate, fire, heat, interior, oxygen, power, rooms, spoilage},
        orders::upsets,
        people::{arrivals, company, day, exposure, fate, health, homes, mask, relief, routine, vitals},
        society::{doctoring, hourly},
        story::{effects, events, pacing},
        survival::{burning, inquest, lifelines, warnings},
        work::{assign, ending, logistics, planning, posting, runner, summons},
    },
};

/// How often work that waits on something on the move is looked at again.
const SOON: Ticks = Ticks(10);
/// How often air, power and the lives at stake are reckoned.
const RECKONING: Ticks = Ticks(40);

/// Gives a new colony its air and its charge, and starts whatever grows.
pub fn begin(world: &mut World) {
    growth::plant_all(world);
    climate::begin(world);
    interior::survey_all(world);
    oxygen::fill(world);
    power::fill(world);
    world.stir(Stir::Lives);
}

pub fn tick(world: &mut World) {
    settle(world);
    world.colony.clock.now = world.now() + Ticks(1);
    runner::run_all(world);
    settle(world);
    keep_time(world);
    settle(world);
}

/// Answers every stir, and those that the answers cause.
pub fn settle(world: &mut World) {
    while let Some(stir) = world.next_stir(|_| true) {
        answer(world, stir);
    }
}

/// Brings the board up to date, but hands out no work yet.
pub fn settle_board(world: &mut World) {
    while let Some(stir) = world.next_stir(|stir| !stir.hands_out_work()) {
        answer(world, stir);
    }
}

fn answer(world: &mut World, stir: Stir) {
    match stir {
        Stir::Won => events::win(world),
        Stir::Ways => {
            rooms::doubt_the_ways(world);
            ways::changed(world);
        }
        Stir::Room(key) => interior::survey(world, key),
        Stir::Paving => *world.part_mut() = Paving::of(world),
        Stir::Upset(task) => planning::replan(world, task),
        Stir::Stores => hauling::stores_changed(world),
        Stir::Tile(at) => ways::tile_changed(world, at),
        Stir::Mark(at) => marks::review(world, at),
        Stir::Goods(stock, item) => goods_changed(world, stock, item),
        Stir::Building(building) => {
            construction::review(world, building);
            production::review(world, building);
        }
        Stir::Power => power::share(world, RECKONING),
        Stir::Space(stock) => hauling::fill(world, stock),
        Stir::Item(item) => {
            supply::changed(world, item);
            targets::review(world, item);
        }
        Stir::Finished(task) => planning::carry_on(world, task),
        Stir::Crowded(site) => walls::clear_the_way(world, site),
        Stir::AirLost(at) => oxygen::lost(world, at),
        Stir::Airless(unit) => relief::leave_airless_room(world, unit),
        Stir::Rouse(unit) => rouse(world, unit),
        Stir::Unit(unit) => {
            upsets::unit_changed(world, unit, None);
            rescue::unit_changed(world, unit);
            doctoring::review(world, unit);
        }
        Stir::Lives => {
            oxygen::notice_repairs(world);
            lifelines::reckon(world);
        }
        Stir::Summons => summons::to_vital_work(world),
        Stir::Free(unit) => _ = assign::engage(world, unit),
        Stir::Opened(task) => summons::offer(world, task),
        Stir::Bored(unit) => routine::pass_the_time(world, unit, &SOURCES),
        Stir::Warnings => warnings::keep_up(world),
    }
}

fn goods_changed(world: &mut World, stock: Stock, item: ItemId) {
    if let Stock::Bay(building, Bay::Site | Bay::Input | Bay::Output) = stock {
        world.stir(Stir::Building(building));
        pacing::delivered_to(world, building);
    }
    // Whoever was counting on an air post must look again.
    if matches!(stock, Stock::Bay(_, Bay::Input)) && world.defs[item].satisfies.of(world.defs.rules.breath) > 0 {
        rooms::doubt_the_ways(world);
    }
    if !matches!(stock, Stock::Bay(_, Bay::Site | Bay::Input)) {
        posting::review(world, haul::from(stock, item));
    }
}

fn rouse(world: &mut World, unit: UnitId) {
    if !world.exists(unit) {
        return;
    }
    vitals::set_rates(world, unit);
    if health::level(world, unit) > 0 {
        return routine::rouse(world, unit, &SOURCES);
    }
    let (defs, kind, at) = (world.defs.clone(), world.unit(unit).kind, world.body(unit).at);
    match world.faction(unit) {
        Faction::Crew if defs[kind].has_mind() => fate::die(world, unit, inquest::post_mortem(world, unit)),
        Faction::Crew => fate::wreck(world, unit),
        Faction::Raiders => raiders::killed(world, unit),
        Faction::Wild => ending::remove_unit(world, unit),
    }
    world.strew(&defs[kind].drops, at);
}

/// Everything that happens by the clock.
fn keep_time(world: &mut World) {
    let now = world.now();
    growth::grow(world);
    world.ring_alarms();
    supply::keep_time(world);
    events::keep_time(world);
    effects::keep_time(world);
    climate::keep_time(world);
    burning::keep_time(world);
    watch::keep_time(world);
    // Blasts and fires remove buildings, and what follows reads the board.
    settle(world);
    hourly::keep_time(world);
    if now.is_every(airflow::GUST) {
        airflow::drain(world);
    }
    if now.is_every(RECKONING) {
        power::pass(world, RECKONING);
        oxygen::pass(world, RECKONING);
        spare::release(world);
        restock::review_all(world);
        logistics::take_a_look(world, &day::some_at_work(world));
        rescue::do_the_rounds(world);
        world.stir(Stir::Lives);
    }
    if world.colony.clock.time() == world.defs.rules.arrival_time {
        homes::move_up(world);
        company::move_together(world);
        arrivals::welcome(world);
    }
    if now.is_every(SOON) {
        posting::review_all(world, JobTag::Soon);
        world.stir(Stir::Summons);
    }
    if now.is_every(world.defs.rules.sweep) {
        hauling::sweep(world);
    }
    if now.is_every(Ticks::HOUR) {
        mask::review_the_range(world);
        posting::review_all(world, JobTag::Hourly);
        targets::mark_for_all(world);
        oxygen::wear(world);
        power::burn_fuel(world);
        heat::pass(world);
        exposure::pass(world);
        fire::spark(world);
        pacing::roll(world);
    }
    if now.is_every(Colony::HISTORY_STEP) {
        world.colony.write_history();
    }
    if now.is_every(Ticks::DAY) {
        world.map.fade_traffic();
        logistics::fade(world);
        spoilage::pass(world);
        climate::wear(world);
    }
}
