//! INPUT, as every command takes it: files, standard input or the text itself, and what to say about bad records.

pub(super) mod interrupt;
pub(super) mod overwrite;

use std::ffi::{OsStr, OsString};
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;

use super::filter::FilterArgs;
use super::format::FormatArgs;
use crate::board::{Color, Game, Move};
use crate::records::{Entry, InputFormat, Origin, Reader, RecordError, looks_like_board};

#[derive(clap::Args, Clone, Debug, Default)]
pub(super) struct InputArgs {
    /// A file, `-` for standard input, or a position or game itself [default: standard input]
    #[arg(value_name = "INPUT")]
    pub(super) inputs: Vec<OsString>,
    #[command(flatten)]
    pub(super) format: FormatArgs,
    #[command(flatten)]
    pub(super) filter: FilterArgs,
}

impl InputArgs {
    /// The records of every input in turn that pass the filters. Each input is opened only when it is reached.
    pub(super) fn entries(&self) -> impl Iterator<Item = Entry> + Send + use<> {
        let (mut inputs, format) = (join_moves(&join_movers(&self.inputs)), self.format.named);
        if inputs.is_empty() {
            inputs.push("-".into());
        }
        self.filter.apply(inputs.into_iter().flat_map(move |input| {
            match input.to_str().filter(|text| text.trim().is_empty()) {
                // Most likely a shell variable that was never set.
                Some(blank) => {
                    let origin = Origin::start();
                    Box::new(std::iter::once(Entry { origin, record: Err(RecordError::NoSuchInput(blank.to_owned())) }))
                }
                None => read(&input, format),
            }
        }))
    }
}

/// Mends a game that the shell has split into its moves. No second move is a legal first one, so this is never a guess.
fn join_moves(mut inputs: &[OsString]) -> Vec<OsString> {
    let is_move = |it: &&OsString| it.to_str().is_some_and(|it| it.parse::<Move>().is_ok() && !Path::new(it).exists());
    let mut joined = Vec::new();
    while !inputs.is_empty() {
        let run = inputs.iter().take_while(is_move).count();
        let is_game = run >= 2 && inputs[..2].join(OsStr::new(" ")).to_string_lossy().parse::<Game>().is_ok();
        let (words, rest) = inputs.split_at(if is_game { run } else { 1 });
        joined.push(words.join(OsStr::new(" ")));
        inputs = rest;
    }
    joined
}

/// Mends a board that the shell has split from its side to move, for want of quotes.
fn join_movers(inputs: &[OsString]) -> Vec<OsString> {
    let mut joined: Vec<OsString> = Vec::new();
    for input in inputs {
        let is_mover = input.to_str().is_some_and(|text| text.parse::<Color>().is_ok());
        let lacks_mover =
            |last: &OsString| last.to_str().is_some_and(|it| it.trim().len() == 64 && looks_like_board(it));
        match joined.last_mut() {
            Some(board) if is_mover && lacks_mover(board) => board.extend([OsStr::new(" "), input]),
            _ => joined.push(input.clone()),
        }
    }
    joined
}

impl InputArgs {
    /// The inputs as [`overwrite`] takes them. Those that are text name no file.
    pub(super) fn paths(&self) -> impl Iterator<Item = &Path> {
        self.inputs.iter().map(Path::new).chain(self.inputs.is_empty().then_some(Path::new("-")))
    }
}

/// The records of one argument.
pub(super) fn read(input: &OsStr, format: Option<InputFormat>) -> Box<dyn Iterator<Item = Entry> + Send> {
    if input == "-" {
        if io::stdin().is_terminal() {
            // A hint that cannot be shown is no reason to stop.
            let _ = writeln!(io::stderr(), "Type or paste positions or games, and end with Ctrl-D.");
        }
        return Box::new(Reader::new(io::stdin()).with_format(format));
    }
    if Path::new(input).exists() {
        return read_file(Path::new(input), format);
    }
    let text = input.to_string_lossy().into_owned();
    let is_file_name = Path::new(input).extension().and_then(OsStr::to_str).is_some_and(|extension| {
        (2..=5).contains(&extension.len()) && extension.chars().all(|symbol| symbol.is_ascii_alphabetic())
    });
    let is_one_line = !text.contains('\n');
    Box::new(Reader::new(io::Cursor::new(text.clone())).with_format(format).map(move |mut entry| {
        if let Err(error) = &mut entry.record
            && is_one_line
            && (is_file_name || matches!(error, RecordError::Unrecognised(_)))
        {
            *error = RecordError::NoSuchInput(text.chars().take(200).collect());
        }
        entry
    }))
}

/// The records of a file, or one entry that says why there are none.
pub(super) fn read_file(path: &Path, format: Option<InputFormat>) -> Box<dyn Iterator<Item = Entry> + Send> {
    let instead = |error| std::iter::once(Entry { origin: Origin::file(path), record: Err(error) });
    match Reader::open(path).map(|reader| reader.with_format(format)).map(|mut reader| (reader.next(), reader)) {
        Ok((Some(first), reader)) => Box::new(std::iter::once(first).chain(reader)),
        Ok((None, _)) => Box::new(instead(RecordError::Skipped("a file with no position or game in it".into()))),
        Err(error) => Box::new(instead(error.into())),
    }
}

/// Puts a space before each board that starts with a dash, so that it is not taken for a flag.
pub(super) fn protect_boards(mut arguments: Vec<OsString>) -> Vec<OsString> {
    for argument in &mut arguments {
        let is_board = |text: &&str| text.starts_with('-') && (looks_like_board(text) || text.starts_with("---"));
        if let Some(board) = argument.to_str().filter(is_board) {
            *argument = format!(" {board}").into();
        }
    }
    arguments
}

/// Prints one line of `--json` output, and flushes it.
pub(super) fn print_json(value: &impl serde::Serialize) -> anyhow::Result<()> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');
    let mut output = io::stdout().lock();
    output.write_all(&line)?;
    Ok(output.flush()?)
}

/// Reports bad records, and remembers whether there were any.
pub(super) struct Problems {
    json: bool,
    failed: bool,
}

impl Problems {
    /// With `json`, each bad record also gets a line of standard output.
    pub(super) fn new(json: bool) -> Self {
        Self { json, failed: false }
    }

    /// Names the record and the cause on standard error. A skipped game is only a note.
    pub(super) fn report(&mut self, origin: &Origin, error: &RecordError) -> anyhow::Result<()> {
        #[derive(serde::Serialize)]
        struct Failure<'a> {
            #[serde(flatten)]
            origin: &'a Origin,
            error: String,
        }
        let message = format!("{}: {origin}: {error}\n", if error.is_skip() { "note" } else { "error" });
        // The other records are still wanted when standard error is closed.
        let _ = io::stderr().write_all(message.as_bytes());
        self.failed |= !error.is_skip();
        if self.json && !error.is_skip() {
            print_json(&Failure { origin, error: error.to_string() })?;
        }
        Ok(())
    }

    pub(super) fn any(&self) -> bool {
        self.failed
    }

    pub(super) fn exit_code(&self) -> ExitCode {
        ExitCode::from(u8::from(self.failed))
    }
}
