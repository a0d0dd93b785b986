//! TOML trees whose values remember their place, so that they can be merged and still blamed.

use serde::de::DeserializeOwned;
use toml::{
    Spanned,
    de::{DeTable, DeValue, ValueDeserializer},
};

use super::{
    source::{MOST_PROBLEMS, Review, Source, Span},
    spelling::{near_miss, unknown},
};

pub type Node<'a> = Spanned<DeValue<'a>>;

/// Parses as much of one file as makes sense, with its spans moved to begin at `start`.
pub fn parse<'a>(start: usize, source: &'a Source, review: &mut Review) -> Option<Node<'a>> {
    let (table, errors) = DeTable::parse_recoverable(&source.text);
    let mut is_usable = true;
    for error in errors.iter().take(MOST_PROBLEMS) {
        let (span, text) = (error.span().unwrap_or_default(), &source.text);
        let at = text.floor_char_boundary(span.start);
        let line = text[..at].rfind('\n').map_or(0, |end| end + 1)
            ..text[at..].find('\n').map_or(text.len(), |end| at + end) + 1;
        // After a broken heading, the fields that follow would be blamed for the wrong table.
        is_usable &= !text[line.start..].trim_start().starts_with('[') && errors.len() < MOST_PROBLEMS;
        review.complain(span.start + start..span.end + start, error.message());
        review.mute(line.start + start..line.end + start);
    }
    is_usable.then(|| shifted(Spanned::new(0..0, DeValue::Table(table.into_inner())), start))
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
