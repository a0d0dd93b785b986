use haulstead::{
    defs::{Defs, UnitDef},
    save,
    sim::Command,
};

use crate::{
    carried_mods::{OWN, THIRST},
    colony::*,
    command_line::Shell,
    needs::camp,
    screens::Player,
};

fn unit<'a>(defs: &'a Defs, kind: &str) -> &'a UnitDef {
    &defs[defs.find::<UnitDef>(kind).unwrap()]
}

/// Every definition, with its words and colours.
fn in_full(defs: &Defs) -> String {
    let text = format!("{defs:?}");
    format!("{:?}{}", defs.names, &text[text.rfind("rules: Rules").unwrap()..])
}

#[test]
fn a_mod_changes_only_the_fields_that_it_names() {
    let defs = modded("[unit.helot]\ncarry = 60").unwrap();
    assert_eq!((unit(&defs, "helot").carry, unit(&defs, "helot").speed.0), (60, 500));
    assert_eq!((unit(&defs, "captain").carry, unit(&defs, "engineer").carry), (60, 20));
}

#[test]
fn the_example_mod_adds_a_need_a_well_and_a_night_shift() {
    let drawn = camp("19:00").modded(THIRST).building('2', "well", "").command('T', "gather", "");
    let mut colony = drawn.unit('0', "owl", "needs = { thirst = 40 }").unit('0', "helot", "").begin();
    colony.run_until(|colony| colony.doing(0) == "drinking");
    assert!(colony.is_in(0, '2'));
    colony.run_to("23:00");
    assert_eq!((colony.total(WOOD), colony.doing(1).as_str()), (60, "sleeping"));
}

#[test]
fn check_reports_every_mistake_in_one_run() {
    let units = "[unit.helot]\ncary = 60\nspeed = 'fast'\nglyph = 'hh'\nneeds = ['food', 'rset']\n\n\
                 [unit.helot.day.eat]\nnext = 'relx'\n\n[unit.warden.day.work]\nlasts = '15h'\n\n\
                 [unit.engineer.day.relax]\nnext = 'work'\n\n[unit.a]\nextends = 'b'\n\n[unit.b]\nextends = 'a'\n\n[unit.captan]\ncarry = 5\n";
    let items = "[item.wood_log]\nstack = 0\ncolor = 'brwon'\n\n[item.ore]\nname = \"ore\nglyph = '語'\n\n[itme.x]\n\n[keys]\ngather = ['z']\n";
    insta::assert_snapshot!(
        Shell::new().file("m/units.toml", units).file("m/items.toml", items).complaint("check --data m")
    );
}

#[test]
fn definitions_load_the_same_however_they_were_saved() {
    let text = "[unit.helot]\nname = 'Hélot 语'\nspeed = 7.0\ncarry = 60\n";
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let shell = Shell::new()
        .file("clean/m.toml", text)
        .file("windows/M.TOML", format!("\u{feff}{}", text.replace('\n', "\r\n")))
        .file("notepad/m.toml", utf16)
        .file("données语/深/m.toml", text.replace("7.0", "7").replace("60", "60.0"))
        .file("cluttered/m.toml", text);
    let clutter = ["._m.toml", ".git/x.toml", "m.toml~", "m.toml.bak", "notes.txt"];
    let shell = clutter.iter().fold(shell, |shell, name| shell.file(&format!("cluttered/{name}"), [0xff, 0, 0x5b]));
    let shell = shell.file("cluttered/challenge.toml", "map = 'h'");
    let read = |folder: &str| in_full(&Defs::load(&[shell.path().join(folder)]).unwrap());
    assert_ne!(read("clean"), in_full(&Defs::load(&[]).unwrap()));
    for folder in ["windows", "notepad", "données语", "cluttered"] {
        assert!(read(folder) == read("clean"), "{folder}");
    }
}

#[test]
fn a_file_that_is_too_large_or_in_an_old_encoding_is_refused_by_name() {
    let shell = Shell::new().file("m/big.toml", "#".repeat(2 << 20)).file("m/latin.toml", b"# one\n# caf\xe9");
    let complaint = shell.complaint("check --data m");
    assert!(
        complaint.contains("big.toml: larger than the limit of 1 MiB")
            && complaint.contains("latin.toml: line 2 is not UTF-8")
    );
}

#[test]
fn the_users_own_folder_lies_under_each_named_one_in_turn() {
    let shell = Shell::new()
        .file(&format!("{OWN}/m.toml"), "unit.helot = { name = 'Own', glyph = 'O' }")
        .file("a/m.toml", "unit.helot.name = 'First'")
        .file("b/m.toml", "unit.helot.name = 'Second'");
    let screen = shell.output("screen --seed 1 --data a --data b --keys T");
    assert!(screen.contains("Every second") && screen.contains("| O "), "{screen}");
}

#[test]
fn export_writes_definitions_that_load_unchanged_and_a_schema_and_spares_edits() {
    let shell = Shell::new();
    shell.output("export out");
    assert!(in_full(&Defs::load(&[shell.path().join("out")]).unwrap()) == in_full(&Defs::load(&[]).unwrap()));
    let schema: serde_json::Value =
        serde_json::from_slice(&std::fs::read(shell.path().join("out/haulstead.schema.json")).unwrap()).unwrap();
    let unit = &schema["definitions"]["UnitDef"];
    assert!(
        unit["properties"]["carry"].is_object()
            && unit["properties"]["extends"].is_object()
            && unit["required"].is_null()
    );

    let shell = shell.file("out/units.toml", "# mine");
    assert!(shell.complaint("export out").contains("units.toml"));
    assert_eq!(std::fs::read(shell.path().join("out/units.toml")).unwrap(), b"# mine");
}

#[test]
fn changed_definitions_take_hold_in_a_running_colony_and_lose_nothing() {
    let mut colony = Colony::drawn("h1........22222 ...............").pile('1', WOOD, 50).zone('2').begin();
    colony.run_until(|colony| colony.carried(WOOD) == 30);
    let defs =
        modded(&format!("{THIRST}\n[item.wood_log]\nstack = 10").replace("[unit.helot]", "[unit.helot]\ncarry = 5"))
            .unwrap();
    colony.game = save::refit(&colony.game, &defs).unwrap().game;
    colony.run_until_quiet();
    assert_eq!((colony.count_at('2'), colony.need(0, "thirst")), (50, 100));
    assert!(colony.done("haul") >= 8);
}

#[test]
fn a_mistake_shows_in_the_game_until_it_is_mended() {
    let mut player = Player::at(Colony::drawn("h").begin());
    let shell = Shell::new().file("m/units.toml", "[unit.helot]\ncary = 60");
    player.viewer.definitions_changed(Defs::load(&[shell.path().join("m")]).err().map(|problems| problems.brief()));
    assert!(
        player.press("<Right>").contains("Not reloaded. units.toml:2: unknown field `cary`; did you mean `carry`?")
    );
    player.viewer.definitions_changed(None);
    assert!(!player.press("").contains("cary"));
}

#[test]
fn nobody_and_nothing_is_buried_when_a_road_goes_from_what_has_become_water() {
    let mut colony = Colony::drawn("..,..").building(',', "road", "").pile(',', WOOD, 5).unit(',', "helot", "").begin();
    colony.game =
        save::refit(&colony.game, &modded("terrain.marsh = { walk = 0, floor = false }").unwrap()).unwrap().game;
    colony.command(Command::Demolish(colony.area(',')));
    colony.run_until_quiet();
    assert_eq!((colony.position(0) != colony.at(','), colony.available(WOOD)), (true, 5));
}
