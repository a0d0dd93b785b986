//! The game on terminals that are white, plain or East Asian.

use haulstead::ui::{rgb, tint};
use ratatui::style::Color;

use crate::{
    command_line::Shell,
    pty::{GAME, Pty},
};

fn under(variables: &[(&str, &str)], shell: &Shell) -> Pty {
    std::fs::write(shell.path().join("s.toml"), "name = 'Zoé Ж 基地'\nmap = 'h.T......'").unwrap();
    Pty::run(GAME, &["--scenario", "s.toml", "--saves", "saves"], shell.path(), variables)
}

#[test]
fn plain_terminals_get_only_what_they_can_show_and_an_empty_variable_is_unset() {
    let output = |variables| {
        let shell = Shell::new();
        let mut game = under(variables, &shell);
        game.expect("CREW 1").send("s");
        game.expect("Available");
        (game.received.is_ascii(), game.received.windows(5).any(|bytes| bytes == b"38;5;"))
    };
    assert_eq!(output(&[("LANG", "C"), ("NO_COLOR", "")]), (false, true));
    assert_eq!(output(&[("LC_ALL", "C")]), (true, true));
    assert_eq!(output(&[("LC_ALL", ""), ("LC_CTYPE", ""), ("LANG", "en_US.utf8")]), (false, true));
    assert_eq!(output(&[("NO_COLOR", "1")]), (false, false));
    assert_eq!(output(&[("TERM", "vt100")]), (true, false));
    assert_eq!(output(&[("TERM", "linux")]), (true, false));
    assert_eq!(output(&[("COLORTERM", "truecolor")]), (false, false));
}

/// A colour that is left to the terminal has none.
fn contrast(cell: &vt100::Cell) -> f64 {
    let color = |color| {
        let vt100::Color::Idx(index) = color else { panic!("{cell:?} is left to the terminal") };
        rgb(Color::Indexed(index))
    };
    tint::contrast(color(cell.fgcolor()), color(cell.bgcolor()))
}

#[test]
fn people_and_a_tools_area_can_be_seen_whatever_the_terminals_own_colours() {
    for term in ["xterm-256color", "linux"] {
        let shell = Shell::new();
        let mut game = under(&[("TERM", term)], &shell);
        game.expect("CREW 1").send(" lllldll");
        game.expect("Demolish 3x1").settle();
        let screen = game.emulator.screen();
        let cells: Vec<_> = (0..24).flat_map(|y| (0..80).map(move |x| screen.cell(y, x).unwrap())).collect();
        assert!(cells.iter().all(|cell| cell.is_wide_continuation() || cell.bgcolor() != vt100::Color::Default));
        assert!(cells.iter().filter(|cell| cell.contents() == "h").all(|cell| contrast(cell) > 2.5));

        let cursor = cells.iter().position(|cell| cell.inverse()).unwrap();
        let [helot, outside, inside] = [6, 3, 1].map(|back| cells[cursor - back]);
        assert!(helot.contents() == "h" && contrast(helot) > 4.5);
        assert_ne!(inside.bgcolor(), outside.bgcolor());
        // The console has only eight backgrounds.
        assert!(term != "linux" || matches!(inside.bgcolor(), vt100::Color::Idx(1..8)));
    }
}

#[test]
fn where_ambiguous_characters_are_wide_the_screen_is_still_right() {
    let screen = |is_east_asian, locale| {
        let shell = Shell::new();
        let mut game = under(&[("LC_ALL", locale)], &shell);
        game.is_east_asian = is_east_asian;
        game.expect("CREW 1").send(" s");
        game.expect("Available").settle().screen()
    };
    let (wide, plain) = (screen(true, "ja_JP.UTF-8"), screen(false, "C"));
    assert!(wide.starts_with(" Zoe Z 基地  Day 1"), "{wide}");
    assert_eq!(wide.split_once('\n').unwrap().1, plain.split_once('\n').unwrap().1);
}
