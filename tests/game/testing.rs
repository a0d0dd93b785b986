//! `haulstead test`, and the scenarios of this project that it runs.

use crate::{carried_mods::OWN, command_line::Shell};

const CHOP: &str = "without = ['events', 'needs', 'air', 'power', 'fog']
map = '.....T....'
unit = [{ kind = 'helot', name = 'Ada', at = [0, 0] }]
command = [{ do = 'gather', at = [5, 0] }]
";

fn passes(folder: &str) {
    let (status, output, errors) = Shell::new().run(&format!("test {}/{folder}", env!("CARGO_MANIFEST_DIR")));
    assert_eq!(status, 0, "{output}{errors}");
}

#[test]
fn the_example_mods_pass_their_own_tests_and_draw_no_warning() {
    passes("mods");
    let each = |name| format!("--data {}/mods/{name}", env!("CARGO_MANIFEST_DIR"));
    for mods in [each("castaways"), ["thirst", "hygiene", "haulbot"].map(each).join(" ")] {
        assert!(Shell::new().output(&format!("check {mods}")).contains("No problems"));
    }
}

#[test]
fn the_projects_scenarios_pass() {
    passes("tests/scenarios");
}

#[test]
fn a_failure_shows_what_was_expected_what_was_got_and_where() {
    let expectations = "expect = [
    { tick = '2h', path = 'items.wood_log.total', equals = 11 },
    { tick = 10, path = 'units.Ada.helth', at_least = 1 },
    { by = '5m', path = 'units.Ada.doing', equals = 'sleeping' },
    { path = 'units.Adda.health', at_most = 100 },
    { path = 'units.*.doing', lacks = 'idle' },
    { path = 'raiders.*.health', at_most = 100 },
]";
    let refusals = "map = 'h.'\n[[command]]\ndo = 'gather'\nat = [1, 0]\n[[command]]\ntick = '1h'\ndo = 'zone'\nat = [1, 0]\nrefused = true";
    let shell = Shell::new()
        .file("t/a.toml", format!("{CHOP}{expectations}"))
        .file("t/b.toml", refusals)
        .file("t/c.toml", CHOP);
    let (status, output, _) = shell.run("test t");
    assert_eq!(status, 1);
    insta::assert_snapshot!(output);
}

#[test]
fn a_screen_is_written_on_request_and_is_what_the_screen_command_prints() {
    let screens = "screen = [{ name = 'jobs', tick = '2m', keys = 'x<Right*5><Enter>t', size = '70x20' }]\n\
                   expect = [{ tick = '2h', path = 'done.gather', equals = 1 }]";
    let shell = Shell::new().file("a.toml", format!("{CHOP}{screens}"));
    assert!(shell.run("test a.toml").1.contains("there is no jobs.txt yet") && shell.files(".") == ["a.toml"]);
    assert!(shell.output("test a.toml --update").contains("wrote jobs.txt"));
    let printed = shell.output("screen --scenario a.toml --ticks 8 --keys x<Right*5><Enter>t --size 70x20");
    assert_eq!(shell.read("jobs.txt"), printed.as_bytes());

    let shell = shell.file("jobs.txt", format!("\u{feff}{}", printed.replace('\n', " \r\n")));
    assert!(!shell.output("test a.toml --update").contains("wrote"));
    let (status, output, _) = shell.file("jobs.txt", printed.replace("Day 1", "Day 9")).run("test a.toml");
    assert!(status == 1 && output.contains("\n- Ashford  Day 9") && output.contains("\n+ Ashford  Day 1"), "{output}");
}

#[test]
fn a_screen_is_written_nowhere_but_beside_its_scenario_and_over_no_other() {
    let shell = Shell::new()
        .file("t/a.toml", "map = 'h'\nscreen = [{ name = '../x' }]")
        .file("t/b.toml", "map = 'h'\nscreen = [{ name = 'same' }, { name = 'same', keys = 'p' }]");
    let (status, output, _) = shell.run("test t --update");
    assert!(
        status == 1 && output.contains("a screen's name is a file's") && output.contains("another screen is kept in")
    );
    assert_eq!(shell.files("."), ["t"]);
}

#[test]
fn each_scenario_is_played_under_the_definitions_around_it_and_never_the_users_own() {
    let under = |mods: &str| format!("map = 'h'\nexpect = [{{ path = 'mods', equals = [{mods}] }}]");
    let change = "unit.helot.carry = 5";
    let shell = Shell::new()
        .file(&format!("{OWN}/m.toml"), "not even TOML")
        .file("all/plain/a.toml", under(""))
        .file("all/beside/m.toml", change)
        .file("all/beside/a.toml", under("'beside'"))
        .file("all/beside/tests/a.toml", under("'beside'"))
        .file("all/beside/tests/inner/m.toml", change)
        .file("all/beside/tests/inner/a.toml", under("'beside', 'inner'"))
        .file("all/apart/defs/m.toml", change)
        .file("all/apart/tests/a.toml", under("'apart'"))
        .file("all/needy/m.toml", "mod.after = ['beside']")
        .file("all/needy/checks/a.toml", under("'beside', 'needy'"));
    assert!(shell.output("test all").contains("6 passed"));
    let alone =
        "test all/beside/a.toml all/beside/tests all/beside/tests/inner/a.toml all/needy/checks/a.toml all/apart";
    assert!(shell.output(alone).contains("6 passed"));
    assert!(shell.complaint("test all/apart/defs").contains("holds no scenario"));
}

#[test]
fn a_scenario_with_only_a_seed_is_that_seeds_colony() {
    let shell =
        Shell::new().file("a.toml", "seed = 7").file("b.toml", "seed = 7\nunit = [{ kind = 'warden', at = [80, 48] }]");
    assert_eq!(shell.report("--scenario a.toml --ticks 1h"), shell.report("--seed 7 --ticks 240"));
    assert_eq!(shell.report("--scenario b.toml --ticks 0")["units"][6]["kind"], "warden");
}

#[test]
fn keys_take_repeats_times_and_line_breaks_and_drive_the_title_menu() {
    let shell = Shell::new();
    let screen = |keys: &str| shell.output(&format!("screen --seed 1 --keys {keys}"));
    assert_eq!(screen("z<l*3>\r\n\t<Enter><Wait:30m>"), screen("zlll<Enter><Wait:120>"));
    assert_eq!(shell.output("screen --keys <Enter>p"), screen("p"));
    assert_eq!(shell.run("screen --seed 1 --keys <l*999999>").0, 2);
}

#[test]
fn no_slip_of_the_pen_lets_a_test_pass() {
    let slips = [
        "expect = [{ path = 'units.hleot.length', equals = 0 }]",
        "expect = [{ path = 'units', lacks = { knd = 'warden' } }]",
        "expect = [{ path = 'units.*', contains = { heath = false } }]",
        "expect = [{ path = 'units', contains = {} }]",
        "expect = [{ path = 'name', lacks = 5 }]",
        "expect = [{ path = 'name' }]",
        "name = ['left open'",
    ];
    let mut shell =
        Shell::new().file("t/sound/a.toml", "map = 'h'\nexpect = [{ path = 'units.warden.length', equals = 0 }]");
    for (number, slip) in slips.iter().enumerate() {
        shell = shell.file(&format!("t/{number}/a.toml"), format!("{slip}\nmap = 'h'"));
    }
    let (status, output, _) = shell.run("test t");
    assert!(status == 1 && output.contains("1 passed, 7 failed"), "{output}");
}
