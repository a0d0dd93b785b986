//! Finds the effects of any kind of definition, and its names.

use super::{
    ActivityDef, AilmentDef, BuildingDef, Cause, Defs, Effect, EventDef, ItemDef, Kind, ProjectDef, RecipeDef,
    TraitDef, UnitDef,
};

impl Defs {
    /// Every definition that may have effects.
    pub fn causes(&self) -> impl Iterator<Item = Cause> + use<> {
        let passing =
            self.ids().map(Cause::Event).chain(self.ids().map(Cause::Item)).chain(self.ids().map(Cause::Recipe));
        let lasting = self.ids().map(Cause::Project).chain(self.ids().map(Cause::Building));
        passing
            .chain(lasting)
            .chain(self.ids().map(Cause::Trait))
            .chain(self.ids().map(Cause::Unit))
            .chain(self.ids().map(Cause::Ailment))
            .chain(self.ids().map(Cause::Activity))
    }

    pub fn effects(&self, cause: Cause) -> &[Effect] {
        match cause {
            Cause::Event(id) => &self[id].effects,
            Cause::Item(id) => &self[id].effects,
            Cause::Recipe(id) => &self[id].effects,
            Cause::Project(id) => &self[id].effects,
            Cause::Building(id) => &self[id].effects,
            Cause::Trait(id) => &self[id].effects,
            Cause::Unit(id) => &self[id].effects,
            Cause::Ailment(id) => &self[id].effects,
            Cause::Activity(id) => &self[id].effects,
        }
    }

    /// As the player knows it.
    pub fn name_of(&self, cause: Cause) -> &str {
        match cause {
            Cause::Event(id) => &self[id].name,
            Cause::Item(id) => self[id].one.as_ref().unwrap_or(&self[id].name),
            Cause::Recipe(id) => &self[id].doing,
            Cause::Project(id) => &self[id].name,
            Cause::Building(id) => &self[id].name,
            Cause::Trait(id) => &self[id].name,
            Cause::Unit(id) => &self[id].name,
            Cause::Ailment(id) => &self[id].name,
            Cause::Activity(id) => &self[id].doing,
        }
    }

    pub fn cause_at(&self, table: &str, name: &str) -> Option<Cause> {
        match table {
            EventDef::TABLE => self.names.id(name).map(Cause::Event),
            ItemDef::TABLE => self.names.id(name).map(Cause::Item),
            RecipeDef::TABLE => self.names.id(name).map(Cause::Recipe),
            ProjectDef::TABLE => self.names.id(name).map(Cause::Project),
            BuildingDef::TABLE => self.names.id(name).map(Cause::Building),
            TraitDef::TABLE => self.names.id(name).map(Cause::Trait),
            UnitDef::TABLE => self.names.id(name).map(Cause::Unit),
            AilmentDef::TABLE => self.names.id(name).map(Cause::Ailment),
            ActivityDef::TABLE => self.names.id(name).map(Cause::Activity),
            _ => None,
        }
    }

    /// As files know it: its table, and its name there.
    pub fn path_of(&self, cause: Cause) -> [&str; 2] {
        match cause {
            Cause::Event(id) => self.path(id),
            Cause::Item(id) => self.path(id),
            Cause::Recipe(id) => self.path(id),
            Cause::Project(id) => self.path(id),
            Cause::Building(id) => self.path(id),
            Cause::Trait(id) => self.path(id),
            Cause::Unit(id) => self.path(id),
            Cause::Ailment(id) => self.path(id),
            Cause::Activity(id) => self.path(id),
        }
    }
}
