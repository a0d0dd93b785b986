//! Where to run to: a Dijkstra map of a small window, seeded with the dangers.

use bracket_pathfinding::prelude::{BaseMap, DijkstraMap};
use smallvec::SmallVec;

use super::{Area, Distance, Map, Pos};

/// How far from the runner the window reaches.
const HORIZON: i16 = 16;
/// How many of the tiles nearest to the runner are weighed.
const WEIGHED: usize = 250;

struct Window<'a> {
    map: &'a Map,
    area: Area,
}

impl Window<'_> {
    fn index(&self, at: Pos) -> usize {
        (at.y - self.area.min.y) as usize * self.area.size().0 as usize + (at.x - self.area.min.x) as usize
    }
}

impl BaseMap for Window<'_> {
    fn get_available_exits(&self, index: usize) -> SmallVec<[(usize, f32); 10]> {
        let width = self.area.size().0 as usize;
        let at = self.area.min.offset((index % width) as i16, (index / width) as i16);
        let exits = self.map.exits(at).map(|direction| at.step(direction));
        exits.filter(|&next| self.area.contains(next)).map(|next| (self.index(next), 1.0)).collect()
    }
}

impl Map {
    /// The best tile that can be reached before any of the dangers can: one that `is_safe`, or else the farthest.
    pub fn refuge(&self, from: Pos, dangers: &[Pos], is_safe: impl Fn(Pos) -> bool) -> Pos {
        let window = Window { map: self, area: Area::from(from).grown(HORIZON).within(self.bounds()) };
        let starts: Vec<_> = dangers.iter().map(|&at| window.index(window.area.nearest_to(at))).collect();
        let ((width, height), depth) = (window.area.size(), f32::from(2 * HORIZON));
        let mut steps = DijkstraMap::new_empty(i32::from(width), i32::from(height), depth);
        // The library leaves its start tiles above zero.
        for &start in starts.iter() {
            steps.map[start] = 0.0;
        }
        DijkstraMap::build(&mut steps, &starts, &window);

        let lead = |at: Pos| Distance::steps(steps.map[window.index(at)].min(depth) as u32);
        let near = self.outward(from).take(WEIGHED).filter(|&at| window.area.contains(at));
        let ahead = near.filter(|&at| lead(at) > from.distance(at));
        ahead.max_by_key(|&at| (is_safe(at), lead(at), std::cmp::Reverse(from.distance(at)))).unwrap_or(from)
    }
}
