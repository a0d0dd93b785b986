//! Narrows a list to the rows that hold some words, and sorts it.

use std::cmp::Ordering;

use ratatui::text::Line;

use crate::sim::core::Tick;

pub type Row = Vec<Line<'static>>;

const LONGEST: usize = 60;

/// A longer list is too dear to sift at every frame, so the colony stands still while it is filtered or sorted.
const LONG: usize = 500;

#[derive(Default)]
pub struct Filter {
    pub text: String,
    pub is_typing: bool,
    sort: Option<Sort>,
    /// Each row's place in the sorted list. It is kept until time passes, so that a row that is being changed stays put.
    ranks: Vec<usize>,
    ranked: Option<(Tick, usize)>,
    sifted: Option<Sifted>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Sort {
    pub column: usize,
    pub is_reversed: bool,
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

    pub fn sort(&self) -> Option<Sort> {
        self.sort
    }

    pub fn sort_by(&mut self, sort: Option<Sort>) {
        (self.sort, self.ranked, self.sifted) = (sort, None, None);
    }

    /// For when the list may have changed although no time has passed.
    pub fn forget(&mut self) {
        self.sifted = None;
    }

    pub fn holds_time(&self) -> bool {
        self.sifted.as_ref().is_some_and(|sifted| sifted.of.1 > LONG)
    }

    /// The rows that pass, each with its place in the whole list, or `None` when the list is shown as it is.
    pub fn rows(&self) -> Option<&[(usize, Row)]> {
        self.sifted.as_ref().map(|sifted| &sifted.rows[..])
    }

    /// Cells beyond the `shown` ones are keywords.
    pub fn sift(&mut self, of: (Tick, usize), shown: usize, all: impl FnOnce() -> Vec<Row>) {
        let wanted = self.text.trim().to_lowercase();
        let last = self.sifted.take().filter(|last| last.of == of && self.text.starts_with(&last.text));
        if wanted.is_empty() && self.sort.is_none() {
            return;
        } else if last.as_ref().is_some_and(|last| last.text == self.text) {
            self.sifted = last;
            return;
        }
        let mut rows = last.map_or_else(|| all().into_iter().enumerate().collect(), |last| last.rows);
        if let Some(sort) = self.sort.filter(|_| self.ranked != Some(of)) {
            (self.ranks, self.ranked) = (ranks(&rows, sort, of.1), Some(of));
        }
        rows.retain(|(_, row)| holds(row, &wanted));
        match self.sort {
            Some(_) => rows.sort_by_key(|(index, _)| self.ranks[*index]),
            None => rows.sort_by_cached_key(|(index, row)| (closeness(&row[..shown.min(row.len())], &wanted), *index)),
        }
        self.sifted = Some(Sifted { text: self.text.clone(), of, rows });
    }
}

fn holds(cells: &[Line], wanted: &str) -> bool {
    let text = cells.iter().map(|cell| cell.to_string().to_lowercase()).collect::<Vec<_>>().join(" ");
    wanted.split_whitespace().all(|word| text.contains(word))
}

/// The least is the best: a name that is just what was typed, one that begins so, any that holds it, and last a keyword.
fn closeness(cells: &[Line], wanted: &str) -> u8 {
    let names: Vec<String> = cells.iter().map(name_in).collect();
    if names.iter().any(|name| name == wanted) {
        0
    } else if names.iter().any(|name| name.starts_with(wanted)) {
        1
    } else if holds(cells, wanted) {
        2
    } else {
        3
    }
}

/// Without a glyph before it, as in "h Ada", or a verb, as in "Build: Door".
fn name_in(cell: &Line) -> String {
    let text = cell.to_string().trim().to_lowercase();
    match text.split_once(' ') {
        Some((first, name))
            if first.ends_with(':') || first.chars().count() == 1 && !first.starts_with(char::is_numeric) =>
        {
            name.into()
        }
        _ => text,
    }
}

/// Numbers go by their size and come first, and words by the alphabet.
fn ranks(rows: &[(usize, Row)], sort: Sort, length: usize) -> Vec<usize> {
    let key = |(index, row): &(usize, Row)| {
        let name = row.get(sort.column).map(name_in).unwrap_or_default();
        let numbers: Vec<u64> = name.split(|letter: char| !letter.is_ascii_digit()).flat_map(str::parse).collect();
        // A dash stands for none.
        let is_a_word = !name.starts_with(char::is_numeric) && name != "-";
        let letters: String = name.chars().filter(|letter| !letter.is_ascii_digit()).collect();
        ((is_a_word, if is_a_word { letters } else { String::new() }, numbers), *index)
    };
    let mut keyed: Vec<_> = rows.iter().map(key).collect();
    let turn = |order: Ordering| if sort.is_reversed { order.reverse() } else { order };
    keyed.sort_by(|a, b| turn(a.0.cmp(&b.0)));
    let mut ranks = vec![0; length];
    for (rank, (_, index)) in keyed.into_iter().enumerate() {
        ranks[index] = rank;
    }
    ranks
}
