//! `outflank ggs`.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Context;
use clap::builder::RangedU64ValueParser;

use super::input::overwrite;
use super::options::{EngineArgs, LimitArgs, parse_seconds};
use super::status::{INTERRUPTED, Usage, note};
use crate::engine::session::Session;
use crate::ggs::{Account, Challenge, Client, ClockSetting, Event, MatchType, Outcome, Rules};
use crate::records::{Format, printable};
use crate::sys::interrupt::on_interrupt;
use crate::sys::transcript::Transcript;

/// It is no flag, since `--help` and the list of processes would show its value.
const PASSWORD: &str = "OUTFLANK_GGS_PASSWORD";
/// The longest name that the server takes.
const MAX_NAME: usize = 8;

/// Play on a Generic Game Server (GGS)
///
/// The password is read from OUTFLANK_GGS_PASSWORD, and travels unencrypted. Types are written as on the server: 8 is
/// plain Othello, 8k has komi, and s8r20 is two games at once from a random start with 20 discs.
#[derive(clap::Args)]
#[command(after_help = "Examples, with a server on this machine:\n  \
    outflank ggs --server localhost:5000 --login ann --accept 8,s8r --out games.ggf\n  \
    outflank ggs --server localhost:5000 --login ann --challenge s8r20 --opponent bob --matches 10")]
pub(super) struct Args {
    /// The server; there is no default
    #[arg(long, value_name = "HOST:PORT", value_parser = parse_server)]
    server: String,
    /// Your name there
    #[arg(long, value_name = "NAME", value_parser = parse_name)]
    login: String,
    /// Leave after finishing this many matches [default: stay until interrupted]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    matches: Option<u64>,
    /// Matches played at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = RangedU64ValueParser::<usize>::new().range(1..=16))]
    concurrency: usize,
    /// Play rated matches, which the server stores when a connection drops; the login must be registered
    #[arg(long)]
    rated: bool,
    /// Time to leave on each clock, beyond the lag that is measured; at most a quarter of the clock
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, default_value = "2")]
    margin: Duration,
    /// Add each game to this file, as GGF [default: ggs.ggf in the data folder]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Add both directions to this file, with times and without the password
    #[arg(long, env = "OUTFLANK_LOG", value_name = "FILE")]
    log: Option<PathBuf>,
    /// Print JSON, one object a match
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    wishes: Wishes,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Challenges")]
struct Wishes {
    /// Take these types from anyone; r with no number is any random start
    #[arg(long, value_name = "TYPE,...", value_delimiter = ',', value_parser = parse_type)]
    accept: Vec<MatchType>,
    /// Take any type that can be played from these players
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', value_parser = parse_name)]
    accept_from: Vec<String>,
    /// Decline a shorter clock
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, default_value = "1")]
    min_clock: Duration,
    /// Decline a longer clock
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    max_clock: Option<Duration>,
    /// Ask for a match of this type whenever there is room for one
    #[arg(long, value_name = "TYPE", value_parser = parse_type)]
    challenge: Option<MatchType>,
    /// The player to ask [default: anyone]
    #[arg(long, value_name = "NAME", value_parser = parse_name, requires = "challenge")]
    opponent: Option<String>,
    /// The clock to ask for
    #[arg(long, value_name = "MAIN/INCREMENT/EXTENSION", value_parser = parse_clock, requires = "challenge")]
    #[arg(default_value = "5:00//2:00")]
    clock: ClockSetting,
}

fn parse_server(text: &str) -> Result<String, &'static str> {
    let is_whole = text.rsplit_once(':').is_some_and(|(host, port)| !host.is_empty() && port.parse::<u16>().is_ok());
    is_whole.then(|| text.to_owned()).ok_or("expected a host and a port, such as localhost:5000")
}

fn parse_name(text: &str) -> Result<String, &'static str> {
    let name = text.trim();
    let is_name = (1..=MAX_NAME).contains(&name.len()) && name.chars().all(|symbol| symbol.is_ascii_graphic());
    is_name.then(|| name.to_owned()).ok_or("a name on GGS has 1 to 8 ASCII characters, and no space")
}

fn parse_type(text: &str) -> Result<MatchType, &'static str> {
    Some(text.parse()?)
        .filter(MatchType::is_playable)
        .ok_or("Outflank plays only on 8 by 8 squares, and not anti-Othello")
}

fn parse_clock(text: &str) -> Result<ClockSetting, &'static str> {
    Some(text.parse()?).filter(|it: &ClockSetting| !it.counts_moves).ok_or("Outflank keeps no clock that counts moves")
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    overwrite::refuse_any(args.out.iter().chain(&args.log), args.engine.files())?;
    let account = Account { server: args.server.clone(), login: args.login.clone(), password: password()? };
    let rules = args.rules()?;
    if rules.accept.is_empty() && rules.accept_from.is_empty() && rules.challenge.is_none() {
        note("with no --accept, --accept-from or --challenge, only stored and tournament matches will be played");
    }
    let mut options = args.engine.options();
    options.learned = args.engine.data.learned_book(options.book.as_deref());
    let session = Session::new(options, &args.limits.limits())?;
    let mut games = args.games_file()?;
    let title = format!("{} at {}", account.login, account.server);
    let open =
        |path: &PathBuf| Transcript::open(path, &title).with_context(|| format!("cannot write {}", path.display()));
    let transcript = args.log.as_ref().map(open).transpose()?.unwrap_or_default();
    let (signal, interrupt) = crossbeam_channel::bounded(1);
    on_interrupt(move || _ = signal.try_send(()))?;

    let mut unsaved = false;
    let report = |event: Event| match event {
        Event::Note(text) => {
            note(&text);
            Ok(())
        }
        Event::Game(record) => {
            let line = Format::Ggf.write(&record);
            if let Err(error) = games.write_all(line.as_bytes()).and_then(|()| sync(&games)) {
                unsaved = true;
                note(&format!("cannot save this game: {error}\n{}", line.trim_end()));
            }
            Ok(())
        }
        Event::Finished(outcome) if args.json => writeln!(io::stdout(), "{}", serde_json::to_string(&outcome)?),
        Event::Finished(Outcome { id, opponent, kind, discs }) => {
            writeln!(io::stdout(), "Match {id} ({kind}) against {}: {discs:+.2}", printable(&opponent))
        }
    };
    let done = Client::new(account, rules, session, transcript, report).run(&interrupt)?;
    Ok(ExitCode::from(if done { u8::from(unsaved) } else { INTERRUPTED }))
}

/// Waits for the disk, unless the file is a pipe or a device.
fn sync(file: &File) -> io::Result<()> {
    if file.metadata()?.is_file() { file.sync_data() } else { Ok(()) }
}

fn password() -> Result<String, Usage> {
    // A password that was read from a file may still have its line ending.
    let password = std::env::var(PASSWORD).unwrap_or_default().trim_end_matches(['\r', '\n']).to_owned();
    match password.trim() {
        "" => Err(Usage(format!("put the password in the environment variable {PASSWORD}"))),
        _ if password.contains(char::is_control) => Err(Usage(format!("{PASSWORD} must be one line of text"))),
        _ => Ok(password),
    }
}

impl Args {
    fn rules(&self) -> Result<Rules, Usage> {
        let Wishes { accept, accept_from, min_clock, max_clock, challenge, opponent, clock } = &self.wishes;
        let clocks = *min_clock..=max_clock.unwrap_or(Duration::MAX);
        if clocks.is_empty() {
            return Err(Usage("--max-clock is shorter than --min-clock".to_owned()));
        }
        Ok(Rules {
            accept: accept.clone(),
            accept_from: accept_from.clone(),
            clocks,
            challenge: challenge.clone().map(|kind| Challenge {
                kind,
                clock: clock.clone(),
                opponent: opponent.clone(),
            }),
            rated: self.rated,
            concurrency: self.concurrency,
            matches: self.matches,
            margin: self.margin,
        })
    }

    /// Opens the file for the games before any is played, so that none is played for nothing.
    fn games_file(&self) -> anyhow::Result<File> {
        let path = match &self.out {
            Some(path) => path.clone(),
            None => {
                let folder = self.engine.data.folder().context("this system has no data folder: give --out")?;
                fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
                note(&format!("games are added to {}", folder.join("ggs.ggf").display()));
                folder.join("ggs.ggf")
            }
        };
        File::options()
            .create(true)
            .append(true)
            .open(&path)
            .with_context(|| format!("cannot write {}", path.display()))
    }
}
