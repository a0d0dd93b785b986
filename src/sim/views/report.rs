//! The whole colony as plain data, for scripts.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{chronicle, colonist, flows, jobs};
use crate::{
    defs::{BondKind, Celsius, Faction, ItemDef},
    sim::{
        core::{Building, Loss, OrderResult, Outcome, Power, Standing, Stock, UnitId, World},
        economy::research::Research,
        habitat::{fire::Fires, quality, rooms::Rooms},
        map::Pos,
        orders::record::Orders,
        people::{
            ailments, bonds,
            fate::Deaths,
            gear, health, homes,
            life::{self, Life},
            mind::{self, Mind, Thought},
            needs::Needs,
            rates, skills,
        },
        work::logistics::{Logistics, TimeSpent},
    },
};

#[derive(Serialize)]
pub struct Report<'a> {
    pub name: &'a str,
    pub tick: u64,
    pub day: u64,
    pub time: String,
    pub hash: String,
    pub outcome: Outcome,
    pub seed: u64,
    pub mode: &'a str,
    /// `None` in a colony that has no seasons.
    pub season: Option<&'a str>,
    pub labour: LabourReport,
    /// The dearest few.
    pub flows: Vec<FlowReport>,
    /// The tiles that burn.
    pub fires: Vec<Pos>,
    pub mods: Vec<&'a str>,
    pub score: u64,
    pub deaths: usize,
    pub researched: Vec<&'a str>,
    pub power: Power,
    pub rooms: Vec<RoomReport<'a>>,
    pub raiders: Vec<UnitReport<'a>>,
    pub creatures: Vec<UnitReport<'a>>,
    pub items: BTreeMap<&'a str, ItemReport>,
    pub piles: Vec<PileReport<'a>>,
    pub units: Vec<UnitReport<'a>>,
    pub buildings: Vec<BuildingReport<'a>>,
    pub jobs: Vec<JobReport>,
    pub done: BTreeMap<&'a str, u64>,
    pub claims: usize,
    pub orders: Vec<OrderReport<'a>>,
    pub log: Vec<LogReport<'a>>,
}

#[derive(Serialize)]
pub struct LabourReport {
    pub working: u64,
    pub walking: u64,
    pub idle: u64,
    /// The part of the first two that was spare work.
    pub spare: u64,
}

#[derive(Serialize)]
pub struct FlowReport {
    pub name: String,
    pub steps: u32,
    pub share: u32,
}

#[derive(Serialize)]
pub struct RoomReport<'a> {
    pub at: Pos,
    pub tiles: usize,
    pub air: u32,
    pub role: Option<&'a str>,
    pub quality: i32,
    pub temperature: Celsius,
}

#[derive(Serialize)]
pub struct ItemReport {
    pub total: u64,
    pub available: u64,
    pub carried: u64,
    pub claimed: u64,
    pub on_site: u64,
    pub worn: u64,
    pub made: u64,
    pub used: u64,
    /// These two are part of `used`.
    pub spoiled: u64,
    pub burnt: u64,
}

#[derive(Serialize)]
pub struct PileReport<'a> {
    pub at: Pos,
    pub item: &'a str,
    pub count: u32,
    pub stored: bool,
}

#[derive(Serialize)]
pub struct UnitReport<'a> {
    pub name: String,
    pub full_name: String,
    pub kind: &'a str,
    pub at: Pos,
    pub day_state: &'a str,
    pub needs: BTreeMap<&'a str, u32>,
    pub health: u32,
    pub morale: i32,
    pub traits: Vec<&'a str>,
    /// The levels above 0.
    pub skills: BTreeMap<&'a str, u32>,
    pub thoughts: Vec<Thought>,
    pub past: Option<&'a str>,
    pub wish: Option<&'a str>,
    pub bonds: Vec<BondReport>,
    pub ailments: Vec<&'a str>,
    pub gear: Vec<&'a str>,
    /// What changes its rates just now, by the name of each cause.
    pub effects: Vec<&'a str>,
    /// In percent of its type's own.
    pub speed: u32,
    /// The entrance of its home.
    pub home: Option<Pos>,
    pub doing: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub why: Option<String>,
}

#[derive(Serialize)]
pub struct BondReport {
    pub with: String,
    pub kind: BondKind,
}

#[derive(Serialize)]
pub struct BuildingReport<'a> {
    pub kind: &'a str,
    pub at: Pos,
    pub built: bool,
    pub stock: BTreeMap<&'a str, u32>,
    pub damage: u32,
}

#[derive(Serialize)]
pub struct JobReport {
    pub kind: &'static str,
    pub what: String,
    pub at: Pos,
    pub status: Standing,
    pub unit: Option<String>,
    pub why: Option<String>,
}

#[derive(Serialize)]
pub struct OrderReport<'a> {
    pub tick: u64,
    pub kind: &'a str,
    pub at: Pos,
    pub stage: Option<&'a str>,
    pub unit: Option<&'a str>,
    pub result: OrderResult,
}

#[derive(Serialize)]
pub struct LogReport<'a> {
    pub tick: u64,
    pub text: &'a str,
    pub times: u32,
}

impl<'a> Report<'a> {
    pub fn of(world: &'a World, hash: String) -> Self {
        let (defs, colony) = (&world.defs, &world.colony);
        let all_worn = gear::all_worn(world);
        let item = |id| {
            let worn = all_worn.get(&id).copied().unwrap_or(0);
            let (tally, flow) = (world.tally(id), colony.flows.get(&id).copied().unwrap_or_default());
            let (total, carried, claimed, on_site) = (tally.total, tally.carried, tally.claimed, tally.on_site);
            ItemReport {
                total: total + worn,
                worn,
                available: tally.available(),
                carried,
                claimed,
                on_site,
                made: flow.made,
                used: flow.used,
                spoiled: world.lost(id, Loss::Spoiled),
                burnt: world.lost(id, Loss::Burnt),
            }
        };
        let piles = world.piles().into_iter().map(|(at, pile)| {
            let stored = world.stores(Stock::Tile(at), pile.item).is_some();
            PileReport { at, item: defs.key(pile.item), count: pile.count, stored }
        });
        let units = world.crew().roster.iter().map(|&id| unit(world, id));
        let jobs = jobs::jobs_from(world, 0).map(|id| jobs::job(world, id)).map(|job| {
            let unit = job.worker.map(|unit| world.unit(unit).name.to_string());
            JobReport { kind: job.kind, what: job.what, at: job.at, status: job.standing, unit, why: job.why }
        });
        let orders = world.part::<Orders>().events().into_iter().map(|order| {
            let (stage, unit) = (order.stage.as_deref(), order.worker.as_deref());
            OrderReport { tick: order.tick.0, kind: &order.kind, at: order.at, stage, unit, result: order.result }
        });
        let TimeSpent { working, walking, idle, spare } = world.part::<Logistics>().labour.in_percent();
        let mut done = BTreeMap::from(
            ["gather", "haul", "fetch", "build", "demolish", "shift", "repair", "eat", "order", "rescue", "break"]
                .map(|kind| (kind, 0)),
        );
        done.extend(colony.done.iter().map(|(kind, &count)| (kind.as_str(), count)));
        Self {
            name: &colony.name,
            tick: world.now().0,
            day: colony.clock.day(),
            time: colony.clock.time().to_string(),
            hash,
            outcome: colony.outcome,
            seed: colony.seed,
            mode: defs.key(colony.mode),
            season: colony.season.map(|(season, _)| defs.key(season)),
            labour: LabourReport { working, walking, idle, spare },
            flows: flows::flows(world, 10)
                .into_iter()
                .map(|it| FlowReport { name: it.name, steps: it.steps, share: it.share })
                .collect(),
            fires: world.part::<Fires>().burning.keys().copied().collect(),
            mods: defs.mods_in_force().collect(),
            score: chronicle::score(world).1,
            deaths: world.part::<Deaths>().0.len(),
            researched: world.part::<Research>().done.iter().map(|&project| defs.key(project)).collect(),
            power: colony.power,
            rooms: rooms(world),
            raiders: of_faction(world, Faction::Raiders),
            creatures: of_faction(world, Faction::Wild),
            items: defs.ids::<ItemDef>().map(|id| (defs.key(id), item(id))).collect(),
            piles: piles.collect(),
            units: units.collect(),
            buildings: buildings(world),
            jobs: jobs.collect(),
            done,
            orders: orders.collect(),
            claims: world.ledger().all_claims().count(),
            log: colony.log.iter().map(|it| LogReport { tick: it.tick.0, text: &it.text, times: it.times }).collect(),
        }
    }
}

/// Those with air or a role.
fn rooms(world: &World) -> Vec<RoomReport<'_>> {
    let mut reports = Vec::new();
    for (&at, room) in &world.part::<Rooms>().all {
        let role = quality::role(world, room).map(|role| world.defs.key(role));
        if room.is_aired() || role.is_some() {
            let (quality, temperature) = (quality::of(world, room), room.warmth.rounded());
            reports.push(RoomReport {
                at,
                tiles: room.tiles.len(),
                air: room.air.percent(),
                role,
                quality,
                temperature,
            });
        }
    }
    reports
}

fn of_faction(world: &World, faction: Faction) -> Vec<UnitReport<'_>> {
    let mut members: Vec<_> = world.members_in(faction, world.map.bounds()).map(|(_, id)| id).collect();
    members.sort_unstable();
    members.into_iter().map(|id| unit(world, id)).collect()
}

fn unit(world: &World, id: UnitId) -> UnitReport<'_> {
    let (unit, needs) = (world.unit(id), world.get::<Needs>(id));
    let levels = needs.iter().flat_map(|needs| &needs.levels);
    let skills = world.defs.ids().map(|work| (world.defs.key(work), skills::level(world, id, work)));
    UnitReport {
        name: unit.name.to_string(),
        kind: world.defs.key(unit.kind),
        at: world.body(id).at,
        day_state: colonist::day_state(world, id),
        needs: levels.map(|&(need, gauge)| (world.defs.key(need), gauge.level(world.now()))).collect(),
        health: health::level(world, id),
        morale: mind::morale(world, id),
        traits: world.get::<Mind>(id).iter().flat_map(|mind| &mind.traits).map(|&it| world.defs.key(it)).collect(),
        skills: skills.filter(|skill| skill.1 > 0).collect(),
        thoughts: mind::thoughts(world, id),
        full_name: life::full_name(world, id),
        past: world.get::<Life>(id).and_then(|life| life.past).map(|past| world.defs.key(past)),
        wish: world
            .get::<Life>(id)
            .and_then(|life| life.wish.filter(|_| !life.is_wish_granted))
            .map(|wish| world.defs.key(wish)),
        bonds: bonds::named(world, id)
            .into_iter()
            .map(|(kind, other)| BondReport { with: world.unit(other).name.to_string(), kind })
            .collect(),
        ailments: ailments::of(world, id).iter().map(|it| world.defs.key(it.kind)).collect(),
        gear: gear::worn(world, id).map(|item| world.defs.key(item)).collect(),
        effects: rates::in_force(world, id).iter().map(|it| world.defs.path_of(it.cause)[1]).collect(),
        speed: world.body(id).speed * 100 / world.defs[unit.kind].speed.0,
        home: homes::of(world, id).map(|bed| world.entrance(bed.building)),
        why: colonist::why(world, id),
        doing: colonist::doing(world, id),
    }
}

/// Oldest first.
fn buildings(world: &World) -> Vec<BuildingReport<'_>> {
    let report = |id| {
        let building = world.building(id);
        let mut stock = BTreeMap::new();
        for (_, item, count) in building.all_goods() {
            *stock.entry(world.defs.key(item)).or_default() += count;
        }
        let (kind, damage) = (world.defs.key(building.kind), building.damage.percent());
        BuildingReport { kind, at: building.area.min, built: building.built, stock, damage }
    };
    world.all::<Building>().into_iter().map(report).collect()
}
