//! Undo takes back its own deed, previews keep the fog's secrets, and rules hold at any size.

use haulstead::{
    defs::Defs,
    sim::{
        Command,
        core::{OrderResult, Outcome, Store, Task, World},
        economy::{gather, marks},
        map::{Area, Pos},
        story::events,
    },
};

use crate::{colony::*, screens::Player};

#[test]
fn undoing_a_mark_whose_tree_has_fallen_leaves_an_order_on_that_tile_alone() {
    let mut colony = Colony::drawn("h...........T").begin();
    let receipt = colony.game.apply(&Command::Gather(colony.area('T'))).unwrap();
    colony.run_until(|colony| colony.done("gather") == 1);
    colony.order("go_to", 'h', None);
    colony.run_until(|colony| colony.position(0) == colony.at('h'));
    colony.run(1);
    assert_eq!(colony.order("go_to", 'T', None), OrderResult::Running);
    assert!(colony.game.undo(&receipt.undo).is_none());
    assert_eq!(colony.results().last(), Some(&OrderResult::Running));
}

#[test]
fn undoing_a_wall_keeps_an_older_mark_beneath_it_and_drops_its_own() {
    let mut colony = Colony::drawn("h.....TT").begin();
    let (marked, unmarked) = (colony.at('T'), colony.at('T').offset(1, 0));
    colony.command(Command::Gather(marked.into()));
    let receipt = colony.game.apply(&Command::Build(DEFS.world.wall, colony.area('T'))).unwrap();
    assert!(marks::at(colony.world(), unmarked).is_some());
    colony.game.undo(&receipt.undo);
    colony.audit();
    assert_eq!([marked, unmarked].map(|at| marks::at(colony.world(), at).is_some()), [true, false]);
}

#[test]
fn undoing_a_site_leaves_a_later_one_in_its_place_alone() {
    let mut colony = Colony::drawn("h..1").begin();
    let receipt = colony.game.apply(&Command::Build(DEFS.world.wall, colony.area('1'))).unwrap();
    colony.command(Command::Cancel(colony.area('1')));
    colony.build('1', "door");
    assert!(colony.game.undo(&receipt.undo).is_none() && colony.look('1').starts_with("Door site"));
}

/// All that a player could learn from previews of the five by five tiles at the far end.
fn previews(hidden: &str) -> Vec<String> {
    let map = format!("h{0}{hidden} {1}", ".".repeat(60), format!(".{}{hidden} ", ".".repeat(60)).repeat(4));
    let colony = Colony::drawn(&map).with("fog").begin();
    let (world, area) = (colony.world(), Area::sized(Pos::new(61, 0), (5, 5)));
    assert!(area.tiles().all(|at| !world.map.is_seen(at)));
    let building = |kind| Command::Build(Defs::find(&DEFS, kind).unwrap(), area);
    let commands = [
        Command::Zone { area, store: Store::default(), into: None },
        Command::Zone { area: area.around(Pos::new(0, 0).into()), store: Store::default(), into: None },
        Command::Gather(area),
        Command::Cancel(area),
        Command::Unzone(area),
        Command::Urgent(area, true),
        Command::Demolish(area),
        Command::Room(area),
        building("wall"),
        building("kitchen"),
    ];
    let told = |command: Command| {
        format!("{:?}", command.check(world).map(|preview| (preview.summary, preview.refused, preview.caution)))
    };
    let mut told: Vec<_> = commands.into_iter().map(told).collect();
    told.push(Player::at(colony).press(&format!("{}<Right>o", "<S-Right>".repeat(6))));
    told
}

#[test]
fn no_preview_tells_what_is_unseen() {
    for hidden in ["#####", "TTTTT", ".~#T."] {
        assert_eq!(previews(hidden), previews("....."), "{hidden}");
    }
}

#[test]
fn an_urgent_job_comes_first_in_a_crew_of_any_size() {
    for others in [0, 59, 60, 200] {
        let mut drawn = Colony::drawn(&format!("T1{}T2", ".".repeat(200))).worker('1', &["gather"]);
        for _ in 0..others {
            drawn = drawn.worker('2', &[]);
        }
        let mut colony = drawn.begin();
        let far = colony.area('T').max;
        colony.game.apply_all(&[Command::Gather(colony.world().map.bounds()), Command::Urgent(far.into(), true)]);
        assert_eq!(colony.world().goal_of(colony.unit(0)), Some(gather::at(far)), "with {others} others");
    }
}

#[test]
fn a_won_colony_that_dies_out_ends_and_is_still_won() {
    let mut colony = Colony::drawn("h").living("08:00").begin();
    colony.game.meddle(events::win);
    assert!(!colony.game.is_over());
    let mut player = Player::at(colony);
    let screen = player.press("<Wait:60000>");
    let ended = player.world().now();
    assert!(
        screen.contains("nobody is left")
            && !screen.contains("plays on")
            && player.viewer.speed(&player.play).is_none()
    );
    player.press("<Esc><Wait:5>");
    assert_eq!((player.world().now(), player.world().colony.outcome), (ended, Outcome::Won));
}

#[test]
fn a_site_that_was_cancelled_and_put_back_can_still_have_its_flag_undone() {
    let mut player = Player::at(Colony::drawn("h.....T").begin());
    player.press(&format!("{}bj<Enter><Enter><Esc>!<Enter><Esc>x<Enter><Esc>u", "l".repeat(6)));
    let flags = |world: &World| world.all::<Task>().into_iter().map(|id| world.task(id).urgent).collect::<Vec<_>>();
    assert!(flags(player.world()).contains(&true));
    player.press("u");
    assert!(!flags(player.world()).is_empty() && !flags(player.world()).contains(&true));
}
