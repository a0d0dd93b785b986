//! TOML trees whose values remember their place, so that they can be merged and still blamed.

use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use super::source::{MOST_PROBLEMS, Review, Source, Span};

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
        // `wakes = 06:00` means what it would in quotes.
        DeValue::Datetime(time) => DeValue::String(time.to_string().into()),
        plain => plain,
    };
    Spanned::new(span, value)
}

pub fn empty_table<'a>(span: Span) -> Node<'a> {
    Spanned::new(span, DeValue::Table(DeTable::new()))
}

/// The fields of a table, in the order of the file. Anything else has none.
pub fn fields<'a, 'b>(node: &'b Node<'a>) -> impl Iterator<Item = (&'b str, &'b Node<'a>)> {
    node.get_ref().as_table().into_iter().flatten().map(|(key, value)| (key.get_ref().as_ref(), value))
}

/// The items of a list. Anything else counts as a list of one.
pub fn items<'a, 'b>(node: &'b Node<'a>) -> &'b [Node<'a>] {
    node.get_ref().as_array().map_or(std::slice::from_ref(node), |items| items)
}

/// Whether two values say the same, however they are written.
pub fn is_same(a: &Node, b: &Node) -> bool {
    let number = |value: &DeValue| match value {
        DeValue::Integer(number) => number.as_str().parse::<f64>().ok(),
        DeValue::Float(number) => number.as_str().parse().ok(),
        _ => None,
    };
    match (a.get_ref(), b.get_ref()) {
        (DeValue::String(a), DeValue::String(b)) => a == b,
        (DeValue::Boolean(a), DeValue::Boolean(b)) => a == b,
        (DeValue::Array(a), DeValue::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same(a, b)),
        (DeValue::Table(ours), DeValue::Table(theirs)) => {
            ours.len() == theirs.len()
                && fields(a).all(|(key, ours)| theirs.get(key).is_some_and(|theirs| is_same(ours, theirs)))
        }
        (a, b) => number(a).is_some() && number(a) == number(b),
    }
}

/// Removes a field from a table.
pub fn take<'a>(table: &mut Node<'a>, key: &str) -> Option<Node<'a>> {
    match table.get_mut() {
        DeValue::Table(table) => table.remove(key),
        _ => None,
    }
}

/// The value at `path`, in which a number stands for an item of a list.
pub fn at<'a, 'b>(node: &'b Node<'a>, path: &[&str]) -> Option<&'b Node<'a>> {
    let Some((key, rest)) = path.split_first() else { return Some(node) };
    let inner = match node.get_ref() {
        DeValue::Array(items) => items.get(key.parse::<usize>().ok()?),
        other => other.get(*key),
    };
    at(inner?, rest)
}

/// The span of the value at `path`, or of as much of the path as exists.
pub fn span_at(node: &Node, path: &[&str]) -> Span {
    (0..=path.len()).rev().find_map(|length| at(node, &path[..length])).unwrap_or(node).span()
}

/// Where a field or an item of a list was.
pub struct Cut {
    /// The keys that lead to it.
    pub path: Vec<String>,
    /// It is an item of the list at that path, or a part of one.
    pub is_in_a_list: bool,
}

/// Removes the field or list item at `span`.
pub fn cut_out(node: &mut Node, span: &Span) -> Option<Cut> {
    match node.get_mut() {
        DeValue::Table(table) => {
            for (key, value) in table.iter_mut() {
                if let Some(mut cut) = cut_out(value, span) {
                    cut.path.insert(0, key.get_ref().to_string());
                    return Some(cut);
                }
            }
            let (key, _) = table.iter().find(|(key, value)| key.span() == *span || value.span() == *span)?;
            let key = key.get_ref().to_string();
            table.remove(key.as_str());
            Some(Cut { path: vec![key], is_in_a_list: false })
        }
        DeValue::Array(items) => {
            if items.iter_mut().all(|item| cut_out(item, span).is_none()) {
                items.iter().find(|item| item.span() == *span)?;
                *items = items.iter().filter(|item| item.span() != *span).cloned().collect();
            }
            Some(Cut { path: Vec::new(), is_in_a_list: true })
        }
        _ => None,
    }
}
