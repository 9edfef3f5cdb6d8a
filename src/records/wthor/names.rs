//! WTHOR's files of players (`.JOU`) and tournaments (`.TRN`), into which a game points by index.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::header::{HEADER, Header};
use crate::records::decode::decode;
use crate::records::record::known;
use crate::records::{RecordError, printable};

/// The names that belong to a file of games.
pub(crate) struct Names {
    pub(super) players: Table,
    pub(super) events: Table,
}

impl Default for Names {
    fn default() -> Self {
        Self { players: Table::new("JOU", 20), events: Table::new("TRN", 26) }
    }
}

impl Names {
    /// Loads the name files in the folder of `games`: those with its own stem, or else the shared `WTHOR` or `WTH`.
    pub(crate) fn beside(games: &Path) -> io::Result<Self> {
        let mut names = Self::default();
        for table in [&mut names.players, &mut names.events] {
            if let Some(path) = table.find(games) {
                let limit = HEADER + table.width * usize::from(u16::MAX);
                let mut bytes = Vec::new();
                File::open(path)?.take(limit as u64).read_to_end(&mut bytes)?;
                table.entries = bytes.split_off(HEADER.min(bytes.len()));
                table.entries.truncate(table.len() * table.width);
            }
        }
        Ok(names)
    }

    /// The path and content of each name file that must be saved beside `games`, because it has gained names.
    pub(crate) fn additions(&self, games: &Path) -> Vec<(PathBuf, Vec<u8>)> {
        let file = |table: &Table| {
            let header = Header { names: table.len() as u16, ..Header::default() }.to_bytes();
            (games.with_extension(table.extension), [&header[..], &table.entries].concat())
        };
        [&self.players, &self.events].into_iter().filter(|table| table.grown).map(file).collect()
    }
}

/// One name file. Names are only ever added, so the indexes in older game files stay right.
pub(super) struct Table {
    extension: &'static str,
    /// Bytes in an entry, its closing NUL included.
    width: usize,
    entries: Vec<u8>,
    /// Built when the first name is looked up.
    indexes: HashMap<Vec<u8>, u16>,
    grown: bool,
}

impl Table {
    fn new(extension: &'static str, width: usize) -> Self {
        Self { extension, width, entries: Vec::new(), indexes: HashMap::new(), grown: false }
    }

    fn len(&self) -> usize {
        self.entries.len() / self.width
    }

    fn find(&self, games: &Path) -> Option<PathBuf> {
        let shared = ["WTHOR", "wthor", "Wthor", "WTH", "wth"].map(|stem| games.with_file_name(stem));
        let spellings =
            |stem: &Path| [self.extension, &self.extension.to_lowercase()].map(|it| stem.with_extension(it));
        [games].into_iter().chain(shared.iter().map(PathBuf::as_path)).flat_map(spellings).find(|path| path.is_file())
    }

    pub(super) fn get(&self, index: u16) -> Option<String> {
        known(&decode(unpadded(self.entries.chunks_exact(self.width).nth(index.into())?)))
    }

    /// The index of a name, which is added if it is new. It is cut to fit, and what Latin-1 lacks becomes `?`.
    pub(super) fn index(&mut self, name: Option<&str>) -> Result<u16, RecordError> {
        let Some(name) = name else { return Ok(0) };
        if self.entries.is_empty() {
            self.push(b"???");
        }
        if self.indexes.is_empty() {
            let entries = self.entries.chunks_exact(self.width).map(|entry| unpadded(entry).trim_ascii().to_vec());
            self.indexes = entries.zip(0..).collect();
        }
        let latin = |symbol: char| u8::try_from(symbol).unwrap_or(b'?');
        let name: Vec<u8> = printable(name).chars().map(latin).take(self.width - 1).collect();
        if let Some(&index) = self.indexes.get(&name) {
            return Ok(index);
        }
        let index =
            u16::try_from(self.len()).ok().filter(|&index| index < u16::MAX).ok_or(RecordError::TooManyNames)?;
        self.push(&name);
        self.indexes.insert(name, index);
        Ok(index)
    }

    fn push(&mut self, name: &[u8]) {
        self.entries.extend(name.iter().copied().chain(std::iter::repeat(0)).take(self.width));
        self.grown = true;
    }
}

fn unpadded(entry: &[u8]) -> &[u8] {
    entry.split(|&byte| byte == 0).next().unwrap_or(entry)
}
