//! A lean season is forecast while there is time to lay in food and power for it.

use super::{diagnosis::Diagnosis, hunger};
use crate::{
    defs::{BuildingDef, BuildingKind, ItemDef, ItemId, NeedId, RecipeDef, SeasonDef, Ticks},
    sim::{
        core::{BuildingTag, Danger, Feature, Gravity, Peril, Stack, Want, World},
        economy::{shortage, targets},
        habitat::{
            air, climate,
            life_support::{self, WEAK_SUN},
            power,
        },
    },
};

pub static LEAN_SEASON: Danger = Danger { perils, ..Danger::NONE };

/// How long before it comes.
pub const NOTICE: Ticks = Ticks(7 * Ticks::DAY.0);
const WORKDAY: Ticks = Ticks(10 * Ticks::HOUR.0);

/// The next season, if it is near and has little sun or growth, and how long it is until then.
pub fn coming(world: &World) -> Option<(&SeasonDef, Ticks)> {
    let is_lean = |season: &SeasonDef| season.barren || season.sunlight < WEAK_SUN;
    let (next, left) = climate::next(world).filter(|&(_, left)| left <= NOTICE)?;
    Some((&world.defs[next], left)).filter(|(next, _)| is_lean(next) && !world.season().is_some_and(is_lean))
}

fn perils(world: &World, perils: &mut Vec<Peril>) {
    let Some((season, left)) = coming(world) else { return };
    let (name, at) = (season.name.to_lowercase(), world.colony.home);
    let mut forecast = |key: String, lack: &str, cause: String, cure: &str, want| {
        let cause = format!("The {name} begins in {}, and lasts {}. {cause}", left.roughly(), season.lasts.roughly());
        let diagnosis =
            Diagnosis { key, at, cause, cure: format!("{cure} before the {name}"), wants: Vec::from_iter(want) };
        perils.push(diagnosis.peril(world, Gravity::Forecast, left, format!("{}: lay in {lack}", season.name)));
    };
    if air::is_needed(world) && life_support::lack_in(world, season.sunlight, None).is_some() {
        let cause = format!("Panels will give {}%, which is too little for the air.", season.sunlight);
        let key = format!("{}/season", world.defs.key(world.defs.rules.breath));
        forecast(
            key,
            "power",
            cause,
            "power that needs no sun",
            life_support::best_source(world, season.sunlight).map(Want::Building),
        );
    }
    if let Some(fuel) = fuel_gap(world, season) {
        let cause = format!("The air will depend on fuel, and take {}.", world.defs.count_of(fuel.item, fuel.count));
        let key = format!("{}/fuel", world.defs.key(world.defs.rules.breath));
        forecast(key, "fuel", cause, "more fuel laid in", Some(Want::Stock(fuel)));
    }
    for need in hunger::needs_for_goods(world).filter(|_| season.barren) {
        if let Some((days, stock)) = food_gap(world, need, season) {
            let cause = format!("Nothing will grow outdoors, and the food in store would last {days} days.");
            forecast(
                format!("{}/season", world.defs.key(need)),
                "food",
                cause,
                "more food laid in",
                stock.map(Want::Stock),
            );
        }
    }
}

/// What the air would burn in the season, if the colony neither has that nor gathers it as it goes.
fn fuel_gap(world: &World, season: &SeasonDef) -> Option<Stack> {
    let stands = |&kind: &BuildingKind| world.buildings().has(BuildingTag::Built(kind));
    let burner = &world.defs[world.defs.kinds_that(|def| !def.fuel.is_empty()).find(stands)?];
    let free = power::total(world, |def| if def.fuel.is_empty() { power::made_in(def, season.sunlight) } else { 0 });
    // Panels work for half of the day.
    let lacking = power::draw_for_air(world).saturating_sub(free / 200);
    let hours = lacking * u64::from(season.lasts.0 / Ticks::HOUR.0) / u64::from(burner.generates);
    let (item, each) = burner.fuel.iter().next()?;
    let count = (hours * u64::from(each)).min(1_000_000) as u32;
    let is_gathered = targets::count(world, item) > 0 && !targets::is_stuck(world, item);
    let is_short = air::is_needed(world) && world.has(Feature::Power) && world.tally(item).usable() < count.into();
    (is_short && !is_gathered).then_some(Stack { item, count })
}

/// If the stores would not last the season: for how many days they would, and what to keep so that they do.
pub fn food_gap(world: &World, need: NeedId, season: &SeasonDef) -> Option<(u64, Option<Stack>)> {
    let (defs, days) = (&world.defs, u64::from(season.lasts.0.div_ceil(Ticks::DAY.0)));
    let daily =
        targets::daily_points(world, need).checked_sub(grown_under_cover(world, need)).filter(|&points| points > 0)?;
    let points = |item| world.tally(item).usable() * worth(world, need, item);
    let in_store: u64 = defs.ids().map(points).sum();
    if in_store >= daily * days {
        return None;
    }
    let is_made = |&item: &ItemId| worth(world, need, item) > 0 && !shortage::makers(world, item).is_empty();
    // A day more, for what goes off and whoever comes.
    let staple = defs.ids::<ItemDef>().filter(is_made).min_by_key(|&item| defs[item].spoils).map(|item| {
        let count = (daily * (days + 1) / worth(world, need, item)).next_multiple_of(100);
        Stack { item, count: count.min(1_000_000) as u32 }
    });
    Some((in_store / daily, staple))
}

/// The points that one of an item gives, as it is or through a building that stands.
fn worth(world: &World, need: NeedId, item: ItemId) -> u64 {
    let defs = &world.defs;
    let cooked = |recipe: &RecipeDef| {
        let points: u32 = recipe.outputs.iter().map(|(made, count)| count * defs[made].satisfies.of(need)).sum();
        points.checked_div(recipe.inputs.of(item)).filter(|_| recipe.inputs.iter().count() == 1)
    };
    let standing = defs.ids().filter(|&kind| world.buildings().has(BuildingTag::Built(kind)));
    let best = standing.filter_map(|kind| defs.recipe_of(kind).and_then(cooked)).max();
    best.unwrap_or(0).max(defs[item].satisfies.of(need)).into()
}

/// Points a day, from what makes food out of nothing and does not mind the season.
fn grown_under_cover(world: &World, need: NeedId) -> u64 {
    let daily = |(kind, def): (BuildingKind, &BuildingDef)| {
        let recipe = world.defs.recipe_of(kind).filter(|recipe| recipe.inputs.is_empty() && !def.crop)?;
        let batch: u64 = recipe.outputs.iter().map(|(item, count)| u64::from(count) * worth(world, need, item)).sum();
        let hands = u64::from(def.places) * world.buildings().count(BuildingTag::Built(kind)) as u64;
        Some(batch * hands * u64::from(WORKDAY.0) / u64::from(recipe.cycle.0))
    };
    world.defs.all().filter_map(daily).sum()
}
