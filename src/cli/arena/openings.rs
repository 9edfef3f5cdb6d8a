//! Lists of openings: reading one for `--openings`, and making one with `outflank match openings`.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{bail, ensure};
use indicatif::ProgressBar;

use crate::arena::openings::Recipe;
use crate::board::{Game, Score};
use crate::cli::input;
use crate::engine::{Engine, Options};
use crate::records::{Entry, InputFormat};

const MAX_OPENINGS: usize = 1_000_000;

/// Make a list of balanced random openings for --openings
#[derive(clap::Args)]
#[command(after_help = "Example:\n  outflank match openings --count 10 --moves 6 --depth 6")]
pub(super) struct Args {
    /// Openings to print
    #[arg(long, value_name = "N", default_value_t = 100)]
    count: usize,
    /// Moves in each
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = clap::value_parser!(u8).range(1..=50))]
    moves: u8,
    /// Depth of the search that judges them
    #[arg(long, value_name = "N", default_value_t = 12, value_parser = clap::value_parser!(u32).range(1..))]
    depth: u32,
    /// The largest lead that either side may have
    #[arg(long, value_name = "DISCS", default_value_t = 2, value_parser = clap::value_parser!(u8).range(1..=64))]
    margin: u8,
    /// Chooses the random moves
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

pub(super) fn generate(&Args { count, moves, depth, margin, seed }: &Args) -> anyhow::Result<()> {
    let recipe = Recipe { moves: moves.into(), depth, margin: Score::from_discs(margin.into()), seed };
    // One thread makes the list repeatable.
    let engine = Engine::new(Options { threads: 1, ..Options::default() })?;
    let flags = format!("--count {count} --moves {moves} --depth {depth} --margin {margin} --seed {seed}");
    writeln!(io::stdout(), "# outflank match openings {flags}")?;
    let progress = ProgressBar::new(count as u64);
    for opening in recipe.generate(engine).take(count) {
        progress.suspend(|| writeln!(io::stdout(), "{opening}"))?;
        progress.inc(1);
    }
    let found = progress.position();
    progress.finish_and_clear();
    ensure!(found == count as u64, "only {found} such openings were found: allow more moves or a wider margin");
    Ok(())
}

/// Every opening of a file. One bad record refuses the list, since a match without it would be another match.
pub(super) fn read(path: &Path, format: Option<InputFormat>) -> anyhow::Result<Vec<Game>> {
    let mut openings = Vec::new();
    let entries = if path == "-" { input::read(path.as_os_str(), format) } else { input::read_file(path, format) };
    for Entry { origin, record } in entries {
        match record {
            Err(error) => bail!("{origin}: {error}"),
            Ok(record) if record.game.is_over() => bail!("{origin}: the game is over, so it cannot be an opening"),
            Ok(_) if openings.len() == MAX_OPENINGS => bail!("{origin}: a list holds {MAX_OPENINGS} openings at most"),
            Ok(record) => openings.push(record.game),
        }
    }
    ensure!(!openings.is_empty(), "{} holds no opening", path.display());
    Ok(openings)
}
