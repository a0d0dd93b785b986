//! One person's life: who they are, and what has happened to them.

use std::ops::Range;

use ratatui::text::Line;

use super::cells::{self, fact};
use crate::{
    defs::capitalized,
    sim::{
        core::{Biography, Tick, UnitId, World},
        people::{bonds, life, mind::Mind},
        views,
    },
    ui::table::{Column, Listing, Row, columns},
};

pub struct LifePage(pub UnitId);

impl LifePage {
    /// The latest first.
    fn line(&self, world: &World, row: usize) -> Option<(Tick, String)> {
        world.get::<Biography>(self.0)?.0.iter().rev().nth(row).cloned()
    }
}

impl Listing for LifePage {
    fn title(&self, world: &World) -> String {
        life::full_name(world, self.0)
    }

    fn above(&self, world: &World) -> Vec<Line<'static>> {
        let (defs, mut lines) = (&world.defs, Vec::new());
        if let Some(past) = life::past(world, self.0) {
            let passion = past.passion.map(|work| format!(" Passion: {}.", defs[work].name)).unwrap_or_default();
            lines.push(fact("Past", format!("{}. {}{passion}", capitalized(&past.name), past.about)));
        }
        for &id in world.get::<Mind>(self.0).iter().flat_map(|mind| &mind.traits) {
            lines.push(fact(&defs[id].name, defs[id].about.to_string()));
        }
        lines.extend(views::wish_of(world, self.0).map(|wish| fact("Wish", wish)));
        let bonds = bonds::in_words(world, self.0).join(" ");
        lines.push(fact("Bonds", if bonds.is_empty() { "None yet.".into() } else { bonds }));
        lines
    }

    fn columns(&self, _: &World) -> Vec<Column> {
        columns([("", 13), ("", 0)])
    }

    fn len(&self, world: &World) -> usize {
        world.get::<Biography>(self.0).map_or(0, |life| life.0.len())
    }

    fn rows(&self, world: &World, range: Range<usize>) -> Vec<Row> {
        range
            .filter_map(|row| self.line(world, row))
            .map(|(tick, text)| vec![cells::when(world, tick), text.into()])
            .collect()
    }

    fn is_gone(&self, world: &World) -> bool {
        world.find(self.0).is_none()
    }
}
