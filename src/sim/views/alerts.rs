//! What needs the player.

use super::guide;
use crate::{
    defs::{BuildingDef, ItemDef, ItemId, Ticks},
    sim::{
        combat::raiders,
        core::{BuildingTag, Downed, Gravity, JobTag, Peril, Pool, UNREACHABLE, UnitId, World},
        economy::{
            fetch::SITE_LACKS,
            haul::NO_SPACE,
            research::Research,
            stoppage::{NO_TRADE, WORN_OUT},
            targets,
        },
        habitat::{air, climate, fire, heat, oxygen, power::LIFE_SUPPORT, sun},
        map::Pos,
        people::{departed, health, mask::BEYOND_AIR},
        society::{
            breaks::{self, Strain},
            contagion,
        },
        story::forecast,
        survival::{
            breach::{CUTS_OFF_AIR, LETS_AIR_OUT, MAKES_THE_AIR},
            hunger::{CUTS_OFF_FOOD, MAKES_THE_FOOD},
            shelter::CUTS_OFF_BEDS,
        },
        work::duty::{self, NoHands},
    },
};

pub struct Alert {
    pub text: String,
    /// What to do about it, where the place does not say.
    advice: Option<String>,
    /// Lives are at stake, and the fix key has its own answer at the place.
    pub is_peril: bool,
    /// Someone is in danger now.
    pub is_grave: bool,
    place: Whereabouts,
}

enum Whereabouts {
    At(Pos),
    /// Finding the first of these takes a search, so that waits until the player asks.
    Jobs(JobTag),
    Buildings(BuildingTag),
    /// A target that cannot be met has no place, and finding out why takes a search too.
    Target(ItemId),
}

impl Alert {
    fn at(at: Pos, text: String) -> Self {
        Self { text, advice: None, is_peril: false, is_grave: false, place: Whereabouts::At(at) }
    }

    fn on_buildings(tag: BuildingTag, text: String) -> Self {
        Self { text, advice: None, is_peril: false, is_grave: false, place: Whereabouts::Buildings(tag) }
    }

    fn of_peril(world: &World, peril: &Peril) -> Self {
        let text = match peril.gravity {
            Gravity::Dire => format!("{}: {}", peril.headline, (peril.due - world.now()).roughly()),
            Gravity::Pressing | Gravity::Forecast => peril.headline.clone(),
        };
        Self { is_peril: true, ..Self::at(peril.at, text).advising(&*peril.cause) }
    }

    fn advising(self, advice: impl Into<String>) -> Self {
        Self { advice: Some(advice.into()), ..self }
    }

    /// The same for one trouble as its numbers change.
    pub fn gist(&self) -> String {
        self.text.split(' ').filter(|word| !word.contains(|letter: char| letter.is_ascii_digit())).collect()
    }

    pub fn advice(&self, world: &World) -> Option<String> {
        if let Whereabouts::Target(item) = self.place {
            Some(targets::explain_stuck(world, item))
        } else {
            self.advice.as_ref().map(|advice| world.in_our_name(advice))
        }
    }

    pub fn place(&self, world: &World) -> Option<Pos> {
        match self.place {
            Whereabouts::At(at) => Some(at),
            Whereabouts::Target(_) => None,
            Whereabouts::Buildings(tag) => world.buildings().unordered(tag).map(|(at, _)| at).min(),
            Whereabouts::Jobs(tag) => world.board().jobs.unordered(tag).map(|(at, _)| at).min(),
        }
    }
}

/// The gravest first. Like troubles make one alert.
pub fn alerts(world: &World) -> Vec<Alert> {
    let perils = world.perils();
    let those = |gravity| {
        perils.iter().filter(move |peril| peril.gravity == gravity).map(|peril| Alert::of_peril(world, peril))
    };
    let mut alerts: Vec<_> =
        those(Gravity::Dire).chain(raid(world)).chain(those(Gravity::Pressing)).chain(downed(world)).collect();
    for alert in &mut alerts {
        alert.is_grave = true;
    }
    alerts.extend(open_to_the_sky(world, &perils));
    add_events(world, &mut alerts);
    alerts.extend(no_work_hours(world));
    alerts.extend(those(Gravity::Forecast));
    alerts.extend(blackout(world));
    add_people(world, &mut alerts);
    if let Some(&id) = fire::sparking(world).first() {
        alerts.push(Alert::at(world.entrance(id), format!("{} may catch fire", world.def_of(id).name)));
    }
    if let Some(room) = heat::too_cold_to_sleep_in(world) {
        let advice = format!(
            "It is {} where people sleep. A heater, or a vent to a warm room, would help.",
            room.warmth.rounded()
        );
        alerts.push(Alert::at(room.middle(), "Beds are cold".into()).advising(advice));
    }
    if !world.part::<Research>().done.is_empty()
        && guide::project(world, world.defs.guide.research.iter().copied()).is_some()
    {
        alerts.push(Alert::at(world.colony.home, "No research is chosen".into()));
    }
    add_stuck_jobs(world, &mut alerts);
    alerts.dedup_by(|a, b| a.text == b.text);
    for item in world.defs.ids().filter(|&item| targets::is_stuck(world, item)) {
        alerts.push(Alert {
            place: Whereabouts::Target(item),
            ..Alert::at(world.colony.home, format!("No {} to be had", world.defs[item].name))
        });
    }
    alerts
}

fn add_stuck_jobs(world: &World, alerts: &mut Vec<Alert>) {
    let jobs = &world.board().jobs;
    let mut raise = |tag: JobTag, text: &dyn Fn(usize) -> String| {
        if jobs.has(tag) {
            alerts.push(Alert {
                text: text(jobs.count(tag)),
                advice: None,
                is_peril: false,
                is_grave: false,
                place: Whereabouts::Jobs(tag),
            });
        }
    };
    for why in [&CUTS_OFF_AIR, &CUTS_OFF_FOOD, &CUTS_OFF_BEDS] {
        raise(JobTag::waiting(why), &|_| "A wall needs a door".into());
    }
    raise(JobTag::waiting(&LETS_AIR_OUT), &|count| counted(count, "job", "jobs") + " would breach");
    for why in [&MAKES_THE_AIR, &MAKES_THE_FOOD] {
        raise(JobTag::waiting(why), &|_| "Too vital to demolish".into());
    }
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
    let mut neglected: Vec<_> = without_hands(world, NoHands::Unwilling).collect();
    neglected.dedup_by_key(|pool| pool.work);
    for pool in neglected.into_iter().filter(|pool| pool.shifts.is_some() || world.crew().willing(pool.work) == 0) {
        raise(JobTag::Open(pool), &|_| format!("Nobody does {}", world.defs[pool.work].name));
    }
}

fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

fn add_people(world: &World, alerts: &mut Vec<Alert>) {
    let who = |units: &[UnitId], is: &str, are: &str| match units {
        [only] => format!("{} {is}", world.unit(*only).name),
        _ => format!("{} {are}", units.len()),
    };
    let mut strained = world.units_with::<Strain>();
    strained.retain(|&unit| breaks::strain(world, unit).is_some_and(|it| !it.has_broken));
    if let Some(&first) = strained.first() {
        let alert = Alert::at(world.body(first).at, who(&strained, "may break", "may break"));
        alerts.push(alert.advising(breaks::warning(world, first).unwrap_or_default()));
    }
    let ill = contagion::the_ill(world);
    if let Some(&first) = ill.first() {
        let advice = "Illness spreads through shared air. An infirmary in a room with no vent keeps it from the rest.";
        alerts.push(Alert::at(world.body(first).at, who(&ill, "is ill", "are ill")).advising(advice));
    }
    if let Some((at, dead)) = departed::unburied(world).find(|&(at, _)| world.crew_reaches(at)) {
        alerts.push(Alert::at(at, format!("{} lies unburied", dead.name)));
    }
}

/// While there is air enough elsewhere, this is no peril.
fn open_to_the_sky(world: &World, perils: &[Peril]) -> Option<Alert> {
    if !air::is_needed(world) || perils.iter().any(|peril| peril.gravity > Gravity::Forecast) {
        return None;
    }
    let generators =
        world.defs.kinds_that(|def| def.air > 0).flat_map(|kind| world.buildings().unordered(BuildingTag::Built(kind)));
    let (at, _) = generators.filter(|&(_, id)| !oxygen::is_in_a_room(world, id)).min()?;
    Some(Alert::at(at, "Air is made in the open".into()))
}

/// Those who bleed are a peril.
fn downed(world: &World) -> Option<Alert> {
    let mut lying = world
        .units_with::<Downed>()
        .into_iter()
        .filter(|&id| !health::is_in_bed(world, id) && !health::of(world, id).bleeding);
    let first = lying.next()?;
    let text = match lying.count() {
        0 => format!("{} is down", world.unit(first).name),
        others => format!("{} are down", others + 1),
    };
    Some(Alert::at(world.body(first).at, text))
}

fn raid(world: &World) -> Option<Alert> {
    let raiders = raiders::all(world);
    let nearest = raiders.iter().map(|&id| world.body(id).at).min_by_key(|at| at.distance(world.colony.home))?;
    Some(Alert::at(nearest, format!("Raid: {} at large", raiders.len())))
}

/// The pools whose jobs nobody will ever take, for this reason.
fn without_hands(world: &World, reason: NoHands) -> impl Iterator<Item = Pool> {
    let is_so = move |id| world.task(id).job.is_some_and(|job| duty::no_hands_for(world, job) == Some(reason));
    world.board().pools().filter(move |&(_, job)| is_so(job)).map(|(pool, _)| pool)
}

fn no_work_hours(world: &World) -> Option<Alert> {
    let place = Whereabouts::Jobs(JobTag::Open(without_hands(world, NoHands::NoHours).next()?));
    Some(Alert { place, ..Alert::at(world.colony.home, "Timetable allows no work".into()) })
}

fn add_events(world: &World, alerts: &mut Vec<Alert>) {
    let colony = &world.colony;
    if let Some((season, left)) = climate::next(world).filter(|&(_, left)| left <= Ticks(2 * Ticks::DAY.0)) {
        let def = &world.defs[season];
        alerts.push(Alert::at(colony.home, format!("{} in {}", def.name, left.roughly())).advising(&*def.advice));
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

/// Idle workshops may lie dark at night. Life support never should.
fn blackout(world: &World) -> Option<Alert> {
    let mut watched = world.defs.all::<BuildingDef>().filter(|(_, def)| sun::is_up(world) || def.vital >= LIFE_SUPPORT);
    let (kind, def) = watched.find(|&(kind, _)| world.buildings().has(BuildingTag::Unpowered(kind)))?;
    Some(Alert::on_buildings(BuildingTag::Unpowered(kind), format!("No power: {}", def.name.to_lowercase())))
}
