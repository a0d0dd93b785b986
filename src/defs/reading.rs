//! Turns a TOML tree into one of the game's types, and names every mistake that prevents it.

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use toml::de::ValueDeserializer;

use super::{
    names::REMOVED,
    shape::Shape,
    source::Review,
    spelling::unknown,
    tree::{self, Cut, Node},
};

/// `heading` is how a file would open this table, as in "unit.helot". A scenario's are empty, or have brackets of their own.
pub fn read<T: DeserializeOwned + JsonSchema>(node: &Node, heading: &str, review: &mut Review) -> Option<T> {
    let attempt = |node: &Node| T::deserialize(ValueDeserializer::from(node.clone()));
    if let Ok(value) = attempt(node) {
        return Some(value);
    }
    let mut rest = node.clone();
    for misshapen in Shape::of::<T>().check(node, heading, review) {
        tree::cut_out(&mut rest, &misshapen)?;
    }
    // Serde stops at the first mistake, so each one is cut out to find the next.
    let mut has_cut = false;
    while !review.is_full() {
        let error = attempt(&rest).err()?;
        let (span, message) = (error.span().unwrap_or_else(|| node.span()), error.message());
        let cut = tree::cut_out(&mut rest, &span);
        let quoted: Vec<&str> = message.split('`').skip(1).step_by(2).collect();
        match (message.split(" `").next().unwrap_or_default(), quoted.as_slice()) {
            ("missing field", _) if !review.is_clean() => {}
            (words, _) if words.starts_with("invalid length") && has_cut => {}
            ("unknown field", [name, known @ ..]) => review.complain(span, unknown("field", name, known)),
            ("unknown variant", [name, known @ ..]) => review.complain(span, unknown("word", name, known)),
            (_, [name, ..]) if message.contains(REMOVED) => {
                review.complain_once(span, format!("{message}{}", way_to_drop(name, heading, cut.as_ref())));
            }
            _ => review.complain(span, message),
        }
        cut?;
        has_cut = true;
    }
    None
}

/// What a mod can write so that a removed entry is no longer named.
fn way_to_drop(name: &str, heading: &str, cut: Option<&Cut>) -> String {
    match cut.filter(|_| heading.starts_with(char::is_alphabetic)) {
        Some(Cut { path, is_in_a_list: true }) => {
            format!("; under [{heading}], write `{}.remove = [\"{name}\"]`", path.join("."))
        }
        Some(Cut { path, .. }) => format!("; under [{heading}], change `{}` or `unset` it", path.join(".")),
        None => String::new(),
    }
}
