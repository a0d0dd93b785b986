use std::{
    fs::{self, File},
    os::unix::fs::{PermissionsExt, symlink},
    path::{Path, PathBuf},
    process::Command,
};

use haulstead::{
    save::{self, Claim, Mods, Moment, SaveError, SaveFolder, Slot, WayOut},
    sim::{
        Game,
        core::{Stack, Stock},
        game::founding,
    },
};

use crate::{colony::*, command_line::Shell, old_saves::repacked, pty::GAME};

pub fn busy() -> Colony {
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

pub fn refusal_of(path: &Path) -> SaveError {
    save::load(path, &[], Mods::WithCarried).err().unwrap()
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
    assert_eq!(save::hash(&loaded(&path)), colony.hash());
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
    let offered = || match refusal_of(&saves[0].0).way_out {
        Some(WayOut::Earlier(copy)) => copy,
        other => panic!("{other:?}"),
    };
    for (damage, age) in [(&b""[..], 4), (b"HAULSTEAD\n", 3)] {
        fs::write(&saves[0].0, damage).unwrap();
        assert_eq!(save::hash(&loaded(&offered())), saves[age].1);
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
        refusal_of(&path).cause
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

#[test]
fn a_save_that_fails_the_audit_is_mended_and_says_so() {
    let mut colony = Colony::drawn("h1.").pile('1', WOOD, 50).begin();
    let (at, item) = (colony.at('1'), colony.item(WOOD));
    colony.game.meddle(|world| world.bring(Stock::Tile(at), Stack { item, count: 20 }));
    let shell = Shell::new().file("a.haul", save::encode(&colony.game).unwrap());
    let (status, _, said) = shell.run("sim --load a.haul --ticks 5 --audit");
    assert_eq!(
        (status, &*said),
        (0, "The save was faulty, and is mended as far as it can be: the pile at 1,0 holds 70.\n")
    );
}

/// The format is a promise, so no change to it may pass unseen.
#[test]
fn the_file_has_these_sections_and_fields() {
    fn outline(value: &rmpv::Value, path: &str, paths: &mut std::collections::BTreeSet<String>) {
        paths.insert(path.into());
        for (key, inner) in value.as_map().into_iter().flatten().filter(|_| path != "colony.done") {
            outline(inner, format!("{path}.{}", key.as_str().unwrap()).trim_start_matches('.'), paths);
        }
        for inner in value.as_array().into_iter().flatten() {
            outline(inner, path, paths);
        }
    }
    let mut paths = Default::default();
    for sample in ["raid.haul", "late.haul"] {
        repacked(&save::encode(&loaded(&crate::old_saves::examples().join(sample))).unwrap(), |mut contents| {
            while let Ok(value) = rmpv::decode::read_value(&mut contents) {
                outline(&value, "", &mut paths);
            }
            Vec::new()
        });
    }
    insta::assert_snapshot!(Vec::from_iter(paths).join("\n"));
}

fn mode(path: &Path) -> u32 {
    path.metadata().unwrap().permissions().mode() & 0o7777
}

#[test]
fn saving_to_a_link_saves_its_target_with_its_mode_and_keeps_real_copies() {
    let shell = Shell::new().file("saves/.keep", "").file("cloud/.keep", "");
    let (link, target) = (shell.path().join("saves/a.haul"), shell.path().join("cloud/b.haul"));
    symlink("../cloud/b.haul", &link).unwrap();
    shell.output("sim --seed 1 --ticks 1 --save saves/a.haul");
    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();

    let (mut slot, claim) = Slot::claim(&link, SaveFolder(shell.path().join("saves")));
    let colony = busy();
    assert_eq!((claim, slot.save(&Moment::of(&colony.game)).unwrap()), (Claim::InPlace, link.clone()));
    assert!(link.is_symlink() && save::hash(&loaded(&target)) == colony.hash());
    let copy = shell.path().join("saves/earlier/a.1.haul");
    assert_eq!((mode(&target), mode(&copy), loaded(&copy).world().now().0), (0o640, 0o640, 1));
}

#[test]
fn what_is_no_regular_file_is_refused_before_the_run_and_left_alone() {
    let shell = Shell::new().file("folder/.keep", "");
    rustix::fs::mkfifoat(rustix::fs::CWD, shell.path().join("pipe"), 0o600.into()).unwrap();
    symlink("pipe", shell.path().join("link")).unwrap();
    for name in ["pipe", "link", "folder"] {
        let complaint = shell.complaint(&format!("sim --seed 1 --steward --ticks 999999999 --save {name}"));
        assert_eq!(complaint, format!("error: {name}: this is not a regular file\n"));
        assert!(save::write(&shell.path().join(name), &busy().game).is_err() && !shell.path().join(name).is_file());
    }
    symlink("circle", shell.path().join("circle")).unwrap();
    assert!(shell.complaint("sim --seed 1 --ticks 1 --save circle").contains("symbolic links"));
}

#[test]
fn a_link_in_the_place_of_a_lock_is_not_written_through() {
    let shell = Shell::new().file("notes.txt", "mine").file("saves/a.haul", save::encode(&busy().game).unwrap());
    symlink("../notes.txt", shell.path().join("saves/.a.lock")).unwrap();
    Slot::claim(&shell.path().join("saves/a.haul"), SaveFolder(shell.path().join("saves")));
    assert_eq!(fs::read_to_string(shell.path().join("notes.txt")).unwrap(), "mine");
}

#[test]
fn the_draft_of_a_killed_game_is_cleared_and_that_of_a_live_one_is_not() {
    let shell = Shell::new()
        .file(".haulstead-draft-1-1", "dead")
        .file(".haulstead-draft-2-1", "live")
        .file(".a.haul.backup", "");
    let live = File::open(shell.path().join(".haulstead-draft-2-1")).unwrap();
    live.lock().unwrap();
    shell.output("sim --seed 1 --ticks 1 --save a.haul");
    assert_eq!(shell.files(""), [".a.haul.backup", ".haulstead-draft-2-1", "a.haul"]);
}

/// Plays a new colony, and quits it, under strace's options. Returns the calls that it made.
fn traced(shell: &Shell, options: &[&str]) -> String {
    let arguments = [&["-f", "-o", "trace"], options, &[GAME, "--seed", "1", "--saves", "saves"]].concat();
    let mut game = crate::pty::Pty::run("strace", &arguments, shell.path(), &[]);
    game.expect("Stillwater").send("\x03");
    assert!(game.expect("Saved Stillwater").end().success());
    fs::read_to_string(shell.path().join("trace")).unwrap()
}

#[test]
#[ignore = "needs strace"]
fn strace_saving_needs_no_proc_and_no_folder_that_can_be_synced() {
    let shell = Shell::new().file("saves/.keep", "");
    let calls = traced(&shell, &["-e", "trace=%file"]);
    assert!(calls.contains("rename") && !calls.contains("/proc/self/fd"));

    let shell = Shell::new().file("saves/.keep", "");
    let folder = shell.path().join("saves");
    assert!(traced(&shell, &["-P", folder.to_str().unwrap(), "-e", "inject=fsync:error=EIO"]).contains("INJECTED"));
    assert_eq!(loaded(&folder.join("stillwater.haul")).world().crew().roster.len(), 6);
}

#[test]
#[ignore = "needs strace"]
fn strace_a_game_killed_just_before_the_switch_leaves_the_old_save_and_its_draft_is_cleared() {
    let shell = Shell::new();
    shell.output("sim --seed 1 --ticks 1 --save a.haul");
    let options = "-o /dev/null -e inject=fsync:signal=KILL".split(' ');
    let run = "sim --seed 1 --ticks 2 --save a.haul".split(' ');
    Command::new("strace").args(options).arg(GAME).args(run).current_dir(shell.path()).status().unwrap();
    assert_eq!((shell.files("").len(), loaded(&shell.path().join("a.haul")).world().now().0), (2, 1));
    shell.output("sim --seed 1 --ticks 3 --save b.haul");
    assert_eq!(shell.files(""), ["a.haul", "b.haul"]);
}

#[test]
fn saves_that_keep_failing_at_the_last_step_harm_neither_the_save_nor_its_copies() {
    let shell = Shell::new().file("a.haul", "first").file("next", "second");
    let path = shell.path().join("a.haul");
    save::keep_copy(&path);
    fs::rename(shell.path().join("next"), &path).unwrap();
    for _ in 0..6 {
        save::keep_copy(&path);
    }
    let kept = ["a.haul", "earlier/a.1.haul", "earlier/a.2.haul"].map(|file| shell.read(file));
    assert_eq!(kept, [&b"second"[..], b"second", b"first"]);
}
