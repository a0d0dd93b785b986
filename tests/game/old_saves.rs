//! Saves of format 1, as the first release wrote them.

use std::{
    collections::BTreeMap,
    fs,
    io::{Read, Write},
    path::PathBuf,
};

use haulstead::{
    save::{self, SaveFolder},
    sim::{
        Game,
        core::{Task, World},
        economy::{marks, targets::StockTargets},
        orders::record::Orders,
        views::{self, Report},
    },
};
use rmpv::Value;

use crate::{colony::*, command_line::Shell};

/// The same save, of the same format, with other contents and a checksum that fits them.
pub fn repacked(save: &[u8], change: impl FnOnce(&[u8]) -> Vec<u8>) -> Vec<u8> {
    let (mut body, mut contents) = (&save[22..], Vec::new());
    let Value::Map(mut heading) = rmpv::decode::read_value(&mut body).unwrap() else { panic!("no heading") };
    lz4_flex::frame::FrameDecoder::new(body).read_to_end(&mut contents).unwrap();
    let contents = change(&contents);
    heading[2].1 = contents.len().into();
    let mut packer = lz4_flex::frame::FrameEncoder::new(rmp_serde::to_vec(&Value::Map(heading)).unwrap());
    packer.write_all(&contents).unwrap();
    let body = packer.finish().unwrap();
    [&save[..14], &xxhash_rust::xxh3::xxh3_64(&body).to_le_bytes(), &body].concat()
}

fn tree_of(save: &[u8]) -> Value {
    let mut tree = Value::Nil;
    repacked(save, |mut contents| {
        tree = rmpv::decode::read_value(&mut contents).unwrap();
        Vec::new()
    });
    tree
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
    let orders =
        world.part::<Orders>().running.values().map(|order| format!("{} {}", order.event.kind, order.event.what));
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
        format!("{} piles, {} rooms, {} annals", report.piles.len(), report.rooms.len(), colony.annals.len()),
    ];
    heading.into_iter().chain(goods).chain(units).chain(zones).chain(orders).collect::<Vec<_>>().join("\n")
}

pub fn examples() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("saves")
}

/// These files are never written again. If this fails, the code has broken players' saves.
#[test]
fn every_example_colony_opens_whole_and_plays_on() {
    let examples = SaveFolder(examples()).list();
    assert_eq!(examples.len(), 4);
    for path in examples.into_iter().map(|example| example.path) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let mut colony = Colony::of(loaded(&path));
        insta::assert_snapshot!(format!("format_1_{name}"), contents(colony.world()));
        colony.audit();
        let hauled = colony.done("haul");
        colony.run(DAY / 2);
        assert!(colony.done("haul") > hauled && !colony.game.is_over(), "{name}");
    }
}

#[test]
fn the_example_raid_still_has_its_script_to_come() {
    let mut colony = Colony::of(loaded(&examples().join("raid.haul")));
    let kept =
        |colony: &Colony| colony.world().part::<StockTargets>().0.get(&colony.item(WOOD)).map(|target| target.count);
    assert_ne!(kept(&colony), Some(120));
    colony.run(DAY / 2);
    assert_eq!(kept(&colony), Some(120));
}

/// Loads in hand, work begun, marks, orders and the script.
fn under_way(game: &Game) -> String {
    let (world, mut lines) = (game.world(), Vec::new());
    for id in world.all::<Task>() {
        let (task, job) = (world.task(id), views::job(world, id));
        let progress = task.progress_at(world.now()).0;
        if task.load.is_some() || progress > 0 && task.job.is_some() {
            let load = world.defs.list_goods(task.load.map(|load| (load.item, load.count)));
            let worker = task.worker().map(|unit| world.unit(unit).name.to_string()).unwrap_or_default();
            lines.push(format!("{worker} at {}: holds [{load}], progress {progress}", job.at));
        }
    }
    lines.sort();
    lines.push(format!("{} marks", world.map.bounds().tiles().filter(|&at| marks::at(world, at).is_some()).count()));
    for order in Report::of(world, String::new()).orders {
        lines
            .push(format!("{} at {} by {:?}: {:?}, {:?}", order.kind, order.at, order.unit, order.stage, order.result));
    }
    lines.join("\n")
}

#[test]
fn what_was_under_way_is_still_under_way() {
    for name in ["early", "middle", "late", "raid"] {
        let path = examples().join(format!("{name}.haul"));
        let (game, old) = (loaded(&path), tree_of(&fs::read(&path).unwrap()));
        insta::assert_snapshot!(format!("under_way_{name}"), under_way(&game));

        // The file itself says who held what.
        let (world, list) = (game.world(), |value: &Value| value.as_array().unwrap().clone());
        let tasks = list(&old["world"]["tasks"]);
        for unit in list(&old["world"]["units"]) {
            let Some(id) = world.crew().called(unit[1]["name"].as_str().unwrap()) else { continue };
            let held =
                tasks.iter().find(|task| task[0] == unit[1]["task"]).map_or(&Value::Nil, |task| &task[1]["load"]);
            let holds = world.unit(id).task.and_then(|task| world.task(task).load);
            let holds = holds.map(|load| (world.defs.key(load.item), u64::from(load.count)));
            assert_eq!(holds, held["item"].as_str().zip(held["count"].as_u64()), "{name}");
        }
        assert_eq!(game.script().len(), list(&old["script"]).len());
    }
}

#[test]
fn each_scripted_command_of_the_example_raid_is_the_one_that_was_saved() {
    let game = loaded(&examples().join("raid.haul"));
    let lines = game.script().iter().map(|(tick, command)| format!("{}: {command:?}", tick.0));
    insta::assert_snapshot!(lines.collect::<Vec<_>>().join("\n"));
}

#[test]
fn a_save_of_format_1_needs_its_mod_once_and_then_carries_it() {
    let rename = |contents: &[u8]| {
        let mut contents = contents.to_vec();
        while let Some(at) = contents.windows(10).position(|bytes| bytes == b"\xa9logistics") {
            contents[at + 1..at + 10].copy_from_slice(b"deep_well");
        }
        contents
    };
    let old = repacked(&fs::read(examples().join("raid.haul")).unwrap(), rename);
    let shell = Shell::new().file("old.haul", &old).file("wells/m.toml", "project.deep_well.extends = 'logistics'");
    let complaint = shell.complaint("sim --load old.haul --ticks 1 --save old.haul");
    assert!(["the research `deep_well`", "--data", "--without-mods"].iter().all(|words| complaint.contains(words)));
    assert_eq!(shell.read("old.haul"), old);

    shell.output("sim --load old.haul --data wells --ticks 1 --save new.haul");
    assert_eq!(shell.report("--load new.haul --ticks 1")["researched"][0], "deep_well");
    assert_eq!(save::decode(&old, &DEFS).unwrap().forgotten, ["the research `deep_well`"]);
}
