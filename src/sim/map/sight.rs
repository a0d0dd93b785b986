//! Fog, the line of sight that lifts it, and lines of fire.

use bracket_pathfinding::prelude::{Bresenham, Point};
use smallvec::SmallVec;

use super::{Area, Distance, Map, Pos};

/// Saves hold these numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fog {
    Hidden = 0,
    Seen = 1,
    /// Someone has looked around from here or close by, so doing it again would show nothing new.
    Scouted = 2,
}

impl Fog {
    pub const ALL: [Self; 3] = [Self::Hidden, Self::Seen, Self::Scouted];
}

/// How far from a lookout a tile counts as scouted.
const SCOUTED: i16 = 5;

const DEPTH: i16 = 2;

impl Map {
    pub fn is_seen(&self, at: Pos) -> bool {
        self.tiles.get(at).is_some_and(|tile| tile.fog != Fog::Hidden)
    }

    pub fn lift_all_fog(&mut self) {
        for tile in self.tiles.cells_mut() {
            tile.fog = Fog::Scouted;
        }
    }

    pub fn lift_fog(&mut self, area: Area) {
        for at in area.within(self.bounds()).tiles() {
            self.tiles[at].fog = self.tiles[at].fog.max(Fog::Seen);
        }
    }

    /// A cliff shows some depth behind its face, so that it reads as a mass and its ore can be found.
    fn see_into(&mut self, face: Pos) {
        for at in Area::from(face).grown(DEPTH).within(self.bounds()).tiles() {
            if self.tiles[at].fog == Fog::Hidden && self.is_sealed(at) {
                self.tiles[at].fog = Fog::Seen;
            }
        }
    }

    /// The tiles that a shot or a glance passes between two others. It is the same either way round.
    pub fn line_of_fire(&self, a: Pos, b: Pos) -> impl Iterator<Item = Pos> + use<> {
        let [from, to] = [a.min(b), a.max(b)].map(|at| Point::new(at.x, at.y));
        Bresenham::new(from, to).skip(1).map(|point| Pos::new(point.x as i16, point.y as i16))
    }

    fn is_in_sight(&self, from: Pos, to: Pos) -> bool {
        self.line_of_fire(from, to).all(|at| !self.is_sealed(at))
    }

    pub fn can_hit(&self, from: Pos, to: Pos, range: Distance) -> bool {
        from.distance(to) <= range && self.is_in_sight(from, to)
    }

    /// A tile that blocked the view has been opened.
    pub fn break_through(&mut self, at: Pos, range: i32) {
        for face in Area::from(at).grown(1).within(self.bounds()).tiles() {
            self.see_into(face);
        }
        self.look_from(at, range);
    }

    /// For every step that anyone takes, and so nearly always nothing.
    #[inline]
    pub fn look_from(&mut self, eye: Pos, range: i32) {
        if self.tiles[eye].fog != Fog::Scouted {
            self.scout(eye, range);
        }
    }

    /// Only what is still hidden is looked for, which is far less work than a whole field of view.
    fn scout(&mut self, eye: Pos, range: i32) {
        let (around, mut sighted) = (Area::from(eye).grown(range as i16).within(self.bounds()), Vec::new());
        for y in around.min.y..=around.max.y {
            let half = (range * (range + 1) - i32::from(y - eye.y).pow(2)).isqrt() as i16;
            let (left, right) = ((eye.x - half).max(around.min.x), (eye.x + half).min(around.max.x));
            let hidden = (left..).zip(self.tiles.row(y, left..=right)).filter(|(_, tile)| tile.fog == Fog::Hidden);
            sighted.extend(hidden.map(|(x, _)| Pos::new(x, y)).filter(|&at| self.is_in_sight(eye, at)));
        }
        for at in sighted {
            self.tiles[at].fog = Fog::Seen;
            // A wall that is seen at a slant shows beside its floor.
            let faces = at.sides().into_iter().chain([at]).filter(|&face| self.contains(face) && self.is_sealed(face));
            for face in faces.collect::<SmallVec<[_; 5]>>() {
                self.see_into(face);
            }
        }
        // A wall that is later opened gives a new view, so it never counts as scouted.

        for at in Area::from(eye).grown(SCOUTED).within(self.bounds()).tiles() {
            if self.tiles[at].fog == Fog::Seen && !self.is_sealed(at) && self.is_in_sight(eye, at) {
                self.tiles[at].fog = Fog::Scouted;
            }
        }
    }
}
