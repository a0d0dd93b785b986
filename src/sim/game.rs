//! A running colony: commands in, ticks through, a read-only world out.

use std::collections::VecDeque;

use super::{
    command::{Command, Refusal},
    systems, tasks,
    world::{Outcome, Tick, Tone, World},
};
use crate::defs::Ticks;

pub struct Game {
    world: World,
    /// A scenario's commands that are still to come, earliest first.
    script: VecDeque<(Tick, Command)>,
}

/// What came of a command.
pub struct Receipt {
    pub summary: String,
    /// The commands that take it back, in order.
    pub undo: Vec<Command>,
}

impl Game {
    pub fn new(mut world: World, mut script: Vec<(Tick, Command)>) -> Self {
        systems::begin(&mut world);
        script.sort_by_key(|&(tick, _)| tick);
        let mut game = Self { world, script: script.into() };
        // The opening commands are part of the set-up, so nobody sets out before they are given.
        game.edit(Self::follow_script);
        game
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn is_over(&self) -> bool {
        self.world.colony.outcome == Outcome::Lost
    }

    pub fn tick(&mut self) {
        if self.is_over() {
            return;
        }
        self.follow_script();
        let world = &mut self.world;
        systems::settle(world);
        world.colony.clock.now = world.now() + Ticks(1);
        systems::work(world);
        systems::settle(world);
        systems::keep_time(world);
        systems::settle(world);
    }

    fn follow_script(&mut self) {
        while let Some((_, command)) = self.script.pop_front_if(|(tick, _)| *tick <= self.world.now()) {
            // Plans are given together, so that nobody sets out on the first alone. An order must see them settled.
            if matches!(command, Command::Order { .. } | Command::Walk(_)) {
                systems::settle_board(&mut self.world);
            }
            if let Err(refusal) = self.obey(&command) {
                self.world.note(Tone::Trouble, refusal.to_string(), None);
            }
        }
    }

    pub fn apply(&mut self, command: &Command) -> Result<Receipt, Refusal> {
        self.edit(|game| game.obey(command))
    }

    /// Gives several commands as one, passing over any that are refused. Returns how many were not.
    pub fn apply_all(&mut self, commands: &[Command]) -> usize {
        self.edit(|game| commands.iter().filter_map(|command| game.obey(command).ok()).count())
    }

    /// Changes the world in a way that no player can, as a test or a benchmark needs to.
    pub fn meddle<R>(&mut self, change: impl FnOnce(&mut World) -> R) -> R {
        self.edit(|game| change(&mut game.world))
    }

    fn edit<R>(&mut self, change: impl FnOnce(&mut Self) -> R) -> R {
        let result = change(self);
        systems::settle(&mut self.world);
        result
    }

    fn obey(&mut self, command: &Command) -> Result<Receipt, Refusal> {
        let preview = command.check(&self.world).inspect_err(|refusal| {
            if let (Command::Order { kind, at, unit }, Refusal::Order(refused)) = (command, refusal) {
                tasks::orders::record_refusal(&mut self.world, kind, *at, unit.clone(), refused.result);
            }
        })?;
        let mut undo = Vec::new();
        for change in preview.changes {
            undo.extend(change.undoing(&self.world));
            change.make(&mut self.world);
        }
        undo.reverse();
        Ok(Receipt { summary: preview.summary, undo })
    }

    pub fn script(&self) -> &VecDeque<(Tick, Command)> {
        &self.script
    }

    /// Takes up a colony just as it stands.
    pub fn resume(world: World, script: VecDeque<(Tick, Command)>) -> Self {
        Self { world, script }
    }
}
