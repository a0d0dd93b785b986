use haulstead::sim::{
    Command,
    core::{
        OrderResult::{self, *},
        Refusal,
    },
    orders::record::Orders,
};

use crate::colony::*;

impl Colony {
    /// `Running`, or the refusal.
    pub fn order(&mut self, kind: &str, at: char, unit: Option<&str>) -> OrderResult {
        let given = self.game.apply(&Command::order(kind, self.at(at), unit.map(String::from)));
        self.audit();
        match given {
            Ok(_) => Running,
            Err(Refusal::Order(result, _)) => result,
            Err(other) => panic!("{other}"),
        }
    }

    pub fn results(&self) -> Vec<OrderResult> {
        self.world().part::<Orders>().events().iter().map(|event| event.result).collect()
    }

    pub fn stage(&self) -> Option<&str> {
        self.world().part::<Orders>().running.values().next()?.event.stage.as_deref()
    }

    /// Runs on, and checks that the one order given has ended exactly once.
    #[track_caller]
    fn ending(&mut self) -> OrderResult {
        self.run_until(|colony| colony.stage().is_none());
        self.run(200);
        assert_eq!((self.results().len(), self.logged("'s order to")), (1, 1));
        self.results()[0]
    }
}

fn ada(drawn: Drawn, fields: &str) -> Drawn {
    drawn.unit('0', "helot", &format!("name = 'Ada'\n{fields}"))
}

fn orchard() -> Drawn {
    ada(Colony::drawn("0....Y....1....2..3"), "").zone('2')
}

#[test]
fn harvest_picks_a_tree_and_then_makes_the_nearest_store_its_station() {
    let mut colony = orchard().zone('3').begin();
    colony.order("harvest", 'Y', None);
    assert_eq!(colony.stage(), Some("pick"));
    colony.run_until(|colony| colony.stage() == Some("store"));
    assert_eq!((colony.ending(), colony.count_at('2')), (Done, 12));
}

#[test]
fn harvest_stops_when_the_hands_are_full() {
    let mut colony = orchard().modded("unit.helot.carry = 5").begin();
    colony.order("harvest", 'Y', None);
    colony.run_until(|colony| colony.stage().is_none());
    assert_eq!((colony.count_at('2'), colony.total("apple")), (5, 12));
}

#[test]
fn only_the_loss_of_the_current_station_matters() {
    let felled_during = |stage| {
        let mut colony = orchard().begin();
        colony.order("harvest", 'Y', None);
        colony.run_until(|colony| colony.stage() == Some(stage));
        colony.terraform('Y', "ground");
        colony.ending()
    };
    assert_eq!(["pick", "store"].map(felled_during), [StationGone, Done]);
}

#[test]
fn a_lost_store_is_answered_with_another_and_with_none_the_load_is_put_down() {
    for (drawn, result, stored) in [(orchard().zone('3'), Done, 12), (orchard(), StationGone, 0)] {
        let mut colony = drawn.begin();
        colony.order("harvest", 'Y', None);
        colony.run_until(|colony| colony.stage() == Some("store"));
        colony.command(Command::Unzone(colony.area('2')));
        assert_eq!((colony.ending(), colony.count_at('3'), colony.available("apple")), (result, stored, 12));
    }
}

#[test]
fn a_cancelled_order_leaves_its_load_to_an_ordinary_haul() {
    let mut colony = orchard().begin();
    colony.order("harvest", 'Y', None);
    colony.run_until(|colony| colony.stage() == Some("store"));
    colony.command(Command::Cancel(colony.area('Y')));
    assert_eq!((colony.ending(), colony.count_at('2'), colony.done("haul")), (Cancelled, 12, 1));
    assert_eq!(colony.logged("Ada's order to harvest the apple tree at 5,0: cancelled (stage: store)."), 1);
}

#[test]
fn an_order_whose_way_is_cut_ends_as_unreachable() {
    let mut colony = orchard().begin();
    colony.order("go_to", '3', None);
    colony.terraform('1', "water");
    assert_eq!(colony.ending(), Unreachable);
}

#[test]
fn an_order_whose_worker_dies_says_so() {
    let mut colony = orchard().worker('3', &[]).begin();
    colony.order("harvest", 'Y', Some("Ada"));
    colony.kill(0);
    assert_eq!(colony.ending(), WorkerGone);
}

fn long_walk(start: &'static str, fields: &str) -> Colony {
    let drawn = Colony::drawn(&format!("10{}2", ".".repeat(150))).living(start).pile('1', "meal", 5);
    let mut colony = ada(drawn, fields).begin();
    colony.order("go_to", '2', None);
    colony
}

#[test]
fn the_timetable_and_wants_do_not_break_an_order() {
    assert_eq!(long_walk("16:50", "needs = { food = 30 }").ending(), Done);
}

#[test]
fn an_urgent_need_ends_an_order_as_failed() {
    assert_eq!(long_walk("09:00", "needs = { food = 14 }").ending(), Failed);
}

#[test]
fn each_refusal_has_its_cause() {
    let mut colony = ada(Colony::drawn("0..T..Y.1~.2"), "").pile('1', WOOD, 5).begin();
    assert_eq!(colony.order("harvest", 'T', None), NothingToDo);
    assert_eq!(colony.order("haul", '1', None), Declined);
    assert_eq!(colony.order("go_to", '2', None), Declined);
    assert_eq!(colony.order("gather", 'T', Some("Bob")), NotWorker);
    assert_eq!(colony.order("gather", 'T', None), Running);
    assert_eq!(colony.order("gather", 'T', None), StationBusy);
    assert_eq!(colony.order("harvest", 'Y', None), NoFreeWorker);
    assert_eq!(colony.order("harvest", 'Y', Some("Ada")), WorkerBusy);
    assert_eq!(
        colony.results(),
        [NothingToDo, Declined, Declined, NotWorker, Running, StationBusy, NoFreeWorker, WorkerBusy]
    );
}

#[test]
fn refusals_are_tested_target_first_then_the_cap_then_the_worker() {
    let mut colony = ada(Colony::drawn("0..T..Y.1"), "").pile('1', WOOD, 5).begin();
    colony.order("gather", 'T', None);
    for worker in [None, Some("Ada"), Some("Bob")] {
        let results =
            [("harvest", 'T'), ("haul", '1'), ("gather", 'T')].map(|(kind, at)| colony.order(kind, at, worker));
        assert_eq!(results, [NothingToDo, Declined, StationBusy]);
    }
}

#[test]
fn the_asleep_the_downed_and_the_desperate_are_not_free() {
    let cases = [("23:00", ""), ("09:00", "health = 5"), ("09:00", "needs = { food = 5 }")];
    for (start, fields) in cases {
        let mut colony = ada(Colony::drawn("0......1T").living(start), fields).pile('1', "meal", 1).begin();
        colony.run(2);
        assert_eq!(
            [None, Some("Ada")].map(|unit| colony.order("gather", 'T', unit)),
            [NoFreeWorker, WorkerBusy],
            "{fields}"
        );
    }
}

#[test]
fn the_free_worker_who_is_nearest_by_walking_goes() {
    let mut colony = Colony::drawn("h#T.......h .#######.#. ...........").begin();
    colony.order("gather", 'T', None);
    assert_eq!([0, 1].map(|unit| colony.doing(unit)), ["idle", "chopping"]);
}

#[test]
fn afterwards_the_worker_returns_to_the_interrupted_step_with_its_progress() {
    let mut colony = Colony::drawn("T.1h#").command('T', "gather", "").command('#', "gather", "").begin();
    colony.run(40);
    assert_eq!(colony.doing(0), "mining");
    colony.order("go_to", '1', None);
    colony.run(20);
    assert_eq!((colony.results(), colony.total(STONE), colony.total(WOOD)), (vec![Done], 6, 0));
}

#[test]
fn an_order_takes_over_a_tree_from_whoever_is_felling_it() {
    let mut colony = ada(Colony::drawn("hT..0"), "").command('T', "gather", "").begin();
    colony.run(30);
    colony.order("gather", 'T', Some("Ada"));
    colony.run(20);
    assert_eq!((colony.doing(0).as_str(), colony.results(), colony.total(WOOD)), ("idle", vec![Done], 10));
}

#[test]
fn an_order_takes_goods_and_room_from_routine_work() {
    let drawn = ada(Colony::drawn("h.....1..2........3.0"), "work = []").pile('1', WOOD, 30).pile('3', STONE, 5);
    let mut colony = drawn.zone('2').begin();
    assert_eq!(colony.doing(0), "hauling 30 wood");
    colony.order("haul", '3', Some("Ada"));
    assert_eq!((colony.ending(), colony.count_at('2'), colony.count_at('1')), (Done, 5, 30));
}

#[test]
fn supply_and_build_clears_fetches_and_builds() {
    let drawn = ada(Colony::drawn("0.1.2...3... .........T.."), "work = []").pile('1', WOOD, 15).pile('2', STONE, 10);
    let mut colony = drawn.site('3', "kitchen").begin();
    colony.order("build", '3', None);
    assert_eq!((colony.ending(), colony.is_built('3'), colony.total(WOOD)), (Done, true, 10));
    assert!(colony.jobs().iter().all(|job| !job.what.starts_with("Build")));
}

#[test]
fn an_order_to_supply_a_site_whose_goods_are_all_on_the_way_is_refused_with_the_reason() {
    let mut colony = Colony::drawn("h.1........2h").pile('1', STONE, 2).site('2', "wall").begin();
    let refusal = colony.game.apply(&Command::order("build", colony.at('2'), None)).err().unwrap();
    assert_eq!(refusal.to_string(), "Its materials are all on the way.");
    colony.run_until(|colony| colony.is_built('2'));
}

#[test]
fn a_repair_needs_no_maintenance_building() {
    let mut colony =
        Colony::drawn("h.1..2... .........").pile('1', STONE, 9).building('2', "kitchen", "damage = 35").begin();
    colony.order("repair", '2', None);
    assert_eq!((colony.ending(), colony.damage('2'), colony.total(STONE)), (Done, 0, 5));
}

#[test]
fn a_downed_colonist_is_carried_to_bed_and_gets_up_sooner_there() {
    let hours_down = |rescued| {
        let field = Colony::drawn("1.......h......0 ................");
        let mut colony = ada(if rescued { field.building('1', "living", "") } else { field }, "health = 14").begin();
        if rescued {
            colony.order("rescue", '0', None);
            colony.run_until(|colony| colony.position(0).x == 10 && colony.stage() == Some("carry"));
            assert_eq!(colony.position(1), colony.position(0));
            assert_eq!((colony.ending(), colony.is_in(1, '1')), (Done, true));
        }
        colony.run_until(|colony| colony.doing(1) != "down");
        colony.world().now().0 / u64::from(HOUR)
    };
    assert!(hours_down(true) * 3 < hours_down(false));
}

#[test]
fn an_order_survives_a_save_at_any_tick() {
    let mut unbroken = orchard().begin();
    unbroken.order("harvest", 'Y', None);
    let mut resumed = unbroken.reloaded();
    while unbroken.stage().is_some() {
        unbroken.run(1);
        resumed.run(1);
        resumed = resumed.reloaded();
    }
    assert_eq!((resumed.hash(), resumed.ending()), (unbroken.hash(), Done));
}

#[test]
fn a_scenario_gives_orders_and_the_report_tells_how_they_went() {
    let text = "map = 'h..Y.'\ncommand = [{ do = 'zone', at = [4, 0] }, { do = 'order', kind = 'harvest', at = [3, 0] },\n\
                { tick = 1, do = 'order', kind = 'go_to', at = [1, 0] }]";
    let report = crate::command_line::Shell::new().file("s.toml", text).report("--scenario s.toml --ticks 99 --audit");
    assert_eq!([0, 1].map(|order| report["orders"][order]["result"].as_str().unwrap()), ["done", "no-free-worker"]);
    assert_eq!(report["orders"][0]["unit"], report["units"][0]["name"]);
}
