//! Whole colonies with every system on, and the commands of a careless newcomer. Nobody dies of the crew's own stupidity,
//! and every fix that is offered works.

use haulstead::{
    defs::{BuildingKind, Ticks},
    sim::{
        Command, Game, Witness, audit,
        core::{Damage, Goal, Gravity, Stack, Standing, Store, Why, WorkPriority, World},
        dice::Dice,
        game::founding,
        habitat::oxygen,
        map::{Area, Pos},
        people::fate::Deaths,
        views::{self, Remedy},
    },
    steward,
};
use proptest::prelude::*;

use crate::{colony::*, random_play::seeded};

/// So that a few days hold a month's trouble.
const HASTY: &str = "need = { food.lasts = '10h', food.kills_in = '8h', air.lasts = '7h' }\n\
                     building.oxygen.wear = 2.0\nworld = { width = 80, height = 56 }";

fn near(world: &World, dice: &mut Dice, steps: u32) -> Pos {
    let mut roll = |steps: u32| dice.below(2 * steps + 1) as i16 - steps as i16;
    world.map.bounds().nearest_to(world.colony.home.offset(roll(steps), roll(steps * 2 / 3)))
}

fn careless_command(world: &World, dice: &mut Dice) -> Command {
    let (defs, unit) = (&world.defs, *dice.pick(&world.crew().roster).unwrap());
    let spread = *dice.pick(&[2, 8, 14]).unwrap();
    let (at, far) = (near(world, dice, spread), near(world, dice, 60));
    let size = (3 + dice.below(9) as i16, 3 + dice.below(6) as i16);
    let area = |at, size| Area::sized(at, size).within(world.map.bounds());
    let kind = |dice: &mut Dice, kinds: &[&str]| defs.find(dice.pick(kinds).unwrap()).unwrap();
    match dice.below(24) {
        0..3 => Command::Room(area(at, size)),
        3 | 4 => Command::Build(defs.world.wall, area(at.offset(-size.0, 0).max(Pos::new(0, at.y)), (2 * size.0, 1))),
        5 | 6 => Command::Build(defs.world.wall, area(Pos::new(at.x, (at.y - size.1).max(0)), (1, 2 * size.1))),
        7 | 8 => Command::Demolish(area(at, size)),
        9 => Command::Cancel(area(at, size)),
        10 | 11 => Command::Gather(area(if dice.below(2) == 0 { at } else { far }, (2 * size.0, 2 * size.1))),
        12..16 => {
            let kinds = [
                "living",
                "farm",
                "kitchen",
                "canteen",
                "oxygen",
                "solar",
                "battery",
                "door",
                "maintenance",
                "quarry",
                "smelter",
                "smelter",
                "turret",
                "workshop",
            ];
            Command::Build(kind(dice, &kinds), at.into())
        }
        16 => Command::Zone { area: area(at, size), store: Store::default(), into: None },
        17 => Command::Target(
            defs.find(dice.pick(&[STONE, STONE, WOOD, "meal", "ore"]).unwrap()).unwrap(),
            1 + dice.below(150),
        ),
        18 => Command::Priority(unit, *dice.pick(&defs.ids().collect::<Vec<_>>()).unwrap(), WorkPriority::NEVER),
        19 => Command::Paint(world.crew().roster.clone(), dice.below(24) as u8, Some("relax".into())),
        20 => Command::order(dice.pick(&["go_to", "gather"]).unwrap(), if dice.below(2) == 0 { at } else { far }, None),
        21 if dice.below(2) == 0 => Command::Urgent(area(at, size), true),
        21 => Command::StaffLimit(
            world.all().into_iter().rfind(|&id| world.def_of(id).work.is_some()).map_or(at, |id| world.entrance(id)),
            0,
        ),
        _ => {
            Command::Event(defs.find(dice.pick(&["raid", "raid", "meteor", "storm", "blight"]).unwrap()).unwrap(), None)
        }
    }
}

struct Run {
    game: Game,
    witness: Witness,
    dice: Dice,
}

impl Run {
    /// Half of all colonies live in haste, and half have had a day or a week of sound advice first.
    fn new(seed: u64) -> Self {
        let mut dice = Dice::seeded(seed);
        let defs = if dice.below(2) == 0 { modded(HASTY).unwrap() } else { DEFS.clone() };
        let mut game = founding::found(defs.clone(), seed, defs.world.mode);
        for _ in 0..[0, 0, 1, 6][dice.below(4) as usize] * DAY {
            steward::play(&mut game);
            game.tick();
        }
        let damage = Damage::of(dice.below(100));
        game.meddle(|world| {
            world.scatter(Stack { item: defs.find(STONE).unwrap(), count: dice.below(300) }, world.colony.home);
            for generator in oxygen::generators(world) {
                world.edit_building(generator, |generator| generator.damage = damage);
            }
        });
        Self { game, witness: Witness::default(), dice }
    }

    fn pass(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.game.tick();
            let world = self.game.world();
            let rest = if world.now().is_every(Ticks(97)) { audit::quick(world) } else { Ok(()) };
            if let Err(fault) = self.witness.watch(world).and(rest) {
                panic!("tick {}: {fault}\n{}", world.now().0, views::chronicle(world));
            }
        }
    }

    fn blunder(&mut self) {
        if !self.game.is_over() {
            let command = careless_command(self.game.world(), &mut self.dice);
            _ = self.game.apply(&command);
        }
        let ticks = self.dice.below(3 * HOUR);
        self.pass(ticks);
    }
}

/// What a fix is offered for.
#[derive(Clone, Debug)]
enum Trouble {
    Job(Goal, Option<Why>),
    Peril(String, Gravity),
}

impl Trouble {
    fn all(world: &World) -> Vec<Self> {
        let jobs = views::jobs_from(world, 0).map(|id| Self::Job(world.task(id).goal, world.task(id).why()));
        let perils = world.perils().into_iter().map(|peril| Self::Peril(peril.key, peril.gravity));
        perils.chain(jobs).filter(|trouble| matches!(trouble.fix(world), Some(Some(_)))).collect()
    }

    /// `None` once the trouble is over, or has eased.
    fn fix(&self, world: &World) -> Option<Option<Remedy>> {
        match self {
            Self::Job(goal, why) => {
                let id = world.board().unstarted(*goal).filter(|&id| world.task(id).why() == *why)?;
                (why.is_some() || views::job(world, id).standing == Standing::Stuck)
                    .then(|| views::remedy_for_job(world, id))
            }
            Self::Peril(key, gravity) => {
                let peril = world.perils().into_iter().find(|peril| peril.key == *key && peril.gravity >= *gravity)?;
                Some(views::remedy_for_perils_at(world, peril.at))
            }
        }
    }
}

/// Where the game proposes no place, the fix key opens the tool, and the player finds one.
fn any_place_for(world: &World, kind: BuildingKind) -> Option<Command> {
    let mut places = world.map.outward(world.body(world.crew().roster[0]).at).map(|at| Command::Build(kind, at.into()));
    places.find(|command| command.check(world).is_ok_and(|preview| preview.caution.is_none()))
}

/// Takes each fix that is offered for one trouble, until that is over.
fn follow_the_fixes(run: &mut Run, trouble: &Trouble) {
    let mut taken = Vec::new();
    for _ in 0..8 * 24 * 4 {
        let world = run.game.world();
        let Some(fix) = trouble.fix(world).filter(|_| !world.is_over()) else { return };
        if let Some(fix) = fix {
            taken.push(fix.in_words(world));
            let by_hand = if let Remedy::Build(kind) = fix { any_place_for(world, kind) } else { None };
            let mut commands = steward::commands_for(world, fix);
            commands.extend(by_hand.filter(|_| commands.is_empty()));
            assert!(!commands.is_empty(), "{trouble:?}: there is no way to {taken:?}");
            for command in commands {
                run.game.apply(&command).unwrap_or_else(|refusal| panic!("{trouble:?}: {taken:?}: {refusal}"));
            }
        }
        run.pass(HOUR / 4);
    }
    taken.dedup();
    panic!("{trouble:?} is still so, after {taken:?}");
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn no_careless_command_makes_the_crew_kill_itself(seed: u64) {
        let mut run = Run::new(seed);
        for _ in 0..40 {
            run.blunder();
        }
        run.pass(3 * DAY);
        let world = run.game.world();
        audit::full(world).unwrap();
        let post_mortems = world.colony.annals.iter().filter(|line| line.1.contains("First warning"));
        assert_eq!(post_mortems.count(), world.part::<Deaths>().0.len());
    }

    #[test]
    fn following_the_fixes_that_are_offered_ends_what_they_were_offered_for(seed: u64) {
        let mut run = Run::new(seed);
        for _ in 0..25 {
            run.blunder();
        }
        for _ in 0..4 {
            let troubles = Trouble::all(run.game.world());
            if let Some(trouble) = run.dice.pick(&troubles) {
                follow_the_fixes(&mut run, trouble);
            }
        }
    }
}
