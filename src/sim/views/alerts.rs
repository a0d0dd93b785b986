//! What needs the player.

use std::collections::BTreeMap;

use crate::{
    defs::{BuildingDef, ItemDef, NeedId, Ticks, WorkDef},
    sim::{
        map::Pos,
        plans::{self, air, combat},
        plans::{grid, omens},
        systems::HISTORY_STEP,
        world::{Desk, Feature, Flow, Lane, Sign, Standing, World},
    },
};

/// How far ahead a shortage is announced.
const DAYS_AHEAD: u64 = 3;

pub struct Alert {
    pub text: String,
    /// What to do about it, where the place does not say.
    pub advice: Option<String>,
    place: Place,
}

enum Place {
    At(Pos),
    /// Finding the first of these takes a search, so that waits until the player asks.
    Among(Lane),
    Signed(Sign),
}

impl Alert {
    fn at(at: Pos, text: String) -> Self {
        Self { text, advice: None, place: Place::At(at) }
    }

    /// The same for one trouble as its numbers change.
    pub fn gist(&self) -> String {
        self.text.split(' ').filter(|word| !word.contains(|letter: char| letter.is_ascii_digit())).collect()
    }

    pub fn place(&self, world: &World) -> Option<Pos> {
        match self.place {
            Place::At(at) => Some(at),
            Place::Signed(sign) => world.buildings().unordered(sign).map(|(at, _)| at).min(),
            Place::Among(lane) => world.board().lanes.unordered(lane).map(|(at, _)| at).min(),
        }
    }
}

/// The gravest first. Like troubles make one alert.
pub fn alerts(world: &World) -> Vec<Alert> {
    let mut alerts = Vec::from_iter(downed(world));
    alerts.extend(threats(world).chain(breathing(world)).chain(blackout(world)));
    alerts.extend(world.defs.ids().filter_map(|need| running_out(world, need)));
    let is_lab_idle = !world.colony.research.done.is_empty()
        && super::guide::project(world, world.defs.guide.research.iter().copied()).is_some();
    alerts.extend(is_lab_idle.then(|| Alert::at(world.colony.home, "No research is chosen".into())));
    let lanes = &world.board().lanes;
    let mut raise = |lane: Lane, text: &dyn Fn(usize) -> String| {
        alerts.extend(lanes.has(lane).then(|| Alert {
            text: text(lanes.count(lane)),
            advice: None,
            place: Place::Among(lane),
        }));
    };
    raise(Lane::NoTrade, &|count| counted(count, "building needs", "buildings need") + " a trade");
    raise(Lane::WornOut, &|count| counted(count, "building", "buildings") + " worn out");
    for (item, def) in world.defs.all::<ItemDef>() {
        raise(Lane::NoRoom(item), &|_| format!("No room for {}", def.name));
        // Goods that are only on the move are no shortage.
        if world.tally(item).carried + world.tally(item).moving == 0 {
            raise(Lane::NoShare(item), &|count| format!("{} {}", counted(count, "site needs", "sites need"), def.name));
        }
    }
    raise(Lane::BeyondAir, &|count| counted(count, "job", "jobs") + " too far from air");
    raise(Lane::Unreachable, &|count| counted(count, "job", "jobs") + " out of reach");
    for (work, def) in world.defs.all::<WorkDef>().filter(|&(work, _)| world.crew().willing(work) == 0) {
        let stuck = |&(desk, job): &(Desk, _)| {
            desk.work == work && plans::explain(world, &world.task(job)).0 == Standing::Stuck
        };
        if let Some((desk, _)) = world.board().desks().find(stuck) {
            raise(Lane::Open(desk), &|_| format!("Nobody does {}", def.name));
        }
    }
    alerts
}

fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

fn downed(world: &World) -> Option<Alert> {
    let mut lying = world.colony.downed.iter().copied().filter(|&id| !plans::is_in_bed(world, id));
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
    let yesterday = colony.history.iter().rev().nth((Ticks::DAY.0 / HISTORY_STEP.0) as usize);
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

fn threats(world: &World) -> impl Iterator<Item = Alert> {
    let story = &world.colony.story;
    let nearest = combat::raiders(world).map(|(at, _)| at).min_by_key(|at| at.distance(world.colony.home));
    let raid = nearest.map(|at| Alert::at(at, format!("Raid: {} at large", world.colony.raiders.len())));
    let coming = story.omens.iter().filter(|omen| world.defs[omen.event].is_trouble()).map(|&omen| Alert {
        advice: Some(format!("{}. {}", omens::forecast(world, omen), world.defs[omen.event].advice)),
        ..Alert::at(omen.at, omens::headline(world, omen))
    });
    let lasting = story.weather.iter().map(|(&event, &until)| Alert {
        advice: Some(world.defs[event].advice.to_string()),
        ..Alert::at(
            world.colony.home,
            format!("{} for {}h", world.defs[event].name, (until - world.now()).0.div_ceil(Ticks::HOUR.0)),
        )
    });
    raid.into_iter().chain(coming).chain(lasting)
}

fn breathing(world: &World) -> impl Iterator<Item = Alert> {
    let advise = |at, text: &str, advice: &str| Alert { advice: Some(advice.into()), ..Alert::at(at, text.into()) };
    let stuffiest = world.colony.stuffiest.and_then(|at| Some((at, world.room_at(at)?)));
    let thinning =
        stuffiest.filter(|(_, room)| room.people > room.serves && room.is_breathable && room.air.percent() < 70);
    let none = air::is_gone(world).then(|| {
        advise(
            world.colony.home,
            "No air anywhere",
            "Masks last 16 hours. Close a room with walls and a door, and give it a working oxygen generator.",
        )
    });
    let thin = thinning.map(|(at, _)| {
        advise(
            at,
            "A room's air is thinning",
            "More breathe here than its oxygen generators serve. Add one, or give them power.",
        )
    });
    let failing = world.buildings().has(Sign::Failing).then(|| Alert {
        text: "Oxygen needs mending".into(),
        advice: None,
        place: Place::Signed(Sign::Failing),
    });
    none.into_iter().chain(thin).chain(failing)
}

/// Idle workshops may lie dark at night. Life support never should.
fn blackout(world: &World) -> Option<Alert> {
    let is_day = grid::sky(world).0;
    let mut dark = world
        .defs
        .all::<BuildingDef>()
        .filter(|&(kind, def)| (is_day || def.vital >= grid::LIFE_SUPPORT) && world.buildings().has(Sign::Dark(kind)));
    dark.next().map(|(kind, def)| Alert {
        text: format!("No power: {}", def.name.to_lowercase()),
        advice: None,
        place: Place::Signed(Sign::Dark(kind)),
    })
}
