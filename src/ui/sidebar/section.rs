//! The rows that a part of the sidebar is made of.

use ratatui::text::{Line, Span};

use crate::{
    defs::Action,
    ui::{seat::Hotspot, theme},
};

pub type Entry = (Line<'static>, Hotspot);

pub fn heading(title: String, aside: String, width: usize, opens: Action) -> Entry {
    let aside = format!("{aside:>0$}", width.saturating_sub(title.len()));
    (Line::from(vec![Span::styled(title, theme::HEADING), Span::styled(aside, theme::DIM)]), Hotspot::Action(opens))
}

pub fn more(count: usize, opens: Action) -> Entry {
    (Line::styled(format!("  and {count} more"), theme::DIM), Hotspot::Action(opens))
}

pub fn shortened(mut section: Vec<Entry>, rows: usize, opens: Action) -> Vec<Entry> {
    if section.len() > rows + 1 {
        let hidden = section.split_off(rows).len();
        section.push(more(hidden, opens));
    }
    section
}
