//! The board: every job, filed by who may take it or by what will wake it.

use std::{
    collections::{BTreeMap, BTreeSet},
    hash::Hash,
};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{
    Bay, BuildingId, Detail, Goal, GoalKind, Serial, Standing, Status, Target, Task, TaskId, Tick, Wakes, Why, WhyKind,
    index::{Filing, file_in_count, file_in_list, file_in_set},
};
use crate::{
    defs::{BuildingKind, ItemId, TerrainId, WorkId},
    sim::map::{Directory, Tags},
};

/// The open jobs that the same workers would take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pool {
    pub work: WorkId,
    pub urgent: bool,
    /// Shifts never run out, so they must not crowd out chores that do. Each kind of workplace has its own pool.
    pub shifts: Option<BuildingKind>,
}

/// What jobs can be looked up by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum JobTag {
    Open(Pool),
    /// Open, and takes this item out of a stock; or brings it to one.
    Takes(ItemId),
    Brings(ItemId),
    Waiting(Why),
    Soon,
    Hourly,
}

impl JobTag {
    pub fn waiting(kind: &'static WhyKind) -> Self {
        Self::Waiting(Why::of(kind))
    }

    pub fn waiting_for(kind: &'static WhyKind, item: ItemId) -> Self {
        Self::Waiting(Why::of(kind).with(Detail::Item(item)))
    }
}

/// A job's place in the queue for a scarce item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Demand {
    pub routine: bool,
    /// Sites come before inputs.
    pub bay: Bay,
    /// The oldest comes first.
    pub building: BuildingId,
    pub task: TaskId,
}

/// A job among those about the same thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Posting {
    pub goal: Goal,
    pub running: bool,
    pub task: TaskId,
}

type Section = (Standing, &'static GoalKind, Option<TerrainId>);

#[derive(Default, PartialEq)]
pub struct Board {
    pub jobs: Directory<JobTag, TaskId>,
    by_target: FxHashMap<Target, SmallVec<[Posting; 1]>>,
    by_age: BTreeMap<Pool, BTreeSet<(Tick, Serial, TaskId)>>,
    demand: BTreeMap<ItemId, BTreeSet<Demand>>,
    /// For each item: how many jobs have all that they want, and how much that is.
    satisfied: BTreeMap<ItemId, (usize, u64)>,
    list: BTreeMap<Section, BTreeSet<(Serial, TaskId)>>,
    /// How many chores of each kind of work are being done.
    hands: BTreeMap<WorkId, usize>,
}

impl Board {
    pub fn about(&self, target: Target) -> &[Posting] {
        self.by_target.get(&target).map_or(&[], SmallVec::as_slice)
    }

    /// The tasks with this goal: those that nobody works, then the rest.
    pub fn towards(&self, goal: Goal) -> impl Iterator<Item = Posting> {
        self.about(goal.about.whole()).iter().filter(move |posting| posting.goal == goal).copied()
    }

    pub fn tasks_towards(&self, goal: Goal) -> Vec<TaskId> {
        self.towards(goal).map(|posting| posting.task).collect()
    }

    pub fn unstarted(&self, goal: Goal) -> Option<TaskId> {
        self.towards(goal).find(|posting| !posting.running).map(|posting| posting.task)
    }

    /// Each pool that has work, with its oldest job.
    pub fn pools(&self) -> impl Iterator<Item = (Pool, TaskId)> {
        self.by_age.iter().filter_map(|(&pool, jobs)| Some((pool, jobs.first()?.2)))
    }

    pub fn demand(&self, item: ItemId) -> impl Iterator<Item = Demand> + Clone {
        self.demand.get(&item).into_iter().flatten().copied()
    }

    pub fn demands(&self, item: ItemId) -> usize {
        self.demand.get(&item).map_or(0, BTreeSet::len)
    }

    /// How much of an item is allotted, if every job has all that it wants.
    pub fn allotted_in_full(&self, item: ItemId) -> Option<u64> {
        let (jobs, goods) = self.satisfied.get(&item).copied().unwrap_or_default();
        (jobs == self.demands(item)).then_some(goods)
    }

    pub fn hands_on(&self, work: WorkId) -> usize {
        self.hands.get(&work).copied().unwrap_or(0)
    }

    /// The job list, in sections that each have one standing and one title.
    pub fn sections(
        &self,
    ) -> impl Iterator<Item = (Standing, impl ExactSizeIterator<Item = TaskId> + DoubleEndedIterator)> {
        self.list.iter().map(|(&(standing, ..), jobs)| (standing, jobs.iter().map(|job| job.1)))
    }

    pub(super) fn file(&mut self, id: TaskId, task: &Task, filing: Filing) {
        let Some(job) = task.job else { return };
        // A delivery is as old as its building, however often it is posted anew.
        let age = delivery(task.goal).map_or(id.serial(), |(building, ..)| building.serial());
        if task.why().is_none_or(|why| why.kind.is_listed) {
            file_in_set(&mut self.list, (task.standing(), job.listed_as, job.terrain), (age, id), filing);
        }
        if task.goal.board_rules().is_some() {
            let posting = Posting { goal: task.goal, running: task.worker().is_some(), task: id };
            file_in_list(&mut self.by_target, task.goal.about.whole(), posting, filing);
        }
        match task.status {
            Status::Open => {
                for pool in task.pools() {
                    file_in_set(&mut self.by_age, pool, (task.posted, age, id), filing);
                }
                self.file_demand(id, task, filing);
            }
            Status::Waiting(why) if why.kind.wakes == Wakes::WithAShare => self.file_demand(id, task, filing),
            Status::Running(_) if job.workplace.is_none() => file_in_count(&mut self.hands, job.work, filing),
            Status::Running(_) | Status::Waiting(_) => {}
        }
        if filing == Filing::Add {
            self.jobs.file(id, task.at, &tags(task));
        }
    }

    fn file_demand(&mut self, id: TaskId, task: &Task, filing: Filing) {
        let Some((building, bay, item)) = delivery(task.goal) else { return };
        file_in_set(&mut self.demand, item, Demand { routine: !task.urgent, bay, building, task: id }, filing);
        if task.status != Status::Open || !task.share.is_whole {
            return;
        }
        let (jobs, goods) = self.satisfied.remove(&item).unwrap_or_default();
        let share = u64::from(task.share.count);
        let satisfied = if filing == Filing::Add { (jobs + 1, goods + share) } else { (jobs - 1, goods - share) };
        if satisfied.0 > 0 {
            self.satisfied.insert(item, satisfied);
        }
    }
}

/// A goal about a site or an input can only be to bring goods there.
fn delivery(goal: Goal) -> Option<(BuildingId, Bay, ItemId)> {
    match (goal.about, goal.with) {
        (Target::Bay(building, bay @ (Bay::Site | Bay::Input)), Detail::Item(item)) => Some((building, bay, item)),
        _ => None,
    }
}

impl Task {
    /// A job that summons its worker is in none.
    pub fn pools(&self) -> impl Iterator<Item = Pool> + use<> {
        let is_pooled = self.goal.board_rules().is_none_or(|rules| !rules.summons);
        let (job, urgent) = (self.job.filter(|_| is_pooled), self.urgent);
        job.into_iter().flat_map(move |job| job.works().map(move |work| Pool { work, urgent, shifts: job.workplace }))
    }
}

fn tags(task: &Task) -> Tags<JobTag> {
    let mut tags = Tags::new();
    match task.status {
        Status::Running(_) => {}
        Status::Open => {
            tags.extend(task.pools().map(JobTag::Open));
            if let Some(item) = task.goal.item() {
                tags.push(if delivery(task.goal).is_some() { JobTag::Brings(item) } else { JobTag::Takes(item) });
            }
        }
        Status::Waiting(why) => match why.kind.wakes {
            Wakes::WithItsTarget => {}
            Wakes::WithAShare if why.kind.standing != Standing::Stuck => {}
            Wakes::WhenCalled | Wakes::WithAShare => tags.push(JobTag::Waiting(why)),
            Wakes::Soon => tags.push(JobTag::Soon),
            Wakes::Hourly => tags.extend([JobTag::Waiting(why), JobTag::Hourly]),
        },
    }
    tags
}
