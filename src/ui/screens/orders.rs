//! The orders that have been given.

use std::ops::Range;

use ratatui::text::Line;

use crate::{
    defs::Action,
    sim::{
        Command,
        core::{OrderResult, World},
        orders::{
            kind::OrderKind,
            kinds,
            record::{OrderEvent, Orders},
        },
    },
    ui::{
        bars::Hint,
        seat::Seat,
        table::{Column, Cursor, Flow, Listing, Row, columns, slice},
        theme,
    },
};

pub struct OrderList;

/// Running ones first, then the newest.
fn events(world: &World) -> impl Iterator<Item = &OrderEvent> {
    let orders = &world.part::<Orders>();
    orders.running.values().map(|order| &order.event).chain(orders.ended.iter().rev())
}

impl Listing for OrderList {
    fn title(&self, world: &World) -> String {
        format!("Orders ({} running)", world.part::<Orders>().running.len())
    }

    fn columns(&self, _: &World) -> Vec<Column> {
        columns([("Given", 5), ("Order", 27), ("Worker", 9), ("Stage", 6), ("State", 0)])
    }

    fn len(&self, world: &World) -> usize {
        events(world).count()
    }

    fn rows(&self, world: &World, range: Range<usize>) -> Vec<Row> {
        let row = |event: &OrderEvent| {
            let style = if event.result == OrderResult::Running { theme::GOOD } else { theme::DIM };
            vec![
                Line::styled(world.colony.clock.date(event.tick).1.to_string(), theme::DIM),
                format!("{} {}", kinds::named(&event.kind).map_or("", OrderKind::title), event.what).into(),
                event.worker.clone().unwrap_or_default().into(),
                event.stage.clone().unwrap_or_default().into(),
                Line::styled(event.result.in_words(), style),
            ]
        };
        slice(events(world).map(row), range)
    }

    fn hints(&self, _: &World) -> Vec<Hint> {
        vec![(Action::Confirm, "Go there"), (Action::Cancel, "Cancel")]
    }

    fn act(&mut self, action: Action, at: Cursor, world: &World, seat: &mut Seat) -> Flow {
        let chosen = events(world).nth(at.row).map(|event| (event.id, event.at));
        match (action, chosen) {
            (Action::Confirm, Some((_, place))) => Flow::Show(place),
            (Action::Cancel, Some((id, _))) => {
                seat.command(world, &Command::CancelOrder(id));
                Flow::Stay
            }
            _ => Flow::Pass,
        }
    }

    fn above(&self, world: &World) -> Vec<Line<'static>> {
        let hint =
            format!("No order has been given. Point at something and press {}.", world.defs.keys.label(Action::Order));
        Vec::from_iter((self.len(world) == 0).then(|| hint.into()))
    }
}
