//! A whole kind of goal, made from public parts alone: one colonist walks up to another, and they talk.
//!
//! In the game it would be this file's first half, and its name in `game/registry.rs`.

use haulstead::{
    defs::Ticks,
    sim::{
        core::{
            Deed, DeedKind, Goal, GoalKind, NoPlan, Planned, Planner, Rank, Situation, Step, Target, Urgency, Verb,
            World,
        },
        map::Reach,
        work::{
            assign,
            queue::{self, Entry},
            runner::LEG,
            usual, walk, words,
        },
    },
};

use crate::colony::*;

static VISIT: GoalKind = GoalKind {
    key: "visit",
    rank: |_, _| Rank::plain(Urgency::Need),
    plan: Planner::Reads(plan),
    hold: usual::always_goes_on,
    then: usual::then_end,
    ended: usual::nothing_follows,
    what: |_, _| "Visit a friend".into(),
    doing: words::doing_by_plan,
    job: None,
    deeds: &[&TALK],
    reasons: &[],
};

static TALK: DeedKind =
    DeedKind::new("talk", |world, _, _| world.colony.count_done("visit"), |_, _, _| "visiting".into());

fn plan(world: &World, now: &Situation) -> Planned {
    let friend = now.goal.unit(world).ok_or(NoPlan::Needless)?;
    Ok(Step::at_unit(world, friend, Reach::Beside, Verb::work(Deed::of(&TALK), Ticks(1))).into())
}

/// The friend sets out for 1, across the visitor's way.
fn visit_under_way() -> Colony {
    let mut colony =
        Colony::drawn(&format!("h{0}h{0} {1} {0}1{0}.", ".".repeat(15), format!("{} ", ".".repeat(32)).repeat(30)))
            .begin();
    set_off(&mut colony);
    colony
}

fn set_off(colony: &mut Colony) {
    let (visitor, friend, far_off) = (colony.unit(0), colony.unit(1), colony.at('1'));
    colony.game.meddle(|world| {
        assign::give(world, friend, walk::to(far_off));
        queue::propose(world, visitor, Entry::of(world, Goal::of(&VISIT).about(Target::Unit(friend))));
    });
}

#[test]
fn a_visitor_catches_up_with_a_friend_who_is_on_the_move() {
    let mut colony = visit_under_way();
    let start = colony.position(1);
    assert_eq!(colony.doing(0), "visiting");
    colony.run_until(|colony| colony.done("visit") == 1);
    assert!(Reach::Beside.is_met(colony.position(0), colony.position(1)) && colony.position(1).y > start.y + 20);
}

#[test]
fn a_long_pursuit_keeps_its_route_for_as_long_as_that_leads_the_right_way() {
    let mut colony = Colony::drawn(&format!("h{0}1{0}h", ".".repeat(200))).begin();
    set_off(&mut colony);
    colony.run_until(|colony| colony.done("visit") == 1);
    let legs = colony.position(0).x as u64 / u64::from(LEG);
    assert!(colony.world().odometer.routes < legs / 3, "{} routes in {legs} legs", colony.world().odometer.routes);
}

#[test]
fn a_visit_ends_quietly_whenever_the_friend_dies() {
    let mut whole = visit_under_way();
    whole.run_until(|colony| colony.done("visit") == 1);
    for ticks in 0..whole.world().now().0 as u32 - 1 {
        let mut colony = visit_under_way();
        colony.run(ticks);
        colony.kill(1);
        colony.run(20);
        assert_eq!((colony.doing(0), colony.done("visit")), ("idle".into(), 0), "after {ticks} ticks");
    }
}
