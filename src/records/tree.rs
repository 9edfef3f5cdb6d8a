//! The syntax that GGF and SGF share: `NAME[value]` pairs in parentheses.

use super::cursor::Cursor;
use super::{MAX_NESTING, MAX_RECORD, RecordError};

/// A name in capitals, and one value. A name with several values is repeated. Where variations are kept, `(`, `)` and
/// `;` are names too.
pub(super) type Property = (String, String);

/// Where in a line a tree opens, if one does.
pub(super) fn start(line: &str) -> Option<usize> {
    let text = line.trim_start();
    let inside = text.trim_start_matches(|symbol: char| symbol == '(' || symbol.is_whitespace());
    if text.starts_with('(') && (inside.is_empty() || inside.starts_with(';')) {
        return Some(line.len() - text.len());
    }
    // In PGN and JSON it would be part of a name.
    line.find("(;").filter(|_| !text.starts_with(['[', '{']))
}

/// Whether a line opens a game, perhaps after the count that a GGS archive puts first.
fn opens_game(line: &str) -> bool {
    let text = line.trim_start_matches(|symbol: char| symbol.is_ascii_digit() || symbol == ' ');
    ["(;GM[", "(;FF[", "(;CA["].iter().any(|root| text.get(..5).is_some_and(|it| it.eq_ignore_ascii_case(root)))
}

/// Whether a property is one that SGF would not have.
fn is_distinctive(name: &str, value: &str) -> bool {
    match name {
        "GM" => value.trim().parse::<u32>().is_err(),
        "BO" | "TY" => value.contains(|symbol: char| symbol.is_ascii_digit()),
        "B" | "W" => value.contains('/'),
        _ => false,
    }
}

/// Takes in one tree, a piece at a time and without recursion.
#[derive(Default)]
pub(super) struct Scanner {
    properties: Vec<Property>,
    name: String,
    /// The value being read.
    value: Option<String>,
    /// A value has followed `name`, so the next letter starts another name.
    name_used: bool,
    escaped: bool,
    depth: usize,
    size: usize,
    /// The main line has ended, or a limit was passed: nothing more is kept.
    pub(super) discarding: bool,
    pub(super) is_ggf: bool,
    /// Otherwise only the main line is kept.
    pub(super) keeps_variations: bool,
    fault: Option<RecordError>,
}

impl Scanner {
    /// Reads the tree at the cursor. Past a limit it fails at once, and leaves the rest to [`Self::skip_rest`].
    pub(super) fn read(&mut self, cursor: &mut Cursor) -> Result<Vec<Property>, RecordError> {
        self.step(cursor)?;
        while self.depth > 0 && !matches!(self.fault, Some(RecordError::TooLong | RecordError::TooDeep)) {
            self.step(cursor)?;
        }
        self.finish()
    }

    pub(super) fn skip_rest(&mut self, cursor: &mut Cursor) -> std::io::Result<()> {
        while self.depth > 0 {
            self.step(cursor)?;
        }
        Ok(())
    }

    /// The properties of the first GGF game in `text`.
    pub(super) fn scan_ggf(text: &str) -> Result<Vec<Property>, RecordError> {
        let offset = text.find("(;").ok_or_else(|| RecordError::invalid("GGF game, which starts with (;", text))?;
        let mut scanner = Self { is_ggf: true, ..Self::default() };
        if scanner.feed(&text[offset..]).is_none() {
            scanner.give_up();
        }
        scanner.finish()
    }

    fn finish(&mut self) -> Result<Vec<Property>, RecordError> {
        self.fault.take().map_or_else(|| Ok(std::mem::take(&mut self.properties)), Err)
    }

    fn step(&mut self, cursor: &mut Cursor) -> std::io::Result<()> {
        if !cursor.load()? || self.depth > 0 && cursor.at_line_start() && self.is_interrupted_by(cursor.rest()) {
            self.give_up();
        } else if let Some(used) = self.feed(cursor.rest()) {
            cursor.advance(used);
        } else {
            if !cursor.is_cut() {
                self.feed("\n");
            }
            cursor.take();
        }
        Ok(())
    }

    /// Whether a line belongs to the next record, so that this one has lost its end.
    fn is_interrupted_by(&self, line: &str) -> bool {
        let is_foreign = line.contains(|symbol: char| symbol.is_ascii_digit()) && !line.contains(['[', ']']);
        opens_game(line) || self.value.is_none() && (is_foreign || super::tag::is_tag(line))
    }

    fn give_up(&mut self) {
        self.depth = 0;
        self.fault.get_or_insert_with(|| RecordError::CutShort("the game has no closing parenthesis".into()));
    }

    fn refuse(&mut self, fault: RecordError) {
        self.fault = Some(fault);
        self.discarding = true;
    }

    /// Returns the bytes used if the tree ends within `text`.
    fn feed(&mut self, text: &str) -> Option<usize> {
        for (offset, symbol) in text.char_indices() {
            if self.size <= MAX_RECORD {
                self.size += symbol.len_utf8();
                if self.size > MAX_RECORD && !matches!(self.fault, Some(RecordError::TooDeep)) {
                    self.refuse(RecordError::TooLong);
                }
            }
            if self.value.is_some() {
                self.feed_value(symbol);
                continue;
            }
            if self.keeps_variations && !self.discarding && !self.is_ggf && self.depth > 0 && "();".contains(symbol) {
                self.properties.push((symbol.into(), String::new()));
            }
            match symbol {
                // GGF has no variations, so this opens the next game.
                '(' if self.is_ggf && self.depth > 0 => {
                    self.give_up();
                    return Some(offset);
                }
                '(' => {
                    self.depth += 1;
                    if self.depth == MAX_NESTING + 1 {
                        self.refuse(RecordError::TooDeep);
                    }
                }
                ')' if self.depth <= 1 => {
                    self.depth = 0;
                    return Some(offset + 1);
                }
                ')' => (self.depth, self.discarding) = (self.depth - 1, self.discarding || !self.keeps_variations),
                '[' => self.value = Some(String::new()),
                _ if symbol == ';' || symbol.is_whitespace() || self.discarding => {}
                _ if symbol.is_ascii_alphabetic() => {
                    if std::mem::take(&mut self.name_used) {
                        self.name.clear();
                    }
                    // No known name is long, and each value stores a copy.
                    if self.name.len() < 16 {
                        self.name.push(symbol.to_ascii_uppercase());
                    }
                }
                _ => _ = self.fault.get_or_insert_with(|| RecordError::invalid("tag", &text[offset..])),
            }
        }
        None
    }

    fn feed_value(&mut self, symbol: char) {
        let escaped = std::mem::take(&mut self.escaped);
        match symbol {
            '\\' if !escaped && !self.is_ggf => self.escaped = true,
            ']' if !escaped => {
                let value = self.value.take().unwrap_or_default();
                self.name_used = true;
                if !self.discarding {
                    self.is_ggf |= is_distinctive(&self.name, &value);
                    self.properties.push((self.name.clone(), value));
                }
            }
            '\n' if escaped => {}
            _ if self.discarding => {}
            _ => self.value.get_or_insert_default().push(symbol),
        }
    }
}
