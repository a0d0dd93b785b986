//! A bot that plays with the player's own commands, and knows only what the screen would show.
//!
//! It has no memory: it decides from the colony as it stands, so a loaded game goes the same way.

mod defence;
mod siting;

use crate::{
    defs::{BuildingDef, ItemDef, Ticks},
    sim::{
        Command, Game,
        combat::raiders,
        core::{BuildingTag, Downed, JobTag, Store, UNREACHABLE, World},
        economy::{stoppage::WORN_OUT, targets::StockTargets},
        society::breaks::{self, Strain},
        views::{self, NextStep, Remedy},
    },
};

/// More sites than this at once would only spread the crew thin.
const MOST_SITES: usize = 2;
/// How often it looks up from its plans during a raid.
const GLANCE: Ticks = Ticks(8);

/// What the steward plays on.
pub trait Commandable {
    fn world(&self) -> &World;

    fn give(&mut self, command: Command);
}

impl Commandable for Game {
    fn world(&self) -> &World {
        self.world()
    }

    fn give(&mut self, command: Command) {
        _ = self.apply(&command);
    }
}

/// Gives whatever commands are due before the next tick.
pub fn play(colony: &mut dyn Commandable) {
    let now = colony.world().now();
    if now.is_every(GLANCE) {
        for order in defence::orders(colony.world()) {
            if order.check(colony.world()).is_ok() {
                colony.give(order);
            }
        }
    }
    if !now.is_every(Ticks::HOUR) || colony.world().is_over() {
        return;
    }
    for step in views::next_steps(colony.world()) {
        if views::next_steps(colony.world()).contains(&step) && has_hands_for(colony.world(), step) {
            for command in proposal(colony.world(), step) {
                colony.give(command);
            }
        }
    }
    for command in upkeep(colony.world()) {
        colony.give(command);
    }
}

/// The commands that would take a step, or none if there is no place for it just now.
pub fn proposal(world: &World, step: NextStep) -> Vec<Command> {
    match step {
        NextStep::Survive(at) => {
            views::remedy_at(world, at).map(|remedy| commands_for(world, remedy)).unwrap_or_default()
        }
        NextStep::Gather => Vec::from_iter(siting::grove(world).map(Command::Gather)),
        NextStep::Zone => {
            Vec::from_iter(siting::yard(world).map(|area| Command::Zone { area, store: Store::default(), into: None }))
        }
        NextStep::Research(project) => vec![Command::Research(Some(project))],
        NextStep::Keep(item, count) => vec![Command::Target(item, count)],
        NextStep::Build(kind) => siting::build(world, kind),
    }
}

/// The commands that would apply a remedy, or none if there is no place for it just now.
pub fn commands_for(world: &World, remedy: Remedy) -> Vec<Command> {
    match remedy {
        Remedy::PaintZone => proposal(world, NextStep::Zone),
        Remedy::Build(kind) | Remedy::BuildHere(kind) => siting::build(world, kind),
        Remedy::Commands(_, commands) => commands,
    }
}

fn has_hands_for(world: &World, step: NextStep) -> bool {
    let NextStep::Build(kind) = step else { return true };
    let ordinary = world.defs.all::<BuildingDef>().filter(|(_, def)| !def.is_one_tile() && def.draws.is_none());
    let sites: usize = ordinary.map(|(kind, _)| world.buildings().count(BuildingTag::Planned(kind))).sum();
    let is_calm =
        raiders::all(world).is_empty() && world.colony.announced.is_empty() && world.units_with::<Downed>().is_empty();
    match &world.defs[kind] {
        def if def.draws.is_some() => is_calm,
        def => sites < MOST_SITES || def.air + def.generates + def.battery > 0,
    }
}

/// Answers the alerts as the fix key would, and lays in fruit when meals are short.
fn upkeep(world: &World) -> Vec<Command> {
    let stuck = [&WORN_OUT, &UNREACHABLE].into_iter().flat_map(|why| world.board().jobs.sorted(JobTag::waiting(why)));
    let remedies = stuck.filter_map(|job| views::remedy_for_job(world, job));
    let mut commands: Vec<_> = remedies
        .flat_map(|remedy| if let Remedy::Commands(_, commands) = remedy { commands } else { Vec::new() })
        .collect();

    // A day off costs more work than most breaks do, so it is for those that would do harm.
    for unit in world.units_with::<Strain>() {
        let Some(feared) = breaks::strain(world, unit).filter(|it| !it.has_broken).map(|it| &world.defs[it.feared])
        else {
            continue;
        };
        if feared.fells || feared.joined {
            commands.push(Command::TimeOff(unit, true));
        }
    }
    let (defs, crew) = (&world.defs, world.people() as u32);

    let (wild, cooked): (Vec<_>, Vec<_>) = defs
        .ids::<ItemDef>()
        .filter(|&item| defs.is_food(item))
        .partition(|&item| defs.yields(defs.world.fruit_tree, item));
    let is_short = cooked.into_iter().map(|item| world.tally(item).usable()).sum::<u64>() < u64::from(3 * crew);
    for item in wild.into_iter().filter(|item| world.part::<StockTargets>().0.contains_key(item) != is_short) {
        commands.push(Command::Target(item, if is_short { 10 * crew } else { 0 }));
    }
    commands
}
