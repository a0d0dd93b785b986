//! A save carries its mods, and nothing that the player earned or set is dropped unasked.

use std::fs;

use haulstead::{
    save::{self, Moment},
    sim::{Command, views},
};
use serde_json::json;

use crate::{colony::*, command_line::Shell, old_saves::repacked};

pub const OWN: &str = if cfg!(target_os = "macos") {
    "Library/Application Support/haulstead/data"
} else {
    ".local/share/haulstead/data"
};
pub const THIRST: &str = include_str!("../../mods/thirst/thirst.toml");

fn thirsty() -> Shell {
    let shell = Shell::new().file("thirst/thirst.toml", THIRST);
    shell.output("sim --seed 1 --ticks 300 --data thirst --save a.haul");
    shell
}

fn helot_name(shell: &Shell, arguments: &str) -> String {
    let screen = shell.output(&format!("screen {arguments} --keys T"));
    screen.split("Every ").skip(1).find(|rest| !rest.starts_with("captain")).unwrap().split(' ').next().unwrap().into()
}

#[test]
fn a_modded_save_opens_anywhere_says_what_it_brought_and_has_the_same_future() {
    let (home, away) = (thirsty(), Shell::new());
    let away = away.file("saves/a.haul", home.read("a.haul"));
    let report = away.report("--continue --saves saves --ticks 300");
    assert_eq!(report["hash"], home.report("--seed 1 --ticks 600 --data thirst")["hash"]);
    assert!(report["mods"] == json!(["thirst"]) && report["units"][0]["needs"]["thirst"].is_number());
    for command in ["sim --ticks 0", "screen"] {
        assert!(away.output(&format!("{command} --load saves/a.haul")).contains("The save brought its mod: thirst."));
    }
}

#[test]
fn a_given_mod_replaces_the_carried_one_of_its_name_and_keeps_its_place() {
    let shell = Shell::new().file("a/m.toml", "unit.helot.name = 'A'").file("b/m.toml", "unit.helot.name = 'B'");
    shell.output("sim --seed 1 --ticks 1 --data a --data b --save s.haul");
    let shell = shell
        .file("new/a/m.toml", "unit.helot.name = 'A2'")
        .file("new/b/m.toml", "unit.helot.carry = 5")
        .file("c/m.toml", "unit.helot.name = 'C'");
    let names = ["", "--data new/a", "--data new/b/", "--data c", "--data b --data a"]
        .map(|flags| helot_name(&shell, &format!("--load s.haul {flags}")));
    assert_eq!(names, ["b", "b", "a", "c", "a"]);
}

#[test]
fn a_given_mod_may_build_on_a_carried_one() {
    let shell = thirsty().file("deeper/m.toml", "building.well.takes = '2h'");
    assert_eq!(shell.report("--load a.haul --data deeper --ticks 1")["mods"], json!(["thirst", "deeper"]));
    let shell = shell.file("deeper/m.toml", "building.well.taks = '2h'");
    assert!(shell.complaint("sim --load a.haul --data deeper --ticks 1").contains("deeper/m.toml:1"));
}

#[test]
fn the_personal_folder_always_counts_as_given_and_another_players_is_carried() {
    let home = Shell::new().file(&format!("{OWN}/m.toml"), "unit.helot.name = 'Mine'");
    home.output("sim --seed 1 --ticks 1 --save a.haul");
    let friend =
        Shell::new().file(&format!("{OWN}/keys.toml"), "keys.gather = ['G']").file("a.haul", home.read("a.haul"));
    assert_eq!(helot_name(&friend, "--load a.haul"), "mine");
    fs::remove_dir_all(home.path().join(OWN)).unwrap();
    assert_eq!(helot_name(&home, "--load a.haul"), "helot");
}

#[test]
fn a_save_holds_no_keys_comments_or_paths() {
    let text = "# a secret\n[keys]\ngather = ['G']\n[unit.helot]\ncarry = 7";
    let shell = Shell::new().file("private/m/notes.toml", text).file(&format!("{OWN}/k.toml"), "keys.zone = ['F2']");
    shell.output(&format!("sim --seed 1 --ticks 1 --data {}/private/m --save a.haul", shell.path().display()));
    repacked(&shell.read("a.haul"), |contents| {
        let contents = String::from_utf8_lossy(contents);
        assert!(contents.contains("carry = 7"));
        assert!(
            ["secret", "[keys]", "'F2'", "\"F2\"", "private", "notes.toml", "personal"]
                .iter()
                .all(|word| !contents.contains(word))
        );
        Vec::new()
    });
    assert!(shell.output("screen --load a.haul").contains("g Gather  F2 Zone"));
}

/// A save of a plain colony that says it carries these files.
fn carrying(files: &[String]) -> Shell {
    let moment = Moment::of(&Colony::drawn("h").begin().game);
    let mut contents = Vec::new();
    moment.write_contents(&mut contents);
    contents.splice(..1, rmp_serde::to_vec(&json!([{ "name": "../../m", "files": files }])).unwrap());
    Shell::new().file("a.haul", moment.wrap(&|out| out.write_all(&contents).unwrap()).unwrap())
}

#[test]
fn carried_definitions_are_checked_like_any_others() {
    let cases = [
        (vec!["unit.helot.carry = 0".into()], "0 is not a whole number from 1 to 10000"),
        (vec!["include = '/etc/passwd'".into()], "unknown table `include`"),
        (vec!["unit.helot.name = \"\\u001b[2J\"".into()], "control character"),
        (vec!["#".repeat(2 << 20)], "larger than the limit of 1 MiB"),
        (vec![String::new(); 1001], "more than 1000 TOML files"),
    ];
    for (files, words) in cases {
        let shell = carrying(&files);
        let complaint = shell.complaint("sim --load a.haul --ticks 1");
        assert!(
            complaint.contains(words) && complaint.contains("--without-mods") && !complaint.contains('\x1b'),
            "{complaint}"
        );
        assert_eq!(shell.run("sim --load a.haul --ticks 1 --without-mods").0, 0);
    }
    assert!(carrying(&["keys.gather = ['G']".into()]).output("screen --load a.haul").contains("g Gather"));
}

#[test]
fn a_load_that_would_drop_something_is_refused_until_the_player_says_so() {
    let shell = thirsty().file("thirst/thirst.toml", "");
    let before = shell.read("a.haul");
    insta::assert_snapshot!(shell.complaint("sim --load a.haul --data thirst --ticks 1 --save a.haul"));
    assert_eq!(shell.read("a.haul"), before);
    let (status, _, said) = shell.run("sim --load a.haul --without-mods --ticks 1 --audit --save b.haul");
    assert_eq!((status, &*said), (0, "Forgotten: the mod `thirst`, the need `thirst`.\n"));
    assert_eq!(shell.report("--load b.haul --ticks 0")["mods"], json!([]));
}

#[test]
fn everything_of_a_mod_is_named_when_it_is_forgotten_and_the_rest_plays_on() {
    let everything = format!(
        "{THIRST}\n[item.amber]\nextends = 'ore'\n[building.shed]\nextends = 'storage'\n[terrain.moss]\nextends = 'marsh'\n\
         glyph = '`'\n[project.lore]\nextends = 'logistics'\n[trait.odd]\nname = 'Odd'\nabout = 'Odd.'\n[work.sing]\n\
         extends = 'haul'\n[event.eclipse]\nextends = 'meteor'\n[unit.ghoul]\nextends = 'pirate'\nglyph = 'G'\n\
         [unit.helot.day.nap]\ncategory = 'sleep'\nlasts = '1h'"
    );
    let mut colony = Colony::drawn(&format!("h.1.2.3...4.`{0}5 .............{0}. .............{0}.", ".".repeat(60)))
        .modded(&everything)
        .researched("'lore'")
        .pile('1', "amber", 40)
        .command('2', "zone", "accepts = ['amber', 'ore']")
        .building('3', "shed", "stock = { wood_log = 9 }")
        .unit('4', "owl", "traits = ['odd']\nwork = ['haul']")
        .unit('5', "ghoul", "")
        .command('4', "event", "kind = 'eclipse'")
        .command('4', "build", "kind = 'well'\ntick = 999")
        .begin();
    colony.command(Command::Target(colony.item("amber"), 5));
    colony.command(Command::Paint(vec![colony.unit(0)], 3, Some("nap".into())));
    colony.run(10);
    let opened = save::refit(&colony.game, &DEFS).unwrap();
    insta::assert_snapshot!(opened.forgotten.join("\n"));
    assert_eq!(opened.repairs, [""; 0]);
    colony.game = opened.game;
    colony.run(HOUR);
    assert_eq!((colony.world().crew().roster.len(), colony.available(WOOD)), (2, 9));
}

#[test]
fn changed_ground_names_the_sites_zones_and_marks_that_it_would_drop() {
    let colony = Colony::drawn("h,1.T .~...").modded("terrain.water = { walk = 10, floor = true }");
    let colony = colony.site(',', "wall").zone('~').command('T', "gather", "").begin();
    let sodden = modded("terrain.marsh = { walk = 0, floor = false }").unwrap();
    assert_eq!(
        save::refit(&colony.game, &sodden).unwrap().forgotten,
        ["sites of `wall` on what can no longer be built on", "zone tiles on what is no longer a floor"]
    );
}

#[test]
fn goods_that_are_all_used_up_are_not_missed() {
    let drawn = Colony::drawn("1.2").living("08:00").modded("[item.plum]\nextends = 'apple'").needy('1', "food = 5");
    let mut colony = drawn.pile('2', "plum", 1).begin();
    colony.run_until(|colony| colony.total("plum") == 0);
    colony.run(DAY / 8);
    assert_eq!(save::refit(&colony.game, &DEFS).unwrap().changes(), [""; 0]);
}

#[test]
fn a_building_whose_trade_a_mod_takes_away_stops_and_says_why() {
    let chosen = ("building.teleport.trades = ['buy_meals']", Some("buy_wood"));
    let first = ("building.teleport = { recipe = 'buy_wood', trades = [] }", None);
    for (change, trade) in [chosen, first] {
        let drawn = Colony::drawn("hh.1.....2.3 ............").building('1', "teleport", "");
        let mut colony = drawn.pile('2', STONE, 48).pile('3', WOOD, 50).begin();
        if let Some(trade) = trade {
            colony.command(Command::Trade(colony.at('1'), DEFS.find(trade).unwrap()));
        }
        let opened = save::refit(&colony.game, &modded(change).unwrap()).unwrap();
        assert_eq!(opened.changes(), [""; 0]);
        colony.game = opened.game;
        colony.run(4 * HOUR);
        assert_eq!((colony.total(WOOD), colony.total(STONE)), (50, 48));
        assert!(colony.reloaded().look('1').contains("A mod has taken away its trade."));

        let back = save::refit(&colony.game, &DEFS).unwrap().game;
        assert_eq!(
            back.world().trade(back.world().building_at(colony.at('1')).unwrap()),
            DEFS.find(trade.unwrap_or("medicine")).ok()
        );
        let Some(views::Remedy::Commands(_, fix)) = views::remedy_at(colony.world(), colony.at('1')) else {
            panic!("no fix")
        };
        colony.command(fix[0].clone());
        colony.run_until(|colony| colony.done("shift") > 0);
    }
}

#[test]
fn words_glyphs_and_colours_cannot_change_a_colonys_future() {
    let looks = "unit.helot = { color = 'red', glyph = 'q' }\nitem.wood_log.color = 3\nterrain.tree.sparse = true\n\
                 building.kitchen.about = 'Hot.'\nbuilding.wall = { picture = ['%'], cost = { ore = 0 } }\nkeys.gather = ['G']";
    let shell = Shell::new().file("looks/m.toml", looks);
    shell.output("sim --seed 3 --steward --ticks 6500 --save a.haul");
    let future = |flags| shell.report(&format!("--load a.haul --steward --ticks 2000 {flags}"))["hash"].clone();
    assert_eq!(future("--data looks"), future(""));
    assert_ne!(modded("building.bar.picture = ['####', '####']").unwrap().fingerprint(), DEFS.fingerprint());
}

#[test]
fn a_given_mod_replaces_one_carried_mod_at_most_and_a_change_is_told() {
    let shell =
        Shell::new().file("a/data/m.toml", "unit.helot.name = 'A'").file("b/data/m.toml", "unit.helot.carry = 5");
    shell.output("sim --seed 1 --ticks 1 --data a/data --data b/data --save s.haul");
    assert_eq!(helot_name(&shell, "--load s.haul --data b/data"), "a");
    assert!(!shell.output("sim --ticks 0 --load s.haul --data b/data").contains("Changed"));
    let shell = shell.file("b/data/m.toml", "unit.helot.carry = 6");
    let both = shell.output("sim --ticks 0 --load s.haul --data a/data --data b/data");
    assert!(both.contains("Changed since it was saved: the mod data."), "{both}");
}

#[test]
fn a_personal_folder_that_is_gone_is_not_passed_over_in_silence() {
    let home = Shell::new().file(&format!("{OWN}/m.toml"), "unit.helot.carry = 60");
    home.output("sim --seed 1 --ticks 1 --save a.haul");
    fs::remove_dir_all(home.path().join(OWN)).unwrap();
    assert!(home.output("screen --load a.haul").contains("Changed since it was saved: your personal data folder."));
}

#[test]
fn a_need_that_a_type_no_longer_has_is_not_dropped_unasked() {
    let shell = Shell::new().file("m/m.toml", "unit.helot.needs = ['food', 'air']");
    shell.output("sim --seed 1 --ticks 1 --save a.haul");
    assert!(shell.complaint("sim --load a.haul --data m --ticks 0").contains("the need `rest` of each `helot`"));
}

#[test]
fn sim_writes_over_neither_a_fuller_save_nor_a_file_that_is_none() {
    let shell = thirsty().file("notes.txt", "mine").file("empty", "");
    let before = shell.read("a.haul");
    assert!(
        shell.complaint("sim --load a.haul --without-mods --ticks 1 --save ./a.haul").contains("save to another file")
    );
    assert!(shell.complaint("sim --seed 1 --ticks 1 --save notes.txt").contains("not a Haulstead save"));
    assert_eq!((shell.read("a.haul"), shell.read("notes.txt")), (before, b"mine".to_vec()));
    shell.output("sim --seed 1 --ticks 1 --save empty");
}

#[test]
fn a_long_list_of_what_would_be_forgotten_shows_every_kind() {
    let mut things: Vec<_> = (0..40).map(|number| format!("the goods `g{number}`")).collect();
    things.push("the research `r`".into());
    assert!(save::in_a_line(&things).ends_with("the research `r` and 30 more"));
}
