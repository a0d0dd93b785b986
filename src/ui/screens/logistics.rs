//! How the work hours are spent, and the carrying that costs most.

use std::ops::Range;

use ratatui::text::{Line, Span};

use crate::{
    defs::{Action, capitalized},
    sim::{
        core::World,
        views::{self, FlowView},
        work::logistics::Logistics,
    },
    ui::{
        bars::Hint,
        overlay::Overlay,
        seat::Seat,
        table::{Column, Cursor, Flow, Listing, Row, columns},
        text, theme,
    },
};

/// As they stood when the screen was opened, so that they hold still.
pub struct Carrying(Vec<FlowView>);

const LISTED: usize = 30;
/// A shorter trip is not worth a thought.
const LONG_TRIP: u32 = 12;

impl Carrying {
    pub fn new(world: &World) -> Self {
        Self(views::flows(world, LISTED))
    }
}

impl Listing for Carrying {
    fn title(&self, _: &World) -> String {
        "Logistics".into()
    }

    fn above(&self, world: &World) -> Vec<Line<'static>> {
        let logistics = world.part::<Logistics>();
        let (lately, all) = (logistics.lately().in_percent(), logistics.labour.in_percent());
        let parts = [
            ("Working", lately.working, all.working, theme::GOOD),
            ("Walking", lately.walking, all.walking, theme::NOTICE),
            ("Idle", lately.idle, all.idle, theme::DIM),
        ];
        let line = |(name, percent, ever, style): (&str, u64, u64, _)| {
            let label = Span::raw(format!("{name:<8}{percent:>3}% "));
            let ever = Span::styled(format!(" {ever:>3}% in all"), theme::DIM);
            Line::from_iter([label].into_iter().chain(text::gauge(percent as u32, 40, style)).chain([ever]))
        };
        let heading = Line::styled("The crew's work hours, since yesterday", theme::DIM);
        let mut lines = Vec::from_iter([heading].into_iter().chain(parts.map(line)));
        if lately.spare > 0 {
            lines.push(Line::styled(format!("{}% went on spare work, for want of a job.", lately.spare), theme::DIM));
        }
        if self.0.is_empty() {
            lines.extend([Line::default(), "Nothing has been carried lately.".into()]);
        }
        lines
    }

    fn columns(&self, _: &World) -> Vec<Column> {
        columns([("What is carried, in the last days", 0), ("Steps", 5), ("Of all hauling", 15)])
    }

    fn len(&self, _: &World) -> usize {
        self.0.len()
    }

    fn rows(&self, world: &World, range: Range<usize>) -> Vec<Row> {
        let row = |flow: &FlowView| {
            let item = &world.defs[flow.item];
            let name =
                vec![Span::styled(format!("{} ", item.glyph.0), theme::of(item.color)), capitalized(&flow.name).into()];
            let share = [Span::raw(format!("{:>3}% ", flow.share))].into_iter().chain(text::gauge(
                flow.share,
                10,
                theme::NOTICE,
            ));
            vec![name.into(), Line::from(flow.steps.to_string()).right_aligned(), share.collect()]
        };
        self.0[range].iter().map(row).collect()
    }

    fn hints(&self, _: &World) -> Vec<Hint> {
        vec![(Action::Confirm, "Show on the map")]
    }

    fn act(&mut self, action: Action, at: Cursor, world: &World, seat: &mut Seat) -> Flow {
        if action != Action::Confirm {
            return Flow::Pass;
        }
        let flow = &self.0[at.row];
        seat.overlay = Some(Overlay::Flows(views::flows(world, LISTED).iter().position(|now| now.name == flow.name)));
        Flow::Show(flow.from.offset((flow.to.x - flow.from.x) / 2, (flow.to.y - flow.from.y) / 2))
    }

    fn below(&self, _: &World, at: Cursor) -> Option<Line<'static>> {
        let FlowView { name, steps, share, .. } = &self.0[at.row];
        let advice = if *steps < LONG_TRIP { "" } else { " Bring the two closer, or lay a road for a cart." };
        Some(format!("{}: {steps} steps, {share}% of all hauling.{advice}", capitalized(name)).into())
    }
}
