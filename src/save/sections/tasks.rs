//! The section `tasks`. A mark on a tree is a task too.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{
    Plans,
    goods::{GOODS, put_down},
    loader::{Loader, Name, id},
    phrase::Phrase,
};
use crate::{
    defs::{BuildingDef, ItemDef, TerrainDef, WorkDef},
    sim::{
        map::{Pos, Reach},
        world::{
            Effort, Goal, Job, JobKind, Place, Plan, Purpose, Share, Snapshot, Stack, Status, Step, Stint, Task,
            TaskId, Tick, Verb, Why, World,
        },
    },
};

#[derive(Serialize, Deserialize)]
pub struct TaskRecord {
    pub id: u64,
    goal: Phrase,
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
    job: String,
    terrain: Option<Name<TerrainDef>>,
    work: Name<WorkDef>,
    also: Option<Name<WorkDef>>,
    workplace: Option<Name<BuildingDef>>,
    waits: Option<Phrase>,
    steps: Vec<StepRecord>,
    place: Option<(u64, u8)>,
}

#[derive(Serialize, Deserialize)]
struct StepRecord {
    at: Pos,
    beside: bool,
    does: Phrase,
    /// Of goods, or of work.
    amount: u64,
}

impl TaskRecord {
    pub fn of(world: &World, handle: TaskId) -> Self {
        let task = world.task(handle);
        Self {
            id: id(handle),
            goal: Phrase::of_goal(task.goal),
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
        let unplanned = Job { kind: JobKind::Own, work: loader.defs.rules.haul_work, also: None, workplace: None };
        let (job, status, plan) = planned.unwrap_or((unplanned, Status::Waiting(Why::Unreachable), Plan::default()));
        Some(Task {
            goal: self.goal.goal(loader)?,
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
pub fn restore_all(records: Vec<TaskRecord>, state: &mut Snapshot, loader: &mut Loader) {
    let mut tasks_of_workers = FxHashMap::default();
    let places: FxHashMap<_, _> = state.units.iter().map(|(unit, _, body, _)| (id(*unit), body.at)).collect();
    for record in records {
        let handle = loader.handle(record.id);
        let at = record.worker.and_then(|worker| places.get(&worker).copied()).unwrap_or(record.at);
        let load = record
            .load
            .as_ref()
            .and_then(|(item, count)| Some(Stack { item: loader.keep(GOODS, item)?, count: *count }));
        let orders = &mut state.colony.orders.running;
        let has_its_order = |task: &Task| !matches!(task.goal, Goal::Order(order) if !orders.contains_key(&order));
        let Some(task) = record.restore(load, loader).filter(has_its_order) else {
            if let Some(load) = load {
                put_down(&mut state.colony, at, load);
            }
            continue;
        };
        if let Goal::Order(order) = task.goal {
            orders.entry(order).and_modify(|order| order.task = Some(handle));
        }
        if let Some(worker) = task.worker() {
            tasks_of_workers.insert(worker, handle);
        }
        state.tasks.push((handle, task));
    }
    for (handle, unit, ..) in &mut state.units {
        unit.task = tasks_of_workers.get(handle).copied();
    }
}

impl PlanRecord {
    fn of(task: &Task) -> Self {
        Self {
            job: task.job.kind.key().into(),
            terrain: if let JobKind::Gather(terrain) = task.job.kind { Some(terrain.into()) } else { None },
            work: task.job.work.into(),
            also: task.job.also.map(Name::from),
            workplace: task.job.workplace.map(Name::from),
            waits: if let Status::Waiting(why) = task.status { Some(Phrase::of_why(why)) } else { None },
            steps: task.plan.steps.iter().map(StepRecord::of).collect(),
            place: task.plan.place.map(|place| (id(place.building), place.number)),
        }
    }

    fn restore(self, loader: &Loader) -> Option<(Job, Status, Plan)> {
        use JobKind::{Build, Demolish, Fetch, Haul, Order, Own, Shift};
        let kind = match self.terrain {
            Some(terrain) => JobKind::Gather(terrain.known()?),
            None => [Haul, Fetch, Build, Demolish, Shift, Order, Own].into_iter().find(|it| it.key() == self.job)?,
        };
        let job = Job {
            kind,
            work: self.work.known()?,
            also: self.also.and_then(|work| work.known()),
            workplace: self.workplace.and_then(|kind| kind.known()),
        };
        let status = match self.waits {
            Some(why) => Status::Waiting(why.why(loader)?),
            None => Status::Open,
        };
        let plan = Plan {
            steps: self.steps.iter().map(|step| step.restore(loader)).collect::<Option<_>>()?,
            place: self.place.map(|(building, number)| Place { building: loader.handle(building), number }),
        };
        Some((job, status, plan))
    }
}

impl StepRecord {
    fn of(step: &Step) -> Self {
        let moving = |kind, stock, goods: Stack| (Phrase::of_goods(kind, stock, goods.item), goods.count.into());
        let (does, amount) = match step.verb {
            Verb::Arrive => (Phrase::word("arrive"), 0),
            Verb::Take(stock, goods, Purpose::Storing) => moving("take_to_store", stock, goods),
            Verb::Take(stock, goods, Purpose::Using) => moving("take_to_use", stock, goods),
            Verb::Put(stock, goods) => moving("put", stock, goods),
            Verb::Drop => (Phrase::word("drop"), 0),
            Verb::Work(deed, effort) => (Phrase::of_deed(deed), effort.0),
        };
        Self { at: step.at, beside: step.reach == Reach::Beside, does, amount }
    }

    fn restore(&self, loader: &Loader) -> Option<Step> {
        let goods = || Some(Stack { item: self.does.item()?, count: self.amount.try_into().ok()? });
        let verb = match &*self.does.kind {
            "arrive" => Verb::Arrive,
            "take_to_store" => Verb::Take(self.does.stock(loader)?, goods()?, Purpose::Storing),
            "take_to_use" => Verb::Take(self.does.stock(loader)?, goods()?, Purpose::Using),
            "put" => Verb::Put(self.does.stock(loader)?, goods()?),
            "drop" => Verb::Drop,
            _ => Verb::Work(self.does.deed(loader)?, Effort(self.amount)),
        };
        Some(Step { at: self.at, reach: if self.beside { Reach::Beside } else { Reach::On }, verb })
    }
}
