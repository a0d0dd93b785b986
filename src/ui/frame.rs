//! Lays out one frame of a colony.

use ratatui::{
    buffer::Buffer,
    layout::{Constraint, Layout, Margin, Rect},
    text::{Line, Span},
};

use super::text;
use super::{
    bars::{self, Hint},
    fix,
    map::{self, Scene},
    seat::Seat,
    sidebar,
    table::Table,
    theme,
    tool::Tool,
};
use crate::{
    defs::{Action, ThemeDef},
    sim::{
        core::{Refusal, Tone, World},
        economy::preview::Preview,
        habitat::climate,
        views,
    },
};

/// `screen` lies over the map, and `warning` over both.
pub fn draw(
    world: &World,
    seat: &mut Seat,
    screen: Option<&mut Table>,
    warning: Option<&str>,
    theme: &ThemeDef,
    buffer: &mut Buffer,
) {
    let area = buffer.area;
    let notes_rows = (area.height / 9).clamp(2, 4) + 1;
    let rows = [1, area.height - notes_rows - 3, 1, notes_rows, 1].map(Constraint::Length);
    let [status, body, rule, notes, keys] = Layout::vertical(rows).areas(area);
    let side_width = (area.width / 4 + 7).min(40);
    let [map, side] = Layout::horizontal([Constraint::Fill(1), Constraint::Length(side_width)]).areas(body);
    let padded = |area: Rect| area.inner(Margin::new(1, 0));

    let preview = seat.tool.map(|tool| (tool, tool.preview(world, seat.cursor)));
    if seat.overview && seat.tool.is_none() {
        map::draw_overview(&Scene::plain(world, theme, seat.looks), seat, map, buffer);
    } else {
        map::draw(world, seat, preview.as_ref().and_then(|(_, preview)| preview.as_ref().ok()), theme, map, buffer);
    }
    for row in side.rows() {
        buffer.set_string(side.x, row.y, "│", theme::FRAME);
    }
    sidebar::draw(world, seat, theme, Rect { x: side.x + 2, width: side.width - 2, ..side }, buffer);
    buffer.set_string(
        rule.x,
        rule.y,
        format!("{}┴{}", "─".repeat(map.width.into()), "─".repeat(side.width.into())),
        theme::FRAME,
    );
    if let Some((season, ends)) = world.colony.season {
        let (left, outdoors) = ((ends - world.now()).roughly(), climate::outdoors(world));
        let caption = format!(" {} for {left}, {outdoors} ", world.defs[season].name);
        let place = Rect { x: side.x + 1, width: side.width - 1, ..rule };
        text::write(buffer, place, &Span::styled(caption, theme::DIM.remove_modifier(theme::SCENERY)).into());
    }
    let following = seat.followed.map(|id| format!("Following {}", world.unit(id).name));
    if let Some(caption) = seat.overlay.map(|overlay| overlay.caption().into()).or(following) {
        let caption = Span::styled(format!(" {caption} "), theme::NOTICE.remove_modifier(theme::SCENERY));
        text::write(buffer, padded(rule), &caption.into());
    }
    bars::look_and_log(world, look_line(world, seat, preview), padded(notes), buffer);

    let hints = match screen {
        Some(screen) => {
            seat.hotspots.clear();
            // A notice stays in sight below the screen that caused it.
            let last_row = if seat.notice.is_some() { notes.y } else { keys.y };
            screen.draw(world, seat, Rect { height: last_row - body.y, ..body }, buffer);
            screen.hints(world)
        }
        None => map_hints(world, seat),
    };
    if let Some(trouble) = warning {
        bars::banner(&format!("Not reloaded. {trouble}"), Rect { height: 3, ..body }, buffer);
    }
    for bar in [status, keys] {
        buffer.set_style(bar, theme::BAR);
    }
    bars::status(world, seat, padded(status), buffer);
    bars::keys(&world.defs.keys, &hints, &mut seat.hotspots, padded(keys), buffer);
}

fn look_line(world: &World, seat: &Seat, preview: Option<(Tool, Result<Preview, Refusal>)>) -> Line<'static> {
    if let Some((tone, notice)) = &seat.notice {
        return Line::styled(notice.clone(), if *tone == Tone::Trouble { theme::TROUBLE } else { theme::NOTICE });
    }
    let Some((tool, preview)) = preview else {
        let offer = Span::styled(fix::offer(world, views::remedy_at(world, seat.cursor)), theme::NOTICE);
        return Line::from(vec![views::look(world, seat.cursor).join(" ").into(), offer]);
    };
    let (width, height) = tool.area(world, seat.cursor).size();
    let name = Span::styled(format!("{} {width}x{height}: ", tool.kind.words().0), theme::KEY);
    let is_just_begun = tool.stamp(world).is_none() && (width, height) == (1, 1);
    let outcome = match preview {
        Ok(Preview { summary, caution: Some(caution), .. }) => {
            Span::styled(format!("{caution} {summary}."), theme::NOTICE)
        }
        Ok(preview) if preview.refused.is_empty() => Span::raw(preview.summary + "."),
        Ok(preview) => Span::raw(format!("{}; {} blocked.", preview.summary, preview.refused.len())),
        Err(refusal) if is_just_begun => Span::raw(format!("{refusal} Move the cursor to stretch the area.")),
        Err(refusal) => Span::styled(refusal.to_string(), theme::TROUBLE),
    };
    Line::from(vec![name, outcome])
}

fn map_hints(world: &World, seat: &Seat) -> Vec<Hint> {
    use Action::*;
    let pause = (Pause, if seat.controls.paused { "Play" } else { "Pause" });
    match seat.tool {
        Some(tool) if tool.stamp(world).is_some() => {
            vec![(Up, "Move"), (Confirm, "Place"), (Back, "Back"), pause, (Help, "Help")]
        }
        Some(tool) => {
            vec![
                (Up, "Stretch"),
                (Confirm, tool.kind.words().0),
                (Corner, "Start here"),
                (Back, "Back"),
                pause,
                (Help, "Help"),
            ]
        }
        None if seat.overview => vec![(Up, "Move"), (Confirm, "Go there"), pause, (Help, "Help")],
        None if seat.is_walking(world) => {
            let pause = (Pause, if seat.controls.paused { "Real time" } else { "Turn by turn" });
            vec![
                (Up, "Walk, or bump to work"),
                (Step, "Wait"),
                pause,
                (Back, "Let go"),
                (Order, "Order"),
                (Help, "Help"),
            ]
        }
        None => vec![
            (Gather, "Gather"),
            (Zone, "Zone"),
            (Build, "Build"),
            (Order, "Order"),
            pause,
            (Faster, "Faster"),
            (Find, "Find"),
            (Jobs, "Jobs"),
            (Crew, "Crew"),
            (Captain, "Captain"),
            (Follow, "Follow"),
            (Cancel, "Cancel"),
            (Work, "Work"),
            (Stocks, "Stocks"),
            (Research, "Research"),
            (Logistics, "Logistics"),
            (Overview, "World"),
            (Menu, "Menu"),
            (Room, "Room"),
            (Overlay, "Overlay"),
            (Log, "Log"),
            (Help, "Help"),
        ],
    }
}
