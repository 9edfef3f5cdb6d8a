//! `outflank convert`.

use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::bail;

use super::input::{InputArgs, Problems, overwrite, print_json};
use super::status::{Usage, note};
use crate::board::Position;
use crate::records::wthor::{self, Names};
use crate::records::{Format, Origin, Reader, Record, RecordError, loss};
use crate::sys::replacement::Replacement;

/// Write games or positions in another format
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  outflank convert f5d6c3d3c4 --to ggf\n  \
    outflank convert f5d6c3d3c4 --to obf --empties 57")]
pub(super) struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// The format to write
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Target,
    /// Write to this file, replacing it only once it is complete, and an input only if nothing is lost [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    /// With `--to obf`, write each game's position with this many empty squares rather than its last
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(0..=60))]
    empties: Option<u8>,
    /// Print one JSON object for each record, with its text in the new format
    #[arg(long)]
    json: bool,
}

/// A line of `--json`.
#[derive(serde::Serialize)]
struct Converted<'a> {
    #[serde(flatten)]
    origin: &'a Origin,
    /// WTHOR has none.
    text: Option<&'a str>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Target {
    Transcript,
    Ggf,
    Pgn,
    Sgf,
    Wthor,
    Obf,
}

impl Target {
    fn text_format(self) -> Option<Format> {
        match self {
            Self::Transcript => Some(Format::Transcript),
            Self::Ggf => Some(Format::Ggf),
            Self::Pgn => Some(Format::Pgn),
            Self::Sgf => Some(Format::Sgf),
            Self::Obf => Some(Format::Obf),
            Self::Wthor => None,
        }
    }
}

pub(super) fn run(mut args: Args) -> anyhow::Result<ExitCode> {
    if args.empties.is_some() && args.to != Target::Obf {
        bail!(Usage("--empties goes with --to obf".into()));
    }
    args.out.take_if(|path| path.as_os_str() == "-");
    if args.json && args.to == Target::Wthor && args.out.is_none() {
        bail!(Usage("WTHOR is binary, so with --json it needs --out FILE".into()));
    }
    if args.out.is_none() {
        overwrite::refuse(Path::new("-"), args.input.paths())?;
    }
    let mut problems = Problems::new(args.json);
    match args.to.text_format() {
        Some(format) => write_text(&args, format, &mut problems)?,
        None => write_wthor(&args, &mut problems)?,
    }
    Ok(problems.exit_code())
}

fn write_text(args: &Args, format: Format, problems: &mut Problems) -> anyhow::Result<()> {
    let mut write_to = |output: &mut dyn Write| {
        each_record(args, problems, |record| output.write_all(format.write(record).as_bytes()).map(Ok))
    };
    let Some(path) = &args.out else {
        return if args.json { write_to(&mut io::sink()) } else { write_to(&mut io::stdout().lock()) };
    };
    let mut file = Replacement::create(path)?;
    write_to(&mut file)?;
    file.flush()?;
    ensure_nothing_is_lost(args, path, file.file(), None)?;
    Ok(file.commit()?)
}

fn write_wthor(args: &Args, problems: &mut Problems) -> anyhow::Result<()> {
    let names = args.out.as_deref().map(Names::to_extend).transpose()?;
    // The header is written last, which a pipe would not allow.
    let mut writer = wthor::Writer::new(BufWriter::new(tempfile::tempfile()?), names)?;
    each_record(args, problems, |record| writer.write(record))?;
    let (spool, names) = writer.finish()?;
    let mut spool = spool.into_inner()?;
    if let Some(path) = &args.out {
        ensure_nothing_is_lost(args, path, &spool, names.as_ref())?;
    }
    spool.rewind()?;
    let Some((path, names)) = args.out.as_deref().zip(names) else {
        io::copy(&mut spool, &mut io::stdout())?;
        return Ok(io::stdout().flush()?);
    };
    let mut games = Replacement::create(path)?;
    io::copy(&mut spool, &mut games)?;
    // Names first: they are only added to, so they suit the old games as well as the new.
    let additions = if games.is_file() { names.additions(path)? } else { Vec::new() };
    for (path, _) in &additions {
        overwrite::refuse_exactly(path, args.input.paths())?;
    }
    for (path, bytes) in additions {
        let mut file = Replacement::create(&path)?;
        file.write_all(&bytes)?;
        file.commit()?;
    }
    if !names.are_shared() {
        note("this file's own name files differ from WTHOR.JOU or WTHOR.TRN, so Edax will not show its names");
    }
    Ok(games.commit()?)
}

/// Lets `path` be replaced by `new`, unless it is an input of which `new` lacks something.
fn ensure_nothing_is_lost(args: &Args, path: &Path, mut new: &File, names: Option<&Names>) -> anyhow::Result<()> {
    if overwrite::is_input(path, args.input.paths()) {
        new.rewind()?;
        if let Err(loss) =
            loss::check(Reader::open(path)?.with_format(args.input.format.named), Reader::new(new), names)
        {
            bail!("{} is an input, and is left as it was: {loss}. Give --out another file", path.display());
        }
    }
    Ok(())
}

/// Writes every good record and reports the others. It fails where the output must not replace an older file: when an
/// input cannot be read, or nothing in it can be written.
fn each_record(
    args: &Args,
    problems: &mut Problems,
    mut write: impl FnMut(&Record) -> io::Result<Result<(), RecordError>>,
) -> anyhow::Result<()> {
    let (mut written, mut unreadable) = (false, false);
    for entry in args.input.entries() {
        let outcome = match entry.record.and_then(|record| select(record, args.empties)) {
            Ok(record) => write(&record)?.map(|()| record),
            Err(error) => Err(error),
        };
        written |= outcome.is_ok();
        match outcome {
            Ok(record) if args.json => {
                let text = args.to.text_format().map(|format| format.write(&record));
                print_json(&Converted { origin: &entry.origin, text: text.as_deref().map(str::trim_end) })?;
            }
            Ok(_) => {}
            Err(error) => {
                unreadable |= matches!(error, RecordError::Io(_) | RecordError::NoSuchInput(_));
                problems.report(&entry.origin, &error)?;
            }
        }
    }
    match &args.out {
        Some(path) if !written && problems.any() || (!written || unreadable) && path.is_file() => {
            bail!("{} is left as it was", path.display())
        }
        _ => Ok(()),
    }
}

/// The record itself, or its position with `empties` empty squares, after any forced pass that was played there.
fn select(record: Record, empties: Option<u8>) -> Result<Record, RecordError> {
    let is_wanted =
        |position: &Position| empties.is_none_or(|wanted| position.board().empties().len() == usize::from(wanted));
    if is_wanted(&record.game.position()) {
        return Ok(record);
    }
    let position = record.game.plies().iter().map(|ply| ply.before).rfind(is_wanted);
    position.map(Record::from).ok_or_else(|| {
        RecordError::Skipped(format!("a game that has no position with {} empty squares", empties.unwrap_or(0)))
    })
}
