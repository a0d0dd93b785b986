use haulstead::sim::Command;

use crate::colony::*;

/// The five ranks of source, the best one farthest from the builder. Those from `first` on hold stone.
fn sources(first: usize) -> Colony {
    let picture = "9.0.5...4...3.....2.1
                   .....................";
    let stock = |rank| if rank >= first { "stock = { stone_brick = 10 }" } else { "" };
    let mut drawn = Colony::drawn(picture).worker('0', &["build"]).zone('2').site('9', "wall");
    for (rank, at, kind) in [(3, '3', "quarry"), (4, '4', "research_center"), (5, '5', "maintenance")] {
        drawn = drawn.building(at, kind, stock(rank));
    }
    let mut colony = [(1, '1'), (2, '2')]
        .into_iter()
        .filter(|pile| pile.0 >= first)
        .fold(drawn, |drawn, pile| drawn.pile(pile.1, STONE, 10))
        .begin();
    colony.run_until(|colony| colony.is_built('9'));
    colony
}

fn left(colony: &Colony) -> [u32; 5] {
    [
        colony.count_at('1'),
        colony.count_at('2'),
        colony.held('3', STONE),
        colony.held('4', STONE),
        colony.held('5', STONE),
    ]
}

#[test]
fn a_fetch_takes_from_the_ground_first() {
    assert_eq!(left(&sources(1)), [8, 10, 10, 10, 10]);
}

#[test]
fn then_from_a_stockpile() {
    assert_eq!(left(&sources(2)), [0, 8, 10, 10, 10]);
}

#[test]
fn then_from_a_producer() {
    assert_eq!(left(&sources(3)), [0, 0, 8, 10, 10]);
}

#[test]
fn then_from_the_stash() {
    assert_eq!(left(&sources(4)), [0, 0, 0, 8, 10]);
}

#[test]
fn and_last_from_a_consumer() {
    assert_eq!(left(&sources(5)), [0, 0, 0, 0, 8]);
}

#[test]
fn a_consumers_input_is_spared_until_it_is_all_there_is() {
    let picture = format!("12.0.3...{0}4 .........{0}.", ".".repeat(90));
    let drawn =
        Colony::drawn(&picture).worker('0', &["build"]).building('3', "maintenance", "stock = { stone_brick = 10 }");
    let mut colony = drawn.pile('4', STONE, 2).site('1', "wall").begin();
    colony.run_until(|colony| colony.is_built('1'));
    assert_eq!(colony.held('3', STONE), 10);

    colony.build('2', "wall");
    colony.run_until(|colony| colony.is_built('2'));
    assert_eq!(colony.held('3', STONE), 8);
}

#[test]
fn goods_never_circle_between_consumers() {
    let drawn = Colony::drawn("h.1....2.. ..........").building('1', "maintenance", "stock = { stone_brick = 10 }");
    let mut colony = drawn.building('2', "maintenance", "").begin();
    colony.run(HOUR);
    assert_eq!((colony.held('1', STONE), colony.held('2', STONE)), (10, 0));
}

#[test]
fn a_source_is_passed_over_when_it_is_sixty_steps_farther_than_a_lower_ranked_one() {
    let taken_from_the_ground = |gap| {
        let drawn = Colony::drawn(&format!("9.0.1{}2", ".".repeat(gap))).worker('0', &["build"]);
        let mut colony = drawn.zone('1').pile('1', STONE, 50).pile('2', STONE, 10).site('9', "wall").begin();
        colony.run_until(|colony| colony.is_built('9'));
        10 - colony.count_at('2')
    };
    assert_eq!((taken_from_the_ground(59), taken_from_the_ground(60)), (2, 0));
}

#[test]
fn one_trip_collects_from_several_sources_and_supplies_several_sites() {
    let drawn = Colony::drawn("0.1.2........9999 .................").worker('0', &["build"]);
    let mut colony = drawn.pile('2', STONE, 3).zone('1').pile('1', STONE, 50).site('9', "wall").begin();
    colony.run_until_quiet();
    assert!(colony.is_built('9'));
    assert_eq!((colony.done("fetch"), colony.count_at('2'), colony.count_at('1')), (1, 0, 45));
}

#[test]
fn scarce_materials_go_to_the_oldest_site() {
    let mut colony = Colony::drawn("1...........h3.2").pile('3', STONE, 2).site('1', "wall").site('2', "wall").begin();
    colony.run_until_quiet();
    assert_eq!((colony.is_built('1'), colony.is_built('2')), (true, false));
    assert_eq!(colony.stuck(), ["Needs 2 stone, 0 available."]);
}

#[test]
fn but_first_to_an_urgent_one() {
    let drawn = Colony::drawn("1.3h..........2").pile('3', STONE, 2).site('1', "wall").site('2', "wall");
    let mut colony = drawn.command('2', "urgent", "").begin();
    colony.run_until_quiet();
    assert_eq!((colony.is_built('1'), colony.is_built('2')), (false, true));
}

#[test]
fn and_to_one_that_they_complete_before_an_older_one() {
    let drawn = Colony::drawn("1.......3h..2 .............").pile('3', STONE, 5);
    let mut colony = drawn.site('1', "smelter").site('2', "wall").begin();
    colony.run_until_quiet();
    assert_eq!((colony.held('1', STONE), colony.is_built('2')), (3, true));
}

#[test]
fn goods_that_nobody_can_reach_are_not_shared_out() {
    let drawn = Colony::drawn("1.......h3.2.~4").pile('3', STONE, 2).pile('4', STONE, 50);
    let mut colony = drawn.site('1', "wall").site('2', "wall").begin();
    colony.run_until_quiet();
    assert!(colony.is_built('1'));
    assert_eq!(colony.look('2'), "Wall site. Stuck: Needs 2 stone, 50 available, but out of reach.");
}

#[test]
fn a_stuck_site_says_what_is_being_carried() {
    let mut colony = Colony::drawn("h1..........2.3").pile('1', STONE, 6).zone('2').begin();
    colony.run_until(|colony| colony.carried(STONE) == 6);
    colony.build('3', "wall");
    assert_eq!(colony.stuck(), ["Needs 2 stone, 0 available; 6 are being carried."]);
    colony.run_until(|colony| colony.is_built('3'));
}

#[test]
fn when_a_worker_dies_on_the_way_to_the_only_stone_another_uses_it() {
    let mut colony = Colony::drawn("9h........1.......h").pile('1', STONE, 2).site('9', "wall").begin();
    colony.run(5);
    colony.kill(0);
    colony.run_until(|colony| colony.is_built('9'));
}

#[test]
fn a_hauler_leaves_what_a_cook_has_claimed() {
    let picture = "1..0.................2.3.4
                   ..........................";
    let drawn = Colony::drawn(picture).modded("rules.input_batches = 1").building('1', "kitchen", "");
    let mut colony = drawn.worker('0', &["cook"]).worker('3', &["haul"]).pile('2', "grain", 8).begin();
    colony.zone('4');
    colony.run_until(|colony| colony.made("meal") > 0);
    assert!(colony.count_at('4') <= 3);
}

#[test]
fn a_load_for_a_cancelled_site_goes_on_to_storage() {
    let mut colony = Colony::drawn("h1.2........9").pile('1', STONE, 2).site('9', "wall").begin();
    colony.run_until(|colony| colony.carried(STONE) == 2);
    colony.zone('2');
    colony.command(Command::Cancel(colony.area('9')));
    colony.run_until_quiet();
    assert_eq!(colony.count_at('2'), 2);
}

#[test]
fn the_last_stones_do_not_go_to_a_wall_that_must_wait_for_another() {
    let mut colony =
        Colony::drawn("####### ...h312 #######").pile('3', STONE, 2).site('1', "wall").site('2', "wall").begin();
    colony.run_until_quiet();
    assert!(colony.is_built('2'));
}

#[test]
fn each_island_shares_out_its_own_goods() {
    let mut colony = Colony::drawn("h.1.~h2.3").pile('3', STONE, 1).site('1', "road").site('2', "road").begin();
    assert_eq!(colony.stuck(), ["Needs 1 stone, 0 available; 1 is being carried."]);
    colony.run_until(|colony| colony.is_built('2'));
}

#[test]
fn a_building_that_is_shut_is_brought_no_inputs() {
    let drawn = Colony::drawn("1...2...h3 ..........").building('1', "kitchen", "").building('2', "kitchen", "");
    let mut colony = drawn.command('1', "staff", "count = 0").pile('3', "grain", 20).begin();
    colony.run_until_quiet();
    assert_eq!((colony.held('1', "grain"), colony.total("meal")), (0, 12));
}
