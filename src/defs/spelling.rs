//! Suggestions for a name that is not known.

/// More choices than this would bury the complaint.
const MOST_LISTED: usize = 100;

/// The complaint about a name that is not among `known`, with the likely intent.
pub fn unknown(what: &str, name: &str, known: &[impl AsRef<str>]) -> String {
    let known: Vec<&str> = known.iter().map(AsRef::as_ref).collect();
    match near_miss(name, &known) {
        Some(meant) => format!("unknown {what} `{name}`; did you mean `{meant}`?"),
        None if known.is_empty() || known.len() > MOST_LISTED => format!("unknown {what} `{name}`"),
        None => format!("unknown {what} `{name}`; the choices are {}", known.join(", ")),
    }
}

pub(super) fn near_miss<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    let name = name.to_lowercase();
    let scored = known.iter().map(|&known| (strsim::jaro_winkler(&name, known), known));
    scored.filter(|(score, _)| *score > 0.8).max_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
}

pub fn capitalized(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
