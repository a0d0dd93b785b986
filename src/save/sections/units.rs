//! The section `units`.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::{
    Plans, Word,
    loader::{ByName, Loader, Name, by_name, id, known},
};
use crate::{
    defs::{Defs, NeedDef, Text, ThoughtDef, TraitDef, UnitDef, UnitKind, WorkDef},
    sim::{
        map::{Direction, Pos, Route},
        world::{Body, Duty, Gauge, Life, Place, Raider, Snapshot, Tick, Unit, UnitId, WorkPriority, World},
    },
};

/// A level in millionths, the tick at which it stood there, and how it moves each tick.
type Level = (i32, u64, i32);

#[derive(Serialize, Deserialize)]
pub struct UnitRecord {
    pub id: u64,
    name: Text,
    kind: Name<UnitDef>,
    at: Pos,
    /// The steps to come: 0 to 3 are north, east, south and west, and 4 to 7 the diagonals from north-east on.
    route: ByteBuf,
    stride: u32,
    wakes: Option<u64>,
    alarm: u64,
    carries: Option<u64>,
    steered: bool,
    raider: Option<RaiderRecord>,

    health: Level,
    downed: bool,
    bleeding: bool,
    needs: ByName<NeedDef, Level>,
    put_off: ByName<NeedDef, u64>,
    way_to_air: u32,

    traits: Vec<Name<TraitDef>>,
    /// Each with the tick at which it fades.
    thoughts: ByName<ThoughtDef, u64>,
    miserable_since: Option<u64>,
    leaving: bool,
    /// A building, and the number of a place in it.
    home: Option<(u64, u8)>,

    /// Ticks of work done.
    practice: ByName<WorkDef, u32>,
    priorities: ByName<WorkDef, u8>,
    painted: Vec<(u8, Text)>,
    duty: Word<Duty>,
    resumes: Option<u64>,
    waits_at: Option<Pos>,
}

#[derive(Serialize, Deserialize)]
struct RaiderRecord {
    exit: Pos,
    gives_up: u64,
    has_struck: bool,
}

fn level(gauge: &Gauge) -> Level {
    (gauge.value, gauge.since.0, gauge.rate)
}

fn gauge((value, since, rate): Level) -> Gauge {
    Gauge { value, since: Tick(since), rate }
}

/// What a colonist becomes when its own type is gone.
fn plain_colonist(defs: &Defs) -> UnitKind {
    let crew = &defs.world.crew;
    crew.iter().copied().find(|&kind| !defs[kind].leads).unwrap_or(crew[0])
}

impl UnitRecord {
    pub fn of(world: &World, handle: UnitId) -> Self {
        let (unit, body, life) = (world.unit(handle), world.body(handle), world.life(handle));
        let raider = world.colony.raiders.get(&handle);
        Self {
            id: id(handle),
            name: unit.name.clone(),
            kind: unit.kind.into(),
            at: body.at,
            route: ByteBuf::from(body.route.steps().map(|step| step as u8).collect::<Vec<_>>()),
            stride: body.stride,
            wakes: body.wake.map(|tick| tick.0),
            alarm: life.alarm.0,
            carries: body.passenger.map(id),
            steered: world.colony.steered == Some(handle),
            raider: raider.map(|it| RaiderRecord { exit: it.exit, gives_up: it.gives_up.0, has_struck: it.has_struck }),
            health: level(&life.health),
            downed: world.colony.downed.contains(&handle),
            bleeding: life.bleeding,
            needs: by_name(&life.needs, level),
            put_off: by_name(&life.put_off, |retry| retry.0),
            way_to_air: life.way_home,
            traits: life.traits.iter().copied().map(Name::from).collect(),
            thoughts: by_name(&life.memories, |fades| fades.0),
            miserable_since: life.miserable_since.map(|tick| tick.0),
            leaving: life.leaving,
            home: life.home.map(|place| (id(place.building), place.number)),
            practice: by_name(&life.practice, |&ticks| ticks),
            priorities: by_name(&unit.priorities, |priority| priority.level()),
            painted: life.painted.iter().map(|(&hour, state)| (hour, Text::new(state).unwrap_or_default())).collect(),
            duty: Word(unit.duty),
            resumes: unit.resume.map(id),
            waits_at: unit.waits_at,
        }
    }

    pub fn restore(self, state: &mut Snapshot, loader: &mut Loader) {
        let kind = match loader.keep("the unit type", &self.kind) {
            Some(kind) => kind,
            None if self.raider.is_some() => return loader.leave_out(self.id),
            None => plain_colonist(loader.defs),
        };
        let handle = loader.handle(self.id);
        let home = self.home.filter(|&(building, _)| !loader.is_left_out(building));
        let life = Life {
            needs: loader.keep_each("the need", self.needs, gauge),
            health: gauge(self.health),
            put_off: known(self.put_off, Tick),
            memories: loader.keep_each("the thought", self.thoughts, Tick),
            traits: loader.keep_all("the trait", &self.traits),
            practice: loader.keep_each("skill at", self.practice, |ticks| ticks),
            painted: self.painted.into_iter().map(|(hour, state)| (hour, state.to_string())).collect(),
            miserable_since: self.miserable_since.map(Tick),
            leaving: self.leaving,
            bleeding: self.bleeding,
            way_home: self.way_to_air,
            home: home.map(|(building, number)| Place { building: loader.handle(building), number }),
            alarm: Tick(self.alarm),
        };
        let steps = if loader.plans == Plans::Kept { &self.route[..] } else { &[] };
        let body = Body {
            at: self.at,
            route: Route::of(steps.iter().copied().map(Direction::from)),
            pace: Body::pace_of(loader.defs, kind, &life.traits),
            stride: self.stride,
            wake: self.wakes.map(Tick),
            passenger: self.carries.map(|id| loader.handle(id)),
            scouts: self.raider.is_none(),
        };
        let unit = Unit {
            name: self.name,
            kind,
            priorities: loader.keep_each("priorities for", self.priorities, |level| WorkPriority::new(level.into())),
            task: None,
            resume: self.resumes.map(|id| loader.handle(id)),
            duty: self.duty.0,
            waits_at: self.waits_at,
        };
        if let Some(RaiderRecord { exit, gives_up, has_struck }) = self.raider {
            state.colony.raiders.insert(handle, Raider { exit, gives_up: Tick(gives_up), has_struck });
        }
        if self.downed {
            state.colony.downed.insert(handle);
        }
        if self.steered {
            state.colony.steered = Some(handle);
        }
        state.units.push((handle, unit, body, life));
    }
}
