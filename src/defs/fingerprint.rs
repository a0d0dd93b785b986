//! What the simulation reads of the definitions, as one number.
//!
//! A colony is planned afresh when that number changes. Words, glyphs and colours are left out of it, so that changing
//! them cannot change a colony's future.

use std::hash::{Hash, Hasher};

use super::{
    Amounts, Color, Glyph, Percents, Shown, Tale, TerrainDef, Text, ThemeDef, UnitColor, building::Picture, unit::Memo,
};

impl Hash for Text {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl Hash for Glyph {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl Hash for Color {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl<T> Hash for Memo<T> {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

/// A picture gives the footprint, and people stand in its blanks.
impl Hash for Picture {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.size().hash(state);
        for glyph in self.rows().iter().flatten() {
            (glyph.0 == ' ').hash(state);
        }
    }
}

impl Hash for TerrainDef {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Self { name: _, glyph: _, color: _, ground: _, sparse: _, walk, floor, solid, gather, grows } = self;
        (walk, floor, solid, gather, grows).hash(state);
    }
}

/// An amount of 0 is the same as none.
impl<T> Hash for Amounts<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.iter().collect::<Vec<_>>().hash(state);
    }
}

impl<T> Hash for Percents<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.iter().collect::<Vec<_>>().hash(state);
    }
}

impl<T> Hash for Shown<T> {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl Hash for UnitColor {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl Hash for ThemeDef {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

/// Whether a thing is told of at all decides what there is to carve.
impl Hash for Tale {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.is_empty().hash(state);
    }
}
