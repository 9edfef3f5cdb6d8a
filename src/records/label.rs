//! The words that share a line with a game's moves: a label, an opening's name, or the players and their score.

use super::clues::{first_square, looks_like_moves, squares_in};
use super::record::known;
use super::{Details, Verdict};
use crate::board::{Move, Termination};

/// With so many moves, a line is a game whatever else it says.
const WHOLE_GAME: usize = 20;

/// A line in three parts.
pub(super) struct Labelled<'a> {
    pub(super) before: &'a str,
    pub(super) moves: &'a str,
    pub(super) after: &'a str,
    pub(super) squares: usize,
}

/// Whether a character ends a word, and whether it also ends the moves.
fn boundary(symbol: char) -> Option<bool> {
    match symbol {
        ':' | '=' | '(' | '[' | ']' | '"' | '\'' | '>' => Some(true),
        _ if symbol.is_whitespace() || matches!(symbol, ',' | ';' | '|') => Some(false),
        _ => (!symbol.is_ascii()).then_some(true),
    }
}

/// The squares in a word that has nothing but moves, move numbers and dashes.
fn squares_of(mut word: &str) -> Option<usize> {
    let mut squares = 0;
    while !word.is_empty() {
        word = match Move::parse_prefix(word) {
            Some((played, rest)) => {
                squares += usize::from(played != Move::Pass);
                rest
            }
            None => word.strip_prefix(|symbol: char| symbol.is_ascii_digit() || "./-)".contains(symbol))?,
        };
    }
    Some(squares)
}

impl<'a> Labelled<'a> {
    /// Finds the longest run of moves. `None` if there is none, or what stands beside it could be damaged moves.
    pub(super) fn split(text: &'a str) -> Option<Self> {
        let (mut best, mut run, mut offset) = ((0, 0, 0), (0, 0, 0), 0);
        for piece in text.split_inclusive(|symbol| boundary(symbol).is_some()) {
            let word = piece.trim_end_matches(|symbol| boundary(symbol).is_some());
            let (squares, end) = (squares_of(word), offset + word.len());
            match squares {
                Some(0) if run.0 == 0 || !word.starts_with(['p', 'P']) => {}
                Some(squares) => run = (run.0 + squares, if run.0 == 0 { offset } else { run.1 }, end),
                None => run.0 = 0,
            }
            best = if run.0 >= best.0 { run } else { best };
            if piece.chars().next_back().and_then(boundary) == Some(true) {
                run.0 = 0;
            }
            offset += piece.len();
        }
        let (squares, start, end) = best;
        let parts = Self { before: &text[..start], moves: &text[start..end], after: &text[end..], squares };
        (squares > 0 && parts.has_label_before() && parts.has_label_after()).then_some(parts)
    }

    fn has_label_before(&self) -> bool {
        let label = self
            .before
            .trim_end_matches(|it: char| it == ' ' || it == '"' || "./)".contains(it) || it.is_ascii_digit());
        if label.ends_with([':', '=']) {
            return squares_in(label).count() < 2 || !looks_like_moves(label);
        }
        let words = label.split_whitespace().filter(|word| word.contains(char::is_alphabetic)).count();
        let is_set_off = label.ends_with(['\t', ',', ';', '|', '-']) || players(self.before).is_some();
        // "Openings after f5 d6" is a title.
        words == 0 || is_name(label, if is_set_off { 1 } else { 2 }) && (is_set_off || words == 1 || self.squares >= 5)
    }

    fn has_label_after(&self) -> bool {
        let Some(first) = self.after.chars().find(|symbol| symbol.is_alphabetic()) else {
            return !self.after.contains(|symbol: char| !symbol.is_ascii() || "@?!".contains(symbol));
        };
        let is_set_off =
            self.after.trim_start_matches(' ').starts_with(['\t', ':', '=', '(', '|']) || self.after.starts_with("  ");
        let is_likely =
            is_set_off || self.squares >= WHOLE_GAME || !first.is_lowercase() || players(self.after).is_some();
        is_likely && is_name(self.after, if first.is_ascii() { 3 } else { 2 })
    }

    /// Keeps the names and the result. A label before a colon says only that moves follow.
    pub(super) fn describe(&self, details: &mut Details) {
        let trimmed = |text: &'a str| text.trim_matches(|it: char| it.is_whitespace() || ":=,;|/\"".contains(it));
        for (text, is_title) in [(self.before, self.before.trim_end().ends_with('=')), (self.after, true)] {
            if !describe(trimmed(text), details) && is_title && text.contains(char::is_alphabetic) {
                details.event = known(trimmed(text));
            }
        }
    }
}

/// Whether `text` has at least so many letters, and no word that could be a move or a slip for one.
fn is_name(text: &str, letters: usize) -> bool {
    let is_move = |word: &str| {
        let is_slip = matches!(word.as_bytes(), [b'A'..=b'Z' | b'a'..=b'z', b'0'..=b'9']) && text.trim().len() < 8;
        word.parse::<Move>().is_ok() && word != "--"
            || is_slip
            || first_square(word).is_some() && squares_in(word).count() > 1
    };
    let has_move = text.split(|symbol| boundary(symbol).is_some()).any(is_move);
    text.chars().filter(|symbol| symbol.is_alphabetic()).count() >= letters && !has_move && !looks_like_moves(text)
}

/// Black, the score if there is one, and White, in `Ann 33-31 Bob`, `Ann - Bob` or `Ann vs Bob`.
pub(super) fn players(text: &str) -> Option<(&str, Option<Verdict>, &str)> {
    let mut offset = 0;
    text.split_inclusive([' ', '\t']).find_map(|piece| {
        let (black, white) = (&text[..offset], &text[offset + piece.len()..]);
        offset += piece.len();
        let word = piece.trim_end();
        let discs = |count: &str| count.parse::<u8>().ok().filter(|&count| count <= 64).map(i32::from);
        let lead = word.split_once(['-', ':']).and_then(|(black, white)| discs(black).zip(discs(white)));
        let is_between =
            lead.is_some() || ["-", "--", "v", "v.", "vs", "vs."].iter().any(|it| it.eq_ignore_ascii_case(word));
        let verdict = lead.map(|(black, white)| match black + white {
            // A point, not a count of discs.
            1 => Verdict { margin: None, ..Verdict::from_lead(black - white, Termination::Finished) },
            _ => Verdict::from_lead(black - white, Termination::Finished),
        });
        (is_between && [black, white].iter().all(|name| name.contains(char::is_alphabetic)))
            .then_some((black, verdict, white))
    })
}

/// Reads players, perhaps after Cassio's `(EVENT YEAR)`, and says whether there were any.
pub(super) fn describe(text: &str, details: &mut Details) -> bool {
    let (event, names) = text.trim().strip_prefix('(').and_then(|rest| rest.split_once(')')).unwrap_or(("", text));
    let Some((black, stated, white)) = players(names) else { return false };
    (details.black, details.stated, details.white) = (known(black), stated, known(white));
    let dated = event.rsplit_once(' ').filter(|(_, year)| year.len() == 4 && year.parse::<u16>().is_ok());
    let (event, year) = dated.unwrap_or((event, ""));
    (details.event, details.date) = (known(event), known(year));
    true
}
