//! `outflank` with no subcommand: the protocol loop.

mod edax_arguments;

use std::fs::File;
use std::io::{self, BufReader, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;

pub(super) use edax_arguments::translate_edax_arguments;

use super::analyse;
use super::input::{self, Problems, overwrite};
use super::options::{EngineArgs, LimitArgs};
use super::status::{Usage, note};
use crate::engine::session::Session;
use crate::protocol::edax::{Manner, Setting, Solver};
use crate::protocol::{self, Opening, Output, Protocol};
use crate::records::{Lines, printable};

/// The level of `-solve` when no limit is given, as in Edax.
const SOLVE_LEVEL: u32 = 21;
/// The option file that Edax reads from the working folder without being asked.
const EDAX_INI: &str = "edax.ini";

#[derive(clap::Args)]
pub(super) struct Args {
    /// Speak this dialect, whatever the first line is. Edax's -nboard, -gtp, -xboard and -cassio do the same
    #[arg(long, env = "OUTFLANK_PROTOCOL", value_name = "NAME", ignore_case = true, overrides_with = "protocol")]
    protocol: Option<Protocol>,
    /// Record both directions in this file
    #[arg(long, env = "OUTFLANK_LOG", value_name = "FILE")]
    log: Option<PathBuf>,
    /// Use the Edax console without its boards. Edax's -l LEVEL, -n THREADS and -h BITS work too
    #[arg(short, long, overrides_with = "quiet")]
    quiet: bool,
    /// Search each position of a file and print Edax's table, as its -solve does
    #[arg(long, value_name = "FILE")]
    solve: Option<PathBuf>,
    /// Read Edax's options from a file such as edax.ini
    #[arg(long, value_name = "FILE")]
    option_file: Option<PathBuf>,
    /// Print JSON, when the input is positions or games
    #[arg(long)]
    json: bool,
    /// One of Edax's arguments, as NAME=VALUE
    #[arg(long, hide = true, allow_hyphen_values = true)]
    edax_option: Vec<String>,
    /// The dialect was named by one of Edax's own arguments
    #[arg(long, hide = true, overrides_with = "as_edax")]
    as_edax: bool,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub(super) fn run(mut args: Args) -> anyhow::Result<ExitCode> {
    if let Some(path) = &args.solve {
        return solve(path, &args, &args.settings(true)?);
    }
    let inputs = args.engine.files().chain(args.option_file.as_deref()).chain(["-", EDAX_INI].map(Path::new));
    overwrite::refuse_any(&args.log, inputs)?;
    let log =
        args.log.as_ref().map(|path| File::create(path).with_context(|| format!("cannot write {}", path.display())));
    let output = Output::new(log.transpose()?);
    let terminal = io::stdin().is_terminal();
    let forced = args.protocol.or((args.quiet || terminal).then_some(Protocol::Edax));
    let as_edax = args.as_edax || forced == Some(Protocol::Edax);
    let settings = args.settings(as_edax)?;
    // Made before the first line is awaited, so that a bad option shows at once and the first move is not charged for it.
    let (mut session, mut manner) = args.session(&settings, terminal)?;
    // A script that has chosen the console waits for its prompt.
    let (opening, head) =
        if forced.is_some() { (forced.map(Opening::Talk), Vec::new()) } else { Opening::read(io::stdin())? };
    if forced.is_none() && opening == Some(Opening::Talk(Protocol::Edax)) && Path::new(EDAX_INI).is_file() {
        (session, manner) = args.session(&args.settings(true)?, terminal)?;
    }
    let input = io::Cursor::new(head).chain(io::stdin());
    match opening {
        None => {}
        Some(Opening::Talk(protocol)) => protocol::serve(protocol, manner, session, BufReader::new(input), output)?,
        Some(Opening::Records) => {
            drop(session);
            args.adopt(&settings);
            return analyse::run_stream(input, args.engine, args.limits, args.json);
        }
    }
    Ok(ExitCode::SUCCESS)
}

impl Args {
    /// Edax's options, the weakest first: those of the option files that no flag overrides, then the arguments.
    /// `edax.ini` counts only where the program stands in for Edax, and as there a bad line in it stops nothing.
    fn settings(&self, as_edax: bool) -> anyhow::Result<Vec<Setting>> {
        let mut settings = Vec::new();
        if as_edax && Path::new(EDAX_INI).is_file() {
            for setting in read_option_file(Path::new(EDAX_INI)).unwrap_or_else(|error| vec![Err(error)]) {
                settings.extend(setting.inspect_err(|error| note(&format!("{EDAX_INI}: {error:#}"))));
            }
        }
        if let Some(path) = &self.option_file {
            let read = read_option_file(path).and_then(Result::<Vec<_>, _>::from_iter);
            settings.extend(read.with_context(|| format!("cannot use {}", path.display()))?);
        }
        settings.retain(|setting| match setting {
            Setting::Level(_) | Setting::Depth(_) => self.limits.depth.is_none(),
            Setting::Threads(_) => self.engine.threads.is_none(),
            Setting::HashMegabytes(_) => self.engine.hash.is_none(),
            Setting::Book(_) => !self.engine.book.no_book && self.engine.book.file.is_none(),
            Setting::BookMargin(_) => self.engine.book.margin.is_none(),
            Setting::Verbosity(_) => !self.quiet,
            _ => true,
        });
        for option in &self.edax_option {
            let (name, value) = option.split_once('=').unwrap_or((option, ""));
            let setting = Setting::parse(name, value).unwrap_or_else(|| Err(anyhow::anyhow!("no such option")));
            settings.push(setting.map_err(|cause| Usage(format!("invalid value for -{name}: {cause}")))?);
        }
        Ok(settings)
    }

    fn session(&self, settings: &[Setting], terminal: bool) -> anyhow::Result<(Session, Manner)> {
        let mut options = self.engine.options();
        options.learned = self.engine.data.learned_book(options.book.as_deref());
        let mut session = Session::new(options, &self.limits.limits())?;
        let mut manner = Manner::new(self.quiet, terminal);
        settings.iter().try_for_each(|setting| setting.apply(&mut session, &mut manner))?;
        Ok((session, manner))
    }

    /// Turns the options that mean something to `analyse` into its flags.
    fn adopt(&mut self, settings: &[Setting]) {
        for &setting in settings {
            match setting {
                Setting::Level(plies) | Setting::Depth(plies) => self.limits.depth = Some(plies.max(1)),
                Setting::Threads(threads) => self.engine.threads = Some(threads),
                Setting::HashMegabytes(megabytes) => self.engine.hash = Some(megabytes),
                Setting::MoveTime(time) => self.limits.time = Some(time),
                _ => {}
            }
        }
    }
}

/// Options that only Edax has are passed over, so that its own file serves unchanged.
fn read_option_file(path: &Path) -> anyhow::Result<Vec<anyhow::Result<Setting>>> {
    let (mut lines, mut settings) = (Lines::new(BufReader::new(File::open(path)?)), Vec::new());
    while let Some(line) = lines.next_line()? {
        let setting = Setting::parse_line(line?.split('#').next().unwrap_or_default());
        settings.extend(setting.map(|setting| setting.with_context(|| format!("line {}", lines.number()))));
    }
    Ok(settings)
}

fn solve(path: &Path, args: &Args, settings: &[Setting]) -> anyhow::Result<ExitCode> {
    let level = (!args.limits.limits().is_bounded()).then_some(Setting::Level(SOLVE_LEVEL));
    let (session, manner) = args.session(&[level.as_slice(), settings].concat(), false)?;
    let (mut solver, mut problems) = (Solver::start(session, manner, io::stdout())?, Problems::new(false));
    for entry in if path == "-" { input::read(path.as_os_str(), None) } else { input::read_file(path, None) } {
        match &entry.record {
            Ok(record) => solver.solve(entry.origin.number, record)?,
            Err(error) => problems.report(&entry.origin, error)?,
        }
    }
    solver.finish(&printable(&path.to_string_lossy()))?;
    Ok(problems.exit_code())
}
