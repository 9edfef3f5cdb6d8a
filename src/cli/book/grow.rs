//! `book grow` and `book learn`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::Context;

use super::print_size;
use crate::board::{Color, Game};
use crate::book::grow::Grower;
use crate::book::{Book, BookError, Expansion, Header, MAX_DEPTH, Settings};
use crate::cli::input::interrupt::{Until, stop_to_save};
use crate::cli::input::{InputArgs, Problems};
use crate::cli::moves::{read_moves, shortened};
use crate::cli::options::{EngineArgs, LimitArgs};
use crate::cli::status::{INTERRUPTED, note};
use crate::cli::terminal::spinner;
use crate::engine::{Engine, Options};
use crate::records::Entry;
use crate::search::Stop;

const MAX_MINUTES: f64 = 1e7;
const MAX_DROP_OUT: f64 = 100.0;

/// Grow a book along its soundest lines, saving as it goes
///
/// The book is made if it is missing. It remembers --depth, --plies and --drop-out, so the same command, or one with
/// --book alone, carries on where the last one stopped. A new book has depth 16.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  outflank book grow --book my.book --positions 20 --depth 6\n  \
    outflank book grow --book my.book --minutes 0.01 --from f5d6c3d3c4")]
#[command(mut_arg("book", |book| book.required(true).help("The book to grow").help_heading(None)))]
#[command(mut_args(hide_play_flags))]
pub(super) struct GrowArgs {
    /// Stop after this long [default: at Ctrl-C]
    #[arg(long, value_name = "M", value_parser = parse_minutes)]
    minutes: Option<Duration>,
    /// Stop when the book has this many positions
    #[arg(long, value_name = "N")]
    positions: Option<u64>,
    /// Grow only what follows these moves
    #[arg(long, value_name = "MOVES")]
    from: Option<OsString>,
    /// Prepare the book for playing this side alone [default: both]
    #[arg(long, visible_alias = "colour", value_name = "SIDE")]
    color: Option<Color>,
    /// Add no position past this move [default: the book's, or 36]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(0..=60))]
    plies: Option<u8>,
    /// Plies by which a line is shortened for each disc given away; less is wider [default: the book's, or 2]
    #[arg(long, value_name = "PLIES", value_parser = parse_drop_out)]
    drop_out: Option<u16>,
    /// Make the score sure: follow the lines that it rests on, past --plies and until they are solved
    #[arg(long, conflicts_with_all = ["plies", "drop_out"])]
    best_first: bool,
    /// First mend false proofs, and search again the leaves that are shallower than --depth or have other weights
    #[arg(long)]
    refresh: bool,
    #[command(flatten)]
    search: SearchArgs,
}

/// Add the positions of games to a book, each with the best move that was not played
///
/// The book is made if it is missing. Searches have the book's depth, which is 16 for a new one.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  outflank book learn f5d6c3d3c4f4 --book my.book --depth 6")]
#[command(mut_arg("book", |book| book.required(true).help("The book to add to").help_heading(None)))]
#[command(mut_args(hide_play_flags))]
pub(super) struct LearnArgs {
    #[command(flatten)]
    input: InputArgs,
    /// Take only this many moves of each game [default: all]
    #[arg(long, value_name = "N")]
    plies: Option<usize>,
    #[command(flatten)]
    search: SearchArgs,
}

#[derive(clap::Args)]
struct SearchArgs {
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

fn hide_play_flags(flag: clap::Arg) -> clap::Arg {
    let is_for_play = matches!(flag.get_id().as_str(), "skill" | "no_book" | "book_margin" | "seed" | "data");
    if is_for_play { flag.hide(true) } else { flag }
}

fn parse_minutes(text: &str) -> Result<Duration, &'static str> {
    let minutes = text.trim().parse::<f64>().ok().filter(|&minutes| minutes > 0.0 && minutes <= MAX_MINUTES);
    minutes.map(|it| Duration::from_secs_f64(60.0 * it)).ok_or("expected a positive number of minutes, such as 0.5")
}

fn parse_drop_out(text: &str) -> Result<u16, &'static str> {
    let plies = text.trim().parse::<f64>().ok().filter(|plies| (0.0..=MAX_DROP_OUT).contains(plies));
    plies.map(|plies| (100.0 * plies).round() as u16).ok_or("expected a number from 0 to 100, such as 1.5")
}

pub(super) fn grow(args: GrowArgs, json: bool) -> anyhow::Result<ExitCode> {
    let deadline = args.minutes.map(|time| Instant::now() + time);
    let Some(trunk) = read_moves(args.from.as_slice(), &mut Problems::new(json))? else { return Ok(ExitCode::FAILURE) };
    let job = Job::open(&args.search)?;
    let Settings { plies, drop_out, .. } = job.book.header().settings;
    let (plies, drop_out) = (args.plies.unwrap_or(plies), args.drop_out.unwrap_or(drop_out));
    let settings = Settings { depth: job.depth, plies, drop_out };
    job.run(settings, usize::MAX, deadline, json, |grower| {
        if args.refresh {
            grower.refresh()?;
        }
        let expansion = if args.best_first { Expansion::BestFirst } else { Expansion::DropOut };
        grower.expand(&trunk, expansion, args.color, args.positions.unwrap_or(u64::MAX))
    })
}

pub(super) fn learn(args: LearnArgs, json: bool) -> anyhow::Result<ExitCode> {
    let (job, mut problems, mut unreported) = (Job::open(&args.search)?, Problems::new(json), Ok(()));
    let mut entries = Until::new(&job.stop, args.input.entries())?;
    let mut game_of = |entry: Entry| match entry.record {
        Ok(record) => Some(shortened(record.game, args.plies.unwrap_or(usize::MAX))),
        Err(error) => problems.report(&entry.origin, &error).map_err(|error| unreported = Err(error)).ok().and(None),
    };
    // With fewer games than threads, several threads search each position.
    let first: Vec<Game> = entries.burst().filter_map(&mut game_of).take(job.options.threads).collect();
    let games = entries.filter_map(game_of);
    let settings = job.book.header().settings;
    let status = job.run(settings, first.len(), None, json, |grower| grower.learn(first.into_iter().chain(games)))?;
    unreported?;
    Ok(if status == ExitCode::SUCCESS { problems.exit_code() } else { status })
}

/// A book that is about to be searched.
struct Job<'a> {
    path: PathBuf,
    book: Book,
    depth: u8,
    options: Options,
    stop: Stop,
    args: &'a SearchArgs,
}

impl<'a> Job<'a> {
    fn open(args: &'a SearchArgs) -> anyhow::Result<Self> {
        let mut options = Options { use_book: false, ..args.engine.options() };
        let path = options.book.take().context("name the book with --book")?;
        let asked = args.limits.depth.map(|depth| depth.min(MAX_DEPTH.into()) as u8);
        let new = Settings { depth: asked.unwrap_or(Settings::default().depth), ..Settings::default() };
        let book = Book::open_if_present(&path)?.unwrap_or_else(|| Book::empty(new));
        Ok(Self {
            path,
            depth: asked.unwrap_or(book.header().settings.depth),
            book,
            options,
            stop: stop_to_save()?,
            args,
        })
    }

    /// Shares the threads among at most `lanes` engines, and gives `work` a grower that uses them all.
    fn run(
        self,
        settings: Settings,
        lanes: usize,
        deadline: Option<Instant>,
        json: bool,
        work: impl FnOnce(&mut Grower) -> Result<(), BookError>,
    ) -> anyhow::Result<ExitCode> {
        let lanes = lanes.clamp(1, self.options.threads);
        let hash_mb = self.args.engine.hash.unwrap_or(self.options.hash_mb * lanes);
        let mut engines = Engine::side_by_side(&Options { hash_mb, ..self.options }, lanes)?;
        let stop = self.stop;
        let scorers =
            engines.iter_mut().map(|engine| engine.scorer(self.depth, self.args.limits.limits(), stop.clone()));

        let bar = spinner("");
        let progress = |header: Header| bar.set_message(format!("{} positions saved", header.positions));
        progress(self.book.header());
        let mut grower = Grower::new((&self.path, self.book), settings, scorers.collect(), deadline, &progress);
        work(&mut grower)?;
        bar.finish_and_clear();
        print_size(&self.path, grower.header(), json)?;
        if stop.is_raised() {
            note("interrupted; the work so far is saved, and the same command resumes");
            return Ok(ExitCode::from(INTERRUPTED));
        }
        Ok(ExitCode::SUCCESS)
    }
}
