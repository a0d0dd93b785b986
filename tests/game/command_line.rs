//! The real binary, as scripts call it.

use std::{fs, path::Path, process::Command};

use serde_json::{Value, json};
use tempfile::TempDir;

pub struct Shell(TempDir);

impl Shell {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn file(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    /// The names in a folder, in order.
    pub fn files(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path().join(folder)).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path().join(name)).unwrap()
    }

    /// The exit status, standard output and standard error.
    pub fn run(&self, arguments: &str) -> (i32, String, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_haulstead"));
        command.args(arguments.split(' ').filter(|word| !word.is_empty())).current_dir(self.path());
        let output = command.env("HOME", self.path()).env_remove("XDG_DATA_HOME").output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
    }

    pub fn output(&self, arguments: &str) -> String {
        let (status, output, errors) = self.run(arguments);
        assert_eq!((status, errors.as_str()), (0, ""), "{output}");
        output
    }

    pub fn report(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.output(&format!("sim --json {arguments}"))).unwrap()
    }

    pub fn complaint(&self, arguments: &str) -> String {
        let (status, output, errors) = self.run(arguments);
        assert_eq!((status, output.as_str()), (1, ""), "{errors}");
        errors
    }
}

const ROOM_FOR_TEN: &str = "name = 'Room for ten'
without = ['events', 'needs', 'air', 'power', 'fog']
map = '''
############
#h.........#
############
'''

[[pile]]
at = [3, 1]
item = 'wood_log'
count = 30

[[pile]]
at = [10, 1]
item = 'wood_log'
count = 40

[[command]]
tick = 0
do = 'zone'
at = [10, 1]
";

#[test]
fn sim_reports_on_a_scenario() {
    let report = Shell::new().file("ten.toml", ROOM_FOR_TEN).report("--scenario ten.toml --ticks 600 --audit");
    assert_eq!((&report["tick"], &report["outcome"], &report["claims"]), (&json!(600), &json!("playing"), &json!(0)));
    assert_eq!(report["piles"][1], json!({ "at": [10, 1], "item": "wood_log", "count": 50, "stored": true }));
    assert_eq!((&report["items"]["wood_log"]["total"], &report["done"]["haul"]), (&json!(70), &json!(1)));
    assert_eq!(
        (&report["jobs"][0]["status"], &report["jobs"][0]["why"]),
        (&json!("stuck"), &json!("No zone has room for wood."))
    );
}

#[test]
fn a_run_in_two_parts_equals_one_in_one_and_keeps_the_commands_to_come() {
    let shell = Shell::new().file("ten.toml", ROOM_FOR_TEN.replace("tick = 0", "tick = 20"));
    shell.report("--scenario ten.toml --ticks 10 --save half.haul");
    let whole = shell.report("--scenario ten.toml --ticks 100");
    assert_eq!(shell.report("--load half.haul --ticks 90"), whole);
    assert_eq!(shell.report("--continue --saves . --ticks 90"), whole);
}

#[test]
fn a_scenario_reads_the_same_however_it_was_saved() {
    let utf16: Vec<u8> = format!("\u{feff}{ROOM_FOR_TEN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let shell = Shell::new()
        .file("clean.toml", ROOM_FOR_TEN)
        .file("windows.toml", format!("\u{feff}{}", ROOM_FOR_TEN.replace('\n', "\r\n")))
        .file("notepad.toml", utf16)
        .file("loose.toml", ROOM_FOR_TEN.replace('\n', " \n  ").replace("= 30", "= 30.0"));
    let hash = |file| shell.report(&format!("--scenario {file}.toml --ticks 50"))["hash"].clone();
    assert_eq!(["windows", "notepad", "loose"].map(hash), ["clean"; 3].map(hash));
}

#[test]
fn every_mistake_in_a_scenario_is_reported_with_its_place() {
    let broken =
        ROOM_FOR_TEN.replace("[3, 1]", "[30, 1]").replace("count = 40", "cont = 40").replace("'zone'", "'zome'");
    insta::assert_snapshot!(Shell::new().file("ten.toml", broken).complaint("check ten.toml"));
}

#[test]
fn bad_input_names_the_file_and_the_cause() {
    let shell = Shell::new()
        .file("ragged.toml", "map = '''\n...\n..\n'''")
        .file("glyph.toml", "map = '.Z.'")
        .file("escape.toml", "name = \"a\\u001b[2J\"\nmap = '.'")
        .file("huge.toml", format!("map = '{}'", ".".repeat(3000)))
        .file("mod.toml", "[unit.helot]\ncarry = 60")
        .file("junk.haul", "junk");
    let cases = [
        ("--scenario ragged.toml", "ragged.toml:3:1", "has 2 tiles"),
        ("--scenario glyph.toml", "glyph.toml:1", "'Z' at [1, 0]"),
        ("--scenario escape.toml", "escape.toml:1", "control character"),
        ("--scenario huge.toml", "huge.toml", "the limit is 2048"),
        ("--scenario mod.toml", "mod.toml", "name its folder with --data"),
        ("--scenario absent.toml", "absent.toml", "No such file"),
        ("--scenario foundy", "foundy", "did you mean `foundry`"),
        ("--load junk.haul", "junk.haul", "not a Haulstead save"),
        ("--load nobody", "nobody", "no such save"),
        ("--continue", "saves", "no saved colony"),
        ("--seed 1 --data absent", "absent", "No such file"),
    ];
    for (start, file, cause) in cases {
        let complaint = shell.complaint(&format!("sim {start} --ticks 1 --save junk.haul"));
        assert!(complaint.contains(file) && complaint.contains(cause), "{start}: {complaint}");
    }
    assert_eq!(fs::read(shell.path().join("junk.haul")).unwrap(), b"junk");
}

#[test]
fn bad_usage_has_status_two() {
    let shell = Shell::new();
    for arguments in [
        "sim --ticks 1",
        "sim --seed 1 --continue --ticks 1",
        "screen --seed 1 --size 0x0",
        "screen --seed 1 --keys <Nope>",
    ] {
        assert_eq!(shell.run(arguments).0, 2, "{arguments}");
    }
}

#[test]
fn playing_without_a_terminal_says_what_to_do() {
    assert!(Shell::new().complaint("--seed 1").contains("ssh -t"));
}

#[test]
fn screen_gives_the_same_bytes_each_time_and_writes_no_file() {
    let shell = Shell::new();
    let arguments = "screen --seed 3 --ticks 20 --format ansi --keys z<Right><Enter><Wait:50><C-c>";
    assert_eq!(shell.output(arguments), shell.output(arguments));
    assert_eq!(fs::read_dir(shell.path()).unwrap().count(), 0);
}

#[test]
fn the_daily_world_is_seeded_with_the_date_in_utc() {
    let shell = Shell::new();
    let todays = || shell.output(&format!("screen --seed {}", jiff::Timestamp::now().strftime("%Y%m%d")));
    // Midnight may pass between the runs.
    let (before, daily, after) = (todays(), shell.output("screen --daily"), todays());
    assert!(daily == before || daily == after, "{daily}");
}

#[test]
fn a_name_stays_text_in_an_svg() {
    let svg = Shell::new().file("x.toml", "name = '<b>&'\nmap = 'h'").output("screen --scenario x.toml --format svg");
    assert!(svg.contains("&lt;b&gt;&amp;") && !svg.contains("<b>"));
}

#[test]
fn a_map_may_draw_its_buildings_as_the_game_does() {
    let map = "map = \"\"\"\n+---'--+.///\n|[ L ].|.///\n|[h| ].|....\n|[ + ].|[K].\n+------+[.].\n\"\"\"";
    let game = crate::colony::scenario(map, &crate::colony::DEFS).unwrap();
    let world = game.world();
    let kind =
        |x, y| world.building_at(haulstead::sim::map::Pos::new(x, y)).map(|id| world.defs.key(world.building(id).kind));
    let kinds = [(0, 0), (1, 0), (0, 1), (4, 0), (3, 2), (3, 3), (9, 4), (10, 1)].map(|(x, y)| kind(x, y).unwrap());
    assert_eq!(kinds, ["wall", "wall", "wall", "door", "living", "infirmary", "kitchen", "solar"]);
    assert!(kind(6, 1).is_none() && world.crew().roster.len() == 1);

    let error = crate::colony::scenario("map = 'h.[ L ]'", &crate::colony::DEFS).err().unwrap();
    assert!(error.contains("'[' at [2, 0]") && error.contains("whole building"), "{error}");
}
