//! Units that are neither crew nor raiders.

use haulstead::{
    defs::Faction,
    sim::{
        Command,
        core::{Refusal, UnitId},
        creatures::roam::Roams,
        people::health,
        views::{self, Report},
    },
};

use crate::colony::*;

const HARE: &str = "
[unit.hare]
name = 'Hare'
glyph = 'r'
color = 'white'
speed = 6
carry = 1
faction = 'wild'
drops = { meal = 2 }
wakes = '00:00'
first_state = 'about'
day.about = { category = 'work', lasts = '24h', next = 'about' }";

fn meadow() -> Drawn {
    let field =
        Colony::drawn(&format!("h.........T {0} ....1...... .......2... {0}", "........... ".repeat(5))).modded(HARE);
    field.living("08:00").unit('1', "hare", "")
}

fn hare(colony: &Colony) -> Option<UnitId> {
    colony.world().units_with::<Roams>().first().copied()
}

#[test]
fn a_wild_creature_is_no_part_of_the_crew_and_no_threat_to_it() {
    let mut colony = meadow().building('2', "turret", "").begin();
    colony.gather_all();
    let (id, mut places) = (hare(&colony).unwrap(), std::collections::BTreeSet::new());
    for _ in 0..2 * HOUR {
        colony.run(1);
        places.insert(colony.world().body(id).at);
        assert_eq!(views::doing(colony.world(), id), "roaming");
    }
    let report = Report::of(colony.world(), String::new());
    assert_eq!((report.units.len(), report.raiders.len(), report.creatures[0].health), (1, 0, 100));
    assert!(places.len() > 5 && colony.done("gather") == 1);
    assert_eq!(Command::Dismiss(id, true).check(colony.world()).unwrap_err(), Refusal::NoSuchUnit);
    colony.kill(0);
    assert!(colony.world().crew().roster.is_empty() && hare(&colony).is_some());
}

#[test]
fn a_wild_creature_is_saved_at_any_tick() {
    let (mut unbroken, mut resumed) = (meadow().begin(), meadow().begin());
    for _ in 0..100 {
        unbroken.run(1);
        resumed.run(1);
        resumed = resumed.reloaded();
        assert_eq!(unbroken.hash(), resumed.hash());
    }
    assert_eq!(resumed.world().faction(hare(&resumed).unwrap()), Faction::Wild);
}

#[test]
fn a_wild_creature_that_dies_leaves_its_drops_and_nobody_mourns() {
    let mut colony = meadow().begin();
    let id = hare(&colony).unwrap();
    colony.game.meddle(|world| health::wound(world, id, 100, "shot"));
    colony.audit();
    assert_eq!((hare(&colony), colony.total("meal"), Report::of(colony.world(), String::new()).deaths), (None, 2, 0));
}

#[test]
fn a_faction_that_is_named_wins_over_an_inherited_hostile() {
    let defs =
        modded("unit.turncoat = { extends = 'pirate', name = 'Turncoat', glyph = 'j', faction = 'crew' }").unwrap();
    assert_eq!(defs[defs.find::<haulstead::defs::UnitDef>("turncoat").unwrap()].faction(), Faction::Crew);
}
