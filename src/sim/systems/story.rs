//! Trouble and luck: paced by wealth and recent losses, and always announced.

use super::{arrivals, combat, construction};
use crate::{
    defs::{Blast, BuildingKind, EventDef, EventId, Ticks},
    sim::{
        map::{Area, Pos},
        names::Names,
        plans::{
            self,
            omens::{forecast, wealth},
        },
        world::{Feature, Omen, Sign, Stir, Tick, Tone, World},
    },
};

const MOST_RAIDERS: u64 = 60;
/// How far from home raiders come from, and luck turns up.
const FAR: i16 = 70;
const NEAR: i16 = 14;

fn recent_deaths(world: &World) -> usize {
    world
        .colony
        .story
        .deaths
        .iter()
        .rev()
        .take_while(|&&death| world.now() - death < world.defs.rules.mercy)
        .take(10)
        .count()
}

/// Hourly: announces an event if one is due.
pub fn roll(world: &mut World) {
    let (defs, now) = (world.defs.clone(), world.now());
    let (mode, next) = (&defs[world.colony.mode], world.colony.story.next);
    if !world.has(Feature::Events) || now < next.unwrap_or(Tick(0) + mode.grace) || world.crew().roster.is_empty() {
        return;
    }
    let is_busy = !world.colony.raiders.is_empty() || !world.colony.story.omens.is_empty();
    if is_busy {
        return;
    }
    let may_come = |&(id, def): &(EventId, &EventDef)| {
        mode.allows(def)
            && def.from.is_none_or(|age| now >= Tick(0) + age)
            && !world.colony.story.weather.contains_key(&id)
    };
    let lots: Vec<_> =
        defs.all().filter(may_come).flat_map(|(id, def)| std::iter::repeat_n(id, def.weight as usize)).collect();
    let event = mode
        .opens_with
        .filter(|&event| next.is_none() && mode.allows(&defs[event]))
        .or_else(|| world.colony.dice.pick(&lots).copied());
    let pause = mode.between.0 * 3 / 4 + world.colony.dice.below(mode.between.0 / 2);
    world.colony.story.next = Some(now + Ticks(pause + pause / 4 * recent_deaths(world).min(4) as u32));
    event.into_iter().for_each(|event| announce(world, event, None));
}

/// Without a place, chance picks one.
pub fn announce(world: &mut World, event: EventId, at: Option<Pos>) {
    let defs = world.defs.clone();
    let (def, mode) = (&defs[event], &defs[world.colony.mode]);
    let threat = mode.threat * u64::from((world.now() - Tick(0)).min(mode.builds_up).0) / u64::from(mode.builds_up.0);
    let raiders = def.raid.as_ref().map_or(0, |raid| {
        let wealth = (0..recent_deaths(world)).fold(wealth(world), |wealth, _| wealth * 4 / 5);
        (wealth * threat / 100 / raid.wealth_each).clamp(1, MOST_RAIDERS) as u32
    });
    let at = at.unwrap_or_else(|| choose_place(world, def));
    let omen = Omen { event, due: world.now() + def.warns, at, raiders };
    world.colony.story.omens.push(omen);
    let tone = if def.is_violent() {
        Tone::Danger
    } else if def.is_trouble() {
        Tone::Trouble
    } else {
        Tone::Notable
    };
    world.note(tone, format!("{}. {}", forecast(world, omen), def.advice), Some(at));
}

fn choose_place(world: &mut World, def: &EventDef) -> Pos {
    let home = world.colony.home;
    let indoors = || world.colony.rooms().values().flat_map(|room| room.tiles.iter().copied()).collect();
    let rim = |steps| {
        let area = Area::from(home).grown(steps).within(world.map.bounds());
        let is_fit = |&at: &Pos| area.is_edge(at) && world.is_floor(at) && !world.map.has_air(at);
        let (reached, cut_off): (Vec<_>, _) = area.tiles().filter(is_fit).partition(|&at| world.map.reaches(at, home));
        if reached.is_empty() && def.raid.is_some() { cut_off } else { reached }
    };
    let far_end = || {
        Vec::from_iter(
            world.map.outward(home).take(4 * (FAR * FAR) as usize).filter(|&at| !world.map.has_air(at)).last(),
        )
    };
    let choices: Vec<Pos> = match def {
        EventDef { raid: Some(_), .. } => Some(rim(FAR)).filter(|tiles| !tiles.is_empty()).unwrap_or_else(far_end),
        EventDef { blast: Some(_), .. } => {
            Some(indoors()).filter(|tiles: &Vec<_>| !tiles.is_empty()).unwrap_or_else(|| rim(NEAR))
        }
        EventDef { lasts: Some(_), .. } => Vec::new(),
        _ => rim(NEAR),
    };
    world.colony.dice.pick(&choices).copied().unwrap_or(home)
}

/// Lets what is due happen, and what has lasted end.
pub fn keep_time(world: &mut World) {
    let (now, story) = (world.now(), &mut world.colony.story);
    let due: Vec<_> = story.omens.extract_if(.., |omen| omen.due <= now).collect();
    let over: Vec<_> = story.weather.extract_if(.., |_, until| *until <= now).map(|(event, _)| event).collect();
    due.into_iter().for_each(|omen| happen(world, omen));
    for event in over {
        world.note(Tone::Notable, format!("The {} is over.", world.defs[event].name.to_lowercase()), None);
        weather_changed(world, event);
    }
}

fn happen(world: &mut World, Omen { event, at, raiders, .. }: Omen) {
    let defs = world.defs.clone();
    let def = &defs[event];
    let party =
        if raiders > 0 { format!(" {raiders} from the {}.", at.bearing(world.colony.home)) } else { String::new() };
    world.record(if def.is_violent() { Tone::Danger } else { Tone::Notable }, format!("{}{party}", def.news), Some(at));
    def.blast.iter().for_each(|blast| strike(world, at, blast));
    let Some(at) = world.map.nearest_open(at) else { return };
    world.map.look_from(at, defs.rules.sight / 2);
    world.strew(&def.drops, at);
    if let Some(raid) = &def.raid {
        let party: Vec<_> = world.map.outward(at).take(raiders as usize).collect();
        party.into_iter().for_each(|at| _ = world.add_unit(raid.by, defs[raid.by].name.clone(), at));
        let alarmed: Vec<_> = world.colonists_in(plans::combat::around(world, at, plans::combat::EARSHOT)).collect();
        alarmed.into_iter().for_each(|(_, id)| world.set_alarm(id, world.now()));
    }
    if let Some(kind) = def.wanderer.filter(|_| !world.is_full()) {
        let mut names = Names::new(world);
        arrivals::recruit(world, &mut names, kind, at);
    }
    if let Some(lasts) = def.lasts {
        world.colony.story.weather.insert(event, world.now() + lasts);
        weather_changed(world, event);
    }
}

fn strike(world: &mut World, at: Pos, blast: &Blast) {
    let area = Area::from(at).grown(blast.radius).within(world.map.bounds());
    for (_, id) in world.units_in(area).collect::<Vec<_>>() {
        combat::wound(world, id, blast.damage);
    }
    for id in world.buildings_in(area).collect::<Vec<_>>() {
        let seals = world.defs[world.building(id).kind].seals;
        construction::harm(world, id, if seals { 100 } else { blast.damage });
    }
}

fn weather_changed(world: &mut World, event: EventId) {
    for kind in world.defs[event].halts.clone() {
        world.buildings().sorted(Sign::Built(kind)).into_iter().for_each(|id| world.stir(Stir::Building(id)));
    }
    world.stir(Stir::Grid);
}

/// The first delivery to a great site draws its event.
pub fn draw(world: &mut World, kind: BuildingKind) {
    let is_allowed =
        |&event: &EventId| world.has(Feature::Events) && world.defs[world.colony.mode].allows(&world.defs[event]);
    if let Some(event) = world.defs[kind].draws.filter(is_allowed)
        && world.colony.story.drawn.insert(kind)
    {
        announce(world, event, None);
    }
}
