//! Every screen, reached by keys through the real UI.

use haulstead::{
    cli::{Format, Stroke, parse_keys, picture, play_keys},
    defs::{Action, Key},
    play::{Play, Speed},
    scenario,
    sim::{
        Game, audit,
        core::World,
        dice::Dice,
        economy::{marks, research::Research},
        game::founding,
        map::Pos,
        people::homes,
    },
    ui::{Beginning, Charset, Colors, Input, Looks, Mouse, Request, SaveLine, Title, TitleChoice, Viewer},
};
use proptest::prelude::*;
use ratatui::{
    buffer::Buffer,
    layout::{Position, Rect},
};

use crate::{colony::*, random_play};

/// Marks the grove, paints a zone that is too small, and lets the crew get to work.
const OPENING: &str = "<S-Right><S-Up>g<S-Right><S-Down><S-Down><Enter><Home><S-Down>z<Right><Right><Enter><Wait:500>";

pub struct Player {
    pub play: Play,
    pub viewer: Viewer,
    pub buffer: Buffer,
}

impl Player {
    pub fn of(game: Game, (width, height): (u16, u16), looks: Looks) -> Self {
        let mut play = Play::new(game, false);
        let player = play.join();
        Self { viewer: Viewer::new(&play, player, looks), play, buffer: Buffer::empty(Rect::new(0, 0, width, height)) }
    }

    pub fn world(&self) -> &World {
        self.play.world()
    }

    pub fn at(colony: Colony) -> Self {
        Self::of(colony.game, (80, 24), Format::Text.looks())
    }

    /// Returns the screen afterwards.
    pub fn press(&mut self, keys: &str) -> String {
        play_keys(&mut self.play, &mut self.viewer, &parse_keys(keys).unwrap(), &mut self.buffer);
        picture(&self.buffer, Format::Text)
    }
}

fn seeded() -> Game {
    founding::found(DEFS.clone(), 1, DEFS.world.mode)
}

fn foundry() -> Game {
    let mut game = scenario::load("foundry".as_ref(), &DEFS).unwrap();
    (0..2 * DAY + HOUR).for_each(|_| game.tick());
    game
}

fn snapshots(start: fn() -> Game, opening: &str, screens: &[(&str, &str)]) {
    for (name, keys) in screens {
        let shot = |size| Player::of(start(), size, Format::Text.looks()).press(&format!("{opening}{keys}"));
        insta::assert_snapshot!(*name, [(80, 24), (120, 40)].map(shot).join("\n"), keys);
    }
}

#[test]
fn the_screens_of_a_young_colony() {
    let screens = [
        ("map", "<Left>"),
        ("gather_tool", "<S-Left>g<S-Left><S-Up>"),
        ("room_tool", "<S-Left>r<S-Left><Up><Up><Up><Up>"),
        ("zone", "<Enter>"),
        ("tile", "<Down><Enter>"),
        ("jobs", "t"),
        ("crew", "p"),
        ("colonist", "<Wait:2000>p<Enter>"),
        ("work", "w]<Down><Right>[["),
        ("build", "b<Down><Down><Down><Down>"),
        ("timetable", "T]<S-Right><Enter><Enter><Down><Down><Down><Down>]]]<Enter>"),
        ("order", "<S-Right><S-Right><Right><Right><Right><Up>o]"),
        ("orders", "<Down>o<Enter><Wait:99><Down><Down>o<Enter><Esc><S-Up><S-Left>o<Enter>O"),
        ("captain", " @<Left><Left><Down>"),
        ("fix", "<Tab>"),
        ("log", "m"),
        ("research", "R<Enter><Wait:900>"),
        ("overview", "M<Right>"),
        ("air", "v"),
        ("route", "p<Down><Enter><Enter>vv"),
        ("next", "<Home>n<Enter>n<Enter><Esc>nn"),
        ("help", "?"),
        ("legend", "?<End>"),
        ("find", ":zon"),
        ("menu", "q"),
    ];
    snapshots(seeded, OPENING, &screens);
}

#[test]
fn the_screens_of_a_working_colony() {
    let screens = [
        ("building", "<Up><Up><Up><Enter>"),
        ("placing", "<S-Right>:kitchen<Enter>"),
        ("stocks", "s"),
        ("traffic", "vvvv"),
        ("damage", "vvvvv"),
    ];
    snapshots(foundry, "", &screens);
}

#[test]
fn the_title_menu() {
    let mut title = Title::new(
        &DEFS,
        vec![SaveLine {
            is_over: false,
            path: "ashford.haul".into(),
            name: "Ashford".into(),
            state: "day 4, crew 6".into(),
            date: "2026-03-01 19:40".into(),
        }],
        Vec::new(),
        Format::Text.looks(),
        None,
    );
    let mut shoot = |name, keys| {
        let press = |title: &mut Title, stroke| {
            if let Stroke::Input(input) = stroke { title.handle(input, &DEFS.keys) } else { None }
        };
        let chosen = parse_keys(keys).unwrap().into_iter().filter_map(|stroke| press(&mut title, stroke)).last();
        let shot = |(width, height)| {
            let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
            title.draw(&DEFS.keys, &mut buffer);
            picture(&buffer, Format::Text)
        };
        insta::assert_snapshot!(name, [(80, 24), (120, 40)].map(shot).join("\n"));
        chosen
    };
    assert_eq!(shoot("title", "<Enter>"), Some(TitleChoice::Load("ashford.haul".into())));
    assert_eq!(
        shoot("modes", "<Down><Down><Enter><Down><Down><Enter>"),
        Some(TitleChoice::Begin(Beginning::Fresh(DEFS.find("hard").unwrap())))
    );
    assert_eq!(shoot("load", "<Esc><Down><Enter><Enter>"), Some(TitleChoice::Load("ashford.haul".into())));
    let first = Title::new(&DEFS, Vec::new(), Vec::new(), Format::Text.looks(), None)
        .handle(Input::Key(Key::ENTER), &DEFS.keys);
    assert_eq!(first, Some(TitleChoice::Begin(Beginning::Fresh(DEFS.world.mode))));
}

#[test]
fn the_screens_of_a_raid_and_an_ending() {
    fn raided() -> Game {
        let drawn = Colony::drawn(&format!("pp{0}.1....w {0}.2.3.....", ".".repeat(20))).building('3', "turret", "");
        drawn.pile('1', "metal", 20).command('2', "event", "kind = 'meteor'").begin().game
    }
    fn to_demolish() -> Game {
        Colony::drawn("1").living("08:00").unit('1', "helot", "needs = { food = 0 }\nhealth = 1").begin().game
    }
    snapshots(raided, "", &[("raid", "<Wait:31><Tab>")]);
    snapshots(to_demolish, "", &[("chronicle", "<Wait:200>")]);
}

#[test]
fn following_the_next_line_alone_founds_a_colony_that_lasts() {
    let mut player = Player::of(seeded(), (80, 24), Format::Text.looks());
    for _ in 0..40 {
        let screen = player.press("n");
        player.press(if screen.contains("Choose, or stop") {
            "<Enter><Esc>"
        } else if screen.contains(" Back ") {
            "<Enter>"
        } else {
            ""
        });
        player.press("<Wait:480>");
    }
    let world = player.world();
    assert!(
        world.crew().roster.len() > 6 && homes::homeless(world) == 0 && world.part::<Research>().done.len() == 1,
        "{}",
        player.press("")
    );
}

#[test]
fn a_zone_is_painted_from_the_cursor_and_enlarged_with_its_rules() {
    let mut player = Player::at(Colony::drawn("h....... ........").begin());
    player.press("<Right>z<Right><Right><Enter><Enter>]<Esc>z<Right><Down><Enter>");
    let zones = player.world().colony.zones();
    assert_eq!(
        zones.values().map(|zone| (zone.tiles.len(), zone.store.priority.level())).collect::<Vec<_>>(),
        [(6, 4)]
    );
    assert!(player.press("uu").contains("Undone") && player.world().colony.zones().is_empty());
}

#[test]
fn the_mouse_picks_a_tool_and_drags_an_area() {
    let mut player = Player::at(Colony::drawn("h.TTT").begin());
    let screen = player.press("<Click:3,23><Press:26,9><Release:27,9>");
    assert!(screen.contains("xxT") && screen.contains("Marked: Tree x2"), "{screen}");
}

#[test]
fn an_alert_leads_to_its_place() {
    let mut player = Player::at(Colony::drawn("h......1").pile('1', WOOD, 5).begin());
    assert!(player.press("<Tab>").contains("5 wood. Stuck: No zone has room for wood."));
}

#[test]
fn a_list_filters_and_jumps_to_the_map() {
    let mut colony = Colony::drawn("1TTTT*TT").worker('1', &[]).begin();
    colony.gather_all();
    assert!(Player::at(colony).press("t/ore<Enter><Enter>").contains("Ore vein. Stuck"));
}

#[test]
fn a_terminal_that_is_too_small_says_so_and_stops_time_until_it_grows() {
    let mut player = Player::at(Colony::drawn("h").begin());
    player.press("b");
    player.buffer.resize(Rect::new(0, 0, 40, 12));
    assert!(player.press("").contains("too small") && player.viewer.speed(&player.play).is_none());
    player.buffer.resize(Rect::new(0, 0, 120, 40));
    assert!(player.press("").contains("Kitchen") && player.viewer.speed(&player.play).is_some());
}

#[test]
fn ctrl_c_saves_and_quits_even_while_typing() {
    let mut player = Player::at(Colony::drawn("h").begin());
    player.press(":zo");
    assert_eq!(player.viewer.handle(Input::Key(Key::INTERRUPT), &player.play).request, Some(Request::SaveAndQuit));
}

proptest! {
    #![proptest_config(random_play::seeded(12))]

    #[test]
    fn no_keys_clicks_or_sizes_break_the_ui_and_a_plain_terminal_gets_only_ascii(seed: u64) {
        let mut dice = Dice::seeded(seed);
        let looks = Looks { colors: *dice.pick(&[Colors::None, Colors::Sixteen, Colors::Full]).unwrap(), charset: Charset::Ascii };
        let mut player = Player::of(random_play::random_colony(&mut dice).game, (80, 24), looks);
        let gestures = [Mouse::Press, Mouse::Press, Mouse::Drag, Mouse::Release, Mouse::RightPress, Mouse::ScrollUp];
        for _ in 0..1500 {
            let input = match dice.below(20) {
                0..3 => Input::Mouse(*dice.pick(&gestures).unwrap(), Position::new(dice.below(90) as u16, dice.below(30) as u16)),
                3..6 => Input::Key(Key::ENTER),
                _ => Input::Key(DEFS.keys.keys(*dice.pick(Action::ALL).unwrap())[0]),
            };
            player.play.take_all(player.viewer.player(), player.viewer.handle(input, &player.play).intents);
            if dice.below(40) == 0 {
                let least = [(1, 1), (60, 16), (60, 16)][dice.below(3) as usize];
                player.buffer.resize(Rect::new(0, 0, least.0 + dice.below(50) as u16, least.1 + dice.below(20) as u16));
            }
            prop_assert!(player.press("<Wait:2>").is_ascii());
        }
        audit::full(player.world()).unwrap();
    }
}

#[test]
fn a_right_click_lists_the_orders_and_says_why_one_is_refused() {
    let mut player = Player::at(Colony::drawn("h...#").begin());
    let screen = player.press("<RightClick:28,9>");
    assert!(screen.contains("would go") && screen.contains("Nobody can stand there."), "{screen}");
    assert!(player.press("<Enter><Wait:70>").contains("order to gather the rock at 4,0: done."));
}

#[test]
fn one_key_applies_the_obvious_remedy() {
    let mut player = Player::at(Colony::drawn("h.1..####").site('1', "wall").begin());
    assert!(player.press("<Tab>").contains("f: gather to keep 50 stone."));
    assert!(player.press("f<Wait:400><Home><Right><Right>").contains(" Wall.\n"));

    let mut player = Player::at(Colony::drawn("h.1..2.").pile('1', WOOD, 9).pile('2', STONE, 9).zone('2').begin());
    player.press("<Tab>f<Right><Enter><Wait:99>");
    assert_eq!(player.world().colony.done["haul"], 1);
}

#[test]
fn alerts_look_ahead_and_the_game_pauses_when_a_life_is_at_stake() {
    let mut player = Player::at(Colony::drawn("h1").living("08:00").pile('1', "meal", 5).begin());
    assert!(player.press("").contains("Food runs out in 2 days"));
    let screen = player.press("<Wait:20000>");
    assert!(screen.contains("PAUSED") && screen.contains("Paused. Piet is starving."), "{screen}");
}

#[test]
fn the_key_bar_and_help_follow_rebound_keys() {
    let mut player = Player::at(Colony::drawn("hT").modded("keys.gather = ['G', 'C-g']").begin());
    assert!(player.press("").contains("G Gather") && player.press("?").contains("G Ctrl+G"));
    assert!(player.press("<Esc>g<Right><Enter><Esc>").contains("JOBS                 none"));
    assert!(player.press("<C-g><Enter>").contains("Marked"));
}

#[test]
fn any_action_can_be_found_by_name() {
    assert!(Player::at(Colony::drawn("h").begin()).press(":timet<Enter>").contains("Brush"));
    let found = |word| Player::at(Colony::drawn("h").begin()).press(&format!(":{word}"));
    assert!(found("kitchen<Enter>").contains("Build 3x2"));
    assert!(
        found("sleep").contains("Living quarters")
            && found("food").contains("Kitchen")
            && found("qqq").contains("Nothing matches.")
    );
}

#[test]
fn a_new_alert_ends_top_speed() {
    let mut player = Player::at(Colony::drawn("h1").living("08:00").pile('1', "meal", 9).zone('1').begin());
    assert!(player.press("++++<Wait:300>").contains(">> max"));
    let screen = player.press("<Wait:6000>");
    assert!(
        screen.contains("> 1x") && screen.contains("Food runs out in 3 days. The game has slowed down."),
        "{screen}"
    );
}

#[test]
fn a_night_passes_quickly_although_a_warden_keeps_watch() {
    let mut player = Player::at(Colony::drawn("hh..w").living("20:00").begin());
    assert_eq!(player.viewer.speed(&player.play), Some(Speed::Normal));
    player.press("<Wait:720>");
    assert_eq!(player.viewer.speed(&player.play), Some(Speed::Faster));
}

#[test]
fn undo_leaves_the_marks_that_were_there_before() {
    let mut player = Player::at(Colony::drawn("1TTT").worker('1', &[]).begin());
    player.press("<Right>g<Enter>g<Right><Right><Enter>u");
    assert_eq!([1, 2, 3].map(|x| marks::at(player.world(), Pos::new(x, 0)).is_some()), [true, false, false]);
}

#[test]
fn a_stash_that_was_raised_can_be_the_last_resort_again() {
    let mut player = Player::at(Colony::drawn("h1...").building('1', "research_center", "").begin());
    assert!(player.press("<Right><Enter><Down><Enter>[").contains("last resort"));
    assert!(player.press("]").contains("1 of 5") && player.press("[").contains("last resort"));
}

#[test]
fn a_danger_that_a_scenario_announces_pauses_the_game_once() {
    let mut player = Player::at(Colony::drawn("h....1").command('1', "event", "kind = 'raid'\ntick = 5").begin());
    assert!(player.press("<Wait:10>").contains("Paused. Raid in"));
    let mut player = Player::at(Colony::drawn("h....1").command('1', "event", "kind = 'raid'\ntick = 5").begin());
    assert!(player.press("<Wait:5>").contains("PAUSED") && !player.press("<Space><Wait:5>").contains("PAUSED"));
}
