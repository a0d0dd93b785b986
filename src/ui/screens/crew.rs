//! Everyone, and what each is doing.

use std::ops::Range;

use ratatui::text::Line;

use super::{colonist::Colonist, name_tag};
use crate::{
    defs::Action,
    sim::{Game, views, world::World},
    ui::{
        bars::Hint,
        seat::Seat,
        table::{Column, Cursor, Flow, Listing, Row, Table, columns},
        theme,
    },
};

pub struct Crew;

impl Listing for Crew {
    fn title(&self, world: &World) -> String {
        format!("Crew ({})", self.len(world))
    }

    fn columns(&self, _: &World) -> Vec<Column> {
        columns([("Name", 12), ("Type", 9), ("Doing", 0)])
    }

    fn len(&self, world: &World) -> usize {
        world.crew().roster.len()
    }

    fn rows(&self, world: &World, range: Range<usize>) -> Vec<Row> {
        let row = |&id| {
            let kind = Line::styled(world.defs[world.unit(id).kind].name.to_string(), theme::DIM);
            vec![name_tag(world, id), kind, views::doing(world, id).into()]
        };
        world.crew().roster[range].iter().map(row).collect()
    }

    fn hints(&self, _: &World) -> Vec<Hint> {
        vec![(Action::Confirm, "Open"), (Action::Work, "Work priorities")]
    }

    fn act(&mut self, action: Action, at: Cursor, game: &mut Game, _: &mut Seat) -> Flow {
        let id = game.world().crew().roster[at.row];
        if action == Action::Confirm { Flow::Open(Table::of(Colonist(id))) } else { Flow::Pass }
    }

    fn below(&self, world: &World, at: Cursor) -> Option<Line<'static>> {
        Some(views::colonist(world, world.crew().roster[at.row]).into())
    }
}
