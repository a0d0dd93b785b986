//! Deaths, spare hands and bounds. The other rules of people have their tests in `tests/scenarios/people`.

use haulstead::{
    defs::TraitDef,
    sim::{
        founding,
        people::{bonds, life, mind},
        views,
    },
};

use crate::colony::*;

const FIELD: &str = "1.2.3.4.5......6 ................";

fn with_a_death() -> Colony {
    let mut colony = Colony::drawn(FIELD)
        .living("08:00")
        .unit('1', "helot", "name = 'Juno'\nhealth = 1\nneeds.food = 0\ngear = ['pick']")
        .unit('2', "helot", "name = 'Ada'\nbonds.Juno = 'partner'")
        .unit('3', "helot", "name = 'Bram'\nbonds.Juno = 'friend'")
        .unit('4', "helot", "name = 'Cleo'\nbonds.Juno = 'rival'")
        .unit('5', "helot", "name = 'Dara'")
        .begin();
    colony.run_until(|colony| colony.deaths() == 1);
    colony
}

#[test]
fn a_death_moves_the_partner_the_friend_and_the_rival_differently() {
    let colony = with_a_death();
    let grief = |unit| {
        let thoughts = mind::thoughts(colony.world(), colony.unit(unit));
        thoughts.into_iter().find(|it| it.text.contains("died") || it.text.contains("dead")).unwrap().to_string()
    };
    let expected = [
        "Juno, my partner, died -35",
        "Juno, my friend, died -20",
        "Juno is dead, and I am not sorry +4",
        "Juno died -10",
    ];
    assert_eq!([0, 1, 2, 3].map(grief), expected);
    assert_eq!((colony.total("pick"), bonds::of(colony.world(), colony.unit(0)).len()), (1, 0));
}

#[test]
fn the_partner_bears_the_dead_to_a_grave_and_the_rival_stays_away() {
    let mut colony = with_a_death();
    assert!(colony.alerts().contains(&"Juno lies unburied".into()));
    let grave = colony.at('6');
    colony.game.meddle(|world| world.erect(DEFS.find("grave").unwrap(), grave));
    colony.run_until(|colony| colony.doing(0) == "burying Juno");
    colony.run(10);
    let mut colony = colony.reloaded();
    colony.run_until(|colony| colony.done("bury") == 1);
    colony.run(HOUR);
    assert_eq!([0, 1, 2, 3].map(|unit| colony.thinks(unit, "Said goodbye to Juno")), [true, true, false, true]);
    assert!(colony.look('6').contains("Juno died, starving on day 1."), "{}", colony.look('6'));
    assert!(views::chronicle(colony.world()).contains("Partner of Ada. Friend of Bram. Rival of Cleo."));
}

#[test]
fn spare_hands_carve_only_what_has_happened() {
    let room = "+-------+ |1....2.| |.h.h.h.| +-------+";
    let mut colony = Colony::drawn(room).living("08:00").building('1', "bed", "").pile('2', "meal", 25).begin();
    colony.run(DAY);
    assert_eq!(colony.done("activity:carve"), 0);
    colony.game.meddle(|world| world.chronicle("Something happened.".into()));
    colony.run(2 * DAY);
    let looks = colony.world().map.bounds().tiles().map(|at| views::look(colony.world(), at).join(" "));
    assert_eq!(looks.filter(|look| look.contains("has carved day 2 here: Something happened.")).count(), 1);
}

#[test]
fn most_of_at_least_thirty_traits_change_what_someone_does() {
    let acts = |def: &TraitDef| {
        !def.habits.is_empty() || !def.never.is_empty() || def.breaks.is_some() || def.fights || def.later != 0
    };
    assert!(DEFS.all().filter(|(_, def)| acts(def)).count() >= 30);
}

#[test]
fn a_first_crew_has_pasts_and_names_of_its_own() {
    let game = founding::found(DEFS.clone(), 7, DEFS.world.mode);
    let (world, crew) = (game.world(), &game.world().crew().roster);
    let mut pasts: Vec<_> = crew.iter().map(|&unit| life::past(world, unit).unwrap().name.to_string()).collect();
    pasts.sort();
    pasts.dedup();
    assert_eq!(pasts.len(), crew.len());
    assert!(crew.iter().all(|&unit| life::full_name(world, unit).contains(' ')));
}

#[test]
fn bonds_and_memories_are_bounded_however_many_people_meet() {
    let mut colony = Colony::drawn(&"h".repeat(40)).living("08:00").begin();
    let first = colony.unit(0);
    colony.game.meddle(|world| {
        for other in world.crew().roster.clone() {
            bonds::meet(world, first, other, &DEFS.society.rescue);
            for thought in DEFS.ids() {
                mind::think_of(world, first, Some(thought), other);
            }
        }
    });
    colony.audit();
    assert_eq!(
        (bonds::of(colony.world(), first).len(), bonds::named(colony.world(), first).len()),
        (bonds::MOST_KNOWN, 5)
    );
    assert_eq!(mind::thoughts(colony.world(), first).len(), mind::MOST_MEMORIES);
}
