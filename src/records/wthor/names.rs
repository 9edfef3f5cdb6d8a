//! WTHOR's files of players (`.JOU`) and tournaments (`.TRN`), into which a game points by index.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::header::{HEADER, Header};
use crate::records::decode::decode;
use crate::records::record::known;
use crate::records::{Details, RecordError, printable};

/// The stem of the name files that serve a whole folder.
const SHARED: &str = "WTHOR";

/// The names that belong to a file of games.
#[derive(Clone)]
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
            table.entries = table.load(table.find(games))?;
        }
        Ok(names)
    }

    /// Takes in a file if its name is that of a name file, and says whether it was.
    pub(crate) fn accept(&mut self, name: &Path, bytes: &[u8]) -> bool {
        let is_named = |table: &&mut Table| name.extension().is_some_and(|it| it.eq_ignore_ascii_case(table.extension));
        let table = [&mut self.players, &mut self.events].into_iter().find(is_named);
        table.map(|table| table.entries = table.entries_of(bytes)).is_some()
    }

    /// The names for games that are to be written. Edax reads only the shared files, so those are taken if they agree with
    /// any that `games` has of its own.
    pub(crate) fn to_extend(games: &Path) -> io::Result<Self> {
        let mut names = Self::beside(games)?;
        for table in [&mut names.players, &mut names.events] {
            let shared = table.load(table.find(&games.with_file_name(SHARED)))?;
            table.is_shared = table.entries.starts_with(&shared) || shared.starts_with(&table.entries);
            if shared.starts_with(&table.entries) {
                table.entries = shared;
            }
        }
        Ok(names)
    }

    /// The name files that [`Self::beside`] would read.
    pub(crate) fn files(games: &Path) -> impl Iterator<Item = PathBuf> {
        let Self { players, events } = Self::default();
        players.find(games).into_iter().chain(events.find(games))
    }

    /// Whether the shared files can hold these names.
    pub(crate) fn are_shared(&self) -> bool {
        self.players.is_shared && self.events.is_shared
    }

    /// The path and content of each name file that must be saved beside `games`, because it lacks names. The copy under
    /// their own stem still serves them if the shared file is replaced by a newer edition.
    pub(crate) fn additions(&self, games: &Path) -> io::Result<Vec<(PathBuf, Vec<u8>)>> {
        let mut files = Vec::new();
        for table in [&self.players, &self.events] {
            let header = Header { names: table.len() as u16, ..Header::default() }.to_bytes();
            let shared = games.with_file_name(SHARED).with_extension(table.extension);
            let own = (table.load(table.find(games))? != table.entries).then(|| games.with_extension(table.extension));
            let is_stale =
                table.is_shared && table.load(Some(shared.clone()).filter(|it| it.is_file()))? != table.entries;
            let paths = own.into_iter().chain(is_stale.then_some(shared));
            files.extend(paths.map(|path| (path, [&header[..], &table.entries].concat())));
        }
        Ok(files)
    }

    /// Takes out of `details` each name that a name file would hold unchanged.
    pub(crate) fn remove_storable(&self, details: &mut Details) {
        let Details { black, white, event, .. } = details;
        for (name, table) in [(black, &self.players), (white, &self.players), (event, &self.events)] {
            name.take_if(|name| decode(&table.encode(name)) == *name);
        }
    }
}

/// One name file. Names are only ever added, so the indexes in older game files stay right.
#[derive(Clone)]
pub(super) struct Table {
    extension: &'static str,
    /// Bytes in an entry, its closing NUL included.
    width: usize,
    entries: Vec<u8>,
    /// Built when the first name is looked up.
    indexes: HashMap<Vec<u8>, u16>,
    /// The shared file has the same names, as far as it goes.
    is_shared: bool,
}

impl Table {
    fn new(extension: &'static str, width: usize) -> Self {
        Self { extension, width, entries: Vec::new(), indexes: HashMap::new(), is_shared: false }
    }

    fn len(&self) -> usize {
        self.entries.len() / self.width
    }

    fn find(&self, games: &Path) -> Option<PathBuf> {
        let shared = [SHARED, "wthor", "Wthor", "WTH", "wth"].map(|stem| games.with_file_name(stem));
        let spellings =
            |stem: &Path| [self.extension, &self.extension.to_lowercase()].map(|it| stem.with_extension(it));
        [games].into_iter().chain(shared.iter().map(PathBuf::as_path)).flat_map(spellings).find(|path| path.is_file())
    }

    fn load(&self, path: Option<PathBuf>) -> io::Result<Vec<u8>> {
        let (limit, mut bytes) = (HEADER + self.width * usize::from(u16::MAX), Vec::new());
        if let Some(path) = path {
            File::open(path)?.take(limit as u64).read_to_end(&mut bytes)?;
        }
        Ok(self.entries_of(&bytes))
    }

    fn entries_of(&self, file: &[u8]) -> Vec<u8> {
        file.get(HEADER..).unwrap_or_default().chunks_exact(self.width).flatten().copied().collect()
    }

    /// A name cut to fit, with `?` for what Latin-1 lacks.
    fn encode(&self, name: &str) -> Vec<u8> {
        printable(name).chars().map(|symbol| u8::try_from(symbol).unwrap_or(b'?')).take(self.width - 1).collect()
    }

    pub(super) fn get(&self, index: u16) -> Option<String> {
        known(&decode(unpadded(self.entries.chunks_exact(self.width).nth(index.into())?)))
    }

    /// The index of a name, which is added if it is new.
    pub(super) fn index(&mut self, name: Option<&str>) -> Result<u16, RecordError> {
        let Some(name) = name else { return Ok(0) };
        if self.entries.is_empty() {
            self.push(b"???");
        }
        if self.indexes.is_empty() {
            let entries = self.entries.chunks_exact(self.width).map(|entry| unpadded(entry).trim_ascii().to_vec());
            self.indexes = entries.zip(0..).collect();
        }
        let name = self.encode(name);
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
    }
}

fn unpadded(entry: &[u8]) -> &[u8] {
    entry.split(|&byte| byte == 0).next().unwrap_or(entry)
}
