//! Takes a `[[screen]]`, and compares it with its file or writes that.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use ratatui::{buffer::Buffer, layout::Rect};
use similar::TextDiff;

use crate::{
    cli::{
        Format, Stroke, parse_keys, picture,
        screen::{parse_size, play_keys_watched},
    },
    defs::Source,
    play::Play,
    save,
    scenario::Screen,
    sim::{Game, Witness, combat::shots::Shots},
    ui::Viewer,
};

/// A screen of 1000 by 1000 wide characters fits.
const MOST_MEBIBYTES: u64 = 4;

pub struct Camera {
    strokes: Vec<Stroke>,
    size: (u16, u16),
}

impl Camera {
    pub fn for_screen(screen: &Screen) -> Result<Self, String> {
        let strokes = parse_keys(&screen.keys).map_err(|cause| format!("in this screen's `keys`: {cause}"))?;
        Ok(Self { strokes, size: parse_size(screen.size.as_deref().unwrap_or("80x24"))? })
    }

    /// The keys go to a copy of the colony, so that they change nothing for the rest of the test.
    pub fn take(&self, game: &Game) -> Result<String, String> {
        let mut copy = save::refit(game, &game.world().defs).map_err(|cause| cause.to_string())?.game;
        copy.meddle(|world| world.part_mut::<Shots>().0.clone_from(&game.world().part::<Shots>().0));
        let mut play = Play::new(copy, false);
        let player = play.join();
        let mut viewer = Viewer::new(&play, player, Format::Text.looks());
        let mut buffer = Buffer::empty(Rect::new(0, 0, self.size.0, self.size.1));
        let (mut witness, mut fault) = (Witness::default(), None);
        play_keys_watched(&mut play, &mut viewer, &self.strokes, &mut buffer, &mut |play| {
            fault = fault.take().or_else(|| witness.after_tick(play.world()).err());
        });
        fault.map_or(Ok(picture(&buffer, Format::Text)), |fault| {
            Err(format!("the audit failed after the keys: {fault}"))
        })
    }
}

/// The files of all the screens in a run.
pub struct Album {
    is_updated: bool,
    /// What has been taken for each.
    taken: BTreeMap<PathBuf, String>,
}

impl Album {
    pub fn new(is_updated: bool) -> Self {
        Self { is_updated, taken: BTreeMap::new() }
    }

    /// Returns whether it has written the file.
    pub fn compare(&mut self, file: &Path, got: String) -> Result<bool, String> {
        let name = file.display();
        if *self.taken.entry(file.into()).or_insert_with(|| got.clone()) != got {
            return Err(format!("another screen is kept in {name} too; give this one another name"));
        }
        let kept = file.is_file().then(|| Source::read(file, MOST_MEBIBYTES).map(|source| tidied(&source.text)));
        match kept {
            Some(Ok(kept)) if kept == tidied(&got) => Ok(false),
            _ if file.is_symlink() || file.exists() && !file.is_file() => {
                Err(format!("{name} differs, and is no plain file"))
            }
            _ if self.is_updated => fs::write(file, got).map(|()| true).map_err(|error| format!("{name}: {error}")),
            None => Err(format!("there is no {name} yet; --update writes it, as this:\n{}", got.trim_end())),
            Some(Err(problems)) => Err(problems.brief()),
            Some(Ok(kept)) => {
                let got = tidied(&got);
                let diff = TextDiff::from_lines(&kept, &got).unified_diff().header("expected", "got").to_string();
                Err(format!("the screen differs from {name}; if it is right, --update writes it\n{}", diff.trim_end()))
            }
        }
    }
}

/// Editors and git change the ends of lines and of files.
fn tidied(text: &str) -> String {
    text.trim_end().lines().map(|line| format!("{}\n", line.trim_end())).collect()
}
