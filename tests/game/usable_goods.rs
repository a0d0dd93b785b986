//! Only what can be used counts.

use haulstead::sim::Command;

use crate::colony::*;

#[test]
fn goods_that_nobody_can_reach_meet_no_target_and_quiet_no_alert_until_there_is_a_way() {
    let drawn =
        Colony::drawn("h.1....3.~.2 .........~..").living("08:00").building('1', "kitchen", "").pile('2', "meal", 25);
    let mut colony = drawn.pile('3', "grain", 50).begin();
    colony.command(Command::Target(colony.item("meal"), 20));
    assert_eq!(colony.alerts()[0], "Food has run out");
    colony.run_until(|colony| colony.made("meal") == 3);
    colony.terraform('~', "ground");
    colony.run(2 * HOUR);
    assert_eq!(colony.made("meal"), 3);
    assert!(colony.look('1').contains("The target of 20 meals is met."));
}

#[test]
fn inputs_go_from_a_building_that_cannot_use_them_to_one_that_can() {
    let smelters = |stock: &str| Colony::drawn("1......2......h ...............").building('1', "smelter", stock);
    let cases = [
        smelters("stock = { ore = 18 }").building('2', "smelter", "").command('1', "staff", "count = 0"),
        smelters("stock = { ore = 18 }\ndamage = 100").building('2', "smelter", ""),
        smelters("stock = { ore = 2 }").building('2', "smelter", "stock = { ore = 2 }"),
    ];
    for drawn in cases {
        drawn.begin().run_until(|colony| colony.made("metal") > 0);
    }
    let mut colony = smelters("stock = { ore = 1 }").building('2', "smelter", "stock = { ore = 1 }").begin();
    colony.run(3 * HOUR);
    assert_eq!((colony.held('1', "ore"), colony.held('2', "ore"), colony.done("haul")), (1, 1, 0));
}

#[test]
fn trade_spares_what_is_kept_and_the_last_food() {
    let market = || Colony::drawn("1....2..h .........").building('1', "teleport", "");
    let mut colony = market().pile('2', WOOD, 45).begin();
    colony.command(Command::Target(colony.item(WOOD), 20));
    colony.run(6 * HOUR);
    assert_eq!(colony.total(WOOD), 25);
    assert!(colony.look('1').contains("20 wood must be kept"), "{}", colony.look('1'));

    let mut colony = market().living("07:00").pile('2', "meal", 18).command('1', "trade", "kind = 'buy_parts'").begin();
    colony.run(8 * HOUR);
    assert_eq!(colony.made("parts"), 1);
}

#[test]
fn the_hungry_take_what_a_far_hauler_has_claimed() {
    let drawn = Colony::drawn(&format!("2h{}10", ".".repeat(200))).living("08:00").pile('1', "meal", 20).zone('2');
    let mut colony = drawn.unit('0', "helot", "needs = { food = 13 }\nwork = []").modded("need.food.need = 12").begin();
    colony.run_until(|colony| colony.done("eat") == 1);
    assert!(colony.position(0).x < 100);
    colony.run_until(|colony| colony.count_at('2') > 0);
}
