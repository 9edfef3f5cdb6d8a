//! What the words round a grid say: who is to move, and which symbol is whose.

use super::clues::squares_in;
use crate::board::{Bitboard, Color};

/// Symbols and Japanese words, with the English that they stand for.
const SPELLINGS: [(&[char], &str); 9] = [
    (&['●', '⚫'], " x "),
    (&['○', '⚪', '◯'], " o "),
    (&['黒'], " black "),
    (&['白'], " white "),
    (&['番', '先'], " turn "),
    (&['次'], " next "),
    (&['の', '手', 'は'], " "),
    (&[':', '：', '='], " : "),
    (&['*'], " * "),
];
/// Words that may stand between a side and the word that gives it the move.
const FILLERS: [&str; 12] = ["to", "s", "is", "player", "please", "enter", "your", "it", "for", "of", "the", ":"];

/// A side, as a caption calls it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Word(Color),
    /// By its symbol, which is usually this colour's.
    Symbol(Color),
}

impl Side {
    fn parse(word: &str) -> Option<Self> {
        let color = word.parse().ok()?;
        Some(if matches!(word, "x" | "o" | "*") { Self::Symbol(color) } else { Self::Word(color) })
    }

    /// `swapped` when the legend gives `X` to White.
    pub(super) fn color(self, swapped: bool) -> Color {
        match self {
            Self::Symbol(color) if swapped => color.other(),
            Self::Word(color) | Self::Symbol(color) => color,
        }
    }
}

fn normalised(line: &str) -> String {
    SPELLINGS
        .iter()
        .filter(|(symbols, _)| line.contains(*symbols))
        .fold(line.to_lowercase(), |line, (symbols, word)| line.replace(*symbols, word))
}

fn words(clause: &str) -> Vec<&str> {
    clause.split(|it: char| !it.is_alphanumeric() && !matches!(it, '*' | ':')).filter(|it| !it.is_empty()).collect()
}

fn is_number(word: &str) -> bool {
    word.parse::<u32>().is_ok()
}

/// The side that a line such as `Black to move`, `White's turn`, `to play: O` or just `X` names. One that goes on to name
/// one of the `occupied` squares, as `Black plays d3` does, tells of a move that has been made.
pub(super) fn mover(line: &str, occupied: Bitboard) -> Option<Side> {
    let line = normalised(line);
    match words(&line)[..] {
        [word] | [word, ":"] => Side::parse(word),
        _ => cued(&line, occupied),
    }
}

/// The same, but a side's name alone is not enough.
pub(super) fn stated_mover(line: &str, occupied: Bitboard) -> Option<Side> {
    cued(&normalised(line), occupied)
}

fn cued(line: &str, occupied: Bitboard) -> Option<Side> {
    line.split(['.', ';', '|', '!']).find_map(|clause| {
        let words = words(clause);
        (0..words.len()).find_map(|cue| side_at(&words[..cue], words[cue], &words[cue + 1..], occupied))
    })
}

/// The side to which the word `cue` gives the move, if it does.
fn side_at(before: &[&str], cue: &str, after: &[&str], occupied: Bitboard) -> Option<Side> {
    let is_past = |word: &&str| matches!(*word, "last" | "previous");
    let is_play = matches!(cue, "play" | "plays");
    let is_cue = is_play || matches!(cue, "move" | "moves" | "mover" | "turn" | "next" | "current");
    // "4 moves" counts a side's mobility.
    if !is_cue || before.last().is_some_and(|it| is_number(it) || is_past(it)) {
        return None;
    }
    let is_infinitive = before.last() == Some(&"to");
    let mut named = after.iter().take_while(|word| !is_past(word)).flat_map(|word| squares_in(word));
    if !is_infinitive && named.any(|square| occupied.contains(square)) {
        return None;
    }
    let subject = before.iter().rev().find(|word| !FILLERS.contains(word)).and_then(|word| Side::parse(word));
    let mut rest = after.iter().skip_while(|word| FILLERS.contains(word) || cue == "turn" && is_number(word));
    let object = rest.next().and_then(|word| Side::parse(word));
    // A number after a side counts its discs.
    let object =
        object.filter(|_| is_infinitive || !rest.find(|&&word| word != ":").is_some_and(|word| is_number(word)));
    match before.last() {
        Some(&"to" | &"s") => subject.or(object),
        // "You play White" and "Black plays as X" hold for the whole game.
        _ if is_play && !before.is_empty() => subject.filter(|_| object.is_none() && after.first() != Some(&"as")),
        _ if matches!(cue, "next" | "current") || after.first() == Some(&":") => object.or(subject),
        _ => subject.or(object),
    }
}

/// For each pair such as `X = black` or `White (X)`, whether it gives the symbol to the colour that usually lacks it.
pub(super) fn legend(line: &str) -> Vec<bool> {
    let (line, mut swaps) = (normalised(line), Vec::new());
    for clause in line.split(['.', ';', ',', '|']) {
        let mut last = None;
        for word in words(clause).into_iter().filter(|word| !matches!(*word, ":" | "is" | "as" | "plays")) {
            last = match (last, Side::parse(word).filter(|_| !matches!(word, "b" | "w"))) {
                (Some(Side::Word(color)), Some(Side::Symbol(usual)))
                | (Some(Side::Symbol(usual)), Some(Side::Word(color))) => {
                    swaps.push(color != usual);
                    None
                }
                (_, side) => side,
            };
        }
    }
    swaps
}

/// Whether the words before `moves` squares say that these are advice or history, and not a game.
pub(super) fn is_remark(label: &str, moves: usize) -> bool {
    words(&normalised(label)).iter().any(|&word| {
        matches!(word, "legal" | "valid" | "possible" | "available" | "last" | "previous" | "options" | "choices")
            || moves == 1
                && matches!(word, "move" | "turn" | "plays" | "played" | "best" | "hint" | "answer" | "solution")
    })
}
