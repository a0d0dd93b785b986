//! The state that every feature shares, and the indexes that follow it.
//!
//! Every change goes through a method of [`World`], which keeps the indexes true and leaves a [`Stir`] for the features
//! to answer. Nothing here decides anything.

mod agenda;
mod board;
mod body;
mod building;
mod clock;
mod colony;
mod crew;
mod danger;
mod deed;
mod entities;
mod fault;
mod goal;
mod goods;
mod hooks;
mod index;
mod land;
mod ledger;
mod log;
mod parts;
mod phrase;
mod plan;
mod rank;
mod refusal;
mod snapshot;
mod soundness;
mod stir;
mod stock;
mod store;
mod task;
mod unit;
mod why;
mod world;

pub use board::{Board, Demand, JobTag, Pool, Posting};
pub use body::{Body, Leg, Odometer};
pub use building::{Building, BuildingId, BuildingTag, Damage, Trade};
pub use clock::{Clock, Tick};
pub use colony::{Announced, Colony, Feature, Outcome, Power};
pub use crew::{Crew, Duty, Labour, WorkPriority};
pub use danger::{Danger, Gravity, Hazard, Horizon, Peril, Trip, Upheaval, Want};
pub use deed::{Deed, DeedKind, Doer};
pub use entities::{Handle, Serial};
pub use fault::Fault;
pub(crate) use fault::require;
pub use goal::{BoardRules, Ending, Goal, GoalKind, Hold, JobRules, NoPlan, Planned, Planner, Situation, Then, Worker};
pub use goods::{Flow, Tally};
pub use hooks::{Hindrance, Hooks};
pub use index::KindSet;
pub use ledger::{Booking, Claim, Ledger, Way};
pub use log::{Log, LogEntry, Tone};
pub use parts::Parts;
pub use phrase::{Detail, Phrase, Target};
pub use plan::{Effort, Gait, Place, Plan, Purpose, Step, Stint, Verb};
pub use rank::{Hours, Interrupts, Nerve, Rank, Urgency};
pub use refusal::{OrderResult, Refusal};
pub use snapshot::{SavedUnit, Snapshot};
pub use stir::Stir;
pub use stock::{Bay, Role, Stack, Stock, StockTag};
pub use store::{Priority, Store, Zone, ZoneId};
pub use task::{Job, Share, Standing, Status, Task, TaskId};
pub use unit::{Carried, Downed, MOST_UNITS, Steered, Unit, UnitId};
pub use why::{Access, UNREACHABLE, Wakes, Why, WhyKind};
pub use world::World;
