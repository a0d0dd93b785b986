//! A row of cells, cut where its style changes.

use ratatui::buffer::Cell;
use unicode_width::UnicodeWidthStr;

/// Neighbouring cells of one style.
pub struct Run<'a> {
    pub column: usize,
    pub text: String,
    pub style: &'a Cell,
}

pub fn runs(row: &[Cell]) -> Vec<Run<'_>> {
    let mut runs: Vec<Run> = Vec::new();
    let mut column = 0;
    while let Some(cell) = row.get(column) {
        match runs.last_mut().filter(|run| run.style.style() == cell.style()) {
            Some(run) => run.text += cell.symbol(),
            None => runs.push(Run { column, text: cell.symbol().into(), style: cell }),
        }
        column += cell.symbol().width().max(1);
    }
    runs
}
