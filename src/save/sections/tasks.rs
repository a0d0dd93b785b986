//! The section `tasks`. A mark on a tree is a task too.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{
    Plans,
    goods::{GOODS, put_down},
    loader::{Loader, Name, id},
    phrase::{PhraseRecord, Thing},
};
use crate::{
    defs::{BuildingDef, ItemDef, TerrainDef, WorkDef},
    sim::{
        core::{
            Detail, Effort, Gait, Job, Place, Plan, Purpose, Share, Snapshot, Stack, Status, Step, Stint, Stock,
            Target, Task, TaskId, Tick, UNREACHABLE, Verb, Why, World,
        },
        game::registry,
        map::{Pos, Reach},
        orders::{record::Orders, stages},
    },
};

#[derive(Serialize, Deserialize)]
pub struct TaskRecord {
    pub id: u64,
    goal: PhraseRecord,
    at: Pos,
    posted: u64,
    urgent: bool,
    worker: Option<u64>,
    last_worker: Option<u64>,
    load: Option<(Name<ItemDef>, u32)>,
    /// In hundredths of a tick at full productivity.
    progress: u64,
    /// Since when it has been worked, and at what productivity.
    stint: Option<(u64, u32)>,
    /// What a fetch has been allotted, and whether that is all that it wants.
    share: (u32, bool),
    /// Without this, it is planned afresh.
    plan: Option<PlanRecord>,
}

/// What can be worked out again, though not always to the same result.
#[derive(Serialize, Deserialize)]
struct PlanRecord {
    job: Option<JobRecord>,
    waits: Option<PhraseRecord>,
    steps: Vec<StepRecord>,
    place: Option<(u64, u8)>,
    keeps_to_itself: Option<Thing>,
}

#[derive(Serialize, Deserialize)]
struct JobRecord {
    listed_as: Cow<'static, str>,
    terrain: Option<Name<TerrainDef>>,
    work: Name<WorkDef>,
    also: Option<Name<WorkDef>>,
    workplace: Option<Name<BuildingDef>>,
}

#[derive(Serialize, Deserialize)]
struct StepRecord {
    at: Pos,
    beside: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    gait: Option<GaitRecord>,
    does: PhraseRecord,
    /// Of goods, or of work.
    amount: u64,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum GaitRecord {
    Watchful,
    After(u64),
    WatchfullyAfter(u64),
}

impl TaskRecord {
    pub fn of(world: &World, handle: TaskId) -> Self {
        let task = world.task(handle);
        Self {
            id: id(handle),
            goal: PhraseRecord::new(task.goal.kind.key, task.goal.about, task.goal.with),
            at: task.at,
            posted: task.posted.0,
            urgent: task.urgent,
            worker: task.worker().map(id),
            last_worker: task.last_worker.map(id),
            load: task.load.map(|load| (load.item.into(), load.count)),
            progress: task.progress.0,
            stint: task.working.map(|stint| (stint.since.0, stint.pace)),
            share: (task.share.count, task.share.is_whole),
            plan: Some(PlanRecord::of(&task)),
        }
    }

    fn restore(self, load: Option<Stack>, loader: &Loader) -> Option<Task> {
        if self.worker.is_some_and(|worker| loader.is_left_out(worker)) {
            return None;
        }
        let planned = self.plan.filter(|_| loader.plans == Plans::Kept).and_then(|plan| plan.restore(loader));
        let (job, status, plan) = planned.unwrap_or((None, Status::Waiting(Why::of(&UNREACHABLE)), Plan::default()));
        Some(Task {
            goal: self.goal.restore(loader, registry::goal)?,
            job,
            posted: Tick(self.posted),
            at: self.at,
            urgent: self.urgent,
            status: self.worker.map_or(status, |worker| Status::Running(loader.handle(worker))),
            last_worker: self.last_worker.map(|id| loader.handle(id)),
            plan,
            load,
            progress: Effort(self.progress),
            working: self.stint.map(|(since, pace)| Stint { since: Tick(since), pace }),
            share: Share { count: self.share.0, is_whole: self.share.1 },
        })
    }
}

/// Gives each worker and each order its task. One that is about something gone ends, and its load is put down.
pub fn restore_all(records: Vec<TaskRecord>, state: &mut Snapshot, orders: &mut Orders, loader: &mut Loader) {
    let mut tasks_of_workers = FxHashMap::default();
    let places: FxHashMap<_, _> = state.units.iter().map(|saved| (id(saved.id), saved.body.at)).collect();
    for record in records {
        let handle = loader.handle(record.id);
        let at = record.worker.and_then(|worker| places.get(&worker).copied()).unwrap_or(record.at);
        let load = record
            .load
            .as_ref()
            .and_then(|(item, count)| Some(Stack { item: loader.keep(GOODS, item)?, count: *count }));
        let has_its_order =
            |task: &Task| stages::order_of(task.goal).is_none_or(|order| orders.running.contains_key(&order));
        let Some(task) = record.restore(load, loader).filter(has_its_order) else {
            if let Some(load) = load {
                put_down(&mut state.colony, at, load);
            }
            continue;
        };
        if let Some(order) = stages::order_of(task.goal) {
            orders.running.entry(order).and_modify(|order| order.task = Some(handle));
        }
        if let Some(worker) = task.worker() {
            tasks_of_workers.insert(worker, handle);
        }
        state.tasks.push((handle, task));
    }
    for saved in &mut state.units {
        saved.unit.task = tasks_of_workers.get(&saved.id).copied();
    }
    orders.running.retain(|_, order| order.task.is_some());
}

impl PlanRecord {
    fn of(task: &Task) -> Self {
        Self {
            job: task.job.map(JobRecord::of),
            waits: task.why().map(|why| PhraseRecord::new(why.kind.key, why.about, why.with)),
            steps: task.plan.steps.iter().map(StepRecord::of).collect(),
            place: task.plan.place.map(|place| (id(place.building), place.number)),
            keeps_to_itself: task.plan.keeps_to_itself.and_then(Thing::of),
        }
    }

    fn restore(self, loader: &Loader) -> Option<(Option<Job>, Status, Plan)> {
        let status = match self.waits {
            Some(why) => Status::Waiting(why.restore(loader, registry::reason)?),
            None => Status::Open,
        };
        let plan = Plan {
            steps: self.steps.iter().map(|step| step.restore(loader)).collect::<Option<_>>()?,
            place: self.place.map(|(building, number)| Place { building: loader.handle(building), number }),
            keeps_to_itself: self.keeps_to_itself.and_then(|thing| thing.restore(loader)),
        };
        Some((self.job.and_then(JobRecord::restore), status, plan))
    }
}

impl JobRecord {
    fn of(job: Job) -> Self {
        Self {
            listed_as: job.listed_as.key.into(),
            terrain: job.terrain.map(Name::from),
            work: job.work.into(),
            also: job.also.map(Name::from),
            workplace: job.workplace.map(Name::from),
        }
    }

    fn restore(self) -> Option<Job> {
        Some(Job {
            listed_as: registry::goal(&self.listed_as)?,
            terrain: self.terrain.and_then(|terrain| terrain.known()),
            work: self.work.known()?,
            also: self.also.and_then(|work| work.known()),
            workplace: self.workplace.and_then(|kind| kind.known()),
        })
    }
}

impl StepRecord {
    fn of(step: &Step) -> Self {
        let plain = |kind, about| (PhraseRecord::new(kind, about, Detail::None), 0);
        let moving = |kind, stock: Stock, goods: Stack| {
            (PhraseRecord::new(kind, stock.into(), Detail::Item(goods.item)), goods.count.into())
        };
        let (does, amount) = match step.verb {
            Verb::Arrive => plain("arrive", Target::Nothing),
            Verb::Take(stock, goods, Purpose::Storing) => moving("take_to_store", stock, goods),
            Verb::Take(stock, goods, Purpose::Using) => moving("take_to_use", stock, goods),
            Verb::Put(stock, goods) => moving("put", stock, goods),
            Verb::Drop => plain("drop", Target::Nothing),
            Verb::Lift(unit) => plain("lift", Target::Unit(unit)),
            Verb::Work(deed, effort) => (PhraseRecord::new(deed.kind.key, deed.about, deed.with), effort.0),
        };
        let gait = match step.gait {
            Gait::Straight => None,
            Gait::Watchful => Some(GaitRecord::Watchful),
            Gait::WatchfullyAfter(unit) => Some(GaitRecord::WatchfullyAfter(id(unit))),
            Gait::After(unit) => Some(GaitRecord::After(id(unit))),
        };
        Self { at: step.at, beside: step.reach == Reach::Beside, gait, does, amount }
    }

    fn restore(&self, loader: &Loader) -> Option<Step> {
        let (about, with) = self.does.parts(loader)?;
        let goods = match with {
            Detail::Item(item) => self.amount.try_into().ok().map(|count| Stack { item, count }),
            _ => None,
        };
        let verb = match (&*self.does.kind, about) {
            ("arrive", _) => Verb::Arrive,
            ("take_to_store", _) => Verb::Take(about.stock()?, goods?, Purpose::Storing),
            ("take_to_use", _) => Verb::Take(about.stock()?, goods?, Purpose::Using),
            ("put", _) => Verb::Put(about.stock()?, goods?),
            ("drop", _) => Verb::Drop,
            ("lift", Target::Unit(unit)) => Verb::Lift(unit),
            _ => Verb::Work(self.does.restore(loader, registry::deed)?, Effort(self.amount)),
        };
        let gait = match self.gait {
            None => Gait::Straight,
            Some(GaitRecord::Watchful) => Gait::Watchful,
            Some(GaitRecord::WatchfullyAfter(unit)) => Gait::WatchfullyAfter(loader.handle(unit)),
            Some(GaitRecord::After(unit)) => Gait::After(loader.handle(unit)),
        };
        Some(Step { at: self.at, reach: if self.beside { Reach::Beside } else { Reach::On }, gait, verb })
    }
}
