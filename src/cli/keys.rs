//! The notation of `--keys`.

use ratatui::layout::Position;

use crate::ui::{Input, Mouse};

#[derive(Clone, Copy, Debug)]
pub enum Stroke {
    Input(Input),
    /// So many ticks pass.
    Wait(u32),
}

/// Characters stand for themselves. `<Enter>`, `<Wait:50>` and `<Click:10,5>` stand for the rest.
pub fn parse_keys(mut text: &str) -> Result<Vec<Stroke>, String> {
    let mut strokes = Vec::new();
    while let Some(first) = text.chars().next() {
        let (name, rest) = match text.strip_prefix('<') {
            Some(rest) => rest.split_once('>').ok_or("a `<` has no `>`; write <lt> for the key itself")?,
            None => text.split_at(first.len_utf8()),
        };
        strokes.extend(strokes_named(name)?);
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
            return Ok(vec![Stroke::Wait(numbers.parse().map_err(|_| format!("<{name}> needs a number of ticks"))?)]);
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
