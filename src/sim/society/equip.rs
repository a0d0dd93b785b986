//! The goal of fetching better gear, and putting it on.

use std::cmp::Reverse;

use smallvec::SmallVec;

use crate::{
    defs::{Category, ItemId, Ticks},
    sim::{
        core::{
            Deed, DeedKind, Detail, Doer, Goal, GoalKind, Horizon, NoPlan, Plan, Planner, Purpose, Rank, Situation,
            Stack, Step, Stock, UnitId, Urgency, Verb, World,
        },
        economy::{sources, storage::Lot},
        map::Distance,
        people::{gear, mask, mind::Mind},
        work::{
            queue::{Entry, Queue},
            usual, words,
        },
    },
};

pub static EQUIP: GoalKind = GoalKind {
    key: "equip",
    rank: |_, _| Rank { category: Category::Work, ..Rank::plain(Urgency::Need) },
    plan: Planner::Reads(|world, now| plan(world, now).ok_or(NoPlan::Needless)),
    hold: usual::always_goes_on,
    then: usual::then_end,
    ended: usual::nothing_follows,
    what: |world, task| format!("Fetch {}", name(world, task.goal.item())),
    doing: words::doing_by_plan,
    job: None,
    deeds: &[&PUT_ON],
    reasons: &[],
};

static PUT_ON: DeedKind = DeedKind {
    is_labour: false,
    ..DeedKind::new("put_on", put_on, |world, _, deed| format!("fetching {}", name(world, deed.item())))
};

/// Nobody walks farther for it.
const FARTHEST: Distance = Distance::steps(120);

fn name(world: &World, item: Option<ItemId>) -> String {
    item.map(|item| world.defs.count_of(item, 1u32)).unwrap_or_default()
}

pub fn urge(world: &World, unit: UnitId, queue: &mut Queue) {
    let to_be_had = world.defs.derived.gear.iter().copied().filter(|&item| world.tally(item).at_hand() > 0);
    let wanted = to_be_had.filter(|&item| {
        queue.hours.category == Category::Work && world.is::<Mind>(unit) && gear::would_wear(world, unit, item)
    });
    let mut wanted: SmallVec<[ItemId; 4]> = wanted.collect();
    wanted.sort_by_cached_key(|&item| Reverse(gear::merit(world, unit, item)));
    for item in wanted {
        queue.offer(Entry::of(world, Goal::of(&EQUIP).with(Detail::Item(item))));
    }
}

fn plan(world: &World, now: &Situation) -> Option<Plan> {
    let (item, worker) = (now.goal.item()?, now.worker);
    let dress = |at| Step::on(at, Verb::work(Deed::of(&PUT_ON).with(now.goal.with), Ticks::MINUTE));
    if now.load == Some(Stack { item, count: 1 }) {
        return Some(dress(worker.at).into());
    }
    let found = world.stocks().nearest(&world.map, worker.at, sources::by_rank(item).concat(), FARTHEST, |_| true)?;
    let is_safe = world.hazard_at(found.at, Horizon::Soon).is_none()
        && mask::can_get_to(world, worker, found.at, Some(found.distance));
    let take = Lot { stock: found.thing, count: 1 }.take(world, item, Purpose::Using);
    (is_safe && now.load.is_none()).then(|| Plan::from_iter([take, dress(found.at)]))
}

fn put_on(world: &mut World, Doer { unit, task }: Doer, _: Deed) {
    let load = world.task(task).load;
    if let Some(Stack { item, .. }) =
        load.filter(|load| gear::slot_of(world, load.item).is_some() && world.is::<Mind>(unit))
    {
        world.take_to_wear(Stock::Load(task), item);
        gear::put_on(world, unit, item);
    }
}
