//! A log of the lines that pass between two programs.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::time::Instant;

/// Each line is written at once, after a mark for its direction. The default keeps nothing.
#[derive(Default)]
pub(crate) struct Transcript {
    file: Option<File>,
    /// Each line begins with the seconds since this moment, if there is one.
    opened: Option<Instant>,
}

impl Transcript {
    pub(crate) fn untimed(file: Option<File>) -> Self {
        Self { file, opened: None }
    }

    /// Adds to the file at `path`, beginning with the date and `title`.
    pub(crate) fn open(path: &Path, title: &str) -> io::Result<Self> {
        let mut file = File::options().create(true).append(true).open(path)?;
        file.write_all(format!("# {:.3} {title}\n", jiff::Timestamp::now()).as_bytes())?;
        Ok(Self { file: Some(file), opened: Some(Instant::now()) })
    }

    /// A full disk costs the log, not the game.
    pub(crate) fn note(&mut self, mark: char, line: &str) {
        let Some(file) = &mut self.file else { return };
        let time = self.opened.map(|opened| format!("{:9.3} ", opened.elapsed().as_secs_f64())).unwrap_or_default();
        if let Err(error) = file.write_all(format!("{time}{mark} {line}\n").as_bytes()) {
            // There is nowhere left to report a failure to write to standard error.
            let _ = writeln!(io::stderr(), "warning: the log stops here: {error}");
            self.file = None;
        }
    }
}
