//! One player's whole UI: routes input to the open screen or the map, and lays out the frame.

use ratatui::{
    buffer::Buffer,
    layout::{Constraint, Layout, Margin, Position, Rect},
    text::{Line, Span},
};

use super::{
    Input, Looks, Mouse, Request,
    bars::{self, Hint},
    captain, fix,
    map_view::{self, Overlay},
    screens,
    seat::{Hotspot, Seat, Speed, movement},
    sidebar,
    table::{Flow, Table},
    theme,
    tool::{Tool, ToolKind},
};
use crate::{
    defs::{Action, Key},
    sim::{
        Game,
        command::{Preview, Refusal},
        map::Pos,
        plans, views,
        world::{Outcome, Tone, World},
    },
};

pub struct Viewer {
    seat: Seat,
    /// The last one is open. With none, the map is.
    screens: Vec<Table>,
    looks: Looks,
    /// The terminal is too small to show anything, so time stands still.
    is_blind: bool,
    /// Shown until the files are mended.
    broken_definitions: Option<String>,
}

impl Viewer {
    pub fn new(world: &World, looks: Looks, paused: bool) -> Self {
        Self { seat: Seat::new(world, paused), screens: Vec::new(), looks, is_blind: false, broken_definitions: None }
    }

    /// `None` while time stands still.
    pub fn speed(&self, world: &World) -> Option<Speed> {
        let is_held = self.is_blind || self.screens.last().is_some_and(Table::holds_time);
        if self.seat.paused || is_held || world.colony.outcome == Outcome::Lost {
            return None;
        }
        // A night when everyone sleeps passes quickly.
        let is_night =
            !world.crew().roster.is_empty() && world.crew().roster.iter().all(|&id| plans::is_asleep(world, id));
        Some(if is_night { self.seat.speed.shifted(2) } else { self.seat.speed })
    }

    /// Lets one tick pass. Returns whether more should: time stops when a life is at stake.
    pub fn tick(&mut self, game: &mut Game) -> bool {
        game.tick();
        self.seat.notice_danger(game.world());
        captain::take_steps(game, &mut self.seat);
        !self.seat.paused && !game.is_over()
    }

    pub fn say(&mut self, tone: Tone, text: impl Into<String>) {
        self.seat.say(tone, text);
    }

    /// The files were read again. `trouble` is why the last good definitions stay.
    pub fn definitions_changed(&mut self, trouble: Option<String>) {
        if trouble.is_none() {
            // All of these may hold the old definitions' numbers.
            self.screens.clear();
            self.seat.forget_plans();
            self.seat.say(Tone::Notable, "The definitions have been reloaded.");
        }
        self.broken_definitions = trouble;
    }

    /// Quitting has failed to save, so the player must choose what to do.
    pub fn warn_unsaved(&mut self, cause: String) {
        self.screens = vec![screens::menu(Some(cause))];
    }

    pub fn handle(&mut self, input: Input, game: &mut Game) -> Option<Request> {
        if input == Input::Key(Key::INTERRUPT) {
            return Some(Request::SaveAndQuit);
        }
        self.screens.retain(|screen| !screen.is_gone(game.world()));
        if !matches!(input, Input::Mouse(Mouse::Release, _)) {
            self.seat.notice = None;
        }
        self.seat.is_dragging &= matches!(input, Input::Mouse(Mouse::Drag | Mouse::Release, _));
        let flow = match input {
            Input::Key(key) if self.screens.last_mut().is_some_and(|screen| screen.type_key(key)) => Flow::Stay,
            Input::Key(key) => self.act(game.world().defs.keys.action(key)?, game),
            Input::Mouse(mouse, at) => self.point(mouse, at, game),
        };
        self.follow(flow, game)
    }

    fn follow(&mut self, flow: Flow, game: &mut Game) -> Option<Request> {
        if matches!(flow, Flow::Show(_) | Flow::Use(_) | Flow::Do(_) | Flow::Ask(_)) {
            self.screens.clear();
        }
        match flow {
            Flow::Stay | Flow::Pass => {}
            Flow::Close => _ = self.screens.pop(),
            Flow::Open(screen) => self.screens.push(screen),
            Flow::Show(at) => self.seat.cursor = at,
            Flow::Use(kind) => self.seat.tool = Some(Tool { kind, corner: self.seat.cursor }),
            Flow::Do(action) | Flow::Move(action) => {
                let flow = self.act(action, game);
                return self.follow(flow, game);
            }
            Flow::Ask(request) => return Some(request),
        }
        None
    }

    fn act(&mut self, action: Action, game: &mut Game) -> Flow {
        let flow = match self.screens.last_mut() {
            Some(screen) => screen.act(action, game, &mut self.seat),
            None => self.act_on_map(action, game),
        };
        if matches!(flow, Flow::Pass) { self.act_anywhere(action, game) } else { flow }
    }

    fn act_anywhere(&mut self, action: Action, game: &mut Game) -> Flow {
        let seat = &mut self.seat;
        if let Some(screen) = screens::opened_by(action, game.world(), seat, self.looks) {
            // Help lies over what it explains. Any other screen takes the place of the last.
            let is_aside = action == Action::Help && self.screens.len() < 3;
            self.screens.truncate(if is_aside { usize::MAX } else { 0 });
            return Flow::Open(screen);
        }
        match action {
            Action::Pause => seat.paused = !seat.paused,
            Action::Faster => (seat.speed, seat.paused) = (seat.speed.shifted(isize::from(!seat.paused)), false),
            Action::Slower => seat.speed = seat.speed.shifted(-1),
            Action::Step => {
                seat.paused = true;
                game.tick();
            }
            Action::Undo => seat.undo(game),
            Action::Fix => return fix::apply(views::remedy_at(game.world(), seat.cursor), game, seat),
            Action::Captain => {
                self.screens.clear();
                seat.tool = None;
                captain::toggle(game, seat);
            }
            Action::Overlay => seat.overlay = Overlay::after(seat.overlay),
            Action::Alert => {
                let alerts = views::alerts(game.world());
                seat.alerts_visited += 1;
                match alerts
                    .get((seat.alerts_visited - 1) % alerts.len().max(1))
                    .and_then(|alert| alert.place(game.world()))
                {
                    Some(at) => return Flow::Show(at),
                    None => seat.say(Tone::Notable, "There are no alerts."),
                }
            }
            _ => return ToolKind::of(action).map_or(Flow::Stay, Flow::Use),
        }
        Flow::Stay
    }

    fn act_on_map(&mut self, action: Action, game: &mut Game) -> Flow {
        let (seat, world) = (&mut self.seat, game.world());
        let is_walking = seat.is_walking(world);
        match (action, movement(action), seat.tool) {
            (_, Some((across, down)), _) if is_walking => captain::step(across, down, game, seat),
            (Action::Back, ..) if is_walking => captain::toggle(game, seat),
            (_, Some((across, down)), _) => {
                seat.cursor = world.map.bounds().nearest_to(seat.cursor.offset(across, down))
            }
            (Action::First, ..) => seat.cursor = world.colony.home,
            (Action::Corner, _, Some(tool)) => return Flow::Use(tool.kind),
            (Action::Confirm, _, Some(tool)) => self.apply(tool, game),
            (Action::Confirm, _, None) => return Flow::Open(screens::inspect(world, seat.cursor)),
            (Action::Back, _, Some(_)) => seat.tool = None,
            (Action::Back, _, None) if seat.overlay.is_some() => seat.overlay = None,
            (Action::Back, _, None) => {
                let key = world.defs.keys.label(Action::Menu);
                seat.say(Tone::Notable, format!("This is the map. {key} opens the menu, to save or quit."));
            }
            _ => return Flow::Pass,
        }
        Flow::Stay
    }

    fn apply(&mut self, tool: Tool, game: &mut Game) {
        let seat = &mut self.seat;
        let Some(command) = tool.command(game.world(), seat.cursor) else {
            seat.tool = Some(Tool { kind: ToolKind::Paste(tool.area(game.world(), seat.cursor)), ..tool });
            return;
        };
        if let Some(summary) = seat.command(game, &command) {
            let undo = game.world().defs.keys.label(Action::Undo);
            seat.say(Tone::Notable, format!("{}: {summary}. {undo} undoes it.", tool.kind.words().1));
            seat.tool = None;
        }
    }

    fn point(&mut self, mouse: Mouse, at: Position, game: &mut Game) -> Flow {
        let on_map = |tile: &Pos| self.screens.is_empty() && game.world().map.contains(*tile);
        let (tile, seat) = (self.seat.tile_under(at).filter(on_map), &mut self.seat);
        match (mouse, seat.hotspot(at), tile, self.screens.last_mut()) {
            (Mouse::ScrollUp, .., Some(_)) => self.act(Action::Up, game),
            (Mouse::ScrollDown, .., Some(_)) => self.act(Action::Down, game),
            (Mouse::ScrollUp | Mouse::ScrollDown, ..) if seat.is_walking(game.world()) => Flow::Stay,
            (Mouse::ScrollUp, ..) => self.act(Action::FarUp, game),
            (Mouse::ScrollDown, ..) => self.act(Action::FarDown, game),
            (Mouse::RightPress, _, Some(tile), None) if seat.tool.is_none() => {
                seat.cursor = tile;
                self.act(Action::Order, game)
            }
            (Mouse::Press, None, Some(tile), None) if seat.is_walking(game.world()) => {
                captain::walk_to(tile, game, seat);
                Flow::Stay
            }
            (Mouse::Press, Some(Hotspot::Build(kind)), ..) => Flow::Use(ToolKind::Build(kind)),
            (Mouse::RightPress, ..) => self.act(Action::Back, game),
            (Mouse::Press, Some(Hotspot::Action(action)), ..) => self.act(action, game),
            (Mouse::Press, Some(Hotspot::Place(place)), ..) => Flow::Show(place),
            (Mouse::Press, Some(Hotspot::Cell(row, column)), _, Some(screen)) => screen.click(row, column, game, seat),
            (Mouse::Press, None, Some(tile), None) => {
                let again = std::mem::replace(&mut seat.cursor, tile) == tile;
                seat.is_dragging = true;
                match seat.tool {
                    Some(tool) => Flow::Use(tool.kind),
                    None if again => self.act(Action::Confirm, game),
                    None => Flow::Stay,
                }
            }
            (Mouse::Drag, _, Some(tile), None) if seat.is_dragging => Flow::Show(tile),
            (Mouse::Release, _, tile, _) if std::mem::take(&mut seat.is_dragging) && seat.tool.is_some() => {
                seat.cursor = tile.unwrap_or(seat.cursor);
                self.act(Action::Confirm, game)
            }
            _ => Flow::Stay,
        }
    }

    pub fn draw(&mut self, world: &World, buffer: &mut Buffer) {
        self.screens.retain(|screen| !screen.is_gone(world));
        if let Some(captain) = world.colony.steered.filter(|_| self.seat.is_walking(world) && self.screens.is_empty()) {
            self.seat.cursor = world.body(captain).at;
        }
        self.seat.hotspots.clear();
        self.is_blind = !Looks::fits(buffer.area);
        self.looks.frame(buffer, |buffer| self.draw_all(world, buffer));
    }

    fn draw_all(&mut self, world: &World, buffer: &mut Buffer) {
        let (area, seat) = (buffer.area, &mut self.seat);
        let notes_rows = (area.height / 9).clamp(2, 4) + 1;
        let rows = [1, area.height - notes_rows - 3, 1, notes_rows, 1].map(Constraint::Length);
        let [status, body, rule, notes, keys] = Layout::vertical(rows).areas(area);
        let side_width = (area.width / 4 + 7).min(40);
        let [map, side] = Layout::horizontal([Constraint::Fill(1), Constraint::Length(side_width)]).areas(body);
        let padded = |area: Rect| area.inner(Margin::new(1, 0));

        let preview = seat.tool.map(|tool| (tool, tool.preview(world, seat.cursor)));
        map_view::draw(
            world,
            seat,
            preview.as_ref().and_then(|(_, preview)| preview.as_ref().ok()),
            self.looks.color,
            map,
            buffer,
        );
        side.rows().for_each(|row| buffer.set_string(side.x, row.y, "│", theme::FRAME));
        sidebar::draw(world, seat, Rect { x: side.x + 2, width: side.width - 2, ..side }, buffer);
        buffer.set_string(
            rule.x,
            rule.y,
            format!("{}┴{}", "─".repeat(map.width.into()), "─".repeat(side.width.into())),
            theme::FRAME,
        );
        if let Some(overlay) = seat.overlay {
            theme::write(buffer, padded(rule), &Line::styled(format!(" {} ", overlay.caption()), theme::NOTICE));
        }
        bars::look_and_log(world, look_line(world, seat, preview), padded(notes), buffer);

        let hints = match self.screens.last_mut() {
            Some(screen) => {
                seat.hotspots.clear();
                // A notice stays in sight below the screen that caused it.
                let last_row = if seat.notice.is_some() { notes.y } else { keys.y };
                screen.draw(world, seat, Rect { height: last_row - body.y, ..body }, buffer);
                screen.hints(world)
            }
            None => map_hints(world, seat),
        };
        if let Some(trouble) = &self.broken_definitions {
            bars::banner(&format!("Not reloaded. {trouble}"), Rect { height: 3, ..body }, buffer);
        }
        bars::status(world, seat, padded(status), buffer);
        bars::keys(&world.defs.keys, &hints, &mut seat.hotspots, padded(keys), buffer);
    }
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
        Ok(preview) if preview.refused.is_empty() => Span::raw(preview.summary + "."),
        Ok(preview) => Span::raw(format!("{}; {} blocked.", preview.summary, preview.refused.len())),
        Err(refusal) if is_just_begun => Span::raw(format!("{refusal} Move the cursor to stretch the area.")),
        Err(refusal) => Span::styled(refusal.to_string(), theme::TROUBLE),
    };
    Line::from(vec![name, outcome])
}

fn map_hints(world: &World, seat: &Seat) -> Vec<Hint> {
    use Action::*;
    let pause = (Pause, if seat.paused { "Play" } else { "Pause" });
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
        None if seat.is_walking(world) => {
            let pause = (Pause, if seat.paused { "Real time" } else { "Turn by turn" });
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
            (Jobs, "Jobs"),
            (Crew, "Crew"),
            pause,
            (Find, "Find"),
            (Faster, "Faster"),
            (Captain, "Captain"),
            (Cancel, "Cancel"),
            (Work, "Work"),
            (Stocks, "Stocks"),
            (Menu, "Menu"),
            (Room, "Room"),
            (Overlay, "Overlay"),
            (Log, "Log"),
            (Help, "Help"),
        ],
    }
}
