//! The orders that can be given on a tile.

use super::nudge;
use crate::{
    defs::Action,
    sim::{
        Command, Game,
        map::Pos,
        plans::{
            self,
            orders::{self, OrderKind},
        },
        world::{Tone, World},
    },
    ui::{
        bars::Hint,
        seat::Seat,
        table::{Column, Cursor, Flow, Listing, Row, columns, slice},
        theme,
    },
};
use ratatui::text::Line;
use std::ops::Range;

pub struct OrderMenu {
    pub at: Pos,
    /// By place in the roster, counted from 1. At 0 the order chooses.
    pub worker: usize,
}

impl OrderMenu {
    /// In the fog there is only a place to go to.
    fn kinds(&self, world: &World) -> Vec<&'static dyn OrderKind> {
        let is_offered = |kind: &&dyn OrderKind| {
            kind.target(world, self.at).is_some() && (world.map.is_seen(self.at) || kind.key() == "go_to")
        };
        orders::KINDS.iter().copied().filter(is_offered).collect()
    }

    fn named(&self, world: &World) -> Option<String> {
        world.crew().roster.get(self.worker.checked_sub(1)?).map(|&id| world.unit(id).name.to_string())
    }
}

impl Listing for OrderMenu {
    fn title(&self, world: &World) -> String {
        format!("Order: {} at {}", plans::name_of(world, self.at), self.at)
    }

    fn columns(&self, _: &World) -> Vec<Column> {
        columns([("", 17), ("", 0)])
    }

    fn len(&self, world: &World) -> usize {
        self.kinds(world).len()
    }

    fn rows(&self, world: &World, range: Range<usize>) -> Vec<Row> {
        let row = |kind: &dyn OrderKind| match orders::check(world, kind, self.at, self.named(world).as_deref()) {
            Ok(accepted) => vec![
                kind.title().into(),
                Line::styled(format!("{} would go.", world.unit(accepted.worker).name), theme::GOOD),
            ],
            Err(refused) => vec![Line::styled(kind.title(), theme::FRAME), Line::styled(refused.sentence, theme::DIM)],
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

    fn act(&mut self, action: Action, at: Cursor, game: &mut Game, seat: &mut Seat) -> Flow {
        let world = game.world();
        if let Some(by) = nudge(action) {
            self.worker = (self.worker as i64 + by).rem_euclid(world.crew().roster.len() as i64 + 1) as usize;
            return Flow::Stay;
        }
        if action != Action::Confirm {
            return Flow::Pass;
        }
        let kind = self.kinds(world)[at.row];
        let order = Command::Order { kind: kind.key().into(), at: self.at, unit: self.named(world) };
        let Some(summary) = seat.command(game, &order) else { return Flow::Stay };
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
