//! The mods of this colony, and those that could be.

use std::ops::Range;

use ratatui::text::Line;

use crate::{
    defs::Action,
    sim::core::World,
    ui::{
        ModLine, ModState, Request,
        bars::Hint,
        mod_list::{self, NO_MODS},
        seat::Seat,
        table::{Column, Cursor, Flow, Listing, Row, columns, slice},
        theme,
    },
};

pub struct Mods(pub Vec<ModLine>);

impl Listing for Mods {
    fn title(&self, _: &World) -> String {
        "Mods".into()
    }

    fn columns(&self, _: &World) -> Vec<Column> {
        columns([("", 0)])
    }

    fn len(&self, _: &World) -> usize {
        self.0.len()
    }

    fn rows(&self, _: &World, range: Range<usize>) -> Vec<Row> {
        let style = |it: &ModLine| if it.state == ModState::Off { theme::DIM } else { theme::PLAIN };
        slice(self.0.iter().map(|it| vec![Line::styled(it.label(), style(it))]), range)
    }

    fn hints(&self, _: &World) -> Vec<Hint> {
        Vec::from_iter(self.0.iter().any(ModLine::can_be_switched).then_some((Action::Confirm, "Switch")))
    }

    fn act(&mut self, action: Action, at: Cursor, _: &World, _: &mut Seat) -> Flow {
        match action {
            Action::Confirm if self.0[at.row].can_be_switched() => Flow::Ask(Request::SwitchMod(at.row)),
            _ => Flow::Pass,
        }
    }

    fn above(&self, world: &World) -> Vec<Line<'static>> {
        let can_switch = self.0.iter().any(ModLine::can_be_switched);
        let advice = if can_switch { "A switch changes this colony alone, and at once." } else { NO_MODS };
        let warning = mod_list::warning(&world.defs).map(|warning| Line::styled(warning, theme::NOTICE));
        [Line::styled(advice, theme::DIM)].into_iter().chain(warning).collect()
    }

    fn below(&self, _: &World, at: Cursor) -> Option<Line<'static>> {
        Some(self.0[at.row].about.clone().into())
    }

    fn floats(&self) -> Option<u16> {
        Some(70)
    }

    fn holds_time(&self) -> bool {
        true
    }
}
