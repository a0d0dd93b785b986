//! A frame as text, as terminal colour codes, or as SVG.

use ratatui::{
    buffer::Buffer,
    style::{Color, Modifier},
};

use super::{
    runs::{Run, runs},
    svg::svg,
};
use crate::ui::{Charset, Colors, Looks};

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
            Self::Ansi | Self::Svg => Looks { colors: Colors::Palette, charset: Charset::Unicode },
        }
    }
}

pub fn picture(buffer: &Buffer, format: Format) -> String {
    let rows = buffer.content.chunks(buffer.area.width.into()).map(runs);
    match format {
        Format::Text => rows
            .map(|row| row.into_iter().map(|run| run.text).collect::<String>().trim_end().to_owned() + "\n")
            .collect(),
        Format::Ansi => rows.map(|row| row.iter().map(ansi).collect::<String>() + "\x1b[0m\n").collect(),
        Format::Svg => svg(std::slice::from_ref(buffer)),
    }
}

fn ansi(run: &Run) -> String {
    let mut codes = String::from("0");
    for (modifier, code) in [(Modifier::BOLD, ";1"), (Modifier::UNDERLINED, ";4"), (Modifier::REVERSED, ";7")] {
        codes += if run.style.modifier.contains(modifier) { code } else { "" };
    }
    for (color, layer) in [(run.style.fg, 38), (run.style.bg, 48)] {
        match color {
            Color::Indexed(index) => codes += &format!(";{layer};5;{index}"),
            Color::Rgb(red, green, blue) => codes += &format!(";{layer};2;{red};{green};{blue}"),
            _ => {}
        }
    }
    format!("\x1b[{codes}m{}", run.text)
}
