//! TOML trees whose values remember their place, so that they can be merged and still blamed.

use serde::de::DeserializeOwned;
use toml::{
    Spanned,
    de::{DeTable, DeValue, ValueDeserializer},
};

use super::{
    names::{near_miss, unknown},
    source::{Review, Source, Span},
};

pub type Node<'a> = Spanned<DeValue<'a>>;

/// Parses one file, with its spans moved to begin at `start`.
pub fn parse<'a>(start: usize, source: &'a Source, review: &mut Review) -> Option<Node<'a>> {
    let (table, errors) = DeTable::parse_recoverable(&source.text);
    let mut line_blamed = 0..0;
    for error in &errors {
        let span = error.span().unwrap_or_default();
        // One slip makes the parser stumble several times over the rest of its line.
        if !line_blamed.contains(&span.start) && !review.is_full() {
            let rest = source.text.get(span.start..).and_then(|rest| rest.split('\n').next());
            line_blamed = span.start..span.start + rest.map_or(0, str::len) + 1;
            review.complain(span.start + start..span.end + start, error.message());
        }
    }
    errors.is_empty().then(|| shifted(Spanned::new(0..0, DeValue::Table(table.into_inner())), start))
}

fn shifted(node: Node, by: usize) -> Node {
    let moved = |span: Span| span.start + by..span.end + by;
    let span = moved(node.span());
    let value = match node.into_inner() {
        DeValue::Array(items) => DeValue::Array(items.into_iter().map(|item| shifted(item, by)).collect()),
        DeValue::Table(table) => DeValue::Table(
            (table.into_iter())
                .map(|(key, value)| (Spanned::new(moved(key.span()), key.into_inner()), shifted(value, by)))
                .collect(),
        ),
        plain => plain,
    };
    Spanned::new(span, value)
}

/// Lays `upper` over `lower`: tables merge field by field, and anything else is replaced.
pub fn overlay<'a>(lower: &mut Node<'a>, upper: Node<'a>) {
    let span = upper.span();
    match (lower.get_mut(), upper.into_inner()) {
        (DeValue::Table(lower), DeValue::Table(upper)) => {
            for (key, value) in upper {
                match lower.get_mut(&key) {
                    Some(old) => overlay(old, value),
                    None => drop(lower.insert(key, value)),
                }
            }
        }
        (_, upper) => *lower = Spanned::new(span, upper),
    }
}

/// Removes a field from a table.
pub fn take<'a>(table: &mut Node<'a>, key: &str) -> Option<Node<'a>> {
    match table.get_mut() {
        DeValue::Table(table) => table.remove(key),
        _ => None,
    }
}

/// The span of the value at `path`, or of as much of the path as exists.
pub fn span_at(node: &Node, path: &[&str]) -> Span {
    let inner = path.split_first().and_then(|(key, rest)| Some(span_at(node.get_ref().get(*key)?, rest)));
    inner.unwrap_or_else(|| node.span())
}

/// Reads a `T`. Serde stops at the first mistake, so each one is cut out to find the next.
pub fn read<T: DeserializeOwned>(node: &Node, review: &mut Review) -> Option<T> {
    let attempt = |node: &Node| T::deserialize(ValueDeserializer::from(node.clone()));
    let mut error = match attempt(node) {
        Ok(value) => return Some(value),
        Err(error) => error,
    };
    let mut rest = node.clone();
    let mut cut: Vec<String> = Vec::new();
    while !review.is_full() {
        let span = error.span().unwrap_or_else(|| node.span());
        let message = error.message();
        let quoted: Vec<&str> = message.split('`').skip(1).step_by(2).collect();
        match (message.split(" `").next(), quoted.as_slice()) {
            (Some("missing field"), [field]) if cut.iter().any(|cut| cut == field) => {}
            (Some(words), _) if words.starts_with("invalid length") && !cut.is_empty() => {}
            (Some(what @ ("unknown field" | "unknown variant")), [name, known @ ..]) => {
                cut.extend(near_miss(name, known).map(String::from));
                let what = if what == "unknown field" { "field" } else { "word" };
                review.complain(span.clone(), unknown(what, name, known));
            }
            _ => review.complain(span.clone(), message),
        }
        cut.push(cut_out(&mut rest, &span)?);
        error = attempt(&rest).err()?;
    }
    None
}

/// Removes the field or list item at `span`, and returns its key.
fn cut_out(node: &mut Node, span: &Span) -> Option<String> {
    match node.get_mut() {
        DeValue::Table(table) => {
            if let Some(key) = table.iter_mut().find_map(|(_, value)| cut_out(value, span)) {
                return Some(key);
            }
            let (key, _) = table.iter().find(|(key, value)| key.span() == *span || value.span() == *span)?;
            let key = key.get_ref().to_string();
            table.remove(key.as_str());
            Some(key)
        }
        DeValue::Array(items) => {
            if let Some(key) = items.iter_mut().find_map(|item| cut_out(item, span)) {
                return Some(key);
            }
            items.iter().find(|item| item.span() == *span)?;
            *items = items.iter().filter(|item| item.span() != *span).cloned().collect();
            Some(String::new())
        }
        _ => None,
    }
}
