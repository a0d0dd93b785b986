//! One player's whole UI. It routes input to the open screen or to the map.

use ratatui::{buffer::Buffer, layout::Position};

use super::{
    Input, Looks, Mouse, Request, captain, fix, frame, map_keys, next,
    overlay::Overlay,
    overview, screens,
    seat::{Hotspot, Seat, Speed},
    table::{Flow, Table},
    tool::{Tool, ToolKind},
};
use crate::{
    defs::{Action, Key, Ticks},
    sim::{
        Game,
        map::Pos,
        views,
        world::{Outcome, Tone, World},
    },
    steward,
};

pub struct Viewer {
    seat: Seat,
    /// The last one is open. With none, the map is.
    screens: Vec<Table>,
    looks: Looks,
    /// The terminal is too small to show anything, so time stands still.
    is_blind: bool,
    /// As the player last knew it.
    outcome: Outcome,
    /// Shown until the files are mended.
    broken_definitions: Option<String>,
}

impl Viewer {
    pub fn new(world: &World, looks: Looks, paused: bool) -> Self {
        Self {
            seat: Seat::new(world, paused),
            screens: Vec::new(),
            looks,
            is_blind: false,
            outcome: if world.colony.outcome == Outcome::Won { Outcome::Won } else { Outcome::Playing },
            broken_definitions: None,
        }
    }

    /// `None` while time stands still.
    pub fn speed(&self, world: &World) -> Option<Speed> {
        let is_held = self.is_blind || self.screens.last().is_some_and(Table::holds_time);
        if self.seat.paused || is_held || world.colony.outcome == Outcome::Lost {
            return None;
        }

        Some(if views::is_quiet_night(world) { self.seat.speed.shifted(2) } else { self.seat.speed })
    }

    /// Lets one tick pass. Returns whether more should: time stops when a life is at stake.
    pub fn tick(&mut self, game: &mut Game) -> bool {
        let speed = self.seat.speed;
        if self.seat.stewarded {
            steward::play(game);
        }
        game.tick();
        if game.world().now().is_every(Ticks::HOUR) {
            self.seat.notice_alerts(game.world());
        }
        self.seat.notice_danger(game.world());
        captain::take_steps(game, &mut self.seat);
        !self.notice_ending(game.world()) && !self.seat.paused && !game.is_over() && self.seat.speed == speed
    }

    /// Opens the chronicle, once, when the run has just ended.
    fn notice_ending(&mut self, world: &World) -> bool {
        let has_ended = std::mem::replace(&mut self.outcome, world.colony.outcome) != world.colony.outcome;
        if has_ended {
            self.screens = Vec::from_iter(screens::opened_by(Action::Chronicle, world, &self.seat, self.looks));
            (self.seat.speed, self.seat.notice) = (Speed::Normal, None);
        }
        has_ended
    }

    pub fn say(&mut self, tone: Tone, text: impl Into<String>) {
        self.seat.say(tone, text);
    }

    /// News that fits goes in the look line, and more in a box that waits for the player.
    pub fn tell(&mut self, news: &[String]) {
        const TWO_LINES: usize = 110;
        match news.join(" ") {
            text if text.is_empty() => {}
            text if text.len() <= TWO_LINES => self.say(Tone::Notable, text),
            _ => self.screens = vec![screens::news(news)],
        }
    }

    /// Pasted text goes where text is being typed. Anywhere else its letters would be commands.
    pub fn paste(&mut self, text: &str) {
        let Some(screen) = self.screens.last_mut().filter(|screen| screen.is_typing()) else {
            return self.say(Tone::Notable, "The pasted text was ignored.");
        };
        for letter in text.trim().chars() {
            screen.type_key(Key::Char(letter));
        }
    }

    pub fn is_stewarded(&self) -> bool {
        self.seat.stewarded
    }

    pub fn pause(&mut self, why: &str) {
        (self.seat.paused, self.seat.speed) = (true, Speed::Normal);
        self.say(Tone::Trouble, why);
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

    /// The files have changed so that a reload would drop these things.
    pub fn ask_to_forget(&mut self, things: &[String]) {
        let list = crate::save::in_a_line(things);
        self.screens = vec![screens::forget(&list)];
        self.broken_definitions = Some(format!("It would forget {list}."));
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
            Flow::Use(kind) => {
                (self.seat.tool, self.seat.overview) = (Some(Tool { kind, corner: self.seat.cursor }), false)
            }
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
            None => map_keys::act(action, game, &mut self.seat),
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
            Action::Next => return next::take(game, seat),
            Action::Overview => {
                self.screens.clear();
                (seat.overview, seat.tool) = (!seat.overview, None);
            }
            Action::Steward => {
                seat.stewarded = !seat.stewarded;
                let key = game.world().defs.keys.label(action);
                seat.say(
                    Tone::Notable,
                    if seat.stewarded {
                        format!("The steward runs the colony. {key} takes it back.")
                    } else {
                        "The colony is yours again.".into()
                    },
                );
            }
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
                let Some(alert) = alerts.get((seat.alerts_visited - 1) % alerts.len().max(1)) else {
                    seat.say(Tone::Notable, "There are no alerts.");
                    return Flow::Stay;
                };
                alert.advice.iter().for_each(|advice| seat.say(Tone::Notable, advice));
                return alert.place(game.world()).map_or(Flow::Stay, Flow::Show);
            }
            _ => return ToolKind::of(action).map_or(Flow::Stay, Flow::Use),
        }
        Flow::Stay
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
            (Mouse::Press, None, _, None) if seat.overview && seat.map_area.contains(at) => {
                let (area, (across, down)) = (seat.map_area, overview::scale(game.world(), seat.map_area));
                seat.overview = false;
                Flow::Show(
                    game.world()
                        .map
                        .bounds()
                        .nearest_to(Pos::new((at.x - area.x) as i16 * across, (at.y - area.y) as i16 * down)),
                )
            }
            (Mouse::RightPress, _, Some(tile), None) if seat.tool.is_none() => {
                seat.cursor = tile;
                self.act(Action::Order, game)
            }
            (Mouse::Press, None, Some(tile), None) if seat.is_walking(game.world()) => {
                captain::walk_to(tile, game, seat);
                Flow::Stay
            }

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
        self.notice_ending(world);
        self.screens.retain(|screen| !screen.is_gone(world));
        self.seat.followed = world.units_in(self.seat.cursor.into()).map(|(_, id)| id).next().or(self.seat.followed);
        if let Some(captain) = world.colony.steered.filter(|_| self.seat.is_walking(world) && self.screens.is_empty()) {
            self.seat.cursor = world.body(captain).at;
        }
        self.seat.hotspots.clear();
        self.is_blind = !Looks::fits(buffer.area);
        let is_asking = self.screens.last().is_some_and(Table::holds_time);
        let (screen, warning) = (self.screens.last_mut(), self.broken_definitions.as_deref().filter(|_| !is_asking));
        self.looks.frame(buffer, |buffer| {
            frame::draw(world, &mut self.seat, screen, warning, self.looks.has_color(), buffer)
        });
    }
}
