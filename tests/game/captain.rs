use haulstead::sim::{Command, core::OrderResult::*, map::Pos, orders::record::Orders};

use crate::{colony::*, screens::Player};

fn name(colony: &Colony, unit: usize) -> String {
    colony.world().unit(colony.unit(unit)).name.to_string()
}

fn captain_at(player: &Player) -> Pos {
    player.world().body(player.world().steered().unwrap()).at
}

#[test]
fn outside_captain_mode_only_an_order_that_names_the_captain_takes_it() {
    let mut colony = Colony::drawn("@T.Y.......h").begin();
    colony.order("gather", 'T', None);
    assert_eq!([0, 1].map(|unit| colony.doing(unit)), ["idle", "chopping"]);
    assert_eq!(colony.order("harvest", 'Y', None), NoFreeWorker);
    assert_eq!(colony.order("harvest", 'Y', Some(&name(&colony, 0))), Running);
}

#[test]
fn in_captain_mode_an_order_goes_to_the_captain_first_and_then_to_another() {
    let mut colony = Colony::drawn("@........TYh").begin();
    colony.command(Command::Steer(true));
    colony.order("gather", 'T', None);
    colony.order("harvest", 'Y', None);
    assert_eq!([0, 1].map(|unit| colony.doing(unit)), ["chopping", "picking"]);
}

#[test]
fn walking_the_captain_cancels_its_order() {
    let mut colony = Colony::drawn("1@........T").begin();
    colony.command(Command::Steer(true));
    colony.order("gather", 'T', None);
    colony.command(Command::Walk(colony.at('1')));
    colony.run(HOUR);
    assert_eq!((colony.results(), colony.position(0)), (vec![Cancelled], colony.at('1')));
}

#[test]
fn a_captain_in_hand_takes_no_jobs_until_it_is_let_go() {
    let mut colony = Colony::drawn("@..T").command('T', "gather", "").begin();
    colony.command(Command::Steer(true));
    colony.run(HOUR);
    assert_eq!(colony.total(WOOD), 0);
    colony.command(Command::Steer(false));
    assert_eq!(colony.doing(0), "chopping");
}

#[test]
fn while_paused_each_step_moves_the_colony_on_by_its_own_time() {
    let mut player = Player::at(Colony::drawn("@.,~").begin());
    player.press(" @");
    let mut time_of = |key| {
        let before = player.world().now().0;
        player.press(key);
        player.world().now().0 - before
    };
    assert_eq!(["<Right>"; 3].map(&mut time_of)[..2], [2, 4]);
    assert!(player.press("").contains("The way is blocked.") && captain_at(&player).x == 2);
}

#[test]
fn while_running_keyed_steps_are_taken_in_turn_and_a_click_walks_there() {
    let mut player = Player::at(Colony::drawn("@.... .....").begin());
    player.press("@<Right><Right><Down><Wait:10>");
    assert_eq!(captain_at(&player), Pos::new(2, 1));
    player.press("<Click:28,9><Wait:10>");
    assert_eq!(captain_at(&player), Pos::new(4, 0));
}

#[test]
fn bumping_into_a_tree_a_rock_a_pile_or_a_site_works_it() {
    let drawn = Colony::drawn(".T.. #01. .2.3").site('2', "road").pile('1', "ore", 5).zone('3');
    let mut player = Player::at(drawn.unit('0', "captain", "work = []").begin());
    player.press(" @<Up><Left><Down>");
    let back = if captain_at(&player) == Pos::new(1, 1) { "" } else { "<Click:25,9>" };
    player.press(&format!("{back}<Right>"));
    let orders = player.world().part::<Orders>().events();
    let orders: Vec<_> = orders.iter().map(|order| (order.kind.as_str(), order.result)).collect();
    assert_eq!(orders, [("gather", Done), ("gather", Done), ("build", Done), ("haul", Done)]);
}

#[test]
fn walking_lifts_the_fog_the_view_follows_and_a_wreck_is_worth_the_trip() {
    let mut player = Player::at(Colony::drawn(&format!("@{}?", ".".repeat(89))).with("fog").begin());
    let map = |screen: String| screen.lines().nth(9).unwrap()[..53].to_owned();
    assert!(!map(player.press(" @")).contains('?'));
    assert!(map(player.press(&"<S-Right>".repeat(8))).contains("@") && map(player.press("")).contains('?'));
    assert!(player.press("<S-Right>").contains("Metal 6 Parts 2"));
}

#[test]
fn a_bump_that_comes_to_nothing_says_why() {
    let mut player = Player::at(Colony::drawn("@1").site('1', "wall").begin());
    assert!(player.press(" @<Right>").contains("Needs 2 stone, 0 available."));
}
