//! What a layout is worth. The other rules of the base have their tests in `tests/scenarios/base`.

use haulstead::{
    defs::ItemDef,
    scenario,
    sim::{
        Command,
        core::{BuildingTag, World},
        map::{Area, Pos},
        views,
    },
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

#[test]
fn no_more_people_count_on_an_air_post_than_it_has_bottles() {
    let row = |start: &str, end: &str| format!("{start}{}{end} ", ".".repeat(1200 - start.len() - end.len()));
    let far = format!("3{}4TTTTTTTTT", ".".repeat(150));
    let map = [row("########", ""), row("#1...2.#", ""), row("#hhhhhh8", &far), row("########", "")].concat();
    let mut colony = Colony::drawn(&map)
        .with("needs")
        .with("air")
        .building('8', "door", "")
        .building('1', "oxygen", "")
        .building('3', "air_post", "stock = { bottled_air = 3 }")
        .pile('2', "meal", 100)
        .pile('4', "meal", 75)
        .begin();
    colony.gather_all();
    colony.run(4 * DAY);
    assert_eq!((colony.deaths(), colony.done("refill") > 0), (0, true));
}

#[test]
fn a_room_that_is_built_on_to_one_with_air_opens_into_it() {
    let map = "........... .+-----+... .|1...h'... .+-----+... ........... ........... .....3..... ...........";
    let mut colony = Colony::drawn(map).with("air").building('1', "oxygen", "").begin();
    colony.command(Command::Room(Area::between(Pos::new(1, 3), colony.at('3'))));
    let world = colony.world();
    let doors = world.buildings().sorted(BuildingTag::Planned(world.defs.world.door));
    assert_eq!(Vec::from_iter(doors.into_iter().map(|door| world.entrance(door).y)), [3]);
}
