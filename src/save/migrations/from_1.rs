//! Format 1 held the first release's own types, numbered as hecs had them, and no mods.
//!
//! Plans are dropped. Each task keeps its goal, its worker, its load and its progress, and is planned again.

use rmpv::Value as Old;
use rustc_hash::FxHashMap;
use serde_json::{Value as New, json};

use super::tree::{Piece, entries, items, map_of, variant, written};

pub fn migrate(contents: &[u8]) -> Option<Vec<u8>> {
    let [world, script] = Piece(contents).fields(["world", "script"])?;
    let [colony, map, piles, units, buildings, tasks] =
        world.fields(["colony", "map", "piles", "units", "buildings", "tasks"])?;
    let colony = &colony.tree()?;
    let ids = &Ids::of(colony, [units, buildings], tasks)?;
    let roles = Roles::of(colony);
    let sections = map_of(vec![
        ("colony", written(&founding(colony, ids)?)?),
        ("power", written(&colony["power"])?),
        ("research", written(&research(&colony["research"]))?),
        ("map", terrain(map, colony)?),
        ("air", written(&air(colony))?),
        ("goods", goods(piles, colony)?),
        ("zones", written(&zones(colony))?),
        ("story", written(&story(&colony["story"]))?),
        ("log", written(&each(&colony["log"], log_line))?),
        ("buildings", buildings.convert(|old| Some(building(ids.get(&old[0]), &old[1])))?),
        ("units", units.convert(|old| unit(old, &roles, ids))?),
        ("orders", written(&orders(&colony["orders"], ids)?)?),
        ("tasks", tasks.convert(|old| task(ids.get(&old[0]), &old[1], ids))?),
        ("script", script.convert(|old| command(&old[0], &old[1], ids))?),
    ])?;
    let no_mods = written(&json!([]))?;
    Some([no_mods, sections].concat())
}

/// The new id of each entity. Units and buildings had serials of their own, and tasks come after them all.
struct Ids {
    by_entity: FxHashMap<u64, u64>,
    last: u64,
}

impl Ids {
    fn of(colony: &Old, numbered: [Piece; 2], tasks: Piece) -> Option<Self> {
        let serial_and_entity = |old: Old| Some((old[1]["serial"].as_u64()?, old[0].as_u64()?));
        let mut ids = Self { by_entity: FxHashMap::default(), last: colony["serial"].as_u64()? };
        for list in numbered {
            list.each(|old| serial_and_entity(old).map(|(serial, entity)| _ = ids.by_entity.insert(entity, serial)))?;
        }
        let mut by_age = Vec::new();
        tasks.each(|old| serial_and_entity(old).map(|task| by_age.push(task)))?;
        by_age.sort_unstable();
        for (_, entity) in by_age {
            ids.last = ids.last.checked_add(1)?;
            ids.by_entity.insert(entity, ids.last);
        }
        Some(ids)
    }

    /// 0, which nothing has, for an entity that was gone.
    fn get(&self, entity: &Old) -> Option<u64> {
        Some(self.by_entity.get(&entity.as_u64()?).copied().unwrap_or(0))
    }
}

fn each(list: &Old, convert: impl Fn(&Old) -> New) -> Vec<New> {
    items(list).iter().map(convert).collect()
}

/// A map as a list of pairs.
fn pairs(map: &Old, convert: impl Fn(&Old) -> New) -> Vec<New> {
    entries(map).iter().map(|(key, value)| json!([same(key), convert(value)])).collect()
}

/// What does not fit comes out as nil, and is refused when the new format is read.
fn same(old: &Old) -> New {
    serde_json::to_value(old).unwrap_or_default()
}

/// The fields that have kept their name and meaning, and then the new ones.
fn record(old: &Old, kept: &str, new: New) -> New {
    let mut record = new;
    for field in kept.split(' ') {
        record[field] = same(&old[field]);
    }
    record
}

fn lower(word: &Old) -> New {
    json!(word.as_str().map(|word| word.replace("FoodOnly", "food_only").to_lowercase()))
}

fn corners(area: &Old) -> New {
    json!([same(&area["min"]), same(&area["max"])])
}

fn founding(colony: &Old, ids: &Ids) -> Option<New> {
    let mut dice = Vec::new();
    for word in items(&colony["dice"]["s"]) {
        dice.extend(word.as_u64()?.to_le_bytes());
    }
    let new = json!({
        "began_at": same(&colony["clock"]["start"]),
        "tick": same(&colony["clock"]["now"]),
        "dice": dice,
        "last_id": ids.last,
        "last_served": pairs(&colony["last_served"], same),
    });
    Some(record(colony, "name seed mode without home outcome done", new))
}

fn research(old: &Old) -> New {
    record(old, "chosen done", json!({ "progress": pairs(&old["progress"], same) }))
}

fn terrain(map: Piece, colony: &Old) -> Option<Vec<u8>> {
    let names = ["size", "legend", "terrain", "fog", "traffic"];
    let mut fields: Vec<_> = names.into_iter().zip(map.fields(names)?.map(|piece| piece.0.to_vec())).collect();
    fields.push(("growing", written(&colony["growing"])?));
    map_of(fields)
}

fn air(colony: &Old) -> New {
    let room = |old: &Old| record(old, "tiles air serves people", json!({ "breathable": same(&old["is_breathable"]) }));
    let rooms: Vec<_> = entries(&colony["rooms"]).iter().map(|(_, old)| room(old)).collect();
    record(colony, "stuffiest", json!({ "rooms": rooms }))
}

fn goods(piles: Piece, colony: &Old) -> Option<Vec<u8>> {
    let flows = |old: &Old| json!(pairs(old, |flow| json!(["brought", "made", "used"].map(|it| same(&flow[it])))));
    let strays = entries(&colony["strays"]).iter().map(|(place, count)| [&place[0], &place[1], count]);
    map_of(vec![
        ("piles", piles.convert(|pile| Some([&pile[0], &pile[1]["item"], &pile[1]["count"]].map(same)))?),
        ("strays", written(&strays.collect::<Vec<_>>())?),
        ("flows", written(&flows(&colony["flows"]))?),
        ("history", written(&each(&colony["history"], flows))?),
        ("targets", written(&pairs(&colony["targets"], same))?),
    ])
}

fn zones(colony: &Old) -> New {
    let zone = |(number, old): &(Old, Old)| record(old, "store tiles", json!({ "number": same(number) }));
    let zones: Vec<_> = entries(&colony["zones"]).iter().map(zone).collect();
    json!({ "last_number": same(&colony["last_zone"]), "zones": zones })
}

fn story(old: &Old) -> New {
    let new = json!({
        "next_event": same(&old["next"]),
        "announced": same(&old["omens"]),
        "lasting": pairs(&old["weather"], same),
    });
    record(old, "drawn deaths raiders_killed stolen ended annals", new)
}

fn log_line(old: &Old) -> New {
    record(old, "tick text at times", json!({ "tone": lower(&old["tone"]) }))
}

fn building(id: Option<u64>, old: &Old) -> New {
    let goods = entries(&old["goods"]).iter().map(|(place, count)| [lower(&place[0]), same(&place[1]), same(count)]);
    let new = json!({
        "id": id,
        "area": corners(&old["area"]),
        "to_demolish": same(&old["doomed"]),
        "unpowered": same(&old["dark"]),
        "goods": goods.collect::<Vec<_>>(),
    });
    record(old, "kind built urgent damage staff_limit emptying trade store", new)
}

/// What the colony kept about units, beside them.
struct Roles<'a> {
    raiders: FxHashMap<Option<u64>, &'a Old>,
    downed: rustc_hash::FxHashSet<Option<u64>>,
    steered: &'a Old,
}

impl<'a> Roles<'a> {
    fn of(colony: &'a Old) -> Self {
        Self {
            raiders: entries(&colony["raiders"]).iter().map(|(entity, raider)| (entity.as_u64(), raider)).collect(),
            downed: items(&colony["downed"]).iter().map(Old::as_u64).collect(),
            steered: &colony["steered"],
        }
    }
}

fn unit(old: &Old, roles: &Roles, ids: &Ids) -> Option<New> {
    let (entity, unit, body, life) = (&old[0], &old[1], &old[2], &old[3]);
    let level = |gauge: &Old| json!(["value", "since", "rate"].map(|field| same(&gauge[field])));
    let mut new = json!({
        "id": ids.get(entity)?,
        "resumes": ids.get(&unit["resume"]),
        "body": { "at": same(&body["at"]), "route": [], "paused": false, "stride": 0, "carries": ids.get(&body["passenger"]) },
        "health": { "level": level(&life["health"]), "bleeding": same(&life["bleeding"]) },
        "downed": roles.downed.contains(&entity.as_u64()),
        "steered": roles.steered == entity,
        "roams": false,
    });
    if let Some(raider) = roles.raiders.get(&entity.as_u64()) {
        new["faction"] = json!("raiders");
        new["raider"] = record(raider, "exit gives_up", json!({ "has_fired": same(&raider["has_struck"]) }));
    } else {
        new["faction"] = json!("crew");
        new["labour"] = record(
            unit,
            "waits_at",
            json!({ "priorities": pairs(&unit["priorities"], same), "duty": duty(&unit["duty"]) }),
        );
        new["needs"] = json!({
            "levels": pairs(&life["needs"], level),
            "put_off": pairs(&life["put_off"], same),
            "way_to_air": same(&life["way_home"]),
        });
        new["mind"] = record(life, "traits miserable_since", json!({ "thoughts": pairs(&life["memories"], same) }));
        new["skills"] = json!(pairs(&life["practice"], same));
        new["timetable"] = json!(pairs(&life["painted"], same));
        new["home"] =
            json!(ids.get(&life["home"]["building"]).map(|building| json!([building, same(&life["home"]["number"])])));
    }
    Some(record(unit, "name kind", record(life, "alarm leaving", new)))
}

/// A stock, or an order's target.
fn thing(old: &Old, ids: &Ids) -> Option<New> {
    Some(match variant(old)? {
        ("Tile", at) => json!({ "tile": same(at) }),
        ("Terrain", both) => json!({ "tile": same(&both[0]) }),
        ("Building", entity) => json!({ "building": ids.get(entity) }),
        ("Bay", both) => json!({ "bay": [ids.get(&both[0]), lower(&both[1])] }),
        ("Unit", entity) => json!({ "unit": ids.get(entity) }),
        _ => return None,
    })
}

fn orders(old: &Old, ids: &Ids) -> Option<New> {
    let mut running = Vec::new();
    for (_, order) in entries(&old["running"]) {
        let new = json!({
            "told": same(&order["event"]),
            "target": thing(&order["target"], ids)?,
            "terrain": same(&order["target"]["Terrain"][1]),
        });
        running.push(record(order, "station stage_began", new));
    }
    Some(record(old, "ended", json!({ "running": running, "last_id": ids.last })))
}

fn goal(old: &Old, ids: &Ids) -> Option<New> {
    let (kind, inner) = variant(old)?;
    let (about, with) = match kind {
        "Gather" | "Walk" | "Stroll" => (json!({ "tile": same(inner) }), New::Null),
        "Haul" | "Fetch" => (thing(&inner[0], ids)?, json!({ "item": same(&inner[1]) })),
        "Build" | "Demolish" | "Shift" => (json!({ "building": ids.get(inner) }), New::Null),
        "Need" => (New::Null, json!({ "urge": same(inner) })),
        "Attend" => (New::Null, json!({ "number": inner.as_u64()? as u32 })),
        "Order" => (New::Null, json!({ "number": same(inner) })),
        _ => (New::Null, New::Null),
    };
    Some(json!({ "kind": kind.to_lowercase(), "about": about, "with": with }))
}

fn task(id: Option<u64>, old: &Old, ids: &Ids) -> Option<New> {
    let pair = |old: &Old, fields: [&str; 2]| old.is_map().then(|| fields.map(|field| same(&old[field])));
    let new = json!({
        "id": id,
        "goal": goal(&old["goal"], ids)?,
        "worker": ids.get(&old["status"]["Running"]),
        "last_worker": ids.get(&old["last_worker"]),
        "load": pair(&old["load"], ["item", "count"]),
        "stint": pair(&old["working"], ["since", "pace"]),
        "share": pair(&old["share"], ["count", "is_whole"]),
    });
    Some(record(old, "at posted urgent progress", new))
}

fn command(tick: &Old, old: &Old, ids: &Ids) -> Option<New> {
    let (kind, inner) = variant(old)?;
    let (first, second, third) = (&inner[0], &inner[1], &inner[2]);
    let either = |flag: &Old, yes, no| if flag.as_bool() == Some(true) { yes } else { no };
    let verb = kind.to_lowercase();
    let mut new = match kind {
        "Gather" | "Cancel" | "Unzone" | "Room" | "Demolish" => json!({ "do": verb, "area": corners(inner) }),
        "Zone" => record(
            inner,
            "store",
            json!({ "do": verb, "area": corners(&inner["area"]), "number": same(&inner["into"]) }),
        ),
        "Build" => json!({ "do": verb, "kind": same(first), "area": corners(second) }),
        "Copy" => json!({ "do": verb, "area": corners(first), "at": same(second) }),
        "Urgent" => json!({ "do": either(second, "urgent", "routine"), "area": corners(first) }),
        "SetStore" => json!({ "do": "store", "at": same(first), "store": same(second) }),
        "StaffLimit" => json!({ "do": "staff", "at": same(first), "number": same(second) }),
        "Trade" => json!({ "do": verb, "at": same(first), "kind": same(second) }),
        "Research" => json!({ "do": verb, "kind": same(inner) }),
        "Event" => json!({ "do": verb, "kind": same(first), "at": same(second) }),
        "Target" => json!({ "do": verb, "kind": same(first), "number": same(second) }),
        "Priority" => json!({ "do": verb, "units": [ids.get(first)], "kind": same(second), "number": same(third) }),
        "Paint" => {
            json!({ "do": verb, "units": each(first, |it| json!(ids.get(it))), "number": same(second), "kind": same(third) })
        }
        "Dismiss" => json!({ "do": either(second, "dismiss", "retain"), "units": [ids.get(first)] }),
        "Order" => record(inner, "kind at", json!({ "do": verb, "unit_name": same(&inner["unit"]) })),
        "CancelOrder" => json!({ "do": "cancel_order", "number": same(inner) }),
        "Steer" => json!({ "do": either(inner, "steer", "release") }),
        "Walk" => json!({ "do": verb, "at": same(inner) }),
        _ => return None,
    };
    new["tick"] = same(tick);
    Some(new)
}

/// Work in an emergency is no longer a kind of duty.
fn duty(old: &Old) -> New {
    if old.as_str() == Some("Emergency") { json!("off") } else { lower(old) }
}
