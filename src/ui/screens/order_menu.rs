//! The orders that can be given on a tile.

use std::ops::Range;

use ratatui::text::Line;

use super::nudge;
use crate::{
    defs::Action,
    sim::{
        Command,
        core::{Refusal, Tone, World},
        map::Pos,
        orders::{
            giving::{self, Request},
            kind::OrderKind,
            kinds::ORDER_KINDS,
        },
    },
    ui::{
        bars::Hint,
        seat::Seat,
        table::{Column, Cursor, Flow, Listing, Row, columns, slice},
        theme,
    },
};

pub struct OrderMenu {
    pub at: Pos,
    /// By place in the roster, counted from 1. At 0 the order chooses.
    pub worker: usize,
    /// The order that the player has just been warned of. Giving it again insists.
    pub warned_of: Option<Request>,
}

impl OrderMenu {
    /// In the fog there is only a place to go to.
    fn kinds(&self, world: &World) -> Vec<&'static dyn OrderKind> {
        let is_offered = |kind: &&dyn OrderKind| {
            kind.target(world, self.at).is_some() && (world.map.is_seen(self.at) || kind.key() == "go_to")
        };
        ORDER_KINDS.iter().copied().filter(is_offered).collect()
    }

    fn named(&self, world: &World) -> Option<String> {
        world.crew().roster.get(self.worker.checked_sub(1)?).map(|&id| world.unit(id).name.to_string())
    }
}

impl Listing for OrderMenu {
    fn title(&self, world: &World) -> String {
        format!("Order: {} at {}", giving::name_of(world, self.at), self.at)
    }

    fn columns(&self, _: &World) -> Vec<Column> {
        columns([("", 17), ("", 0)])
    }

    fn len(&self, world: &World) -> usize {
        self.kinds(world).len()
    }

    fn rows(&self, world: &World, range: Range<usize>) -> Vec<Row> {
        let row =
            |kind: &dyn OrderKind| match giving::check(world, &Request::new(kind.key(), self.at, self.named(world))) {
                // Either answer would tell what the fog hides.
                _ if !world.map.is_seen(self.at) => {
                    vec![kind.title().into(), Line::styled("If there is a way.", theme::DIM)]
                }
                Ok(accepted) => vec![
                    kind.title().into(),
                    Line::styled(format!("{} would go.", world.unit(accepted.worker).name), theme::GOOD),
                ],
                Err(Refusal::Deadly(_)) => {
                    vec![kind.title().into(), Line::styled("It would cost a life.", theme::TROUBLE)]
                }
                Err(refused) => {
                    vec![Line::styled(kind.title(), theme::DIM), Line::styled(refused.to_string(), theme::DIM)]
                }
            };
        slice(self.kinds(world).into_iter().map(row), range)
    }

    fn hints(&self, _: &World) -> Vec<Hint> {
        vec![
            (Action::Confirm, "Order"),
            (Action::More, "Next worker"),
            (Action::Less, "Previous"),
            (Action::Orders, "Orders"),
        ]
    }

    fn act(&mut self, action: Action, at: Cursor, world: &World, seat: &mut Seat) -> Flow {
        if let Some(by) = nudge(action) {
            self.worker = (self.worker as i64 + by).rem_euclid(world.crew().roster.len() as i64 + 1) as usize;
            return Flow::Stay;
        }
        if action != Action::Confirm {
            return Flow::Pass;
        }
        let kind = self.kinds(world)[at.row];
        let request = Request::new(kind.key(), self.at, self.named(world));
        let anyway = self.warned_of.take().is_some_and(|warned_of| warned_of == request);
        if !anyway && let Err(Refusal::Deadly(warning)) = giving::check(world, &request) {
            self.warned_of = Some(request);
            seat.say(Tone::Trouble, format!("{warning} {} again insists.", world.defs.keys.label(action)));
            return Flow::Stay;
        }
        let order = Command::Order(Request { anyway, ..request });
        let Some(summary) = seat.command(world, &order) else { return Flow::Stay };
        seat.say(Tone::Notable, summary + ".");
        if kind.cap() > 1 { Flow::Stay } else { Flow::Close }
    }

    fn above(&self, world: &World) -> Vec<Line<'static>> {
        vec![super::fact(
            "Worker",
            format!("< {} >", self.named(world).unwrap_or("whoever is nearest and free".into())),
        )]
    }

    fn below(&self, world: &World, at: Cursor) -> Option<Line<'static>> {
        self.kinds(world)[at.row].advice().map(Line::from)
    }

    /// The target may be on the move.
    fn holds_time(&self) -> bool {
        true
    }

    fn floats(&self) -> Option<u16> {
        Some(74)
    }
}
