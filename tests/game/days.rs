use std::collections::BTreeMap;

use haulstead::{
    scenario,
    sim::{
        Command, audit,
        people::{needs, relief},
        views,
    },
};

use crate::{colony::*, needs::camp};

fn state(colony: &Colony, unit: usize) -> &str {
    views::day_state(colony.world(), colony.unit(unit))
}

/// Each change of day state over one day.
fn day_of(drawn: Drawn, kind: &str) -> String {
    let mut colony = drawn.with("timetable").unit('0', kind, "").begin();
    let mut changes = Vec::new();
    for _ in 0..DAY {
        let before = state(&colony, 0).to_owned();
        colony.run(1);
        changes.extend((state(&colony, 0) != before).then(|| format!("{} {}", colony.time(), state(&colony, 0))));
    }
    changes.sort();
    changes.join(", ")
}

#[test]
fn each_type_has_its_own_day() {
    let day = |kind| day_of(Colony::drawn("0"), kind);
    assert_eq!(day("helot"), "06:00 breakfast, 07:00 work, 17:00 eat, 18:00 relax, 22:00 sleep");
    assert_eq!(day("engineer"), "07:00 breakfast, 08:00 work, 18:00 eat, 19:00 relax, 23:00 sleep");
    assert_eq!(day("warden"), "05:00 eat, 06:00 sleep, 14:00 breakfast, 15:00 relax, 19:00 work");
    assert_eq!(day("captain"), "06:00 breakfast, 07:00 work, 17:00 eat, 18:00 relax, 23:00 sleep");
}

#[test]
fn a_shorter_cycle_repeats_until_the_unit_wakes() {
    let day = day_of(Colony::drawn("0").modded("unit.helot.day.work.lasts = '6h'"), "helot");
    assert_eq!(day, "02:00 breakfast, 03:00 work, 06:00 breakfast, 07:00 work, 13:00 eat, 14:00 relax, 18:00 sleep");
}

#[test]
fn painted_hours_lie_over_the_cycle_for_those_who_were_painted() {
    let mut colony = camp("17:30").unit('0', "helot", "").unit('0', "helot", "").command('T', "gather", "").begin();
    colony.command(Command::Paint(vec![colony.unit(1)], 18, Some("work".into())));
    colony.run_to("18:10");
    assert_eq!(
        [0, 1].map(|unit| (state(&colony, unit), colony.doing(unit) == "chopping")),
        [("relax", false), ("work", true)]
    );
    colony.command(Command::Paint(vec![colony.unit(1)], 18, None));
    assert_eq!(colony.doing(1), "idle");
}

#[test]
fn a_state_is_spent_in_the_nearest_building_with_a_place_and_something_to_do() {
    let drawn = camp("06:00").modded("building.canteen.places = 1").building('1', "canteen", "");
    let drawn =
        drawn.building('2', "canteen", "stock = { meal = 20 }").building('3', "canteen", "stock = { meal = 20 }");
    let mut colony = drawn.unit('0', "helot", "").unit('0', "helot", "").begin();
    colony.run_to("06:59");
    assert!(colony.is_in(0, '2') && colony.is_in(1, '3'));
}

#[test]
fn residents_use_their_own_home_although_another_is_nearer() {
    let drawn = camp("16:00").building('1', "living", "").building('4', "living", "").unit('0', "helot", "");
    let mut colony = drawn.command('T', "gather", "").begin();
    colony.run_to("17:00");
    assert!(colony.position(0).x > 20);
    colony.run_to("23:00");
    assert!(colony.is_in(0, '1') && colony.thinks(0, "Slept in own bed"));
}

#[test]
fn shifts_are_taken_only_at_the_buildings_of_the_state() {
    let mut colony = camp("09:00").building('1', "quarry", "").unit('0', "engineer", "").begin();
    colony.run(HOUR);
    assert_eq!(colony.stuck(), ["Nobody in the crew is of a type that works here."]);
}

#[test]
fn with_nothing_to_do_a_colonist_strolls_and_still_answers_the_board_at_once() {
    let mut colony = camp("09:00").building('2', "elevator", "").unit('0', "helot", "").begin();
    colony.run_until(|colony| colony.position(0) != colony.at('0'));
    assert_eq!((colony.doing(0).as_str(), state(&colony, 0)), ("idle", "work"));
    colony.gather_all();
    assert_eq!(colony.doing(0), "chopping");
}

fn long_haul() -> Drawn {
    Colony::drawn(&format!("01{}3.2", ".".repeat(60))).pile('1', STONE, 20).zone('2').unit('0', "helot", "")
}

#[test]
fn a_load_lies_where_work_ended_and_is_carried_on_in_the_morning() {
    let mut colony = long_haul().living("16:45").begin();
    colony.run_to("17:01");
    let piles = colony.world().piles();
    assert_eq!((piles.len(), piles[0].0, colony.available(STONE)), (1, colony.position(0), 20));
    assert!((25..35).contains(&piles[0].0.x));
    colony.run_to("06:59");
    assert_eq!(colony.world().piles(), piles);
    colony.run_to("08:00");
    assert_eq!(colony.count_at('2'), 20);
}

#[test]
fn a_load_dropped_for_the_night_can_be_used_by_others() {
    let mut colony = long_haul().living("16:45").unit('3', "warden", "work = ['build']").begin();
    colony.run_to("17:01");
    colony.build('3', "road");
    colony.run_to("23:00");
    assert_eq!((colony.is_built('3'), colony.total(STONE)), (true, 19));
    colony.run_to("08:00");
    assert_eq!(colony.count_at('2'), 19);
}

#[test]
fn a_delivery_within_ten_steps_is_finished_first() {
    let mut colony = long_haul().living("16:31").begin();
    colony.run_to("17:00");
    assert_eq!(colony.carried(STONE), 20);
    colony.run_to("17:10");
    assert_eq!(colony.count_at('2'), 20);
}

#[test]
fn a_meal_that_was_set_out_for_is_finished_although_work_begins() {
    let mut colony = camp("06:55").pile('4', "meal", 1).needy('0', "food = 60").command('T', "gather", "").begin();
    colony.run_until(|colony| colony.doing(0) == "chopping");
    assert_eq!(colony.done("eat"), 1);
}

#[test]
fn thirty_colonists_live_twenty_days_with_no_death_no_urgent_need_and_no_flitting() {
    let mut game = scenario::load("village".as_ref(), &DEFS).unwrap();
    // When each colonist set out on the job that it has.
    let (mut begun, mut dropped_at_once, mut jobs) = (BTreeMap::new(), 0, 0);
    for _ in 0..20 * DAY {
        game.tick();
        let (world, now) = (game.world(), game.world().now().0);
        if now % u64::from(HOUR) == 0 {
            audit::full(world).unwrap();
        }
        for &id in &world.crew().roster {
            assert!(relief::urgent_in_hand(world, id).is_none(), "{} at tick {now}", views::colonist(world, id));
            assert!(now % 10 > 0 || needs::most_urgent(world, id).is_none());
            let job = world.unit(id).task.filter(|&task| world.task(task).job.is_some());
            if begun.get(&id).map(|&(old, _)| old) != job {
                // A job that outlives its worker's going was dropped, and not finished.
                let is_flit = |(old, since)| world.find(old).is_some() && now - since < 10 && job.is_some();
                dropped_at_once += u32::from(begun.remove(&id).is_some_and(is_flit));
                jobs += u32::from(job.is_some());
                begun.extend(job.map(|job| (id, (job, now))));
            }
        }
    }
    assert_eq!(game.world().crew().roster.len(), 30);
    assert!(
        jobs > 1000 && dropped_at_once * 100 < jobs,
        "{dropped_at_once} of {jobs} jobs were dropped at once for another"
    );
}

#[test]
fn a_stroller_is_found_where_it_is_after_the_way_back_or_its_starting_point_has_closed() {
    for closed in ["1", "3450"] {
        let drawn = Colony::drawn("340.1.....2...T ##5############").living("09:00").building('2', "elevator", "");
        let mut colony = drawn.unit('3', "helot", "").begin();
        colony.run_until(|colony| colony.position(0).x > 5);
        closed.chars().for_each(|tile| colony.terraform(tile, "water"));
        colony.command(Command::Gather(colony.area('T')));
        assert_eq!(colony.doing(0), "chopping");
    }
}
