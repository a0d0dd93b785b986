//! Nobody's work kills others, and whoever is cut off all the same breaks a way back.

use haulstead::sim::{
    Command,
    core::{Building, Refusal},
    economy::construction,
    game::founding,
    map::{Area, Pos},
};

use crate::{colony::*, screens::Player};

fn hall() -> Drawn {
    Colony::hall("08:00").unit('0', "helot", "").pile('6', STONE, 30).pile('5', WOOD, 30)
}

fn caution(colony: &Colony, command: &Command) -> String {
    command.check(colony.world()).unwrap().caution.unwrap_or_default()
}

fn has_air(colony: &Colony) -> bool {
    colony.world().map.has_air(colony.at('0'))
}

#[test]
fn a_wall_before_the_only_door_waits_as_its_preview_says_and_the_fix_makes_it_a_door() {
    let mut colony = hall().begin();
    let wall = Command::Build(DEFS.world.wall, colony.area('9'));
    assert!(caution(&colony, &wall).contains("cut the crew off from its air"));
    colony.command(wall);
    colony.run(4 * HOUR);
    assert!(!colony.is_built('9') && colony.alerts().contains(&"A wall needs a door".into()));
    assert_eq!(colony.fix(colony.at('9')), "put a door there");
    colony.run_until(|colony| colony.is_built('9'));
    assert!(colony.world().map.is_door(colony.at('9')));
}

#[test]
fn the_preview_counts_the_walls_that_are_planned_already() {
    let mut colony = Colony::hall("08:00").unit('0', "helot", "").begin();
    let at = colony.at('9');
    let wall = |at: Pos| Command::Build(DEFS.world.wall, at.into());
    for side in [at.offset(0, -1), at.offset(0, 1)] {
        assert_eq!(caution(&colony, &wall(side)), "");
        colony.command(wall(side));
    }
    assert!(caution(&colony, &wall(at.offset(1, 0))).contains("air"));
}

#[test]
fn a_wall_waits_for_the_last_food_and_for_a_bed_but_not_for_other_goods() {
    let nook =
        || Colony::drawn("###### #1...# #....# ###2## h.3... ...... ...... ......").living("08:00").pile('3', STONE, 2);
    for (drawn, why) in [
        (nook().pile('1', "meal", 9), "food"),
        (nook().modded("building.living.picture = ['LLLL']").building('1', "living", ""), "beds"),
    ] {
        let mut colony = drawn.site('2', "wall").begin();
        colony.run(3 * HOUR);
        assert!(colony.stuck().iter().any(|stuck| stuck.contains(why)), "{:?}", colony.stuck());
    }
    let mut colony = nook().pile('1', "ore", 9).site('2', "wall").begin();
    colony.run_until(|colony| colony.is_built('2'));
}

#[test]
fn a_room_drawn_over_or_against_a_door_leaves_a_way_in_and_out() {
    for (dx, dy, size) in
        [(0, -1, (3, 3)), (0, 0, (5, 4)), (0, -3, (6, 4)), (1, -2, (5, 5)), (1, 0, (4, 4)), (-2, -2, (6, 5))]
    {
        let mut colony = hall().begin();
        let room = Command::Room(Area::sized(colony.at('8').offset(dx, dy), size));
        assert_eq!(caution(&colony, &room), "", "{dx},{dy}");
        colony.command(room);
        colony.run_until(|colony| colony.world().those(|building: &Building| !building.built).is_empty());
        assert!(colony.world().map.reaches(colony.at('1'), colony.at('7')), "{dx},{dy}");
    }
}

#[test]
fn the_first_bedroom_of_a_newcomer_kills_nobody() {
    let game = founding::found(DEFS.clone(), 131_653, DEFS.world.mode);
    let mut player = Player::at(Colony::of(game));
    assert!(player.press("jhrlljj<Enter>").contains("Door x1"));
    assert!(player.press("n<Enter><Wait:7000>").contains("CREW 6"));
}

#[test]
fn the_wall_that_closes_the_only_room_with_a_generator_is_given_a_hatch() {
    let drawn = Colony::drawn(HALL).living("08:00").with("air").building('1', "oxygen", "").pile('6', STONE, 2);
    let mut colony = drawn.unit('5', "helot", "").site('8', "wall").begin();
    colony.run_until(has_air);
    assert!(colony.world().map.is_door(colony.at('8')) && colony.need(0, "air") > 80);
}

#[test]
fn digging_and_demolishing_wait_while_they_would_let_out_the_only_air() {
    let mut colony = hall().begin();
    let rock = Command::Gather(colony.at('8').offset(0, 1).into());
    for command in [rock, Command::Demolish(colony.area('8')), Command::Demolish(colony.area('1'))] {
        assert!(caution(&colony, &command).contains("air"));
        colony.command(command);
    }
    colony.run(6 * HOUR);
    assert!(has_air(&colony) && colony.is_built('1'));
    assert_eq!(colony.stuck().iter().filter(|why| why.contains("air")).count(), 3);
    let order = Command::order("gather", colony.at('8').offset(0, 1), None);
    assert!(matches!(order.check(colony.world()), Err(Refusal::Deadly(_))));
}

#[test]
fn what_waits_for_the_sake_of_the_air_still_waits_once_a_raid_has_let_the_air_out() {
    let mut colony = hall().begin();
    colony.command(Command::Gather(colony.at('8').offset(0, 1).into()));
    colony.command(Command::Demolish(colony.world().map.bounds()));
    let door = colony.building_at('8');
    colony.game.meddle(|world| construction::harm(world, door, 100));
    assert!(!has_air(&colony));
    colony.run_until(has_air);
    assert_eq!(colony.done("demolish") + colony.done("gather"), 0);
}

#[test]
fn two_diggers_do_not_meet_in_a_thick_wall() {
    let map = "######... #1..##... #h..##..h #...##... ##8###... .........";
    let drawn = Colony::drawn(map).living("08:00").with("air").building('8', "door", "").building('1', "oxygen", "");
    let mut colony = drawn.begin();
    colony.command(Command::Gather(Area::between(Pos::new(4, 2), Pos::new(5, 2))));
    colony.run(3 * HOUR);
    assert!(colony.done("gather") >= 1 && colony.world().map.has_air(colony.at('1')));
}

#[test]
fn a_wall_may_come_down_between_closed_rooms_and_a_generator_once_there_is_another() {
    let mut colony = hall().building('4', "oxygen", "").begin();
    colony.command(Command::Room(Area::sized(colony.at('8').offset(0, -2), (4, 5))));
    colony.command(Command::Demolish(colony.area('8')));
    colony.command(Command::Demolish(colony.area('1')));
    colony.command(Command::Demolish(colony.area('4')));
    colony.run(DAY);
    assert_eq!((colony.done("demolish"), colony.logged("breached"), has_air(&colony)), (2, 0, true));
}

#[test]
fn the_last_panel_and_the_last_battery_stay() {
    let mut colony = hall().with("power").building('7', "solar", "").building('4', "battery", "").begin();
    for building in ['7', '4'] {
        colony.command(Command::Demolish(colony.area(building)));
    }
    colony.run(3 * HOUR);
    // A generator that draws nothing until it is mended needs them no less.
    let generator = colony.building_at('1');
    colony.game.meddle(|world| construction::harm(world, generator, 100));
    colony.run(3 * HOUR);
    assert_eq!((colony.done("demolish"), colony.done("repair")), (0, 1));
}

#[test]
fn a_door_takes_the_place_of_a_standing_wall_with_no_loss_of_air_and_cancelling_leaves_the_wall() {
    let drawn = Colony::drawn(HALL).living("08:00").with("air").building('1', "oxygen", "").building('8', "wall", "");
    let mut colony = drawn.unit('0', "helot", "").pile('4', WOOD, 4).begin();
    colony.build('8', "door");
    colony.run_until(|colony| colony.held('8', WOOD) == 4);
    colony = colony.reloaded();
    colony.command(Command::Cancel(colony.area('8')));
    assert!(colony.is_built('8') && !colony.world().map.is_open(colony.at('8')));
    colony.build('8', "door");
    colony.run_until(|colony| colony.world().map.is_door(colony.at('8')));
    assert_eq!((colony.logged("breached"), colony.total(WOOD)), (0, 0));
}

#[test]
fn whoever_is_shut_out_breaks_in_through_wall_or_rock_and_the_air_stays() {
    for plug in [Some("wall"), None] {
        let drawn =
            Colony::drawn(&HALL.replace('8', if plug.is_some() { "8" } else { "#" })).living("08:00").with("air");
        let drawn = if let Some(kind) = plug { drawn.building('8', kind, "") } else { drawn };
        let mut colony = drawn.building('1', "oxygen", "").pile('7', "meal", 25).unit('5', "helot", "").begin();
        assert!(colony.alerts()[0].contains("has no air"), "{:?}", colony.alerts());
        colony.run_until(|colony| colony.world().map.has_air(colony.position(0)));
        assert_eq!(colony.logged("breached"), 0);
    }
}

#[test]
fn whoever_is_walled_off_from_all_food_digs_to_it() {
    let mut colony = Colony::drawn("0..###.1").living("08:00").pile('1', "meal", 9).needy('0', "food = 30").begin();
    colony.run_until(|colony| colony.done("eat") == 1);
    assert!(colony.need(0, "food") > 50);
}

#[test]
fn the_only_kitchen_stays_while_food_is_short() {
    for (meals, stays) in [(2, true), (25, false)] {
        let drawn =
            Colony::drawn("1....h2 .......").living("08:00").building('1', "kitchen", "").pile('2', "meal", meals);
        let mut colony = drawn.command('1', "demolish", "").begin();
        colony.run(2 * HOUR);
        assert_eq!(colony.done("demolish") == 0, stays);
    }
}
