//! What the environment says that the terminal can show.

use crate::ui::{Charset, Colors, Looks};

/// An empty variable counts as unset.
fn variable(name: &str) -> Option<String> {
    let value = std::env::var_os(name).filter(|value| !value.is_empty())?;
    Some(value.to_string_lossy().to_lowercase())
}

pub fn looks() -> Looks {
    let term = variable("TERM").unwrap_or_default();
    let is_bare = term == "dumb" || term.starts_with("vt") && !term.starts_with("vte");
    let is_console = term.starts_with("linux");
    // These take the codes of 256 colours, and then show a dark background as black.
    let has_few_colors = is_console
        || ["screen", "ansi", "cons", "rxvt"].iter().any(|family| term.starts_with(family)) && !term.contains("256")
        || ["-color", "-8color", "-16color"].iter().any(|ending| term.ends_with(ending));
    let colors = if is_bare || variable("NO_COLOR").is_some() {
        Colors::None
    } else if has_few_colors {
        Colors::Sixteen
    } else if matches!(variable("COLORTERM").as_deref(), Some("truecolor" | "24bit")) {
        Colors::Full
    } else {
        Colors::Palette
    };
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable).unwrap_or_default();
    let has_unicode = !is_bare && !is_console && locale.replace('-', "").contains("utf8");
    Looks { colors, charset: if has_unicode { Charset::Unicode } else { Charset::Ascii } }
}
