//! Sentences give the true cause.

use haulstead::sim::{Command, combat::raiders, map::Pos, views};

use crate::{colony::*, screens::Player};

#[test]
fn a_building_that_holds_all_there_is_does_not_blame_other_buildings() {
    let colony = Colony::drawn("1.....h .......").building('1', "smelter", "stock = { ore = 2 }").begin();
    assert_eq!(colony.stuck(), ["Needs 3 ore and has 2; 0 more available."]);
}

#[test]
fn no_fix_is_offered_that_needs_the_very_thing_that_is_lacking() {
    let smelter = |map: &str| {
        Colony::drawn(map)
            .with("power")
            .building('1', "smelter", "stock = { ore = 18 }")
            .pile('3', WOOD, 30)
            .site('2', "solar")
    };
    let mut colony = smelter("1......2....3h. ...............").begin();
    colony.run(HOUR);
    assert!(['1', '2'].iter().all(|&at| views::remedy_at(colony.world(), colony.at(at)).is_none()));

    let mut colony = smelter("1......2....3h? ...............").begin();
    colony.run(HOUR);
    assert_eq!(colony.fix(colony.at('1')), "gather to keep 50 metal");
    colony.run_until(|colony| colony.made("metal") > 6);
}

#[test]
fn a_target_that_only_a_wall_could_meet_is_explained() {
    let drawn = Colony::drawn(&HALL.replacen(".##########.", ".###****###.", 1)).living("08:00").with("air");
    let mut colony = drawn.building('8', "door", "").building('1', "oxygen", "").unit('0', "helot", "").begin();
    colony.command(Command::Target(colony.item("ore"), 30));
    colony.run(3 * HOUR);
    assert_eq!((colony.made("ore"), colony.logged("The only ore vein in reach serves as a wall")), (0, 1));
    assert!(colony.alerts().contains(&"No ore to be had".into()));
}

#[test]
fn a_need_whose_building_is_dark_names_the_power() {
    let drawn = Colony::drawn("0.1...")
        .modded("building.latrine.power = 1\nneed.bladder.makeshift.when = 'urgent'")
        .living("08:00")
        .with("power");
    let mut colony = drawn.building('1', "latrine", "").needy('0', "bladder = 20").begin();
    colony.run(50);
    assert!(views::colonist(colony.world(), colony.unit(0)).contains("The latrine has no power."));
}

#[test]
fn a_wall_that_waits_for_someone_to_get_clear_says_so_for_as_long_as_it_does() {
    let drawn = Colony::drawn("#####....TTTT #0.T2.34.TTTT #####....TTTT")
        .modded("terrain.tree.gather.takes = '2h'")
        .pile('3', STONE, 2);
    let mut colony = drawn.worker('0', &["gather"]).worker('4', &["build"]).begin();
    colony.command(Command::Gather(Pos::new(3, 1).into()));
    colony.run(3);
    colony.build('2', "wall");
    colony.run_until(|colony| colony.look('2').contains("to get clear"));
    for _ in 0..60 {
        colony.run(1);
        assert!(colony.look('2').contains("to get clear"), "{}", colony.look('2'));
    }
}

#[test]
fn a_timetable_with_no_work_hours_raises_an_alert_whose_fix_brings_them_back() {
    let mut colony = Colony::drawn("h1..T").living("08:00").pile('1', "meal", 25).begin();
    for hour in 0..24 {
        colony.command(Command::Paint(vec![colony.unit(0)], hour, Some("breakfast".into())));
    }
    colony.gather_all();
    assert_eq!(colony.alerts()[0], "Timetable allows no work");
    assert_eq!(colony.fix(colony.at('T')), "reset their timetables");
    colony.run_until(|colony| colony.made(WOOD) > 0);
}

#[test]
fn work_that_only_those_who_cannot_do_it_are_set_to_is_stuck_and_the_grid_shows_who_can() {
    let drawn = Colony::drawn("1.....w0 ........ ........").building('1', "farm", "");
    let colony = drawn.worker('0', &["haul"]).begin();
    assert_eq!(
        (colony.stuck(), colony.alerts()),
        (vec!["Nobody does Farm work.".into()], vec!["Nobody does Farm".into()])
    );
    let screen = Player::at(colony).press("w<Right><Right><Right>");
    assert!(screen.contains("Farm: no warden staffs a building where this is done."), "{screen}");
}

#[test]
fn the_end_of_a_raid_says_why_they_left() {
    let mut colony = Colony::drawn("pp....1").pile('1', "metal", 30).begin();
    colony.run_until(|colony| colony.logged("The raid is over") == 1);
    assert_eq!(colony.logged("The raid is over: 1 left with full hands, 1 found nothing to take."), 1);
}

#[test]
fn one_of_a_thing_is_singular_and_the_status_bar_forecasts_what_is_carried_too() {
    assert_eq!(
        DEFS.list_goods([(DEFS.find("meal").unwrap(), 1), (DEFS.find("apple").unwrap(), 2)]),
        "1 meal, 2 apples"
    );
    let mut colony = Colony::drawn("h1..........2").living("08:00").pile('1', "meal", 20).zone('2').begin();
    colony.run_until(|colony| colony.carried("meal") == 20);
    assert!(Player::at(colony).press("").contains("Food 0/10d"));
}

#[test]
fn a_larder_posts_no_job_for_what_there_is_none_of_until_there_is_some() {
    let mut colony = Colony::drawn("1.....hY ........ ........").building('1', "canteen", "").begin();
    assert!(colony.jobs().is_empty());
    colony.gather_all();
    colony.run_until(|colony| colony.held('1', "apple") == 12);
}

#[test]
fn orders_to_rescue_two_on_one_tile_name_each() {
    let drawn = Colony::drawn("1.....hh....0 .............").building('1', "living", "");
    let mut colony =
        drawn.unit('0', "helot", "name = 'Bob'\nhealth = 8").unit('0', "helot", "name = 'Cy'\nhealth = 8").begin();
    for _ in 0..2 {
        colony.command(Command::order("rescue", colony.at('0'), None));
    }
    colony.run_until(|colony| colony.done("order") == 2);
    assert_eq!(["rescue Bob", "rescue Cy"].map(|words| colony.logged(words)), [1, 1]);
}

#[test]
fn generators_that_only_waste_power_are_named_and_the_fix_pulls_one_down() {
    let drawn = Colony::hall("08:00").with("power").building('3', "oxygen", "").building('4', "oxygen", "");
    let mut colony = drawn.building('5', "solar", "").building('6', "battery", "").unit('0', "helot", "").begin();
    let peril = colony.world().perils().remove(0);
    assert!(peril.cause.contains("more generators than the crew needs"), "{}", peril.cause);
    assert_eq!(colony.fix(peril.at), "demolish a spare generator");
    colony.run_until(|colony| colony.world().perils().is_empty());
}

#[test]
fn the_fix_for_a_raider_sends_a_fighter_and_never_a_lone_civilian() {
    for (crew, is_offered) in [("w", true), ("h", false)] {
        let colony = Colony::drawn(&format!("{crew}{}p....1", ".".repeat(30))).pile('1', "parts", 9).begin();
        let at = colony.world().body(raiders::all(colony.world())[0]).at;
        assert_eq!(views::remedy_at(colony.world(), at).is_some(), is_offered);
    }
}

#[test]
fn the_fix_for_an_open_room_closes_its_gap_and_does_not_cut_it_in_two() {
    let map = "............ .##########. .#1.......#. .#........#. .###2....##. ............ ....0.......";
    let mut colony =
        Colony::drawn(map).living("08:00").with("air").building('1', "oxygen", "").unit('0', "helot", "").begin();
    assert_eq!(colony.fix(colony.world().perils()[0].at), "close the room");
    assert_eq!(
        colony.world().building_at(colony.at('2').offset(4, 0)).map(|id| colony.world().building(id).built),
        Some(false)
    );
}

#[test]
fn hunger_is_traced_past_the_kitchen_to_what_stops_the_farm() {
    let drawn = Colony::drawn("1....2.....h ............ ............").living("08:00").building('1', "kitchen", "");
    let colony = drawn.building('2', "farm", "").command('2', "staff", "count = 0").begin();
    assert_eq!(colony.world().perils()[0].cause, "Kitchen: Needs 5 grain, 0 available. Farm: Its staff limit is 0.");
}
