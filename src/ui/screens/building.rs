//! One building or site: its staff, stocks and damage, and why it has stopped.

use std::ops::Range;

use ratatui::text::Line;

use super::{build::recipe_in_words, cells::fact, nudge, store::StorePanel};
use crate::{
    defs::{Action, Ticks},
    sim::{
        Command,
        core::{Bay, BuildingId, Feature, Power, Stock, Trade, World},
        economy::stoppage,
        people::homes,
        views,
    },
    ui::{
        bars::Hint,
        seat::Seat,
        table::{Column, Cursor, Flow, Listing, Row, Table, columns, slice},
        text, theme,
        tool::toggle_urgent,
    },
};

pub struct BuildingPanel(pub BuildingId);

#[derive(Clone, Copy)]
enum Setting {
    Trade,
    Staff,
    Rules,
    Urgent,
    Remove,
}

impl BuildingPanel {
    fn settings(&self, world: &World) -> Vec<Setting> {
        let building = world.building(self.0);
        let def = &world.defs[building.kind];
        let offered = [
            (
                Setting::Trade,
                building.built && (!def.trades.is_empty() || matches!(building.trade, Trade::Withdrawn(_))),
            ),
            (Setting::Staff, def.work.is_some()),
            (Setting::Rules, building.built && def.store.is_some()),
            (Setting::Urgent, !building.built || def.work.is_some()),
            (Setting::Remove, def.group.is_some()),
        ];
        offered.into_iter().filter(|setting| setting.1).map(|setting| setting.0).collect()
    }

    /// "3 of 18 ore, 6 on the way".
    fn wants(&self, world: &World, bay: Bay) -> String {
        let (stock, kind) = (Stock::Bay(self.0, bay), world.building(self.0).kind);
        let each = world.defs.ids().filter_map(|item| {
            let wanted = if bay == Bay::Site { world.defs[kind].cost.of(item) } else { world.keeps(self.0, item) };
            let coming = world.ledger().coming(stock, item);
            let coming = if coming > 0 { format!(" ({coming} on the way)") } else { String::new() };
            (wanted > 0)
                .then(|| format!("{} of {}{coming}", world.count(stock, item), world.defs.count_of(item, wanted)))
        });
        each.collect::<Vec<_>>().join(", ")
    }
}

impl Listing for BuildingPanel {
    fn title(&self, world: &World) -> String {
        let building = world.building(self.0);
        format!("{}{}", world.defs[building.kind].name, if building.built { "" } else { " site" })
    }

    fn columns(&self, _: &World) -> Vec<Column> {
        columns([("", 24), ("", 0)])
    }

    fn len(&self, world: &World) -> usize {
        self.settings(world).len()
    }

    fn rows(&self, world: &World, range: Range<usize>) -> Vec<Row> {
        let building = world.building(self.0);
        let row = |setting| {
            let (name, value) = match setting {
                Setting::Staff => (
                    "Staff limit",
                    format!("{} of {}", stoppage::staff_limit(world, &building), world.defs[building.kind].places),
                ),
                Setting::Trade => (
                    "Trade",
                    world
                        .recipe(self.0)
                        .map(|recipe| format!("< {} >", world.defs.products(recipe)))
                        .unwrap_or("< none >".into()),
                ),
                Setting::Rules => ("Filter and priority", String::new()),
                Setting::Urgent => ("Urgent", if building.urgent { "yes" } else { "no" }.into()),
                Setting::Remove if building.to_demolish => ("Cancel the demolition", String::new()),
                Setting::Remove => (if building.built { "Demolish" } else { "Cancel this site" }, String::new()),
            };
            vec![name.into(), value.into()]
        };
        slice(self.settings(world).into_iter().map(row), range)
    }

    fn hints(&self, _: &World) -> Vec<Hint> {
        vec![(Action::Confirm, "Change"), (Action::More, "More"), (Action::Less, "Fewer")]
    }

    fn act(&mut self, action: Action, at: Cursor, world: &World, seat: &mut Seat) -> Flow {
        let building = world.building(self.0);
        let (corner, places) = (building.area.min, world.defs[building.kind].places);
        let limit = stoppage::staff_limit(world, &building);
        let command = match (self.settings(world)[at.row], action, nudge(action)) {
            (Setting::Trade, Action::Confirm | Action::More | Action::Less, by) => {
                let recipes: Vec<_> = world.defs[building.kind].recipes().collect();
                let now = recipes.iter().position(|&recipe| Some(recipe) == world.trade(self.0));
                let next = now.map_or(0, |now| (now as i64 + by.unwrap_or(1)).rem_euclid(recipes.len() as i64));
                Command::Trade(corner, recipes[next as usize])
            }
            (Setting::Staff, Action::Confirm, _) => Command::StaffLimit(corner, limit.checked_sub(1).unwrap_or(places)),
            (Setting::Staff, _, Some(by)) => {
                Command::StaffLimit(corner, limit.saturating_add_signed(by as i8).min(places))
            }
            (Setting::Rules, Action::Confirm, _) => return Flow::open(Table::of(StorePanel(corner))),
            (Setting::Urgent, Action::Confirm, _) | (_, Action::Urgent, _) => toggle_urgent(world, corner.into()),
            (Setting::Remove, Action::Confirm, _) if building.built && !building.to_demolish => {
                Command::Demolish(corner.into())
            }
            (Setting::Remove, Action::Confirm, _) => Command::Cancel(corner.into()),
            _ => return Flow::Pass,
        };
        drop(building);
        seat.command(world, &command);
        Flow::Stay
    }

    fn above(&self, world: &World) -> Vec<Line<'static>> {
        let (building, defs) = (world.building(self.0), &world.defs);
        let def = &defs[building.kind];
        let staff = world.ledger().places_in(self.0).filter_map(|(_, task)| world.task(task).worker());
        let staff: Vec<_> = staff.map(|unit| world.unit(unit).name.to_string()).collect();
        let residents = homes::residents(world, self.0).into_iter().map(|(_, unit)| world.unit(unit).name.to_string());
        let held: u32 = building.bay(Bay::Store).map(|goods| goods.1).sum();
        let facts = [
            ("Now", views::building_state(world, self.0)),
            ("Recipe", recipe_in_words(defs, world.recipe(self.0))),
            ("Power", power_in_words(world, self.0)),
            (
                if building.built { "Input" } else { "Materials" },
                self.wants(world, if building.built { Bay::Input } else { Bay::Site }),
            ),
            ("Output", defs.list_goods(building.bay(Bay::Output))),
            ("Stored", def.store.as_ref().map(|store| format!("{held} of {}", store.holds)).unwrap_or_default()),
            ("Residents", residents.collect::<Vec<_>>().join(", ")),
            (if def.work.is_some() { "Staff" } else { "In use by" }, staff.join(", ")),
        ];
        let mut lines = vec![Line::styled(def.about.to_string(), theme::DIM)];
        lines.extend(facts.into_iter().filter(|fact| !fact.1.is_empty()).map(|(label, value)| fact(label, value)));
        if building.built && (def.wear.0 > 0 || building.damage.percent() > 0) {
            let damage = building.damage.percent();
            let gauge = text::gauge(damage, 20, if damage < 70 { theme::NOTICE } else { theme::TROUBLE });
            lines.push(fact("Damage", Line::from_iter(gauge.into_iter().chain([format!(" {damage}%").into()]))));
        }
        lines
    }

    fn floats(&self) -> Option<u16> {
        Some(74)
    }

    fn is_gone(&self, world: &World) -> bool {
        world.find(self.0).is_none()
    }
}

fn power_in_words(world: &World, id: BuildingId) -> String {
    let Power { made, used, charge, capacity } = world.colony.power;
    let hours = |charge: u64| charge / u64::from(Ticks::HOUR.0);
    let def = &world.defs[world.building(id).kind];
    let needs = if def.power > 0 { format!("Needs {}. ", def.power) } else { String::new() };
    let grid = format!("{needs}The grid makes {made}, uses {used} and holds {} of {}.", hours(charge), hours(capacity));
    if def.is_wired() && world.has(Feature::Power) { grid } else { String::new() }
}
