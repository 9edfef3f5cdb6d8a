//! The moves of a PGN game, among their numbers, comments and variations.

use crate::board::{Color, Game, Move, ParseError, Termination};
use crate::records::record::play_next;
use crate::records::typography::plain;
use crate::records::variations::Builder;
use crate::records::{MAX_NESTING, RecordError, Verdict};

/// PGN has no way to escape a brace in a comment, so the full-width one stands for it.
pub(super) const BRACE: &str = "｝";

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
    /// Present when the variations and comments are wanted.
    pub(super) tree: Option<Builder>,
    /// What will end the comment that is open.
    closing: Option<&'static [char]>,
    comment: String,
    depth: usize,
}

impl Movetext {
    pub(super) fn after(game: Game) -> Self {
        Self { game, ..Self::default() }
    }

    /// Whether a comment or a variation is open.
    pub(super) fn is_nested(&self) -> bool {
        self.closing.is_some() || self.depth > 0
    }

    /// Comments are taken as they are, and the rest as plain text.
    pub(super) fn feed(&mut self, mut line: &str) {
        loop {
            if let Some(closing) = self.closing {
                let (text, rest) = line.split_once(closing).map_or((line, None), |(text, rest)| (text, Some(rest)));
                self.add_to_comment(text, rest.is_some());
                let Some(rest) = rest else { return };
                (line, self.closing) = (rest, None);
            }
            let is_opening = |symbol| matches!(symbol, '{' | '｛' | '#' | '%') || symbol == ';' && !self.informal;
            let (moves, remark) = line.split_at(line.find(is_opening).unwrap_or(line.len()));
            self.feed_moves(&plain(moves));
            self.has_remarks |= !remark.is_empty();
            let mut symbols = remark.chars();
            self.closing = match symbols.next() {
                Some('{') => Some(&['}']),
                Some('｛') => Some(&['}', '｝']),
                Some(';') => return self.add_to_comment(symbols.as_str(), true),
                _ => return,
            };
            line = symbols.as_str();
        }
    }

    /// A line break in a comment is only a space.
    fn add_to_comment(&mut self, text: &str, is_whole: bool) {
        if self.tree.is_some() && self.fault.is_none() {
            self.comment.extend([" ", text.trim()]);
            if is_whole {
                let comment = std::mem::take(&mut self.comment).replace(BRACE, "}");
                self.build(|tree| tree.comment(&comment));
            }
        }
    }

    fn build(&mut self, step: impl FnOnce(&mut Builder) -> Result<(), RecordError>) {
        if let (Some(tree), None) = (&mut self.tree, &self.fault) {
            self.fault = step(tree).err();
        }
    }

    fn feed_moves(&mut self, mut line: &str) {
        while let Some(symbol) = line.chars().next() {
            let mut used = symbol.len_utf8();
            match symbol {
                '(' => {
                    (self.depth, self.has_remarks) = (self.depth + 1, true);
                    if self.depth > MAX_NESTING {
                        self.fault.get_or_insert(RecordError::TooDeep);
                    }
                    self.build(|tree| {
                        tree.branch_instead();
                        Ok(())
                    });
                }
                ')' => {
                    self.depth = self.depth.saturating_sub(1);
                    self.build(Builder::close);
                }
                _ if symbol.is_whitespace() || symbol == ';' || self.depth > 0 && self.tree.is_none() => {}
                _ => {
                    used = line.find(|it: char| it.is_whitespace() || "();".contains(it)).unwrap_or(line.len());
                    self.feed_word(&line[..used]);
                }
            }
            line = &line[used..];
        }
    }

    fn feed_word(&mut self, word: &str) {
        let verdict = parse_result(word);
        if verdict.is_some() || word == "*" {
            self.result = if self.depth == 0 { Some(verdict) } else { self.result };
        } else if self.fault.is_none() {
            self.fault = self.play_word(word).err();
        }
    }

    /// Plays the moves in a word, passing over its number and marks such as `!?` and `$2`.
    fn play_word(&mut self, word: &str) -> Result<(), RecordError> {
        let mut rest = word;
        while !rest.is_empty() {
            if let Some((played, after)) = Move::parse_prefix(rest) {
                if self.depth == 0 {
                    play_next(&mut self.game, played)?;
                }
                self.tree.as_mut().map_or(Ok(()), |tree| tree.play(played))?;
                rest = after;
            } else {
                self.has_remarks |= rest.starts_with(['!', '?', '$']);
                let after = rest.strip_prefix(|symbol: char| symbol.is_ascii_digit() || ".,:-!?$\"".contains(symbol));
                // A variation may end in a verdict such as `+2` or `=`.
                let after = after.or((self.depth > 0 && rest.starts_with(['+', '='])).then_some(""));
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
