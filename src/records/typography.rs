//! Text without what word processors, chat programs and Japanese keyboards put in it, or what a terminal would obey.

use std::borrow::Cow;

/// From a full-width character to the ASCII one that it stands for.
const FULL_WIDTH_OFFSET: u32 = 0xfee0;

/// `text` with ASCII for its dashes, quotes and full-width characters, and without the invisible ones.
pub(super) fn plain(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let mut plain = String::with_capacity(text.len());
    for symbol in text.chars() {
        match symbol {
            '\u{ff01}'..='\u{ff5e}' => plain.extend(char::from_u32(u32::from(symbol) - FULL_WIDTH_OFFSET)),
            '\u{2010}'..='\u{2013}' | '\u{2212}' => plain.push('-'),
            // Each stands for as many characters as were typed, so a board keeps its 64 squares.
            '—' => plain.push_str("--"),
            '…' => plain.push_str("..."),
            '½' => plain.push_str("1/2"),
            '\u{a0}' => plain.push(' '),
            '、' => plain.push(','),
            '“' | '”' => plain.push('"'),
            '‘' | '’' => plain.push('\''),
            '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' => {}
            _ => plain.push(symbol),
        }
    }
    plain.into()
}

/// `text` on one line, with nothing that a terminal would obey: control characters and those that reorder text become
/// spaces.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    let acts =
        |symbol: char| symbol.is_control() || matches!(symbol, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if text.contains(acts) { text.replace(acts, " ").into() } else { text.into() }
}

/// `text` as text in HTML or SVG.
pub(crate) fn escaped(text: &str) -> String {
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;")];
    entities.iter().fold(printable(text).into_owned(), |text, (symbol, entity)| text.replace(*symbol, entity))
}
