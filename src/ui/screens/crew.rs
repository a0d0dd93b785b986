//! Everyone, and what each is doing.

use std::ops::Range;

use ratatui::text::Line;

use super::{colonist::Colonist, name_tag, need_style};
use crate::{
    defs::{Action, NeedDef, NeedId},
    sim::{
        core::World,
        people::{mind, needs::Needs},
        views,
    },
    ui::{
        bars::Hint,
        fix,
        seat::Seat,
        sidebar::face,
        table::{Column, Cursor, Flow, Listing, Row, Table, columns},
        theme,
    },
};

pub struct Crew;

/// As many as fit. A colonist's own page has them all.
fn shown_needs(world: &World) -> impl Iterator<Item = (NeedId, &NeedDef)> {
    world.defs.all::<NeedDef>().filter(|(_, def)| def.lasts.is_some()).take(5)
}

impl Listing for Crew {
    fn title(&self, world: &World) -> String {
        format!("Crew ({})", self.len(world))
    }

    fn columns(&self, world: &World) -> Vec<Column> {
        let mut all = columns([("Name", 9), ("Day", 9), ("Doing", 0), ("Morale", 6)]);
        all.extend(
            shown_needs(world).map(|(_, def)| (def.name.to_string(), Line::raw(&*def.name).width().clamp(3, 7) as u16)),
        );
        all
    }

    fn len(&self, world: &World) -> usize {
        world.crew().roster.len()
    }

    fn rows(&self, world: &World, range: Range<usize>) -> Vec<Row> {
        let row = |&id| {
            let level = |(need, _)| match world.get::<Needs>(id).and_then(|needs| needs.gauge(need)) {
                Some(gauge) => {
                    Line::styled(gauge.level(world.now()).to_string(), need_style(world, id, need)).right_aligned()
                }
                None => Line::default(),
            };
            let morale =
                Line::from(vec![format!("{} ", mind::morale(world, id)).into(), face(world, id)]).right_aligned();
            let cells = [
                name_tag(world, id),
                Line::styled(views::day_state(world, id).to_owned(), theme::DIM),
                views::doing(world, id).into(),
                morale,
            ];
            cells.into_iter().chain(shown_needs(world).map(level)).collect()
        };
        world.crew().roster[range].iter().map(row).collect()
    }

    fn hints(&self, _: &World) -> Vec<Hint> {
        vec![(Action::Confirm, "Open"), (Action::Work, "Work"), (Action::Timetable, "Timetable")]
    }

    fn act(&mut self, action: Action, at: Cursor, world: &World, seat: &mut Seat) -> Flow {
        let id = world.crew().roster[at.row];
        match action {
            Action::Confirm => Flow::Open(Table::of(Colonist(id))),
            Action::Fix => fix::apply(views::remedy_for_unit(world, id), world, seat),
            _ => Flow::Pass,
        }
    }

    fn below(&self, world: &World, at: Cursor) -> Option<Line<'static>> {
        let id = world.crew().roster[at.row];
        Some((views::colonist(world, id) + &fix::offer(world, views::remedy_for_unit(world, id))).into())
    }
}
