//! One player's place at the colony: where they look, what they hold, and how fast time runs.

use std::collections::{BTreeMap, VecDeque};

use ratatui::layout::{Position, Rect};

use super::{overlay::Overlay, tool::Tool};
use crate::{
    defs::{Action, Ticks},
    sim::{
        Command, Game, Receipt,
        map::{Direction, Pos},
        views::{self},
        world::{LogEntry, Tick, Tone, UnitId, World},
    },
};

const UNDO_DEPTH: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Speed {
    Normal,
    Fast,
    Faster,
    FlatOut,
}

impl Speed {
    const ALL: [Self; 4] = [Self::Normal, Self::Fast, Self::Faster, Self::FlatOut];

    /// `None` for as many as the machine can do.
    pub fn ticks_a_second(self) -> Option<u32> {
        [Some(10), Some(30), Some(100), None][self as usize]
    }

    pub fn label(self) -> &'static str {
        ["> 1x", ">> 3x", ">> 10x", ">> max"][self as usize]
    }

    pub fn shifted(self, by: isize) -> Self {
        Self::ALL[(self as usize).saturating_add_signed(by).min(Self::ALL.len() - 1)]
    }
}

/// What a click on a part of the last frame does.
#[derive(Clone, Copy)]
pub enum Hotspot {
    Action(Action),
    Place(Pos),
    /// A row and a column of the open list.
    Cell(usize, usize),
}

pub struct Seat {
    pub cursor: Pos,
    /// The tile at the top left of the map, once a frame has placed it.
    pub camera: Option<Pos>,
    /// Where the last frame drew the map.
    pub map_area: Rect,
    pub hotspots: Vec<(Rect, Hotspot)>,
    pub tool: Option<Tool>,
    /// The mouse button went down on the map, and is still down.
    pub is_dragging: bool,
    /// The captain's steps that have been keyed and not yet taken.
    pub steps: VecDeque<Direction>,
    pub overlay: Option<Overlay>,
    /// The colonist whose route the overlay shows.
    pub followed: Option<UnitId>,
    /// The whole world is shown in the map's place.
    pub overview: bool,
    pub stewarded: bool,
    pub speed: Speed,
    pub paused: bool,
    /// The answer to the last thing done. It stays until the next.
    pub notice: Option<(Tone, String)>,
    pub alerts_visited: usize,
    /// Each trouble that has been seen lately, and when last.
    known_alerts: BTreeMap<String, Tick>,
    /// When the latest danger that has been noticed came, and what it was.
    last_danger: Option<(Tick, String)>,
    undo: Vec<Receipt>,
}

impl Seat {
    pub fn new(world: &World, paused: bool) -> Self {
        Self {
            cursor: world.colony.home,
            camera: None,
            map_area: Rect::default(),
            hotspots: Vec::new(),
            tool: None,
            is_dragging: false,
            steps: VecDeque::new(),
            overlay: None,
            followed: None,
            overview: false,
            stewarded: false,
            speed: Speed::Normal,
            paused,
            notice: None,
            alerts_visited: 0,
            known_alerts: BTreeMap::new(),
            last_danger: (world.colony.log.iter().rev())
                .find(|entry| entry.tone == Tone::Danger && paused)
                .map(|entry| (entry.tick, entry.text.clone())),
            undo: Vec::new(),
        }
    }

    pub fn say(&mut self, tone: Tone, text: impl Into<String>) {
        self.notice = Some((tone, text.into()));
    }

    /// Pauses, and says why, if the last tick has put a life at stake.
    pub fn notice_danger(&mut self, world: &World) -> bool {
        // A scenario's commands are logged under the tick before.
        let mut news = world.colony.log.iter().rev().take_while(|entry| world.now() - entry.tick <= Ticks(1));
        let is_new = |entry: &LogEntry| {
            self.last_danger.as_ref().is_none_or(|last| last.0 != entry.tick || last.1 != entry.text)
        };
        let Some(danger) = news.find(|entry| entry.tone == Tone::Danger).filter(|&entry| is_new(entry)) else {
            return false;
        };
        self.last_danger = Some((danger.tick, danger.text.clone()));
        if self.stewarded {
            return false;
        }
        (self.paused, self.speed) = (true, Speed::Normal);
        self.cursor = danger.at.filter(|&at| self.tool.is_none() && world.map.is_seen(at)).unwrap_or(self.cursor);
        self.steps.clear();
        self.say(Tone::Trouble, format!("Paused. {}", danger.text));
        true
    }

    /// At top speed weeks pass in a second, so a new alert slows the game.
    pub fn notice_alerts(&mut self, world: &World) {
        let alerts = views::alerts(world);
        let new = alerts.iter().find(|alert| !self.known_alerts.contains_key(&alert.gist()));
        if let Some(alert) = new.filter(|_| self.speed == Speed::FlatOut && !self.stewarded) {
            self.speed = Speed::Normal;
            self.say(Tone::Trouble, format!("{}. The game has slowed down.", alert.text));
        }
        self.known_alerts.extend(alerts.iter().map(|alert| (alert.gist(), world.now())));
        self.known_alerts.retain(|_, seen| world.now() - *seen < Ticks::DAY);
    }

    /// Gives a command, and says so if it is refused. Returns its summary if it is not.
    pub fn command(&mut self, game: &mut Game, command: &Command) -> Option<String> {
        let receipt = game.apply(command).map_err(|refusal| self.say(Tone::Trouble, refusal.to_string())).ok()?;
        let summary = receipt.summary.clone();
        if !receipt.undo.is_empty() {
            self.undo.push(receipt);
            self.undo.drain(..self.undo.len().saturating_sub(UNDO_DEPTH));
        }
        Some(summary)
    }

    pub fn undo(&mut self, game: &mut Game) {
        match self.undo.pop().map(|receipt| (game.apply_all(&receipt.undo), receipt.summary)) {
            Some((0, what)) => self.say(Tone::Notable, format!("Too late to undo, since it is done: {what}.")),
            Some((_, what)) => self.say(Tone::Notable, format!("Undone: {what}.")),
            None => self.say(Tone::Notable, "Nothing to undo."),
        }
    }

    /// Whether the movement keys walk the captain. A tool borrows them for the cursor.
    pub fn is_walking(&self, world: &World) -> bool {
        world.colony.steered.is_some() && self.tool.is_none() && !self.overview
    }

    pub fn forget_plans(&mut self) {
        self.tool = None;
        self.undo.clear();
    }

    pub fn hotspot(&self, at: Position) -> Option<Hotspot> {
        self.hotspots.iter().rfind(|(area, _)| area.contains(at)).map(|&(_, hotspot)| hotspot)
    }

    pub fn tile_under(&self, at: Position) -> Option<Pos> {
        let area = self.map_area;
        let camera = self.camera.filter(|_| area.contains(at))?;
        Some(camera.offset((at.x - area.x) as i16, (at.y - area.y) as i16))
    }
}

/// How far a movement action goes across and down, if it is one.
pub fn movement(action: Action) -> Option<(i16, i16)> {
    Some(match action {
        Action::Up => (0, -1),
        Action::Down => (0, 1),
        Action::Left => (-1, 0),
        Action::Right => (1, 0),
        Action::UpLeft => (-1, -1),
        Action::UpRight => (1, -1),
        Action::DownLeft => (-1, 1),
        Action::DownRight => (1, 1),
        Action::FarUp => (0, -5),
        Action::FarDown => (0, 5),
        Action::FarLeft => (-10, 0),
        Action::FarRight => (10, 0),
        _ => return None,
    })
}
