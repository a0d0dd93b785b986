//! Life comes first: at any hour, for anyone able, and with the scarce goods and beds.

use haulstead::sim::{
    Witness,
    core::{Hooks, Stack, Stir, Tick, World},
    economy::construction,
    people::needs::Needs,
};

use haulstead::sim::game::registry;

use crate::{colony::*, screens::Player};

fn dead_generator(start: &'static str) -> Drawn {
    let drawn = Colony::drawn(HALL).living(start).with("air").building('8', "door", "").pile('2', "meal", 25);
    drawn.building('1', "oxygen", "damage = 100")
}

fn works(colony: &Colony) -> bool {
    colony.damage('1') < 100
}

#[test]
fn a_dead_generator_is_mended_at_night_by_someone_who_is_set_to_other_work() {
    let mut colony = dead_generator("23:00").pile('5', STONE, 1).worker('0', &["farm"]).begin();
    assert_eq!(colony.doing(0), "repairing");
    colony.run(HOUR / 2);
    assert!(works(&colony));
    colony.run_until(|colony| colony.doing(0) == "sleeping");
}

#[test]
fn the_stone_for_it_is_taken_from_a_shed_a_site_or_a_builder_or_else_is_mined() {
    let no_rock = "terrain.rock.gather.yields.stone_brick = 0";
    let cases = [
        dead_generator("08:00").modded(no_rock).building('5', "maintenance", "stock = { stone_brick = 2 }").building(
            '7',
            "kitchen",
            "damage = 100",
        ),
        dead_generator("08:00").modded(no_rock).pile('6', STONE, 2).site('7', "wall").command('7', "urgent", ""),
        dead_generator("08:00"),
    ];
    for drawn in cases {
        let mut colony = drawn.unit('5', "helot", "").unit('6', "helot", "").begin();
        colony.run(2 * HOUR);
        assert!(works(&colony));
    }
    let mut colony =
        Colony::hall("08:00").modded(no_rock).pile('6', STONE, 3).site('7', "kitchen").unit('5', "helot", "").begin();
    colony.run_until(|colony| colony.held('7', STONE) == 3);
    let generator = colony.building_at('1');
    colony.game.meddle(|world| construction::harm(world, generator, 100));
    colony.run(HOUR);
    assert!(works(&colony));
}

#[test]
fn a_generator_is_mended_before_it_wears_out_but_not_long_before() {
    let drawn = Colony::drawn(HALL).living("08:00").with("air").building('8', "door", "").pile('2', "meal", 25);
    let mut colony = drawn.building('1', "oxygen", "damage = 90").pile('5', STONE, 9).unit('0', "helot", "").begin();
    colony.run(12 * HOUR);
    assert_eq!((colony.done("repair"), colony.alerts()[0].as_str()), (0, "Oxygen needs mending"));
    colony.run(DAY);
    assert_eq!((colony.done("repair"), colony.logged("worn out")), (1, 0));
}

#[test]
fn a_broken_door_is_built_again_at_night_with_wood_that_nobody_had_marked_and_other_sites_wait() {
    let drawn = Colony::drawn(&HALL.replace('7', "T")).living("23:00").with("air").building('8', "door", "");
    let mut colony =
        drawn.building('1', "oxygen", "").pile('6', STONE, 9).site('5', "wall").unit('0', "helot", "").begin();
    let door = colony.building_at('8');
    colony.game.meddle(|world| construction::harm(world, door, 100));
    colony.run(2 * HOUR);
    assert!(colony.is_built('8') && !colony.is_built('5'));
}

#[test]
fn the_hungry_grow_and_cook_their_food_at_night_whatever_their_priorities() {
    let drawn = Colony::drawn(HALL).living("23:00").building('3', "farm", "").building('5', "kitchen", "");
    let mut colony = drawn.unit('0', "warden", "needs = { food = 20 }\nwork = []").begin();
    colony.run(4 * HOUR);
    assert!(colony.done("eat") > 0);
}

#[test]
fn all_are_bound_before_any_is_carried_and_the_worst_off_first() {
    let map = format!("4.....h{}1.2.3 {}", ".".repeat(70), ".".repeat(82));
    let drawn = Colony::drawn(&map).building('4', "living", "");
    let mut colony = drawn
        .unit('1', "helot", "name = 'A'")
        .unit('2', "helot", "name = 'B'")
        .unit('3', "helot", "name = 'C'")
        .begin();
    for (unit, health) in [(1, 12), (2, 3), (3, 6)] {
        colony.strike_down(unit, health);
    }
    colony.run_until(|colony| colony.done("rescue") == 3);
    let told =
        colony.world().colony.log.iter().filter_map(|entry| entry.text.split_once(" has ")).map(|(_, deed)| deed);
    assert_eq!(told.take(3).collect::<Vec<_>>(), ["bound B's wounds.", "bound C's wounds.", "bound A's wounds."]);
    assert_eq!(["A", "B", "C"].map(|name| colony.logged(&format!("carried {name} to"))), [1; 3]);
}

#[test]
fn nobody_sets_out_for_a_patient_that_it_cannot_reach_in_time_while_another_can_be_saved() {
    let mut colony = Colony::drawn(&format!("1{}h{}2", ".".repeat(100), ".".repeat(60)))
        .unit('1', "helot", "")
        .unit('2', "helot", "")
        .begin();
    colony.strike_down(1, 1);
    colony.strike_down(2, 2);
    colony.run(2 * HOUR);
    assert_eq!((colony.deaths(), colony.logged("has bound"), colony.logged("bled to death")), (1, 1, 1));
}

#[test]
fn the_downed_have_the_infirmary_before_those_who_can_walk() {
    let drawn = Colony::drawn(
        "1......2......h... 3......... ..................".replace("3.........", "3.................").as_str(),
    );
    let drawn = drawn.building('1', "infirmary", "").building('2', "living", "");
    let mut colony = drawn
        .unit('3', "helot", "health = 40")
        .unit('3', "helot", "health = 40")
        .unit('h', "helot", "")
        .unit('h', "helot", "")
        .begin();
    colony.run_until(|colony| colony.is_in(1, '1') && colony.is_in(2, '1'));
    colony.strike_down(3, 13);
    colony.strike_down(4, 13);
    colony.run(HOUR);
    assert!(colony.is_in(3, '1') && colony.is_in(4, '1'));
    assert!(colony.doing(1) != "healing" && colony.doing(2) != "healing");
}

#[test]
fn more_people_than_the_air_is_made_for_are_warned_and_live() {
    let mut colony = Colony::hall("08:00")
        .modded("building.oxygen.air = 1")
        .unit('0', "helot", "")
        .unit('0', "helot", "")
        .unit('0', "helot", "")
        .begin();
    colony.run(2 * DAY);
    assert!(colony.deaths() == 0 && colony.logged("Air is made for 1, and the crew is 3") > 0);
}

#[test]
fn the_worst_trouble_heads_the_alerts_and_fills_the_status_bar_with_its_true_cause_and_a_fix() {
    let drawn = Colony::drawn(HALL).living("08:00").with("air").building('1', "oxygen", "").pile('5', WOOD, 4);
    let mut player = Player::at(drawn.unit('0', "helot", "").begin());
    let screen = player.press("<Tab>");
    assert!(screen.lines().next().unwrap().ends_with("No air anywhere: 16h to live"), "{screen}");
    assert!(screen.contains("The room is open at 10,4. f: close the room."), "{screen}");
    assert!(player.press("f<Wait:500>").contains("Air "));
}

#[test]
fn next_alone_leads_through_the_last_breath() {
    let mut player =
        Player::at(Colony::of(scenario(include_str!("../../data/scenarios/last_breath.toml"), &DEFS).unwrap()));
    assert!(player.press("").contains("NEXT Close the room"));
    let screen = player.press("n<Wait:2400>");
    assert!(screen.contains("CREW 4") && screen.contains("Air 100%"), "{screen}");
}

#[test]
fn every_death_has_a_post_mortem_with_its_cause_its_first_warning_and_what_would_have_saved_it() {
    let open_hall =
        Colony::drawn(HALL).living("08:00").with("air").building('1', "oxygen", "").unit('0', "helot", "name = 'Ann'");
    let no_food = Colony::drawn("0.~1").living("08:00").pile('1', "meal", 9).unit('0', "helot", "name = 'Ann'");
    let told = [open_hall, no_food].map(|drawn| {
        let mut colony = drawn.begin();
        colony.run(HOUR);
        colony = colony.reloaded();
        colony.run_until(|colony| colony.deaths() == 1);
        colony.world().colony.annals.iter().find(|line| line.1.starts_with("Post-mortem")).unwrap().1.clone()
    });
    insta::assert_snapshot!(told.join("\n"));
}

/// Runs a colony whose crew has been robbed of its common sense, until the audit objects.
fn objection(mut colony: Colony, meddle: impl Fn(&mut World)) -> String {
    let mut witness = Witness::default();
    for _ in 0..4 * DAY {
        witness.watch(colony.world()).unwrap();
        colony.game.meddle(&meddle);
        colony.game.tick();
        if let Err(fault) = witness.watch(colony.world()) {
            return fault.to_string();
        }
    }
    "none".into()
}

static HEEDLESS: Hooks = Hooks { dangers: &[], ..registry::HOOKS };

#[test]
fn the_audit_fails_on_a_death_beside_a_remedy_and_on_work_that_takes_the_last_one() {
    let heedless = |world: &mut World| world.hooks = &HEEDLESS;
    let mut idle = dead_generator("08:00").pile('5', STONE, 9).unit('0', "helot", "").begin();
    idle.game.meddle(|world| world.hooks = &HEEDLESS);
    idle.game.meddle(|world| world.stir(Stir::Lives));
    idle.interrupt(0);
    assert!(objection(idle, heedless).contains("died for want of air, with Generator"));

    let mut mason = Colony::hall("08:00").pile('6', STONE, 2).unit('5', "helot", "").begin();
    mason.build('9', "wall");
    assert!(objection(mason, heedless).contains("own work has left"));

    let fasting = Colony::drawn("0..1").living("08:00").pile('1', "meal", 9).unit('0', "helot", "").begin();
    let (unit, food) = (fasting.unit(0), DEFS.find("food").unwrap());
    let never_eats = |world: &mut World| {
        if let Some(needs) = world.get_mut::<Needs>(unit) {
            needs.put_off.insert(food, Tick(u64::MAX / 2));
        }
    };
    assert!(objection(fasting, never_eats).contains("died for want of food, with Goods"));
}

/// The hall with a dead generator, and so many steps east of it a 7.
fn long_hall(steps: usize, rock: &str) -> Drawn {
    let row = |start: &str, end: &str| format!("{start}{}{end} ", ".".repeat(steps));
    let map = row("#####....", ".") + &row("#1.2#....", ".") + &row("#0..8....", "7") + &row("#####....", ".");
    let map = map + &row(".........", ".") + &row(&format!(".....{rock}.."), ".").repeat(2);
    let drawn = Colony::drawn(&map).living("08:00").with("air").building('8', "door", "");
    drawn.modded("building.oxygen.picture = ['O']").building('1', "oxygen", "damage = 100")
}

#[test]
fn stone_is_mined_nearby_rather_than_fetched_from_farther_than_there_is_time_for() {
    let mut colony = long_hall(400, "##").pile('7', STONE, 10).needy('0', "air = 20").begin();
    colony.run(8 * HOUR);
    assert_eq!((colony.deaths(), colony.count_at('7')), (0, 10));
}

#[test]
fn of_two_who_could_fetch_the_stone_the_one_goes_who_would_live_to_bring_it() {
    let drawn =
        long_hall(150, "..").modded("building.oxygen.picture = ['O']\nterrain.rock.gather.yields.stone_brick = 0");
    let colony = drawn.pile('7', STONE, 1).needy('0', "air = 9").needy('8', "air = 90").begin();
    assert_eq!(colony.doing(1), "repairing");
}

#[test]
fn air_comes_before_a_far_meal_and_nobody_leaves_a_room_that_is_filling_with_an_empty_mask() {
    let drawn = long_hall(190, "..").pile('7', "meal", 9).pile('2', STONE, 9);
    let mut colony = drawn.needy('0', "food = 10, air = 12").begin();
    colony.run_until(|colony| colony.done("eat") == 1);
    assert_eq!(colony.deaths(), 0);
}

#[test]
fn air_on_another_island_helps_nobody() {
    let map = "#####..~..##### #1..8..~..9.3.# #0.2#..~..#.4.# #####..~..#####";
    let drawn = Colony::drawn(map).modded("building.oxygen.picture = ['O']").living("08:00").with("air");
    let drawn = drawn.building('8', "door", "").building('9', "door", "").building('3', "oxygen", "");
    let drawn = drawn.unit('0', "helot", "").unit('4', "helot", "");
    let mut colony = drawn.clone().building('1', "oxygen", "damage = 100").pile('2', STONE, 1).begin();
    colony.run(HOUR);
    assert!(works(&colony));

    let mut colony = drawn.building('1', "oxygen", "").command('1', "demolish", "").begin();
    colony.run(3 * HOUR);
    assert!(colony.is_built('1'));
}

#[test]
fn a_broken_door_for_which_there_is_no_wood_is_walled_up_with_a_hatch() {
    let mut colony = Colony::hall("08:00").pile('5', STONE, 9).unit('6', "helot", "").begin();
    let door = colony.building_at('8');
    colony.game.meddle(|world| construction::harm(world, door, 100));
    colony.run(HOUR);
    assert!(colony.world().map.is_door(colony.at('8')));
}

#[test]
fn too_little_power_for_the_air_is_told_of_while_the_batteries_still_last() {
    let drawn =
        Colony::hall("08:00").with("power").building('4', "battery", "").pile('5', "metal", 5).pile('6', WOOD, 10);
    let mut colony = drawn.unit('0', "helot", "").begin();
    assert_eq!(colony.alerts()[0], "Air is short of power");
    assert_eq!(colony.fix(colony.world().perils()[0].at), "build: solar panel");
    colony.run_until(|colony| colony.world().perils().is_empty());
    assert_eq!(colony.logged("run out of air"), 0);
}

#[test]
fn a_wall_that_lives_depend_on_does_not_wait_for_the_sites_behind_it() {
    let drawn = Colony::drawn(HALL).living("23:00").with("air").building('1', "oxygen", "").pile('6', STONE, 2);
    let mut colony = drawn.site('8', "wall").site('4', "latrine").unit('5', "helot", "").begin();
    colony.run(HOUR);
    assert!(colony.is_built('8'));
}

#[test]
fn scarce_power_goes_to_the_generator_that_fills_a_room_and_not_to_one_outdoors_or_to_an_idle_turret() {
    let drawn =
        Colony::drawn(&HALL.replace("89", "8.").replacen('.', "9", 1)).living("18:00").with("air").with("power");
    let drawn = drawn
        .modded("building.battery.battery = 25")
        .building('8', "door", "")
        .building('1', "oxygen", "")
        .building('9', "oxygen", "");
    let mut colony = drawn.building('5', "turret", "").building('6', "battery", "").unit('0', "helot", "").begin();
    colony.run(11 * HOUR);
    assert!(colony.world().building(colony.building_at('1')).is_working());
}

#[test]
fn the_last_meal_is_left_for_the_one_who_is_nearest_to_death() {
    let drawn = Colony::drawn(&format!("10{}2", ".".repeat(30))).living("08:00").needy('0', "food = 5");
    let mut colony = drawn.unit('2', "helot", "needs = { food = 0 }\nhealth = 31").begin();
    let (meal, at) = (colony.item("meal"), colony.at('1'));
    colony.game.meddle(|world| world.scatter(Stack { item: meal, count: 1 }, at));
    colony.run_until(|colony| colony.done("eat") == 1);
    assert!(colony.need(1, "food") > 40 && colony.need(0, "food") < 6);
}
