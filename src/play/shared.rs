//! The colony that the players share, and what their intents do to it.

use std::{collections::VecDeque, sync::Arc};

use super::{Author, Change, Intent, Made, Notice, PlayerId, Speed, Timeline, player::Player, warnings::Warnings};
use crate::{
    defs::{Defs, Ticks},
    sim::{
        Command, Game, Receipt,
        core::{Tone, World},
        map::{Direction, Pos},
        views,
    },
};

/// What any player can set, for all.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Controls {
    pub speed: Speed,
    pub paused: bool,
    pub stewarded: bool,
}

pub struct Play {
    pub(super) timeline: Timeline,
    pub(super) controls: Controls,
    /// The captain's steps that have been keyed and not yet taken, and by whom.
    pub(super) steps: VecDeque<(PlayerId, Direction)>,
    players: Vec<Player>,
    warnings: Warnings,
}

impl Play {
    /// A colony that has been loaded begins paused.
    pub fn new(game: Game, paused: bool) -> Self {
        Self {
            warnings: if paused { Warnings::knowing(game.world()) } else { Warnings::default() },
            timeline: Timeline::new(game),
            controls: Controls { speed: Speed::Normal, paused, stewarded: false },
            steps: VecDeque::new(),
            players: Vec::new(),
        }
    }

    pub fn join(&mut self) -> PlayerId {
        self.players.push(Player::default());
        PlayerId(self.players.len() - 1)
    }

    pub fn game(&self) -> &Game {
        self.timeline.game()
    }

    pub fn world(&self) -> &World {
        self.game().world()
    }

    pub fn controls(&self) -> Controls {
        self.controls
    }

    pub fn notice(&self, player: PlayerId) -> Option<&Notice> {
        self.players.get(player.0)?.notice.as_ref()
    }

    pub fn write_down(&mut self, journal: impl FnMut(&Change) + Send + 'static) {
        self.timeline.write_down(journal);
    }

    /// `None` while time stands still. A quiet night passes quickly.
    pub fn speed(&self) -> Option<Speed> {
        let Controls { speed, paused, .. } = self.controls;
        if paused || self.game().is_over() {
            return None;
        }
        Some(if views::is_quiet_night(self.world()) { speed.shifted(2) } else { speed })
    }

    pub fn take_all(&mut self, player: PlayerId, intents: Vec<Intent>) {
        for intent in intents {
            self.take(player, intent);
        }
    }

    pub fn take(&mut self, player: PlayerId, intent: Intent) {
        let controls = &mut self.controls;
        match intent {
            Intent::Command(command) => _ = self.command(player, command),
            Intent::Undo => self.undo(player),
            Intent::Pause(paused) => controls.paused = paused,
            Intent::Faster if controls.paused => controls.paused = false,
            Intent::Faster => controls.speed = controls.speed.shifted(1),
            Intent::Slower => controls.speed = controls.speed.shifted(-1),
            Intent::Steward(stewarded) => controls.stewarded = stewarded,
            Intent::Step => {
                controls.paused = true;
                self.timeline.make(&Change::Tick);
            }
            Intent::StepCaptain(direction, count) => self.step_captain(player, direction, count),
            Intent::WalkTo(to) => self.walk_to(player, to),
        }
    }

    /// Lets one tick pass. Returns whether more should, at the same speed.
    pub fn tick(&mut self) -> bool {
        let (speed, outcome) = (self.controls.speed, self.world().colony.outcome);
        self.timeline.advance(self.controls.stewarded);
        if self.world().now().is_every(Ticks::HOUR) {
            self.slow_down_for_alerts();
        }
        self.pause_for_danger();
        self.take_steps();
        let has_ended = self.world().colony.outcome != outcome || self.game().is_over();
        if has_ended {
            self.controls.speed = Speed::Normal;
        }
        !has_ended && !self.controls.paused && self.controls.speed == speed
    }

    /// Stops time, and tells everyone why.
    pub fn pause(&mut self, why: &str, at: Option<Pos>) {
        (self.controls.paused, self.controls.speed) = (true, Speed::Normal);
        self.steps.clear();
        self.tell_all(why, at);
    }

    pub fn reload(&mut self, defs: Arc<Defs>, may_forget: bool) -> Made {
        let made = self.timeline.make(&Change::Reload { defs, may_forget });
        if matches!(made, Made::Reloaded(_)) {
            // These hold the old definitions' numbers.
            for player in &mut self.players {
                player.receipts.clear();
            }
        }
        made
    }

    /// Returns whether it was obeyed. The player is told if it was not.
    pub(super) fn command(&mut self, player: PlayerId, command: Command) -> bool {
        if matches!(command, Command::Steer(_)) {
            self.steps.clear();
        }
        match self.timeline.make(&Change::Command(Author::Player(player), command)) {
            Made::Obeyed(receipt) => {
                if let Some(player) = self.players.get_mut(player.0) {
                    player.remember(receipt);
                }
                return true;
            }
            Made::Refused(refusal) => self.tell(player, Tone::Trouble, refusal.to_string()),
            _ => {}
        }
        false
    }

    pub(super) fn tell(&mut self, player: PlayerId, tone: Tone, text: String) {
        if let Some(player) = self.players.get_mut(player.0) {
            player.tell(tone, text, None);
        }
    }

    /// Returns whether a life is at stake.
    pub(super) fn pause_for_danger(&mut self) -> bool {
        let danger = self.warnings.new_danger(self.timeline.game().world());
        let Some(danger) = danger.filter(|_| !self.controls.stewarded) else { return false };
        self.pause(&format!("Paused. {}", danger.text), danger.at.filter(|&at| self.world().map.is_seen(at)));
        true
    }

    fn undo(&mut self, player: PlayerId) {
        let Some(Receipt { summary, undo }) = self.players.get_mut(player.0).and_then(|player| player.receipts.pop())
        else {
            return self.tell(player, Tone::Notable, "Nothing to undo.".into());
        };
        let Made::Undone(reborn) = self.timeline.make(&Change::Undo(player, undo)) else {
            return self.tell(player, Tone::Notable, format!("Too late to undo, since it is done: {summary}."));
        };
        for receipt in self.players.iter_mut().flat_map(|player| &mut player.receipts) {
            for step in &mut receipt.undo {
                step.follow(&reborn);
            }
        }
        self.tell(player, Tone::Notable, format!("Undone: {summary}."));
    }

    /// At the top speeds, days pass in seconds.
    fn slow_down_for_alerts(&mut self) {
        if let Some(alert) = self.warnings.new_alert(self.timeline.game().world())
            && self.controls.speed >= Speed::Fastest
            && !self.controls.stewarded
        {
            self.controls.speed = Speed::Normal;
            self.tell_all(&format!("{alert}. The game has slowed down."), None);
        }
    }

    fn tell_all(&mut self, text: &str, at: Option<Pos>) {
        for player in &mut self.players {
            player.tell(Tone::Trouble, text.into(), at);
        }
    }
}
