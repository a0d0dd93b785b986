//! Fog, and the line of sight that lifts it.

use bracket_pathfinding::prelude::{Algorithm2D, BaseMap, FieldOfViewAlg, Point};

use super::{Area, Map, Pos};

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
const SCOUTED: i16 = 3;

impl Map {
    pub fn is_seen(&self, at: Pos) -> bool {
        self.fog.get(at).is_some_and(|fog| fog != Fog::Hidden)
    }

    pub fn lift_all_fog(&mut self) {
        self.fog.cells_mut().fill(Fog::Scouted);
    }

    pub fn look_from(&mut self, eye: Pos, range: i32) {
        if self.fog[eye] == Fog::Scouted {
            return;
        }
        let close = Area::from(eye).grown(SCOUTED);
        let centre = Point::new(eye.x, eye.y);
        for point in FieldOfViewAlg::SymmetricShadowcasting.field_of_view_set(centre, range, &Sightlines(self)) {
            let at = Pos::new(point.x as i16, point.y as i16);
            let Some(old) = self.fog.get(at) else { continue };
            // A wall that is later opened gives a new view, so it never counts as scouted.
            let scouted = close.contains(at) && self.rooms.at(at).is_some();
            self.fog[at] = old.max(if scouted { Fog::Scouted } else { Fog::Seen });
        }
    }
}

struct Sightlines<'a>(&'a Map);

impl BaseMap for Sightlines<'_> {
    fn is_opaque(&self, index: usize) -> bool {
        let point = self.index_to_point2d(index);
        self.0.rooms.at(Pos::new(point.x as i16, point.y as i16)).is_none()
    }
}

impl Algorithm2D for Sightlines<'_> {
    fn dimensions(&self) -> Point {
        let (width, height) = self.0.terrain.size();
        Point::new(width, height)
    }
}
