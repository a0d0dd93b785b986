//! The keys, to choose others.

use std::ops::Range;

use ratatui::text::Line;

use crate::{
    defs::{Action, Key},
    sim::core::World,
    ui::{
        Request,
        bars::Hint,
        seat::Seat,
        table::{Column, Cursor, Flow, Listing, Row, Table, columns, slice},
        theme,
    },
};

struct Keys {
    /// The action for which the next key is meant.
    waiting: Option<Action>,
}

pub fn keys(on: Action) -> Table {
    Table::of(Keys { waiting: None }).on_row(Action::ALL.iter().position(|&action| action == on).unwrap_or(0))
}

impl Listing for Keys {
    fn title(&self, _: &World) -> String {
        "Keys".into()
    }

    fn columns(&self, _: &World) -> Vec<Column> {
        columns([("Key", 22), ("Action", 0)])
    }

    fn len(&self, _: &World) -> usize {
        Action::ALL.len() + 1
    }

    fn rows(&self, world: &World, range: Range<usize>) -> Vec<Row> {
        let row = |&action: &Action| {
            let keys: Vec<_> = world.defs.keys.keys(action).iter().map(Key::to_string).collect();
            let keys = if self.waiting == Some(action) { "Press a key...".into() } else { keys.join(" ") };
            vec![Line::styled(keys, theme::KEY), action.title().into()]
        };
        slice(
            Action::ALL
                .iter()
                .map(row)
                .chain([vec![Line::default(), "Reset: forget the keys that were chosen here".into()]]),
            range,
        )
    }

    fn hints(&self, _: &World) -> Vec<Hint> {
        vec![(Action::Confirm, "Change")]
    }

    fn act(&mut self, action: Action, at: Cursor, _: &World, _: &mut Seat) -> Flow {
        if action != Action::Confirm {
            return Flow::Pass;
        }
        self.waiting = Action::ALL.get(at.row).copied();
        if self.waiting.is_some() { Flow::Stay } else { Flow::Ask(Request::ResetKeys) }
    }

    fn catch(&mut self, key: Key) -> Option<Flow> {
        let action = self.waiting.take()?;
        Some(if key.is_fixed() { Flow::Stay } else { Flow::Ask(Request::Bind(action, key)) })
    }

    fn below(&self, _: &World, _: Cursor) -> Option<Line<'static>> {
        Some(
            "If another action has the key that you press, the two swap. Esc, Enter and the arrows stay as they are."
                .into(),
        )
    }

    fn holds_time(&self) -> bool {
        true
    }
}
