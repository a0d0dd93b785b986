use std::{collections::BTreeMap, fs, path::PathBuf};

use haulstead::{
    save::{self, Moment, SaveFolder, Slot},
    sim::{Game, founding, views::Report, world::World},
};

use crate::colony::*;

fn busy() -> Colony {
    let drawn = Colony::drawn("hh1..2..33..TT#....4 ....................").pile('1', WOOD, 50).pile('2', STONE, 9);
    let mut colony = drawn.zone('3').site('4', "wall").command('T', "gather", "").begin();
    colony.run_until(|colony| colony.carried(WOOD) > 0);
    colony
}

#[test]
fn a_game_saved_with_demand_open_and_loads_in_hand_stays_the_same_as_an_unbroken_one() {
    let mut unbroken = busy();
    let mut resumed = unbroken.reloaded();
    for _ in 0..300 {
        unbroken.run(1);
        resumed.run(1);
        resumed = resumed.reloaded();
        assert_eq!(unbroken.hash(), resumed.hash());
    }
    assert!(unbroken.is_built('4'));
}

#[test]
fn a_save_that_is_cut_short_or_altered_anywhere_is_refused() {
    let bytes = save::encode(&busy().game).unwrap();
    for index in 0..bytes.len() {
        let mut altered = bytes.clone();
        altered[index] ^= 0x10;
        assert!(save::decode(&altered, &DEFS).is_err() && save::decode(&bytes[..index], &DEFS).is_err());
    }
}

#[test]
fn a_save_opens_after_definitions_are_added_and_names_one_that_it_misses() {
    let extra = "[item.amber]\nextends = 'ore'";
    let with_amber = |count| save::encode(&Colony::drawn("h1").modded(extra).pile('1', count, 1).begin().game).unwrap();
    assert!(save::decode(&with_amber(WOOD), &DEFS).is_ok());
    let refusal = save::decode(&with_amber("amber"), &DEFS).err().unwrap().to_string();
    assert!(refusal.contains("unknown item `amber`"), "{refusal}");
}

#[test]
fn a_save_opens_without_a_mod_whose_goods_are_all_used_up() {
    let drawn = Colony::drawn("1.2.3").living("08:00").modded("[item.plum]\nextends = 'apple'").needy('1', "food = 5");
    let mut colony = drawn.pile('2', "plum", 1).command('3', "zone", "accepts = ['plum', 'ore']").begin();
    colony.run_until(|colony| colony.total("plum") == 0);
    colony.run(DAY / 8);
    colony.game = save::refit(&colony.game, &DEFS).unwrap();
    colony.audit();
    let (_, zone) = colony.world().zone_at(colony.at('3')).unwrap();
    assert_eq!(zone.store.only, Some([colony.item("ore")].into()));
}

fn save_anew(folder: &SaveFolder, game: &Game) -> PathBuf {
    Slot::new(folder.clone()).save(&Moment::of(game)).unwrap()
}

#[test]
fn a_new_colony_never_replaces_another_and_no_name_leaves_the_folder() {
    let temp = tempfile::tempdir().unwrap();
    let folder = SaveFolder(temp.path().join("saves"));
    let game = founding::found(DEFS.clone(), 1, DEFS.world.mode);
    assert_ne!(save_anew(&folder, &game), save_anew(&folder, &game));

    for (name, file) in [("../../x", "x.haul"), ("X", "x-2.haul"), ("/", "colony.haul"), ("earlier", "earlier.haul")] {
        let sly = scenario(&format!("name = '{name}'\nmap = 'h'"), &DEFS).unwrap();
        assert_eq!(save_anew(&folder, &sly), folder.0.join(file));
    }
    assert_eq!((folder.list().len(), fs::read_dir(temp.path()).unwrap().count()), (6, 1));
}

#[test]
fn a_game_whose_file_something_else_has_written_keeps_both() {
    let temp = tempfile::tempdir().unwrap();
    let (folder, mut colony) = (SaveFolder(temp.path().into()), busy());
    let mut slot = Slot::new(folder);
    let path = slot.save(&Moment::of(&colony.game)).unwrap();
    colony.run(10);
    save::write(&path, &colony.game).unwrap();
    assert_ne!(slot.save(&Moment::of(&busy().game)).unwrap(), path);
    assert_eq!(save::hash(&save::load(&path, &DEFS).unwrap()), colony.hash());
}

#[test]
fn three_earlier_copies_are_kept_and_the_newest_sound_one_is_offered() {
    let temp = tempfile::tempdir().unwrap();
    let (mut slot, mut colony) = (Slot::new(SaveFolder(temp.path().into())), busy());
    let mut save = |_| {
        colony.run(1);
        (slot.save(&Moment::of(&colony.game)).unwrap(), colony.hash())
    };
    let saves: Vec<_> = (0..6).map(&mut save).collect();
    assert_eq!(fs::read_dir(temp.path().join("earlier")).unwrap().count(), 3);
    let offered = || save::load(&saves[0].0, &DEFS).err().unwrap().earlier.unwrap();
    for (damage, age) in [(&b""[..], 4), (b"HAULSTEAD\n", 3)] {
        fs::write(&saves[0].0, damage).unwrap();
        assert_eq!(save::hash(&save::load(&offered(), &DEFS).unwrap()), saves[age].1);
        fs::write(offered(), damage).unwrap();
    }
}

#[test]
fn a_save_from_a_newer_version_or_past_the_limit_is_refused_by_its_first_bytes() {
    let temp = tempfile::tempdir().unwrap();
    let (path, mut bytes) = (temp.path().join("big.haul"), save::encode(&busy().game).unwrap());
    let refusal = |bytes: &[u8]| {
        fs::write(&path, bytes).unwrap();
        fs::File::options().write(true).open(&path).unwrap().set_len(8 << 30).unwrap();
        save::load(&path, &DEFS).err().unwrap().cause
    };
    assert_eq!(refusal(&bytes), "larger than the limit of 256 MiB");
    bytes[10] = 9;
    assert!(refusal(&bytes).starts_with("this save has format 9"));
}

#[test]
fn an_ended_run_leaves_its_chronicle_beside_the_save() {
    let temp = tempfile::tempdir().unwrap();
    let mut colony = Colony::drawn("h").living("08:00").with("air").begin();
    colony.run_until(|colony| colony.game.is_over());
    let path = save_anew(&SaveFolder(temp.path().into()), &colony.game);
    assert!(
        fs::read_to_string(path.with_extension("txt"))
            .unwrap()
            .starts_with("Ashford was lost on day 2. Seed 0, normal.")
    );
}

/// What a save holds, as far as no change of rules or definitions should touch it.
fn contents(world: &World) -> String {
    let (report, colony) = (Report::of(world, String::new()), &world.colony);
    let mut buildings = BTreeMap::new();
    report.buildings.iter().for_each(|building| *buildings.entry((building.kind, building.built)).or_insert(0) += 1);
    let goods = report
        .items
        .iter()
        .filter(|(_, item)| item.total + item.used > 0)
        .map(|(name, item)| format!("{name}: {}, made {}, used {}", item.total, item.made, item.used));
    let units = report.units.iter().chain(&report.raiders);
    let units = units.map(|it| format!("{}, {} at {}, health {}, {:?}", it.name, it.kind, it.at, it.health, it.needs));
    let zones =
        colony.zones().iter().map(|(id, zone)| format!("{id}: {} tiles, {:?}", zone.tiles.len(), zone.store.priority));
    let orders = colony.orders.running.values().map(|order| format!("{} {}", order.event.kind, order.event.what));
    let seen = world.map.bounds().tiles().filter(|&at| world.map.is_seen(at));
    let mut terrain = BTreeMap::new();
    seen.for_each(|at| *terrain.entry(world.defs.key(world.map.terrain()[at])).or_insert(0) += 1);
    let heading = [
        format!(
            "{}, {}, day {} {}; next roll {}",
            report.name,
            report.mode,
            report.day,
            report.time,
            colony.dice.clone().below(1000)
        ),
        format!("researched {:?}", report.researched),
        format!("seen {terrain:?}"),
        format!("built {buildings:?}"),
        format!("{} piles, {} rooms, {} annals", report.piles.len(), report.rooms.len(), colony.story.annals.len()),
    ];
    heading.into_iter().chain(goods).chain(units).chain(zones).chain(orders).collect::<Vec<_>>().join("\n")
}

fn examples() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("saves")
}

/// These files are never written again. If this fails, the code has broken players' saves.
#[test]
fn every_example_colony_opens_whole_and_plays_on() {
    let examples = SaveFolder(examples()).list();
    assert_eq!(examples.len(), 4);
    for path in examples.into_iter().map(|example| example.path) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let mut colony = Colony::of(save::load(&path, &DEFS).unwrap());
        insta::assert_snapshot!(format!("format_1_{name}"), contents(colony.world()));
        colony.audit();
        let hauled = colony.done("haul");
        colony.run(DAY / 2);
        assert!(colony.done("haul") > hauled && !colony.game.is_over(), "{name}");
    }
}

#[test]
fn the_example_raid_still_has_its_script_to_come() {
    let mut colony = Colony::of(save::load(&examples().join("raid.haul"), &DEFS).unwrap());
    let kept = |colony: &Colony| colony.world().colony.targets.get(&colony.item(WOOD)).map(|target| target.count);
    assert_ne!(kept(&colony), Some(120));
    colony.run(DAY / 2);
    assert_eq!(kept(&colony), Some(120));
}
