use haulstead::sim::{
    Command,
    core::{Priority, Stack, Standing, Stock, Store},
};

use crate::{colony::*, goods::only};

#[test]
fn a_hauler_takes_only_what_there_is_room_for() {
    let mut colony = Colony::drawn("h.1......2").pile('1', WOOD, 30).zone('2').pile('2', WOOD, 40).begin();
    colony.run_until_quiet();
    assert_eq!((colony.count_at('1'), colony.count_at('2')), (20, 50));
    assert_eq!(colony.stuck(), ["No zone has room for wood."]);
}

#[test]
fn gathered_goods_are_hauled_to_a_zone() {
    let mut colony = Colony::drawn("11..h..TTT#").zone('1').begin();
    colony.gather_all();
    colony.run_until_quiet();
    assert_eq!((colony.count_at('1'), colony.claims()), (36, 0));
}

#[test]
fn room_is_reserved_before_anyone_sets_out() {
    let colony = Colony::drawn("1..2..3").worker('1', &[]).pile('2', WOOD, 30).zone('3').begin();
    assert_eq!(colony.world().space(Stock::Tile(colony.at('3')), colony.item(WOOD)), 20);
    assert_eq!(colony.stuck(), ["Nobody does Haul work."]);
}

#[test]
fn the_highest_priority_with_any_room_wins() {
    let drawn = Colony::drawn("h.1.2.........3").pile('1', WOOD, 30).pile('3', WOOD, 45);
    let mut colony = drawn.zone('2').command('3', "zone", "priority = 5").begin();
    colony.run_until_quiet();
    assert_eq!((colony.count_at('2'), colony.count_at('3')), (25, 50));
}

#[test]
fn within_a_priority_the_nearest_that_fits_it_all_wins() {
    let drawn = Colony::drawn("h.1.2.....3....4").pile('1', WOOD, 30).pile('2', WOOD, 40);
    let mut colony = drawn.zone('2').zone('3').zone('4').begin();
    colony.run_until_quiet();
    assert_eq!(['2', '3', '4'].map(|at| colony.count_at(at)), [40, 30, 0]);
}

#[test]
fn failing_that_the_nearest_with_any_room_is_filled_first() {
    let drawn = Colony::drawn("h.1.2.....3").pile('1', WOOD, 30).pile('2', WOOD, 45).pile('3', WOOD, 30);
    let mut colony = drawn.zone('2').zone('3').begin();
    colony.run_until(|colony| colony.done("haul") == 1);
    assert_eq!((colony.count_at('2'), colony.count_at('3')), (50, 30));
}

#[test]
fn nearest_means_by_walking() {
    let picture = "h1#2.....
                   ..######.
                   ......3..
                   ..######.
                   .........";
    let mut colony = Colony::drawn(picture).pile('1', WOOD, 10).zone('2').zone('3').begin();
    colony.run_until_quiet();
    assert_eq!((colony.count_at('2'), colony.count_at('3')), (0, 10));
}

#[test]
fn a_zone_tops_up_a_stack_before_it_begins_another() {
    let mut colony = Colony::drawn("h.1...2222").pile('1', WOOD, 10).zone('2').begin();
    let (wood, far_end) = (colony.item(WOOD), colony.area('2').max);
    colony.game.meddle(|world| world.bring(Stock::Tile(far_end), Stack { item: wood, count: 5 }));
    colony.interrupt(0);
    colony.run_until_quiet();
    assert_eq!(colony.world().piles().len(), 1);
}

#[test]
fn a_zone_takes_only_what_its_filter_lists() {
    let drawn = Colony::drawn("h.12..33").pile('1', WOOD, 5).pile('2', STONE, 7);
    let mut colony = drawn.command('3', "zone", "accepts = ['stone_brick']").begin();
    colony.run_until_quiet();
    assert_eq!((colony.count_at('1'), colony.count_at('3')), (5, 7));
}

#[test]
fn several_haulers_share_one_stack() {
    let mut colony = Colony::drawn("hh.1......2").pile('1', WOOD, 50).zone('2').begin();
    let mut loads = [colony.doing(0), colony.doing(1)];
    loads.sort();
    assert_eq!(loads, ["hauling 20 wood", "hauling 30 wood"]);
    colony.run_until_quiet();
    assert_eq!(colony.count_at('2'), 50);
}

#[test]
fn a_hauler_fills_up_from_stacks_close_to_its_way() {
    let drawn = Colony::drawn("h.1.2....3......4..............5").zone('4');
    let mut colony = ['1', '2', '3', '5'].into_iter().fold(drawn, |drawn, at| drawn.pile(at, WOOD, 8)).begin();
    colony.run_until(|colony| colony.done("haul") == 1);
    assert_eq!((colony.count_at('4'), colony.count_at('5')), (24, 8));
}

#[test]
fn a_hauler_unloads_on_its_own_tile_although_the_zone_looks_full() {
    let mut colony =
        Colony::drawn("h1....2...................3h").pile('1', WOOD, 25).pile('3', WOOD, 25).zone('2').begin();
    assert_eq!(colony.world().space(Stock::Tile(colony.at('2')), colony.item(WOOD)), 0);
    colony.run_until(|colony| colony.done("haul") == 1);
    assert_eq!((colony.count_at('2'), colony.position(0)), (25, colony.at('2')));
}

#[test]
fn a_load_that_loses_its_room_tries_the_tile_underfoot_first() {
    let drawn = Colony::drawn("h1....2.3....4").pile('1', WOOD, 10);
    let mut colony = drawn.zone('2').command('3', "zone", "priority = 4").command('4', "zone", "priority = 5").begin();
    colony.run_until(|colony| colony.position(0) == colony.at('2'));
    colony.command(Command::Unzone(colony.area('4')));
    colony.run_until(|colony| colony.done("haul") == 1);
    assert_eq!(colony.position(0), colony.at('2'));
}

#[test]
fn with_every_store_full_a_load_is_left_on_the_closest_tile_outside_any_zone() {
    let drawn = Colony::drawn("h1...2223...4").pile('1', WOOD, 10).zone('4');
    let mut colony = drawn.command('2', "zone", "accepts = ['ore']").begin();
    colony.run_until(|colony| colony.position(0) == colony.area('2').max);
    colony.command(Command::Unzone(colony.area('4')));
    colony.run_until_quiet();
    assert_eq!((colony.count_at('3'), colony.claims()), (10, 0));
}

#[test]
fn stored_goods_move_only_to_a_higher_priority() {
    let mut colony =
        Colony::drawn("h.1..2..3").pile('1', WOOD, 20).zone('1').zone('2').command('3', "zone", "priority = 1").begin();
    colony.run_until_quiet();
    assert_eq!(colony.done("haul"), 0);

    colony.command(Command::SetStore(
        colony.at('3'),
        Store { priority: Priority::new(4), only: None, ..Store::default() },
    ));
    colony.run_until_quiet();
    assert_eq!((colony.count_at('3'), colony.done("haul")), (20, 1));
}

#[test]
fn goods_leave_a_store_that_no_longer_accepts_them() {
    let mut colony = Colony::drawn("h.1..2").pile('1', WOOD, 20).zone('1').command('2', "zone", "priority = 1").begin();
    colony.command(Command::SetStore(colony.at('1'), only(&colony, STONE)));
    colony.run_until_quiet();
    assert_eq!(colony.count_at('2'), 20);
}

#[test]
fn unstarted_hauls_are_planned_again_when_stores_change() {
    let mut colony = Colony::drawn("1.2.3.........4").worker('1', &[]).pile('2', WOOD, 20).zone('4').begin();
    colony.zone('3');
    let room = |at| colony.world().space(Stock::Tile(colony.at(at)), colony.item(WOOD));
    assert_eq!((room('3'), room('4')), (30, 50));
}

#[test]
fn the_stash_is_the_store_of_last_resort() {
    let drawn = Colony::drawn("h.1.2..........3").building('2', "research_center", "");
    let mut colony = drawn.pile('1', WOOD, 30).pile('3', WOOD, 40).zone('3').begin();
    colony.run_until_quiet();
    assert_eq!((colony.held('2', WOOD), colony.count_at('3')), (20, 50));
}

#[test]
fn three_haulers_with_room_for_ten_store_ten_and_are_free() {
    let mut colony = Colony::drawn("hhh.11.....2").pile('1', WOOD, 60).pile('2', WOOD, 40).zone('2').begin();
    colony.run_until_quiet();
    assert_eq!((colony.total(WOOD) - 50, colony.count_at('2'), colony.carried(WOOD)), (50, 50, 0));
    assert_eq!((colony.done("haul"), colony.world().crew().idle.listed()), (1, 3));
}

#[test]
fn one_free_tile_takes_one_kind_and_nothing_is_tried_until_room_appears() {
    let drawn = Colony::drawn("h.123...4.55").pile('1', WOOD, 5).pile('2', STONE, 5).pile('3', "ore", 5);
    let mut colony = drawn.zone('4').begin();
    colony.run_until_quiet();
    let resting = colony.position(0);
    colony.run(500);
    assert_eq!((colony.done("haul"), colony.stuck().len(), colony.position(0)), (1, 2, resting));

    colony.zone('5');
    colony.run_until_quiet();
    assert_eq!((colony.count_at('5'), colony.stuck().len()), (10, 0));
}

#[test]
fn a_walled_off_store_gives_one_notice_and_is_used_once_it_is_opened() {
    let mut colony = Colony::drawn("h.1.2..#..3").pile('1', WOOD, 5).pile('2', WOOD, 5).zone('3').begin();
    colony.run(DAY);
    assert_eq!(colony.logged("for wood"), 1);
    assert_eq!(colony.stuck(), ["No zone with room for wood can be reached."; 2]);

    colony.gather_all();
    colony.run_until_quiet();
    assert_eq!(colony.count_at('3'), 10);
}

#[test]
fn fifty_interrupted_deliveries_lose_nothing_and_the_store_still_fills() {
    let mut colony = Colony::drawn(&format!("hhhhhh1{}2222", ".".repeat(60))).pile('1', WOOD, 200).zone('2').begin();
    for round in 0..50 {
        colony.run_until(|colony| colony.carried(WOOD) > 0);
        colony.run(3);
        let crew = colony.world().crew().roster.len();
        if round % 12 == 11 { colony.kill(0) } else { colony.interrupt(round % crew) }
    }
    colony.run_until_quiet();
    assert_eq!((colony.count_at('2'), colony.total(WOOD), colony.claims()), (200, 200, 0));
    assert!(colony.jobs().iter().all(|job| job.standing != Standing::Stuck));
}

#[test]
fn a_load_that_had_lost_its_way_can_be_put_down_too() {
    let mut colony = Colony::drawn("h1.......2.......3").pile('1', WOOD, 10).zone('2').zone('3').begin();
    colony.run_until(|colony| colony.carried(WOOD) > 0);
    colony.command(Command::Unzone(colony.area('2')));
    colony.interrupt(0);
    colony.run_until_quiet();
    assert_eq!(colony.count_at('3'), 10);
}

#[test]
fn haulers_who_are_upset_together_do_not_both_take_over_the_same_stack() {
    let drawn = Colony::drawn("hh12.3.........4.5").pile('1', WOOD, 5).pile('2', WOOD, 5).zone('4');
    let mut colony = drawn.begin();
    colony.run(1);
    let (wood, at) = (colony.item(WOOD), colony.at('3'));
    colony.game.meddle(|world| world.bring(Stock::Tile(at), Stack { item: wood, count: 20 }));
    colony.game.meddle(|world| {
        let tasks: Vec<_> = world.crew().roster.iter().filter_map(|&unit| world.unit(unit).task).collect();
        tasks.into_iter().for_each(|task| world.upset(task));
    });
    colony.run_until_quiet();
    assert_eq!(colony.count_at('4'), 30);
}

#[test]
fn of_two_stores_far_off_the_one_behind_a_wall_is_the_farther() {
    let picture = "..................................#####.
                   h1................................#2....
                   ..................................#####.
                   ....................................3...";
    let mut colony = Colony::drawn(picture).pile('1', WOOD, 10).zone('2').zone('3').begin();
    colony.run_until_quiet();
    assert_eq!((colony.count_at('2'), colony.count_at('3')), (0, 10));
}
