//! Small pieces that several screens show alike.

use ratatui::{
    style::Style,
    text::{Line, Span},
};

use crate::{
    defs::{Action, ItemDef, NeedId, Pressure},
    sim::{
        core::{Tick, UnitId, World},
        people::needs::Needs,
    },
    ui::{map, theme},
};

/// A colonist's glyph and name.
pub(super) fn name_tag(world: &World, id: UnitId) -> Line<'static> {
    let unit = world.unit(id);
    let def = &world.defs[unit.kind];
    Line::from(vec![Span::styled(format!("{} {}", def.glyph.0, unit.name), map::color_of(world, id))])
}

/// "Staff    Ada, Bram".
pub(super) fn fact(label: &str, value: impl Into<Line<'static>>) -> Line<'static> {
    Line::from_iter([Span::styled(format!("{label:<10} "), theme::DIM)].into_iter().chain(value.into()))
}

pub(super) fn when(world: &World, tick: Tick) -> Line<'static> {
    let (day, time) = world.colony.clock.date(tick);
    Line::styled(format!("Day {day} {time}"), theme::DIM)
}

/// +1 or -1, for the keys that change a setting.
pub(super) fn nudge(action: Action) -> Option<i64> {
    match action {
        Action::More => Some(1),
        Action::Less => Some(-1),
        _ => None,
    }
}

pub fn need_style(world: &World, id: UnitId, need: NeedId) -> Style {
    match world.get::<Needs>(id).and_then(|needs| needs.pressure(world, need)) {
        None | Some(Pressure::Want) => theme::GOOD,
        Some(Pressure::Need) => theme::NOTICE,
        Some(Pressure::Urgent) => theme::TROUBLE,
    }
}

/// A cell past the last column is not drawn, and a filter still finds it.
pub(super) fn type_keyword(world: &World, id: UnitId) -> Line<'static> {
    world.type_of(id).name.to_string().into()
}

/// The next round number up, or down.
pub(super) fn step_through_counts(def: &ItemDef, now: u32, by: i64) -> u32 {
    let few = [0, 1, 2, 5].into_iter().take(if def.gear.is_some() { 4 } else { 1 });
    let mut counts = few.chain([10, 20, 30, 50, 75, 100, 150, 200, 300, 500, 1000, 2000, 5000]);
    if by > 0 { counts.find(|&count| count > now) } else { counts.rfind(|&count| count < now) }.unwrap_or(now)
}
