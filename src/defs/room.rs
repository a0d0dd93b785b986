//! What a room can be for, and whole rooms that are planned at once.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    Defs,
    building::BuildingKind,
    names::Id,
    need::ThoughtId,
    values::{Text, Within},
};

pub type RoomKind = Id<RoomDef>;
pub type LayoutId = Id<LayoutDef>;

/// A role. A room takes it from the `room` of the buildings in it.
#[derive(Debug, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RoomDef {
    pub name: Text,
    /// Productivity, in percent, that a perfect one adds to work at its buildings.
    #[serde(default, with = "Within::<0, 1000>")]
    pub speeds: i32,
    /// What sleeping or eating in it leaves in mind, if it is decent.
    pub decent: Option<ThoughtId>,
    /// The same, if it is fine.
    pub fine: Option<ThoughtId>,
    /// The same, if there is noise in it or next door. With this, noise also lowers its quality.
    pub noisy: Option<ThoughtId>,
    /// The role that it has instead with more beds than `[rules]` call private.
    pub crowded: Option<RoomKind>,
    /// It is the role of a room whose buildings have several.
    #[serde(default)]
    pub mixed: bool,
    /// It is the role of a room that has no other, and a storage zone.
    #[serde(default)]
    pub stores: bool,
}

#[derive(Debug, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LayoutDef {
    pub name: Text,
    pub about: Text,
    /// The NEXT line and the steward plan this whenever they want one of these.
    #[serde(rename = "for")]
    pub made_for: Option<BuildingKind>,
    /// Each glyph of the `legend` is the top left of a building, and `.` is nothing.
    pub map: String,
    /// For each glyph, a kind of building. Pictures play no part, so a mod can change those freely.
    pub legend: BTreeMap<String, BuildingKind>,
}

/// A layout as it has been read.
#[derive(Debug, Default)]
pub struct Layout {
    pub size: (i16, i16),
    /// Each with its top left.
    pub buildings: Vec<(BuildingKind, (i16, i16))>,
}

impl LayoutDef {
    const LARGEST: usize = 40;

    pub(super) fn read(&self, defs: &Defs) -> Result<Layout, String> {
        let rows: Vec<Vec<char>> = self.map.trim().lines().map(|row| row.trim().chars().collect()).collect();
        let width = rows.first().map_or(0, Vec::len);
        if width == 0 || width.max(rows.len()) > Self::LARGEST || rows.iter().any(|row| row.len() != width) {
            return Err(format!(
                "a layout's rows must be equally long, and it is 1 to {} tiles each way",
                Self::LARGEST
            ));
        }
        let (mut buildings, mut taken) = (Vec::new(), BTreeSet::new());
        for (y, row) in (0..).zip(rows.iter()) {
            for (x, glyph) in (0..).zip(row).filter(|(_, glyph)| **glyph != '.') {
                let &kind =
                    self.legend.get(&glyph.to_string()).ok_or_else(|| format!("{glyph:?} is not in its `legend`"))?;
                let (across, down) = defs[kind].picture.size();
                let tiles: Vec<_> = (x..x + across).flat_map(|x| (y..y + down).map(move |y| (x, y))).collect();
                // A building that a mod has enlarged pushes out what it covers.
                if tiles.iter().all(|tile| !taken.contains(tile)) {
                    taken.extend(tiles);
                    buildings.push((kind, (x, y)));
                }
            }
        }
        if let Some(kind) = self.made_for.filter(|&kind| self.legend.values().all(|&part| part != kind)) {
            return Err(format!("it is `for` a {}, and holds none", defs.key(kind)));
        }
        Ok(Layout { size: (width as i16, rows.len() as i16), buildings })
    }
}
