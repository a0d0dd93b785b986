//! The lines above and below the map: status, look line, log and keys.

use ratatui::{
    buffer::Buffer,
    layout::{Margin, Rect},
    style::Stylize,
    text::{Line, Span},
    widgets::{Clear, Paragraph, Widget, Wrap},
};

use super::{
    map::Phase,
    seat::{Hotspot, Seat},
    text, theme,
};
use crate::{
    defs::{Action, BuildingDef, ItemDef, Keymap, capitalized},
    sim::{
        core::{Feature, Gravity, LogEntry, Outcome, World},
        habitat::{
            air,
            rooms::{self, Rooms},
        },
        survival::hunger,
    },
};

/// A key that a screen has, and what it calls it.
pub type Hint = (Action, &'static str);

/// The goods that are shown even when there are none.
const STAPLES: usize = 2;

pub fn status(world: &World, seat: &mut Seat, area: Rect, buffer: &mut Buffer) {
    let (clock, gap) = (world.colony.clock, if area.width < 100 { " " } else { "  " });
    let speed = if world.colony.outcome == Outcome::Lost {
        Span::styled("LOST", theme::TROUBLE)
    } else if seat.controls.paused {
        Span::styled("PAUSED", theme::KEY)
    } else {
        Span::styled(seat.controls.speed.label(), theme::GOOD)
    };
    let name: String = world.colony.name.chars().take(usize::from(area.width) / 7).collect();
    let mut line = Line::from(vec![name.bold(), format!("  Day {} ", clock.day()).into()]);
    let hour = [theme::NOTICE, theme::PLAIN, theme::NOTICE, theme::INFO][Phase::of(world) as usize];
    line.extend([Span::styled(clock.time().to_string(), hour), gap.into()]);
    seat.hotspots.push((Rect { x: area.x + line.width() as u16, width: 6, ..area }, Hotspot::Action(Action::Pause)));
    line.extend([speed.clone(), " ".repeat(6 - speed.width()).into()]);
    // No reading may look well while someone is dying.
    if let Some(peril) = world.perils().into_iter().next().filter(|peril| peril.gravity == Gravity::Dire) {
        let news = format!("{gap}{}: {} to live", peril.headline, (peril.due - world.now()).roughly());
        line.push_span(Span::styled(news, theme::TROUBLE));
        return text::write(buffer, area, &line);
    }
    let (foods, others): (Vec<_>, Vec<_>) =
        world.defs.all::<ItemDef>().partition(|&(item, _)| world.defs.is_food(item));
    let goods = |&(item, def): &(_, &ItemDef)| {
        (capitalized(&def.name), theme::of(def.color), world.tally(item).at_hand().to_string())
    };
    let count: u64 = foods.iter().map(|food| world.tally(food.0).at_hand()).sum();
    let days = hunger::needs_for_goods(world).map(|need| hunger::days_in_stock(world, need)).min();
    let food =
        ("Food".into(), theme::GOOD, days.map_or(count.to_string(), |days| format!("{count}/{}d", days.min(99))));
    let rest = others
        .iter()
        .skip(STAPLES)
        .filter(|other| world.tally(other.0).total > 0 && world.defs[other.0].gear.is_none());
    let entry =
        |(name, style, count): (String, _, String)| [Span::styled(format!("{gap}{name} "), style), count.into()];
    let mut staples: Vec<_> = others.iter().take(STAPLES).map(goods).map(entry).collect();
    let vital: Vec<_> = [entry(food)].into_iter().chain(life_support(world, gap)).collect();
    let width = |entries: &[[Span; 2]]| entries.iter().flatten().map(Span::width).sum::<usize>();
    // What lives depend on is the last to give way.
    while line.width() + width(&staples) + width(&vital) > area.width.into() && staples.pop().is_some() {}
    for entry in staples.into_iter().chain(vital).chain(rest.map(goods).map(entry)) {
        if line.width() + width(std::slice::from_ref(&entry)) > area.width.into() {
            break;
        }
        line.extend(entry);
    }
    text::write(buffer, area, &line);
}

/// The air of the room that has least, and the power to spare.
fn life_support(world: &World, gap: &str) -> impl Iterator<Item = [Span<'static>; 2]> {
    let reading = |name, value: String, is_low| {
        [
            Span::styled(format!("{gap}{name} "), theme::INFO),
            Span::styled(value, if is_low { theme::TROUBLE } else { theme::PLAIN }),
        ]
    };
    let air = world.part::<Rooms>().stuffiest.and_then(|at| rooms::at(world, at)).map_or(0, |room| room.air.percent());
    let power = world.colony.power;
    let air = air::matters(world).then(|| reading("Air", format!("{air}%"), air < 40));
    let spare = format!("{:+}", power.made as i64 - power.used as i64);
    let has_a_grid = world.has(Feature::Power) && world.defs.kinds_that(BuildingDef::is_wired).next().is_some();
    let is_low = power.charge * 10 < power.capacity && power.made <= power.used;
    air.into_iter().chain(has_a_grid.then(|| reading("Power", spare, is_low)))
}

pub fn log_text(entry: &LogEntry) -> Span<'static> {
    let text = if entry.times > 1 { format!("{} (x{})", entry.text, entry.times) } else { entry.text.clone() };
    Span::styled(text, theme::of_tone(entry.tone))
}

/// The look line takes as many rows as it needs, over the map if it must. The log gets the rest.
pub fn look_and_log(world: &World, look: Line, area: Rect, buffer: &mut Buffer) {
    const MOST_OVER_THE_MAP: u16 = 4;
    let width = usize::from(area.width);
    let needed = text::wrapped(&look.to_string(), width).len() as u16;
    let over = needed.saturating_sub(area.height).min(MOST_OVER_THE_MAP);
    let rows = Rect { y: area.y - over, height: needed.min(area.height + over), ..area };
    Clear.render(Rect { x: 0, width: buffer.area.width, ..rows }, buffer);
    Paragraph::new(look).wrap(Wrap { trim: true }).render(rows, buffer);

    let free = Vec::from_iter(area.rows().skip(needed.into()));
    let mut lines = Vec::new();
    for entry in world.news() {
        let (time, said) = (world.colony.clock.date(entry.tick).1.to_string(), log_text(entry));
        let parts = text::wrapped(&said.content, width - time.len() - 1);
        // An entry that does not fit whole is left to the log's own screen, unless there is no other to show.
        if lines.len() + parts.len() > free.len() && !lines.is_empty() {
            break;
        }
        let parts = if parts.len() > free.len() { vec![said.content.to_string()] } else { parts };
        let line = |(number, part)| {
            let time = if number == 0 { format!("{time} ") } else { " ".repeat(time.len() + 1) };
            Line::from(vec![Span::styled(time, theme::DIM), Span::styled(part, said.style)])
        };
        lines.splice(..0, parts.into_iter().enumerate().map(line));
    }
    for (row, line) in free.into_iter().zip(lines) {
        text::write(buffer, row, &line);
    }
}

/// As many hints as fit. The last always does.
pub fn keys(keymap: &Keymap, hints: &[Hint], hotspots: &mut Vec<(Rect, Hotspot)>, area: Rect, buffer: &mut Buffer) {
    let entry = |&(action, name): &Hint| {
        let arrows = action == Action::Up && keymap.label(action) == "Up";
        let key = if arrows { "Arrows".into() } else { keymap.label(action) };
        (action, Line::from(vec![Span::styled(key, theme::KEY), format!(" {name}").into()]))
    };
    let mut entries: Vec<_> = hints.iter().filter(|hint| !keymap.keys(hint.0).is_empty()).map(entry).collect();
    while entries.len() > 1
        && entries.iter().map(|entry| entry.1.width() + 2).sum::<usize>() > usize::from(area.width) + 2
    {
        entries.remove(entries.len() - 2);
    }
    let mut x = area.x;
    for (action, line) in entries {
        let place = Rect { x, width: line.width() as u16, ..area };
        text::write(buffer, place, &line);
        hotspots.push((place, Hotspot::Action(action)));
        x += place.width + 2;
    }
}

/// A warning that lies over whatever is there.
pub fn banner(text: &str, area: Rect, buffer: &mut Buffer) {
    let rows = (Line::raw(text).width() as u16).div_ceil(area.width - 8);
    let area = Rect { height: rows.min(area.height), ..area };
    Clear.render(area, buffer);
    Paragraph::new(text).style(theme::TROUBLE).wrap(Wrap { trim: true }).render(area.inner(Margin::new(1, 0)), buffer);
}
