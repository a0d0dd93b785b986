//! Fog, the line of sight that lifts it, and lines of fire.

use bracket_pathfinding::prelude::{Algorithm2D, BaseMap, LineAlg, Point, field_of_view_set, line2d};

use super::{Area, Distance, Map, Pos};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fog {
    Hidden,
    Seen,
    /// Someone has looked around from here or close by, so doing it again would show nothing new.
    Scouted,
}

impl Fog {
    pub const ALL: [Self; 3] = [Self::Hidden, Self::Seen, Self::Scouted];
}

/// How far from a lookout a tile counts as scouted.
const SCOUTED: i16 = 5;

const DEPTH: i16 = 2;

impl Map {
    pub fn is_seen(&self, at: Pos) -> bool {
        self.fog.get(at).is_some_and(|fog| fog != Fog::Hidden)
    }

    pub fn lift_all_fog(&mut self) {
        self.fog.cells_mut().fill(Fog::Scouted);
    }

    /// A cliff shows some depth behind its face, so that it reads as a mass and its ore can be found.
    fn see_into(&mut self, face: Pos) {
        for at in Area::from(face).grown(DEPTH).within(self.bounds()).tiles() {
            if self.fog[at] == Fog::Hidden && self.is_sealed(at) {
                self.fog[at] = Fog::Seen;
            }
        }
    }

    /// The tiles that a shot passes between two others. It is the same either way round.
    pub fn line_of_fire(&self, a: Pos, b: Pos) -> impl Iterator<Item = Pos> + use<> {
        let [from, to] = [a.min(b), a.max(b)].map(|at| Point::new(at.x, at.y));
        let line = line2d(LineAlg::Bresenham, from, to).into_iter();
        line.map(|point| Pos::new(point.x as i16, point.y as i16)).filter(move |&at| at != a && at != b)
    }

    pub fn can_hit(&self, from: Pos, to: Pos, range: Distance) -> bool {
        from.distance(to) <= range && self.line_of_fire(from, to).all(|at| !self.is_sealed(at))
    }

    /// A tile that blocked the view has been opened.
    pub fn break_through(&mut self, at: Pos, range: i32) {
        Area::from(at).grown(1).within(self.bounds()).tiles().for_each(|face| self.see_into(face));
        self.glance_from(at, range);
    }

    /// For every step that anyone takes, and so nearly always nothing.
    #[inline]
    pub fn glance_from(&mut self, eye: Pos, range: i32) {
        if self.fog[eye] != Fog::Scouted {
            self.scout(eye, range);
        }
    }

    fn scout(&mut self, eye: Pos, range: i32) {
        let around = Area::from(eye).grown(range as i16).within(self.bounds());
        let hidden_in_row = |y: i16| {
            let half = (range.pow(2) - i32::from(y - eye.y).pow(2)).isqrt() as i16;
            let (left, right) = ((eye.x - half).max(around.min.x), (eye.x + half).min(around.max.x));
            let row = self.fog.row(y, left..=right);
            let row = if row.iter().fold(false, |any, &fog| any | (fog == Fog::Hidden)) { row } else { &[] };
            let hidden = (left..).zip(row).filter(|(_, fog)| **fog == Fog::Hidden).map(move |(x, _)| Pos::new(x, y));
            hidden.filter(|&at| !self.is_sealed(at))
        };
        if (around.min.y..=around.max.y).flat_map(hidden_in_row).next().is_some() {
            return self.look_from(eye, range);
        }
        for at in Area::from(eye).grown(SCOUTED).within(self.bounds()).tiles() {
            if !self.is_sealed(at) {
                self.fog[at] = Fog::Scouted;
            }
        }
    }

    pub fn look_from(&mut self, eye: Pos, range: i32) {
        if self.fog[eye] == Fog::Scouted {
            return;
        }
        let close = Area::from(eye).grown(SCOUTED);
        let centre = Point::new(eye.x, eye.y);
        for point in field_of_view_set(centre, range, &Sightlines(self)) {
            let at = Pos::new(point.x as i16, point.y as i16);
            let Some(old) = self.fog.get(at) else { continue };
            // A wall that is later opened gives a new view, so it never counts as scouted.
            let is_solid = self.is_sealed(at);
            let scouted = close.contains(at) && !is_solid;
            if is_solid {
                self.see_into(at);
            }
            self.fog[at] = old.max(if scouted { Fog::Scouted } else { Fog::Seen });
        }
    }
}

struct Sightlines<'a>(&'a Map);

impl BaseMap for Sightlines<'_> {
    fn is_opaque(&self, index: usize) -> bool {
        let point = self.index_to_point2d(index);
        self.0.is_sealed(Pos::new(point.x as i16, point.y as i16))
    }
}

impl Algorithm2D for Sightlines<'_> {
    fn dimensions(&self) -> Point {
        let (width, height) = self.0.terrain.size();
        Point::new(width, height)
    }
}
