//! A scenario's `[[command]]` entries.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::Deserialize;

use super::spot::{Mistake, Spot};
use crate::{
    defs::{Amounts, Id, ItemId, Kind, Text, TickCount, UnitDef, Within, WorkId, unknown},
    sim::{
        Command,
        core::{Priority, Store, Tick, UnitId, WorkPriority, World},
        map::Area,
        orders::{
            giving::Request,
            kinds::{self, ORDER_KINDS},
        },
        people::gear::{self, Wanted},
    },
};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Line {
    #[serde(default)]
    pub tick: TickCount,
    /// For `haulstead test`, which fails unless it is.
    #[serde(default)]
    pub refused: bool,
    #[serde(rename = "do")]
    verb: Verb,
    at: Option<Spot>,
    to: Option<Spot>,
    onto: Option<Spot>,
    kind: Option<String>,
    accepts: Option<BTreeSet<ItemId>>,
    keeps: Option<Amounts>,
    priority: Option<Within<0, 5>>,
    unit: Option<Text>,
    work: Option<WorkId>,
    item: Option<ItemId>,
    count: Option<Within<0, 1_000_000>>,
    hour: Option<Within<0, 23>>,
    state: Option<String>,
    anyway: Option<bool>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Verb {
    Gather,
    Cancel,
    Zone,
    Unzone,
    Build,
    Room,
    Copy,
    Demolish,
    Urgent,
    Routine,
    Store,
    Staff,
    Target,
    Priority,
    Paint,
    Dismiss,
    TimeOff,
    Wear,
    TakeOff,
    Order,
    Steer,
    Release,
    Walk,
    Trade,
    Research,
    Queue,
    Layout,
    Vent,
    Event,
}

impl Verb {
    /// The fields that mean something to it, besides `tick`.
    fn fields(self) -> &'static [&'static str] {
        match self {
            Self::Gather | Self::Cancel | Self::Unzone | Self::Room | Self::Demolish | Self::Urgent | Self::Routine => {
                &["at", "to"]
            }
            Self::Zone => &["at", "to", "accepts", "priority", "keeps"],
            Self::Build => &["at", "to", "kind"],
            Self::Copy => &["at", "to", "onto"],
            Self::Store => &["at", "accepts", "priority", "keeps"],
            Self::Staff => &["at", "count"],
            Self::Target => &["item", "count"],
            Self::Priority => &["unit", "work", "priority"],
            Self::Paint => &["unit", "hour", "state"],
            Self::Dismiss | Self::TimeOff => &["unit"],
            Self::Wear | Self::TakeOff => &["unit", "item"],
            Self::Order => &["at", "kind", "unit", "anyway"],
            Self::Steer | Self::Release => &[],
            Self::Walk | Self::Vent => &["at"],
            Self::Trade | Self::Event | Self::Layout => &["at", "kind"],
            Self::Research | Self::Queue => &["kind"],
        }
    }
}

impl Line {
    fn given(&self) -> impl Iterator<Item = &'static str> {
        let fields = [
            ("at", self.at.is_some()),
            ("to", self.to.is_some()),
            ("onto", self.onto.is_some()),
            ("anyway", self.anyway.is_some()),
            ("kind", self.kind.is_some()),
            ("accepts", self.accepts.is_some()),
            ("keeps", self.keeps.is_some()),
            ("priority", self.priority.is_some()),
            ("unit", self.unit.is_some()),
            ("work", self.work.is_some()),
            ("item", self.item.is_some()),
            ("count", self.count.is_some()),
            ("hour", self.hour.is_some()),
            ("state", self.state.is_some()),
        ];
        fields.into_iter().filter(|field| field.1).map(|field| field.0)
    }

    fn area(&self, world: &World) -> Result<Area, Mistake> {
        let at = needs("at", self.at)?.on(world, "at")?;
        Ok(Area::between(at, self.to.map_or(Ok(at), |to| to.on(world, "to"))?))
    }

    fn kind<T: Kind>(&self, world: &World) -> Result<Id<T>, Mistake> {
        world.defs.find(needs("kind", self.kind.as_ref())?).map_err(|said| Mistake("kind", said))
    }

    fn store(&self) -> Result<Store, Mistake> {
        let priority = match self.priority {
            Some(Within(0)) => return Err(Mistake("priority", "a store's priority is 1 to 5".into())),
            given => given.map_or(Priority::NORMAL, |level| Priority::new(level.0)),
        };
        Ok(Store { priority, only: self.accepts.clone(), keeps: self.keeps.iter().flat_map(Amounts::iter).collect() })
    }

    fn unit(&self, world: &World) -> Result<UnitId, Mistake> {
        let (name, roster) = (needs("unit", self.unit.as_ref())?, &world.crew().roster);
        let names = || roster.iter().take(50).map(|&id| world.unit(id).name.to_string()).collect::<Vec<_>>();
        world.crew().called(name).ok_or_else(|| Mistake("unit", unknown("unit", name, &names())))
    }
}

fn needs<T>(field: &'static str, value: Option<T>) -> Result<T, Mistake> {
    value.ok_or_else(|| Mistake("do", format!("this command needs `{field}`")))
}

pub fn command(world: &World, line: &Line) -> Result<(Tick, Command), Mistake> {
    let fields = line.verb.fields();
    if let Some(extra) = line.given().find(|field| !fields.contains(field)) {
        return Err(Mistake(
            extra,
            format!("`{extra}` means nothing to this command, which takes {}", [&["tick"], fields].concat().join(", ")),
        ));
    }
    let count = || needs("count", line.count).map(|count| count.0 as u32);
    let command = match line.verb {
        Verb::Gather => Command::Gather(line.area(world)?),
        Verb::Cancel => Command::Cancel(line.area(world)?),
        Verb::Zone => Command::Zone { area: line.area(world)?, store: line.store()?, into: None },
        Verb::Unzone => Command::Unzone(line.area(world)?),
        Verb::Build => Command::Build(line.kind(world)?, line.area(world)?),
        Verb::Trade => Command::Trade(line.area(world)?.min, line.kind(world)?),
        Verb::Research => Command::Research(Some(line.kind(world)?)),
        Verb::Queue => Command::Queue(line.kind(world)?, true),
        Verb::Event => Command::Event(line.kind(world)?, line.at.map(|at| at.on(world, "at")).transpose()?),
        Verb::Layout => Command::Layout(line.kind(world)?, line.area(world)?.min),
        Verb::Vent => Command::Vent(line.area(world)?.min),
        Verb::Room => Command::Room(line.area(world)?),
        Verb::Copy => Command::Copy(line.area(world)?, needs("onto", line.onto)?.on(world, "onto")?),
        Verb::Demolish => Command::Demolish(line.area(world)?),
        Verb::Urgent => Command::Urgent(line.area(world)?, true),
        Verb::Routine => Command::Urgent(line.area(world)?, false),
        Verb::Store => Command::SetStore(line.area(world)?.min, line.store()?),
        Verb::Staff => Command::StaffLimit(line.area(world)?.min, count()?.try_into().unwrap_or(u8::MAX)),
        Verb::Target => Command::Target(needs("item", line.item)?, count()?),
        Verb::Paint => {
            let units = if line.unit.is_some() { vec![line.unit(world)?] } else { world.crew().roster.clone() };
            let states: BTreeSet<_> = world.defs.all::<UnitDef>().flat_map(|(_, def)| def.day.keys()).collect();
            if let Some(state) = line.state.as_ref().filter(|state| !states.contains(state)) {
                return Err(Mistake("state", unknown("day state", state, &Vec::from_iter(states))));
            }
            Command::Paint(units, needs("hour", line.hour)?.0 as u8, line.state.clone())
        }
        Verb::Order => {
            let (kind, keys) = (needs("kind", line.kind.clone())?, ORDER_KINDS.iter().map(|kind| kind.key()));
            kinds::named(&kind).ok_or_else(|| Mistake("kind", unknown("order", &kind, &Vec::from_iter(keys))))?;
            let (unit, anyway) = (line.unit.as_ref().map(Text::to_string), line.anyway == Some(true));
            Command::Order(Request { kind, at: line.area(world)?.min, unit, anyway })
        }
        Verb::Steer => Command::Steer(true),
        Verb::Release => Command::Steer(false),
        Verb::Walk => Command::Walk(line.area(world)?.min),
        Verb::TimeOff => Command::TimeOff(line.unit(world)?, true),
        Verb::Wear | Verb::TakeOff => {
            let item = needs("item", line.item)?;
            let slot = gear::slot_of(world, item)
                .ok_or_else(|| Mistake("item", format!("{} is not gear", world.defs.key(item))))?;
            Command::Wear(
                line.unit(world)?,
                slot,
                if matches!(line.verb, Verb::Wear) { Wanted::Only(item) } else { Wanted::Nothing },
            )
        }
        Verb::Dismiss => Command::Dismiss(line.unit(world)?, true),
        Verb::Priority => match needs("priority", line.priority)? {
            Within(5) => return Err(Mistake("priority", "a work priority is 1 to 4, or 0 for never".into())),
            Within(level) => Command::Priority(line.unit(world)?, needs("work", line.work)?, WorkPriority::new(level)),
        },
    };
    Ok((Tick(line.tick.0), command))
}
