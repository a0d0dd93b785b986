//! The one shape in which a save holds a goal, a step's deed and a reason to wait: a word, a thing and a detail.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{
    Word,
    loader::{Loader, Name, id},
};
use crate::{
    defs::{EventDef, ItemDef, ItemId, NeedDef, NeedId, Pressure, TerrainDef, TerrainId},
    sim::{
        map::Pos,
        world::{Aim, Bay, BuildingId, Deed, Goal, OrderId, Serial, Stock, Tick, UnitId, Why},
    },
};

#[derive(Serialize, Deserialize)]
pub struct Phrase {
    pub kind: Cow<'static, str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    about: Option<Thing>,
    #[serde(skip_serializing_if = "Option::is_none")]
    with: Option<Detail>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Thing {
    Tile(Pos),
    Building(u64),
    Bay(u64, Word<Bay>),
    Unit(u64),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Detail {
    Item(Name<ItemDef>),
    Terrain(Name<TerrainDef>),
    Need(Name<NeedDef>),
    Urge(Name<NeedDef>, Word<Pressure>),
    Event(Name<EventDef>),
    Until(u64),
    Order(u64),
}

impl Phrase {
    pub fn word(kind: &'static str) -> Self {
        Self { kind: kind.into(), about: None, with: None }
    }

    fn about(self, thing: impl Into<Option<Thing>>) -> Self {
        Self { about: thing.into(), ..self }
    }

    fn with(self, detail: Detail) -> Self {
        Self { with: Some(detail), ..self }
    }

    fn on(kind: &'static str, building: impl Into<Option<BuildingId>>) -> Self {
        Self::word(kind).about(building.into().map(|it| Thing::Building(id(it))))
    }

    fn of_item(kind: &'static str, item: ItemId) -> Self {
        Self::word(kind).with(Detail::Item(item.into()))
    }

    pub fn of_goods(kind: &'static str, stock: Stock, item: ItemId) -> Self {
        Self::of_item(kind, item).about(match stock {
            Stock::Tile(at) => Some(Thing::Tile(at)),
            Stock::Bay(building, bay) => Some(Thing::Bay(id(building), Word(bay))),
            Stock::Load(_) | Stock::Stray(_) => None,
        })
    }

    pub fn of_goal(goal: Goal) -> Self {
        match goal {
            Goal::Gather(at) => Self::word("gather").about(Thing::Tile(at)),
            Goal::Haul(stock, item) => Self::of_goods("haul", stock, item),
            Goal::Fetch(stock, item) => Self::of_goods("fetch", stock, item),
            Goal::Stow => Self::word("stow"),
            Goal::Build(site) => Self::on("build", site),
            Goal::Demolish(building) => Self::on("demolish", building),
            Goal::Shift(building) => Self::on("shift", building),
            Goal::Walk(to) => Self::word("walk").about(Thing::Tile(to)),
            Goal::Need(need, pressure) => Self::word("need").with(Detail::Urge(need.into(), Word(pressure))),
            Goal::Attend(until) => Self::word("attend").with(Detail::Until(until.0)),
            Goal::Stroll(to) => Self::word("stroll").about(Thing::Tile(to)),
            Goal::Leave => Self::word("leave"),
            Goal::Order(order) => Self::word("order").with(Detail::Order(order.0.0)),
            Goal::Heal => Self::word("heal"),
            Goal::Fight => Self::word("fight"),
            Goal::Flee => Self::word("flee"),
            Goal::Raid => Self::word("raid"),
        }
    }

    pub fn goal(&self, loader: &Loader) -> Option<Goal> {
        Some(match (&*self.kind, &self.with) {
            ("gather", _) => Goal::Gather(self.tile()?),
            ("haul", _) => Goal::Haul(self.stock(loader)?, self.item()?),
            ("fetch", _) => Goal::Fetch(self.stock(loader)?, self.item()?),
            ("stow", _) => Goal::Stow,
            ("build", _) => Goal::Build(self.building(loader)?),
            ("demolish", _) => Goal::Demolish(self.building(loader)?),
            ("shift", _) => Goal::Shift(self.building(loader)?),
            ("walk", _) => Goal::Walk(self.tile()?),
            ("need", Some(Detail::Urge(need, pressure))) => Goal::Need(need.known()?, pressure.0),
            ("attend", Some(Detail::Until(until))) => Goal::Attend(Tick(*until)),
            ("stroll", _) => Goal::Stroll(self.tile()?),
            ("leave", _) => Goal::Leave,
            ("order", Some(Detail::Order(order))) => Goal::Order(OrderId(Serial(*order))),
            ("heal", _) => Goal::Heal,
            ("fight", _) => Goal::Fight,
            ("flee", _) => Goal::Flee,
            ("raid", _) => Goal::Raid,
            _ => return None,
        })
    }

    pub fn of_deed(deed: Deed) -> Self {
        match deed {
            Deed::Gather(at, was) => Self::word("gather").about(Thing::Tile(at)).with(Detail::Terrain(was.into())),
            Deed::Pick(at, was) => Self::word("pick").about(Thing::Tile(at)).with(Detail::Terrain(was.into())),
            Deed::Lift(unit) => Self::word("lift").about(Thing::Unit(id(unit))),
            Deed::Build(site) => Self::on("build", site),
            Deed::Demolish(building) => Self::on("demolish", building),
            Deed::Produce(building) => Self::on("produce", building),
            Deed::Repair(building) => Self::on("repair", building),
            Deed::Consume(need, building) => Self::on("consume", building).with(Detail::Need(need.into())),
            Deed::Use(need, building) => Self::on("use", building).with(Detail::Need(need.into())),
            Deed::Attend(building) => Self::on("attend", building),
            Deed::Linger => Self::word("linger"),
            Deed::Depart => Self::word("depart"),
            Deed::Heal(building) => Self::on("heal", building),
            Deed::Shoot(Aim::Unit(unit)) => Self::word("shoot").about(Thing::Unit(id(unit))),
            Deed::Shoot(Aim::Building(building)) => Self::on("shoot", building),
            Deed::Escape => Self::word("escape"),
        }
    }

    pub fn deed(&self, loader: &Loader) -> Option<Deed> {
        let building = self.building(loader);
        Some(match &*self.kind {
            "gather" => Deed::Gather(self.tile()?, self.terrain()?),
            "pick" => Deed::Pick(self.tile()?, self.terrain()?),
            "lift" => Deed::Lift(self.unit(loader)?),
            "build" => Deed::Build(building?),
            "demolish" => Deed::Demolish(building?),
            "produce" => Deed::Produce(building?),
            "repair" => Deed::Repair(building?),
            "consume" => Deed::Consume(self.need()?, building),
            "use" => Deed::Use(self.need()?, building),
            "attend" => Deed::Attend(building?),
            "linger" => Deed::Linger,
            "depart" => Deed::Depart,
            "heal" => Deed::Heal(building?),
            "shoot" => Deed::Shoot(self.unit(loader).map(Aim::Unit).or(building.map(Aim::Building))?),
            "escape" => Deed::Escape,
            _ => return None,
        })
    }

    pub fn of_why(why: Why) -> Self {
        match why {
            Why::Unreachable => Self::word("unreachable"),
            Why::Behind => Self::word("behind"),
            Why::NoRoom(item) => Self::of_item("no_room", item),
            Why::NoGoods(item) => Self::of_item("no_goods", item),
            Why::Uncleared => Self::word("uncleared"),
            Why::Cluttered => Self::word("cluttered"),
            Why::NoGround => Self::word("no_ground"),
            Why::WouldTrap(unit) => Self::word("would_trap").about(Thing::Unit(id(unit))),
            Why::WouldCutOff(site) => Self::on("would_cut_off", site),
            Why::Ordered => Self::word("ordered"),
            Why::NoStaffAllowed => Self::word("no_staff_allowed"),
            Why::WornOut => Self::word("worn_out"),
            Why::NoInput(item) => Self::of_item("no_input", item),
            Why::InputComing(item) => Self::of_item("input_coming", item),
            Why::OutputFull => Self::word("output_full"),
            Why::TargetMet(item) => Self::of_item("target_met", item),
            Why::NothingToCollect => Self::word("nothing_to_collect"),
            Why::StoreFull => Self::word("store_full"),
            Why::NothingToRepair => Self::word("nothing_to_repair"),
            Why::NoPower => Self::word("no_power"),
            Why::TradeWithdrawn => Self::word("trade_withdrawn"),
            Why::Halted(event) => Self::word("halted").with(Detail::Event(event.into())),
            Why::BeyondAir => Self::word("beyond_air"),
        }
    }

    pub fn why(&self, loader: &Loader) -> Option<Why> {
        Some(match (&*self.kind, &self.with) {
            ("unreachable", _) => Why::Unreachable,
            ("behind", _) => Why::Behind,
            ("no_room", _) => Why::NoRoom(self.item()?),
            ("no_goods", _) => Why::NoGoods(self.item()?),
            ("uncleared", _) => Why::Uncleared,
            ("cluttered", _) => Why::Cluttered,
            ("no_ground", _) => Why::NoGround,
            ("would_trap", _) => Why::WouldTrap(self.unit(loader)?),
            ("would_cut_off", _) => Why::WouldCutOff(self.building(loader)?),
            ("ordered", _) => Why::Ordered,
            ("no_staff_allowed", _) => Why::NoStaffAllowed,
            ("worn_out", _) => Why::WornOut,
            ("no_input", _) => Why::NoInput(self.item()?),
            ("input_coming", _) => Why::InputComing(self.item()?),
            ("output_full", _) => Why::OutputFull,
            ("target_met", _) => Why::TargetMet(self.item()?),
            ("nothing_to_collect", _) => Why::NothingToCollect,
            ("store_full", _) => Why::StoreFull,
            ("nothing_to_repair", _) => Why::NothingToRepair,
            ("no_power", _) => Why::NoPower,
            ("trade_withdrawn", _) => Why::TradeWithdrawn,
            ("halted", Some(Detail::Event(event))) => Why::Halted(event.known()?),
            ("beyond_air", _) => Why::BeyondAir,
            _ => return None,
        })
    }

    fn tile(&self) -> Option<Pos> {
        if let Some(Thing::Tile(at)) = self.about { Some(at) } else { None }
    }

    fn building(&self, loader: &Loader) -> Option<BuildingId> {
        match self.about? {
            Thing::Building(id) | Thing::Bay(id, _) if !loader.is_left_out(id) => Some(loader.handle(id)),
            _ => None,
        }
    }

    fn unit(&self, loader: &Loader) -> Option<UnitId> {
        if let Some(Thing::Unit(id)) = self.about { Some(loader.handle(id)) } else { None }
    }

    pub fn stock(&self, loader: &Loader) -> Option<Stock> {
        match self.about? {
            Thing::Tile(at) => Some(Stock::Tile(at)),
            Thing::Bay(_, bay) => Some(Stock::Bay(self.building(loader)?, bay.0)),
            Thing::Building(_) | Thing::Unit(_) => None,
        }
    }

    pub fn item(&self) -> Option<ItemId> {
        if let Some(Detail::Item(item)) = &self.with { item.known() } else { None }
    }

    fn terrain(&self) -> Option<TerrainId> {
        if let Some(Detail::Terrain(terrain)) = &self.with { terrain.known() } else { None }
    }

    fn need(&self) -> Option<NeedId> {
        if let Some(Detail::Need(need)) = &self.with { need.known() } else { None }
    }
}
