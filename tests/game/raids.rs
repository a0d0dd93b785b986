//! Pirates, defence, and the care of the wounded.

use haulstead::sim::{
    Command,
    combat::raiders::{self, Raids},
    core::{Announced, OrderResult, Stir},
    orders::record::Orders,
    people::{gauge::Gauge, health, needs::Needs},
    views,
};

use crate::colony::*;

fn raiders(colony: &Colony) -> usize {
    raiders::all(colony.world()).len()
}

fn health(colony: &Colony, unit: usize) -> u32 {
    health::level(colony.world(), colony.unit(unit))
}

fn killed(colony: &Colony) -> u32 {
    colony.world().part::<Raids>().killed
}

fn see_out(colony: &mut Colony) {
    colony.run_until(|colony| raiders(colony) == 0);
    colony.run(20);
}

#[test]
fn a_pirate_carries_off_the_dearest_load_and_the_theft_is_counted() {
    let mut colony = Colony::drawn("p......1...2").pile('1', WOOD, 50).pile('2', "metal", 40).begin();
    colony.run_until(|colony| colony.carried("metal") == 30);
    see_out(&mut colony);
    assert_eq!((colony.total(WOOD), colony.total("metal"), colony.claims()), (50, 10, 0));
    assert_eq!(colony.logged("got away with 30 metal"), 1);
}

#[test]
fn a_pirate_breaks_the_door_or_failing_that_a_wall_and_it_is_planned_again() {
    for barrier in ["door", "wall"] {
        let mut colony = Colony::drawn("p...1..2")
            .building('1', barrier, "")
            .pile('2', "metal", 10)
            .unit('2', "helot", "work = []\nhealth = 5")
            .begin();
        colony.run(20);
        assert!(colony.is_built('1') && colony.carried("metal") == 0, "{barrier}");
        see_out(&mut colony);
        assert_eq!((colony.total("metal"), colony.is_built('1')), (0, false), "{barrier}");
        assert!(colony.world().building(colony.building_at('1')).urgent);
    }
}

#[test]
fn a_warden_stands_and_fights_and_what_the_pirate_took_is_dropped() {
    let mut colony = Colony::drawn("p...................1.....ww").pile('1', "metal", 30).begin();
    see_out(&mut colony);
    assert_eq!((killed(&colony), colony.total("metal")), (1, 32));
    assert_eq!(colony.doing(0), "idle");
}

#[test]
fn wardens_wait_in_their_post() {
    let far = format!("p{}1....2....w", ".".repeat(70));
    let mut colony = Colony::drawn(&far).building('1', "guard_post", "").pile('2', "metal", 30).begin();
    colony.run(60);
    assert!(colony.is_in(0, '1') && colony.doing(0) == "on guard");
}

#[test]
fn a_worker_drops_its_task_and_runs_before_it_is_in_range_and_works_on_afterwards() {
    let map = format!("p{}1.Th{}", ".".repeat(24), ".".repeat(40));
    let mut colony = Colony::drawn(&map).modded("terrain.tree.gather.takes = '1h'").pile('1', "metal", 5).begin();
    colony.gather_all();
    colony.run_until(|colony| colony.doing(0) == "fleeing");
    assert_eq!(colony.total(WOOD), 0);
    see_out(&mut colony);
    assert_eq!(health(&colony, 0), 100);
    colony.run_until(|colony| colony.total(WOOD) == 10);
}

#[test]
fn whoever_is_cornered_fires_back() {
    let mut colony = Colony::drawn("p...1h").pile('1', "metal", 5).begin();
    colony.run(10);
    assert_eq!(colony.doing(0), "firing");
}

#[test]
fn walls_block_fire_both_ways() {
    let mut colony = Colony::drawn("p...1#w").pile('1', "metal", 5).begin();
    see_out(&mut colony);
    assert_eq!((health(&colony, 0), killed(&colony)), (100, 0));
}

#[test]
fn a_turret_fires_only_while_it_has_power() {
    let run = |drawn: Drawn| {
        let mut colony =
            drawn.modded("unit.pirate.weapon.hits = 1").building('1', "turret", "").pile('2', "metal", 5).begin();
        colony.run_until(|colony| raiders(colony) == 0);
        colony.total("metal")
    };
    let field = Colony::drawn("p..............1....2");
    assert!(run(field.clone()) >= 5);
    assert_eq!(run(field.with("power")), 0);
}

#[test]
fn an_attack_order_holds_under_fire_and_ends_with_the_pirate() {
    let mut colony =
        Colony::drawn("p............1.....hhhh").modded("rules.runs_below = 0").pile('1', "metal", 5).begin();
    let at = colony.world().body(raiders::all(colony.world())[0]).at;
    (0..4).for_each(|_| colony.command(Command::order("attack", at, None)));
    see_out(&mut colony);
    let orders = colony.world().part::<Orders>().events();
    let results: Vec<_> = orders.iter().filter(|order| order.kind == "attack").map(|order| order.result).collect();
    assert_eq!((killed(&colony), results), (1, vec![OrderResult::Done; 4]));
}

/// A pirate has the helot cornered.
fn ambush() -> Drawn {
    let deadly = "unit.pirate = { carry = 5, weapon = { damage = 100, hits = 100 } }\nitem.metal.worth = 99";
    let map = format!("#h1p#{0} ###.#{0} .....2.....3....4{1}5 .....{0}", ".".repeat(41), ".".repeat(28));
    Colony::drawn(&map).modded(deadly).pile('1', "metal", 5)
}

#[test]
fn being_downed_ends_an_order_as_failed() {
    let mut colony = ambush().begin();
    colony.command(Command::order("attack", colony.at('p'), None));
    colony.run_until(|colony| colony.doing(0) == "bleeding");
    let orders = colony.world().part::<Orders>().events();
    assert_eq!(orders.iter().map(|order| order.result).collect::<Vec<_>>(), [OrderResult::Failed]);
}

#[test]
fn the_downed_bleed_to_death_if_nobody_comes() {
    let mut colony = ambush().begin();
    colony.run_until(|colony| colony.doing(0) == "bleeding");
    assert!(views::colonist(colony.world(), colony.unit(0)).contains("unless rescued"));
    colony.run_until(|colony| colony.game.is_over());
    assert_eq!(colony.logged("has bled to death"), 1);
}

#[test]
fn the_downed_are_carried_to_the_infirmary_even_at_night_and_medicine_gets_them_well() {
    let care =
        ambush().living("23:00").building('2', "living", "").building('3', "infirmary", "").pile('4', "medicine", 2);
    let mut colony = care.unit('5', "helot", "").pile('5', "meal", 20).begin();
    colony.run_until(|colony| colony.doing(0) == "down" && colony.is_in(0, '3') && colony.done("rescue") == 1);
    assert_eq!(raiders(&colony), 0);
    let carried_in = colony.world().now();
    colony.run_until(|colony| health(colony, 0) >= 70);
    assert!((colony.world().now() - carried_in).0 < 6 * HOUR);
    assert_eq!(colony.total("medicine"), 1);
}

#[test]
fn when_the_captain_dies_another_takes_the_post() {
    let mut colony =
        Colony::drawn("1.wh").living("08:00").unit('1', "captain", "needs = { food = 0 }\nhealth = 1").begin();
    colony.run_until(|colony| colony.logged("takes over as captain") == 1);
    let kinds = [0, 1].map(|unit| colony.world().defs.key(colony.world().unit(colony.unit(unit)).kind));
    assert_eq!(kinds, ["warden", "captain"]);
    colony.command(Command::Steer(true));
}

#[test]
fn a_guard_post_makes_the_next_newcomers_wardens() {
    let base = Colony::drawn("1....2.....3....h .................")
        .with("events")
        .building('1', "elevator", "")
        .building('2', "living", "");
    let mut colony = base.building('3', "guard_post", "").begin();
    colony.run(DAY + 5 * HOUR);
    assert_eq!(colony.logged("the warden has come up"), 2);
}

#[test]
fn an_order_is_refused_for_one_who_would_drop_it_at_once_and_the_steward_lets_that_be() {
    let starving = Colony::drawn("1.....2......p").living("08:00").needy('2', "food = 2").pile('1', "meal", 10);
    let unarmed = Colony::drawn("1.....2......p").modded("[unit.clerk]\nname = 'Clerk'\nglyph = 'c'\ncolor = 7\nspeed = 5\ncarry = 5\nwakes = '06:00'\nfirst_state = 'a'\nday.a = { category = 'work', lasts = '1h', next = 'a' }").unit('2', "clerk", "").pile('1', "meal", 10);
    for drawn in [starving, unarmed] {
        let mut colony = drawn.begin();
        let (at, unit) = (
            colony.world().body(raiders::all(colony.world())[0]).at,
            Some(colony.world().unit(colony.unit(0)).name.to_string()),
        );
        assert!(Command::order("attack", at, unit).check(colony.world()).is_err());
        for _ in 0..100 {
            haulstead::steward::play(&mut colony.game);
            colony.run(1);
        }
    }
}

#[test]
fn raiders_come_from_the_far_end_of_a_map_that_is_walled_in() {
    let mut colony = Colony::drawn("############ #h.........# ############").begin();
    colony.command(Command::Event(DEFS.find("raid").unwrap(), None));
    assert_eq!(colony.world().colony.announced[0].at.x, 10);
}

#[test]
fn a_rescuer_who_will_soon_be_starving_gets_out_from_under_a_meteor_eats_and_comes() {
    let field = format!("1.2{}3..4..... {}", ".".repeat(20), format!("{} ", ".".repeat(32)).repeat(4));
    let drawn = Colony::drawn(&field).living("10:00").building('4', "living", "").pile('1', "meal", 5);
    let mut colony = drawn.needy('2', "food = 100").unit('3', "helot", "").begin();
    let (helper, patient, food) = (colony.unit(0), colony.unit(1), DEFS.find("food").unwrap());
    colony.game.meddle(|world| {
        let (event, at) = (DEFS.find("meteor").unwrap(), world.body(helper).at);
        world.colony.announced.push(Announced { event, due: world.now() + haulstead::defs::Ticks(60), at, raiders: 0 });
        let gauge = world.get_mut::<Needs>(helper).unwrap().gauge_mut(food).unwrap();
        *gauge = Gauge::steady(DEFS[food].urgent);
        world.stir(Stir::Rouse(helper));
    });
    assert_eq!(colony.doing(0), "fleeing");
    colony.game.meddle(|world| health::wound(world, patient, 100, "shot"));
    assert_eq!(colony.doing(0), "fleeing");
    colony.run_until(|colony| colony.done("rescue") == 1);
}

#[test]
fn a_rescue_is_on_the_job_list_and_says_why_it_waits() {
    let mut colony = Colony::drawn("h...1.2..... ............").unit('1', "helot", "health = 5").begin();
    let jobs = |colony: &Colony| colony.jobs().into_iter().map(|job| (job.kind, job.why)).collect::<Vec<_>>();
    assert_eq!(jobs(&colony), [("rescue", Some("No bed is free and in reach.".into()))]);
    let at = colony.at('2');
    colony.game.meddle(|world| world.erect(DEFS.find("living").unwrap(), at));
    colony.run_until(|colony| colony.doing(0) == "rescuing");
    colony.run_until(|colony| colony.is_in(1, '2') && colony.jobs().is_empty());
}

#[test]
fn a_rescuer_walks_as_fast_as_anyone() {
    let ticks_to_arrive = |kind| {
        let map = format!("h{}1.2.... {}", ".".repeat(80), ".".repeat(88));
        let mut colony = Colony::drawn(&map).building('2', "living", "").unit('1', "helot", "health = 5").begin();
        let name = colony.world().unit(colony.unit(0)).name.to_string();
        assert_eq!(colony.order(kind, '1', Some(&name)), OrderResult::Running);
        colony.run_until(|colony| colony.position(0).x >= 70);
        colony.world().now().0
    };
    assert_eq!(ticks_to_arrive("rescue"), ticks_to_arrive("go_to"));
}
