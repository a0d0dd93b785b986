//! One colonist.

use std::ops::Range;

use ratatui::text::Line;

use super::fact;
use crate::{
    defs::Action,
    sim::{
        Game, views,
        world::{UnitId, World},
    },
    ui::{
        bars::Hint,
        seat::Seat,
        table::{Column, Cursor, Flow, Listing, Row, columns, slice},
    },
};

pub struct Colonist(pub UnitId);

impl Listing for Colonist {
    fn title(&self, world: &World) -> String {
        let unit = world.unit(self.0);
        format!("{}, {}", unit.name, world.defs[unit.kind].name.to_lowercase())
    }

    fn columns(&self, _: &World) -> Vec<Column> {
        columns([("", 0)])
    }

    fn len(&self, _: &World) -> usize {
        1
    }

    fn rows(&self, _: &World, range: Range<usize>) -> Vec<Row> {
        slice([vec!["Show on the map".into()]], range)
    }

    fn hints(&self, _: &World) -> Vec<Hint> {
        vec![(Action::Confirm, "Go there")]
    }

    fn act(&mut self, action: Action, _: Cursor, game: &mut Game, _: &mut Seat) -> Flow {
        if action == Action::Confirm { Flow::Show(game.world().body(self.0).at) } else { Flow::Pass }
    }

    fn above(&self, world: &World) -> Vec<Line<'static>> {
        vec![fact("Now", views::colonist(world, self.0))]
    }

    fn floats(&self) -> Option<u16> {
        Some(70)
    }

    fn is_gone(&self, world: &World) -> bool {
        world.find(self.0).is_none()
    }
}
