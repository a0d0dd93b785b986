//! Finds the buildings on a drawn map, by their pictures.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use crate::defs::{BuildingDef, BuildingKind, Defs, UnitDef};

/// Across and down.
type Offset = (i16, i16);

/// A building that is worth trying where a glyph is met, and where in its picture that glyph is.
struct Candidate {
    kind: BuildingKind,
    first: Offset,
}

/// Takes them off the drawing, and leaves the ground and the units that stood in them. Each comes with its top left.
/// A picture made only of glyphs that mean something else, as a road's is, is never found.
pub fn take_buildings(
    rows: &mut [Vec<char>],
    defs: &Defs,
    has_a_meaning: impl Fn(char) -> bool,
) -> Vec<(BuildingKind, Offset)> {
    let (candidates, ground) = (by_first_glyph(defs, has_a_meaning), defs[defs.world.ground].glyph.0);
    let mut found = Vec::new();
    for y in 0..rows.len() {
        for x in 0..rows[y].len() {
            let corner_of = |it: &Candidate| (it.kind, (x as i16 - it.first.0, y as i16 - it.first.1));
            let mut tries = candidates.get(&rows[y][x]).into_iter().flatten().map(corner_of);
            let Some((kind, corner)) = tries.find(|&(kind, corner)| is_drawn(rows, defs, &defs[kind], corner)) else {
                continue;
            };
            for ((across, down), glyph) in glyphs_of(&defs[kind]) {
                let drawn = &mut rows[(corner.1 + down) as usize][(corner.0 + across) as usize];
                if glyph != ' ' || *drawn == ' ' {
                    *drawn = ground;
                }
            }
            found.push((kind, corner));
        }
    }
    found
}

fn glyphs_of(def: &BuildingDef) -> impl Iterator<Item = (Offset, char)> {
    let (width, height) = def.picture.size();
    (0..height).flat_map(move |y| (0..width).map(move |x| ((x, y), def.picture.glyph(x, y))))
}

/// A blank of the picture may be a space, the ground or a unit.
fn is_drawn(rows: &[Vec<char>], defs: &Defs, def: &BuildingDef, corner: Offset) -> bool {
    let is_blank = |drawn| {
        drawn == ' '
            || drawn == defs[defs.world.ground].glyph.0
            || defs.all::<UnitDef>().any(|it| it.1.glyph.0 == drawn)
    };
    def.is_one_tile()
        || glyphs_of(def).all(|((x, y), wanted)| {
            let drawn = rows.get((corner.1 + y) as usize).and_then(|row| row.get((corner.0 + x) as usize));
            drawn.is_some_and(|&drawn| if wanted == ' ' { is_blank(drawn) } else { drawn == wanted })
        })
}

/// The picture with the most in it comes first, since another may be a part of it.
fn by_first_glyph(defs: &Defs, has_a_meaning: impl Fn(char) -> bool) -> FxHashMap<char, Vec<Candidate>> {
    let marks = |def| Vec::from_iter(glyphs_of(def).filter(|&(_, glyph)| glyph != ' '));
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
