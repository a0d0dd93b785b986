//! Plain lists of choices: the game menu, the action finder, and what is on a tile.

use std::ops::Range;

use ratatui::text::Line;

use super::{building::BuildingPanel, colonist::Colonist, keys, mods::Mods, store::StorePanel, themes::Themes};
use crate::{
    defs::{Action, BuildingDef, Faction},
    sim::{core::World, economy::research, map::Pos, views},
    ui::{
        Request,
        bars::Hint,
        seat::Seat,
        table::{Column, Cursor, Flow, Listing, Row, Table, columns, slice},
        theme,
        tool::ToolKind,
    },
};

pub struct Choice {
    pub text: Line<'static>,
    pub aside: Line<'static>,
    /// Not shown, but found by the filter.
    pub keywords: String,
    pub take: Box<dyn Fn() -> Flow>,
}

impl Choice {
    fn of(text: impl Into<Line<'static>>, aside: impl Into<String>, flow: impl Fn() -> Flow + 'static) -> Self {
        Self {
            text: text.into(),
            aside: Line::styled(aside.into(), theme::KEY),
            keywords: String::new(),
            take: Box::new(flow),
        }
    }
}

#[derive(Default)]
pub struct Menu {
    pub title: String,
    pub above: Vec<Line<'static>>,
    pub choices: Vec<Choice>,
    pub holds_time: bool,
}

impl Listing for Menu {
    fn title(&self, _: &World) -> String {
        self.title.clone()
    }

    fn columns(&self, _: &World) -> Vec<Column> {
        let aside = self.choices.iter().map(|choice| choice.aside.width()).max().unwrap_or(0);
        columns([("", 0), ("", aside.clamp(1, 44) as u16)])
    }

    fn len(&self, _: &World) -> usize {
        self.choices.len()
    }

    fn rows(&self, _: &World, range: Range<usize>) -> Vec<Row> {
        slice(
            self.choices
                .iter()
                .map(|choice| vec![choice.text.clone(), choice.aside.clone(), choice.keywords.clone().into()]),
            range,
        )
    }

    fn hints(&self, _: &World) -> Vec<Hint> {
        Vec::from_iter((!self.choices.is_empty()).then_some((Action::Confirm, "Choose")))
    }

    fn act(&mut self, action: Action, at: Cursor, _: &World, _: &mut Seat) -> Flow {
        if action == Action::Confirm { (self.choices[at.row].take)() } else { Flow::Pass }
    }

    fn above(&self, _: &World) -> Vec<Line<'static>> {
        self.above.clone()
    }

    fn floats(&self) -> Option<u16> {
        let widths = self.choices.iter().map(|choice| choice.text.width() + choice.aside.width() + 8);
        Some(widths.chain(self.above.iter().map(|line| line.width().min(54) + 10)).max().unwrap_or(0).clamp(40, 78)
            as u16)
    }

    fn holds_time(&self) -> bool {
        self.holds_time
    }
}

/// `unsaved` is why the last attempt to save and quit failed.
pub fn menu(seat: &Seat, unsaved: Option<String>) -> Table {
    let mods = seat.mods.clone();
    let mut choices = vec![
        Choice::of("Save and quit", "Ctrl+C", || Flow::Ask(Request::SaveAndQuit)),
        Choice::of("Save", "", || Flow::Ask(Request::Save)),
        Choice::of("Save and go to the title menu", "", || Flow::Ask(Request::SaveAndLeave)),
        Choice::of("Back to the colony", "", || Flow::Close),
    ];
    if unsaved.is_some() {
        choices.push(Choice::of("Quit without saving", "", || Flow::Ask(Request::QuitUnsaved)));
    } else {
        let settings = [
            Choice::of("Mods", "", move || Flow::open(Table::of(Mods(mods.clone())))),
            Choice::of("Theme", "", || Flow::open(Table::of(Themes))),
            Choice::of("Keys", "", || Flow::open(keys::keys(Action::ALL[0]))),
        ];
        choices.splice(3..3, settings);
    }
    let above = unsaved.map(|cause| Line::styled(format!("The colony could not be saved. {cause}"), theme::TROUBLE));
    Table::of(Menu { title: "Menu".into(), above: Vec::from_iter(above), choices, holds_time: true })
}

pub fn news(news: &[String]) -> Table {
    let above = news.iter().map(|line| Line::styled(line.clone(), theme::NOTICE)).collect();
    let choices = vec![Choice::of("Go on", "", || Flow::Close)];
    Table::of(Menu { title: "This colony".into(), above, choices, holds_time: true })
}

/// The safe choice comes first, since the question may arrive between two keys.
pub fn forget(question: &str, things: &str) -> Table {
    let above = vec![Line::styled(format!("There would be no place for {things}."), theme::TROUBLE)];
    let choices = vec![
        Choice::of("Keep the colony as it is", "", || Flow::Close),
        Choice::of("Forget all that, and go on in a copy", "", || Flow::Ask(Request::ReloadAndForget)),
    ];
    Table::of(Menu { title: question.into(), above, choices, holds_time: true })
}

pub fn finder(world: &World) -> Table {
    let actions = Action::ALL
        .iter()
        .copied()
        .take_while(|&action| action != Action::Confirm)
        .filter(|&action| action != Action::Find)
        .chain([Action::First]);
    let actions =
        actions.map(|action| Choice::of(action.title(), world.defs.keys.label(action), move || Flow::Do(action)));
    let buildable = world.defs.all::<BuildingDef>().filter(|&(kind, _)| research::can_build(world, kind));
    let buildings = buildable.map(|(kind, def)| {
        let defs = &world.defs;
        let needs = def.serves.iter().map(|(need, _)| format!("{} {}", defs[need].name, defs[need].remedy));
        let makes = defs.recipe_of(kind).into_iter().flat_map(|recipe| recipe.outputs.iter());
        let goods =
            makes.map(|(item, _)| format!("{} {}", defs[item].name, if defs.is_food(item) { "food" } else { "" }));
        let keywords = needs.chain(goods).chain([def.about.to_string()]).collect::<Vec<_>>().join(" ");
        Choice { keywords, ..Choice::of(format!("Build: {}", def.name), "", move || Flow::Use(ToolKind::Build(kind))) }
    });
    Table::of(Menu { title: "Do what?".into(), choices: actions.chain(buildings).collect(), ..Menu::default() })
        .searching()
}

/// The one thing on a tile that has a screen or, failing that, all that is there.
pub fn inspect(world: &World, at: Pos) -> Table {
    let mut openers: Vec<(String, Box<dyn Fn() -> Table>)> = Vec::new();
    for (_, id) in world.members_in(Faction::Crew, at.into()).take(20) {
        openers.push((world.unit(id).name.to_string(), Box::new(move || Table::of(Colonist(id)))));
    }
    if let Some(id) = world.building_at(at) {
        let name = world.defs[world.building(id).kind].name.to_string();
        openers.push((name, Box::new(move || Table::of(BuildingPanel(id)))));
    }
    if let Some((id, _)) = world.zone_at(at) {
        openers.push((id.to_string(), Box::new(move || Table::of(StorePanel(at)))));
    }
    if let [(_, only)] = &openers[..] {
        return only();
    }
    let choices = openers.into_iter().map(|(name, open)| Choice::of(name, "", move || Flow::open(open()))).collect();
    let above = views::look(world, at).into_iter().map(Line::from).collect();
    Table::of(Menu { title: format!("At {at}"), above, choices, holds_time: false })
}
