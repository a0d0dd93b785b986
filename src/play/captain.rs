//! Walking the captain step by step. Bumping into something works it, and a paused colony moves only when the captain does.

use super::{Change, Play, PlayerId};
use crate::sim::{
    Command,
    core::{OrderResult, Refusal, Tone, UnitId, World},
    map::{Direction, Pos},
    orders::{record::Orders, stages},
    work::walk::WALK,
};

/// Steps that may wait their turn while the clock runs. More would carry on after the key is let go.
const MOST_QUEUED: usize = 10;
/// A held key repeats faster than anyone walks, so only so many of its steps are kept.
const MOST_REPEATS: usize = 3;
/// The longest that one action takes when the game is played turn by turn.
const LONGEST_TURN: u32 = 2000;

impl Play {
    pub(super) fn step_captain(&mut self, player: PlayerId, direction: Direction, count: usize) {
        let repeats = self.steps.iter().filter(|queued| queued.1 == direction).count();
        if count > 1 || repeats < MOST_REPEATS {
            self.steps.extend(std::iter::repeat_n((player, direction), count.min(MOST_QUEUED - self.steps.len())));
        }
        self.take_steps();
    }

    pub(super) fn walk_to(&mut self, player: PlayerId, to: Pos) {
        self.steps.clear();
        if self.command(player, Command::Walk(to)) {
            self.take_turn();
        }
    }

    /// Takes the queued steps, as far as the captain is ready for them.
    pub(super) fn take_steps(&mut self) {
        while !self.steps.is_empty()
            && let Some(captain) = self.world().steered()
            && (self.controls.paused || !self.world().goal_of(captain).is_some_and(|goal| goal.is(&WALK)))
            && let Some((player, direction)) = self.steps.pop_front()
        {
            if !self.bump(player, captain, direction) {
                self.steps.clear();
            }
            self.take_turn();
        }
    }

    /// Works whatever is one step away, or else walks there. Returns whether it was a walk.
    fn bump(&mut self, player: PlayerId, captain: UnitId, direction: Direction) -> bool {
        let (world, from) = (self.world(), self.world().body(captain).at);
        let (to, name) = (from.step(direction), world.unit(captain).name.to_string());
        let order =
            world.goal_of(captain).and_then(stages::order_of).and_then(|id| world.part::<Orders>().running.get(&id));
        // Standing still ends any other order, which frees the captain for this one.
        if order.is_some_and(|order| order.event.at == to) || !self.command(player, Command::Walk(from)) {
            return false;
        }
        match work_at(self.world(), to, &name) {
            Ok(order) => {
                self.command(player, order);
                return false;
            }
            Err(Some(reason)) => self.tell(player, Tone::Notable, reason),
            Err(None) => {}
        }
        if self.world().map.can_step(from, direction) {
            return self.command(player, Command::Walk(to));
        }
        self.tell(player, Tone::Notable, "The way is blocked.".into());
        false
    }

    /// While the game is paused, the colony moves on by as long as the captain's action takes.
    fn take_turn(&mut self) {
        for _ in 0..LONGEST_TURN {
            let is_busy = self.world().steered().is_some_and(|captain| self.world().goal_of(captain).is_some());
            if !self.controls.paused || !is_busy {
                return;
            }
            self.timeline.make(&Change::Tick);
            if self.pause_for_danger() {
                return;
            }
        }
    }
}

/// The order that a bump gives. The error says why not, if there is anything to be done there at all.
fn work_at(world: &World, at: Pos, name: &str) -> Result<Command, Option<String>> {
    let is_spared =
        world.map.contains(at) && world.terrain(at).gather.as_ref().is_some_and(|gathering| gathering.spared);
    let mut why_not = None;
    for kind in ["attack", "gather", "build", "haul"] {
        let order = Command::order(kind, at, Some(name.into()));
        match order.check(world) {
            Ok(_) if !is_spared => return Ok(order),
            Err(Refusal::Order(result, reason)) if result != OrderResult::NothingToDo => {
                _ = why_not.get_or_insert(reason)
            }
            Err(Refusal::Deadly(warning)) => _ = why_not.get_or_insert(warning),
            _ => {}
        }
    }
    Err(why_not)
}
