//! The notation of `--keys`.

use ratatui::layout::Position;

use crate::{
    defs::TickCount,
    ui::{Input, Mouse},
};

/// The most strokes that repeats may come to.
const MOST_STROKES: usize = 100_000;

#[derive(Clone, Copy, Debug)]
pub enum Stroke {
    Input(Input),
    /// So many ticks pass.
    Wait(u64),
}

/// Characters stand for themselves. `<Enter>`, `<Right*5>`, `<Wait:2h>` and `<Click:10,5>` stand for the rest.
/// Line breaks, and the indentation after them, are only for the reader.
pub fn parse_keys(text: &str) -> Result<Vec<Stroke>, String> {
    let mut lines = text.split(['\r', '\n']);
    let joined: String = lines.next().into_iter().chain(lines.map(str::trim_start)).collect();
    let (mut text, mut strokes) = (joined.as_str(), Vec::new());
    while let Some(first) = text.chars().next() {
        let (name, rest) = match text.strip_prefix('<') {
            Some(rest) => rest.split_once('>').ok_or("a `<` has no `>`; write <lt> for the key itself")?,
            None => text.split_at(first.len_utf8()),
        };
        let (name, times) = match name.rsplit_once('*').filter(|(name, times)| !name.is_empty() && !times.is_empty()) {
            Some((key, times)) => (key, times.parse().map_err(|_| format!("<{name}> needs a count, as in <{key}*5>"))?),
            None => (name, 1),
        };
        if times > 1 && strokes.len().saturating_add(times) > MOST_STROKES {
            return Err(format!("repeats may come to at most {MOST_STROKES} keys"));
        }
        strokes.extend(strokes_named(name)?.repeat(times));
        text = rest;
    }
    Ok(strokes)
}

fn strokes_named(name: &str) -> Result<Vec<Stroke>, String> {
    let Some((verb, numbers)) = name.split_once(':').filter(|(verb, _)| !verb.is_empty()) else {
        return Ok(vec![Stroke::Input(Input::Key(name.parse()?))]);
    };
    let gesture: &[Mouse] = match verb.to_lowercase().as_str() {
        "wait" => {
            let TickCount(ticks) =
                numbers.parse().map_err(|_| format!("<{name}> needs ticks, or a time such as 2h"))?;
            return Ok(vec![Stroke::Wait(ticks)]);
        }
        "click" => &[Mouse::Press, Mouse::Release],
        "press" => &[Mouse::Press],
        "release" => &[Mouse::Drag, Mouse::Release],
        "rightclick" => &[Mouse::RightPress],
        "scrollup" => &[Mouse::ScrollUp],
        "scrolldown" => &[Mouse::ScrollDown],
        _ => {
            return Err(format!(
                "<{name}> is none of Wait, Click, RightClick, Press, Release, ScrollUp and ScrollDown"
            ));
        }
    };
    let at = numbers.split_once(',').and_then(|(x, y)| Some(Position::new(x.parse().ok()?, y.parse().ok()?)));
    let at = at.ok_or_else(|| format!("<{name}> needs a column and a row, as in <{verb}:10,5>"))?;
    Ok(gesture.iter().map(|&mouse| Stroke::Input(Input::Mouse(mouse, at))).collect())
}
