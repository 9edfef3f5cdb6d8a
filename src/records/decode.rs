//! Bytes to text. Nothing else in the reader knows of encodings.

use std::borrow::Cow;
use std::io::Read;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// UTF-16, if the first bytes are its byte-order mark or an ASCII character with an empty half.
pub(super) fn utf16(head: &[u8]) -> Option<&'static Encoding> {
    match head {
        [0xff, 0xfe, ..] | [b'\t'..=b'\r' | b' '..=b'~', 0, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, b'\t'..=b'\r' | b' '..=b'~', 0, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// `input` in an encoding that extends ASCII, so that it can be split into lines.
pub(super) fn narrow<'a>(input: impl Read + Send + 'a, wide: Option<&'static Encoding>) -> Box<dyn Read + Send + 'a> {
    if wide.is_some() { Box::new(DecodeReaderBytesBuilder::new().encoding(wide).build(input)) } else { Box::new(input) }
}

/// A line or a name: UTF-8 if it is valid, and otherwise Latin-1 as Windows writes it.
pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(bytes).0, Cow::from)
}

/// A whole file that holds no records, such as the JSON of another command.
pub(crate) fn whole_text(bytes: &[u8]) -> std::io::Result<String> {
    let mut narrowed = Vec::new();
    narrow(bytes, utf16(bytes)).read_to_end(&mut narrowed)?;
    Ok(decode(&narrowed).replace('\u{feff}', ""))
}
