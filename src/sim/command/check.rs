//! Sends each command to its feature's check.

use super::{cautions, vocabulary::Command};
use crate::sim::{
    core::{Refusal, UnitId, World},
    economy::{construct, designate, preview::Preview, production, research},
    habitat::venting,
    map::Area,
    orders::{captain, giving, record::Orders},
    people::{day, gear, leave},
    society::breaks,
};

impl Command {
    pub fn check(&self, world: &World) -> Result<Preview, Refusal> {
        let on_map = |area: Area| {
            if world.map.contains(area.min) && world.map.contains(area.max) { Ok(area) } else { Err(Refusal::OffMap) }
        };
        let mut preview = match *self {
            Self::Gather(area) => designate::gather(world, on_map(area)?)?,
            Self::Cancel(area) => designate::cancel(world, on_map(area)?, world.part::<Orders>().given_in(area).len())?,
            Self::Zone { area, ref store, into } => designate::zone(world, on_map(area)?, store, into)?,
            Self::Unzone(area) => designate::unzone(world, on_map(area)?)?,
            Self::Urgent(area, urgent) => designate::urgent(world, on_map(area)?, urgent)?,
            Self::Build(kind, area) => construct::build(world, kind, on_map(area)?)?,
            Self::Room(area) => construct::room(world, on_map(area)?)?,
            Self::Copy(area, to) => construct::copy(world, on_map(area)?, on_map(to.into())?.min)?,
            Self::Layout(layout, at) => construct::layout(world, layout, on_map(at.into())?.min)?,
            Self::Vent(at) => nothing_to_show(venting::check(world, at))?,
            Self::Demolish(area) => construct::demolish(world, on_map(area)?)?,
            Self::Order(ref request) => {
                on_map(request.at.into())?;
                let accepted = giving::check(world, request)?;
                let (name, verb) = (&world.unit(accepted.worker).name, accepted.kind.title().to_lowercase());
                Preview::saying(format!("{name} will {verb} {}", accepted.name_of_target(world, request.at)))
            }
            Self::SetStore(at, _) => nothing_to_show(designate::check_store(world, at))?,
            Self::StaffLimit(at, _) => nothing_to_show(production::workplace_at(world, at))?,
            Self::Trade(at, recipe) => nothing_to_show(production::trader_at(world, at, recipe))?,
            Self::Research(Some(project)) => nothing_to_show(research::check(world, project))?,
            Self::Queue(project, _) => nothing_to_show(research::check_queueing(world, project))?,
            Self::Event(_, Some(at)) => nothing_to_show(on_map(at.into()))?,
            Self::Priority(unit, ..) | Self::Dismiss(unit, false) => nothing_to_show(member(world, unit))?,
            Self::TimeOff(unit, _) => nothing_to_show(breaks::check_time_off(world, member(world, unit)?))?,
            Self::Wear(unit, slot, wanted) => {
                nothing_to_show(gear::check_telling(world, member(world, unit)?, slot, wanted))?
            }
            Self::Dismiss(unit, true) => nothing_to_show(leave::check_dismissal(world, member(world, unit)?))?,
            Self::Paint(ref units, hour, ref state) => {
                nothing_to_show(paintable(world, units, hour, state.as_deref()).next().ok_or(Refusal::NoSuchState))?
            }
            Self::CancelOrder(id) => {
                nothing_to_show(world.part::<Orders>().running.get(&id).ok_or(Refusal::NoSuchOrder))?
            }
            Self::Steer(true) => nothing_to_show(captain::find(world))?,
            Self::Walk(to) => nothing_to_show(captain::check_walk(world, to))?,
            Self::Research(None) | Self::Event(_, None) | Self::Target(..) | Self::Steer(false) => Preview::default(),
        };
        preview.caution = cautions::for_edits(world, &preview.edits);
        Ok(preview)
    }
}

fn nothing_to_show<T>(checked: Result<T, Refusal>) -> Result<Preview, Refusal> {
    checked.map(|_| Preview::default())
}

pub(super) fn member(world: &World, unit: UnitId) -> Result<UnitId, Refusal> {
    world.crew().member(unit).ok_or(Refusal::NoSuchUnit)
}

/// Passes over the units that are gone, or whose type has no such state.
pub(super) fn paintable(
    world: &World,
    units: &[UnitId],
    hour: u8,
    state: Option<&str>,
) -> impl Iterator<Item = UnitId> {
    units
        .iter()
        .filter_map(|&unit| world.crew().member(unit))
        .filter(move |&unit| day::can_paint(world, unit, hour, state))
}
