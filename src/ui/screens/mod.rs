//! The screens. Each says what its rows are and what its keys do.

mod build;
mod building;
mod cells;
mod chronicle;
mod colonist;
mod crew;
mod help;
mod jobs;
mod keys;
mod life_page;
mod log;
mod logistics;
mod menu;
mod mods;
mod order_menu;
mod orders;
mod research;
mod stocks;
mod store;
mod themes;
mod timetable;
mod wardrobe;
mod work;

pub use cells::need_style;
use cells::{fact, name_tag, nudge, when};

use super::{seat::Seat, table::Table};
use crate::{defs::Action, sim::core::World};

pub use keys::keys;
pub use menu::{forget, inspect, menu, news};
pub use mods::Mods;

pub fn opened_by(action: Action, world: &World, seat: &Seat) -> Option<Table> {
    Some(match action {
        Action::Build => Table::of(build::BuildMenu::new(world)),
        Action::Jobs => Table::of(jobs::Jobs),
        Action::Order => Table::of(order_menu::OrderMenu { at: seat.cursor, worker: 0, warned_of: None }),
        Action::Orders => Table::of(orders::OrderList),
        Action::Crew => Table::of(crew::Crew::new(world)),
        Action::Work => Table::of(work::Work),
        Action::Timetable => Table::of(timetable::Timetable::default()),
        Action::Stocks => Table::of(stocks::Stocks),
        Action::Research => Table::of(research::Projects).on_row(research::first_row(world)),
        Action::Logistics => Table::of(logistics::Carrying::new(world)),
        Action::Chronicle => Table::of(chronicle::Chronicle::new(world)),
        Action::Log => Table::of(log::Log),
        Action::Help => Table::of(help::Help::new(world, seat)),
        Action::Find => menu::finder(world),
        Action::Menu => menu(seat, None),
        _ => return None,
    })
}
