//! Lines of text in bounded memory.

use std::io::{self, BufRead};

use super::decode::decode;
use super::{MAX_RECORD, RecordError};

/// Splits a stream at LF, CRLF or CR, never waiting for a byte past the end of the line.
pub(crate) struct Lines<R> {
    input: R,
    bytes: Vec<u8>,
    text: String,
    number: u64,
    /// The last piece stopped at the size limit, before the end of its line.
    cut: bool,
    /// The last line ended in a CR whose LF may still come.
    after_return: bool,
}

impl<R: BufRead> Lines<R> {
    pub(crate) fn new(input: R) -> Self {
        Self { input, bytes: Vec::new(), text: String::new(), number: 0, cut: false, after_return: false }
    }

    /// The next line without its ending, or `None` at the end of the input. A line past the limit is an error at once,
    /// and the rest of it is dropped by the next call.
    pub(crate) fn next_line(&mut self) -> io::Result<Option<Result<&str, RecordError>>> {
        while self.cut {
            self.fill()?;
        }
        Ok(self.next_piece()?.then_some(if self.cut { Err(RecordError::TooLong) } else { Ok(self.text.as_str()) }))
    }

    /// The number of the line last read, from 1.
    pub(crate) fn number(&self) -> u64 {
        self.number
    }

    /// Reads a line, or as much of it as the limit allows, and says whether there was one.
    pub(super) fn next_piece(&mut self) -> io::Result<bool> {
        self.number += u64::from(!self.cut);
        self.text.clear();
        let found = self.fill()?;
        // Files joined end to end keep their byte-order marks, and DOS editors close a file with Ctrl-Z.
        self.text.push_str(decode(&self.bytes).trim_start_matches('\u{feff}').trim_end_matches('\u{1a}'));
        // Colour captured from a terminal is dropped, but not from a tag, where a stray escape would take its end along.
        if self.text.contains('\u{1b}') && !self.text.contains([']', '"']) {
            self.text = anstream::adapter::strip_str(&self.text).to_string();
        }
        Ok(found)
    }

    pub(super) fn piece(&self) -> &str {
        &self.text
    }

    pub(super) fn is_cut(&self) -> bool {
        self.cut
    }

    fn fill(&mut self) -> io::Result<bool> {
        self.bytes.clear();
        self.cut = false;
        loop {
            let available = match self.input.fill_buf() {
                Ok([]) => return Ok(!self.bytes.is_empty()),
                Ok(available) => available,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(error),
            };
            if std::mem::take(&mut self.after_return) && available[0] == b'\n' {
                self.input.consume(1);
                continue;
            }
            let room = MAX_RECORD.saturating_sub(self.bytes.len());
            if let Some(end) = memchr::memchr2(b'\n', b'\r', available).filter(|&end| end <= room) {
                self.bytes.extend_from_slice(&available[..end]);
                self.after_return = &available[end..] == b"\r";
                let ending = if available[end..].starts_with(b"\r\n") { 2 } else { 1 };
                self.input.consume(end + ending);
                return Ok(true);
            }
            let inside_character = available[0] & 0xc0 == 0x80 && self.bytes.len() < MAX_RECORD + 3;
            if room == 0 && !inside_character {
                self.cut = true;
                return Ok(true);
            }
            let taken = available.len().min(room.max(1));
            self.bytes.extend_from_slice(&available[..taken]);
            self.input.consume(taken);
        }
    }
}

impl<R: io::Read> Lines<io::BufReader<R>> {
    /// Whether another line has begun to arrive.
    pub(super) fn has_more(&self) -> bool {
        !self.input.buffer().is_empty()
    }

    /// The input itself, for a format that has no lines.
    pub(super) fn input(&mut self) -> &mut impl io::Read {
        &mut self.input
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8], buffer: usize) -> Vec<(u64, String)> {
        let mut lines = Lines::new(io::BufReader::with_capacity(buffer, bytes));
        std::iter::from_fn(|| {
            let text = lines.next_line().unwrap()?.map_or_else(|_| "too long".to_owned(), str::to_owned);
            Some((lines.number(), text))
        })
        .collect()
    }

    #[test]
    fn every_line_ending_counts_once_wherever_the_buffer_ends() {
        let expected = [(1, "a"), (2, "é"), (3, ""), (4, "c"), (5, "d")].map(|(line, text)| (line, text.to_owned()));
        for buffer in 1..20 {
            assert_eq!(read(b"\xef\xbb\xbfa\r\n\xe9\n\r\nc\rd", buffer), expected, "buffer of {buffer}");
        }
    }

    #[test]
    fn a_line_past_the_limit_costs_only_itself() {
        let text = format!("{}\n{}\nlast", "a".repeat(MAX_RECORD), "b".repeat(2 * MAX_RECORD + 1));
        let lines = read(text.as_bytes(), 5000);
        assert_eq!(lines[0].1.len(), MAX_RECORD);
        assert_eq!(lines[1..], [(2, "too long".to_owned()), (3, "last".to_owned())]);
    }
}
