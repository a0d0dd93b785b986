//! What needs the player.

use std::collections::BTreeMap;

use super::guide;
use crate::{
    defs::{BuildingDef, ItemDef, NeedId, Ticks, WorkDef},
    sim::{
        combat::raiders,
        core::{BuildingTag, Colony, Downed, Feature, Flow, JobTag, Pool, Standing, UNREACHABLE, World},
        economy::{
            fetch::SITE_LACKS,
            haul::NO_SPACE,
            research::Research,
            stoppage::{NO_TRADE, WORN_OUT},
        },
        habitat::{
            air,
            power::LIFE_SUPPORT,
            rooms::{self, Rooms},
            sun,
        },
        map::Pos,
        people::{foresight::BEYOND_AIR, health},
        story::forecast,
        work::words,
    },
};

/// How far ahead a shortage is announced.
const DAYS_AHEAD: u64 = 3;

pub struct Alert {
    pub text: String,
    /// What to do about it, where the place does not say.
    pub advice: Option<String>,
    place: Whereabouts,
}

enum Whereabouts {
    At(Pos),
    /// Finding the first of these takes a search, so that waits until the player asks.
    Jobs(JobTag),
    Buildings(BuildingTag),
}

impl Alert {
    fn at(at: Pos, text: String) -> Self {
        Self { text, advice: None, place: Whereabouts::At(at) }
    }

    fn on_buildings(tag: BuildingTag, text: String) -> Self {
        Self { text, advice: None, place: Whereabouts::Buildings(tag) }
    }

    fn advising(self, advice: impl Into<String>) -> Self {
        Self { advice: Some(advice.into()), ..self }
    }

    /// The same for one trouble as its numbers change.
    pub fn gist(&self) -> String {
        self.text.split(' ').filter(|word| !word.contains(|letter: char| letter.is_ascii_digit())).collect()
    }

    pub fn place(&self, world: &World) -> Option<Pos> {
        match self.place {
            Whereabouts::At(at) => Some(at),
            Whereabouts::Buildings(tag) => world.buildings().unordered(tag).map(|(at, _)| at).min(),
            Whereabouts::Jobs(tag) => world.board().jobs.unordered(tag).map(|(at, _)| at).min(),
        }
    }
}

/// The gravest first. Like troubles make one alert.
pub fn alerts(world: &World) -> Vec<Alert> {
    let mut alerts = Vec::from_iter(downed(world));
    add_threats(world, &mut alerts);
    add_breathing(world, &mut alerts);
    alerts.extend(blackout(world));
    alerts.extend(world.defs.ids().filter_map(|need| running_out(world, need)));
    if !world.part::<Research>().done.is_empty()
        && guide::project(world, world.defs.guide.research.iter().copied()).is_some()
    {
        alerts.push(Alert::at(world.colony.home, "No research is chosen".into()));
    }
    add_stuck_jobs(world, &mut alerts);
    alerts
}

fn add_stuck_jobs(world: &World, alerts: &mut Vec<Alert>) {
    let jobs = &world.board().jobs;
    let mut raise = |tag: JobTag, text: &dyn Fn(usize) -> String| {
        if jobs.has(tag) {
            alerts.push(Alert { text: text(jobs.count(tag)), advice: None, place: Whereabouts::Jobs(tag) });
        }
    };
    raise(JobTag::waiting(&NO_TRADE), &|count| counted(count, "building needs", "buildings need") + " a trade");
    raise(JobTag::waiting(&WORN_OUT), &|count| counted(count, "building", "buildings") + " worn out");
    for (item, def) in world.defs.all::<ItemDef>() {
        raise(JobTag::waiting_for(&NO_SPACE, item), &|_| format!("No room for {}", def.name));
        // Goods that are only on the move are no shortage.
        if world.tally(item).carried + world.tally(item).moving == 0 {
            raise(JobTag::waiting_for(&SITE_LACKS, item), &|count| {
                format!("{} {}", counted(count, "site needs", "sites need"), def.name)
            });
        }
    }
    raise(JobTag::waiting(&BEYOND_AIR), &|count| counted(count, "job", "jobs") + " too far from air");
    raise(JobTag::waiting(&UNREACHABLE), &|count| counted(count, "job", "jobs") + " out of reach");
    for (work, def) in world.defs.all::<WorkDef>().filter(|&(work, _)| world.crew().willing(work) == 0) {
        let is_stuck = |&(pool, job): &(Pool, _)| {
            pool.work == work && words::explain(world, &world.task(job)).0 == Standing::Stuck
        };
        if let Some((pool, _)) = world.board().pools().find(is_stuck) {
            raise(JobTag::Open(pool), &|_| format!("Nobody does {}", def.name));
        }
    }
}

fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

fn downed(world: &World) -> Option<Alert> {
    let mut lying = world.units_with::<Downed>().into_iter().filter(|&id| !health::is_in_bed(world, id));
    let first = lying.next()?;
    let text = match lying.count() {
        0 => format!("{} is down", world.unit(first).name),
        others => format!("{} are down", others + 1),
    };
    Some(Alert::at(world.body(first).at, text))
}

/// Sets the stock against what the crew needs in a day, less what was made in the last.
fn running_out(world: &World, need: NeedId) -> Option<Alert> {
    let (def, foods, colony) = (&world.defs[need], world.defs.nourishment(need), &world.colony);
    let lasts = def.lasts.filter(|_| !foods.is_empty() && world.has(Feature::Needs))?;
    let yesterday = colony.history.iter().rev().nth((Ticks::DAY.0 / Colony::HISTORY_STEP.0) as usize);
    let made = |item| {
        let so_far = |flows: &BTreeMap<_, Flow>| flows.get(&item).map_or(0, |flow| flow.made);
        so_far(&colony.flows).saturating_sub(yesterday.map_or(0, so_far))
    };
    let points =
        |count: &dyn Fn(_) -> u64| foods.iter().map(|&(item, worth)| count(item) * u64::from(worth)).sum::<u64>();
    let daily = world.crew().roster.len() as u64 * 100 * u64::from(Ticks::DAY.0) / u64::from(lasts.0);
    let text = match points(&|item| world.tally(item).total).checked_div(daily.saturating_sub(points(&made)))? {
        0 if points(&|item| world.tally(item).total) == 0 => format!("{} has run out", def.name),
        0 => format!("{} runs out today", def.name),
        days @ 1..=DAYS_AHEAD => format!("{} runs out in {}", def.name, counted(days as usize, "day", "days")),
        _ => return None,
    };
    Some(Alert::at(colony.home, text))
}

fn add_threats(world: &World, alerts: &mut Vec<Alert>) {
    let (colony, raiders) = (&world.colony, raiders::all(world));
    if let Some(nearest) = raiders.iter().map(|&id| world.body(id).at).min_by_key(|at| at.distance(colony.home)) {
        alerts.push(Alert::at(nearest, format!("Raid: {} at large", raiders.len())));
    }
    for &coming in colony.announced.iter().filter(|coming| world.defs[coming.event].is_trouble()) {
        let advice = format!("{}. {}", forecast::in_full(world, coming), world.defs[coming.event].advice);
        alerts.push(Alert::at(coming.at, forecast::headline(world, coming)).advising(advice));
    }
    for (&event, &until) in &colony.weather {
        let (def, hours) = (&world.defs[event], (until - world.now()).0.div_ceil(Ticks::HOUR.0));
        alerts.push(Alert::at(colony.home, format!("{} for {hours}h", def.name)).advising(&*def.advice));
    }
}

fn add_breathing(world: &World, alerts: &mut Vec<Alert>) {
    if air::is_gone(world) {
        let advice = "Masks last 16 hours. Close a room with walls and a door, and give it a working oxygen generator.";
        alerts.push(Alert::at(world.colony.home, "No air anywhere".into()).advising(advice));
    }
    if let Some(at) = world.part::<Rooms>().stuffiest
        && rooms::at(world, at)
            .is_some_and(|room| room.people > room.serves && room.is_breathable && room.air.percent() < 70)
    {
        let advice = "More breathe here than its oxygen generators serve. Add one, or give them power.";
        alerts.push(Alert::at(at, "A room's air is thinning".into()).advising(advice));
    }
    if world.buildings().has(BuildingTag::Failing) {
        alerts.push(Alert::on_buildings(BuildingTag::Failing, "Oxygen needs mending".into()));
    }
}

/// Idle workshops may lie dark at night. Life support never should.
fn blackout(world: &World) -> Option<Alert> {
    let mut watched = world.defs.all::<BuildingDef>().filter(|(_, def)| sun::is_up(world) || def.vital >= LIFE_SUPPORT);
    let (kind, def) = watched.find(|&(kind, _)| world.buildings().has(BuildingTag::Unpowered(kind)))?;
    Some(Alert::on_buildings(BuildingTag::Unpowered(kind), format!("No power: {}", def.name.to_lowercase())))
}
