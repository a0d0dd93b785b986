//! `haulstead screen`.

use ratatui::{buffer::Buffer, layout::Rect};

use super::{
    keys::{Stroke, parse_keys},
    picture::{Format, picture},
    print, sim,
    start::{Places, Start, Started},
};
use crate::{
    defs::Problems,
    play::Play,
    ui::{Request, Title, Viewer},
};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    start: Start,
    /// Ticks to run before the keys
    #[arg(long, value_name = "N", default_value_t = 0)]
    ticks: u64,
    /// Let the steward play during those ticks
    #[arg(long)]
    steward: bool,
    /// Keys to feed to the UI, such as "z<Right><Right><Enter><Wait:50>"
    #[arg(long, default_value = "", allow_hyphen_values = true, value_parser = parse_keys)]
    keys: std::vec::Vec<Stroke>,
    /// Columns and rows
    #[arg(long, default_value = "80x24", value_parser = parse_size)]
    size: (u16, u16),
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

fn parse_size(text: &str) -> Result<(u16, u16), &'static str> {
    let side = |text: &str| text.parse().ok().filter(|side| (1..=1000).contains(side));
    let size = text.split_once(['x', 'X']).and_then(|(width, height)| side(width).zip(side(height)));
    size.ok_or("a size is columns by rows, each 1 to 1000, such as 80x24")
}

pub fn run(arguments: &Arguments, places: &Places) -> Result<(), Problems> {
    let looks = arguments.format.looks();
    let mut buffer = Buffer::empty(Rect::new(0, 0, arguments.size.0, arguments.size.1));
    match arguments.start.open(places)? {
        Some(Started { game, is_loaded, brought, .. }) => {
            let mut play = Play::new(sim::advance(game, arguments.ticks, false, arguments.steward)?, is_loaded);
            let player = play.join();
            let mut viewer = Viewer::new(&play, player, looks);
            viewer.tell(brought.as_slice());
            play_keys(&mut play, &mut viewer, &arguments.keys, &mut buffer);
        }
        None if arguments.keys.is_empty() && arguments.ticks == 0 => {
            let defs = places.definitions()?;
            Title::new(&defs, Vec::new(), looks).draw(&defs.keys, &mut buffer)
        }
        None => super::misuse("--keys and --ticks need one of --seed, --scenario, --load and --continue"),
    }
    print(&picture(&buffer, arguments.format))
}

/// Feeds the strokes to the UI as the main loop would, with a frame after each. Nothing is saved.
pub fn play_keys(play: &mut Play, viewer: &mut Viewer, strokes: &[Stroke], buffer: &mut Buffer) {
    let mut draw = |viewer: &mut Viewer, play: &Play| {
        buffer.reset();
        viewer.draw(play, buffer);
    };
    draw(viewer, play);
    for &stroke in strokes {
        match stroke {
            Stroke::Wait(ticks) => {
                for _ in 0..ticks {
                    play.tick();
                }
            }
            Stroke::Input(input) => {
                let response = viewer.handle(input, play);
                play.take_all(viewer.player(), response.intents);
                if response.request.is_some_and(|request| request != Request::Save) {
                    return;
                }
            }
        }
        draw(viewer, play);
    }
}
