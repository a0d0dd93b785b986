//! Narrows a list to the rows that hold some words.

use ratatui::text::Line;

use crate::sim::core::Tick;

pub type Row = Vec<Line<'static>>;

const LONGEST: usize = 60;
/// A longer list is too dear to sift at every frame, so the colony stands still while it is filtered.
const LONG: usize = 500;

#[derive(Default)]
pub struct Filter {
    pub text: String,
    pub is_typing: bool,
    sifted: Option<Sifted>,
}

struct Sifted {
    text: String,
    /// The time and the length of the whole list.
    of: (Tick, usize),
    rows: Vec<(usize, Row)>,
}

impl Filter {
    pub fn push(&mut self, letter: char) {
        if self.text.len() < LONGEST {
            self.text.push(letter);
        }
    }

    /// For when the list may have changed although no time has passed.
    pub fn forget(&mut self) {
        self.sifted = None;
    }

    pub fn holds_time(&self) -> bool {
        self.sifted.as_ref().is_some_and(|sifted| sifted.of.1 > LONG)
    }

    /// The rows that pass, each with its place in the whole list, or `None` when there is no filter.
    pub fn rows(&self) -> Option<&[(usize, Row)]> {
        self.sifted.as_ref().map(|sifted| &sifted.rows[..])
    }

    /// Cells beyond the `shown` ones are keywords. A row that is found by those alone comes after the rest.
    pub fn sift(&mut self, of: (Tick, usize), shown: usize, all: impl FnOnce() -> Vec<Row>) {
        let words: Vec<String> = self.text.split_whitespace().map(str::to_lowercase).collect();
        let last = self.sifted.take().filter(|last| last.of == of && self.text.starts_with(&last.text));
        if words.is_empty() || last.as_ref().is_some_and(|last| last.text == self.text) {
            return self.sifted = last.filter(|_| !words.is_empty());
        }
        let passes = |row: &[Line]| {
            let text = row.iter().map(|cell| cell.to_string().to_lowercase()).collect::<Vec<_>>().join(" ");
            words.iter().all(|word| text.contains(word))
        };
        let mut rows = last.map_or_else(|| all().into_iter().enumerate().collect(), |last| last.rows);
        rows.retain(|(_, row)| passes(row));
        rows.sort_by_cached_key(|(index, row)| (row.len() > shown && !passes(&row[..shown]), *index));
        self.sifted = Some(Sifted { text: self.text.clone(), of, rows });
    }
}
