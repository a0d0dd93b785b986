use std::{
    cmp::Reverse,
    collections::{BTreeMap, BinaryHeap},
};

use haulstead::sim::{
    audit,
    dice::Dice,
    game::founding,
    map::{Area, Direction, Directory, Distance, Footing, Grid, Map, Pos, Reach},
};

use crate::colony::*;

const SIDE: i16 = 50;

fn footing(cost: u8) -> Footing {
    Footing { cost, sealed: cost == 0 }
}

fn anywhere(dice: &mut Dice) -> Pos {
    Pos::new(dice.below(SIDE as u32) as i16, dice.below(SIDE as u32) as i16)
}

fn rough_ground(dice: &mut Dice, blocked: u32) -> Grid<Footing> {
    Grid::filled((SIDE, SIDE), ())
        .map(|()| footing(if dice.below(100) < blocked { 0 } else { [10, 10, 10, 20][dice.below(4) as usize] }))
}

fn map_of(footings: &Grid<Footing>) -> Map {
    Map::new(footings.map(|_| DEFS.world.ground), footings)
}

/// The cost of the best route to every tile, by plain Dijkstra.
fn best_costs(map: &Map, from: Pos) -> BTreeMap<Pos, u32> {
    let (mut costs, mut frontier) = (BTreeMap::new(), BinaryHeap::from([Reverse((0, from))]));
    while let Some(Reverse((cost, at))) = frontier.pop() {
        if *costs.entry(at).or_insert(u32::MAX) > cost {
            costs.insert(at, cost);
            let exits = Direction::ALL.into_iter().filter(|&direction| map.can_step(at, direction));
            frontier.extend(exits.map(|direction| Reverse((cost + map.step_cost(at, direction), at.step(direction)))));
        }
    }
    costs
}

#[test]
fn routes_are_found_exactly_when_they_exist_and_are_legal_and_short() {
    let (mut dice, mut walked, mut best) = (Dice::seeded(1), 0u64, 0u64);
    for blocked in [0, 5, 15, 25, 35, 40].repeat(3) {
        let map = map_of(&rough_ground(&mut dice, blocked));
        let from = std::iter::repeat_with(|| anywhere(&mut dice)).find(|&at| map.is_open(at)).unwrap();
        let costs = best_costs(&map, from);
        for to in (0..60).map(|_| anywhere(&mut dice)) {
            let route = map.route(from, to, Reach::On);
            assert_eq!(route.is_some(), costs.contains_key(&to));
            let Some(route) = route else { continue };
            let end = route.steps().fold(from, |at, direction| {
                assert!(map.can_step(at, direction));
                walked += u64::from(map.step_cost(at, direction));
                at.step(direction)
            });
            assert_eq!(end, to);
            best += u64::from(costs[&to]);
        }
    }
    assert!(walked * 100 <= best * 105, "{walked} against {best}");
}

#[test]
fn nobody_cuts_a_corner() {
    let colony = Colony::drawn("1# #2").begin();
    assert!(!colony.world().map.reaches(colony.at('1'), colony.at('2')));
    let colony = Colony::drawn("1# .2").begin();
    assert_eq!(colony.world().map.route(colony.at('1'), colony.at('2'), Reach::On).unwrap().steps().len(), 2);
}

#[test]
fn a_map_that_is_edited_tile_by_tile_equals_one_built_afresh() {
    let mut dice = Dice::seeded(2);
    let mut footings = rough_ground(&mut dice, 38);
    let mut map = map_of(&footings);
    for _ in 0..1500 {
        let at = anywhere(&mut dice);
        footings[at] = footing([0, 0, 6, 10, 10][dice.below(5) as usize]);
        map.set(at, DEFS.world.ground, footings[at]);
        let fresh = map_of(&footings);
        assert!(map.agrees_with(&fresh), "after changing {at}");
        let (from, to) = (anywhere(&mut dice), anywhere(&mut dice));
        assert_eq!(map.route(from, to, Reach::Beside), fresh.route(from, to, Reach::Beside));
    }
}

#[test]
fn every_seed_has_wood_stone_ore_and_fruit_within_a_short_walk() {
    let plan = &DEFS.world;
    for seed in 0..40 {
        let game = founding::found(DEFS.clone(), seed, DEFS.world.mode);
        let (world, home) = (game.world(), game.world().colony.home);
        audit::full(world).unwrap();
        let near: Vec<Pos> =
            world.map.outward(home).take(2500).flat_map(Pos::sides).filter(|&at| world.map.is_seen(at)).collect();
        for (terrain, least) in [(plan.tree, 60), (plan.rock, 15), (plan.fruit_tree, 8)] {
            let count = near.iter().filter(|&&at| world.map.terrain()[at] == terrain).count();
            assert!(count >= least, "seed {seed} has {count} sides of {}", DEFS.key(terrain));
        }
        let mut around = Area::from(home).grown(25).tiles();
        assert!(around.any(|at| world.map.terrain()[at] == plan.ore), "seed {seed} has no ore");
        assert!(world.map.room_size(home).is_some(), "the hall of seed {seed} is not sealed");
    }
}

#[test]
fn the_nearest_is_found_wherever_it_lies_on_the_largest_map() {
    let (map, mut dice) = (map_of(&Grid::filled((2048, 2048), footing(10))), Dice::seeded(3));
    let mut anywhere =
        || Pos::new([0, 2047, dice.below(2048) as i16][dice.below(6).min(2) as usize], dice.below(2048) as i16);
    for count in [1, 3, 30, 3000] {
        let (mut directory, things) = (Directory::default(), (0..count).map(|_| anywhere()).collect::<Vec<_>>());
        things.iter().for_each(|&at| directory.file(at, at, &[at.x % 3]));
        for from in (0..50).map(|_| anywhere()) {
            let found = directory.nearest(&map, from, 0..3, Distance::ANY, |_| true).unwrap();
            let least = things.iter().map(|&at| from.distance(at).0).min().unwrap();
            assert!(from.distance(found.at).0 <= least + least / 7, "{} from {from}", found.at);
        }
    }
}
