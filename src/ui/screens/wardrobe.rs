//! What one person wears, and is told to.

use std::ops::Range;

use ratatui::text::Line;

use super::cells;
use crate::{
    defs::{Action, BuildingDef, Cause, Gear, GearSlot, ItemId, capitalized},
    sim::{
        Command,
        core::{UnitId, World},
        people::gear::{self, Equipment, Wanted},
        views,
    },
    ui::{
        bars::Hint,
        seat::Seat,
        table::{Column, Cursor, Flow, Listing, Row, columns},
        theme,
    },
};

pub struct Wardrobe(pub UnitId);

fn choices(world: &World, slot: GearSlot) -> Vec<Wanted> {
    let items = world.defs.derived.gear.iter().copied().filter(|&item| gear::slot_of(world, item) == Some(slot));
    [Wanted::Best].into_iter().chain(items.map(Wanted::Only)).chain([Wanted::Nothing]).collect()
}

fn name(world: &World, item: ItemId) -> String {
    capitalized(world.defs.name_of(Cause::Item(item)))
}

/// "Pick: dig +25%. 2 in store."
fn describe(world: &World, item: ItemId) -> String {
    let def = &world.defs[item];
    let mut parts: Vec<_> = def.effects.iter().flat_map(|effect| views::rates_in_words(&world.defs, effect)).collect();
    if let Some(Gear { weapon, filters, .. }) = def.gear {
        parts.extend(weapon.map(|it| format!("{} damage at {} steps, hits {}%", it.damage, it.range, it.hits)));
        parts.extend(filters.then(|| "keeps out illness".into()));
    }
    let makes_it = |def: &&BuildingDef| def.recipes().any(|recipe| world.defs[recipe].outputs.of(item) > 0);
    let supply = match (world.tally(item).at_hand(), world.defs.all().map(|(_, def)| def).find(makes_it)) {
        (0, Some(maker)) => {
            format!("None is spare. The {} makes it, if the stocks screen keeps any.", maker.name.to_lowercase())
        }
        (spare, _) => format!("{spare} spare."),
    };
    format!("{}: {}. {supply}", name(world, item), parts.join(", "))
}

impl Listing for Wardrobe {
    fn title(&self, world: &World) -> String {
        format!("{}'s gear", world.unit(self.0).name)
    }

    fn columns(&self, _: &World) -> Vec<Column> {
        columns([("", 8), ("Has", 16), ("Is to have", 0)])
    }

    fn len(&self, _: &World) -> usize {
        GearSlot::ALL.len()
    }

    fn rows(&self, world: &World, range: Range<usize>) -> Vec<Row> {
        let Equipment { worn, told } = gear::of(world, self.0);
        let row = |index: usize| {
            let wanted = match told[index] {
                Wanted::Best => "Whatever suits their work".into(),
                Wanted::Nothing => "Nothing".into(),
                Wanted::Only(item) => name(world, item),
            };
            let has = worn[index].map_or("-".into(), |item| name(world, item));
            vec![Line::styled(capitalized(GearSlot::ALL[index].name()), theme::DIM), has.into(), wanted.into()]
        };
        range.map(row).collect()
    }

    fn hints(&self, _: &World) -> Vec<Hint> {
        vec![(Action::Confirm, "Change")]
    }

    fn act(&mut self, action: Action, at: Cursor, world: &World, seat: &mut Seat) -> Flow {
        let Some(by) = cells::nudge(action).or((action == Action::Confirm).then_some(1)) else { return Flow::Pass };
        let (slot, told) = (GearSlot::ALL[at.row], gear::of(world, self.0).told[at.row]);
        let choices = choices(world, slot);
        let now = choices.iter().position(|&choice| choice == told).unwrap_or(0) as i64;
        seat.command(
            world,
            &Command::Wear(self.0, slot, choices[(now + by).rem_euclid(choices.len() as i64) as usize]),
        );
        Flow::Stay
    }

    fn below(&self, world: &World, at: Cursor) -> Option<Line<'static>> {
        let Equipment { worn, told } = gear::of(world, self.0);
        let item = if let Wanted::Only(item) = told[at.row] { Some(item) } else { worn[at.row] };
        let usual = "They fetch it in work hours. Only those who fight take arms and armour unasked.";
        Some(item.map_or(usual.into(), |item| describe(world, item)).into())
    }

    fn floats(&self) -> Option<u16> {
        Some(60)
    }

    fn is_gone(&self, world: &World) -> bool {
        world.find(self.0).is_none()
    }
}
