//! Several players at one colony, and the one way by which they change it.

use std::sync::{Arc, Mutex};

use haulstead::{
    cli::{Format, parse_keys, picture, play_keys},
    play::{Change, Play, Timeline},
    save,
    sim::{Game, core::OrderResult, economy::marks, game::founding, views::Report},
    ui::Viewer,
};
use ratatui::{buffer::Buffer, layout::Rect};

use crate::colony::*;

struct Table {
    play: Play,
    seats: [Viewer; 2],
}

impl Table {
    fn at(game: Game) -> Self {
        let mut play = Play::new(game, true);
        let seats = [play.join(), play.join()].map(|player| Viewer::new(&play, player, Format::Text.looks()));
        Self { play, seats }
    }

    /// Returns that player's screen afterwards.
    fn press(&mut self, seat: usize, keys: &str) -> String {
        let mut buffer = Buffer::empty(Rect::new(0, 0, 80, 24));
        play_keys(&mut self.play, &mut self.seats[seat], &parse_keys(keys).unwrap(), &mut buffer);
        picture(&buffer, Format::Text)
    }

    fn marks(&self) -> Vec<i16> {
        let world = self.play.world();
        world.map.bounds().tiles().filter(|&at| marks::at(world, at).is_some()).map(|at| at.x).collect()
    }
}

fn grove() -> Table {
    Table::at(Colony::drawn("TT.h.TT").begin().game)
}

#[test]
fn each_player_has_a_cursor_and_an_undo_of_their_own() {
    let mut table = grove();
    table.press(0, "<Left><Left>");
    table.press(1, "<Right><Right>");
    table.press(0, "g<Enter><Esc>");
    table.press(1, "g<Right><Enter><Esc>");
    assert_eq!(table.marks(), [1, 5, 6]);
    assert!(table.press(0, "u").contains("Undone: Tree x1") && !table.press(1, "").contains("Undone"));
    assert!(table.press(0, "u").contains("Nothing to undo."));
    assert_eq!(table.marks(), [5, 6]);
    table.press(1, "u");
    assert_eq!(table.marks(), [0; 0]);
}

#[test]
fn nobody_undoes_what_another_has_done_since_in_the_same_place() {
    let mut table = grove();
    table.press(0, "<Left><Left>g<Enter><Esc>");
    table.press(1, "<Left><Left>x<Enter><Esc>g<Enter><Esc>");
    assert!(table.press(0, "u").contains("Too late"));
    assert_eq!(table.marks(), [1]);
}

#[test]
fn a_mark_that_another_has_put_back_is_still_ones_own() {
    let mut table = grove();
    table.press(0, "<Left><Left>g<Enter><Esc>");
    table.press(1, "<Left><Left>x<Enter><Esc>u");
    assert!(table.marks() == [1] && table.press(0, "u").contains("Undone") && table.marks().is_empty());
}

#[test]
fn time_is_shared_and_danger_is_told_to_all() {
    let mut table = Table::at(Colony::drawn("h.1").living("08:00").unit('1', "helot", "health = 20").begin().game);
    table.press(0, " ");
    assert!(table.seats[1].speed(&table.play).is_some());
    table.play.pause("Ada is down.", None);
    assert!(
        (0..2).all(
            |seat| table.press(seat, "").contains("Ada is down.") && table.seats[seat].speed(&table.play).is_none()
        )
    );
}

#[test]
fn what_is_written_down_gives_the_same_colony_again() {
    let found = || founding::found(DEFS.clone(), 7, DEFS.world.mode);
    let (mut table, journal) = (Table::at(found()), Arc::new(Mutex::new(Vec::new())));
    let written = Arc::clone(&journal);
    table.play.write_down(move |change: &Change| written.lock().unwrap().push(change.clone()));
    table.press(0, "n<Enter><Esc><Wait:50>n<Enter><Esc>.u");
    // The second order is refused, since the first one runs.
    table.press(1, "<Down><Down><Down>o<Enter>o<Enter><Esc>@<Left><Left>@");
    table.play.reload(modded("unit.helot.carry = 7").unwrap(), false);
    table.press(0, "S<Wait:600>");

    let (mut again, journal) = (Timeline::new(found()), journal.lock().unwrap());
    for change in journal.iter() {
        again.make(change);
    }
    assert_eq!(save::hash(again.game()), save::hash(table.play.game()));
    let results: Vec<_> =
        Report::of(again.game().world(), String::new()).orders.iter().map(|order| order.result).collect();
    assert!(results.contains(&OrderResult::StationBusy), "{results:?}");
    let has = |is_it: fn(&Change) -> bool| journal.iter().any(is_it);
    assert!(
        has(|it| matches!(it, Change::Undo(..)))
            && has(|it| matches!(it, Change::Command(haulstead::play::Author::Steward, _)))
    );
}
