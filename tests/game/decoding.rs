//! A terminal's bytes, however they are cut up, become the right keys.

use std::time::Duration;

use haulstead::{
    sim::dice::Dice,
    terminal::{Decoder, Heard},
    ui::{Input, Mouse},
};
use ratatui::layout::Position;

/// The link falls silent after each part, for longer than the decoder waits.
fn decode(parts: &[&[u8]]) -> Vec<Heard> {
    let mut decoder = Decoder::default();
    for part in parts {
        decoder.feed(part, Duration::ZERO);
        if decoder.patience(false).is_some() {
            decoder.stop_waiting();
        }
    }
    std::iter::from_fn(|| decoder.pop()).collect()
}

fn keys(names: &str) -> Vec<Heard> {
    names.split(' ').map(|name| Heard::Input(Input::Key(name.parse().unwrap()))).collect()
}

#[test]
fn no_key_is_lost_after_esc_whether_it_comes_at_once_or_later() {
    for letter in ('!'..='~').map(String::from) {
        let expected = keys(&format!("Esc {letter} j"));
        assert_eq!(decode(&[b"\x1b", letter.as_bytes(), b"j"]), expected);
        assert_eq!(decode(&[format!("\x1b{letter}").as_bytes(), b"j"]), expected);
        assert_eq!(decode(&[format!("\x1b{letter}j").as_bytes()]), expected);
    }
    assert_eq!(decode(&[b"\x1b", b"[", b"M", b"\x1b\x1b[A"]), keys("Esc [ M Esc Up"));
}

#[test]
fn a_letter_or_a_click_that_is_cut_in_two_is_still_one() {
    assert_eq!(decode(&[b"\xc3", b"\xa9\xff"]), keys("é"));
    assert_eq!(decode(&[b"\x1b[<0;1", b"1;6M"]), [Heard::Input(Input::Mouse(Mouse::Press, Position::new(10, 5)))]);
}

#[test]
fn a_paste_holds_no_keys_and_hides_no_answer() {
    let heard = decode(&[b"\x1b[200~d\r\x03\x1b[AS\x1b[1;1R", b"x\x1b[20", b"1~p"]);
    assert_eq!(heard[..2], [Heard::Answer(Position::ORIGIN), Heard::Paste("d   Sx".into())]);
    assert_eq!(heard[2..], keys("p"));
}

#[test]
fn ctrl_c_gets_through_whatever_came_before() {
    let mut dice = Dice::seeded(1);
    let pieces: Vec<&[u8]> =
        b"\x1b[ \x1b \x1bO [ < ; 0 1 200~ 99999 R M m u ~ ? \xf0 \x00 a".split(|&it| it == b' ').collect();
    for _ in 0..20_000 {
        let mut decoder = Decoder::default();
        for _ in 0..dice.below(12) {
            decoder.feed(dice.pick(&pieces).unwrap(), Duration::ZERO);
        }
        decoder.feed(b"\x03", Duration::from_secs(2));
        assert_eq!(std::iter::from_fn(|| decoder.pop()).last(), keys("C-c").pop());
    }
}

/// While an answer is owed, the decoder does not stop waiting between these parts.
fn decode_on_a_slow_link(parts: &[&[u8]], gap: Duration) -> Vec<Heard> {
    let mut decoder = Decoder::default();
    for part in parts {
        decoder.feed(part, gap);
    }
    std::iter::from_fn(|| decoder.pop()).collect()
}

#[test]
fn typed_keys_that_spell_a_sequence_are_still_keys_while_an_answer_is_owed() {
    let gap = Duration::from_millis(150);
    assert_eq!(decode_on_a_slow_link(&[b"\x1b", b"[", b"C"], gap), keys("Esc [ C"));
    assert_eq!(decode_on_a_slow_link(&[b"\x1b", b"[", b"2", b"p"], gap), keys("Esc [ 2 p"));
    assert_eq!(decode_on_a_slow_link(&[b"\x1b", b"[C", b"\x1b[", b"C"], gap), keys("Right Right"));
}

#[test]
fn a_paste_that_never_ends_can_be_left_although_bytes_keep_coming() {
    let parts: [&[u8]; 5] = [b"\x1b[200~abc", b"\x1b[1;1R", b"x", b"\x1b[1;1R", b"\x03"];
    let mut heard = decode_on_a_slow_link(&parts, Duration::from_millis(600));
    assert_eq!(heard.pop(), keys("C-c").pop());
}
