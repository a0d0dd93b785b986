use haulstead::{sim::dice::Dice, terminal::Painter};
use proptest::prelude::*;
use ratatui::{buffer::Buffer, layout::Rect, style::Color};

use crate::random_play;

proptest! {
    #![proptest_config(random_play::seeded(60))]

    #[test]
    fn a_terminal_shows_exactly_the_frames_that_are_painted_on_it(seed: u64) {
        let mut dice = Dice::seeded(seed);
        let (mut painter, mut terminal) = (Painter::default(), vt100::Parser::new(6.try_into().unwrap(), 20.try_into().unwrap(), 0));
        let mut strokes = Vec::new();
        for _ in 0..30 {
            strokes.retain(|_| dice.below(6) > 0);
            for _ in 0..dice.below(8) {
                let color = |dice: &mut Dice| *dice.pick(&[Color::Reset, Color::Reset, Color::Indexed(3), Color::Indexed(200), Color::Rgb(1, 90, 200)]).unwrap();
                let style = ratatui::style::Style::new().fg(color(&mut dice)).bg(color(&mut dice));
                let style = *dice.pick(&[style, style, style.bold(), style.reversed()]).unwrap();
                strokes.push((dice.below(20) as u16, dice.below(6) as u16, *dice.pick(&["a", "bc d", "  ", "─│", "some words here"]).unwrap(), style));
            }
            let mut frame = Buffer::empty(Rect::new(0, 0, 20, 6));
            strokes.iter().for_each(|&(x, y, text, style)| frame.set_string(x, y, text, style));
            frame.set_string(dice.below(4) as u16, 0, ["基地 base", "plain text"][dice.below(2) as usize], ratatui::style::Style::reset());
            terminal.process(painter.paint(frame.clone()).as_bytes());
            for at in frame.area.positions() {
                let (wanted, shown) = (&frame[at], terminal.screen().cell(at.y, at.x).unwrap());
                let code = |color| match color {
                    Color::Indexed(index) => vt100::Color::Idx(index),
                    Color::Rgb(red, green, blue) => vt100::Color::Rgb(red, green, blue),
                    _ => vt100::Color::Default,
                };
                if !shown.is_wide_continuation() {
                    assert_eq!((shown.contents().trim(), shown.bgcolor()), (wanted.symbol().trim(), code(wanted.bg)), "at {at}");
                    assert_eq!(shown.inverse(), wanted.modifier.contains(ratatui::style::Modifier::REVERSED));
                    assert!(wanted.symbol() == " " || (shown.fgcolor(), shown.bold()) == (code(wanted.fg), wanted.modifier.contains(ratatui::style::Modifier::BOLD)));
                }
            }
        }
    }
}
