//! Files that are cut short or altered are read or refused. Nothing panics, and nothing hangs.

use haulstead::{
    cli::Format,
    defs::{Defs, built_in_files},
    save::{self, Moment},
    sim::{Game, dice::Dice, founding},
};
use proptest::prelude::*;

use crate::{
    colony::*,
    combining::stacked,
    old_saves::{examples, repacked},
    random_play,
    screens::Player,
};

const ODDITIES: [&str; 14] = [
    "0",
    "-1",
    "1",
    "255",
    "99999999999",
    "nan",
    "\"\"",
    "[]",
    "{}",
    "true",
    "\"\\u001b[2J\"",
    "\"基\"",
    "\"1m\"",
    "\"100d\"",
];

fn mangle(text: &str, dice: &mut Dice) -> String {
    let mut lines: Vec<String> = text.lines().map(String::from).collect();
    for _ in 0..=dice.below(2) {
        let (at, other) = (dice.below(lines.len() as u32) as usize, dice.below(lines.len() as u32) as usize);
        let field = lines[at].split_once('=').map(|(field, _)| field.to_owned());
        match (dice.below(8), field) {
            (0, _) => lines.truncate(at + 1),
            (1, _) => lines.swap(at, other),
            (2, _) => lines[at] = lines[at].chars().take(dice.below(30) as usize).collect(),
            (3, _) | (_, None) => lines[at].clear(),
            (_, Some(field)) => lines[at] = format!("{field}= {}", dice.pick(&ODDITIES).unwrap()),
        }
    }
    lines.join("\n")
}

/// Every way to change what lies beneath.
const EDITS: &str = "[mod]
name = 'edits'
version = '1'
after = ['haulbot', 'everything']
clears = ['trait']
[unit.helot]
needs.remove = ['bladder']
day.work.buildings.remove = ['teleport']
unset = ['weapon', 'priorities.cook']
[unit.engineer.day.work]
buildings = { remove = ['teleport'], add = ['quarry'] }
[unit.captain]
day.work.buildings.remove = ['teleport']
[building.teleport]
remove = true
[item.beer]
effects.remove = ['hooked']
[item.timber]
was = ['wood_log', 'lumber']
[world]
crew.add = ['haulbot', 'drone']
[guide]
steps.remove = [{ build = 'bar' }]
[event.storm]
effects.add = [{ event = 'flare' }]";

#[test]
fn the_mods_that_are_mangled_are_sound_before() {
    stacked(&[random_play::EFFECTS, include_str!("../../mods/haulbot/haulbot.toml"), EDITS]).unwrap();
}

/// Gives one field another's value, or one of the words that patch.
fn cross(text: &str, dice: &mut Dice) -> String {
    let mut lines: Vec<String> = text.lines().map(String::from).collect();
    let fields: Vec<usize> = (0..lines.len()).filter(|&at| lines[at].contains(" = ")).collect();
    let [at, other] = [(); 2].map(|()| dice.pick(&fields).copied().unwrap_or(0));
    let (Some((field, _)), Some((_, value))) = (lines[at].split_once(" = "), lines[other].split_once(" = ")) else {
        return text.into();
    };
    let fields = [
        field.into(),
        format!("{field}.add"),
        format!("{field}.remove"),
        "unset".into(),
        "was".into(),
        "extends".into(),
    ];
    lines[at] = format!("{} = {value}", dice.pick(&fields).unwrap());
    lines.join("\n")
}

fn play_a_little(game: Game) {
    let screen =
        Player::of(game, (80, 24), Format::Text.looks()).press("S<Wait:130>tpsRC<Esc>Mv<Esc>n<Enter><Wait:130>");
    assert!(!screen.contains('\x1b'));
}

proptest! {
    #![proptest_config(random_play::seeded(60))]

    #[test]
    fn any_mangled_definitions(seed: u64) {
        let (mut dice, mut sources) = (Dice::seeded(seed), built_in_files("data"));
        let index = dice.below(sources.len() as u32) as usize;
        sources[index].text = mangle(&sources[index].text, &mut dice);
        match Defs::from_sources(sources, Vec::new()) {
            Ok(defs) => {
                let mode = defs.world.mode;
                play_a_little(founding::found(defs.into(), 1, mode));
            }
            Err(problems) => assert!(!problems.0.is_empty() && !problems.to_string().contains('\x1b')),
        }
    }

    #[test]
    fn any_mangled_mods(seed: u64) {
        let mut dice = Dice::seeded(seed);
        let mut texts = [random_play::EFFECTS, include_str!("../../mods/haulbot/haulbot.toml"), EDITS].map(String::from);
        for _ in 0..3 {
            let index = dice.below(3) as usize;
            let sound = texts[index].clone();
            texts[index] = if dice.below(2) == 0 { mangle(&sound, &mut dice) } else { cross(&sound, &mut dice) };
            match stacked(&texts.each_ref().map(String::as_str)) {
                Ok(defs) => play_a_little(founding::found(defs.clone(), 1, defs.world.mode)),
                Err(problems) => {
                    assert!(problems.contains(".toml:") && !problems.contains('\x1b'), "{problems}");
                    texts[index] = sound;
                }
            }
        }
    }

    #[test]
    fn any_mangled_scenario(seed: u64) {
        let (mut dice, sources) = (Dice::seeded(seed), built_in_files("data/scenarios"));
        let source = dice.pick(&sources).unwrap();
        match scenario(&mangle(&source.text, &mut dice), &DEFS) {
            Ok(game) => play_a_little(game),
            Err(problems) => assert!(problems.contains("test.toml") && !problems.contains('\x1b')),
        }
    }

    /// The checksum is made to fit, so that what lies behind it is tested.
    #[test]
    fn any_mangled_save(seed: u64) {
        let mut dice = Dice::seeded(seed);
        let mut colony = random_play::random_colony(&mut dice);
        _ = colony.game.apply(&haulstead::sim::Command::Gather(colony.world().map.bounds()));
        (0..60).for_each(|_| colony.game.tick());
        let moment = Moment::of(&colony.game);
        let mut state = Vec::new();
        moment.write_contents(&mut state);
        for _ in 0..8 {
            let altered = alter(&state, &mut dice);
            let bytes = moment.wrap(&|out| out.write_all(&altered).unwrap()).unwrap();
            if let Ok(opened) = save::decode(&bytes, &colony.world().defs) {
                play_a_little(opened.game);
            }
        }
    }

    #[test]
    fn any_mangled_save_of_format_1(seed: u64) {
        let mut dice = Dice::seeded(seed);
        let sample = std::fs::read(examples().join(dice.pick(&["raid.haul", "early.haul"]).unwrap())).unwrap();
        let altered = repacked(&sample, |contents| alter(contents, &mut dice));
        if let Ok(opened) = save::decode(&altered, &DEFS) {
            play_a_little(opened.game);
        }
    }
}

/// Most bytes spell the names of fields, or are the map. The others are the ones that can mislead.
fn alter(contents: &[u8], dice: &mut Dice) -> Vec<u8> {
    let is_value = |&at: &usize| {
        let is_in_a_run = contents[at.saturating_sub(8)..=at].iter().all(|&byte| byte < 10);
        !contents[at].is_ascii_lowercase() && !(0xa0..0xc0).contains(&contents[at]) && !is_in_a_run
    };
    let values: Vec<_> = (0..contents.len()).filter(is_value).collect();
    let (mut altered, at) = (contents.to_vec(), *dice.pick(&values).unwrap());
    altered[at] = [0, 1, 0x1b, 0x7f, altered[at] ^ 1, dice.below(256) as u8][dice.below(6) as usize];
    altered
}
