//! Research, trade, events, the spire, and whole runs.

use std::fmt::Write;

use haulstead::{
    defs::{BuildingDef, ProjectDef},
    save,
    sim::{
        Command, Game, audit,
        combat::raiders::Raids,
        core::{MOST_UNITS, Outcome, Refusal},
        economy::research,
        game::founding,
        map::{Area, Pos},
        people::{fate::Deaths, health, mind::Mind},
        story::pacing::Pacing,
        views,
    },
    steward,
};

use crate::colony::*;

fn found(seed: u64, mode: &str) -> Game {
    founding::found(DEFS.clone(), seed, DEFS.find(mode).unwrap())
}

fn play(game: &mut Game, days: u32, is_stewarded: bool) {
    for _ in 0..days * DAY {
        if game.world().colony.outcome != Outcome::Playing {
            break;
        }
        if is_stewarded {
            steward::play(game);
        }
        game.tick();
        if game.world().now().0.is_multiple_of(DAY.into()) {
            audit::full(game.world()).unwrap();
        }
    }
}

#[test]
fn research_unlocks_a_building_and_keeps_its_progress_when_put_aside() {
    let mut colony = Colony::drawn("1...h2.... ..........").researched("").building('1', "research_center", "").begin();
    let [smelting, brewing, gunnery] = ["smelting", "brewing", "gunnery"].map(|name| DEFS.find(name).unwrap());
    let smelter = Command::Build(DEFS.find("smelter").unwrap(), colony.area('2'));
    let locked = Some(Refusal::Locked("Smelting".into()));
    assert_eq!(smelter.check(colony.world()).err(), locked);
    assert_eq!(Command::Research(Some(gunnery)).check(colony.world()).err(), locked);
    assert!(colony.look('1').contains("No project is chosen.") && colony.jobs().is_empty());

    colony.command(Command::Research(Some(smelting)));
    colony.run_until(|colony| research::percent_researched(colony.world(), smelting) >= 50);
    colony.command(Command::Research(Some(brewing)));
    colony.run(HOUR);
    assert!(research::percent_researched(colony.world(), smelting) >= 50);
    colony.command(Command::Research(Some(smelting)));
    colony.run_until(|colony| colony.logged("Smelting has been researched.") == 1);
    colony.command(smelter);
    assert_eq!(colony.doing(0), "idle");
}

#[test]
fn a_project_can_make_work_faster() {
    let time = |researched| {
        let mut colony = Colony::drawn("hT").researched(researched).begin();
        colony.gather_all();
        colony.run_until(|colony| colony.total(WOOD) > 0);
        colony.world().now().0
    };
    assert_eq!(time("") - time("'power_tools'"), 8);
}

#[test]
fn every_project_gives_something() {
    for (id, def) in DEFS.all::<ProjectDef>() {
        let unlocks = DEFS.all::<BuildingDef>().any(|(_, building)| building.project == Some(id));
        assert!(unlocks || !def.effects.is_empty(), "{}", def.name);
    }
}

#[test]
fn the_teleport_trades_what_is_brought_and_gives_back_what_a_new_trade_does_not_use() {
    let mut colony = Colony::drawn("1...h.2.3 .........")
        .building('1', "teleport", "")
        .pile('2', WOOD, 25)
        .pile('3', STONE, 30)
        .begin();
    colony.run_until(|colony| colony.total("medicine") == 2);
    colony.command(Command::Trade(colony.at('1'), DEFS.find("buy_metal").unwrap()));
    colony.run_until(|colony| colony.total("metal") == 6);
    assert_eq!((colony.total(WOOD), colony.held('1', WOOD), colony.total(STONE)), (5, 0, 0));
    assert_eq!(
        Command::Trade(colony.at('1'), DEFS.find("meal").unwrap()).check(colony.world()).err(),
        Some(Refusal::NoTrade)
    );
}

#[test]
fn a_meteor_is_announced_and_people_leave_before_it_takes_the_walls() {
    let field = ".".repeat(15) + " ";
    let map = field.repeat(4) + "......123...... " + &field.repeat(4);
    let drawn =
        Colony::drawn(&map).building('1', "wall", "").building('3', "turret", "").unit('2', "helot", "work = []");
    let mut colony =
        drawn.modded("unit.helot.day.idle.stroll = false").command('2', "event", "kind = 'meteor'").begin();
    assert!(colony.look('2').starts_with("Meteor in 6h."));
    assert_eq!(views::alerts(colony.world())[0].text, "Meteor in 6h");
    colony.run_until(|colony| colony.logged("A meteor has struck.") == 1);
    assert_eq!((colony.is_built('1'), colony.damage('3'), colony.total("ore")), (false, 50, 20));
    assert_eq!(health::level(colony.world(), colony.unit(0)), 100);
}

#[test]
fn blight_stops_farms_but_not_greenhouses() {
    let plots = Colony::drawn("1.....2.....hhhh ................ ................").building('1', "farm", "").building(
        '2',
        "greenhouse",
        "",
    );
    let mut colony = plots.modded("event.blight.warns = '1m'").command('1', "event", "kind = 'blight'").begin();
    colony.run(HOUR);
    assert!(colony.look('1').contains("Blight stops it for 71h"), "{}", colony.look('1'));
    assert!(colony.held('1', "grain") == 0 && colony.held('2', "grain") > 0);
    colony.run_until(|colony| colony.held('1', "grain") > 0);
}

#[test]
fn luck_brings_goods_and_people() {
    let mut colony = Colony::drawn("h...1...2")
        .command('1', "event", "kind = 'salvage'")
        .command('2', "event", "kind = 'wanderer'")
        .begin();
    colony.run(3 * HOUR);
    assert_eq!((colony.total("metal"), colony.world().crew().roster.len()), (15, 2));
}

#[test]
fn raids_grow_with_wealth_and_shrink_after_a_death() {
    let party = |metal, deaths| {
        let drawn = Colony::drawn(&format!("1{}", ".".repeat(60))).modded("mode.normal.builds_up = '1m'");
        let mut colony = drawn.pile('1', "metal", metal).begin();
        colony.run(10);
        colony.game.meddle(|world| world.part_mut::<Deaths>().0 = vec![world.now(); deaths]);
        colony.command(Command::Event(DEFS.find("raid").unwrap(), None));
        colony.world().colony.announced[0].raiders
    };
    assert!(party(2000, 0) > party(2000, 3) && party(2000, 3) > party(200, 0));
}

#[test]
fn the_spire_goes_up_in_three_stages_each_of_which_draws_a_raid_and_the_last_wins() {
    let cheap = "cost = { wood_log = 5, stone_brick = 0, metal = 0, parts = 0 }\ntakes = '5m'";
    let mods = ["spire_base", "spire_shaft", "spire"].map(|stage| format!("[building.{stage}]\n{cheap}\n")).concat();
    let map = "1.......2h ".to_owned() + &".......... ".repeat(5);
    let mut colony = Colony::drawn(&map).with("events").modded(&mods).pile('2', WOOD, 15).begin();
    let crown = Command::Build(DEFS.find("spire").unwrap(), colony.area('1'));
    assert_eq!(crown.check(colony.world()).unwrap_err().to_string(), "It is built on a finished spire: shaft.");
    for (stage, kind) in ["spire_base", "spire_shaft", "spire"].into_iter().enumerate() {
        colony.build('1', kind);
        colony.command(Command::Cancel(colony.area('1')));
        assert_eq!(colony.is_built('1'), stage > 0, "cancelling leaves the stage below");
        colony.build(if stage == 0 { '1' } else { '2' }, kind);
        assert_eq!(colony.world().colony.outcome, Outcome::Playing);
        colony.run_until(|colony| colony.is_built('1'));
        assert_eq!(colony.world().colony.announced.len(), stage + 1);
    }
    assert_eq!(colony.world().colony.outcome, Outcome::Won);
    assert!(views::chronicle(colony.world()).contains("finished the sky on day 1. Seed 0, normal."));
    let won_at = colony.world().now();
    colony.run(5);
    assert!(colony.world().now() > won_at, "play goes on");
}

#[test]
fn a_tree_grows_back_unless_the_ground_is_in_use() {
    let mut colony = Colony::drawn("1hTT").zone('1').modded("terrain.clearing.grows.after = '3h'").begin();
    colony.gather_all();
    colony.run_until(|colony| colony.count_at('1') == 20);
    let Area { min, max } = colony.area('T');
    colony.command(Command::Zone { area: min.into(), store: Default::default(), into: None });
    colony.run(3 * DAY);
    assert_eq!([min, max].map(|at| colony.world().terrain(at).name.to_string()), ["Clearing", "Tree"]);
}

#[test]
fn the_steward_wins_on_normal_in_25_to_40_days() {
    let mut game = found(1, "normal");
    play(&mut game, 40, true);
    let world = game.world();
    assert!(world.colony.outcome == Outcome::Won && world.colony.clock.day() >= 25, "{}", views::chronicle(world));
    assert!(world.part::<Raids>().killed > 0);
}

#[test]
fn the_steward_goes_the_same_way_from_a_save() {
    let mut game = found(2, "hard");
    play(&mut game, 3, true);
    let mut resumed = save::decode(&save::encode(&game).unwrap(), &DEFS).unwrap().game;
    [&mut game, &mut resumed].into_iter().for_each(|game| play(game, 3, true));
    assert_eq!(save::hash(&game), save::hash(&resumed));
}

#[test]
fn a_colony_left_alone_keeps_itself_alive_and_gets_nowhere() {
    for seed in 1..=3 {
        let mut game = found(seed, "peaceful");
        play(&mut game, 18, false);
        let world = game.world();
        assert_eq!((world.part::<Deaths>().0.len(), world.colony.done.get("build")), (0, None), "seed {seed}");
        assert!(world.colony.done["repair"] > 0 && world.colony.done["gather"] > 0, "seed {seed}");
    }
}

#[test]
fn the_catalogue_of_first_seeds() {
    let mut catalogue = String::new();
    for seed in 1..=20 {
        let game = found(seed, "normal");
        let (world, plan) = (game.world(), &DEFS.world);
        let near = Area::from(world.colony.home).grown(25);
        let count = |terrain| near.tiles().filter(|&at| world.map.terrain()[at] == terrain).count();
        let [trees, fruit, rock, ore] = [plan.tree, plan.fruit_tree, plan.rock, plan.ore].map(count);
        assert!(trees >= 30 && fruit >= 3 && rock >= 50 && ore >= 5, "seed {seed} has no fair start");
        let wrecks = world.map.terrain().cells().iter().filter(|&&terrain| terrain == plan.salvage).count();
        _ = writeln!(catalogue, "Seed {seed}: {}", world.colony.name);
        _ = writeln!(
            catalogue,
            "  Within 25 tiles: {trees} trees, {fruit} apple trees, {rock} rock, {ore} ore. Wrecks on the map: {wrecks}."
        );
        let person = |&id| {
            format!(
                "{} ({})",
                world.unit(id).name,
                world.get::<Mind>(id).unwrap().traits.iter().map(|&it| DEFS.key(it)).collect::<Vec<_>>().join(", ")
            )
        };
        _ = writeln!(catalogue, "  {}", world.crew().roster.iter().map(person).collect::<Vec<_>>().join(", "));
    }
    insta::assert_snapshot!(catalogue);
}

#[test]
fn the_steward_sees_each_challenge_through_its_first_days() {
    for challenge in haulstead::scenario::challenges(&DEFS) {
        let mut game = haulstead::scenario::named(&challenge.file, &DEFS).unwrap();
        play(&mut game, 4, true);
        assert!(game.world().part::<Deaths>().0.is_empty(), "{}", views::chronicle(game.world()));
    }
}

#[test]
fn a_mode_without_threat_does_not_open_with_a_raid() {
    let gentle = "mode.normal = { threat = 0, grace = '1h' }";
    let mut colony = Colony::drawn("h.........").with("events").modded(gentle).begin();
    colony.run(DAY / 2);
    assert!(colony.world().part::<Pacing>().next.is_some() && colony.logged("Raid") == 0);
}

#[test]
fn a_fruit_tree_that_is_felled_while_bare_grows_back_no_sooner_than_any_other() {
    let mut colony = Colony::drawn("h..Y").begin();
    for _picked_then_felled in 0..2 {
        colony.gather_all();
        colony.run_until_quiet();
    }
    let is_clearing = |colony: &Colony| DEFS.key(colony.world().map.terrain()[colony.at('Y')]) == "clearing";
    assert!(is_clearing(&colony));
    colony.command(Command::order("go_to", Pos::new(0, 0), None));
    (0..5 * DAY).for_each(|_| colony.game.tick());
    assert!(is_clearing(&colony));
}

#[test]
fn generated_terrain_grows_too() {
    let defs = modded("terrain.marsh.grows = { into = 'tree', after = '1h' }").unwrap();
    let mut game = founding::found(defs.clone(), 1, defs.world.mode);
    let marsh = |game: &Game| game.world().map.terrain().cells().iter().filter(|&&it| it == defs.world.marsh).count();
    let before = marsh(&game);
    (0..250).for_each(|_| game.tick());
    assert!(marsh(&game) < before / 2, "{} of {before}", marsh(&game));
}

#[test]
fn a_scenario_past_the_limit_of_units_is_refused_and_a_full_colony_takes_in_no_wanderer() {
    let defs = modded("event.wanderer.warns = '1m'").unwrap();
    let crowd = |count: usize, others: &str| {
        let mut tiles = "h".repeat(count) + others;
        tiles += &".".repeat(101_000 - tiles.len());
        let rows: Vec<_> = (0..101).map(|row| &tiles[row * 1000..][..1000]).collect();
        let rest = "without = ['events', 'needs', 'air', 'fog']\ncommand = [{ do = 'event', kind = 'wanderer' }]";
        scenario(&format!("{rest}\nmap = '''\n{}'''", rows.join("\n")), &defs)
    };
    assert!(crowd(MOST_UNITS - 1, "pp").err().unwrap().contains("at most 100000 units"));
    for (before, after) in [(3, 4), (MOST_UNITS, MOST_UNITS)] {
        let mut game = crowd(before, "").unwrap();
        (0..6).for_each(|_| game.tick());
        assert_eq!((game.world().crew().roster.len(), game.world().colony.announced.len()), (after, 0));
    }
}
