//! How to begin, what is on screen now, and every key.

use std::{collections::BTreeMap, ops::Range};

use ratatui::text::{Line, Span};

use crate::{
    defs::{Action, Key, capitalized},
    sim::core::World,
    ui::{
        bars::Hint,
        map::{self, Scene},
        seat::Seat,
        table::{Column, Listing, Row, columns},
        theme,
    },
};

pub struct Help(Vec<Row>);

impl Help {
    pub fn new(world: &World, seat: &Seat) -> Self {
        let keys = &world.defs.keys;
        let heading = |text: &'static str| vec![Line::styled(text, theme::HEADING)];
        let key_row = |keys: &[Key], title: &'static str| {
            let keys: Vec<_> = keys.iter().map(Key::to_string).collect();
            vec![Line::styled(keys.join(" "), theme::KEY), title.into()]
        };
        let mut rows = vec![heading("Keys")];
        rows.extend(Action::ALL.iter().map(|&action| key_row(keys.keys(action), action.title())));
        rows.extend([key_row(&[Key::INTERRUPT], "Save and quit"), Vec::new(), heading("On screen now")]);
        rows.extend(legend(world, seat));
        Self(rows)
    }
}

fn legend(world: &World, seat: &Seat) -> Vec<Row> {
    let view = map::in_view(seat);
    let scene = Scene::of(world, world.defs.theme(seat.theme.as_deref()), seat.looks, view, false);
    let units = world.units_in(view).filter_map(|(_, id)| map::figure(world, id));
    let mut glyphs: BTreeMap<&str, Vec<Span>> = BTreeMap::new();
    for sight in view.tiles().filter_map(|at| scene.sight(at)).chain(units) {
        let (known, glyph) = (glyphs.entry(sight.name).or_default(), sight.glyph.to_string());
        if (sight.glyph != ' ' || known.is_empty()) && known.iter().all(|span| span.content != glyph) {
            known.push(Span::styled(glyph, sight.style));
        }
    }
    glyphs.into_iter().map(|(name, glyphs)| vec![Line::from(glyphs), capitalized(name).into()]).collect()
}

impl Listing for Help {
    fn title(&self, _: &World) -> String {
        "Help".into()
    }

    fn columns(&self, _: &World) -> Vec<Column> {
        columns([("", 22), ("", 0)])
    }

    fn len(&self, _: &World) -> usize {
        self.0.len()
    }

    fn rows(&self, _: &World, range: Range<usize>) -> Vec<Row> {
        self.0[range].to_vec()
    }

    fn hints(&self, _: &World) -> Vec<Hint> {
        vec![(Action::Up, "Scroll"), (Action::Last, "Legend")]
    }

    fn above(&self, world: &World) -> Vec<Line<'static>> {
        let text = "You plan, and they carry. Put the cursor on one corner of an area, press a tool's key, \
                    move to the other corner and confirm. The line below the map says what is under the cursor, and why it waits.";
        vec![format!("{} {text}", world.defs.world.words.aim).into()]
    }
}
