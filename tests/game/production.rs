use haulstead::{
    scenario,
    sim::{Command, core::Standing, views},
};

use crate::{colony::*, tasks::prefer};

const YARD: &str = "1.......2.......3.......4.......
                    ................................
                    ................................
                    0...5.........................6.";

fn yard() -> Drawn {
    Colony::drawn(YARD)
}

fn state(colony: &Colony, at: char) -> String {
    views::building_state(colony.world(), colony.building_at(at))
}

#[test]
fn a_place_is_reserved_on_setting_out_and_freed_on_leaving() {
    let mut colony =
        yard().building('4', "kitchen", "stock = { grain = 30 }").worker('0', &["cook"]).worker('5', &["cook"]).begin();
    let places = |colony: &Colony| colony.world().ledger().places_in(colony.building_at('4')).count();
    assert_eq!((places(&colony), colony.doing(0).as_str()), (1, "idle"));

    let kitchen = colony.world().building(colony.building_at('4')).area;
    colony.run_until(|colony| kitchen.contains(colony.position(1)));
    colony.command(Command::StaffLimit(colony.at('4'), 0));
    assert_eq!((places(&colony), state(&colony, '4').as_str()), (0, "Its staff limit is 0."));
}

#[test]
fn output_follows_the_number_of_workers() {
    let stone_from = |staff| {
        let drawn = yard().building('1', "quarry", "").worker('0', &["dig"]).worker('0', &["dig"]);
        let mut colony = drawn.command('1', "staff", &format!("count = {staff}")).begin();
        colony.run(100 + HOUR);
        colony.made(STONE)
    };
    assert_eq!((stone_from(1), stone_from(2)), (8, 16));
}

#[test]
fn a_damaged_building_works_slower_and_a_worn_out_one_not_at_all() {
    let stone_at = |damage| {
        let mut colony = yard().building('1', "quarry", &format!("damage = {damage}")).worker('0', &["dig"]).begin();
        colony.run(3 * HOUR + 50);
        colony.made(STONE)
    };
    assert_eq!([0, 80, 100].map(stone_at), [24, 12, 0]);
}

#[test]
fn wear_comes_only_from_producing_and_in_proportion_to_the_staff() {
    let damage_with = |staff| {
        let drawn = yard()
            .modded("building.quarry.wear = 10")
            .building('1', "quarry", "")
            .worker('0', &["dig"])
            .worker('0', &["dig"]);
        let mut colony = drawn.command('1', "staff", &format!("count = {staff}")).begin();
        colony.run(HOUR + 50);
        colony.damage('1')
    };
    assert_eq!([0, 1, 2].map(damage_with), [0, 10, 20]);
}

#[test]
fn a_producer_stops_and_says_why_when_its_input_is_empty() {
    let mut colony =
        yard().building('1', "smelter", "stock = { ore = 7 }").worker('0', &["craft"]).worker('0', &["craft"]).begin();
    colony.run_until_quiet();
    assert_eq!((colony.total("metal"), colony.total("ore")), (4, 1));
    assert!(state(&colony, '1').starts_with("Stuck: Needs 3 ore"), "{}", state(&colony, '1'));
}

#[test]
fn a_full_producer_stops_until_ordinary_haulers_have_emptied_it() {
    let mut colony = yard().building('1', "quarry", "").worker('0', &["dig"]).worker('5', &["haul"]).begin();
    colony.run_until_quiet();
    assert!(state(&colony, '1').contains("output is full"));

    colony.zone('6');
    colony.run_until(|colony| colony.count_at('6') == 32);
    colony.run_until(|colony| colony.made(STONE) > 32);
}

#[test]
fn a_producer_rests_while_its_target_is_met() {
    let mut colony = yard().building('1', "quarry", "").worker('0', &["dig", "build"]).begin();
    colony.command(Command::Target(colony.item(STONE), 8));
    colony.run_until_quiet();
    assert_eq!(colony.total(STONE), 8);
    assert!(state(&colony, '1').starts_with("The target of 8 stone is met."));

    colony.build('6', "wall");
    colony.run_until_quiet();
    assert_eq!((colony.is_built('6'), colony.total(STONE)), (true, 10));
}

#[test]
fn a_target_has_the_nearest_trees_gathered_and_no_more() {
    let mut colony = Colony::drawn("1.h.TTTTTT").begin();
    colony.command(Command::Target(colony.item(WOOD), 20));
    colony.run(3 * HOUR);
    assert_eq!(colony.total(WOOD), 20);

    colony.build('1', "door");
    colony.run(3 * HOUR);
    assert_eq!(colony.total(WOOD), 26);
}

#[test]
fn a_porter_brings_fifteen_from_the_fullest_producer_and_comes_back() {
    let drawn = yard().building('1', "storage", "").building('2', "quarry", "stock = { stone_brick = 5 }");
    let mut colony = drawn.building('3', "quarry", "stock = { stone_brick = 25 }").worker('0', &["porter"]).begin();
    colony.run_until(|colony| colony.held('1', STONE) > 0);
    assert_eq!(['1', '2', '3'].map(|at| colony.held(at, STONE)), [15, 5, 10]);
    colony.run_until_quiet();
    assert!(colony.world().building(colony.building_at('1')).area.contains(colony.position(0)));
}

#[test]
fn nobody_but_a_buildings_own_staff_runs_its_errands() {
    let drawn =
        yard().building('1', "storage", "").building('2', "quarry", "stock = { stone_brick = 20 }\ndamage = 50");
    let mut colony = drawn
        .building('3', "maintenance", "stock = { stone_brick = 10 }")
        .worker('0', &["haul", "build", "gather"])
        .begin();
    colony.run(2 * HOUR);
    assert_eq!((colony.held('2', STONE), colony.damage('2')), (20, 50));
}

#[test]
fn maintenance_mends_the_most_damaged_for_its_distance_first() {
    let drawn =
        yard().building('1', "maintenance", "stock = { stone_brick = 10 }").building('2', "kitchen", "damage = 20");
    let mut colony = drawn.building('3', "kitchen", "damage = 70").worker('0', &["repair"]).begin();
    colony.run_until(|colony| colony.done("repair") == 1);
    assert_eq!((colony.damage('2'), colony.damage('3'), colony.total(STONE)), (20, 0, 3));
}

#[test]
fn a_colony_with_everything_worn_out_and_no_stone_recovers() {
    let drawn = Colony::drawn("1.......2....# .......h.....#").building('1', "quarry", "damage = 100");
    let mut colony = drawn.building('2', "maintenance", "damage = 100").begin();
    colony.run_until_quiet();
    colony.gather_all();
    colony.run_until(|colony| colony.made(STONE) > 12);
}

#[test]
fn six_workplaces_leave_someone_to_haul_and_build() {
    let picture = "1.....2.....3.....4.....5.....6.....
                   ....................................
                   hhhhhh...7....88..................99";
    let drawn = "123456".chars().fold(Colony::drawn(picture), |drawn, at| drawn.building(at, "quarry", ""));
    let mut colony = drawn.pile('7', WOOD, 80).begin();
    colony.run(10);
    colony.zone('8');
    colony.build('9', "door");
    colony.run(3 * HOUR);
    assert!(colony.is_built('9'));
    assert!(colony.count_at('8') >= 72);
    assert!(colony.made(STONE) > 60, "the quarries went on meanwhile");
}

#[test]
fn top_priority_cooking_is_finished_before_distant_trees_with_no_flitting() {
    let drawn = Colony::drawn(&format!("1...2{0}TT ....h{0}..", ".".repeat(40))).building('1', "kitchen", "");
    let mut colony = drawn.pile('2', "grain", 50).begin();
    prefer(&mut colony, 0, "cook", 1);
    colony.gather_all();
    while colony.made("meal") < 30 {
        assert_ne!(colony.doing(0), "chopping");
        colony.run(1);
    }
    colony.run_until(|colony| colony.total(WOOD) == 20);
}

#[test]
fn an_interrupted_recipe_is_taken_up_again_after_a_save() {
    let mut colony = yard().building('1', "kitchen", "stock = { grain = 5 }").worker('0', &["cook"]).begin();
    colony.run(100);
    prefer(&mut colony, 0, "cook", 0);
    colony.interrupt(0);
    let mut colony = colony.reloaded();
    prefer(&mut colony, 0, "cook", 1);
    colony.run(40);
    assert_eq!(colony.total("meal"), 3);
}

#[test]
fn a_new_producer_needs_only_toml() {
    let still = "[recipe.cider]\ndoing = 'brewing'\ninputs = { apple = 4 }\noutputs = { medicine = 1 }\ncycle = '10m'\n\
                 [building.still]\nextends = 'kitchen'\nname = 'Still'\nrecipe = 'cider'";
    let mut colony =
        yard().modded(still).building('1', "still", "").pile('5', "apple", 9).unit('0', "helot", "").begin();
    colony.run_until_quiet();
    assert_eq!((colony.total("medicine"), colony.total("apple")), (2, 1));
}

/// The audit also proves, at every tick, that nobody idles beside work that they could do.
#[test]
fn the_foundry_turns_ore_into_parts_for_ten_days_unattended() {
    let mut colony = Colony::of(scenario::load("foundry".as_ref(), &DEFS).unwrap());
    let mut parts = 0;
    for day in 1..=10 {
        colony.run(DAY);
        assert!(colony.made("parts") > parts, "no parts on day {day}");
        parts = colony.made("parts");
    }
    assert!(colony.done("repair") > 0);
    assert!(
        !colony.jobs().iter().any(|job| job.standing == Standing::Stuck && job.why.as_ref().unwrap().contains("Worn"))
    );
}
