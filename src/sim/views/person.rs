//! A person in sentences: who they are, and what ails them.

use crate::{
    defs::{WorkId, capitalized},
    sim::{
        core::{BuildingTag, UnitId, World},
        habitat::engravings::{self, Engraving},
        map::Pos,
        people::{
            ailments::{self, Ailment},
            departed::{self, Remains},
            life::{self, Life},
            mind::Mind,
        },
        society::burial,
    },
};

/// "Leg wound, untended, 2d left".
pub fn ailments_of(world: &World, unit: UnitId) -> Vec<String> {
    let words = |it: Ailment| {
        let name = &world.defs[it.kind].name;
        let care = it.care.map_or("untended".into(), |care| format!("tended {care}%"));
        it.until.map_or(name.to_string(), |until| format!("{name} ({care}, {} left)", (until - world.now()).roughly()))
    };
    ailments::of(world, unit).into_iter().map(words).collect()
}

/// What it wishes for, and how that is to be had.
pub fn wish_of(world: &World, unit: UnitId) -> Option<String> {
    let life = world.get::<Life>(unit)?;
    let wish = &world.defs[life.wish?];
    let built = wish
        .granted_if
        .built
        .iter()
        .map(|(kind, count)| (world.buildings().count(BuildingTag::Built(kind)) as u64, count));
    let goods = wish.granted_if.goods.iter().map(|(item, count)| (world.tally(item).at_hand(), count));
    let progress: String =
        built.chain(goods).filter(|it| it.1 > 1).map(|(has, count)| format!(" {has} of {count}.")).collect();
    let state = if life.is_wish_granted { "Granted.".into() } else { format!("{}{progress}", wish.about) };
    Some(format!("{}. {state}", capitalized(&wish.name)))
}

/// The name of what keeps a unit from a kind of work.
pub fn why_never(world: &World, unit: UnitId, work: WorkId) -> String {
    let defs = &world.defs;
    let traits = world.get::<Mind>(unit).map(|mind| mind.traits.clone()).unwrap_or_default();
    let by_trait = traits.into_iter().map(|id| &defs[id]).find(|it| it.never.contains(&work)).map(|it| &it.name);
    let by_past = life::past(world, unit).filter(|it| it.never.contains(&work)).map(|it| &it.name);
    let by_ailment = ailments::of(world, unit)
        .iter()
        .map(|it| &defs[it.kind])
        .find(|it| it.never.contains(&work))
        .map(|it| &it.name);
    let by_type = world.type_of(unit).never.contains(&work).then_some(&world.type_of(unit).name);
    by_trait.or(by_past).or(by_ailment).or(by_type).map_or("needs a doctor".into(), |name| name.to_lowercase())
}

/// What became of each: first those who have gone, and then the first hundred of those who are here.
pub fn epilogue(world: &World) -> Vec<String> {
    let gone = departed::all(world).map(|it| {
        let grave = match it.remains {
            Remains::Lying(..) | Remains::Carried(_) => " Never buried.",
            Remains::None | Remains::Buried(_) => "",
        };
        format!("{}{grave} {}", it.epitaph, it.sequel)
    });
    let here = world.crew().roster.iter().copied().filter(|&unit| world.is::<Mind>(unit)).take(100).map(|unit| {
        let since = world.get::<Life>(unit).map_or(1, |life| world.colony.clock.date(life.began).0);
        format!(
            "{} has been here since day {since}. {}",
            life::introduction(world, unit),
            life::in_short(world, unit, false).join(" ")
        )
    });
    gone.chain(here).map(|told| told.trim_end().into()).collect()
}

/// The dead who lie on a tile, and the scene that is cut into it.
pub(super) fn remembered_at(world: &World, at: Pos) -> Vec<String> {
    let mut said = Vec::from_iter(departed::buried_at(world, at).map(|it| it.epitaph.clone()));
    for (_, dead) in departed::unburied(world).filter(|lying| lying.0 == at).take(2) {
        let lack = if burial::free_grave(world, at).is_none() { " There is no free grave." } else { "" };
        said.push(format!("{} lies here, unburied.{lack}", dead.name));
    }
    if let Some(Engraving { by, scene: (tick, words) }) = engravings::at(world, at) {
        said.push(format!("{by} has carved day {} here: {words}", world.colony.clock.date(*tick).0));
    }
    said
}
