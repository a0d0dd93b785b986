//! Where each item's total is, how it has flowed, and how much to keep.

use std::ops::Range;

use ratatui::text::{Line, Span};

use super::{cells::step_through_counts, nudge};
use crate::{
    defs::{Action, ItemDef, ItemId, capitalized},
    sim::{
        Command,
        core::{Flow as ItemFlow, Loss, World},
        economy::targets::{self, StockTargets},
    },
    ui::{
        bars::Hint,
        seat::Seat,
        table::{Column, Cursor, Flow, Listing, Row, columns, slice},
        text, theme,
    },
};

pub struct Stocks;

/// Bars in a graph. Each is two records of the history, which is six hours.
const BARS: usize = 12;
const RECORDS_A_BAR: usize = 2;

/// How much was made and used in each bar's time, oldest first. The last is still growing.
fn recent(world: &World, item: ItemId) -> Vec<(u64, u64)> {
    let colony = &world.colony;
    let records = [&colony.flows].into_iter().chain(colony.history.iter().rev().skip(1).step_by(RECORDS_A_BAR));
    let flows = records.map(|flows| flows.get(&item).copied().unwrap_or_default());
    let flows: Vec<_> = flows.chain(std::iter::repeat(ItemFlow::default())).take(BARS + 1).collect();
    flows
        .windows(2)
        .rev()
        .map(|pair| (pair[0].made.saturating_sub(pair[1].made), pair[0].used.saturating_sub(pair[1].used)))
        .collect()
}

fn target(world: &World, item: ItemId) -> u32 {
    world.part::<StockTargets>().0.get(&item).map_or(0, |target| target.count)
}

impl Listing for Stocks {
    fn title(&self, _: &World) -> String {
        "Stocks".into()
    }

    fn columns(&self, _: &World) -> Vec<Column> {
        let graph = BARS as u16;
        columns([
            ("Item", 11),
            ("Available", 9),
            ("Claimed", 7),
            ("Carried", 7),
            ("On site", 7),
            ("Keep", 4),
            ("Made, 3 days", graph),
            ("Used", graph),
        ])
    }

    fn len(&self, world: &World) -> usize {
        world.defs.ids::<ItemDef>().count()
    }

    fn rows(&self, world: &World, range: Range<usize>) -> Vec<Row> {
        let number = |count: u64| {
            if count == 0 { Line::styled("-", theme::DIM) } else { count.to_string().into() }.right_aligned()
        };
        let row = |(item, def): (ItemId, &ItemDef)| {
            let (tally, flows) = (world.tally(item), recent(world, item));
            let most = flows.iter().map(|flow| flow.0.max(flow.1)).max().unwrap_or(0);
            let name = Line::from(vec![
                Span::styled(format!("{} ", def.glyph.0), theme::of(def.color)),
                capitalized(&def.name).into(),
            ]);
            let counts = [tally.at_hand(), tally.claimed, tally.carried, tally.on_site, target(world, item).into()];
            let made = Line::styled(text::graph(flows.iter().map(|flow| flow.0), most), theme::GOOD);
            let used = Line::styled(text::graph(flows.iter().map(|flow| flow.1), most), theme::NOTICE);
            [name].into_iter().chain(counts.map(number)).chain([made, used]).collect()
        };
        slice(world.defs.all().map(row), range)
    }

    fn hints(&self, _: &World) -> Vec<Hint> {
        vec![(Action::Confirm, "Change"), (Action::More, "Keep more"), (Action::Less, "Keep fewer")]
    }

    fn changes_in_place(&self) -> bool {
        true
    }

    fn takes_many(&self) -> bool {
        true
    }

    fn act_on_all(&mut self, action: Action, _: Cursor, rows: &[usize], world: &World, seat: &mut Seat) -> Flow {
        let Some(by) = nudge(action).or((action == Action::Confirm).then_some(1)) else { return Flow::Pass };
        for item in rows.iter().filter_map(|&row| world.defs.ids().nth(row)) {
            seat.command(
                world,
                &Command::Target(item, step_through_counts(&world.defs[item], target(world, item), by)),
            );
        }
        Flow::Stay
    }

    fn below(&self, world: &World, at: Cursor) -> Option<Line<'static>> {
        let item = world.defs.ids().nth(at.row)?;
        let (made, used) = recent(world, item).iter().fold((0, 0), |sum, flow| (sum.0 + flow.0, sum.1 + flow.1));
        let keep = match target(world, item) {
            0 => "Set a number to keep, and the crew makes or gathers up to it.".into(),
            _ if targets::is_stuck(world, item) => targets::explain_stuck(world, item),
            count => format!("Below {count}, the crew makes or gathers more; above it, producers rest."),
        };
        let (tally, all) = (world.tally(item), world.defs.count_of(item, world.tally(item).total));
        let cut_off = if tally.cut_off > 0 { format!(", {} out of reach", tally.cut_off) } else { String::new() };
        let lost = match [Loss::Spoiled, Loss::Burnt].map(|loss| world.lost(item, loss)) {
            [0, 0] => String::new(),
            [spoiled, burnt] => format!(" So far {spoiled} spoiled and {burnt} burnt."),
        };
        Some(format!("{all} in all{cut_off}; {made} made and {used} used in 3 days.{lost} {keep}").into())
    }
}
