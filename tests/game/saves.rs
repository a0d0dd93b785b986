use std::fs;

use haulstead::{
    save::{self, SaveFolder, Slot},
    sim::founding,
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
    let bytes = save::encode(&busy().game);
    for index in 0..bytes.len() {
        let mut altered = bytes.clone();
        altered[index] ^= 0x10;
        assert!(save::decode(&altered, &DEFS).is_err() && save::decode(&bytes[..index], &DEFS).is_err());
    }
}

#[test]
fn a_save_opens_after_definitions_are_added_and_names_one_that_it_misses() {
    let extra = "[item.amber]\nextends = 'ore'";
    let with_amber = |count| save::encode(&Colony::drawn("h1").modded(extra).pile('1', count, 1).begin().game);
    assert!(save::decode(&with_amber(WOOD), &DEFS).is_ok());
    let refusal = save::decode(&with_amber("amber"), &DEFS).err().unwrap().to_string();
    assert!(refusal.contains("unknown item `amber`"), "{refusal}");
}

#[test]
fn a_new_colony_never_replaces_another_and_no_name_leaves_the_folder() {
    let temp = tempfile::tempdir().unwrap();
    let folder = SaveFolder(temp.path().join("saves"));
    let game = founding::found(DEFS.clone(), 1, DEFS.world.mode);
    let (first, second) = (folder.add(&game).unwrap(), folder.add(&game).unwrap());
    assert_ne!(first, second);

    let sly = scenario("name = '../../x'\nmap = 'h'", &DEFS).unwrap();
    assert_eq!(folder.add(&sly).unwrap(), folder.0.join("x.haul"));
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 3);
}

#[test]
fn two_games_on_one_colony_both_keep_their_saves() {
    let temp = tempfile::tempdir().unwrap();
    let (folder, mut colony) = (SaveFolder(temp.path().into()), busy());
    let path = folder.add(&colony.game).unwrap();
    let (mut one, mut other) = (Slot::of(path.clone(), &folder), Slot::of(path.clone(), &folder));
    colony.run(10);
    assert_eq!(one.save(&colony.game, &folder).unwrap(), path);
    assert_ne!(other.save(&busy().game, &folder).unwrap(), path);
    assert_eq!(save::hash(&save::load(&path, &DEFS).unwrap()), colony.hash());
}
