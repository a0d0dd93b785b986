//! The themes, to choose among.

use std::ops::Range;

use ratatui::text::Line;

use crate::{
    defs::{Action, ThemeDef},
    sim::core::World,
    ui::{
        Request,
        bars::Hint,
        seat::Seat,
        table::{Column, Cursor, Flow, Listing, Row, columns, slice},
    },
};

pub struct Themes;

impl Listing for Themes {
    fn title(&self, _: &World) -> String {
        "Theme".into()
    }

    fn columns(&self, _: &World) -> Vec<Column> {
        columns([("", 0)])
    }

    fn len(&self, world: &World) -> usize {
        world.defs.ids::<ThemeDef>().count()
    }

    fn rows(&self, world: &World, range: Range<usize>) -> Vec<Row> {
        slice(world.defs.all::<ThemeDef>().map(|(_, def)| vec![def.name.to_string().into()]), range)
    }

    fn hints(&self, _: &World) -> Vec<Hint> {
        vec![(Action::Confirm, "Use")]
    }

    fn act(&mut self, action: Action, at: Cursor, world: &World, seat: &mut Seat) -> Flow {
        let Some(theme) = world.defs.ids().nth(at.row).filter(|_| action == Action::Confirm) else { return Flow::Pass };
        seat.theme = Some(world.defs.key(theme).into());
        Flow::Ask(Request::Theme(theme))
    }

    fn below(&self, world: &World, at: Cursor) -> Option<Line<'static>> {
        world.defs.all::<ThemeDef>().nth(at.row).map(|(_, def)| def.about.to_string().into())
    }

    fn floats(&self) -> Option<u16> {
        Some(50)
    }

    fn holds_time(&self) -> bool {
        true
    }
}
