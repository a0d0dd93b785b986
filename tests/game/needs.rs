use haulstead::sim::{
    Command,
    core::{Outcome, Urgency},
    people::{mind, skills},
    views,
};

use crate::colony::*;

const CAMP: &str = "1.......2.......3.......4.......
                    ................................
                    ................................
                    0...5...6.................TTTTTT";

pub fn camp(start: &'static str) -> Drawn {
    Colony::drawn(CAMP).living(start)
}

fn canteen(drawn: Drawn) -> Drawn {
    drawn.building('1', "canteen", "stock = { meal = 20 }")
}

fn queue(colony: &Colony) -> Vec<(String, Urgency, &'static str)> {
    views::queue(colony.world(), colony.unit(0))
        .into_iter()
        .map(|line| (line.what, line.rank.urgency, line.rank.category.name()))
        .collect()
}

#[test]
fn a_need_is_queued_as_a_want_then_a_need_then_urgent_in_any_hours() {
    let queued = |level| queue(&camp("09:00").needy('0', &format!("food = {level}")).begin());
    let eat = |rank, category| vec![("Eat".to_owned(), rank, category)];
    assert_eq!(
        [80, 60, 30, 5].map(queued),
        [vec![], eat(Urgency::Want, "free time"), eat(Urgency::Need, "free time"), eat(Urgency::Urgent, "any")]
    );
}

#[test]
fn nobody_leaves_work_at_noon_for_a_snack_or_the_latrine() {
    let drawn = canteen(camp("14:00")).building('2', "latrine", "").building('3', "farm", "");
    let mut colony = drawn.needy('0', "food = 34, bladder = 29").begin();
    colony.run_to("16:59");
    assert_eq!((colony.total("meal"), colony.need(0, "bladder") < 29), (20, true));
    colony.run_to("17:50");
    assert_eq!((colony.total("meal"), colony.need(0, "bladder") > 90), (19, true));
}

#[test]
fn priority_and_then_weight_decide_the_order() {
    let first = |needs| canteen(camp("18:00")).building('2', "latrine", "").needy('0', needs).begin().doing(0);
    assert_eq!(first("food = 50, bladder = 50"), "off to eat");
    assert_eq!(first("food = 50, bladder = 20"), "off to latrine");
}

#[test]
fn an_urgent_need_interrupts_work_at_once_and_the_work_is_taken_up_again() {
    let drawn = canteen(camp("09:00")).modded("building.quarry.drains.food = 2000").building('2', "quarry", "");
    let mut colony = drawn.needy('0', "food = 45").begin();
    colony.run_until(|colony| colony.need(0, "food") < 12);
    assert_eq!((colony.doing(0).as_str(), colony.made(STONE)), ("off to eat", 0));
    colony.run_until(|colony| colony.doing(0) == "quarrying");
}

#[test]
fn a_starving_colony_still_works_for_food() {
    let drawn = camp("08:00").building('1', "kitchen", "").pile('5', "grain", 5);
    let mut colony = drawn.needy('0', "food = 3").begin();
    colony.run_until(|colony| colony.done("eat") == 1);
    assert!(colony.time().as_str() < "10:00" && colony.logged("is starving") == 1);
}

#[test]
fn someone_nearly_starving_eats_before_a_far_job_and_does_not_turn_back() {
    let drawn = Colony::drawn(&format!("1.0{}T", ".".repeat(80))).living("09:00").pile('1', "meal", 5);
    let mut colony = drawn.needy('0', "food = 14").command('T', "gather", "").begin();
    while colony.done("eat") == 0 {
        assert!(colony.position(0).x <= 2);
        colony.run(1);
    }
    colony.run_until(|colony| colony.total(WOOD) > 0);
    assert_eq!(colony.done("eat"), 1);
}

#[test]
fn the_only_food_is_eaten_although_it_is_liked_least() {
    let mut colony = camp("18:00").pile('5', "apple", 10).needy('0', "food = 40").begin();
    colony.run(HOUR);
    assert_eq!((colony.total("apple"), colony.need(0, "food") > 90), (6, true));
}

#[test]
fn better_food_and_a_table_are_worth_a_few_steps() {
    let mut colony = camp("18:00")
        .building('3', "canteen", "stock = { meal = 5 }")
        .pile('5', "apple", 10)
        .needy('0', "food = 45")
        .begin();
    colony.run_until(|colony| colony.done("eat") == 1);
    assert!(colony.is_in(0, '3') && colony.thinks(0, "Ate at a table") && colony.thinks(0, "Had a cooked meal"));
}

#[test]
fn with_no_canteen_a_colonist_eats_from_a_stock_its_load_or_a_tree_and_dislikes_it() {
    let from_stock = camp("18:00").pile('5', "meal", 1).needy('0', "food = 45");
    let from_tree = Colony::drawn("0....Y").living("18:00").needy('0', "food = 45");
    let far = format!("01{}2", ".".repeat(60));
    let from_load =
        Colony::drawn(&far).living("09:00").modded("need.food.lasts = '30m'").pile('1', "meal", 5).zone('2');
    for drawn in [from_stock, from_tree, from_load.unit('0', "helot", "")] {
        let mut colony = drawn.begin();
        colony.run_until(|colony| colony.done("eat") == 1);
        assert!(colony.thinks(0, "Ate without a canteen"));
    }
}

#[test]
fn with_no_bed_a_colonist_sleeps_on_the_ground_and_dislikes_it() {
    let mut colony = camp("22:00").needy('0', "rest = 40").begin();
    colony.run_to("05:00");
    assert!(colony.need(0, "rest") > 95 && colony.thinks(0, "Slept on the ground"));
}

#[test]
fn a_need_with_no_place_is_put_off_while_the_colonist_does_something_else() {
    let mut colony = canteen(camp("18:00")).needy('0', "fun = 20, food = 60").begin();
    colony.run_until(|colony| colony.done("eat") == 1);
    colony.run(5);
    assert!(views::colonist(colony.world(), colony.unit(0)).ends_with("Fun at 20: There is no bar."));
}

#[test]
fn places_are_claimed_so_that_the_rest_wait_their_turn() {
    let drawn = (0..5).fold(camp("18:00").building('4', "latrine", ""), |drawn, _| drawn.needy('0', "bladder = 50"));
    let mut colony = drawn.begin();
    assert_eq!((0..5).filter(|&unit| colony.doing(unit).contains("latrine")).count(), 2);
    colony.run(2 * HOUR);
    assert!((0..5).all(|unit| colony.need(unit, "bladder") > 85));
}

#[test]
fn when_the_way_fails_another_place_is_found() {
    let drawn = Colony::drawn("1....2.....0..............3...")
        .living("18:00")
        .building('1', "latrine", "")
        .building('3', "latrine", "");
    let mut colony = drawn.needy('0', "bladder = 50").begin();
    colony.terraform('2', "water");
    colony.run_until(|colony| colony.need(0, "bladder") > 90);
    assert!(colony.is_in(0, '3'));
}

#[test]
fn work_drains_needs_as_the_building_says() {
    let rest_after = |kind| {
        let mut colony =
            camp("08:00").modded("rules.output_holds = 500").building('1', kind, "").unit('0', "helot", "").begin();
        colony.run_to("16:00");
        colony.need(0, "rest")
    };
    assert_eq!((rest_after("farm"), rest_after("quarry")), (70, 65));
}

const GLOOM: &str = "trait.gloomy.morale = -45";

#[test]
fn morale_is_the_sum_of_named_thoughts() {
    let colony = camp("09:00").unit('0', "helot", "traits = ['cheerful']\nneeds = { food = 30, fun = 10 }").begin();
    assert_eq!(
        Vec::from_iter(mind::thoughts(colony.world(), colony.unit(0)).iter().map(ToString::to_string)),
        ["Cheerful +8", "Bored -6", "Hungry -4"]
    );
    assert_eq!(mind::morale(colony.world(), colony.unit(0)), 48);
}

#[test]
fn low_morale_turns_work_into_free_time_except_for_getting_food_in_a_famine() {
    let gathered = |meals| {
        let drawn = Colony::drawn("0.T.Y.1").living("08:00").modded(GLOOM).pile('1', "meal", meals);
        let mut colony =
            drawn.unit('0', "helot", "traits = ['gloomy']").unit('0', "helot", "traits = ['gloomy']").begin();
        colony.gather_all();
        colony.run(HOUR);
        assert!(views::colonist(colony.world(), colony.unit(0)).contains("Will not work with morale at 5"));
        (colony.total(WOOD), colony.total("apple"))
    };
    assert_eq!((gathered(9), gathered(1)), ((0, 0), (0, 12)));
}

#[test]
fn someone_who_stays_miserable_walks_to_the_elevator_and_leaves() {
    let drawn = canteen(camp("08:00")).modded("trait.gloomy.morale = -90").building('4', "elevator", "");
    let mut colony = drawn.unit('0', "helot", "traits = ['gloomy']").unit('0', "helot", "").begin();
    colony.run_until(|colony| views::day_state(colony.world(), colony.unit(0)) == "go_underground");
    assert_eq!(colony.world().colony.clock.day(), 3);
    colony.run(HOUR);
    assert_eq!((colony.world().crew().roster.len(), colony.logged("gone back underground")), (1, 1));
}

#[test]
fn someone_dismissed_leaves_their_load_and_goes_unless_asked_to_stay() {
    let drawn = camp("08:00").building('4', "elevator", "").pile('5', WOOD, 9).zone('3');
    let mut colony = drawn.unit('0', "helot", "").worker('0', &[]).begin();
    colony.run_until(|colony| colony.carried(WOOD) > 0);
    colony.command(Command::Dismiss(colony.unit(0), true));
    assert_eq!((colony.doing(0).as_str(), colony.available(WOOD)), ("leaving", 9));
    colony.command(Command::Dismiss(colony.unit(0), false));
    colony.run_until(|colony| colony.count_at('3') == 9);
}

#[test]
fn a_newcomer_rides_up_when_there_is_a_free_bed_and_morale_is_good() {
    let crew_at_one = |beds: bool, temper| {
        let drawn = camp("11:00").with("events").building('4', "elevator", "").unit(
            '0',
            "helot",
            &format!("traits = ['{temper}']"),
        );
        let mut colony = if beds { drawn.building('2', "living", "") } else { drawn }.begin();
        colony.run_to("13:00");
        colony.world().crew().roster.len()
    };
    assert_eq!([crew_at_one(true, "cheerful"), crew_at_one(false, "cheerful"), crew_at_one(true, "gloomy")], [2, 1, 1]);
}

#[test]
fn with_no_food_a_colonist_starves_and_with_nobody_left_the_colony_is_lost() {
    let mut colony = camp("08:00").needy('0', "food = 0").needy('0', "food = 50").begin();
    let first = colony.world().unit(colony.unit(0)).name.clone();
    colony.run_until(|colony| colony.world().crew().roster.len() == 1);
    assert!(colony.world().colony.clock.day() == 3 && colony.thinks(0, &format!("{first} died")));
    colony.run_until(|colony| colony.world().colony.outcome == Outcome::Lost);
    assert_eq!(colony.logged("has died, starving"), 2);
}

#[test]
fn traits_and_practice_change_how_fast_work_goes() {
    let felled_at = |traits: &str| {
        let mut colony =
            Colony::drawn("0T").unit('0', "helot", &format!("traits = [{traits}]")).command('T', "gather", "").begin();
        colony.run_until(|colony| colony.total(WOOD) > 0);
        colony.world().now().0
    };
    assert_eq!(["'diligent'", "", "'dreamy'"].map(felled_at), [35, 41, 48]);

    let mut colony = Colony::drawn(&format!("h{}", "T".repeat(50))).begin();
    colony.gather_all();
    colony.run_until_quiet();
    assert_eq!(skills::level(colony.world(), colony.unit(0), DEFS.find("gather").unwrap()), 1);
}

#[test]
fn with_no_job_a_colonist_sees_to_a_need_in_work_hours_but_not_to_a_want() {
    let meals_left = |food| {
        let mut colony = canteen(camp("12:00")).needy('0', &format!("food = {food}")).begin();
        colony.run(HOUR);
        colony.total("meal")
    };
    assert_eq!([60, 30].map(meals_left), [20, 19]);
}

#[test]
fn nobody_beds_down_inside_a_building_that_is_for_something_else() {
    let mut colony = camp("23:00").building('2', "latrine", "").unit('2', "helot", "").begin();
    colony.run(20);
    assert_eq!((colony.doing(0).as_str(), colony.is_in(0, '2')), ("sleeping", false));
}
