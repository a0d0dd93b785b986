//! Deals out colonists' names, none of them twice.

use crate::{
    defs::{Defs, Text},
    sim::core::World,
};

pub struct NameList {
    dealt: usize,
    first: usize,
    taken: rustc_hash::FxHashSet<String>,
}

impl NameList {
    pub fn new(world: &mut World) -> Self {
        let first = world.colony.dice.below(world.defs.world.colonist_names.len() as u32) as usize;
        let taken = world.crew().roster.iter().map(|&id| world.unit(id).name.to_string()).collect();
        Self { dealt: 0, first, taken }
    }

    pub fn reserve(&mut self, name: &str) -> bool {
        self.taken.insert(name.into())
    }

    pub fn next(&mut self, defs: &Defs) -> Text {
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
