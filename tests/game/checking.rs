//! What `check` says of a mod is true.

use haulstead::defs::{Defs, Mod, UnitDef, built_in_files, schema};

use crate::{colony::*, combining::stacked, command_line::Shell};

#[test]
fn check_lists_what_it_read_and_warns_without_failing() {
    let shell = Shell::new()
        .file("a/m.toml", "mod = { name = 'first', version = '1.2' }\nunit.helot.carry = 1")
        .file("a/broken.toml", "map = 'h'\nmode = 'herd'")
        .file("a/more.toml.txt", "")
        .file("b/m.toml", "unit.helot.carry = 2\nbuilding.solar.wear = 1");
    let (status, output, warnings) = shell.run("check --data a --data b");
    assert_eq!(status, 0);
    insta::assert_snapshot!(warnings + &output);
}

#[test]
fn a_folder_with_nothing_to_read_fails_the_check() {
    let shell = Shell::new().file("empty/.keep", "").file("notepad/x.toml.txt", "");
    assert!(shell.complaint("check --data empty").contains("empty: it holds no .toml file"));
    assert!(shell.complaint("check --data notepad").contains("x.toml.txt is not read"));
}

#[test]
fn a_field_that_can_do_nothing_is_warned_of() {
    let need = "need.x.extends = 'fun'\nneed.x.name = 'X'\n";
    let cases = [
        ("building.solar.wear = 1", "`wear` has no effect on solar"),
        ("building.solar.work = 'farm'", "`work` has no effect on solar"),
        ("building.solar.thought = 'grief'", "`thought` has no effect on solar"),
        ("building.solar.places = 1", "nobody has a reason to go in"),
        ("building.solar.vital = 3", "needs no `power`"),
        ("building.bar.drains.food = 5", "work on a `recipe`"),
        ("building.wall.effects = [{ speed = 5 }]", "nobody stays in it"),
        ("building.storage.effects = [{ on = 'used', health = 1 }]", "nobody stays in it"),
        ("building.x = { extends = 'bar', unset = ['group'], cost.ore = 1 }", "in no build menu"),
        ("building.bar.group = 'living'", "did you mean `Living`"),
        ("unit.pirate.effects = [{ morale = 5 }]", "need a `mind`"),
        ("item.meal.effects = [{ say = '{pawn} eats' }]", "only {name} and {colony}"),
        ("trait.x = { name = 'X', about = 'X' }", "changes nothing"),
        ("project.x = { name = 'X', about = 'X', takes = '1h' }", "gives nothing"),
        ("building.elevator.wins = true", "cannot be built"),
        (need, "the need x is nobody's"),
        (&format!("{need}unit.helot.needs.add = ['x']"), "the need x cannot be met"),
        ("need.fun.urgent_thought = 'bored'", "`urgent`, which is 0"),
        ("item.ore.thought = 'grief'", "nobody consumes it"),
        ("item.ore.satisfies.air = 5", "only air fills a mask"),
        ("item.x.extends = 'ore'\nbuilding.wall.cost.x = 1", "wall needs x, which nothing makes"),
        ("unit.pirate.needs = ['food']", "only for the crew"),
        ("unit.warden.unset = ['weapon']\nunit.warden.fights = true", "no `weapon`"),
        ("unit.helot.day.relax.buildings.add = ['farm']", "a farm has no `places` for these hours"),
        ("event.storm.halts = ['wall']", "a wall does nothing that could stop"),
        ("event.x = { extends = 'storm', name = 'X', weight = 0 }", "nothing starts it"),
        ("mode.peaceful.opens_with = 'raid'", "at `threat` 0"),
        ("thought.x = { name = 'X', morale = 1 }", "is never had"),
        ("recipe.x = { extends = 'meal', doing = 'x' }", "is no building's"),
        ("work.x = { name = 'X', about = 'X' }", "is done at no building"),
        ("unit.helot.needs.remove = ['fod']", "has no `fod` to remove"),
        ("building.wall.unset = ['project']", "nothing to unset"),
    ];
    for (text, cause) in cases {
        let warnings = stacked(&[text]).unwrap().warnings.to_string();
        assert!(warnings.contains(cause) && warnings.contains("a.toml:"), "{text}: {warnings}");
    }
}

#[test]
fn the_built_in_definitions_would_draw_no_warning_as_a_mod() {
    let defs = Defs::with_mods(vec![Mod::new("copy", built_in_files("data"))]).unwrap();
    assert_eq!(defs.warnings.to_string(), "");
}

#[test]
fn an_effect_that_could_not_do_what_it_says_is_an_error() {
    let cases = [
        ("item.meal", "{ chance = 5 }", "does nothing"),
        ("item.meal", "{ speed = 5 }", "need `lasts`"),
        ("item.meal", "{ thought = 'grief', lasts = '1h' }", "`lasts` is for rates"),
        ("item.meal", "{ health = 1, every = '1h' }", "a cause that goes on"),
        ("item.meal", "{ health = 1, on = 'built' }", "only a building"),
        ("item.meal", "{ health = 1, after = '1h' }", "needs an `event`"),
        ("item.meal", "{ health = 1, if.dayligt = true }", "did you mean `daylight`"),
        ("item.meal", "{ health = 1, unless = {} }", "is empty"),
        ("item.meal", "{ health = 1, if.during = 'raid' }", "an event that `lasts`"),
        ("building.wall", "{ every = '1h', within = 3, health = -9, if.unit = 'pirate' }", "only the crew"),
        ("building.wall", "{ within = 3, morale = 5 }", "add `every"),
        ("event.raid", "{ morale = 5 }", "need `lasts`"),
        ("trait.brisk", "{ health = 1 }", "say when"),
        ("trait.brisk", "{ health = 1, every = '1m' }", "at least"),
        ("trait.brisk", "{ speed = 5, thought = 'grief' }", "an effect of their own"),
        ("building.bar", "{ health = 1 }", "say when"),
        ("building.bar", "{ morale = 5, who = 'crew' }", "need `every`"),
        ("project.armour", "{ health = 1, within = 3 }", "no one place"),
    ];
    for (entry, effect, cause) in cases {
        let complaint = modded(&format!("[{entry}]\neffects = [{effect}]")).unwrap_err();
        assert!(complaint.contains(cause) && complaint.contains("mod.toml:2"), "{entry} {effect}: {complaint}");
    }
}

#[test]
fn every_missing_field_is_named_at_once_and_no_optional_one() {
    let complaint = modded("[unit.mule]\nname = 'Mule'\nglyph = 'm'\nweapon.range = 1").unwrap_err();
    assert!(complaint.contains("fields `color`, `speed`, `carry`, `wakes`, `first_state`, `day` in [unit.mule]"));
    assert!(complaint.contains("fields `weapon.damage`, `weapon.hits`, `weapon.reload`"), "{complaint}");
    let complaint = scenario("map = 'h'\n[[pile]]\n[[screen]]", &DEFS).err().unwrap();
    assert!(
        complaint.contains("`at`, `item`, `count` in [[pile]]") && complaint.contains("field `name` in [[screen]]")
    );
}

#[test]
fn values_are_taken_as_people_write_them() {
    let helot = |text: &str| {
        let defs = modded(&format!("[unit.helot]\n{text}")).unwrap();
        format!("{:?}", defs[defs.find::<UnitDef>("helot").unwrap()])
    };
    let pairs = [
        ("wakes = 07:30", "wakes = '07:30'"),
        ("wakes = 07:30:00", "wakes = '7:30'"),
        ("color = '#FF8700'", "color = 208"),
        ("color = '#f00'", "color = 196.0"),
        ("weapon.reload = '90s'", "weapon.reload = '1.5m'"),
    ];
    for (loose, clean) in pairs {
        assert!(helot(loose) == helot(clean) && helot(loose) != helot(""), "{loose}");
    }
}

#[test]
fn a_value_of_the_wrong_shape_is_told_what_to_write_in_the_mods_own_file() {
    let cases = [
        ("[[unit.owl]]\nname = 'Owl'", "single brackets: [unit.owl]"),
        ("[unit.helot]\nweapon = false", "write `unset = [\"weapon\"]`"),
        ("[unit.helot]\nneeds = 'food'", "square brackets"),
        ("[unit.helot]\nneeds.ad = ['food']", "did you mean `add`"),
        ("[[unit.helot.day.work]]", "single brackets"),
        ("[item.meal.effects]\nhealth = 1", "double brackets"),
        ("[building.wall]\ncost.remove = ['stone_brick']", "`cost` is no list"),
    ];
    for (text, advice) in cases {
        let complaint = modded(text).unwrap_err();
        assert!(complaint.contains(advice) && !complaint.contains("data/"), "{text}: {complaint}");
    }
}

#[test]
fn the_schema_knows_the_actions_and_the_ways_to_patch() {
    let schema = schema(&DEFS);
    let (keys, unit) = (&schema["definitions"]["Keymap"], &schema["definitions"]["UnitDef"]["properties"]);
    assert!(keys["additionalProperties"] == false && keys["properties"]["gather"].is_object());
    assert!(["unset", "remove", "was", "never"].iter().all(|&field| unit[field].is_object()));
    assert!(["needs", "effects"].iter().all(|&list| unit[list]["anyOf"][1]["properties"]["add"].is_object()));
    assert!(schema["definitions"]["color"]["anyOf"][1]["pattern"].as_str().unwrap().contains("[rR][eE][dD]"));
}
