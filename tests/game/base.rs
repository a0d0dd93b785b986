//! What a layout is worth. The other rules of the base have their tests in `tests/scenarios/base`.

use haulstead::{
    defs::ItemDef,
    scenario,
    sim::{core::World, views},
};

use crate::colony::*;

fn after_ten_days(name: &str) -> Colony {
    let mut game = scenario::load(format!("tests/scenarios/base/{name}.toml").as_ref(), &DEFS).unwrap();
    for _ in 0..10 * DAY {
        game.tick();
    }
    let colony = Colony::of(game);
    colony.audit();
    colony
}

/// By worth.
fn made(world: &World) -> u64 {
    let worth = |(item, def): (_, &ItemDef)| world.colony.flows.get(&item).map_or(0, |flow| flow.made * def.worth);
    world.defs.all().map(worth).sum()
}

#[test]
fn a_base_that_is_well_laid_out_makes_half_as_much_again_and_a_scattered_one_names_its_worst_flow() {
    let (good, scattered) = (after_ten_days("laid_out"), after_ten_days("scattered"));
    let (more, less) = (made(good.world()), made(scattered.world()));
    assert!(2 * more >= 3 * less && 2 * good.made("parts") >= 3 * scattered.made("parts"), "{more} against {less}");
    let worst = views::flows(scattered.world(), 1).remove(0);
    assert!(worst.steps > 15 && worst.share >= 10, "{}: {} steps, {}%", worst.name, worst.steps, worst.share);
}
