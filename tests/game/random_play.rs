//! Random maps and random commands. The audit stays clean, and saving at any tick changes nothing.
//! The audit includes that nobody on duty stands idle, even for a tick, beside work that it may do and can reach.

use std::sync::{Arc, LazyLock};

use haulstead::sim::orders::giving::Request;
use haulstead::{
    defs::{BuildingDef, Defs, Id, Listed, Ticks},
    save,
    sim::{
        Command,
        core::{Damage, Priority, Stack, Store, WorkPriority, World},
        dice::Dice,
        habitat::{
            fire::{self, Fires},
            rooms::Rooms,
        },
        map::{Area, Pos},
        orders::{kinds::ORDER_KINDS, record::Orders},
        people::{gauge::Gauge, health::Health},
    },
};
use proptest::{prelude::*, test_runner::RngSeed};

use haulstead::sim::{
    people::{mind::Mind, outfit},
    story::pacing,
};

use haulstead::{
    defs::BondKind,
    sim::people::{
        ailments, bonds,
        gear::{self, Wanted},
        life, mind,
    },
};

use crate::colony::*;

const SIZE: (u32, u32) = (36, 20);

/// Definitions that pull the ground from under a running colony.
static REMODELLED: LazyLock<Arc<Defs>> = LazyLock::new(|| {
    let changes = "item.wood_log.stack = 7\nunit.helot = { carry = 4, speed = 23, needs = ['food'] }\n\
                   terrain.marsh = { walk = 0, floor = false }\nrecipe.meal.inputs = { grain = 0, apple = 2 }\n\
                   building.wall.cost = { stone_brick = 1, wood_log = 1 }\nbuilding.storage.store.holds = 5\n\
                   building.living.places = 1\nbuilding.quarry = { picture = ['Q'], places = 1, work = 'farm' }";
    modded(changes).unwrap()
});

/// It only adds entries, so the built-in ones keep their numbers.
pub const EFFECTS: &str = include_str!("../scenarios/effects/everything.toml");

/// The same colony with effects all over it: on its buildings and people, in its goods, and on the way.
fn with_effects(colony: Colony, dice: &mut Dice) -> Colony {
    static LIVELY: LazyLock<Arc<Defs>> = LazyLock::new(|| modded(EFFECTS).unwrap());
    let mut game = save::refit(&colony.game, &LIVELY).unwrap().game;
    game.meddle(|world| {
        for unit in world.crew().roster.clone() {
            let at = world.body(unit).at;
            world.scatter(Stack { item: LIVELY.find(dice.pick(&["coffee", "beer"]).unwrap()).unwrap(), count: 5 }, at);
            if dice.below(3) == 0 {
                world.get_mut::<Mind>(unit).unwrap().traits.push(LIVELY.find("berserk").unwrap());
                outfit::fit_to_type(world, unit);
            }
        }
        pacing::start_later(world, LIVELY.find("flare").unwrap(), Ticks(dice.below(600)));
    });
    Colony::of(game)
}

fn anywhere(dice: &mut Dice) -> Pos {
    Pos::new(dice.below(SIZE.0) as i16, dice.below(SIZE.1) as i16)
}

fn some<T: Listed>(dice: &mut Dice) -> Id<T> {
    *dice.pick(&DEFS.ids().collect::<Vec<_>>()).unwrap()
}

/// Walls, a door and a generator, where the ground allows.
fn hut(world: &mut World, dice: &mut Dice) {
    let area = Area::sized(anywhere(dice), (8, 5)).within(world.map.bounds().grown(-1));
    if area.size() != (8, 5) || world.buildings_in(area).count() > 0 || world.units_in(area).count() > 0 {
        return;
    }
    let plan = &DEFS.world;
    for at in area.tiles() {
        world.set_terrain(at, plan.ground);
        if area.is_edge(at) {
            world.erect(if at == area.min.offset(2, 0) { plan.door } else { plan.wall }, at);
        }
    }
    world.erect(DEFS.find("oxygen").unwrap(), area.min.offset(1, 1));
    // A back room, behind a vent and a door, with things in it that burn.
    for (down, kind) in [(1, "vent"), (2, "wall"), (3, "door")] {
        world.erect(DEFS.find(kind).unwrap(), area.min.offset(4, down));
    }
    for at in Area::sized(area.min.offset(5, 1), (2, 3)).tiles() {
        let kind = dice.pick(&["floor", "floor", "bed", "shelf", "plant", "heater", "cooler", "table"]).unwrap();
        world.erect(DEFS.find(kind).unwrap(), at);
    }
    for at in Area::sized(area.min.offset(1, 2), (3, 2)).tiles() {
        world.erect(DEFS.find("floor").unwrap(), at);
    }
}

pub fn random_colony(dice: &mut Dice) -> Colony {
    let ground = format!("{}{}TTT,Y*~", ".".repeat(30 + dice.below(60) as usize), "#".repeat(dice.below(14) as usize));
    let mut rows: Vec<Vec<u8>> =
        (0..SIZE.1).map(|_| (0..SIZE.0).map(|_| *dice.pick(ground.as_bytes()).unwrap()).collect()).collect();
    for _ in 0..2 + dice.below(7) {
        rows[dice.below(SIZE.1) as usize][dice.below(SIZE.0) as usize] = *dice.pick(b"hhhhe@w").unwrap();
    }
    let mut drawn = Colony::drawn(&String::from_utf8(rows.join(&b' ')).unwrap()).with("fog").with("events");
    // In half of the colonies needs run fast, and the day is about to turn.
    if dice.below(2) == 0 {
        let hasty = "need = { food.lasts = '5h', food.kills_in = '3h', rest.lasts = '7h', bladder.lasts = '3h', air.lasts = '6h', fun.lasts = '4h' }\nsociety.breaks_after = '1h'";
        drawn = drawn.modded(hasty).living(dice.pick(&["05:00", "11:00", "15:00", "20:00"]).unwrap());
    }
    if dice.below(2) == 0 {
        drawn = drawn.with("air").with("power");
    }
    let mut colony = drawn.begin();
    colony.game.meddle(|world| {
        (0..3).for_each(|_| hut(world, dice));
        for _ in 0..60 {
            let (kind, at) = (some::<BuildingDef>(dice), anywhere(dice));
            let mut tiles = Area::sized(at, DEFS[kind].picture.size()).tiles();
            if Command::Build(kind, at.into()).check(world).is_ok()
                && DEFS[kind].over.is_none()
                && tiles.all(|at| world.is_floor(at) && world.units_in(at.into()).count() == 0)
            {
                let (id, damage) = (world.erect(kind, at), Damage::of(dice.below(101)));
                world.edit_building(id, |building| building.damage = damage);
            }
        }
        world.colony.season = Some((some(dice), world.now() + Ticks(dice.below(2000))));
        for _ in 0..dice.below(3) {
            let rooms = Vec::from_iter(world.part::<Rooms>().all.values().map(|room| room.bounds()));
            fire::start(world, dice.pick(&rooms).copied().unwrap_or(world.colony.home.into()), "A test");
        }
        for unit in world.crew().roster.clone() {
            outfit::give_trait(world, unit, some(dice));
            life::deal(world, unit);
            let other = *dice.pick(&world.crew().roster).unwrap();
            bonds::tie(
                world,
                unit,
                other,
                *dice.pick(&[BondKind::Friend, BondKind::Rival, BondKind::Partner]).unwrap(),
            );
            if dice.below(3) == 0 {
                ailments::give(world, unit, some(dice), "");
                mind::remember(world, unit, Some(DEFS.society.kin.died));
            }
            outfit::fit_to_type(world, unit);
        }
        let weakling = world.crew().roster[0];
        world.get_mut::<Health>(weakling).unwrap().gauge = Gauge::steady([10, 100][dice.below(2) as usize]);
        for _ in 0..25 {
            let item =
                if dice.below(2) == 0 { some(dice) } else { DEFS.find([WOOD, STONE][dice.below(2) as usize]).unwrap() };
            let (goods, at) = (Stack { item, count: 1 + dice.below(70) }, anywhere(dice));
            if world.map.is_open(at) {
                world.scatter(goods, at);
            }
        }
    });
    colony
}

fn random_command(world: &World, dice: &mut Dice) -> Command {
    let unit = *dice.pick(&world.crew().roster).unwrap();
    // Half of all commands land where someone stands or is going.
    let (body, at) = (world.body(unit), anywhere(dice));
    let at = [at, at, body.at, body.route.tiles(body.at).last().unwrap_or(at)][dice.below(4) as usize];
    let area = Area::sized(at, (1 + dice.below(6) as i16, 1 + dice.below(5) as i16)).within(world.map.bounds());
    let only = (dice.below(3) == 0).then(|| (0..dice.below(4)).map(|_| some(dice)).collect());
    let keeps = (0..dice.below(3)).map(|_| (some(dice), 10 + dice.below(60))).collect();
    let store = Store { priority: Priority::new(dice.below(6).into()), only, keeps };
    let in_a_room = world.part::<Rooms>().all.values().flat_map(|room| &room.tiles).copied().collect::<Vec<_>>();
    let indoors = dice.pick(&in_a_room).copied().unwrap_or(at);
    match dice.below(47) {
        44 => Command::TimeOff(unit, dice.below(3) > 0),
        45 | 46 => {
            let item = *dice.pick(&DEFS.derived.gear).unwrap();
            let wanted = *dice.pick(&[Wanted::Best, Wanted::Nothing, Wanted::Only(item)]).unwrap();
            Command::Wear(unit, gear::slot_of(world, item).unwrap(), wanted)
        }
        36 => Command::Layout(some(dice), at),
        37 | 38 => Command::Vent(world.part::<Fires>().burning.keys().next().copied().unwrap_or(at)),
        39..42 => {
            Command::Event(DEFS.find(dice.pick(&["lightning", "lightning", "meteor"]).unwrap()).unwrap(), Some(indoors))
        }
        42 => Command::Build(DEFS.find("vent").unwrap(), area),
        43 => Command::Build(DEFS.find("road").unwrap(), area),
        35 => Command::Queue(some(dice), dice.below(3) > 0),
        31 => Command::Research(Some(some(dice))),
        32 => Command::Trade(
            world
                .map
                .bounds()
                .tiles()
                .find(|&at| Command::Trade(at, DEFS.find("buy_wood").unwrap()).check(world).is_ok())
                .unwrap_or(at),
            some(dice),
        ),
        33 | 34 => Command::Event(some(dice), (dice.below(2) == 0).then_some(at)),
        0..3 => Command::Gather(area),
        3..5 => Command::Cancel(area),
        5..7 => Command::Zone { area, store, into: None },
        7..9 => Command::Unzone(area),
        9 => Command::SetStore(at, store),
        10 | 11 => Command::Build(some(dice), area),
        12 => Command::Build(DEFS.world.wall, area),
        13 => Command::Room(area),
        14 => Command::Copy(area, anywhere(dice)),
        15 => Command::Demolish(area),
        16 => Command::Urgent(area, dice.below(3) > 0),
        17 => Command::StaffLimit(at, dice.below(3) as u8),
        18 => Command::Target(some(dice), dice.below(4) * 40),
        19 | 20 => {
            let state = dice.pick(&[None, Some("work"), Some("sleep"), Some("relax"), Some("idle")]).unwrap();
            Command::Paint(
                vec![unit],
                (world.colony.clock.time().0 / HOUR + dice.below(2)) as u8,
                state.map(String::from),
            )
        }
        21 => Command::Dismiss(unit, dice.below(2) == 0),
        22..28 => {
            let kind = dice.pick(ORDER_KINDS).unwrap();
            let targets: Vec<_> = world.map.bounds().tiles().filter(|&at| kind.target(world, at).is_some()).collect();
            let unit = (dice.below(3) == 0).then(|| world.unit(unit).name.to_string());
            let request = Request::new(kind.key(), dice.pick(&targets).copied().unwrap_or(at), unit);
            Command::Order(Request { anyway: dice.below(4) == 0, ..request })
        }
        28 => match world.part::<Orders>().running.keys().next() {
            Some(&order) => Command::CancelOrder(order),
            None => Command::Steer(dice.below(2) == 0),
        },
        29 => Command::Walk(at),
        _ => Command::Priority(unit, some(dice), WorkPriority::new(dice.below(5).into())),
    }
}

fn play(seed: u64) {
    let mut dice = Dice::seeded(seed);
    let mut unbroken = random_colony(&mut dice);
    if seed.is_multiple_of(3) {
        unbroken = with_effects(unbroken, &mut dice);
    }
    let mut resumed = unbroken.reloaded();
    for _ in 0..120 {
        if unbroken.game.is_over() {
            return;
        }
        let command = random_command(unbroken.world(), &mut dice);
        let crew = unbroken.world().crew().roster.len();
        let (mishap, victim, ticks) = (dice.below(100), dice.below(crew as u32) as usize, dice.below(40));
        for colony in [&mut unbroken, &mut resumed] {
            let receipt = colony.game.apply(&command);
            // Whatever is announced comes soon, or the run would be over first.
            colony.game.meddle(|world| {
                let soon = world.now() + Ticks(90);
                world.colony.announced.iter_mut().for_each(|omen| omen.due = omen.due.min(soon));
            });
            colony.run(ticks);
            match (mishap, receipt) {
                _ if colony.world().crew().roster.len() < crew => {}
                (0, _) if crew > 1 => colony.kill(victim),
                (1..10, _) => colony.interrupt(victim),
                (10..16, Ok(receipt)) => _ = colony.game.undo(&receipt.undo),
                _ => {}
            }
        }
        assert_eq!(unbroken.hash(), resumed.hash(), "after {command:?}");
        if dice.below(40) == 0 {
            let defs = dice.pick(&[&*REMODELLED, &*DEFS]).copied().unwrap();
            [&mut unbroken, &mut resumed]
                .into_iter()
                .for_each(|colony| colony.game = save::refit(&colony.game, defs).unwrap().game);
        }
        if dice.below(4) == 0 {
            unbroken.audit();
            resumed = resumed.reloaded();
        }
    }
}

/// `PROPTEST_CASES` asks for more.
pub fn seeded(cases: u32) -> ProptestConfig {
    let cases = std::env::var("PROPTEST_CASES").ok().and_then(|cases| cases.parse().ok()).unwrap_or(cases);
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Default::default()
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_play_keeps_the_audit_clean_and_survives_any_save(seed: u64) {
        play(seed);
    }
}
