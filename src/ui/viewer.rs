//! One player's whole UI. It routes input to the open screen or to the map.

use ratatui::{buffer::Buffer, layout::Position};

use super::{
    Input, Looks, ModLine, Mouse, Request, captain, fix, frame, map, map_keys, next,
    overlay::Overlay,
    palette::Palette,
    screens,
    seat::{Hotspot, Seat},
    table::{Flow, Table},
    tool::{Tool, ToolKind},
};
use crate::{
    defs::{Action, Key},
    play::{Intent, Play, PlayerId, Speed},
    sim::{
        core::{Outcome, Tone, World},
        map::Pos,
        views,
    },
};

pub struct Viewer {
    player: PlayerId,
    seat: Seat,
    /// The last one is open. With none, the map is.
    screens: Vec<Table>,
    palette: Palette,
    /// The terminal is too small to show anything, so time stands still.
    is_blind: bool,
    /// The outcome, and whether anyone is left, as the player last knew them.
    fate: (Outcome, bool),
    /// The number of the last notice that has been shown.
    heard: u64,
    /// Shown until the files are mended.
    broken_definitions: Option<String>,
}

/// What an input comes to.
#[derive(Debug, Default, PartialEq)]
#[must_use]
pub struct Response {
    /// For [`Play::take`], in order.
    pub intents: Vec<Intent>,
    pub request: Option<Request>,
}

impl Viewer {
    pub fn new(play: &Play, player: PlayerId, looks: Looks) -> Self {
        let outcome = if play.world().colony.outcome == Outcome::Won { Outcome::Won } else { Outcome::Playing };
        Self {
            player,
            seat: Seat::new(play.world(), play.controls(), looks),
            screens: Vec::new(),
            palette: Palette::new(looks.colors),
            is_blind: false,
            fate: (outcome, false),
            heard: 0,
            broken_definitions: None,
        }
    }

    pub fn player(&self) -> PlayerId {
        self.player
    }

    /// The speed at which this player would have time run. `None` while a question is open, or nothing can be seen.
    pub fn speed(&self, play: &Play) -> Option<Speed> {
        let is_held = self.is_blind || self.screens.last().is_some_and(Table::holds_time);
        if is_held { None } else { play.speed() }
    }

    /// Takes in what has happened since the last look. The chronicle opens by itself when the run ends.
    fn catch_up(&mut self, play: &Play) {
        let (world, seat) = (play.world(), &mut self.seat);
        seat.controls = play.controls();
        if let Some(notice) = play.notice(self.player).filter(|notice| notice.number != self.heard) {
            self.heard = notice.number;
            seat.say(notice.tone, &notice.text);
            if let Some(at) = notice.at.filter(|_| seat.tool.is_none()) {
                (seat.cursor, seat.followed) = (at, None);
            }
        }
        let fate = (world.colony.outcome, world.is_over());
        if std::mem::replace(&mut self.fate, fate) != fate {
            self.screens = Vec::from_iter(screens::opened_by(Action::Chronicle, world, seat));
            seat.notice = None;
        }
        self.screens.retain(|screen| !screen.is_gone(world));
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

    /// The files were read again. `trouble` is why the last good definitions stay.
    pub fn definitions_changed(&mut self, trouble: Option<String>) {
        if trouble.is_none() {
            // All of these may hold the old definitions' numbers.
            self.screens.clear();
            self.seat.tool = None;
            self.seat.say(Tone::Notable, "The definitions have been reloaded.");
        }
        self.broken_definitions = trouble;
    }

    /// A reload would drop these things. With a `question` the player has asked for it, and no file waits to be mended.
    pub fn ask_to_forget(&mut self, things: &[String], question: Option<&str>) {
        let list = crate::save::in_a_line(things);
        self.screens = vec![screens::forget(question.unwrap_or("Reload?"), &list)];
        if question.is_none() {
            self.broken_definitions = Some(format!("It would forget {list}."));
        }
    }

    pub fn mod_line(&self, place: usize) -> Option<ModLine> {
        self.seat.mods.get(place).cloned()
    }

    pub fn set_theme(&mut self, name: Option<String>) {
        self.seat.theme = name;
    }

    /// Opens the list of keys on an action.
    pub fn show_keys(&mut self, action: Action, news: &str) {
        self.say(Tone::Notable, news);
        self.screens = vec![screens::keys(action)];
    }

    pub fn list_mods(&mut self, mods: Vec<ModLine>) {
        self.seat.mods = mods;
    }

    /// Opens their list on a row, unless some news is waiting to be read.
    pub fn show_mods(&mut self, row: usize, news: &str) {
        self.say(Tone::Notable, news);
        if self.screens.is_empty() {
            self.screens.push(Table::of(screens::Mods(self.seat.mods.clone())).on_row(row));
        }
    }

    /// Quitting has failed to save, so the player must choose what to do.
    pub fn warn_unsaved(&mut self, cause: String) {
        self.screens = vec![screens::menu(&self.seat, Some(cause))];
    }

    pub fn handle(&mut self, input: Input, play: &Play) -> Response {
        self.catch_up(play);
        let request = self.answer(input, play.world());
        Response { intents: std::mem::take(&mut self.seat.intents), request }
    }

    fn answer(&mut self, input: Input, world: &World) -> Option<Request> {
        if input == Input::Key(Key::INTERRUPT) {
            return Some(Request::SaveAndQuit);
        }
        if !matches!(input, Input::Mouse(Mouse::Release, _)) {
            self.seat.notice = None;
        }
        self.seat.is_dragging &= matches!(input, Input::Mouse(Mouse::Drag | Mouse::Release, _));
        let flow = match input {
            Input::Key(key) if let Some(flow) = self.screens.last_mut().and_then(|screen| screen.catch(key)) => flow,
            Input::Key(key) if self.screens.last_mut().is_some_and(|screen| screen.type_key(key)) => Flow::Stay,
            Input::Key(key) => self.act(world.defs.keys.action(key)?, world),
            Input::Mouse(mouse, at) => self.point(mouse, at, world),
        };
        self.follow(flow, world)
    }

    fn follow(&mut self, flow: Flow, world: &World) -> Option<Request> {
        if matches!(flow, Flow::Show(_) | Flow::Follow(_) | Flow::Use(_) | Flow::Do(_) | Flow::Ask(_))
            && !matches!(flow, Flow::Ask(Request::Theme(_)))
        {
            self.screens.clear();
        }
        match flow {
            Flow::Stay | Flow::Pass => {}
            Flow::Close => _ = self.screens.pop(),
            Flow::Open(screen) => self.screens.push(*screen),
            Flow::Show(at) => (self.seat.cursor, self.seat.followed) = (at, None),
            Flow::Follow(id) => (self.seat.followed, self.seat.tool, self.seat.overview) = (Some(id), None, false),
            Flow::Use(kind) => {
                self.seat.followed = None;
                (self.seat.tool, self.seat.overview) = (Some(Tool { kind, corner: self.seat.cursor }), false);
            }
            Flow::Do(action) | Flow::Move(action) => {
                let flow = self.act(action, world);
                return self.follow(flow, world);
            }
            Flow::Ask(request) => return Some(request),
        }
        None
    }

    fn act(&mut self, action: Action, world: &World) -> Flow {
        let flow = match self.screens.last_mut() {
            Some(screen) => screen.act(action, world, &mut self.seat),
            None => map_keys::act(action, world, &mut self.seat),
        };
        if matches!(flow, Flow::Pass) { self.act_anywhere(action, world) } else { flow }
    }

    fn act_anywhere(&mut self, action: Action, world: &World) -> Flow {
        let seat = &mut self.seat;
        if let Some(screen) = screens::opened_by(action, world, seat) {
            // Help lies over what it explains. Any other screen takes the place of the last.
            let is_aside = action == Action::Help && self.screens.len() < 3;
            self.screens.truncate(if is_aside { usize::MAX } else { 0 });
            return Flow::open(screen);
        }
        match action {
            Action::Pause => seat.ask(Intent::Pause(!seat.controls.paused)),
            Action::Faster => seat.ask(Intent::Faster),
            Action::Slower => seat.ask(Intent::Slower),
            Action::Step => seat.ask(Intent::Step),
            Action::Undo => seat.ask(Intent::Undo),
            Action::Next => return fix::take_next_step(world, seat),
            Action::Skip => next::skip(world, seat),
            Action::Follow => {
                self.screens.clear();
                map_keys::follow(world, seat);
            }
            Action::Overview => {
                self.screens.clear();
                (seat.overview, seat.tool) = (!seat.overview, None);
            }
            Action::Steward if seat.controls.stewarded => {
                seat.ask(Intent::Steward(false));
                seat.say(Tone::Notable, "The colony is yours again.");
            }
            Action::Steward => {
                seat.ask(Intent::Steward(true));
                seat.say(
                    Tone::Notable,
                    format!("The steward runs the colony. {} takes it back.", world.defs.keys.label(action)),
                );
            }
            Action::Fix => return fix::apply(views::remedy_at(world, seat.cursor), world, seat),
            Action::Captain => {
                self.screens.clear();
                seat.tool = None;
                captain::toggle(world, seat);
            }
            Action::Overlay => seat.overlay = Overlay::after(seat.overlay),
            Action::Alert => {
                let alerts = views::alerts(world);
                seat.alerts_visited += 1;
                let Some(alert) = alerts.get((seat.alerts_visited - 1) % alerts.len().max(1)) else {
                    seat.say(Tone::Notable, "There are no alerts.");
                    return Flow::Stay;
                };
                let place = alert.place(world);
                if let Some(advice) = alert.advice(world) {
                    let remedy = place.filter(|_| alert.is_peril).and_then(|at| views::remedy_for_perils_at(world, at));
                    seat.say(Tone::Notable, advice + &fix::offer(world, remedy));
                }
                return place.map_or(Flow::Stay, Flow::Show);
            }
            _ => return ToolKind::of(action).map_or(Flow::Stay, Flow::Use),
        }
        Flow::Stay
    }

    fn point(&mut self, mouse: Mouse, at: Position, world: &World) -> Flow {
        let on_map = |tile: &Pos| self.screens.is_empty() && world.map.contains(*tile);
        let (tile, seat) = (self.seat.tile_under(at).filter(on_map), &mut self.seat);
        match (mouse, seat.hotspot(at), tile, self.screens.last_mut()) {
            (Mouse::ScrollUp, .., Some(_)) => self.act(Action::Up, world),
            (Mouse::ScrollDown, .., Some(_)) => self.act(Action::Down, world),
            (Mouse::ScrollUp | Mouse::ScrollDown, ..) if seat.is_walking(world) => Flow::Stay,
            (Mouse::ScrollUp, ..) => self.act(Action::FarUp, world),
            (Mouse::ScrollDown, ..) => self.act(Action::FarDown, world),
            (Mouse::Press, None, _, None) if seat.overview && seat.map_area.contains(at) => {
                let (area, (across, down)) = (seat.map_area, map::scale(world, seat.map_area));
                seat.overview = false;
                Flow::Show(
                    world
                        .map
                        .bounds()
                        .nearest_to(Pos::new((at.x - area.x) as i16 * across, (at.y - area.y) as i16 * down)),
                )
            }
            (Mouse::RightPress, _, Some(tile), None) if seat.tool.is_none() => {
                seat.cursor = tile;
                self.act(Action::Order, world)
            }
            (Mouse::Press, None, Some(tile), None) if seat.is_walking(world) => {
                seat.ask(Intent::WalkTo(tile));
                Flow::Stay
            }

            (Mouse::RightPress, ..) => self.act(Action::Back, world),
            (Mouse::Press, Some(Hotspot::Action(action)), ..) => self.act(action, world),
            (Mouse::Press, Some(Hotspot::Place(place)), ..) => Flow::Show(place),
            (Mouse::Press, Some(Hotspot::Cell(row, column)), _, Some(screen)) => screen.click(row, column, world, seat),
            (Mouse::Press, None, Some(tile), None) => {
                let again = std::mem::replace(&mut seat.cursor, tile) == tile;
                (seat.is_dragging, seat.followed) = (true, None);
                match seat.tool {
                    Some(tool) => Flow::Use(tool.kind),
                    None if again => self.act(Action::Confirm, world),
                    None => Flow::Stay,
                }
            }
            (Mouse::Drag, _, Some(tile), None) if seat.is_dragging => Flow::Show(tile),
            (Mouse::Release, _, tile, _) if std::mem::take(&mut seat.is_dragging) && seat.tool.is_some() => {
                seat.cursor = tile.unwrap_or(seat.cursor);
                self.act(Action::Confirm, world)
            }
            _ => Flow::Stay,
        }
    }

    pub fn draw(&mut self, play: &Play, buffer: &mut Buffer) {
        self.catch_up(play);
        let world = play.world();
        let seat = &mut self.seat;
        seat.followed = seat.followed.filter(|&id| world.exists(id) && world.map.is_seen(world.body(id).at));
        seat.cursor = seat.followed.map_or(seat.cursor, |id| world.body(id).at);
        seat.pointed_at = world.units_in(seat.cursor.into()).map(|(_, id)| id).next().or(seat.pointed_at);
        if let Some(captain) = world.steered().filter(|_| self.seat.is_walking(world) && self.screens.is_empty()) {
            self.seat.cursor = world.body(captain).at;
        }
        self.seat.hotspots.clear();
        self.is_blind = !Looks::fits(buffer.area);
        let is_asking = self.screens.last().is_some_and(Table::holds_time);
        let (screen, warning) = (self.screens.last_mut(), self.broken_definitions.as_deref().filter(|_| !is_asking));
        let (looks, theme) = (self.seat.looks, world.defs.theme(self.seat.theme.as_deref()));
        looks.frame(&mut self.palette, theme, buffer, |buffer| {
            frame::draw(world, &mut self.seat, screen, warning, theme, buffer)
        });
    }
}
