//! The filter and priority of a zone or a storage building.

use std::{collections::BTreeSet, ops::Range};

use ratatui::text::{Line, Span};

use super::{cells::step_through_counts, nudge};
use crate::{
    defs::{Action, ItemDef, ItemId, capitalized},
    sim::{
        Command,
        core::{Bay, Priority, Stock, Store, World},
        map::Pos,
    },
    ui::{
        bars::Hint,
        seat::Seat,
        table::{Column, Cursor, Flow, Listing, Row, columns, slice},
        theme,
    },
};

/// For the store on this tile.
pub struct StorePanel(pub Pos);

/// The rows before the items: the priority, and "everything".
const SETTINGS: usize = 2;

impl StorePanel {
    fn stocks(&self, world: &World) -> Vec<Stock> {
        match world.zone_at(self.0) {
            Some((_, zone)) => zone.tiles.iter().copied().map(Stock::Tile).collect(),
            None => Vec::from_iter(world.building_at(self.0).map(|id| Stock::Bay(id, Bay::Store))),
        }
    }

    fn is_stash(&self, world: &World) -> bool {
        let def = world.building_at(self.0).map(|id| &world.defs[world.building(id).kind]);
        world.zone_at(self.0).is_none() && def.and_then(|def| def.store.as_ref()).is_some_and(|store| store.stash)
    }

    fn store(&self, world: &World) -> Option<Store> {
        let in_building = || world.with_store(Stock::Bay(world.building_at(self.0)?, Bay::Store), Store::clone);
        world.with_store(Stock::Tile(self.0), Store::clone).or_else(in_building)
    }
}

impl Listing for StorePanel {
    fn title(&self, world: &World) -> String {
        let building = || world.building_at(self.0).map(|id| world.defs[world.building(id).kind].name.to_string());
        let zone = world.zone_at(self.0).map(|(id, zone)| {
            let used = zone.tiles.iter().filter(|&&at| world.pile(at).is_some()).count();
            format!("{id}: {used} of {} tiles in use", zone.tiles.len())
        });
        zone.or_else(building).unwrap_or_default()
    }

    fn columns(&self, _: &World) -> Vec<Column> {
        columns([("", 24), ("", 0)])
    }

    fn len(&self, world: &World) -> usize {
        SETTINGS + world.defs.ids::<ItemDef>().count()
    }

    fn rows(&self, world: &World, range: Range<usize>) -> Vec<Row> {
        let store = self.store(world).unwrap_or_default();
        let tick = |on: bool| Span::raw(if on { "[x] " } else { "[ ] " });
        let priority = match store.priority {
            Priority::LAST_RESORT => "last resort".into(),
            priority => format!("{} of 5", priority.level()),
        };
        let goods: Vec<_> = self.stocks(world).into_iter().flat_map(|stock| world.contents(stock)).collect();
        let item = |(item, def): (ItemId, &ItemDef)| {
            let glyph = Span::styled(format!("{} ", def.glyph.0), theme::of(def.color));
            let held: u64 = goods.iter().filter(|goods| goods.0 == item).map(|goods| u64::from(goods.1)).sum();
            let mut held = if held > 0 { format!("{held} here") } else { String::new() };
            if let Some(least) = store.keeps.get(&item) {
                held = format!("keeps {least}{}{held}", if held.is_empty() { "" } else { "; " });
            }
            vec![
                Line::from(vec![tick(store.accepts(item)), glyph, capitalized(&def.name).into()]),
                Line::styled(held, theme::DIM),
            ]
        };
        let settings = [
            vec!["Priority".into(), priority.into()],
            vec![Line::from(vec![tick(store.only.is_none()), "Everything".into()])],
        ];
        slice(settings.into_iter().chain(world.defs.all().map(item)), range)
    }

    fn hints(&self, _: &World) -> Vec<Hint> {
        vec![
            (Action::Confirm, "Change"),
            (Action::More, "More"),
            (Action::Less, "Less"),
            (Action::Zone, "Enlarge"),
            (Action::Unzone, "Erase"),
        ]
    }

    fn act(&mut self, action: Action, at: Cursor, world: &World, seat: &mut Seat) -> Flow {
        let Some(mut store) = self.store(world) else { return Flow::Close };
        let (level, mut items) = (i64::from(store.priority.level()), world.defs.ids::<ItemDef>());
        let is_stash = self.is_stash(world);
        match (action, nudge(action), at.row) {
            (_, Some(by), SETTINGS..) => {
                let Some(item) = items.nth(at.row - SETTINGS) else { return Flow::Pass };
                let least = step_through_counts(&world.defs[item], store.keeps.remove(&item).unwrap_or(0), by);
                if least > 0 {
                    store.keeps.insert(item, least);
                    if let Some(only) = &mut store.only {
                        only.insert(item);
                    }
                }
            }
            (_, Some(by), _) if is_stash && level + by < 1 => store.priority = Priority::LAST_RESORT,
            (Action::Confirm, _, 0) if is_stash && level == 5 => store.priority = Priority::LAST_RESORT,
            (_, Some(by), _) => store.priority = Priority::new(level + by),
            (Action::Confirm, _, 0) => store.priority = Priority::new(level % 5 + 1),
            (Action::Confirm, _, 1) => store.only = store.only.is_none().then(BTreeSet::new),
            (Action::Confirm, _, row) => {
                let toggled = items.clone().nth(row - SETTINGS);
                let only: BTreeSet<_> =
                    items.clone().filter(|&item| store.accepts(item) != (Some(item) == toggled)).collect();
                store.only = items.any(|item| !only.contains(&item)).then_some(only);
            }
            _ => return Flow::Pass,
        }
        seat.command(world, &Command::SetStore(self.0, store));
        Flow::Stay
    }

    fn below(&self, _: &World, at: Cursor) -> Option<Line<'static>> {
        let text = match at.row {
            0 => "Goods go to the highest priority with room, and move up when there is some.",
            1 => "Goods that are not ticked are carried out to another store.",
            _ => "More and Less set a minimum, which haulers bring from any other store.",
        };
        Some(text.into())
    }

    fn floats(&self) -> Option<u16> {
        Some(50)
    }

    fn is_gone(&self, world: &World) -> bool {
        self.store(world).is_none()
    }
}
