//! Ways that the router does not know: round ground that is to be shunned, and through what can be broken.
//!
//! They are seldom wanted, so a plain A* serves.

use pathfinding::prelude::astar;
use smallvec::SmallVec;

use super::{Direction, Map, PLAIN, Pos, Route};

impl Map {
    /// The cheapest way towards `aim`, as far as the first tile that `is_there`, and its cost.
    ///
    /// `toll` is what it costs to enter a tile, besides the walk, or `None` to keep off it. It is asked of blocked tiles too.
    /// It gives up after looking around from `patience` tiles.
    pub fn detour(
        &self,
        from: Pos,
        aim: Pos,
        patience: usize,
        is_there: impl Fn(Pos) -> bool,
        toll: impl Fn(Pos) -> Option<u64>,
    ) -> Option<(Route, u64)> {
        let mut looks = 0;
        let onward = |&at: &Pos| {
            looks += 1;
            let directions = if looks < patience { &Direction::ALL[..] } else { &[] };
            let step = |&direction: &Direction| {
                Some((at.step(direction), self.cost_once_open(at, direction)? + toll(at.step(direction))?))
            };
            directions.iter().filter_map(step).collect::<SmallVec<[_; 8]>>()
        };
        // Leaning on the estimate gives a slightly longer way for a fraction of the search.
        let estimate = |at: &Pos| at.distance(aim).cost_on_plain_ground() * 2;
        let (tiles, cost) = astar(&from, onward, estimate, |&at| is_there(at))?;
        Some((Route::of(tiles.windows(2).filter_map(|pair| pair[0].towards(pair[1]))), cost))
    }

    /// What is blocked can be worked on only from its sides.
    fn cost_once_open(&self, from: Pos, direction: Direction) -> Option<u64> {
        let to = from.step(direction);
        if self.can_step(from, direction) {
            Some(self.step_cost(from, direction).into())
        } else if self.contains(to) && !direction.is_diagonal() {
            Some(u64::from(direction.length().0) * u64::from(PLAIN))
        } else {
            None
        }
    }
}
