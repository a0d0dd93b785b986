//! Mods that change, remove and rename what lies beneath them.

use std::sync::Arc;

use haulstead::{
    defs::{BuildingDef, Defs, ItemDef, Mod, Source, UnitDef},
    save,
};
use serde_json::json;

use crate::{carried_mods::OWN, colony::*, command_line::Shell, old_saves::examples};

/// The mods are called a, b, c, and their files a.toml and so on.
pub fn stacked(texts: &[&str]) -> Result<Arc<Defs>, String> {
    let named = |(name, text): (char, &&str)| {
        Mod::new(&name.to_string(), vec![Source { path: format!("{name}.toml"), text: (*text).into() }])
    };
    Defs::with_mods(('a'..).zip(texts).map(named).collect()).map_err(|problems| problems.to_string())
}

fn needs_of(defs: &Defs, kind: &str) -> String {
    let needs = &defs[defs.find::<UnitDef>(kind).unwrap()].needs;
    needs.iter().map(|&need| defs.key(need)).collect::<Vec<_>>().join(" ")
}

fn building<'a>(defs: &'a Defs, kind: &str) -> &'a BuildingDef {
    &defs[defs.find::<BuildingDef>(kind).unwrap()]
}

fn warnings(texts: &[&str]) -> Vec<String> {
    stacked(texts).unwrap().warnings.0.iter().map(|warning| warning.brief.clone()).collect()
}

#[test]
fn add_and_remove_reach_a_list_that_is_inherited_or_absent() {
    let first = "unit.warden.needs.remove = ['fun']\nbuilding.kitchen.trades.add = 'grain'";
    let defs =
        stacked(&[first, "unit.helot.needs.remove = ['bladder']\nbuilding.kitchen.trades.add = ['grain']"]).unwrap();
    assert_eq!([needs_of(&defs, "warden"), needs_of(&defs, "helot")], ["food rest air", "food rest fun air"]);
    assert_eq!(building(&defs, "kitchen").trades.len(), 1);
}

#[test]
fn the_crew_is_added_to_one_by_one_and_a_step_is_removed_by_its_fields() {
    let text =
        "world.crew = { remove = ['helot'], add = ['warden', 'warden'] }\nguide.steps.remove = [{ build = 'turret' }]";
    let defs = stacked(&[text]).unwrap();
    let crew: Vec<_> = defs.world.crew.iter().map(|&kind| defs.key(kind)).collect();
    assert_eq!(crew.join(" "), "captain helot helot helot helot warden warden");
    assert_eq!(defs.guide.steps.len(), DEFS.guide.steps.len() - 3);
}

#[test]
fn unset_takes_fields_away_at_any_depth_and_from_what_is_inherited() {
    let text = "building.smelter.unset = ['project', 'cost.stone_brick']\nunit.engineer.unset = ['weapon']";
    let defs = stacked(&[text]).unwrap();
    assert!(building(&defs, "smelter").project.is_none() && building(&defs, "smelter").cost.is_empty());
    let is_armed = |defs: &Defs, kind| defs[defs.find::<UnitDef>(kind).unwrap()].weapon.is_some();
    assert!(!is_armed(&defs, "engineer") && is_armed(&defs, "helot"));
    assert!(is_armed(&stacked(&["unit.helot.unset = ['weapon']"]).unwrap(), "warden"));
}

#[test]
fn what_still_names_a_removed_entry_says_where_and_its_advice_works() {
    let removal = "[building.teleport]\nremove = true\n";
    let complaint = stacked(&[removal]).unwrap_err();
    assert!(complaint.contains("was removed at a.toml:2") && complaint.contains("--> data/units.toml:"), "{complaint}");
    let advice = complaint.lines().filter_map(|line| line.split_once("under ")?.1.split_once(", write "));
    let mended: String = advice.map(|(heading, edit)| format!("{heading}\n{}\n", edit.trim_matches('`'))).collect();
    assert!(stacked(&[removal, &mended]).unwrap().find::<BuildingDef>("teleport").is_err());
}

#[test]
fn each_kind_of_bad_combination_is_an_error_with_its_file_and_line() {
    let again =
        "[event.raid]\neffects = [{ event = 'storm' }]\n[event.storm]\neffects = [{ event = 'raid', after = '1d' }]";
    let cases: [(&[&str], &str, &str); 12] = [
        (&["[mod]\nafter = ['b']", "[mod]\n\nafter = ['a']"], "b.toml:3", "`after` goes in a circle"),
        (&["[mod]\nafter = ['a']"], "a.toml:2", "`after` goes in a circle"),
        (&["[mod]\nafter = ['wells']"], "a.toml:2", "needs the mod `wells`"),
        (&["[mod]\nname = 'wells'", "[mod]\nafter = ['well']"], "b.toml:2", "did you mean `wells`"),
        (&["[mod]\nclears = ['buildings']"], "a.toml:2", "did you mean `building`"),
        (&["[unit.helot]\nextends = 'warden'"], "a.toml:2", "`extends` goes in a circle"),
        (&[again], "a.toml:4", "raid starts storm starts raid"),
        (&["[building.telport]\nremove = true"], "a.toml:2", "did you mean `teleport`"),
        (&["trait.brisk.remove = true", "[trait.brisk]\nspeed = 5"], "b.toml:1", "it was removed at a.toml:1"),
        (&["[building.smelter]\nunset = ['projet']"], "a.toml:2", "did you mean `project`"),
        (&["\n[unit.helot]\nunset = ['carry']"], "a.toml:2", "missing field `carry` in [unit.helot]"),
        (&["[item.ore]\nwas = 'metal'"], "a.toml:2", "are both there already"),
    ];
    for (texts, place, cause) in cases {
        let complaint = stacked(texts).unwrap_err();
        assert!(complaint.contains(place) && complaint.contains(cause), "{texts:?}: {complaint}");
    }
}

#[test]
fn a_mod_is_laid_over_those_that_it_needs_in_whatever_order_they_are_given() {
    let defs =
        stacked(&["mod.after = ['base']\nunit.helot.carry = 2", "mod.name = 'base'\nunit.helot.carry = 1"]).unwrap();
    assert_eq!(defs.mods_in_force().collect::<Vec<_>>(), ["base", "a"]);
    assert!(defs[defs.world.crew[1]].carry == 2 && defs.warnings.0.is_empty());
}

#[test]
fn two_mods_are_warned_of_only_if_one_undoes_the_other() {
    let (plain, edit) = ("unit.helot.needs = ['food', 'fun']", "unit.helot.needs.remove = ['fun']");
    let (sixty, unarmed) = ("unit.helot.carry = 60", "unit.helot.unset = ['weapon']");
    for pair in [[sixty, "unit.helot.carry = 50"], [edit, plain], ["unit.helot.weapon.range = 3", unarmed]] {
        let warnings = warnings(&pair);
        assert!(
            warnings.len() == 1 && warnings[0].starts_with("b.toml:1: the mods a and b both change"),
            "{warnings:?}"
        );
    }
    for pair in [[sixty, "unit.helot.carry = 60.0"], [plain, edit], [sixty, "unit.warden.carry = 5"]] {
        assert_eq!(warnings(&pair), [""; 0]);
    }
}

#[test]
fn every_entry_can_be_renamed_and_a_released_save_loses_nothing() {
    let mut text = String::new();
    for source in haulstead::defs::built_in_files("data") {
        for (table, entries) in source.text.parse::<toml::Table>().unwrap() {
            let is_single = ["rules", "world", "keys", "guide", "society"].contains(&table.as_str());
            for key in entries.as_table().unwrap().keys().filter(|_| !is_single) {
                text += &format!("{table}.new_{key}.was = '{key}'\n");
            }
        }
    }
    let renamed = modded(&text).unwrap();
    for sample in ["late.haul", "raid.haul"] {
        let before = loaded(&examples().join(sample));
        let after = save::refit(&before, &renamed).unwrap();
        assert_eq!(after.changes(), [""; 0]);
        let (old, new) = (before.world(), after.game.world());
        assert!(old.defs.ids::<ItemDef>().all(|item| old.tally(item).total == new.tally(item).total));
        assert_eq!(
            (after.game.script().len(), renamed.key(renamed.world.ground)),
            (before.script().len(), "new_ground")
        );
        Colony::of(after.game).run(50);
    }
}

#[test]
fn a_new_version_of_a_mod_can_give_two_of_its_items_one_name() {
    let first = modded("item.amber.extends = 'ore'\nitem.jet.extends = 'ore'").unwrap();
    let text = "map = 'h....'\nbuilding = [{ kind = 'research_center', at = [1, 0], stock = { amber = 3, jet = 4 } }]";
    let game = scenario(text, &first).unwrap();
    let opened =
        save::refit(&game, &modded("item.gems = { extends = 'ore', was = ['amber', 'jet'] }").unwrap()).unwrap();
    assert_eq!(opened.changes(), [""; 0]);
    assert_eq!(Colony::of(opened.game).total("gems"), 7);
}

#[test]
fn a_mods_scenario_is_listed_and_started_by_name() {
    let shell = Shell::new().file("m/maps/pit.toml", "name = 'The pit'\nabout = 'Deep.'\nmap = 'h'");
    assert_eq!(shell.report("--data m --scenario pit --ticks 0")["name"], "The pit");
    assert!(shell.output("screen --data m --keys j<Enter>").contains("Scenario: The pit"));
    assert!(shell.output("screen --data m --keys j<Enter><j*4><Enter>").starts_with(" The pit  Day 1"));
    assert!(shell.complaint("sim --data m --scenario pitt --ticks 0").contains("did you mean `pit`"));
}

#[test]
fn each_folder_with_a_heading_is_a_mod_and_so_is_each_in_the_personal_folder() {
    let shell = Shell::new()
        .file("pack/one/m.toml", "mod.name = 'first'")
        .file("pack/two/m.toml", "[mod]")
        .file("pack/two/more/m.toml", "unit.helot.carry = 1")
        .file(&format!("{OWN}/a.toml"), "unit.helot.carry = 2")
        .file(&format!("{OWN}/mine/m.toml"), "unit.helot.carry = 3")
        .file(&format!("{OWN}/old/m.toml"), "mod.name = 'first'");
    assert_eq!(shell.report("--data pack --seed 1 --ticks 0")["mods"], json!(["mine", "personal", "first", "two"]));
}

#[test]
fn an_amount_is_one_under_either_of_its_names() {
    let rename = "item.timber.was = 'wood_log'\nbuilding.farm.cost.timber = 2\nbuilding.door.unset = ['cost.timber']";
    let defs = stacked(&[rename, "building.farm.cost.wood_log = 9"]).unwrap();
    assert_eq!(defs.list_goods(building(&defs, "farm").cost.iter()), "9 wood");
    assert!(building(&defs, "door").cost.is_empty() && defs.warnings.0.len() == 1);
}

#[test]
fn removing_what_another_mod_has_changed_is_warned_of() {
    for removal in ["trait.brisk.remove = true", "mod.clears = ['trait']"] {
        assert!(
            warnings(&["trait.brisk.speed = 5", removal])[0].contains("removes what the mod a has written at a.toml:1")
        );
    }
}

#[test]
fn a_mods_test_does_not_take_the_place_of_a_scenario() {
    let shell = Shell::new().file("m/tests/cave.toml", "name = 'Mine'\nmap = 'h'");
    assert_ne!(shell.report("--data m --scenario cave --ticks 0")["name"], "Mine");
}
