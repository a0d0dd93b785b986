use haulstead::sim::{
    Command, audit,
    core::{Stack, Stock, Store},
};

use crate::colony::*;

#[test]
fn gathering_yields_goods_and_counts_them() {
    let mut colony = Colony::drawn("h..T..Y..#").begin();
    colony.gather_all();
    colony.run_until_quiet();
    assert_eq!(
        [WOOD, "apple", STONE].map(|item| (colony.total(item), colony.made(item))),
        [(10, 10), (12, 12), (6, 6)]
    );
    assert_eq!(colony.done("gather"), 3);
}

#[test]
fn a_picked_apple_tree_is_spared_and_bears_again() {
    let mut colony = Colony::drawn("h..Y..T").begin();
    colony.command(Command::Gather(colony.area('Y')));
    colony.run_until_quiet();
    colony.gather_all();
    colony.run_until_quiet();
    assert_eq!(colony.total(WOOD), 10);
    colony.run_until(|colony| colony.look('Y').starts_with("Apple tree"));
}

#[test]
fn what_does_not_fit_a_tile_spills_onto_the_nearest_free_one() {
    let colony = Colony::drawn("#123.").pile('2', STONE, 1).pile('1', WOOD, 70).begin();
    assert_eq!((colony.count_at('1'), colony.count_at('2'), colony.count_at('3')), (50, 1, 20));
}

#[test]
fn a_spill_passes_over_reserved_tiles() {
    let mut colony =
        Colony::drawn("#123.......4").worker('3', &["gather"]).pile('1', "ore", 1).pile('4', WOOD, 5).zone('2').begin();
    colony.command(Command::Zone { area: colony.area('2'), store: only(&colony, WOOD), into: None });
    let (stone, at) = (colony.item(STONE), colony.at('1'));
    colony.game.meddle(|world| world.scatter(Stack { item: stone, count: 4 }, at));
    assert_eq!((colony.count_at('2'), colony.count_at('3')), (0, 4));
}

pub fn only(colony: &Colony, item: &str) -> Store {
    Store { only: Some([colony.item(item)].into()), ..Default::default() }
}

#[test]
fn goods_with_nowhere_to_lie_are_kept_until_there_is_room() {
    let mut colony = Colony::drawn("1YT").worker('1', &["gather"]).pile('1', STONE, 1).begin();
    colony.command(Command::Gather(colony.area('Y')));
    colony.run_until_quiet();
    assert_eq!((colony.total("apple"), colony.available("apple")), (12, 0));

    colony.terraform('T', "ground");
    colony.run(50);
    assert_eq!(colony.world().count(Stock::Tile(colony.at('T')), colony.item("apple")), 12);
}

#[test]
fn available_leaves_out_what_is_carried_on_site_or_claimed_for_a_use() {
    let mut colony = Colony::drawn("h....1....2").pile('1', STONE, 10).site('2', "wall").begin();
    assert_eq!((colony.available(STONE), colony.carried(STONE)), (8, 0));
    colony.run_until(|colony| colony.carried(STONE) == 2);
    assert_eq!(colony.available(STONE), 8);
    colony.run_until(|colony| colony.held('2', STONE) == 2);
    assert_eq!((colony.available(STONE), colony.total(STONE)), (8, 10));
}

#[test]
fn goods_that_a_hauler_has_only_set_out_for_stay_available() {
    let colony = Colony::drawn("h....1....2").pile('1', WOOD, 10).zone('2').begin();
    assert_eq!((colony.doing(0).as_str(), colony.available(WOOD)), ("hauling 10 wood", 10));
}

#[test]
fn the_sweep_releases_a_claim_that_no_live_task_holds() {
    let mut colony = Colony::drawn("h1").begin();
    let (at, item) = (colony.at('1'), colony.item(WOOD));
    colony.game.meddle(|world| world.plant_orphan(Stock::Tile(at), Stack { item, count: 5 }));
    assert!(colony.world().floor_space(at, item) == 0 && audit::quick(colony.world()).is_err());
    for _ in 0..DEFS.rules.sweep.0 {
        colony.game.tick();
    }
    colony.audit();
    assert_eq!(colony.world().floor_space(at, item), 50);
}
