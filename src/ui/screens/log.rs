//! The log, newest first.

use std::ops::Range;

use ratatui::text::Line;

use crate::{
    defs::Action,
    sim::core::{LogEntry, World},
    ui::{
        bars::{Hint, log_text},
        seat::Seat,
        table::{Column, Cursor, Flow, Listing, Row, columns},
    },
};

pub struct Log;

fn entries(world: &World, first: usize) -> impl Iterator<Item = &LogEntry> {
    world.news().skip(first)
}

impl Listing for Log {
    fn title(&self, _: &World) -> String {
        "Log".into()
    }

    fn columns(&self, _: &World) -> Vec<Column> {
        columns([("When", 13), ("What", 0)])
    }

    fn len(&self, world: &World) -> usize {
        world.news().count()
    }

    fn rows(&self, world: &World, range: Range<usize>) -> Vec<Row> {
        let row = |entry: &LogEntry| vec![super::when(world, entry.tick), log_text(entry).into()];
        entries(world, range.start).take(range.len()).map(row).collect()
    }

    fn hints(&self, _: &World) -> Vec<Hint> {
        vec![(Action::Confirm, "Go there")]
    }

    fn act(&mut self, action: Action, at: Cursor, world: &World, _: &mut Seat) -> Flow {
        let place = entries(world, at.row).next().and_then(|entry| entry.at);
        place.filter(|_| action == Action::Confirm).map_or(Flow::Pass, Flow::Show)
    }

    fn below(&self, world: &World, at: Cursor) -> Option<Line<'static>> {
        entries(world, at.row).next().map(|entry| log_text(entry).into())
    }
}
