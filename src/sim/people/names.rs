//! Deals out the crew's names, none of them twice.

use rustc_hash::FxHashSet;

use crate::{
    defs::{Faction, Text, UnitKind},
    sim::core::World,
};

pub struct NameList {
    dealt: usize,
    first: usize,
    /// For units that are not in the crew yet.
    reserved: FxHashSet<String>,
}

impl NameList {
    pub fn new(world: &mut World) -> Self {
        let length = world.defs.world.colonist_names.len();
        let first = world.colony.dice.below(length as u32) as usize;
        // In a large crew, the earlier rounds of the list are taken, and it would be slow to try them all.
        Self {
            dealt: world.count_crew(|_, def| def.is_named()) / length * length,
            first,
            reserved: FxHashSet::default(),
        }
    }

    /// Returns whether it was free.
    pub fn reserve(&mut self, world: &World, name: &str) -> bool {
        world.crew().called(name).is_none() && self.reserved.insert(name.into())
    }

    /// A colonist's, or else its type's: in the crew, with a number.
    pub fn next(&mut self, world: &World, kind: UnitKind) -> Text {
        let def = &world.defs[kind];
        if def.faction() != Faction::Crew {
            return def.name.clone();
        }
        let mut number = world.crew().count(kind);
        loop {
            number += 1;
            let name = if def.is_named() { self.next_in_the_list(world) } else { def.name.numbered(number) };
            if self.reserve(world, &name) {
                return name;
            }
        }
    }

    fn next_in_the_list(&mut self, world: &World) -> Text {
        let list = &world.defs.world.colonist_names;
        let (round, name) = (self.dealt / list.len(), &list[(self.first + self.dealt) % list.len()]);
        self.dealt += 1;
        if round == 0 { name.clone() } else { name.numbered(round + 1) }
    }
}
