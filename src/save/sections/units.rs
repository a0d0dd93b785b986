//! The section `units`. A unit has a record for each of its components.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::{
    Plans,
    life::{HealthRecord, LingeringRecord, MindRecord, NeedsRecord},
    loader::{ByName, Loader, Name, by_name, id, on_map},
    person::PersonRecord,
    words::Word,
};
use crate::{
    defs::{Defs, Faction, Text, UnitDef, UnitKind, WorkDef},
    sim::{
        combat::raiders::Raider,
        core::{
            Body, Downed, Duty, Labour, Leg, Place, SavedUnit, Snapshot, Steered, Tick, Unit, UnitId, WorkPriority,
            World,
        },
        creatures::roam::Roams,
        map::{Direction, Pos, Route},
        people::{
            day::Timetable,
            homes::{self, Home},
            leave::Leaving,
            needs::Imperilled,
            outfit,
            rates::Lingering,
            skills::Skills,
        },
    },
};

/// No type is faster, whatever is added.
const FASTEST: u32 = 100_000;

#[derive(Serialize, Deserialize)]
pub struct UnitRecord {
    pub id: u64,
    name: Text,
    kind: Name<UnitDef>,
    faction: Word<Faction>,
    alarm: u64,
    resumes: Option<u64>,
    body: BodyRecord,
    labour: Option<LabourRecord>,
    health: Option<HealthRecord>,
    needs: Option<NeedsRecord>,
    mind: Option<MindRecord>,
    /// One that has a mind and none of this is given a past.
    person: Option<PersonRecord>,
    #[serde(default)]
    lingering: Vec<LingeringRecord>,
    /// Ticks of work done.
    skills: Option<ByName<WorkDef, u32>>,
    /// The hours that have been painted.
    timetable: Option<Vec<(u8, Text)>>,
    /// By how many hours its day is put off.
    #[serde(default)]
    later: u8,
    /// A building, and the number of a place in it.
    home: Option<(u64, u8)>,
    raider: Option<RaiderRecord>,
    downed: bool,
    #[serde(default)]
    imperilled: bool,
    steered: bool,
    leaving: bool,
    roams: bool,
}

#[derive(Serialize, Deserialize)]
struct BodyRecord {
    at: Pos,
    /// The steps to come: 0 to 3 are north, east, south and west, and 4 to 7 the diagonals from north-east on.
    route: ByteBuf,
    /// How many of them it takes before it looks around, if not all.
    leg: Option<u8>,
    paused: bool,
    /// As effects have left it. At 0 it is the type's own.
    #[serde(default)]
    speed: u32,
    stride: u32,
    wakes: Option<u64>,
    carries: Option<u64>,
}

#[derive(Serialize, Deserialize)]
struct LabourRecord {
    priorities: ByName<WorkDef, u8>,
    #[serde(default)]
    forbidden: Vec<Name<WorkDef>>,
    duty: Word<Duty>,
    waits_at: Option<Pos>,
}

#[derive(Serialize, Deserialize)]
struct RaiderRecord {
    exit: Pos,
    gives_up: u64,
    has_fired: bool,
}

/// What a colonist becomes when its own type is gone.
fn plain_colonist(defs: &Defs) -> UnitKind {
    let crew = &defs.world.crew;
    crew.iter().copied().find(|&kind| !defs[kind].leads).unwrap_or(crew[0])
}

impl UnitRecord {
    pub fn of(world: &World, handle: UnitId) -> Self {
        let unit = world.unit(handle);
        let painted = |(&hour, state): (&u8, &String)| (hour, Text::new(state).unwrap_or_default());
        Self {
            id: id(handle),
            name: unit.name.clone(),
            kind: unit.kind.into(),
            faction: Word(world.faction(handle)),
            alarm: unit.alarm.0,
            resumes: unit.resume.map(id),
            body: BodyRecord::of(&world.body(handle)),
            labour: world.get(handle).as_deref().map(LabourRecord::of),
            health: world.get(handle).as_deref().map(HealthRecord::of),
            needs: world.get(handle).as_deref().map(NeedsRecord::of),
            mind: world.get(handle).as_deref().map(MindRecord::of),
            person: PersonRecord::of(world, handle),
            later: world.get::<Timetable>(handle).map_or(0, |timetable| timetable.later),
            lingering: LingeringRecord::all_of(world, handle),
            skills: world.get::<Skills>(handle).map(|skills| by_name(&skills.0, |&ticks| ticks)),
            timetable: world.get::<Timetable>(handle).map(|timetable| timetable.painted.iter().map(painted).collect()),
            home: homes::of(world, handle).map(|place| (id(place.building), place.number)),
            raider: world.get::<Raider>(handle).map(|it| RaiderRecord {
                exit: it.exit,
                gives_up: it.gives_up.0,
                has_fired: it.has_fired,
            }),
            downed: world.is::<Downed>(handle),
            imperilled: world.is::<Imperilled>(handle),
            steered: world.is::<Steered>(handle),
            leaving: world.is::<Leaving>(handle),
            roams: world.is::<Roams>(handle),
        }
    }

    /// The core's components. Only a colonist outlives its type.
    pub fn restore(&mut self, state: &mut Snapshot, loader: &mut Loader) {
        let faction = self.faction.0;
        let kind = match loader.keep("the unit type", &self.kind) {
            Some(kind) => kind,
            None if faction == Faction::Crew => plain_colonist(loader.defs),
            None => return loader.leave_out(self.id),
        };
        let resume = self.resumes.map(|id| loader.handle(id));
        state.units.push(SavedUnit {
            id: loader.handle(self.id),
            unit: Unit { name: self.name.clone(), kind, task: None, resume, alarm: Tick(self.alarm) },
            body: self.body.restore(kind, loader),
            faction,
            labour: self.labour.take().filter(|_| faction == Faction::Crew).map(|labour| labour.restore(kind, loader)),
        });
    }

    /// The features' components.
    pub fn complete(self, world: &mut World, loader: &mut Loader) -> Result<(), &'static str> {
        let unit = loader.handle(self.id);
        if !world.exists::<Unit>(unit) {
            return Ok(());
        }
        if let Some(health) = self.health {
            world.attach(unit, health.restore());
        }
        if let Some(needs) = self.needs {
            world.attach(unit, needs.restore(loader));
            outfit::fit_breath(world, unit);
        }
        if let Some(mind) = self.mind.map(|mind| mind.restore(loader)) {
            world.attach(unit, mind);
        }
        if let Some(person) = self.person {
            person.complete(world, unit, loader);
        }
        let lingering: BTreeMap<_, _> = self.lingering.iter().filter_map(|it| it.restore(loader.defs)).collect();
        if !lingering.is_empty() {
            world.attach(unit, Lingering(lingering));
        }
        if let Some(skills) = self.skills {
            world.attach(unit, Skills(loader.keep_each("skill at", skills, |ticks| ticks)));
        }
        if let Some(painted) = self.timetable {
            world.attach(
                unit,
                Timetable {
                    painted: painted.into_iter().map(|(hour, state)| (hour, state.to_string())).collect(),
                    later: self.later % 24,
                },
            );
        }
        if let Some((building, number)) = self.home.filter(|&(building, _)| !loader.is_left_out(building)) {
            let building =
                Some(loader.handle(building)).filter(|&id| world.exists(id)).ok_or("someone's home is not there")?;
            world.attach(unit, Home(Place { building, number }));
        }
        if let Some(RaiderRecord { exit, gives_up, has_fired }) = self.raider {
            world.attach(unit, Raider { exit: on_map(world, exit)?, gives_up: Tick(gives_up), has_fired });
        }
        if self.downed {
            world.attach(unit, Downed);
        }
        if self.imperilled {
            world.attach(unit, Imperilled);
        }
        if self.steered {
            world.attach(unit, Steered);
        }
        if self.leaving {
            world.attach(unit, Leaving);
        }
        if self.roams {
            world.attach(unit, Roams);
        }
        Ok(())
    }
}

impl BodyRecord {
    fn of(body: &Body) -> Self {
        Self {
            at: body.at,
            route: ByteBuf::from(body.route.steps().map(|step| step as u8).collect::<Vec<_>>()),
            leg: if let Leg::Tiles(left) = body.leg { Some(left) } else { None },
            paused: body.leg == Leg::Paused,
            speed: body.speed,
            stride: body.stride,
            wakes: body.wake.map(|tick| tick.0),
            carries: body.passenger.map(id),
        }
    }

    fn restore(&self, kind: UnitKind, loader: &Loader) -> Body {
        let steps = if loader.plans == Plans::Kept { &self.route[..] } else { &[] };
        Body {
            at: self.at,
            route: Route::of(steps.iter().copied().map(Direction::from)),
            leg: if self.paused { Leg::Paused } else { self.leg.map_or(Leg::Whole, Leg::Tiles) },
            speed: if self.speed == 0 { Body::speed_of(loader.defs, kind, 0) } else { self.speed.min(FASTEST) },
            stride: self.stride,
            wake: self.wakes.map(Tick),
            passenger: self.carries.map(|id| loader.handle(id)),
        }
    }
}

impl LabourRecord {
    fn of(labour: &Labour) -> Self {
        Self {
            priorities: by_name(&labour.chosen, |priority| priority.level()),
            forbidden: labour.forbidden.iter().copied().map(Name::from).collect(),
            duty: Word(labour.duty),
            waits_at: labour.waits_at,
        }
    }

    fn restore(self, kind: UnitKind, loader: &mut Loader) -> Labour {
        let chosen = loader.keep_each("priorities for", self.priorities, |level| WorkPriority::new(level.into()));
        let mut labour =
            Labour::new(loader.defs, kind, chosen, self.forbidden.iter().filter_map(Name::known).collect());
        (labour.duty, labour.waits_at) = (self.duty.0, self.waits_at);
        labour
    }
}
