use haulstead::sim::{
    Command,
    core::Refusal,
    map::{Area, Reach},
};

use crate::colony::*;

#[test]
fn building_starts_only_when_every_material_has_arrived() {
    let mut colony = Colony::drawn("h1.2...#. .......#.").pile('1', WOOD, 15).site('2', "kitchen").begin();
    colony.run_until_quiet();
    assert_eq!((colony.held('2', WOOD), colony.is_built('2')), (15, false));

    colony.gather_all();
    colony.run_until(|colony| colony.is_built('2'));
    assert_eq!((colony.total(WOOD), colony.total(STONE)), (0, 2));
}

#[test]
fn whoever_brings_the_last_load_goes_straight_on_to_build() {
    let mut colony = Colony::drawn("h1.........2...h").pile('1', WOOD, 4).site('2', "door").begin();
    let fetcher = usize::from(colony.doing(0) == "idle");
    colony.run_until(|colony| colony.held('2', WOOD) == 4);
    assert_eq!(colony.doing(fetcher), "building");
}

#[test]
fn cancelling_a_site_loses_neither_what_was_delivered_nor_what_is_carried() {
    let drawn = Colony::drawn("h12.........3.... .................").pile('1', WOOD, 30).pile('2', STONE, 10);
    let mut colony = drawn.site('3', "ore_mine").begin();
    colony.run_until(|colony| colony.done("fetch") == 1 && colony.carried(WOOD) + colony.carried(STONE) > 0);
    colony.command(Command::Cancel(colony.area('3')));
    colony.run_until_quiet();
    assert_eq!((colony.available(WOOD), colony.available(STONE)), (30, 10));
}

#[test]
fn demolishing_returns_the_stock_and_half_the_cost() {
    let drawn = Colony::drawn("h.1..... ........").building('1', "quarry", "stock = { stone_brick = 7 }");
    let mut colony = drawn.command('1', "staff", "count = 0").command('1', "demolish", "").begin();
    colony.run_until_quiet();
    assert_eq!((colony.available(WOOD), colony.available(STONE)), (10, 7));
    assert!(colony.world().building_at(colony.at('1')).is_none());
}

#[test]
fn a_demolition_can_be_called_off() {
    let mut colony = Colony::drawn("h.....1").building('1', "wall", "").command('1', "demolish", "").begin();
    colony.command(Command::Cancel(colony.area('1')));
    colony.run_until_quiet();
    assert!(colony.is_built('1'));
}

#[test]
fn goods_where_a_building_goes_are_used_or_moved_aside() {
    let mut colony = Colony::drawn("h.1.2. ......")
        .pile('1', STONE, 5)
        .pile('2', WOOD, 40)
        .site('1', "wall")
        .site('2', "door")
        .begin();
    colony.run_until_quiet();
    assert!(colony.is_built('1') && colony.is_built('2'));
    assert_eq!(
        (colony.available(STONE), colony.available(WOOD), colony.count_at('1') + colony.count_at('2')),
        (3, 36, 0)
    );
}

#[test]
fn trees_on_a_site_are_felled_for_it() {
    let mut colony = Colony::drawn("h..T..").site('T', "door").begin();
    colony.run_until_quiet();
    assert!(colony.is_built('T'));
    assert_eq!(colony.total(WOOD), 6);
}

#[test]
fn a_site_is_refused_on_water_rock_and_other_buildings() {
    let colony = Colony::drawn("h~#1").building('1', "wall", "").begin();
    let refusal = |at| Command::Build(DEFS.find("road").unwrap(), colony.area(at)).check(colony.world()).unwrap_err();
    assert_eq!(['~', '#', '1'].map(refusal), ["Water", "Rock", "Wall"].map(|name| Refusal::InTheWay(name.into())));
}

const ROOM_WITH_A_GAP: &str = "#####.........
                               #.1.2....3....
                               #...#.........
                               #####.........";

#[test]
fn the_last_gap_of_a_room_is_built_from_outside() {
    let mut colony =
        Colony::drawn(ROOM_WITH_A_GAP).unit('1', "helot", "").pile('1', STONE, 2).site('2', "wall").begin();
    colony.run_until(|colony| colony.is_built('2'));
    assert!(colony.world().map.reaches(colony.position(0), colony.at('3')));
}

#[test]
fn a_wall_waits_for_whoever_is_inside_to_come_out() {
    let drawn = Colony::drawn(ROOM_WITH_A_GAP).worker('1', &[]).worker('3', &["build"]);
    let mut colony = drawn.pile('3', STONE, 2).site('2', "wall").begin();
    colony.run_until(|colony| colony.look('2').contains("walled in"));
    colony.run_until(|colony| colony.is_built('2'));
    assert!(colony.world().map.reaches(colony.position(0), colony.at('3')));
}

#[test]
fn a_builder_never_cuts_off_another_site() {
    let picture = "######.........
                   #111111...2hhh.
                   #111111........
                   #111111........
                   ######.........";
    let mut colony = Colony::drawn(picture).pile('2', STONE, 36).site('1', "wall").begin();
    colony.run_until_quiet();
    assert!(colony.is_built('1'));
    assert!((0..3).all(|unit| colony.world().map.reaches(colony.position(unit), colony.at('2'))));
}

#[test]
fn an_outline_becomes_a_room_with_a_door() {
    let picture = "............
                   .1...1......
                   ...2....3hh4
                   ............
                   .1...1......
                   ............";
    let mut colony = Colony::drawn(picture).pile('3', STONE, 26).pile('4', WOOD, 4).command('1', "room", "").begin();
    assert_eq!(colony.world().map.room_size(colony.at('2')), None);
    colony.run_until_quiet();
    assert_eq!((colony.total(STONE), colony.total(WOOD)), (0, 0));
    assert_eq!(colony.world().map.room_size(colony.at('2')), Some(6));
    assert!(colony.world().map.reaches(colony.at('3'), colony.at('2')));
}

#[test]
fn a_copy_plans_the_same_buildings_and_can_be_undone() {
    let mut colony = Colony::drawn("h12..34").building('1', "wall", "").building('2', "door", "").begin();
    let receipt =
        colony.game.apply(&Command::Copy(Area::between(colony.at('1'), colony.at('2')), colony.at('3'))).unwrap();
    assert!(colony.look('3').starts_with("Wall site") && colony.look('4').starts_with("Door site"));
    colony.game.undo(&receipt.undo);
    assert!(colony.jobs().is_empty());
}

#[test]
fn undoing_a_site_brings_back_the_zone_under_it() {
    let mut colony = Colony::drawn("h.11").command('1', "zone", "priority = 5").begin();
    let receipt = colony.game.apply(&Command::Build(colony.world().defs.world.wall, colony.area('1'))).unwrap();
    assert!(colony.world().colony.zones().is_empty());
    colony.game.undo(&receipt.undo);
    let zones: Vec<_> =
        colony.world().colony.zones().values().map(|zone| (zone.tiles.len(), zone.store.priority.level())).collect();
    assert_eq!(zones, [(2, 5)]);
}

#[test]
fn a_road_is_worth_a_small_detour() {
    let picture = "1..............2
                   ................
                   .33333333333333.
                   h4..............";
    let mut colony = Colony::drawn(picture).pile('4', STONE, 14).site('3', "road").begin();
    colony.run_until_quiet();
    let route = colony.world().map.route(colony.at('1'), colony.at('2'), Reach::On).unwrap();
    assert!(route.tiles(colony.at('1')).filter(|&at| colony.area('3').contains(at)).count() >= 10);
}

#[test]
fn a_site_keeps_its_tree_marked_when_a_target_withdraws_the_mark() {
    let mut colony = Colony::drawn("1.T.2").worker('1', &[]).pile('2', STONE, 1).begin();
    colony.command(Command::Target(colony.item(WOOD), 10));
    colony.build('T', "road");
    colony.command(Command::Target(colony.item(WOOD), 0));
    crate::tasks::prefer(&mut colony, 0, "build", 3);
    colony.run_until(|colony| colony.is_built('T'));
}

#[test]
fn goods_on_a_site_go_into_a_zone_if_there_is_no_other_ground_and_else_it_says_so() {
    let cramped = || Colony::drawn("112").unit('1', "helot", "").pile('2', STONE, 50).site('2', "wall");
    let mut colony = cramped().command('1', "zone", "accepts = ['ore']").begin();
    colony.run_until(|colony| colony.is_built('2'));

    let mut colony = cramped().pile('1', "ore", 100).begin();
    colony.run_until_quiet();
    assert!(colony.look('2').contains("Stuck: There is no free ground"));
}

#[test]
fn someone_who_is_shut_in_on_a_wall_site_does_not_build_it_and_the_site_says_why() {
    let drawn = Colony::drawn(".#. #1# .#.").unit('1', "helot", "").pile('1', STONE, 2);
    let mut colony = drawn.site('1', "wall").begin();
    colony.run(200);
    assert!(!colony.is_built('1') && colony.look('1').contains("so as not to be walled in"), "{}", colony.look('1'));
}
