//! A frame as text, as terminal colour codes, or as SVG.

use ratatui::{
    buffer::{Buffer, Cell},
    style::{Color, Modifier},
};
use unicode_width::UnicodeWidthStr;

use crate::ui::{self, Charset, Colors, Looks};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    Text,
    Ansi,
    Svg,
}

impl Format {
    /// Fixed, so that the same arguments give the same bytes in any locale.
    pub fn looks(self) -> Looks {
        match self {
            Self::Text => Looks { colors: Colors::None, charset: Charset::AsciiFrames },
            Self::Ansi | Self::Svg => Looks { colors: Colors::Full, charset: Charset::Unicode },
        }
    }
}

/// Neighbouring cells of one style.
struct Run<'a> {
    column: usize,
    text: String,
    style: &'a Cell,
}

fn runs(row: &[Cell]) -> Vec<Run<'_>> {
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

pub fn picture(buffer: &Buffer, format: Format) -> String {
    let rows = buffer.content.chunks(buffer.area.width.into()).map(runs);
    match format {
        Format::Text => rows
            .map(|row| row.into_iter().map(|run| run.text).collect::<String>().trim_end().to_owned() + "\n")
            .collect(),
        Format::Ansi => rows.map(|row| row.iter().map(ansi).collect::<String>() + "\x1b[0m\n").collect(),
        Format::Svg => {
            let size = (
                usize::from(buffer.area.width) * CELL.0 + 2 * BORDER,
                usize::from(buffer.area.height) * CELL.1 + 2 * BORDER,
            );
            let body: String =
                rows.enumerate().flat_map(|(y, row)| row.into_iter().map(move |run| svg(&run, y))).collect();
            format!(
                "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1}\" viewBox=\"0 0 {0} {1}\" \
                 font-family=\"DejaVu Sans Mono, Menlo, Consolas, monospace\" font-size=\"15\" xml:space=\"preserve\">\n\
                 <rect width=\"{0}\" height=\"{1}\" rx=\"6\" fill=\"{2}\"/>\n{body}</svg>\n",
                size.0,
                size.1,
                hex(ui::PAPER)
            )
        }
    }
}

fn ansi(run: &Run) -> String {
    let mut codes = String::from("0");
    for (modifier, code) in [(Modifier::BOLD, ";1"), (Modifier::UNDERLINED, ";4"), (Modifier::REVERSED, ";7")] {
        codes += if run.style.modifier.contains(modifier) { code } else { "" };
    }
    for (color, layer) in [(run.style.fg, 38), (run.style.bg, 48)] {
        if let Color::Indexed(index) = color {
            codes += &format!(";{layer};5;{index}");
        }
    }
    format!("\x1b[{codes}m{}", run.text)
}

const CELL: (usize, usize) = (9, 18);
const BORDER: usize = 8;

fn svg(run: &Run, row: usize) -> String {
    let (mut ink, mut paper) = (hex(run.style.fg), hex(run.style.bg));
    if run.style.modifier.contains(Modifier::REVERSED) {
        std::mem::swap(&mut ink, &mut paper);
    }
    let (x, y, width) = (BORDER + run.column * CELL.0, BORDER + row * CELL.1, run.text.width() * CELL.0);
    let mut drawn = String::new();
    if paper != hex(ui::PAPER) {
        drawn += &format!("<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{}\" fill=\"{paper}\"/>\n", CELL.1);
    }
    if !run.text.trim().is_empty() {
        let text = run
            .text
            .replace('&', "&amp;")
            .replace('<', "&lt;")
            .replace('>', "&gt;")
            .replace(['\u{fffe}', '\u{ffff}'], "?");
        let bold = if run.style.modifier.contains(Modifier::BOLD) { " font-weight=\"bold\"" } else { "" };
        drawn +=
            &format!("<text x=\"{x}\" y=\"{}\" textLength=\"{width}\" fill=\"{ink}\"{bold}>{text}</text>\n", y + 14);
    }
    drawn
}

fn hex(color: Color) -> String {
    let [red, green, blue] = ui::rgb(color);
    format!("#{red:02x}{green:02x}{blue:02x}")
}
