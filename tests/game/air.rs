//! Rooms, masks and the grid.

use haulstead::sim::{Command, economy::construction, habitat::rooms, views};

use crate::colony::*;

/// Two rooms in the rock, each with a door at 8 or 9, and open ground to the south.
const CAVES: &str = "
    .###################.
    .#1.......#2.......#.
    .#3.......#........#.
    .#......4.#........#.
    .####8#########9####.
    ..........5..........
    6.........7........T.";

fn caves(start: &'static str) -> Drawn {
    Colony::drawn(CAVES)
        .living(start)
        .with("air")
        .building('8', "door", "")
        .building('9', "door", "")
        .building('1', "oxygen", "")
}

fn air(colony: &Colony, at: char) -> u32 {
    rooms::at(colony.world(), colony.at(at)).map_or(0, |room| room.air.percent())
}

fn has_air(colony: &Colony, unit: usize) -> bool {
    colony.world().map.has_air(colony.position(unit))
}

fn breach(colony: &mut Colony) {
    let door = colony.building_at('8');
    colony.game.meddle(|world| construction::harm(world, door, 100));
}

#[test]
fn a_generator_fills_its_own_room_and_no_other() {
    let mut colony = caves("08:00").begin();
    assert_eq!((air(&colony, '4'), air(&colony, '2'), air(&colony, '5')), (100, 0, 0));
    let (oxygen, at) = (colony.world().defs.find("oxygen").unwrap(), colony.at('2'));
    colony.game.meddle(|world| world.erect(oxygen, at));
    colony.run(HOUR / 2);
    assert!((20..80).contains(&air(&colony, '2')), "{}", air(&colony, '2'));
    colony.run(HOUR);
    assert_eq!(air(&colony, '2'), 100);
}

#[test]
fn people_use_the_air_up_when_the_generator_serves_too_few() {
    let crowd = caves("22:00").modded("building.oxygen.air = 1").needy('4', "").needy('4', "").needy('4', "");
    let mut colony = crowd.begin();
    colony.run(3 * HOUR);
    assert!((45..55).contains(&air(&colony, '4')), "{}", air(&colony, '4'));
    assert!(views::alerts(colony.world()).iter().any(|alert| alert.text.contains("thinning")));
    colony.run_until(|colony| colony.logged("has run out of air") == 1);
}

#[test]
fn joining_two_rooms_shares_their_air() {
    let mut colony = caves("08:00").begin();
    let (between, ground) = (colony.at('2').offset(-1, 0), colony.world().defs.world.ground);
    colony.game.meddle(|world| world.set_terrain(between, ground));
    colony.audit();
    assert_eq!((air(&colony, '4'), air(&colony, '2')), (48, 48));
}

#[test]
fn a_mask_drains_outside_and_fills_inside() {
    let mut colony = caves("08:00").needy('5', "air = 60").begin();
    colony.command(Command::order("go_to", colony.at('6'), None));
    colony.run(15);
    assert!(colony.need(0, "air") <= 60 && !has_air(&colony, 0));
    colony.run_until(|colony| has_air(colony, 0));
    colony.run(45);
    assert_eq!(colony.need(0, "air"), 100);
}

#[test]
fn a_breach_empties_the_room_in_minutes_and_gets_a_sleeper_up_at_once() {
    let mut colony = caves("23:00").building('2', "oxygen", "").building('3', "living", "").needy('4', "").begin();
    colony.run_until(|colony| colony.doing(0) == "sleeping");
    breach(&mut colony);
    assert_eq!((air(&colony, '4'), colony.doing(0).as_str()), (100, "going for air"));
    assert_eq!(colony.logged("is breached"), 1);
    colony.run(HOUR / 4);
    assert_eq!(air(&colony, '4'), 0);
    colony.run_until(|colony| colony.doing(0) == "sleeping");
    assert!(has_air(&colony, 0));
}

#[test]
fn with_no_air_anywhere_the_breach_is_closed_in_the_night() {
    let mut colony = caves("23:00").pile('5', WOOD, 10).needy('4', "").begin();
    colony.run_until(|colony| colony.doing(0) == "sleeping");
    breach(&mut colony);
    colony.run(HOUR);
    assert!(colony.is_built('8'));
    colony.run(HOUR);
    assert!(has_air(&colony, 0) && colony.doing(0) == "sleeping");
}

#[test]
fn nobody_sleeps_or_idles_where_they_cannot_breathe() {
    let mut colony = caves("20:00").building('2', "living", "").needy('7', "").begin();
    colony.run(HOUR / 2);
    for _ in 0..40 {
        colony.run(HOUR / 4);
        assert!(has_air(&colony, 0), "{} at {}", colony.doing(0), colony.time());
    }
    assert!(colony.look('2').contains("Nobody will stay in it without air"));
}

/// A room at the west end of a long road, with a tree so many steps along it.
fn long_way(tree: usize, mask: &str) -> Colony {
    let road = |start: &str, end: &str| format!("{start}{}{end} ", ".".repeat(tree));
    let map = road("#######.", ".") + &road("#1...h8.", "T") + &road("#######.", ".");
    let lasts = format!("need.air.lasts = '{mask}'\nterrain.tree.gather.takes = '3h'");
    let mut colony = Colony::drawn(&map)
        .modded(&lasts)
        .living("07:00")
        .with("air")
        .building('8', "door", "")
        .building('1', "oxygen", "")
        .begin();
    colony.command(Command::Gather(colony.area('T')));
    colony
}

#[test]
fn air_turns_urgent_while_the_mask_still_covers_the_walk_home() {
    let mut colony = long_way(130, "4h");
    let mut trips = 0;
    while colony.total(WOOD) == 0 && colony.world().now().0 < u64::from(3 * DAY) {
        let was_out = !has_air(&colony, 0);
        colony.run(1);
        trips += u32::from(was_out && has_air(&colony, 0));
        assert!(colony.need(0, "air") > 0);
    }
    assert!(trips >= 1 && colony.total(WOOD) == 10, "{trips} trips");
}

#[test]
fn nobody_takes_a_job_that_a_full_mask_could_not_cover() {
    let mut colony = long_way(300, "4h");
    colony.run(3 * HOUR + 5);
    assert_eq!(
        colony.stuck(),
        [
            "A full mask would not last from the nearest air to there and back. It covers 3h24m of walking, and that is 5h3m."
        ]
    );
    assert!(colony.position(0).x < 20);
}

#[test]
fn without_air_everyone_dies_when_the_masks_run_out() {
    let mut colony = Colony::drawn("h...").living("08:00").with("air").begin();
    colony.run_until(|colony| colony.game.is_over());
    assert_eq!(colony.logged("has died, short of air"), 1);
}

#[test]
fn a_generator_wears_out_with_a_warning_and_one_key_mends_it() {
    let mut colony = caves("08:00").building('2', "oxygen", "damage = 70").pile('5', STONE, 10).needy('4', "").begin();
    assert!(views::alerts(colony.world()).iter().any(|alert| alert.text == "Oxygen needs mending"));
    let Some(views::Remedy::Commands(_, mend)) = views::remedy_at(colony.world(), colony.at('2')) else {
        panic!("no remedy")
    };
    colony.command(mend[0].clone());
    colony.run_until(|colony| colony.damage('2') < 10);
}

fn grid(start: &'static str) -> Drawn {
    let plots = Colony::drawn("1...2...3...4......5..... ......................... ........................h");
    plots
        .living(start)
        .with("power")
        .pile('h', "meal", 25)
        .building('1', "solar", "")
        .building('2', "battery", "")
        .building('3', "oxygen", "")
        .building('4', "smelter", "stock = { ore = 18 }")
        .building('5', "ore_mine", "")
}

fn lit(colony: &Colony) -> [bool; 3] {
    ['3', '4', '5'].map(|at| !colony.world().building(colony.building_at(at)).unpowered)
}

#[test]
fn solar_runs_everything_by_day_and_the_battery_keeps_the_air_coming_by_night() {
    let mut colony = grid("08:00").modded("building.battery.battery = 25").begin();
    assert_eq!(lit(&colony), [true; 3]);
    colony.run_to("19:00");
    assert_eq!(lit(&colony), [true, false, false]);
    assert!(
        colony.look('4').contains("Needs 3 power; the grid makes 0, and has none to spare."),
        "{}",
        colony.look('4')
    );
    colony.run_to("05:50");
    assert!(lit(&colony)[0]);
    colony.run_to("13:00");
    assert_eq!(lit(&colony), [true; 3]);
}

#[test]
fn a_shortage_stops_the_least_vital_first() {
    let with_sun = |power| {
        lit(&grid("08:00").modded(&format!("building.solar.generates = {power}\nbuilding.battery.battery = 1")).begin())
    };
    assert_eq!([7, 5, 2].map(with_sun), [[true; 3], [true, true, false], [true, false, false]]);
}

#[test]
fn a_dust_storm_dims_the_panels_and_then_passes() {
    let mut colony = grid("22:00").command('1', "event", "kind = 'storm'").begin();
    colony.run_to("09:00");
    assert_eq!(colony.world().colony.power.made, 8);
    colony.run_to("11:00");
    assert_eq!((colony.world().colony.power.made, lit(&colony)), (2, [true, false, false]));
    colony.run(2 * DAY);
    assert_eq!((colony.world().colony.power.made, colony.logged("The dust storm is over.")), (8, 1));
}

#[test]
fn with_no_air_anywhere_whatever_the_player_plans_is_built_at_any_hour() {
    let open = Colony::drawn(CAVES).living("23:00").with("air").building('1', "oxygen", "");
    let mut colony = open.pile('5', WOOD, 10).needy('4', "").begin();
    colony.run(HOUR / 2);
    colony.build('8', "door");
    colony.run(3 * HOUR);
    assert!(has_air(&colony, 0));
}

#[test]
fn a_stone_target_never_digs_into_a_room_and_the_player_is_warned_before_doing_so() {
    let mut colony = caves("08:00").needy('4', "").begin();
    colony.command(Command::Target(colony.item(STONE), 500));
    colony.run(5 * HOUR);
    assert_eq!(air(&colony, '4'), 100);
    let wall = Command::Gather(colony.at('8').offset(1, 0).into());
    assert_eq!(
        wall.check(colony.world()).unwrap().caution.as_deref(),
        Some(
            "It would let out air that the crew cannot do without. Close a room behind it first, or put a door there. Until then, it will wait."
        )
    );
}

#[test]
fn a_workplace_that_cannot_run_leaves_its_power_to_one_that_can() {
    let plots = Colony::drawn("1...2.....3.....4.... ....................h").with("power").building('1', "solar", "");
    let mut colony = plots
        .building('2', "smelter", "")
        .building('3', "smelter", "")
        .building('4', "ore_mine", "")
        .modded("building.solar.generates = 6")
        .begin();
    colony.run_until(|colony| colony.total("metal") > 0);
}

#[test]
fn a_building_for_a_need_or_an_errand_stops_without_the_power_that_a_mod_asks_for() {
    let wired = "building.latrine.power = 1\nbuilding.maintenance.power = 1";
    let drawn = Colony::drawn("1.2....3... ...........").living("08:00").with("power").modded(wired);
    let mut colony =
        drawn.needy('1', "bladder = 1").building('2', "latrine", "").building('3', "maintenance", "").begin();
    colony.run(3);
    assert_eq!(colony.doing(0), "making do");
    assert!(colony.look('3').contains("Needs 1 power"), "{}", colony.look('3'));
}
