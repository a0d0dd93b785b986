//! Deals out colonists' names, none of them twice.

use std::collections::BTreeMap;

use crate::{
    defs::{Defs, Faction, Text, UnitKind},
    sim::core::World,
};

pub struct NameList {
    dealt: usize,
    first: usize,
    /// The last number given to each type whose units have no names of their own.
    numbers: BTreeMap<UnitKind, usize>,
    taken: rustc_hash::FxHashSet<String>,
}

impl NameList {
    pub fn new(world: &mut World) -> Self {
        let first = world.colony.dice.below(world.defs.world.colonist_names.len() as u32) as usize;
        let taken = world.crew().roster.iter().map(|&id| world.unit(id).name.to_string()).collect();
        Self { dealt: 0, first, numbers: BTreeMap::new(), taken }
    }

    pub fn reserve(&mut self, name: &str) -> bool {
        self.taken.insert(name.into())
    }

    /// A colonist's, or else its type's: in the crew, with a number.
    pub fn next(&mut self, defs: &Defs, kind: UnitKind) -> Text {
        if defs[kind].is_named() {
            return self.next_colonist(defs);
        } else if defs[kind].faction() != Faction::Crew {
            return defs[kind].name.clone();
        }
        loop {
            let number = self.numbers.entry(kind).or_default();
            *number += 1;
            let name = defs[kind].name.numbered(*number);
            if self.reserve(&name) {
                return name;
            }
        }
    }

    fn next_colonist(&mut self, defs: &Defs) -> Text {
        let list = &defs.world.colonist_names;
        loop {
            let (round, name) = (self.dealt / list.len(), &list[(self.first + self.dealt) % list.len()]);
            let name = if round == 0 { name.clone() } else { name.numbered(round + 1) };
            self.dealt += 1;
            if self.reserve(&name) {
                return name;
            }
        }
    }
}
