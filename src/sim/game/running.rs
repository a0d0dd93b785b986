//! A running colony: commands in, ticks through, a read-only world out.

use std::collections::VecDeque;

use super::{dispatch, refit};
use crate::sim::{
    Command, Receipt,
    core::{Refusal, Tick, Tone, World},
    economy::undo::{Reborn, Undo},
};

pub struct Game {
    world: World,
    /// A scenario's commands that are still to come, earliest first.
    script: VecDeque<(Tick, Command)>,
    /// For each of its commands that has been given since the game was opened, why it was refused, if it was.
    answers: Vec<Option<Refusal>>,
}

impl Game {
    pub fn new(mut world: World, mut script: Vec<(Tick, Command)>) -> Self {
        dispatch::begin(&mut world);
        script.sort_by_key(|&(tick, _)| tick);
        let mut game = Self { world, script: script.into(), answers: Vec::new() };
        // The opening commands are part of the set-up, so nobody sets out before they are given.
        game.follow_script();
        dispatch::settle(&mut game.world);
        game
    }

    /// Takes up a colony just as it stands.
    pub fn resume(world: World, script: VecDeque<(Tick, Command)>) -> Self {
        Self { world, script, answers: Vec::new() }
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn script(&self) -> &VecDeque<(Tick, Command)> {
        &self.script
    }

    pub fn answers(&self) -> &[Option<Refusal>] {
        &self.answers
    }

    pub fn is_over(&self) -> bool {
        self.world.is_over()
    }

    pub fn tick(&mut self) {
        if !self.is_over() {
            self.follow_script();
            dispatch::tick(&mut self.world);
        }
    }

    pub fn apply(&mut self, command: &Command) -> Result<Receipt, Refusal> {
        self.meddle(|world| command.carry_out(world))
    }

    /// Gives several commands as one, so that nobody sets out on the first alone. Any that is refused is passed over.
    pub fn apply_all(&mut self, commands: &[Command]) {
        for command in commands {
            _ = command.carry_out(&mut self.world);
        }
        dispatch::settle(&mut self.world);
    }

    /// Takes these steps back together, passing over any that it is too late for. `None` if it is for all.
    pub fn undo(&mut self, steps: &[Undo]) -> Option<Reborn> {
        let (mut reborn, mut has_undone) = (Reborn::default(), false);
        for step in steps {
            has_undone |= step.take_back(&mut self.world, &mut reborn);
        }
        dispatch::settle(&mut self.world);
        has_undone.then_some(reborn)
    }

    /// Fits the colony to definitions that have changed since it was saved, or mends it. No goods are lost.
    /// Returns what the player had set and is now gone.
    pub fn refit(&mut self) -> Result<Vec<String>, &'static str> {
        self.meddle(refit::to_definitions)
    }

    /// Changes the world in a way that no player can, as a test or a benchmark needs to.
    pub fn meddle<R>(&mut self, change: impl FnOnce(&mut World) -> R) -> R {
        let result = change(&mut self.world);
        dispatch::settle(&mut self.world);
        result
    }

    fn follow_script(&mut self) {
        while let Some((_, command)) = self.script.pop_front_if(|(tick, _)| *tick <= self.world.now()) {
            // Plans are given together, so that nobody sets out on the first alone. An order must see them settled.
            if matches!(command, Command::Order(_) | Command::Walk(_)) {
                dispatch::settle_board(&mut self.world);
            }
            let refusal = command.carry_out(&mut self.world).err();
            if let Some(refusal) = &refusal {
                self.world.note(Tone::Trouble, refusal.to_string(), None);
            }
            self.answers.push(refusal);
        }
    }
}
