//! Effects that could never do what they say.

use super::{
    Cause, Condition, Defs, Effect, EventDef, EventId, Faction, Moment, Ticks, UnitKind, Who, source::Complain,
};

/// An effect that came oftener than this would be felt in the speed of a large colony.
const OFTENEST: Ticks = Ticks(10 * Ticks::MINUTE.0);
const MOST_EFFECTS: usize = 50;
const MOST_UNITS_AT_ONCE: u32 = 100;

pub fn check(defs: &Defs, complain: &mut Complain) {
    for cause in defs.causes() {
        let [table, key] = defs.path_of(cause);
        if defs.effects(cause).len() > MOST_EFFECTS {
            complain(&[&[table, key, "effects"]], format!("an entry has at most {MOST_EFFECTS} effects"));
        }
        for (index, effect) in defs.effects(cause).iter().enumerate() {
            let in_conditions = || fault_in_conditions(defs, cause, &effect.only_if, &effect.unless);
            let fault = own_fault(effect).or_else(|| fault_with_cause(defs, cause, effect)).or_else(in_conditions);
            if let Some((field, complaint)) = fault {
                complain(&[&[table, key, "effects", &index.to_string(), field]], complaint.into());
            }
        }
    }
    for (event, def) in defs.all::<EventDef>() {
        if let Some((field, complaint)) = fault_in_conditions(defs, Cause::Event(event), &def.only_if, &def.unless) {
            complain(&[&["event", defs.key(event), field]], complaint.into());
        }
    }
    for event in defs.ids() {
        if let Some(circle) = circle_from(defs, event) {
            let fields: Vec<_> = circle.iter().map(|&(id, index)| (defs.key(id), index.to_string())).collect();
            let paths: Vec<_> = fields.iter().map(|(key, index)| ["event", key, "effects", index, "event"]).collect();
            let names: Vec<_> = fields.iter().map(|field| field.0).chain([defs.key(event)]).collect();
            let complaint = format!("these effects go in a circle: {}", names.join(" starts "));
            return complain(&Vec::from_iter(paths.iter().map(<[&str; 5]>::as_slice)), complaint);
        }
    }
}

/// The field to blame, and the complaint.
type Fault = Option<(&'static str, &'static str)>;

fn own_fault(effect: &Effect) -> Fault {
    let gives = effect.has_gifts_for_a_unit() || effect.has_gifts_for_the_colony();
    let has_a_moment = effect.on.is_some() || effect.every.is_some() || effect.chance.is_some();
    let is_aimed = effect.who == Some(Who::One) || effect.within.is_some();
    Some(if !gives && !effect.has_rates() {
        ("", "this effect does nothing; it needs a thought, goods, units, an event or a rate")
    } else if effect.is_standing() && is_aimed && !has_a_moment {
        (
            "",
            "rates for those nearby, or for one, are given again and again: add `every = \"30m\"` and `lasts = \"1h\"`",
        )
    } else if effect.name.is_some() && !effect.has_rates() && effect.health >= 0 {
        ("name", "`name` is for rates and for harm, and this effect has neither")
    } else if effect.is_standing() && (gives || has_a_moment) {
        ("", "rates that are given at a moment need `lasts`; rates that always hold go in an effect of their own")
    } else if effect.lasts.is_some() && !effect.has_rates() {
        ("lasts", "`lasts` is for rates, and this effect has none; a thought has a `lasts` of its own")
    } else if effect.after.is_some() && effect.event.is_none() {
        ("after", "`after` needs an `event` to start")
    } else if effect.on.is_some() && effect.every.is_some() {
        ("every", "an effect has `on` or `every`, not both")
    } else if effect.every.is_some_and(|every| every < OFTENEST) {
        ("every", "`every` is at least \"10m\"")
    } else if effect.units.iter().any(|(_, count)| count > MOST_UNITS_AT_ONCE) {
        ("units", "an effect brings at most 100 units of a type")
    } else {
        return None;
    })
}

fn fault_in_conditions(defs: &Defs, cause: Cause, only_if: &Option<Condition>, unless: &Option<Condition>) -> Fault {
    let is_an_outsider = |kind: UnitKind| defs[kind].faction() != Faction::Crew;
    for (field, condition) in [("if", only_if), ("unless", unless)] {
        let Some(condition) = condition else { continue };
        let complaint = if condition.is_empty() {
            "this condition is empty"
        } else if condition.between.is_some_and(|[from, until]| from == until) {
            "`between` needs two different times"
        } else if condition.during.is_some_and(|event| defs[event].lasts.is_none()) {
            "`during` needs an event that `lasts`"
        } else if condition.unit.is_some_and(is_an_outsider) && !matches!(cause, Cause::Unit(_)) {
            "this reaches only the crew; an effect on a raider or a wild creature goes in its own type"
        } else if condition.crew.iter().any(|(kind, _)| is_an_outsider(kind)) {
            "`crew` counts only the types of the crew"
        } else {
            continue;
        };
        return Some((field, complaint));
    }
    None
}

fn fault_with_cause(defs: &Defs, cause: Cause, effect: &Effect) -> Fault {
    let (is_a_building, is_borne) =
        (matches!(cause, Cause::Building(_)), matches!(cause, Cause::Trait(_) | Cause::Unit(_)));
    let goes_on = match cause {
        Cause::Event(event) => defs[event].lasts.is_some(),
        Cause::Item(item) => defs[item].gear.is_some() && effect.every.is_none(),
        Cause::Ailment(_) => effect.every.is_none(),
        Cause::Recipe(_) | Cause::Activity(_) => false,
        Cause::Project(_) | Cause::Building(_) | Cause::Trait(_) | Cause::Unit(_) => true,
    };
    let has_no_moment = effect.on.is_none() && effect.every.is_none() && !effect.is_standing();
    let has_no_place = matches!(cause, Cause::Project(_)) || matches!(cause, Cause::Event(_)) && effect.every.is_some();
    Some(match effect.on {
        Some(Moment::Built | Moment::Used) if !is_a_building => ("on", "only a building is built or used"),
        Some(Moment::Hurt) if !is_borne => ("on", "`hurt` is for traits and unit types"),
        _ if matches!(cause, Cause::Ailment(_)) && !effect.is_standing() => {
            ("", "an ailment has only rates that always hold")
        }
        _ if effect.every.is_some() && !goes_on => {
            ("every", "`every` needs a cause that goes on, such as an event that `lasts`")
        }
        _ if effect.is_standing() && !goes_on => ("", "this is over in a moment, so its rates need `lasts`"),
        _ if effect.is_standing() && effect.who.is_some() && (is_a_building || is_borne) => {
            ("who", "rates for the whole crew need `every` and `lasts`")
        }
        _ if has_no_moment && is_a_building => ("", "say when: `on = \"built\"`, `on = \"used\"`, or `every = \"1h\"`"),
        _ if has_no_moment && is_borne => ("", "say when: `every = \"1d\"`, or `on = \"hurt\"`"),
        _ if effect.within.is_some() && has_no_place => {
            ("within", "this happens in no one place, so nothing is `within` it")
        }
        _ => return None,
    })
}

/// The events that lead from one back to itself, each with the place of its effect that starts the next.
fn circle_from(defs: &Defs, first: EventId) -> Option<Vec<(EventId, usize)>> {
    let mut is_met = vec![false; defs.ids::<EventDef>().count()];
    let mut line = vec![(first, 0)];
    while let Some(&(event, index)) = line.last() {
        match defs[event].effects.get(index).map(|effect| effect.event) {
            Some(Some(next)) if next == first => return Some(line),
            Some(Some(next)) if !std::mem::replace(&mut is_met[next.index()], true) => line.push((next, 0)),
            Some(_) => line.last_mut()?.1 += 1,
            None => _ = line.pop(),
        }
    }
    None
}
