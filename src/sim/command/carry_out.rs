//! Sends each command that has passed its check to the feature that does it.

use super::{check, vocabulary::Command};
use crate::sim::{
    core::{OrderResult, Refusal, World},
    economy::{designate, preview::Preview, production, research, targets, undo::Undo},
    habitat::venting,
    orders::{captain, giving, record::Orders, stages},
    people::{day, gear, leave},
    society::breaks,
    story::pacing,
};

/// What came of a command.
#[derive(Debug)]
pub struct Receipt {
    pub summary: String,
    /// The steps that take it back, in order. Settings and orders have none.
    pub undo: Vec<Undo>,
}

impl Command {
    /// It leaves the stirs to be answered.
    pub(in crate::sim) fn carry_out(&self, world: &mut World) -> Result<Receipt, Refusal> {
        let checked = self.check(world);
        if let Self::Order(request) = self
            && world.map.contains(request.at)
        {
            // Even one that is refused goes on the record.
            giving::give(world, request)?;
        }
        let Preview { edits, summary, .. } = checked?;
        self.change_settings(world)?;
        let mut undo = Vec::new();
        for edit in edits {
            edit.make(world, &mut undo);
        }
        undo.reverse();
        Ok(Receipt { summary, undo })
    }

    /// All that it does besides its preview's edits.
    fn change_settings(&self, world: &mut World) -> Result<(), Refusal> {
        match *self {
            Self::Gather(_) | Self::Zone { .. } | Self::Unzone(_) | Self::Urgent(..) | Self::Order(_) => {}
            Self::Build(..) | Self::Room(_) | Self::Copy(..) | Self::Layout(..) | Self::Demolish(_) => {}
            Self::Vent(at) => venting::order(world, venting::check(world, at)?),
            Self::Cancel(area) => {
                for order in world.part::<Orders>().given_in(area) {
                    stages::call_off(world, order, OrderResult::Cancelled);
                }
            }
            Self::CancelOrder(order) => stages::call_off(world, order, OrderResult::Cancelled),
            Self::SetStore(at, ref store) => designate::set_store(world, at, store.clone()),
            Self::StaffLimit(at, limit) => {
                world
                    .edit_building(production::workplace_at(world, at)?, |building| building.staff_limit = Some(limit));
            }
            Self::Trade(at, recipe) => production::set_trade(world, production::trader_at(world, at, recipe)?, recipe),
            Self::Research(project) => research::choose(world, project),
            Self::Queue(project, true) => research::enqueue(world, project),
            Self::Queue(project, false) => research::dequeue(world, project),
            Self::Event(event, at) => pacing::announce(world, event, at),
            Self::Target(item, count) => targets::set(world, item, count),
            Self::Priority(unit, work, priority) => {
                world.set_work_priority(check::member(world, unit)?, work, priority)
            }
            Self::TimeOff(unit, is_off) => breaks::set_time_off(world, check::member(world, unit)?, is_off),
            Self::Wear(unit, slot, wanted) => gear::tell(world, check::member(world, unit)?, slot, wanted),
            Self::Dismiss(unit, is_leaving) => leave::set(world, check::member(world, unit)?, is_leaving),
            Self::Paint(ref units, hour, ref state) => {
                for unit in check::paintable(world, units, hour, state.as_deref()).collect::<Vec<_>>() {
                    day::paint(world, unit, hour, state.as_deref());
                }
            }
            Self::Steer(true) => captain::take_in_hand(world, captain::find(world)?),
            Self::Steer(false) => captain::let_go(world),
            Self::Walk(to) => captain::walk_to(world, captain::check_walk(world, to)?, to),
        }
        Ok(())
    }
}
