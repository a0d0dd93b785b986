//! Nobody's plan kills them: each route is checked against the mask, and against fire.

use haulstead::sim::{
    Command,
    core::{Danger, Hazard, Hooks, Refusal, Stack, Standing, Stock, Task, Wakes, Why, WhyKind},
    map::Pos,
    orders::{giving::Request, record::Orders},
    people::{gauge::Gauge, health, needs::Needs},
    views,
    work::safety,
};

use haulstead::sim::game::registry;

use crate::{colony::*, screens::Player};

/// A room with air, and beyond its door a way with so many bends, which ends at a tree.
fn winding(bends: usize, ground: &str) -> Drawn {
    let mut map = format!("{0} #1...#{1}## #2.h.8{2}#", "#".repeat(48), "#".repeat(40), ground.repeat(41));
    for bend in 0..bends {
        let gap =
            if bend % 2 == 0 { format!("{}{ground}#", "#".repeat(46)) } else { format!("#{ground}{}", "#".repeat(46)) };
        map += &format!(" {gap} #{}#", ground.repeat(46));
    }
    map += &format!(" {0}T{0}# {1}", "#".repeat(23), "#".repeat(48));
    let drawn = Colony::drawn(&map).living("07:00").with("air").pile('2', "meal", 25);
    drawn.building('8', "door", "").building('1', "oxygen", "")
}

#[test]
fn a_job_beyond_the_mask_by_its_bends_or_by_its_ground_is_refused_and_says_so_all_day() {
    for (bends, ground, is_beyond) in [(19, ".", true), (10, ",", true), (10, ".", false)] {
        let mut colony = winding(bends, ground).begin();
        colony.command(Command::Gather(colony.area('T')));
        for _ in 0..12 {
            colony.run(HOUR + 7);
            assert_eq!(colony.stuck().iter().any(|why| why.contains("would not last")), is_beyond, "{bends} {ground}");
        }
        colony.run(DAY);
        assert_eq!((colony.deaths(), colony.made(WOOD) == 0), (0, is_beyond));
    }
}

#[test]
fn an_order_beyond_the_mask_is_refused_unless_the_player_insists_and_the_post_mortem_then_says_so() {
    let mut colony = winding(27, ".").begin();
    let request = Request::new("go_to", colony.at('T'), None);
    let refusal = colony.game.apply(&Command::Order(request.clone())).unwrap_err();
    assert!(matches!(&refusal, Refusal::Deadly(why) if why.contains("would not last")), "{refusal}");

    let mut colony = winding(27, ".").modded("terrain.rock.gather.takes = '9h'").begin();
    colony.command(Command::Order(Request { anyway: true, ..request }));
    colony.run_until(|colony| colony.deaths() == 1);
    assert_eq!(colony.done("order"), 1);
    assert!(views::chronicle(colony.world()).contains("was sent in spite of a warning"));
}

#[test]
fn an_order_goes_to_someone_whose_mask_covers_it() {
    let mut colony = winding(3, ".").needy('T', "air = 100").begin();
    let (near, air) = (colony.unit(1), DEFS.find("air").unwrap());
    let door = colony.at('8');
    colony.game.meddle(|world| {
        world.place_unit(near, door.offset(3, 0));
        *world.get_mut::<Needs>(near).unwrap().gauge_mut(air).unwrap() = Gauge::steady(20);
    });
    let name = colony.world().unit(near).name.to_string();
    let refusal = Command::order("go_to", colony.at('T'), Some(name)).check(colony.world()).unwrap_err();
    assert!(refusal.to_string().ends_with("must refill the mask first."), "{refusal}");
    colony.command(Command::order("go_to", colony.at('T'), None));
    colony.run_until(|colony| colony.done("order") == 1);
    assert_eq!(colony.position(0), colony.at('T'));
}

#[test]
fn food_beyond_the_mask_is_not_gone_for_and_the_kitchen_cooks_whatever_its_target() {
    let drawn = winding(19, ".").modded("building.kitchen.picture = ['K']").pile('T', "meal", 25);
    let mut colony = drawn.needy('h', "food = 5").begin();
    let (pantry, door) = (colony.at('2'), colony.at('8'));
    colony.game.meddle(|world| {
        let (meal, grain) = (world.defs.find("meal").unwrap(), world.defs.find("grain").unwrap());
        for task in world.all::<Task>() {
            world.upset(task);
        }
        world.use_up(Stock::Tile(pantry), Stack { item: meal, count: 25 });
        world.erect(world.defs.find("kitchen").unwrap(), door.offset(2, 0));
        world.scatter(Stack { item: grain, count: 40 }, pantry);
    });
    colony.command(Command::Target(colony.item("meal"), 10));
    colony.run_until(|colony| colony.done("eat") == 1);
    assert!(colony.made("meal") > 0 && colony.position(1).y < 4);
}

/// Pirates who stand where they are, and hit whatever they aim at.
const SENTRIES: &str = "unit.pirate = { speed = 0.1, weapon.hits = 100, weapon.damage = 40 }";

/// A colonist in the west, 2 in the east, and between them a pirate, who creeps towards the parts at 1.
fn field(rows: usize) -> Drawn {
    let row = |middle: &str| format!("{middle:.^61}");
    let open = format!("{} ", row("")).repeat(rows);
    let map = format!("h{}2 {} {open} {open}", &row("p")[1..60], row("1"));
    let map = map.replacen('1', ".", 1) + &format!(" {}", row("1"));
    Colony::drawn(&map).modded(SENTRIES).pile('1', "parts", 25)
}

#[test]
fn a_civilian_goes_round_a_raider_if_there_is_a_way_round_and_otherwise_waits() {
    for (rows, has_a_way) in [(20, true), (1, false)] {
        let mut colony = field(rows).pile('2', WOOD, 5).command('h', "zone", "accepts = ['wood_log']").begin();
        let mut has_waited = false;
        for _ in 0..HOUR / 2 {
            colony.run(1);
            has_waited |= colony.doing(0) == "keeping clear";
            assert_eq!(health::level(colony.world(), colony.unit(0)), 100);
        }
        assert_eq!((colony.position(0).x > 25, has_waited), (has_a_way, !has_a_way), "{rows}");
    }
}

#[test]
fn a_job_under_fire_waits_and_says_so_until_the_raid_is_over() {
    let drawn = Colony::drawn("h3...........................2.p...1").modded(SENTRIES).pile('1', "parts", 25);
    let mut colony = drawn.pile('3', WOOD, 4).site('2', "door").begin();
    for _ in 0..5 {
        colony.run(13);
        let why = colony.jobs().into_iter().find(|job| job.kind == "fetch").unwrap().why.unwrap();
        assert!(why.contains("under fire") && colony.position(0).x < 3, "{why}");
    }
    colony.run_until(|colony| colony.is_built('2'));
    assert_eq!(health::level(colony.world(), colony.unit(0)), 100);
}

#[test]
fn an_order_through_fire_that_would_bring_its_worker_down_needs_the_player_to_insist() {
    let colony = field(1).begin();
    let order = Request::new("go_to", colony.at('2'), None);
    let mut player = Player::at(colony);
    assert!(matches!(Command::Order(order).check(player.world()), Err(Refusal::Deadly(_))));
    assert!(player.press(&format!("{}o", "<S-Right>".repeat(7))).contains("It would cost a life."));
    assert!(player.press("<Enter>").contains("again insists."));
    assert!(player.world().part::<Orders>().running.is_empty());
    assert!(player.press("<Enter>").contains("will go to"));
    assert_eq!(player.world().part::<Orders>().running.len(), 1);
}

#[test]
fn a_rescuer_is_not_shot_down_wherever_the_raid_crosses_its_way() {
    for (loot, rows) in [(20, 24), (30, 8), (12, 3), (45, 30)] {
        let first = format!("4....h{}1{}0.ppppp....", ".".repeat(loot - 6), ".".repeat(59 - loot));
        let map = first + &format!(" {}", ".".repeat(71)).repeat(rows);
        let drawn = Colony::drawn(&map).building('4', "living", "").pile('1', "parts", 25);
        let mut colony = drawn.unit('0', "helot", "").begin();
        colony.strike_down(1, 10);
        colony.run_until(|colony| colony.done("rescue") == 1);
        assert_eq!((colony.deaths(), colony.logged("is down")), (0, 1), "{loot} {rows}");
    }
}

/// What a later feature would write: ground that burns.
static EMBERS: Danger = Danger {
    is_about: |_| true,
    hazards: |_, _, _, hazards| {
        hazards.push(Hazard {
            at: Pos::new(10, 0),
            reach: 2,
            cover: haulstead::sim::core::Cover::All,
            why: Why::of(&BURNING),
        })
    },
    ..Danger::NONE
};

static BURNING: WhyKind = WhyKind {
    still_holds: safety::is_still_unsafe,
    ..WhyKind::new("burning", Standing::Waiting, Wakes::Soon, |_, _, _| "It is too near the embers.".into())
};

static WITH_EMBERS: Hooks = Hooks { dangers: &[&EMBERS], ..registry::HOOKS };

#[test]
fn a_new_danger_need_only_be_declared_to_be_run_from_gone_round_and_waited_for() {
    let map = format!("h........hT.........T {}", format!("{} ", ".".repeat(21)).repeat(5));
    let mut colony = Colony::drawn(&map).begin();
    colony.game.meddle(|world| world.hooks = &WITH_EMBERS);
    colony.gather_all();
    colony.run(12);
    while colony.made(WOOD) == 0 {
        colony.run(1);
        assert!((0..2).all(|unit| !safety::is_in_harms_way(colony.world(), colony.unit(unit))));
    }
    let whys: Vec<_> = colony.jobs().into_iter().filter(|job| job.kind == "gather").map(|job| job.why).collect();
    assert_eq!(whys, [Some("It is too near the embers.".into())]);
}

#[test]
fn goods_beyond_the_mask_stop_counting_and_their_job_waits_without_holding_anyone_up() {
    let mut colony = winding(19, ".").begin();
    let (far, door) = (colony.at('T').offset(0, -1), colony.at('8'));
    colony.game.meddle(|world| world.scatter(Stack { item: world.defs.find(WOOD).unwrap(), count: 30 }, far));
    colony.command(Command::Build(DEFS.world.door, door.offset(3, 0).into()));
    colony.run(HOUR);
    assert!(colony.stuck().contains(&"Needs 4 wood, 30 available, but out of reach.".into()), "{:?}", colony.stuck());
    colony = colony.reloaded();
    for _ in 0..2 * HOUR {
        colony.run(1);
        assert_eq!((colony.doing(0).as_str(), colony.world().tally(colony.item(WOOD)).usable()), ("idle", 0));
    }
}
