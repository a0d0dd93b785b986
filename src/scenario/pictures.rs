//! Finds the buildings on a drawn map, by their pictures.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use crate::{
    defs::{BuildingDef, BuildingKind, Defs, UnitDef},
    sim::map::{Area, Grid, Pos},
};

/// A building that is worth trying where a glyph is met, and where in its picture that glyph is.
struct Candidate {
    kind: BuildingKind,
    first: Pos,
}

/// Takes them off the drawing, and leaves `ground` and the units that stood in them.
/// A picture made only of glyphs that mean something else, as a road's is, is never found.
pub fn take_buildings(
    glyphs: &mut Grid<char>,
    defs: &Defs,
    has_a_meaning: impl Fn(char) -> bool,
) -> Vec<(BuildingKind, Pos)> {
    let (candidates, ground) = (by_first_glyph(defs, has_a_meaning), defs[defs.world.ground].glyph.0);
    let is_a_unit = |glyph| defs.all::<UnitDef>().any(|(_, def)| def.glyph.0 == glyph);
    let mut found = Vec::new();
    for at in glyphs.bounds().tiles() {
        for candidate in candidates.get(&glyphs[at]).into_iter().flatten() {
            let def = &defs[candidate.kind];
            let area = Area::sized(at.offset(-candidate.first.x, -candidate.first.y), def.picture.size());
            let wanted = |tile: Pos| def.picture.glyph(tile.x - area.min.x, tile.y - area.min.y);
            let matches = |tile: Pos| match (wanted(tile), glyphs.get(tile)) {
                (_, None) => false,
                (' ', Some(drawn)) => drawn == ' ' || drawn == ground || is_a_unit(drawn),
                (wanted, Some(drawn)) => drawn == wanted,
            };
            if def.is_one_tile() || area.tiles().all(matches) {
                for tile in area.tiles() {
                    if wanted(tile) != ' ' || glyphs[tile] == ' ' {
                        glyphs[tile] = ground;
                    }
                }
                found.push((candidate.kind, area.min));
                break;
            }
        }
    }
    found
}

/// The picture with the most in it comes first, since another may be a part of it.
fn by_first_glyph(defs: &Defs, has_a_meaning: impl Fn(char) -> bool) -> FxHashMap<char, Vec<Candidate>> {
    let marks = |def: &BuildingDef| {
        let tiles = Area::sized(Pos::default(), def.picture.size()).tiles();
        Vec::from_iter(tiles.map(|at| (at, def.picture.glyph(at.x, at.y))).filter(|&(_, glyph)| glyph != ' '))
    };
    let mut kinds: Vec<_> = defs.all::<BuildingDef>().map(|(kind, def)| (kind, marks(def))).collect();
    kinds.retain(|(_, marks)| marks.iter().any(|&(_, glyph)| !has_a_meaning(glyph)));
    kinds.sort_by_key(|(_, marks)| Reverse(marks.len()));
    let mut candidates: FxHashMap<char, Vec<Candidate>> = FxHashMap::default();
    for (kind, marks) in kinds {
        let (first, glyph) = marks[0];
        let others = ['-', '|'].into_iter().filter(|&other| defs[kind].joins_up() && !has_a_meaning(other));
        for glyph in others.chain([glyph]) {
            candidates.entry(glyph).or_default().push(Candidate { kind, first });
        }
    }
    candidates
}
