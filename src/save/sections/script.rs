//! The section `script`: a scenario's commands that are still to come.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{
    Word,
    goods::StoreRules,
    loader::{Loader, Name, id},
};
use crate::{
    defs::{Defs, GearSlot, Id, Kind, Text},
    sim::{
        Command,
        core::{Tick, WorkPriority, ZoneId},
        map::{Area, Pos},
        orders::{giving::Request, record::OrderId},
        people::gear::Wanted,
    },
};

/// Each command uses the fields that mean something to it.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Scripted {
    tick: u64,
    #[serde(rename = "do")]
    verb: Cow<'static, str>,
    area: Option<(Pos, Pos)>,
    at: Option<Pos>,
    /// The name of a definition, a day state or a kind of order.
    kind: Option<Text>,
    store: Option<StoreRules>,
    /// A count, a level, an hour, or the number of a zone or an order.
    number: Option<u64>,
    units: Vec<u64>,
    unit_name: Option<String>,
    anyway: bool,
    slot: Option<Word<GearSlot>>,
}

impl Scripted {
    pub fn of(defs: &Defs, tick: Tick, command: &Command) -> Self {
        let word = |verb: &'static str| Self { tick: tick.0, verb: verb.into(), ..Self::default() };
        let over = |verb, area: Area| Self { area: Some((area.min, area.max)), ..word(verb) };
        let at = |verb, at| Self { at: Some(at), ..word(verb) };
        let named = |name: &str| Text::new(name).ok();
        match *command {
            Command::Gather(area) => over("gather", area),
            Command::Cancel(area) => over("cancel", area),
            Command::Zone { area, ref store, into } => {
                Self { store: Some(StoreRules::of(store)), number: into.map(|it| it.0.into()), ..over("zone", area) }
            }
            Command::Unzone(area) => over("unzone", area),
            Command::Build(kind, area) => Self { kind: named(defs.key(kind)), ..over("build", area) },
            Command::Room(area) => over("room", area),
            Command::Copy(area, onto) => Self { at: Some(onto), ..over("copy", area) },
            Command::Layout(layout, tile) => Self { kind: named(defs.key(layout)), ..at("layout", tile) },
            Command::Vent(tile) => at("vent", tile),
            Command::Demolish(area) => over("demolish", area),
            Command::Urgent(area, true) => over("urgent", area),
            Command::Urgent(area, false) => over("routine", area),
            Command::SetStore(tile, ref store) => Self { store: Some(StoreRules::of(store)), ..at("store", tile) },
            Command::StaffLimit(tile, limit) => Self { number: Some(limit.into()), ..at("staff", tile) },
            Command::Trade(tile, recipe) => Self { kind: named(defs.key(recipe)), ..at("trade", tile) },
            Command::Research(project) => Self { kind: project.and_then(|it| named(defs.key(it))), ..word("research") },
            Command::Queue(project, is_queued) => {
                Self { kind: named(defs.key(project)), ..word(if is_queued { "queue" } else { "unqueue" }) }
            }
            Command::Event(event, at) => Self { kind: named(defs.key(event)), at, ..word("event") },
            Command::Target(item, count) => {
                Self { kind: named(defs.key(item)), number: Some(count.into()), ..word("target") }
            }
            Command::Priority(unit, work, priority) => Self {
                units: vec![id(unit)],
                kind: named(defs.key(work)),
                number: Some(priority.level().into()),
                ..word("priority")
            },
            Command::Paint(ref units, hour, ref state) => Self {
                units: units.iter().copied().map(id).collect(),
                kind: state.as_deref().and_then(named),
                number: Some(hour.into()),
                ..word("paint")
            },
            Command::TimeOff(unit, is_off) => {
                Self { units: vec![id(unit)], ..word(if is_off { "time_off" } else { "call_back" }) }
            }
            Command::Wear(unit, slot, wanted) => Self {
                units: vec![id(unit)],
                slot: Some(Word(slot)),
                kind: if let Wanted::Only(item) = wanted { named(defs.key(item)) } else { None },
                ..word(if wanted == Wanted::Nothing { "take_off" } else { "wear" })
            },
            Command::Dismiss(unit, true) => Self { units: vec![id(unit)], ..word("dismiss") },
            Command::Dismiss(unit, false) => Self { units: vec![id(unit)], ..word("retain") },
            Command::Order(Request { ref kind, at: tile, ref unit, anyway }) => {
                Self { kind: named(kind), unit_name: unit.clone(), anyway, ..at("order", tile) }
            }
            Command::CancelOrder(order) => Self { number: Some(order.0.into()), ..word("cancel_order") },
            Command::Steer(true) => word("steer"),
            Command::Steer(false) => word("release"),
            Command::Walk(to) => at("walk", to),
        }
    }

    pub fn restore(self, loader: &mut Loader) -> Option<(Tick, Command)> {
        let area = self.area.map(|(a, b)| Area::between(a, b));
        let store = self.store.as_ref().map(|store| store.restore(loader));
        let units: Vec<_> = self.units.iter().map(|&id| loader.handle(id)).collect();
        let word = self.kind.as_ref().map(Text::to_string);
        let command = match &*self.verb {
            "gather" => Command::Gather(area?),
            "cancel" => Command::Cancel(area?),
            "zone" => Command::Zone { area: area?, store: store?, into: self.number().map(ZoneId) },
            "unzone" => Command::Unzone(area?),
            "build" => Command::Build(self.definition(loader)?, area?),
            "room" => Command::Room(area?),
            "copy" => Command::Copy(area?, self.at?),
            "layout" => Command::Layout(self.definition(loader)?, self.at?),
            "vent" => Command::Vent(self.at?),
            "demolish" => Command::Demolish(area?),
            "urgent" => Command::Urgent(area?, true),
            "routine" => Command::Urgent(area?, false),
            "store" => Command::SetStore(self.at?, store?),
            "staff" => Command::StaffLimit(self.at?, self.number()?),
            "trade" => Command::Trade(self.at?, self.definition(loader)?),
            "queue" => Command::Queue(self.definition(loader)?, true),
            "unqueue" => Command::Queue(self.definition(loader)?, false),
            "research" if self.kind.is_none() => Command::Research(None),
            "research" => Command::Research(Some(self.definition(loader)?)),
            "event" => Command::Event(self.definition(loader)?, self.at),
            "target" => Command::Target(self.definition(loader)?, self.number()?),
            "priority" => {
                Command::Priority(*units.first()?, self.definition(loader)?, WorkPriority::new(self.number()?))
            }
            "paint" => Command::Paint(units, self.number()?, word),
            "time_off" => Command::TimeOff(*units.first()?, true),
            "call_back" => Command::TimeOff(*units.first()?, false),
            "wear" if self.kind.is_none() => Command::Wear(*units.first()?, self.slot?.0, Wanted::Best),
            "wear" => Command::Wear(*units.first()?, self.slot?.0, Wanted::Only(self.definition(loader)?)),
            "take_off" => Command::Wear(*units.first()?, self.slot?.0, Wanted::Nothing),
            "dismiss" => Command::Dismiss(*units.first()?, true),
            "retain" => Command::Dismiss(*units.first()?, false),
            "order" => Command::Order(Request { kind: word?, at: self.at?, unit: self.unit_name, anyway: self.anyway }),
            "cancel_order" => Command::CancelOrder(OrderId(self.number()?)),
            "steer" => Command::Steer(true),
            "release" => Command::Steer(false),
            "walk" => Command::Walk(self.at?),
            _ => return None,
        };
        Some((Tick(self.tick), command))
    }

    fn number<N: TryFrom<u64>>(&self) -> Option<N> {
        self.number?.try_into().ok()
    }

    fn definition<T: Kind>(&self, loader: &mut Loader) -> Option<Id<T>> {
        let name: &str = self.kind.as_ref()?;
        let name = loader.defs.find(name).map_or_else(|_| Name::Gone(name.into()), Name::Known);
        loader.keep("a scenario's command about", &name)
    }
}
