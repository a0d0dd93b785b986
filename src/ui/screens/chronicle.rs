//! The story of the run so far, and its score. It opens by itself when the run ends.

use std::ops::Range;

use ratatui::text::Line;

use crate::{
    defs::Action,
    sim::{
        core::{Outcome, Tick, World},
        views,
    },
    ui::{
        Request,
        bars::Hint,
        seat::Seat,
        table::{Column, Cursor, Flow, Listing, Row, columns},
        theme,
    },
};

pub struct Chronicle {
    /// Once the run has ended, what became of everyone comes first.
    lines: Vec<(Option<Tick>, String)>,
}

impl Chronicle {
    pub fn new(world: &World) -> Self {
        let fates = if world.colony.outcome == Outcome::Playing { Vec::new() } else { views::epilogue(world) };
        let annals = world.colony.annals.iter().rev().map(|(tick, text)| (Some(*tick), text.clone()));
        Self { lines: fates.into_iter().map(|fate| (None, fate)).chain(annals).collect() }
    }
}

impl Listing for Chronicle {
    fn title(&self, world: &World) -> String {
        let ending = &world.defs.world.words.ending;
        match world.colony.outcome {
            Outcome::Playing => "Chronicle".into(),
            Outcome::Won if world.is_over() => format!("{ending}, and nobody is left"),
            Outcome::Won => ending.to_string(),
            Outcome::Lost => "The colony is lost".into(),
        }
    }

    fn columns(&self, _: &World) -> Vec<Column> {
        columns([("", 13), ("", 0)])
    }

    fn len(&self, _: &World) -> usize {
        self.lines.len()
    }

    fn rows(&self, world: &World, range: Range<usize>) -> Vec<Row> {
        let when =
            |tick: &Option<Tick>| tick.map_or(Line::styled("In the end", theme::DIM), |tick| super::when(world, tick));
        self.lines[range].iter().map(|(tick, text)| vec![when(tick), text.clone().into()]).collect()
    }

    fn hints(&self, world: &World) -> Vec<Hint> {
        Vec::from_iter((world.colony.outcome != Outcome::Playing).then_some((Action::Confirm, "To the title menu")))
    }

    fn act(&mut self, action: Action, _: Cursor, world: &World, _: &mut Seat) -> Flow {
        let has_ended = world.colony.outcome != Outcome::Playing;
        if action == Action::Confirm && has_ended { Flow::Ask(Request::SaveAndLeave) } else { Flow::Pass }
    }

    fn above(&self, world: &World) -> Vec<Line<'static>> {
        let styles = [theme::KEY, theme::PLAIN, theme::PLAIN];
        let play_on = (world.colony.outcome == Outcome::Won && !world.is_over())
            .then(|| format!("{} {}.", world.defs.keys.label(Action::Back), world.defs.world.words.plays_on));
        let verdict = views::verdict(world).into_iter().zip(styles).map(|(text, style)| Line::styled(text, style));
        verdict.chain(play_on.map(|text| Line::styled(text, theme::GOOD))).collect()
    }

    /// A post-mortem is too long for its row.
    fn below(&self, _: &World, at: Cursor) -> Option<Line<'static>> {
        const ROW: usize = 60;
        let (_, text) = self.lines.get(at.row)?;
        (text.len() > ROW).then(|| text.clone().into())
    }

    fn holds_time(&self) -> bool {
        true
    }
}
