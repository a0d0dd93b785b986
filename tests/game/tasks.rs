use haulstead::sim::{
    Command,
    core::{Standing, WorkPriority},
    map::Pos,
    views,
};

use crate::colony::*;

pub fn prefer(colony: &mut Colony, unit: usize, work: &str, level: i64) {
    let work = colony.world().defs.find(work).unwrap();
    colony.command(Command::Priority(colony.unit(unit), work, WorkPriority::new(level)));
}

#[test]
fn a_helot_walks_five_tiles_a_second_and_slower_through_marsh() {
    let ticks_to_cross = |ground: &str| {
        let mut colony = Colony::drawn(&format!("h{}1.2", ground.repeat(19))).pile('1', WOOD, 1).zone('2').begin();
        colony.run_until(|colony| colony.carried(WOOD) > 0);
        colony.world().now().0 - 1
    };
    assert_eq!((ticks_to_cross("."), ticks_to_cross(",")), (40, 78));
}

#[test]
fn a_units_own_priority_comes_before_urgency_and_distance() {
    let mut colony = Colony::drawn("2.1h............T").pile('1', WOOD, 30).begin();
    prefer(&mut colony, 0, "gather", 1);
    colony.game.apply_all(&[
        Command::Gather(colony.area('T')),
        Command::Zone { area: colony.area('2'), store: Default::default(), into: None },
        Command::Urgent(colony.area('1'), true),
    ]);
    assert_eq!(colony.doing(0), "chopping");
}

#[test]
fn urgency_comes_before_distance() {
    let mut colony = Colony::drawn("Th............#").begin();
    colony.game.apply_all(&[Command::Gather(colony.world().map.bounds()), Command::Urgent(colony.area('#'), true)]);
    assert_eq!(colony.doing(0), "mining");
}

#[test]
fn among_equals_the_nearest_job_is_taken() {
    let mut colony = Colony::drawn("#.......h...T").begin();
    colony.gather_all();
    assert_eq!(colony.doing(0), "chopping");
}

#[test]
fn work_set_to_never_is_left_and_both_sides_say_why() {
    let mut colony = Colony::drawn("h.T").begin();
    prefer(&mut colony, 0, "gather", 0);
    colony.gather_all();
    assert_eq!(colony.stuck(), ["Nobody does Gather work."]);
    assert!(
        views::colonist(colony.world(), colony.unit(0)).ends_with(", idle. Does not do the Gather work that waits.")
    );

    prefer(&mut colony, 0, "gather", 4);
    assert_eq!(colony.doing(0), "chopping");
}

#[test]
fn a_far_job_does_not_starve_behind_a_stream_of_near_ones() {
    let mut colony = Colony::drawn(&format!("*{}h{}", ".".repeat(30), "T".repeat(60))).begin();
    let mut trees = colony.area('T').tiles();
    colony.command(Command::Gather(trees.next().unwrap().into()));
    colony.command(Command::Gather(colony.area('*')));
    while colony.total("ore") == 0 {
        colony.command(Command::Gather(trees.next().expect("the ore comes before the last tree").into()));
        colony.run(40);
    }
    assert!(colony.total(WOOD) >= 50, "the near trees came first");
}

#[test]
fn of_several_idle_units_a_near_one_gets_the_job() {
    let mut colony = Colony::drawn("h..........h...T.........h").begin();
    colony.gather_all();
    assert_eq!([0, 1, 2].map(|unit| colony.doing(unit)), ["idle", "chopping", "idle"]);
}

#[test]
fn a_gatherer_makes_up_a_load_before_it_hauls() {
    let mut colony = Colony::drawn("1..........hTTT").zone('1').begin();
    colony.gather_all();
    colony.run_until_quiet();
    assert_eq!((colony.count_at('1'), colony.done("haul")), (30, 1));
}

#[test]
fn a_suspended_haul_puts_its_load_down_right_there() {
    let mut colony = Colony::drawn("h1....2....3").pile('1', WOOD, 10).zone('3').begin();
    colony.run_until(|colony| colony.position(0) == colony.at('2'));
    prefer(&mut colony, 0, "haul", 0);
    colony.interrupt(0);
    assert_eq!((colony.count_at('2'), colony.available(WOOD), colony.jobs()[0].at), (10, 10, colony.at('2')));
}

#[test]
fn suspended_work_keeps_its_progress() {
    let felled_at = |interruptions| {
        let mut colony = Colony::drawn("hT").begin();
        colony.gather_all();
        for _ in 0..interruptions {
            colony.run(10);
            colony.interrupt(0);
        }
        colony.run_until(|colony| colony.total(WOOD) > 0);
        colony.world().now().0
    };
    assert_eq!(felled_at(3), felled_at(0) + 3, "each interruption costs only the tick of setting to work");
}

#[test]
fn a_suspended_task_goes_to_its_last_worker_first() {
    let mut colony = Colony::drawn("h.........T1").worker('1', &[]).begin();
    colony.gather_all();
    prefer(&mut colony, 1, "gather", 1);
    colony.interrupt(0);
    assert_eq!((colony.doing(0).as_str(), colony.doing(1).as_str()), ("chopping", "idle"));
}

#[test]
fn anyone_may_resume_a_task_whose_worker_is_gone() {
    let mut colony = Colony::drawn("h1.......2.h").pile('1', WOOD, 10).zone('2').begin();
    colony.run(6);
    colony.kill(0);
    colony.run_until_quiet();
    assert_eq!(colony.count_at('2'), 10);
}

#[test]
fn a_running_task_moves_with_its_worker() {
    let mut colony = Colony::drawn("h1.......2").pile('1', WOOD, 10).zone('2').begin();
    colony.run(10);
    assert_eq!((colony.jobs()[0].at, colony.carried(WOOD)), (Pos::new(5, 0), 10));
}

#[test]
fn a_mark_that_nobody_can_reach_is_stuck_until_a_way_opens() {
    let mut colony = Colony::drawn("h.~.T").begin();
    colony.gather_all();
    assert_eq!(colony.look('T'), "Tree. Stuck: Nobody can reach it.");
    colony.terraform('~', "ground");
    colony.run_until_quiet();
    assert_eq!(colony.total(WOOD), 10);
}

#[test]
fn rock_behind_marked_rock_waits_and_is_stuck_only_without_it() {
    let mut colony = Colony::drawn("h.*###").begin();
    colony.gather_all();
    let count = |colony: &Colony, standing| colony.jobs().iter().filter(|job| job.standing == standing).count();
    assert_eq!((count(&colony, Standing::Waiting), count(&colony, Standing::Stuck)), (3, 0));

    colony.command(Command::Cancel(colony.area('*')));
    assert_eq!((count(&colony, Standing::Waiting), count(&colony, Standing::Stuck)), (0, 3));

    colony.gather_all();
    colony.run_until_quiet();
    assert_eq!(colony.total(STONE), 18);
}

#[test]
fn walking_lifts_the_fog_and_rock_blocks_the_view() {
    let mut colony = Colony::drawn(&format!("h{}T#1", ".".repeat(30))).with("fog").begin();
    assert_eq!(colony.look('T'), "Unexplored.");
    colony.command(Command::Gather(colony.area('T')));
    colony.run_until_quiet();
    assert_eq!((colony.look('#').as_str(), colony.look('1').as_str()), ("Rock. Gives 6 stone.", "Unexplored."));
}

#[test]
fn a_crowd_sets_out_over_several_ticks_and_a_save_in_between_changes_nothing() {
    let row = format!("{}{}TTTTTTTTTTTTTTTTTTTT", "h".repeat(20), ".".repeat(560));
    let mut colony = Colony::drawn(&[&*row; 10].join(" ")).begin();
    colony.gather_all();
    let walking = |colony: &Colony| {
        (0..200).filter(|&unit| colony.world().body(colony.unit(unit)).route.next().is_some()).count()
    };
    colony.run(1);
    assert!((100..200).contains(&walking(&colony)), "{}", walking(&colony));
    let mut resumed = colony.reloaded();
    colony.run(1);
    resumed.run(1);
    assert_eq!((walking(&colony), colony.hash()), (200, resumed.hash()));
}
