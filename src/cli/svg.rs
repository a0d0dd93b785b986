//! Frames as SVG: one, or a short film of several.

use ratatui::{
    buffer::{Buffer, Cell},
    style::{Color, Modifier},
};
use unicode_width::UnicodeWidthStr;

use super::runs::{Run, runs};
use crate::ui;

const CELL: (usize, usize) = (9, 18);
const BORDER: usize = 8;
const SECONDS_A_FRAME: f64 = 0.15;

/// What a terminal with no colours of the game's would show.
const PLAIN_INK: &str = "#d0d0d0";
const PLAIN_PAPER: &str = "#000000";

/// A row is written once for each stretch of frames in which it stays the same. A viewer that does not animate shows the first.
pub fn svg(frames: &[Buffer]) -> String {
    let Some(first) = frames.first() else { return String::new() };
    let (columns, rows) = (usize::from(first.area.width), usize::from(first.area.height));
    let (width, height) = (columns * CELL.0 + 2 * BORDER, rows * CELL.1 + 2 * BORDER);
    let border = hex(first.content[first.content.len() - 1].bg, PLAIN_PAPER);
    let mut body = String::new();
    for y in 0..rows {
        let row: Vec<&[Cell]> = frames.iter().map(|frame| &frame.content[y * columns..][..columns]).collect();
        let mut start = 0;
        for stretch in row.chunk_by(|a, b| a == b) {
            body += &shown_for(start..start + stretch.len(), frames.len(), &draw_row(stretch[0], y));
            start += stretch.len();
        }
    }
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"DejaVu Sans Mono, Menlo, Consolas, monospace\" font-size=\"15\" xml:space=\"preserve\" \
         shape-rendering=\"crispEdges\">\n<rect width=\"{width}\" height=\"{height}\" rx=\"6\" fill=\"{border}\"/>\n{body}</svg>\n"
    )
}

fn shown_for(frames: std::ops::Range<usize>, all: usize, drawn: &str) -> String {
    if frames.len() == all {
        return drawn.into();
    }
    let [from, until] = [frames.start, frames.end].map(|frame| frame as f64 / all as f64);
    let (at_first, seconds) = (if frames.start == 0 { "inline" } else { "none" }, all as f64 * SECONDS_A_FRAME);
    format!(
        "<g display=\"{at_first}\"><animate attributeName=\"display\" values=\"none;inline;none\" \
         keyTimes=\"0;{from:.4};{until:.4}\" calcMode=\"discrete\" dur=\"{seconds:.2}s\" repeatCount=\"indefinite\"/>\n{drawn}</g>\n"
    )
}

/// The ink and the paper that are seen.
fn colors(cell: &Cell) -> (String, String) {
    let (ink, paper) = (hex(cell.fg, PLAIN_INK), hex(cell.bg, PLAIN_PAPER));
    if cell.modifier.contains(Modifier::REVERSED) { (paper, ink) } else { (ink, paper) }
}

fn draw_row(row: &[Cell], y: usize) -> String {
    let (top, mut drawn, mut column) = (BORDER + y * CELL.1, String::new(), 0);
    let mut papers: Vec<String> = row.iter().map(|cell| colors(cell).1).collect();
    for wide in (1..row.len()).filter(|&x| row[x - 1].symbol().width() > 1) {
        papers[wide] = papers[wide - 1].clone();
    }
    for stretch in papers.chunk_by(|a, b| a == b) {
        let (x, width) = (BORDER + column * CELL.0, stretch.len() * CELL.0);
        drawn +=
            &format!("<rect x=\"{x}\" y=\"{top}\" width=\"{width}\" height=\"{}\" fill=\"{}\"/>", CELL.1, stretch[0]);
        column += stretch.len();
    }
    drawn + &runs(row).iter().map(|run| draw_text(run, top)).collect::<String>() + "\n"
}

fn draw_text(run: &Run, top: usize) -> String {
    let is_underlined = run.style.modifier.contains(Modifier::UNDERLINED);
    let text = if is_underlined { &run.text } else { run.text.trim_matches(' ') };
    if text.is_empty() {
        return String::new();
    }
    let (ink, blanks) = (colors(run.style).0, run.text.find(text).unwrap_or(0));
    let (x, width) = (BORDER + (run.column + blanks) * CELL.0, text.width() * CELL.0);
    let safe =
        text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace(['\u{fffe}', '\u{ffff}'], "?");
    let bold = if run.style.modifier.contains(Modifier::BOLD) { " font-weight=\"bold\"" } else { "" };
    let length = if width > CELL.0 { format!(" textLength=\"{width}\"") } else { String::new() };
    let mut drawn = format!("<text x=\"{x}\" y=\"{}\"{length} fill=\"{ink}\"{bold}>{safe}</text>", top + 14);
    if is_underlined {
        drawn += &format!("<rect x=\"{x}\" y=\"{}\" width=\"{width}\" height=\"1\" fill=\"{ink}\"/>", top + 16);
    }
    drawn
}

fn hex(color: Color, plain: &str) -> String {
    let [red, green, blue] = ui::rgb(color).0;
    if color == Color::Reset { plain.into() } else { format!("#{red:02x}{green:02x}{blue:02x}") }
}
