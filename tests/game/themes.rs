//! What the map shows by colour and light, in every theme.

use std::collections::{BTreeMap, BTreeSet};

use haulstead::{
    defs::{Role, ThemeDef},
    scenario,
    sim::{Game, game::founding, map::Pos},
    ui::{Charset, Colors, Looks, rgb, tint},
};
use ratatui::{buffer::Cell, style::Modifier};

use crate::{carried_mods::OWN, colony::*, command_line::Shell, pty::Pty, screens::Player};

const MAP: (u16, u16) = (53, 18);

fn outpost() -> Game {
    scenario::load("docs/outpost.toml".as_ref(), &DEFS).unwrap()
}

fn watching(game: Game, theme: &str, colors: Colors) -> Player {
    let mut player = Player::of(game, (80, 24), Looks { colors, charset: Charset::Unicode });
    player.viewer.set_theme(Some(theme.into()));
    player.press("");
    player
}

fn themes() -> impl Iterator<Item = (&'static str, &'static ThemeDef)> {
    DEFS.all::<ThemeDef>().map(|(id, def)| (DEFS.key(id), def))
}

/// A small map is drawn in the middle.
fn tile(player: &Player, at: Pos) -> &Cell {
    let (width, height) = player.world().map.bounds().size();
    &player.buffer[((at.x + (MAP.0 as i16 - width) / 2) as u16, (1 + at.y + (MAP.1 as i16 - height) / 2) as u16)]
}

fn brightness(player: &Player, at: Pos) -> f64 {
    tint::luminance(rgb(tile(player, at).bg))
}

fn contrast(cell: &Cell) -> f64 {
    tint::contrast(rgb(cell.fg), rgb(cell.bg))
}

/// The glyphs, and beside them a letter for each cell's ink and one for its paper.
fn in_letters(player: &Player) -> String {
    let mut letters = BTreeMap::new();
    let mut letter = |color: ratatui::style::Color| {
        let next = ('a'..='z').chain('A'..='Z').chain('0'..='9').nth(letters.len()).unwrap_or('?');
        *letters.entry(color.to_string()).or_insert(next)
    };
    let mut text = String::new();
    for row in player.buffer.content.chunks(80) {
        let glyphs: String = row.iter().map(Cell::symbol).collect();
        let inks: String = row.iter().map(|cell| if cell.symbol() == " " { ' ' } else { letter(cell.fg) }).collect();
        let papers: String = row.iter().map(|cell| letter(cell.bg)).collect();
        text += &format!("{glyphs} {inks} {papers}\n");
    }
    let key: BTreeSet<_> = letters.iter().map(|(color, letter)| format!("{letter}={color}")).collect();
    text + &Vec::from_iter(key).join(" ")
}

#[test]
fn a_raid_and_a_breach_in_each_theme() {
    for (name, _) in themes() {
        let mut player = watching(outpost(), name, Colors::Palette);
        player.press("<Wait:26>");
        insta::assert_snapshot!(name, in_letters(&player));
    }
}

#[test]
fn every_role_of_every_theme_can_be_read_as_it_is_written() {
    use Role::*;
    for (name, theme) in themes() {
        let against = |ink, paper| tint::contrast(ink, theme.color(paper));
        for ink in [Ink, Dim, Heading, Key, Good, Notice, Trouble, Info] {
            for paper in [Paper, Bar] {
                assert!(against(theme.color(ink), paper) >= 4.5, "{name}: {ink:?} on {paper:?}");
            }
        }
        for &person in &theme.people {
            assert!(against(person, Paper) >= 4.5 && against(person, Meadow) >= 4.5, "{name}: {person:?}");
        }
        assert!(against(theme.color(Frame), Paper) >= 2.0, "{name}");
    }
}

#[test]
fn text_and_people_have_their_contrast_on_every_ground_and_in_every_light() {
    let screens = ["<Wait:26>", "<Wait:2h>", "<Wait:4h>", "z<Left*40><Down*6>", "<Esc>p", "<Esc>w", "<Esc>b", "<Esc>M"];
    for (name, _) in themes() {
        for colors in [Colors::Palette, Colors::Full] {
            let mut player = watching(outpost(), name, colors);
            for keys in screens {
                player.press(keys);
                for (number, cell) in player.buffer.content.iter().enumerate() {
                    let is_on_the_map = number % 80 < MAP.0.into() && (1..=MAP.1.into()).contains(&(number / 80));
                    let is_a_word = cell.symbol().chars().all(char::is_alphanumeric);
                    if if is_on_the_map { cell.modifier.contains(Modifier::BOLD) } else { is_a_word } {
                        assert!(contrast(cell) >= 4.5, "{name}, after {keys}: {cell:?}");
                    }
                }
            }
        }
    }
}

#[test]
fn each_kind_of_place_has_a_ground_of_its_own_in_every_theme() {
    let [water, meadow, floor, wall, door, breached, unseen] =
        [(1, 1), (20, 15), (21, 8), (13, 3), (16, 7), (37, 4), (50, 3)].map(|(x, y)| Pos::new(x, y));
    for (name, _) in themes() {
        for colors in [Colors::Palette, Colors::Full] {
            let mut player = watching(outpost(), name, colors);
            for keys in ["<Wait:8>", "<Wait:14h>"] {
                player.press(keys);
                let places = [water, meadow, floor, wall, door, breached, unseen];
                let grounds: BTreeSet<_> = places.map(|at| tile(&player, at).bg.to_string()).into();
                assert_eq!(grounds.len(), places.len(), "{name}, after {keys}: {grounds:?}");
            }
        }
    }
}

#[test]
fn with_no_colour_a_breach_and_a_tools_area_still_show() {
    let mut player = watching(outpost(), "dark", Colors::None);
    let screen = player.press("z<Down*9>");
    assert!(screen.contains("NO AIR"), "{screen}");
    assert!(tile(&player, Pos::new(37, 12)).modifier.contains(Modifier::UNDERLINED));
    assert!(!tile(&player, Pos::new(38, 12)).modifier.contains(Modifier::UNDERLINED));
}

#[test]
fn the_land_darkens_in_a_few_steps_while_a_lamp_and_a_room_stay_lit() {
    let colony = Colony::drawn("h...1.2.........3 ...........+---+. ...........|.4.'. ...........+---+.");
    let mut colony = colony.building('1', "lamp", "").begin();
    colony.run_to("12:00");
    let [near, far, indoors] = ['2', '3', '4'].map(|label| colony.at(label));
    let mut player = watching(colony.game, "dark", Colors::Full);
    let noon = [near, far, indoors].map(|at| brightness(&player, at));
    let mut lights = BTreeSet::new();
    for hour in 1..=24 {
        player.press("<Wait:1h>");
        lights.insert(tile(&player, far).bg.to_string());
        if hour == 12 {
            assert!(brightness(&player, far) < noon[1] / 2.0);
            assert!(brightness(&player, near) > noon[0] && brightness(&player, indoors) > noon[2] * 0.7);
        }
    }
    assert_eq!(lights.len(), 4);
}

#[test]
fn each_of_the_crew_has_a_colour_that_the_sidebar_repeats() {
    let player = watching(founding::found(DEFS.clone(), 1, DEFS.world.mode), "dark", Colors::Palette);
    let people = |columns: std::ops::Range<u16>| {
        let cells = (1..=MAP.1).flat_map(|y| columns.clone().map(move |x| (x, y))).map(|at| &player.buffer[at]);
        BTreeSet::from_iter(cells.filter(|cell| ["h", "@"].contains(&cell.symbol())).map(|cell| cell.fg.to_string()))
    };
    assert_eq!(people(0..MAP.0).len(), 6);
    assert_eq!(people(0..MAP.0), people(MAP.0 + 2..MAP.0 + 3));
}

#[test]
fn a_stack_shows_its_number() {
    let colony = Colony::drawn(".1.").unit('1', "helot", "").unit('1', "helot", "").unit('1', "warden", "").begin();
    let at = colony.at('1');
    assert_eq!(tile(&watching(colony.game, "dark", Colors::None), at).symbol(), "3");
}

#[test]
fn a_mods_theme_reloads_live_and_a_bad_colour_is_named_with_its_line() {
    let theme = |paper| format!("[theme.mine]\nextends = 'dark'\nname = 'Mine'\npaper = {paper}\n");
    let shell = Shell::new().file("mod/t.toml", theme("17"));
    let mut game = Pty::game("--seed 1 --data mod --theme mine", shell.path());
    let has_paper =
        |game: &mut Pty, number| game.emulator.screen().cell(22, 79).unwrap().bgcolor() == vt100::Color::Idx(number);
    game.expect("Day 1").send(" ");
    game.until(|game| has_paper(game, 17));
    std::fs::write(shell.path().join("mod/t.toml"), theme("'#005f00'")).unwrap();
    game.until(|game| has_paper(game, 22));
    std::fs::write(shell.path().join("mod/t.toml"), theme("'#00zz00'")).unwrap();
    game.expect("t.toml:4").expect("is not a colour");
    assert!(has_paper(&mut game, 22));
}

#[test]
fn a_theme_and_a_key_that_are_chosen_in_the_game_are_remembered() {
    let shell = Shell::new();
    let mut game = Pty::game("--seed 1", shell.path());
    game.expect("Day 1").send("qjjjj\r");
    game.expect("Colour-blind").send("j\r");
    game.settle().send("\x1b");
    game.until(|game| !game.screen().contains("Colour-blind"));
    game.send("\x03");
    game.end();

    let mut game = Pty::game("--seed 1", shell.path());
    game.expect("Day 1").send("qjjjjj\r\rz");
    game.until(|_| {
        std::fs::read_to_string(shell.path().join(OWN).with_file_name("settings.toml"))
            .is_ok_and(|it| it.contains("zone"))
    });
    let mut game = Pty::game("--seed 2", shell.path());
    game.expect("z Gather  g Zone");
    assert_eq!(game.emulator.screen().cell(22, 79).unwrap().bgcolor(), vt100::Color::Idx(255));
}

#[test]
fn a_film_is_one_svg_in_which_each_row_is_shown_for_its_frames() {
    let film = Shell::new().output("screen --seed 1 --format svg --frames 3 --frame-keys <Wait:1h>");
    assert!(["08:00", "09:00", "10:00", "11:00"].iter().all(|time| film.contains(time)));
    assert_eq!(film.matches("Gather").count(), 1);
    assert!(film.contains("keyTimes=\"0;0.2500;0.5000\""));
}
