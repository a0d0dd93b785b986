//! The board: every task, filed by who may take it or by what will wake it.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{
    Bay, BuildingId, Deed, Effort, Goal, Job, JobKind, Plan, Serial, Share, Standing, Status, Stir, Stock, Subject,
    Task, TaskId, Tick, UnitId, Verb, Why, World,
    ledger::{Entry, enter},
};
use crate::{
    defs::{BuildingKind, Errand, ItemId, WorkId},
    sim::map::{Directory, Headings, Pos},
};

/// One queue of open work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Desk {
    pub work: WorkId,
    pub urgent: bool,
    /// Shifts never run out, so they must not crowd out chores that do. Each kind of workplace has its own desk.
    pub shifts: Option<BuildingKind>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lane {
    Open(Desk),
    /// Open hauls, each holding its room.
    Hauls(ItemId),
    /// Open fetches, each with its share.
    Fetches(ItemId),
    Unreachable,
    BeyondAir,
    WornOut,
    NoTrade,
    NoRoom(ItemId),
    /// Sites' fetches without a share.
    NoShare(ItemId),
    /// Other work that lacks an item.
    NoGoods(ItemId),
    /// Held up by something that is on the move, and so looked at again shortly.
    Soon,
    /// Walls that wait for another site.
    After(BuildingId),
    /// Held up by the lie of the land, whose changes it is not told of.
    Hourly,
    NoErrand(Errand),
}

/// A fetch's place in the queue for a scarce item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Demand {
    pub routine: bool,
    /// Sites come before inputs.
    pub bay: Bay,
    pub age: Serial,
    pub building: BuildingId,
    pub task: TaskId,
}

/// A task among those of its subject.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pinned {
    pub goal: Goal,
    pub running: bool,
    pub task: TaskId,
}

#[derive(Default, PartialEq)]
pub struct Board {
    pub lanes: Directory<Lane, TaskId>,
    subjects: FxHashMap<Subject, SmallVec<[Pinned; 1]>>,
    ages: BTreeMap<Desk, BTreeSet<(Tick, Serial, TaskId)>>,
    demand: BTreeMap<ItemId, BTreeSet<Demand>>,
    /// For each item: how many fetches have all that they want, and how much that is.
    content: BTreeMap<ItemId, (usize, u64)>,
    list: BTreeMap<(Standing, JobKind), BTreeSet<(Serial, TaskId)>>,
    /// The chores of each kind of work that are being done.
    hands: BTreeMap<WorkId, BTreeSet<TaskId>>,
}

impl Board {
    pub fn about(&self, subject: Subject) -> &[Pinned] {
        self.subjects.get(&subject).map_or(&[], SmallVec::as_slice)
    }

    /// The tasks with this goal: those that nobody works, then the rest.
    pub fn towards(&self, goal: Goal) -> impl Iterator<Item = Pinned> {
        let pinned = goal.subject().into_iter().flat_map(|subject| self.about(subject));
        pinned.filter(move |pinned| pinned.goal == goal).copied()
    }

    pub fn unstarted(&self, goal: Goal) -> Option<TaskId> {
        self.towards(goal).find(|pinned| !pinned.running).map(|pinned| pinned.task)
    }

    pub fn mark(&self, at: Pos) -> Option<TaskId> {
        self.towards(Goal::Gather(at)).next().map(|pinned| pinned.task)
    }

    /// Each desk that has work, with its oldest job.
    pub fn desks(&self) -> impl Iterator<Item = (Desk, TaskId)> {
        self.ages.iter().filter_map(|(&desk, jobs)| Some((desk, jobs.first()?.2)))
    }

    pub fn demand(&self, item: ItemId) -> impl Iterator<Item = Demand> + Clone {
        self.demand.get(&item).into_iter().flatten().copied()
    }

    pub fn demands(&self, item: ItemId) -> usize {
        self.demand.get(&item).map_or(0, BTreeSet::len)
    }

    /// How much of an item is allotted, if every fetch has all that it wants.
    pub fn allotted_in_full(&self, item: ItemId) -> Option<u64> {
        let (fetches, goods) = self.content.get(&item).copied().unwrap_or_default();
        (fetches == self.demands(item)).then_some(goods)
    }

    pub fn hands_on(&self, work: WorkId) -> usize {
        self.hands.get(&work).map_or(0, BTreeSet::len)
    }

    /// The job list, in sections.
    pub fn sections(
        &self,
    ) -> impl Iterator<Item = (Standing, JobKind, impl ExactSizeIterator<Item = TaskId> + DoubleEndedIterator)> {
        self.list.iter().map(|(&(standing, kind), jobs)| (standing, kind, jobs.iter().map(|job| job.1)))
    }

    pub(super) fn pin(&mut self, id: TaskId, task: &Task, entry: Entry) {
        if task.job.kind == JobKind::Own {
            return;
        }
        let running = task.worker().is_some();
        // A fetch is as old as its building, however often it is posted anew.
        let age = match task.goal {
            Goal::Fetch(Stock::Bay(building, _), _) => building.serial(),
            _ => id.serial(),
        };

        if let Some(subject) = task.goal.subject() {
            enter(&mut self.subjects, subject, Pinned { goal: task.goal, running, task: id }, entry);
        }
        sort_in(&mut self.list, (task.standing(), task.job.kind), (age, id), entry);
        match task.status {
            Status::Open => task.desks().for_each(|desk| sort_in(&mut self.ages, desk, (task.posted, age, id), entry)),
            Status::Running(_) if task.job.workplace.is_none() => sort_in(&mut self.hands, task.job.work, id, entry),
            Status::Running(_) | Status::Waiting(_) => {}
        }
        if let (Goal::Fetch(Stock::Bay(building, bay), item), Status::Open | Status::Waiting(Why::NoGoods(_))) =
            (task.goal, task.status)
        {
            let demand = Demand { routine: !task.urgent, bay, age, building, task: id };
            sort_in(&mut self.demand, item, demand, entry);
            if task.status == Status::Open && task.share.is_whole {
                let ((fetches, goods), share) =
                    (self.content.remove(&item).unwrap_or_default(), u64::from(task.share.count));
                let content =
                    if entry == Entry::Add { (fetches + 1, goods + share) } else { (fetches - 1, goods - share) };
                self.content.extend((content.0 > 0).then_some((item, content)));
            }
        }
        if entry == Entry::Add {
            self.lanes.file(id, task.at, &lanes(task));
        }
    }
}

impl Task {
    pub fn desks(&self) -> impl Iterator<Item = Desk> {
        self.job.works().map(|work| Desk { work, urgent: self.urgent, shifts: self.job.workplace })
    }
}

fn sort_in<K: Copy + Ord, V: Ord>(sets: &mut BTreeMap<K, BTreeSet<V>>, key: K, value: V, entry: Entry) {
    let set = sets.entry(key).or_default();
    if entry == Entry::Add {
        set.insert(value);
    } else if set.remove(&value) && set.is_empty() {
        sets.remove(&key);
    }
}

fn lanes(task: &Task) -> Headings<Lane> {
    let mut lanes = Headings::new();
    match (task.status, task.goal) {
        (Status::Running(_), _) => {}
        (Status::Open, goal) => {
            lanes.extend(task.desks().map(Lane::Open));
            match goal {
                Goal::Haul(_, item) => lanes.push(Lane::Hauls(item)),
                Goal::Fetch(_, item) => lanes.push(Lane::Fetches(item)),
                _ => {}
            }
        }
        (Status::Waiting(why), goal) => match why {
            Why::Unreachable => lanes.push(Lane::Unreachable),
            Why::WornOut => lanes.push(Lane::WornOut),
            Why::TradeWithdrawn => lanes.push(Lane::NoTrade),
            Why::NoRoom(item) => lanes.push(Lane::NoRoom(item)),
            Why::NoGoods(_) if matches!(goal, Goal::Fetch(Stock::Bay(_, Bay::Input), _)) => {}
            Why::NoGoods(item) if matches!(goal, Goal::Fetch(..)) => lanes.push(Lane::NoShare(item)),
            Why::NoGoods(item) => lanes.push(Lane::NoGoods(item)),
            Why::Cluttered | Why::WouldTrap(_) => lanes.push(Lane::Soon),
            Why::WouldCutOff(site) => lanes.extend([Lane::After(site), Lane::Hourly]),
            Why::NoGround => lanes.push(Lane::Hourly),
            Why::BeyondAir => lanes.extend([Lane::BeyondAir, Lane::Hourly]),
            Why::NothingToCollect => lanes.push(Lane::NoErrand(Errand::Collect)),
            Why::NothingToRepair => lanes.push(Lane::NoErrand(Errand::Repair)),
            // These change only with the building or the tile beside, which then wakes them.
            Why::Uncleared
            | Why::NoStaffAllowed
            | Why::Behind
            | Why::Ordered
            | Why::NoInput(_)
            | Why::InputComing(_)
            | Why::OutputFull
            | Why::TargetMet(_)
            | Why::StoreFull
            | Why::NoPower
            | Why::Halted(_) => {}
        },
    }
    lanes
}

impl World {
    /// Adds a task that is unreachable until its first review says otherwise.
    pub fn post(&mut self, goal: Goal, job: Job, at: Pos) -> TaskId {
        self.post_as(goal, job, at, Status::Waiting(Why::Unreachable))
    }

    pub fn post_as(&mut self, goal: Goal, job: Job, at: Pos, status: Status) -> TaskId {
        let task = Task {
            goal,
            job,
            posted: self.now(),
            at,
            urgent: false,
            status,
            last_worker: None,
            plan: Plan::default(),
            load: None,
            progress: Effort::default(),
            working: None,
            share: Share::default(),
        };
        let id = self.entities.spawn((task.clone(),));
        self.index.board.pin(id, &task, Entry::Add);
        if status == Status::Open {
            self.stir(Stir::Opened(id));
        }
        id
    }

    /// Changes anything about a task but its plan and its load.
    pub fn edit_task(&mut self, id: TaskId, edit: impl FnOnce(&mut Task)) {
        let task = self.entities.get_mut::<Task, _>(id);
        self.index.board.pin(id, task, Entry::Remove);
        edit(task);
        self.index.board.pin(id, task, Entry::Add);
        if task.status == Status::Open {
            self.stir(Stir::Opened(id));
        }
    }

    /// Records work done, which no index follows.
    pub fn task_progress(&mut self, id: TaskId) -> (&mut Effort, &mut Option<super::Stint>) {
        let task = self.entities.get_mut::<Task, _>(id);
        (&mut task.progress, &mut task.working)
    }

    /// Removes a task that has no worker and no load.
    pub fn remove_task(&mut self, id: TaskId) {
        self.set_plan(id, Plan::default());
        self.index.board.pin(id, self.entities.get_mut(id), Entry::Remove);
        self.index.board.lanes.remove(id);
        self.entities.despawn(id);
    }

    /// What a unit is at this moment spending its time on, once it has got there.
    pub fn deed_in_hand(&self, unit: UnitId) -> Option<Deed> {
        let task = self.task(self.unit(unit).task?);
        match task.plan.steps.front()?.verb {
            Verb::Work(deed, _) if task.working.is_some() => Some(deed),
            _ => None,
        }
    }

    pub fn task_at(&self, id: TaskId) -> Pos {
        let task = self.task(id);
        task.worker().map_or(task.at, |worker| self.body(worker).at)
    }
}
