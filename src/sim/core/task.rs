//! The one shape that all work takes: a goal, and the steps that are planned towards it.

use hecs::Ref;
use serde::Serialize;

use super::{
    Deed, Effort, Goal, GoalKind, Handle, Plan, Stack, Stint, Stir, Tick, UnitId, Urgency, Verb, Why, WhyKind, World,
    index::Filing,
};
use crate::{
    defs::{BuildingKind, Defs, TerrainId, WorkId},
    sim::map::Pos,
};

pub type TaskId = Handle<Task>;

#[derive(Clone, Debug)]
pub struct Task {
    pub goal: Goal,
    /// `None` for a unit's own affair.
    pub job: Option<Job>,
    pub posted: Tick,
    /// Where it waits. While it is worked, it is wherever its worker is.
    pub at: Pos,
    pub urgent: bool,
    pub status: Status,
    pub last_worker: Option<UnitId>,
    /// Its claims on goods and space are exactly these steps.
    pub plan: Plan,
    pub load: Option<Stack>,
    /// Effort spent on the current piece of work.
    pub progress: Effort,
    pub working: Option<Stint>,
    pub share: Share,
}

/// What a task has been allotted of an item that may be scarce.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Share {
    pub count: u32,
    /// It is all that the task wants.
    pub is_whole: bool,
}

/// How a task appears on the job list, and who may take it.
#[derive(Clone, Copy, Debug)]
pub struct Job {
    /// The kind of goal under whose title it is listed, which is usually its own.
    pub listed_as: &'static GoalKind,
    /// Gathering is listed under the terrain's own word.
    pub terrain: Option<TerrainId>,
    pub work: WorkId,
    /// A building's own trade may also fill and empty it.
    pub also: Option<WorkId>,
    /// For a shift, the kind of building.
    pub workplace: Option<BuildingKind>,
}

impl Job {
    pub fn new(listed_as: &'static GoalKind, work: WorkId) -> Self {
        Self { listed_as, terrain: None, work, also: None, workplace: None }
    }

    pub fn works(self) -> impl Iterator<Item = WorkId> {
        [self.work].into_iter().chain(self.also.filter(|&also| also != self.work))
    }

    pub fn title(self, defs: &Defs) -> &str {
        match self.terrain.and_then(|terrain| defs[terrain].gather.as_ref()) {
            Some(gathering) => &gathering.job,
            None => self.listed_as.job.as_ref().map_or("", |rules| rules.title),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    Open,
    Running(UnitId),
    Waiting(Why),
}

/// A task's line on the job list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    /// It needs the player.
    Stuck,
    Running,
    /// It will come to its turn.
    Waiting,
}

impl Task {
    pub fn worker(&self) -> Option<UnitId> {
        if let Status::Running(unit) = self.status { Some(unit) } else { None }
    }

    pub fn why(&self) -> Option<Why> {
        if let Status::Waiting(why) = self.status { Some(why) } else { None }
    }

    pub fn waits_for(&self, kind: &'static WhyKind) -> bool {
        self.why().is_some_and(|why| why.is(kind))
    }

    pub fn standing(&self) -> Standing {
        match self.status {
            Status::Running(_) => Standing::Running,
            Status::Open => Standing::Waiting,
            Status::Waiting(why) => why.kind.standing,
        }
    }

    /// Progress, including the stint under way.
    pub fn progress_at(&self, now: Tick) -> Effort {
        let stint = self.working.map_or(0, |stint| u64::from((now - stint.since).0) * u64::from(stint.pace));
        Effort(self.progress.0.saturating_add(stint))
    }

    /// How many goods it has in hand and still means to take.
    pub fn goods_in_play(&self) -> u32 {
        let mut count = self.load.map_or(0, |load| load.count);
        for step in &self.plan.steps {
            if let Verb::Take(_, goods, _) = step.verb {
                count = count.saturating_add(goods.count);
            }
        }
        count
    }
}

impl World {
    /// Adds a task. One that is posted as waiting has not begun to wait until its status is set.
    pub fn post(&mut self, goal: Goal, status: Status) -> TaskId {
        let task = Task {
            goal,
            job: goal.kind.job.as_ref().map(|rules| (rules.job)(self, goal)),
            posted: self.now(),
            at: goal.about.position(self).unwrap_or(self.colony.home),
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
        self.index.board.file(id, &task, Filing::Add);
        if status == Status::Open {
            self.stir(Stir::Opened(id));
        }
        id
    }

    /// Changes anything about a task but its plan and its load.
    pub fn edit_task(&mut self, id: TaskId, edit: impl FnOnce(&mut Task)) {
        let task = self.entities.get_mut::<Task, _>(id);
        self.index.board.file(id, task, Filing::Remove);
        edit(task);
        self.index.board.file(id, task, Filing::Add);
        if task.status == Status::Open {
            self.stir(Stir::Opened(id));
        }
    }

    /// Gives a task a goal, or the same one again, with the job and the place that go with it now.
    pub fn set_goal(&mut self, id: TaskId, goal: Goal) {
        let job = goal.kind.job.as_ref().map(|rules| (rules.job)(self, goal));
        let at = goal.about.position(self);
        self.edit_task(id, |task| (task.goal, task.job, task.at) = (goal, job, at.unwrap_or(task.at)));
    }

    /// No index follows the work that is done.
    pub fn set_progress(&mut self, id: TaskId, progress: Effort, working: Option<Stint>) {
        let task = self.entities.get_mut::<Task, _>(id);
        (task.progress, task.working) = (progress, working);
    }

    /// Removes a task that has no worker and no load.
    pub fn remove_task(&mut self, id: TaskId) {
        self.set_plan(id, Plan::default());
        self.index.board.file(id, self.entities.get_mut(id), Filing::Remove);
        self.index.board.jobs.remove(id);
        self.entities.despawn(id);
    }

    pub fn task_at(&self, id: TaskId) -> Pos {
        let task = self.task(id);
        task.worker().map_or(task.at, |worker| self.body(worker).at)
    }

    pub fn task_of(&self, unit: UnitId) -> Option<Ref<'_, Task>> {
        Some(self.task(self.unit(unit).task?))
    }

    pub fn goal_of(&self, unit: UnitId) -> Option<Goal> {
        Some(self.task_of(unit)?.goal)
    }

    /// Whether a unit has no task, or one that only passes the time.
    pub fn is_at_leisure(&self, unit: UnitId) -> bool {
        self.goal_of(unit).is_none_or(|goal| goal.rank(self).urgency == Urgency::Pastime)
    }

    /// What a unit is at this moment spending its time on, once it has got there.
    pub fn deed_in_hand(&self, unit: UnitId) -> Option<Deed> {
        let task = self.task_of(unit)?;
        task.working?;
        task.plan.steps.front()?.deed()
    }
}
