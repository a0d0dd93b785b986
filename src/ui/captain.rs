//! Captain mode: the movement keys walk `@`, and bumping into something works it.

use super::seat::Seat;
use crate::sim::{
    Command, Game,
    command::Refusal,
    map::{Direction, Pos},
    world::{Goal, OrderResult, Tone, UnitId, World},
};

/// Steps that may wait their turn while the clock runs. More would carry on after the key is let go.
const MOST_QUEUED: usize = 10;
/// The longest that one action takes when the game is played turn by turn.
const LONGEST_TURN: u32 = 2000;

pub fn toggle(game: &mut Game, seat: &mut Seat) {
    let steering = game.world().colony.steered.is_none();
    seat.steps.clear();
    if seat.command(game, &Command::Steer(steering)).is_some() && steering {
        seat.say(Tone::Notable, "You walk the captain. Bump into a tree, rock, pile or site to work it. Paused, time moves only when you do.");
    }
}

pub fn step(across: i16, down: i16, game: &mut Game, seat: &mut Seat) {
    let Some(direction) = Direction::of(across.signum(), down.signum()) else { return };
    let count = usize::from(across.unsigned_abs().max(down.unsigned_abs()));
    // A held key repeats faster than anyone walks, so only a few of its steps are kept.
    if count > 1 || seat.steps.iter().filter(|&&queued| queued == direction).count() < 3 {
        seat.steps.extend(std::iter::repeat_n(direction, count.min(MOST_QUEUED - seat.steps.len())));
    }
    take_steps(game, seat);
}

pub fn walk_to(to: Pos, game: &mut Game, seat: &mut Seat) {
    seat.steps.clear();
    if seat.command(game, &Command::Walk(to)).is_some() {
        take_turn(game, seat);
    }
}

/// Takes the queued steps, as far as the captain is ready for them.
pub fn take_steps(game: &mut Game, seat: &mut Seat) {
    while let Some(captain) = game.world().colony.steered
        && (seat.paused || !matches!(goal(game.world()), Some(Goal::Walk(_))))
        && let Some(direction) = seat.steps.pop_front()
    {
        if !bump(captain, direction, game, seat) {
            seat.steps.clear();
        }
        take_turn(game, seat);
    }
}

/// Works whatever is one step away, or else walks there. Returns whether it was a walk.
fn bump(captain: UnitId, direction: Direction, game: &mut Game, seat: &mut Seat) -> bool {
    let (world, from) = (game.world(), game.world().body(captain).at);
    let (to, unit) = (from.step(direction), Some(world.unit(captain).name.to_string()));
    let may_step = world.map.can_step(from, direction);
    let is_spared =
        world.map.contains(to) && world.terrain(to).gather.as_ref().is_some_and(|gathering| gathering.spared);
    let is_at_it = world.colony.orders.running.values().any(|order| order.event.at == to && order.event.worker == unit);
    // Standing still ends any other order, which frees the captain for this one.
    if is_at_it || seat.command(game, &Command::Walk(from)).is_none() {
        return false;
    }
    let orders = ["attack", "gather", "build", "haul"].map(|kind| Command::Order {
        kind: kind.into(),
        at: to,
        unit: unit.clone(),
    });
    let declined = orders.iter().find_map(|order| match order.check(game.world()) {
        Err(Refusal::Order(refused)) if refused.result != OrderResult::NothingToDo => Some(refused.sentence),
        _ => None,
    });
    let work = orders.into_iter().find(|order| !is_spared && order.check(game.world()).is_ok());
    declined.filter(|_| work.is_none()).into_iter().for_each(|reason| seat.say(Tone::Notable, reason));
    match work {
        Some(order) => _ = seat.command(game, &order),
        None if may_step => return seat.command(game, &Command::Walk(to)).is_some(),
        None => seat.say(Tone::Notable, "The way is blocked."),
    }
    false
}

fn goal(world: &World) -> Option<Goal> {
    world.unit(world.colony.steered?).task.map(|task| world.task(task).goal)
}

/// While the game is paused, the colony moves on by as long as the captain's action takes.
fn take_turn(game: &mut Game, seat: &mut Seat) {
    for _ in 0..LONGEST_TURN {
        if !seat.paused || goal(game.world()).is_none() {
            return;
        }
        game.tick();
        if seat.notice_danger(game.world()) {
            return;
        }
    }
}
