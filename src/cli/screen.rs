//! `haulstead screen`.

use ratatui::{buffer::Buffer, layout::Rect};

use super::{
    keys::{Stroke, parse_keys},
    picture::{Format, picture},
    print, sim,
    start::{Places, Start, Started},
    svg::svg,
};
use crate::{
    defs::{DataFolders, Defs, Problems, TickCount},
    play::Play,
    sim::Game,
    terminal::{self, switches},
    ui::{Colors, Looks, Request, Title, TitleChoice, Viewer},
};

/// The world of a colony that is begun from the title menu.
const SEED: u64 = 1;
/// In all the frames of a moving picture.
const MOST_CELLS: usize = 5_000_000;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    start: Start,
    /// How long to run before the keys: a time such as 2d or 90m, or ticks
    #[arg(long, value_name = "TIME", default_value = "0")]
    ticks: TickCount,
    /// Let the steward play during those ticks
    #[arg(long)]
    steward: bool,
    /// Keys to feed to the UI, such as "z<Right*2><Enter><Wait:1h>"
    #[arg(long, default_value = "", allow_hyphen_values = true, value_parser = parse_keys)]
    keys: std::vec::Vec<Stroke>,
    /// Columns and rows
    #[arg(long, default_value = "80x24", value_parser = parse_size)]
    size: (u16, u16),
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// The colours of ansi and svg
    #[arg(long, value_enum, default_value_t = Colors::Palette)]
    colors: Colors,
    /// Make an svg that moves: after the keys, so many frames more, with --frame-keys before each
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u16).range(..=600))]
    frames: u16,
    #[arg(long, value_name = "KEYS", default_value = "<Wait:1>", allow_hyphen_values = true, value_parser = parse_keys)]
    frame_keys: std::vec::Vec<Stroke>,
}

pub fn parse_size(text: &str) -> Result<(u16, u16), &'static str> {
    let side = |text: &str| text.parse().ok().filter(|side| (1..=1000).contains(side));
    let size = text.split_once(['x', 'X']).and_then(|(width, height)| side(width).zip(side(height)));
    size.ok_or("a size is columns by rows, each 1 to 1000, such as 80x24")
}

pub fn run(arguments: &Arguments, places: &Places, theme: Option<&str>) -> Result<(), Problems> {
    if arguments.frames > 0 && (arguments.format != Format::Svg || !arguments.start.is_given()) {
        super::misuse("--frames needs --format svg, and a colony to start from");
    }
    if usize::from(arguments.frames) * usize::from(arguments.size.0) * usize::from(arguments.size.1) > MOST_CELLS {
        super::misuse("--frames times the columns and rows of --size may be at most 5 million");
    }
    let (mut looks, mut keys, mut data) = (arguments.format.looks(), &arguments.keys[..], places.data.clone());
    if arguments.format != Format::Text {
        looks.colors = arguments.colors;
    }
    let mut theme = theme.map(String::from);
    let mut buffer = Buffer::empty(Rect::new(0, 0, arguments.size.0, arguments.size.1));
    let started = match arguments.start.open(places)? {
        Some(started) => Some(started),
        None if arguments.ticks.0 == 0 => {
            drive_the_title(&mut data, &mut theme, looks, &mut keys, &mut buffer)?.map(Started::new)
        }
        None => super::misuse("--ticks needs one of --seed, --scenario, --load and --continue"),
    };
    if let Some(Started { game, is_loaded, brought, .. }) = started {
        let mut play = Play::new(sim::advance(game, arguments.ticks.0, false, arguments.steward)?, is_loaded);
        let player = play.join();
        let mut viewer = Viewer::new(&play, player, looks);
        viewer.list_mods(switches::lines_of_colony(&data, &play.world().defs.mods));
        viewer.tell(brought.as_slice());
        viewer.set_theme(theme);
        play_keys(&mut play, &mut viewer, keys, &mut buffer);
        let mut frames = vec![buffer.clone()];
        for _ in 0..arguments.frames {
            play_keys(&mut play, &mut viewer, &arguments.frame_keys, &mut buffer);
            frames.push(buffer.clone());
        }
        if frames.len() > 1 {
            return print(&svg(&frames));
        }
    }
    print(&picture(&buffer, arguments.format))
}

/// Uses up keys until they begin a colony. It lists no saves, and a mod that it switches is switched for this run alone.
fn drive_the_title(
    data: &mut DataFolders,
    theme: &mut Option<String>,
    looks: Looks,
    keys: &mut &[Stroke],
    buffer: &mut Buffer,
) -> Result<Option<Game>, Problems> {
    let mut defs = Defs::with_mods(data.read()?)?;
    let mut title = Title::new(&defs, Vec::new(), switches::lines(data, &defs.mods), looks, theme.as_deref());
    loop {
        buffer.reset();
        title.draw(&defs.keys, buffer);
        let Some(stroke) = keys.split_off_first() else { return Ok(None) };
        let Stroke::Input(input) = *stroke else { continue };
        match title.handle(input, &defs.keys) {
            None => {}
            Some(TitleChoice::Begin(start)) => return terminal::begin(&defs, start, || SEED).map(Some),
            Some(ref choice @ (TitleChoice::SwitchMod(ref name) | TitleChoice::Theme(ref name))) => {
                if matches!(choice, TitleChoice::Theme(_)) {
                    *theme = Some(name.clone());
                } else {
                    *data = switches::flipped(data, name);
                    defs = Defs::with_mods(data.read()?)?;
                }
                title = Title::new(&defs, Vec::new(), switches::lines(data, &defs.mods), looks, theme.as_deref())
                    .on(choice);
            }
            Some(TitleChoice::Load(_) | TitleChoice::LoadWithoutMods(_) | TitleChoice::Quit) => return Ok(None),
        }
    }
}

/// Feeds the strokes to the UI as the main loop would, with a frame after each. Nothing is saved.
pub fn play_keys(play: &mut Play, viewer: &mut Viewer, strokes: &[Stroke], buffer: &mut Buffer) {
    play_keys_watched(play, viewer, strokes, buffer, &mut |_| {});
}

/// The same, and `watch` sees the colony after every tick.
pub fn play_keys_watched(
    play: &mut Play,
    viewer: &mut Viewer,
    strokes: &[Stroke],
    buffer: &mut Buffer,
    watch: &mut dyn FnMut(&Play),
) {
    let mut draw = |viewer: &mut Viewer, play: &Play| {
        buffer.reset();
        viewer.draw(play, buffer);
    };
    draw(viewer, play);
    for &stroke in strokes {
        match stroke {
            Stroke::Wait(ticks) => {
                for _ in 0..ticks {
                    if play.world().is_over() {
                        break;
                    }
                    play.tick();
                    watch(play);
                }
            }
            Stroke::Input(input) => {
                let response = viewer.handle(input, play);
                play.take_all(viewer.player(), response.intents);
                if response.request.is_some_and(|request| {
                    !matches!(request, Request::Save | Request::Theme(_) | Request::Bind(..) | Request::ResetKeys)
                }) {
                    return;
                }
            }
        }
        draw(viewer, play);
    }
}
