//! A log of the lines that pass between two programs.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::time::Instant;

/// Each line is written at once, after the seconds since the log was opened and a mark for its direction. The default
/// keeps nothing.
#[derive(Default)]
pub(crate) struct Transcript(Option<(File, Instant)>);

impl Transcript {
    /// Adds to the file at `path`, beginning with the date and `title`.
    pub(crate) fn open(path: &Path, title: &str) -> io::Result<Self> {
        let mut file = File::options().create(true).append(true).open(path)?;
        file.write_all(format!("# {:.3} {title}\n", jiff::Timestamp::now()).as_bytes())?;
        Ok(Self(Some((file, Instant::now()))))
    }

    /// A full disk costs the log, not the game.
    pub(crate) fn note(&mut self, mark: char, line: &str) {
        let Some((file, opened)) = &mut self.0 else { return };
        if let Err(error) = file.write_all(format!("{:9.3} {mark} {line}\n", opened.elapsed().as_secs_f64()).as_bytes())
        {
            // There is nowhere left to report a failure to write to standard error.
            let _ = writeln!(io::stderr(), "warning: the log stops here: {error}");
            self.0 = None;
        }
    }
}
