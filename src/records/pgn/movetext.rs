//! The moves of a PGN game, among their numbers, comments and variations.

use crate::board::{Color, Game, Move, ParseError, Termination};
use crate::records::record::play_next;
use crate::records::typography::plain;
use crate::records::{MAX_NESTING, RecordError, Verdict};

/// Takes in a game's moves a line at a time. After a fault it plays no more, but still finds where the game ends.
#[derive(Default)]
pub(super) struct Movetext {
    pub(super) game: Game,
    pub(super) fault: Option<RecordError>,
    /// The result after the moves, which may be "unknown".
    pub(super) result: Option<Option<Verdict>>,
    /// There were no tags, so a semicolon sets moves apart rather than opening a comment.
    pub(super) informal: bool,
    /// There was a comment, a variation or a mark on a move.
    pub(super) has_remarks: bool,
    in_comment: bool,
    depth: usize,
}

impl Movetext {
    pub(super) fn after(game: Game) -> Self {
        Self { game, ..Self::default() }
    }

    /// Whether a comment or a variation is open.
    pub(super) fn is_nested(&self) -> bool {
        self.in_comment || self.depth > 0
    }

    pub(super) fn feed(&mut self, line: &str) {
        let mut line = &*plain(line);
        while let Some(symbol) = line.chars().next() {
            let mut used = symbol.len_utf8();
            self.has_remarks |= matches!(symbol, '{' | '(' | '#' | '%') || symbol == ';' && !self.informal;
            match symbol {
                _ if self.in_comment => self.in_comment = symbol != '}',
                '{' => self.in_comment = true,
                '#' | '%' => return,
                ';' if !self.informal => return,
                '(' => {
                    self.depth += 1;
                    if self.depth > MAX_NESTING {
                        self.fault.get_or_insert(RecordError::TooDeep);
                    }
                }
                ')' => self.depth = self.depth.saturating_sub(1),
                _ if symbol.is_whitespace() || symbol == ';' || self.depth > 0 => {}
                _ => {
                    used = line.find(|it: char| it.is_whitespace() || "{();".contains(it)).unwrap_or(line.len());
                    self.feed_word(&line[..used]);
                }
            }
            line = &line[used..];
        }
    }

    fn feed_word(&mut self, word: &str) {
        let verdict = parse_result(word);
        if verdict.is_some() || word == "*" {
            self.result = Some(verdict);
        } else if self.fault.is_none() {
            self.fault = self.play_word(word).err();
        }
    }

    /// Plays the moves in a word, passing over its number and marks such as `!?` and `$2`.
    fn play_word(&mut self, word: &str) -> Result<(), RecordError> {
        let mut rest = word;
        while !rest.is_empty() {
            if let Some((played, after)) = Move::parse_prefix(rest) {
                play_next(&mut self.game, played)?;
                rest = after;
            } else {
                self.has_remarks |= rest.starts_with(['!', '?', '$']);
                let after = rest.strip_prefix(|symbol: char| symbol.is_ascii_digit() || ".,:-!?$\"".contains(symbol));
                rest = after.ok_or_else(|| ParseError::Move(RecordError::quote(word)))?;
            }
        }
        Ok(())
    }
}

/// Reads Black's and White's discs, or a verdict: `1-0` when Black won, `0-1` or `1/2-1/2`.
pub(super) fn parse_result(text: &str) -> Option<Verdict> {
    let won = |winner| Some(Verdict { winner: Some(winner), margin: None, ending: Termination::Finished });
    let discs = |count: &str| count.trim().parse::<u8>().ok().filter(|&count| count <= 64).map(i32::from);
    match text.split_once('-')? {
        ("1", "0") => won(Color::Black),
        ("0", "1") => won(Color::White),
        ("1/2", "1/2") => Some(Verdict::from_lead(0, Termination::Finished)),
        ("0", "0") => None,
        (black, white) => Some(Verdict::from_lead(discs(black)? - discs(white)?, Termination::Finished)),
    }
}
