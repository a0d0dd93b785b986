//! Holds the JSON report to an `[[expect]]`.

use serde_json::Value;

use crate::{
    defs::{Defs, unknown},
    scenario::{Demand, Expectation},
    sim::{game::registry, orders::kinds},
};

/// A longer value is cut short in a failure.
const LONGEST_SHOWN: usize = 600;

/// The keys by which an item of a list is picked, in the order in which they are tried.
const PICKERS: [&str; 3] = ["name", "kind", "item"];

/// The error says what was expected, and what was got.
pub fn judge(expectation: &Expectation, report: &Value, defs: &Defs) -> Result<(), String> {
    let path = expectation.path.replace('[', ".").replace(']', "");
    let steps: Vec<&str> = path.split('.').map(|step| step.trim().trim_matches(['"', '\''])).collect();
    // There is none of a misspelt kind, and a count of 0 must not pass for that.
    if let [.., picker, "length"] = steps[..]
        && follow(report, &steps[..steps.len() - 1], "").is_err()
        && !could_pick(picker, defs)
    {
        return Err(format!("`{path}`: {}", unknown("kind", picker, &Vec::from_iter(defs.names.all()))));
    }
    for (place, got) in follow(report, &steps, "")? {
        if let Some(key) = expectation.demands().iter().find_map(|demand| unknown_key(demand, &got)) {
            return Err(format!("`{place}`: nothing here has the key `{key}`"));
        }
        if let Some(demand) = expectation.demands().iter().find(|demand| !is_met(demand, &got)) {
            return Err(format!("`{place}`\n  expected: {}\n       got: {}", in_words(demand), shown(&got)));
        }
    }
    Ok(())
}

fn could_pick(step: &str, defs: &Defs) -> bool {
    let is_a_name = step.starts_with(char::is_uppercase);
    let is_a_task = registry::goal(step).is_some() || kinds::named(step).is_some();
    step == "*" || is_a_name || is_a_task || defs.names.all().any(|name| name == step)
}

/// A misspelt key is lacked by everything.
fn unknown_key(demand: &Demand, got: &Value) -> Option<String> {
    let (Demand::Contains(Value::Object(part)) | Demand::Lacks(Value::Object(part))) = demand else { return None };
    let tables = got.as_array()?;
    // Only the idle have a `why`.
    let is_unknown = |key: &&String| *key != "why" && tables.iter().all(|table| table.get(key).is_none());
    part.keys().find(is_unknown).filter(|_| !tables.is_empty()).cloned()
}

/// All that the steps lead to, each with the path that names it alone. There is at least one.
fn follow(value: &Value, steps: &[&str], so_far: &str) -> Result<Vec<(String, Value)>, String> {
    let Some((&step, rest)) = steps.split_first() else { return Ok(vec![(so_far.into(), value.clone())]) };
    let here = |step: &str| if so_far.is_empty() { step.into() } else { format!("{so_far}.{step}") };
    match value {
        Value::Object(fields) if fields.contains_key(step) => follow(&fields[step], rest, &here(step)),
        Value::Object(fields) if steps == ["length"] => Ok(vec![(here(step), fields.len().into())]),
        Value::Object(fields) => {
            Err(format!("`{}`: {}", here(step), unknown("key", step, &Vec::from_iter(fields.keys()))))
        }
        Value::Array(items) if steps == ["length"] => Ok(vec![(here(step), items.len().into())]),
        Value::Array(items) => {
            let picked = pick(items, step);
            if rest == ["length"] && step.parse::<i64>().is_err() {
                return Ok(vec![(here(&steps.join(".")), picked.len().into())]);
            }
            let mut found = Vec::new();
            for &index in &picked {
                let name = items[index]["name"].as_str().map_or(index.to_string(), String::from);
                found.extend(follow(&items[index], rest, &here(if picked.len() == 1 { step } else { &name }))?);
            }
            if found.is_empty() { Err(format!("`{}`: {}", here(step), nothing_picked(items, step))) } else { Ok(found) }
        }
        plain => Err(format!("`{so_far}` is {}, and has no `{step}`", shown(plain))),
    }
}

/// The places of the items that a step stands for: all, one by its number, or those of a name or a kind.
fn pick(items: &[Value], step: &str) -> Vec<usize> {
    if let Ok(number) = step.parse::<isize>() {
        let index = if number < 0 { items.len().checked_add_signed(number) } else { Some(number as usize) };
        return Vec::from_iter(index.filter(|&index| index < items.len()));
    }
    let by = |key| Vec::from_iter((0..items.len()).filter(|&index| step == "*" || items[index][key] == step));
    PICKERS.into_iter().map(by).find(|picked| !picked.is_empty()).unwrap_or_default()
}

fn nothing_picked(items: &[Value], step: &str) -> String {
    let mut known: Vec<&str> = items.iter().flat_map(|item| PICKERS.map(|key| item[key].as_str())).flatten().collect();
    known.sort_unstable();
    known.dedup();
    known.truncate(30);
    if known.is_empty() || step.parse::<isize>().is_ok() {
        format!("the list has {} entries, and none is `{step}`", items.len())
    } else {
        unknown("name or kind", step, &known)
    }
}

fn is_met(demand: &Demand, got: &Value) -> bool {
    match demand {
        Demand::Equals(wanted) => is_equal(got, wanted),
        Demand::AtLeast(least) => got.as_f64().is_some_and(|got| got >= *least),
        Demand::AtMost(most) => got.as_f64().is_some_and(|got| got <= *most),
        Demand::Contains(part) => contains(got, part),
        Demand::Lacks(part) => could_contain(got, part) && !contains(got, part),
    }
}

/// 5 and 5.0 are the same. TOML has no null, so `false` stands for it.
fn is_equal(got: &Value, wanted: &Value) -> bool {
    match (got, wanted) {
        (Value::Number(got), Value::Number(wanted)) => got.as_f64() == wanted.as_f64(),
        (Value::Null, Value::Bool(false)) => true,
        (Value::Array(got), Value::Array(wanted)) => {
            got.len() == wanted.len() && got.iter().zip(wanted).all(|(got, wanted)| is_equal(got, wanted))
        }
        _ => got == wanted,
    }
}

/// To say that a number lacks a word, or a word a number, would test nothing.
fn could_contain(got: &Value, part: &Value) -> bool {
    match got {
        Value::Null | Value::Array(_) => true,
        Value::String(_) => part.is_string(),
        Value::Object(_) => part.is_string() || part.is_object(),
        Value::Bool(_) | Value::Number(_) => false,
    }
}

/// Text holds a part of it, and a list holds an entry. A table holds some of its fields, a key, or words in one of its texts.
fn contains(got: &Value, part: &Value) -> bool {
    match (got, part) {
        (Value::String(text), Value::String(words)) => text.contains(words),
        (Value::Array(items), _) => items.iter().any(|item| match item {
            Value::Object(fields) if part.is_string() => fields.values().any(|field| contains(field, part)),
            Value::Object(_) => contains(item, part),
            _ => is_equal(item, part),
        }),
        (Value::Object(fields), Value::String(words)) => {
            fields.contains_key(words) || fields.values().any(|field| contains(field, part))
        }
        (Value::Object(_), Value::Object(wanted)) => {
            wanted.iter().all(|(key, wanted)| got.get(key).is_some_and(|got| is_equal(got, wanted)))
        }
        _ => false,
    }
}

fn in_words(demand: &Demand) -> String {
    match demand {
        Demand::Equals(wanted) => shown(wanted),
        Demand::AtLeast(least) => format!("at least {least}"),
        Demand::AtMost(most) => format!("at most {most}"),
        Demand::Contains(part) => format!("something that contains {}", shown(part)),
        Demand::Lacks(part) => format!("text or a list without {}", shown(part)),
    }
}

/// Of a long value, the end is shown, since the latest of a log is there.
fn shown(value: &Value) -> String {
    let text = value.to_string();
    match text.len().checked_sub(LONGEST_SHOWN) {
        Some(cut @ 1..) => format!("...{}", &text[text.ceil_char_boundary(cut)..]),
        _ => text,
    }
}
