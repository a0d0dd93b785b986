//! Sorting, selecting, following and queueing, by keys.

use haulstead::{
    cli::Format,
    sim::{core::WorkPriority, economy::research::Research, game::founding, map::Pos},
};

use crate::{colony::*, screens::Player};

fn seeded() -> Player {
    Player::of(founding::found(DEFS.clone(), 1, DEFS.world.mode), (80, 24), Format::Text.looks())
}

fn in_order(screen: &str, words: &[&str]) -> bool {
    words.iter().map(|word| screen.find(word).unwrap_or_else(|| panic!("no {word} in\n{screen}"))).is_sorted()
}

fn three() -> Player {
    let unit = |name, health| format!("name = '{name}'\nhealth = {health}");
    let drawn = Colony::drawn("1.2.3").unit('1', "helot", &unit("Cy", 100)).unit('2', "helot", &unit("Al", 100));
    Player::at(drawn.unit('3', "helot", &unit("Bo", 9)).begin())
}

#[test]
fn the_sidebar_puts_the_worst_off_first() {
    assert!(in_order(&three().press("<Down>"), &["h Bo", "h Cy", "h Al"]));
}

#[test]
fn a_crowd_is_summed_up() {
    let screen = Player::at(Colony::drawn(&"h".repeat(45)).begin()).press("<Wait:5>");
    assert!(screen.contains("45 at leisure"), "{screen}");
}

#[test]
fn a_list_sorts_by_each_column_in_turn_and_enter_opens_the_row_that_is_shown() {
    let mut player = three();
    assert!(in_order(&player.press("p"), &["Cy", "Al", "Bo"]));
    assert!(in_order(&player.press(">"), &["Al", "Bo", "Cy"]));
    assert!(in_order(&player.press("<lt>"), &["Cy", "Bo", "Al"]));
    assert!(player.press("<Home><Down><Enter>").contains("Bo, helot"));
}

#[test]
fn one_key_changes_every_row_that_is_selected() {
    let mut player = three();
    player.press("wi<Down>i[[");
    let world = player.world();
    let gather = world.defs.ids().next().unwrap();
    let priorities = Vec::from_iter(world.crew().roster.iter().map(|&id| world.work_priority(id, gather)));
    assert_eq!(priorities, [WorkPriority::NEVER, WorkPriority::NORMAL, WorkPriority::NEVER]);
}

#[test]
fn a_filter_prefers_the_exact_name() {
    for kind in ["door", "lamp", "bar", "storage"] {
        let mut player = Player::at(Colony::drawn(&"h........ ".repeat(6)).begin());
        player.press(&format!("<Right*4><Down*2>b/{kind}<Enter><Enter>"));
        let world = player.world();
        assert_eq!(world.defs.key(world.building(world.building_at(Pos::new(4, 2)).unwrap()).kind), kind);
    }
}

#[test]
fn the_camera_follows_until_the_cursor_is_moved() {
    let colony = Colony::drawn(&format!("h{}T", ".".repeat(120))).begin();
    let mut player = Player::at(colony);
    player.press("g<Right*121><Enter><Home>F");
    let screen = player.press("<Wait:180>");
    assert!(
        screen.contains("Following")
            && screen.lines().any(|row| row.split('|').next().unwrap().contains('h') && row.contains(".   .")),
        "{screen}"
    );
    assert!(!player.press("<Left>").contains("Following"));
}

#[test]
fn a_step_can_be_skipped() {
    let mut player = seeded();
    assert!(player.press("").contains("NEXT Mark some trees"));
    let screen = player.press("N");
    assert!(screen.contains("NEXT") && !screen.contains("NEXT Mark some trees"), "{screen}");
}

#[test]
fn queueing_a_project_queues_what_it_comes_after() {
    let mut player = seeded();
    player.press("R/armour<Enter>");
    let names = |world: &haulstead::sim::core::World| {
        let research = world.part::<Research>();
        Vec::from_iter(research.chosen.iter().chain(&research.queue).map(|&id| world.defs.key(id).to_owned()))
    };
    assert_eq!(names(player.world()), ["smelting", "gunnery", "armour"]);
}

#[test]
fn a_long_sentence_is_wrapped_and_never_cut() {
    let mut player = Player::at(Colony::drawn("h....1").command('1', "event", "kind = 'blight'").begin());
    let screen = player.press("");
    assert!(screen.contains("greenhouse.") && !screen.contains('~'), "{screen}");
}

#[test]
fn the_enter_that_ends_a_filter_changes_no_setting_and_a_hidden_row_is_left_alone() {
    let mut player = three();
    player.press("wi/bo<Enter>");
    let gathering = |player: &Player| {
        let world = player.world();
        let gather = world.defs.ids().next().unwrap();
        Vec::from_iter(world.crew().roster.iter().map(|&id| world.work_priority(id, gather).level()))
    };
    assert_eq!(gathering(&player), [3, 3, 3]);
    player.press("]");
    assert_eq!(gathering(&player), [3, 3, 2]);
    player.press("<Esc><Esc>/helot<Enter>*]");
    assert_eq!(gathering(&player), [2, 2, 1]);
}

#[test]
fn a_project_that_is_put_aside_keeps_its_place_before_those_that_need_it() {
    let mut player = seeded();
    player.press("R/gunnery<Enter><Esc>/brewing<Enter>");
    let (world, research) = (player.world(), player.world().part::<Research>());
    assert_eq!(Vec::from_iter(research.queue.iter().map(|&id| world.defs.key(id))), ["smelting", "gunnery"]);
}

#[test]
fn a_selection_does_not_outlast_a_step_of_time() {
    let mut player = three();
    assert!(player.press("wii").contains("2 selected"));
    assert!(!player.press(".").contains("selected"));
}
