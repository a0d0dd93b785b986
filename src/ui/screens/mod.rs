//! The screens. Each says what its rows are and what its keys do.

mod build;
mod building;
mod chronicle;
mod colonist;
mod crew;
mod help;
mod jobs;
mod log;
mod menu;
mod orders;
mod research;
mod stocks;
mod store;
mod timetable;
mod work;

pub use menu::{inspect, menu};
use ratatui::{
    style::Style,
    text::{Line, Span},
};

use super::{Looks, seat::Seat, table::Table, theme};
use crate::{
    defs::{Action, NeedId, Pressure},
    sim::{
        plans::mind,
        world::{Tick, UnitId, World},
    },
};

pub fn opened_by(action: Action, world: &World, seat: &Seat, looks: Looks) -> Option<Table> {
    Some(match action {
        Action::Build => Table::of(build::BuildMenu::new(world)),
        Action::Jobs => Table::of(jobs::Jobs),
        Action::Order => Table::of(orders::OrderMenu { at: seat.cursor, worker: 0 }),
        Action::Orders => Table::of(orders::Orders),
        Action::Crew => Table::of(crew::Crew),
        Action::Work => Table::of(work::Work),
        Action::Timetable => Table::of(timetable::Timetable::default()),
        Action::Stocks => Table::of(stocks::Stocks),
        Action::Research => Table::of(research::Research).on_row(research::first_row(world)),
        Action::Chronicle => Table::of(chronicle::Chronicle),
        Action::Log => Table::of(log::Log),
        Action::Help => Table::of(help::Help::new(world, seat, looks)),
        Action::Find => menu::finder(world),
        Action::Menu => menu(None),
        _ => return None,
    })
}

/// A colonist's glyph and name.
fn name_tag(world: &World, id: UnitId) -> Line<'static> {
    let unit = world.unit(id);
    let def = &world.defs[unit.kind];
    Line::from(vec![Span::styled(format!("{} ", def.glyph.0), theme::of(def.color)), unit.name.to_string().into()])
}

/// "Staff    Ada, Bram".
fn fact(label: &str, value: impl Into<Line<'static>>) -> Line<'static> {
    Line::from_iter([Span::styled(format!("{label:<10} "), theme::DIM)].into_iter().chain(value.into()))
}

fn when(world: &World, tick: Tick) -> Line<'static> {
    let (day, time) = world.colony.clock.date(tick);
    Line::styled(format!("Day {day} {time}"), theme::DIM)
}

/// +1 or -1, for the keys that change a setting.
fn nudge(action: Action) -> Option<i64> {
    match action {
        Action::More => Some(1),
        Action::Less => Some(-1),
        _ => None,
    }
}

fn need_style(world: &World, id: UnitId, need: NeedId) -> Style {
    match mind::pressure(world, &world.life(id), need) {
        None | Some(Pressure::Want) => theme::GOOD,
        Some(Pressure::Need) => theme::NOTICE,
        Some(Pressure::Urgent) => theme::TROUBLE,
    }
}
