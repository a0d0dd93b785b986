//! A map drawn in text.

use rustc_hash::FxHashMap;

use super::pictures;
use crate::{
    defs::{BuildingKind, Defs, TerrainDef, TerrainId, UnitDef, UnitKind, source::Span},
    sim::map::{Grid, LONGEST_SIDE, Pos},
};

pub struct Drawing {
    pub terrain: Grid<TerrainId>,
    pub contents: Contents,
}

#[derive(Default)]
pub struct Contents {
    pub units: Vec<(UnitKind, Pos)>,
    pub buildings: Vec<(BuildingKind, Pos)>,
}

pub struct Flaw<'a> {
    pub complaint: String,
    /// The row at fault, and the part of it.
    row: &'a str,
    part: Span,
}

impl Flaw<'_> {
    /// Where it is in the file, given where the map is.
    pub fn span_in(&self, file: &str, map: Span) -> Span {
        let mut start = map.start;
        for line in file.get(map.clone()).unwrap_or_default().split_inclusive('\n') {
            if line.trim().trim_matches(['\'', '"']) == self.row {
                let row = start + line.find(self.row).unwrap_or(0);
                return row + self.part.start..row + self.part.end;
            }
            start += line.len();
        }
        map
    }
}

pub fn read<'a>(text: &'a str, defs: &Defs) -> Result<Drawing, Flaw<'a>> {
    let units = defs.all::<UnitDef>().map(|(kind, def)| (def.glyph.0, (defs.world.ground, Some(kind))));
    let terrain = defs.all::<TerrainDef>().map(|(id, def)| (def.glyph.0, (id, None)));
    let mut legend = FxHashMap::default();
    for (glyph, meaning) in terrain.chain(units) {
        legend.entry(glyph).or_insert(meaning);
    }

    let rows: Vec<&str> = text.trim().lines().map(str::trim).collect();
    let width = rows.first().map_or(0, |row| row.chars().count());
    let whole = |complaint| Flaw { complaint, row: "\n", part: 0..0 };
    if width.max(rows.len()) > LONGEST_SIDE as usize {
        return Err(whole(format!("the map is {width} by {}, and the limit is {LONGEST_SIDE} each way", rows.len())));
    }
    if let Some(&row) = rows.iter().find(|row| row.chars().count() != width) {
        let complaint = format!("this row of the map has {} tiles, but the first has {width}", row.chars().count());
        return Err(Flaw { complaint, row, part: 0..row.len() });
    }
    let size = (width as i16, rows.len() as i16);
    if width == 0 {
        return Err(whole("the map is empty".into()));
    }
    let mut glyphs: Vec<Vec<char>> = rows.iter().map(|row| row.chars().collect()).collect();
    let buildings = pictures::take_buildings(&mut glyphs, defs, |glyph| legend.contains_key(&glyph));
    let buildings = buildings.into_iter().map(|(kind, (x, y))| (kind, Pos::new(x, y))).collect();

    let (mut terrain, mut units) = (Grid::filled(size, defs.world.ground), Vec::new());
    for (y, &row) in rows.iter().enumerate() {
        for (x, (offset, glyph)) in row.char_indices().enumerate() {
            let at = Pos::new(x as i16, y as i16);
            let Some(&(land, unit)) = legend.get(&glyphs[y][x]) else {
                let complaint = format!(
                    "{glyph:?} at [{x}, {y}] is not the glyph of any terrain or unit, nor part of a whole building"
                );
                return Err(Flaw { complaint, row, part: offset..offset + glyph.len_utf8() });
            };
            terrain[at] = land;
            units.extend(unit.map(|kind| (kind, at)));
        }
    }
    Ok(Drawing { terrain, contents: Contents { units, buildings } })
}
