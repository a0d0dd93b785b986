//! Text that must fit its place, and small graphs.

use ratatui::{
    buffer::Buffer,
    layout::Rect,
    style::Style,
    text::{Line, Span},
    widgets::Widget,
};

use super::theme::{DIM, FRAME};

/// A row of bars, each as high as its share of `most`.
pub fn graph(values: impl Iterator<Item = u64>, most: u64) -> String {
    const BARS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    values.map(|value| BARS[(value.min(most) * 8).div_ceil(most.max(1)) as usize]).collect()
}

pub fn gauge(percent: u32, width: u32, style: Style) -> [Span<'static>; 2] {
    let full = (percent.min(100) * width).div_ceil(100) as usize;
    [Span::styled("■".repeat(full), style), Span::styled("·".repeat(width as usize - full), FRAME)]
}

/// Writes one line, ending it with an ellipsis if it is too long.
pub fn write(buffer: &mut Buffer, area: Rect, line: &Line) {
    let area = area.intersection(buffer.area);
    if area.is_empty() {
        return;
    }
    if line.width() <= area.width.into() {
        return line.render(area, buffer);
    }
    let (end, _) = buffer.set_line(area.x, area.y, line, area.width - 1);
    buffer.set_stringn(end, area.y, "…", 1, DIM);
}

/// Text cut or padded to exactly so many cells.
pub fn fitted(text: &str, width: usize) -> String {
    let mut left = width;
    let kept: String = text
        .chars()
        .take_while(|&letter| {
            let cells = unicode_width::UnicodeWidthChar::width(letter).unwrap_or(0);
            left.checked_sub(cells).map(|rest| left = rest).is_some()
        })
        .collect();
    kept + &" ".repeat(left)
}

/// As many whole words as fit. Counts and articles are the first to go: "hauling wood".
pub fn shortened(text: &str, width: usize) -> String {
    let is_too_long = |words: &[&str]| Span::raw(words.join(" ")).width() > width;
    let mut words: Vec<&str> = text.split(' ').collect();
    if is_too_long(&words) {
        words.retain(|word| word.parse::<u32>().is_err() && *word != "the");
    }
    // "off to eat" says more by its last word, and "at charging dock" too.
    while is_too_long(&words) && words.len() > 1 {
        words.remove(if words[0].ends_with("ing") { words.len() - 1 } else { usize::from(words.len() > 2) });
    }
    words.pop_if(|last| ["to", "with", "for", "of"].contains(last));
    fitted(words.join(" ").trim_end_matches(':'), width)
}

/// Broken between words into rows of so many cells. A longer word is broken too.
pub fn wrapped(text: &str, width: usize) -> Vec<String> {
    textwrap::wrap(text, width.max(1)).into_iter().map(String::from).collect()
}
