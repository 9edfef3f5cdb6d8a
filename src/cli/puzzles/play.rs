//! `outflank puzzles play`.

use std::io::Write;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::ensure;

use crate::analysis::drill::{History, Session};
use crate::analysis::puzzles::{self, MOST_EMPTIES, Playout, Recipe};
use crate::board::{Bitboard, Move, Position};
use crate::cli::format::FormatArgs;
use crate::cli::input::{self, Problems};
use crate::cli::options::EngineArgs;
use crate::cli::prompt::{Ending, HELP, Input, Prompt};
use crate::cli::saved;
use crate::cli::status::{Usage, note};
use crate::cli::terminal::diagram;
use crate::engine::Engine;
use crate::records::{Entry, RecordError};
use crate::search::Outcome;

/// Play puzzles to the end against perfect defence
///
/// Any move that keeps the win or the draw is right. A puzzle that you miss comes back, in this run and in later ones.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  outflank puzzles play --empties 6-8 --count 3")]
pub(super) struct Args {
    /// What `puzzles make` printed, or any file of positions [default: your misses that are due, then new puzzles]
    file: Option<PathBuf>,
    /// Empty squares in a new puzzle
    #[arg(long, value_name = "LOW-HIGH", default_value = "8-14", value_parser = super::parse_empties)]
    #[arg(conflicts_with = "file")]
    empties: RangeInclusive<usize>,
    /// Puzzles to play in this run
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    count: u32,
    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let history = History::open(args.engine.data.required_folder()?.join("puzzles.json"))?;
    let (mut problems, count) = (Problems::new(false), args.count as usize);
    let mut positions = match &args.file {
        Some(path) => history.cards.order(read(path, args.format, &mut problems)?, |&position| [position]),
        None => history.cards.misses(),
    };
    positions.truncate(count);
    if args.file.is_none() && positions.len() < count {
        let recipe = Recipe { options: args.engine.options(), empties: args.empties, count: count - positions.len() };
        puzzles::make(&recipe, None::<std::iter::Empty<Entry>>, |found| {
            positions.extend(found.ok().map(|(_, puzzle)| puzzle.position));
            anyhow::Ok(())
        })?;
    }
    ensure!(!positions.is_empty(), "there is no puzzle to play");

    let mut engine = Engine::new(args.engine.options())?;
    let (mut session, mut prompt) = (Session::new(history, positions), Prompt::new());
    writeln!(prompt, "Puzzles to play: {}. {HELP}", session.waiting())?;
    while let Some(position) = session.begin() {
        if let Ending::Quit = ask(Playout::new(&mut engine, position), &mut session, &mut prompt)? {
            break;
        }
        prompt.forget();
    }
    writeln!(prompt, "\nRight: {}. Wrong: {}.", session.right, session.wrong)?;
    Ok(problems.exit_code())
}

#[derive(serde::Deserialize)]
struct SavedPuzzle {
    position: Position,
}

/// The positions of a file. They are solved afresh, so its answers play no part.
fn read(path: &Path, format: FormatArgs, problems: &mut Problems) -> anyhow::Result<Vec<Position>> {
    ensure!(path != "-", Usage("standard input is for your answers".into()));
    if let Some(puzzles) = saved::read::<SavedPuzzle>(path, "solutions")? {
        let positions = puzzles.into_iter().map(|puzzle| puzzle.position);
        return Ok(positions.filter(|position| position.board().empties().len() <= MOST_EMPTIES).collect());
    }
    let mut positions = Vec::new();
    for Entry { origin, record } in input::read(path.as_os_str(), format.named) {
        let unfit = |what: String| Err(RecordError::Skipped(what));
        let position = record.map(|record| record.game.position()).and_then(|it| match it.board() {
            board if board.is_over() => unfit("a finished game, in which `puzzles make` could look for puzzles".into()),
            board if board.empties().len() > MOST_EMPTIES => {
                unfit(format!("a position with over {MOST_EMPTIES} empty squares"))
            }
            _ => Ok(it),
        });
        match position {
            Ok(position) => positions.push(position),
            Err(error) => problems.report(&origin, &error)?,
        }
    }
    Ok(positions)
}

fn ask(mut playout: Playout, session: &mut Session<Position>, prompt: &mut Prompt) -> anyhow::Result<Ending> {
    let (puzzle, player) = (playout.game().start(), playout.game().start().side_to_move());
    let task = match playout.outcome() {
        Some(Outcome::Win) => "win",
        Some(Outcome::Draw) => "draw",
        _ => {
            note(&format!("no puzzle, since every move loses: {puzzle}"));
            return Ok(Ending::Next);
        }
    };
    writeln!(prompt, "\nNew puzzle, with {} more to come: {player} to {task}.", session.waiting())?;
    while !playout.game().is_over() {
        let position = playout.game().position();
        if let Some(played) = playout.reply() {
            prompt.announce(position.side_to_move(), played)?;
            continue;
        }
        if !prompt.has_typed_ahead() {
            writeln!(prompt, "\n{}Your move as {player}?", diagram(position, Bitboard(0)))?;
        }
        while playout.game().position() == position {
            let (missed, remark) = match prompt.read()? {
                Input::End(ending) => return Ok(ending),
                Input::Hint => (true, format!("To keep the {task}: {}.", listed(playout.solutions(), " or "))),
                Input::Square(square) => match playout.answer(square) {
                    Ok(None) => continue,
                    Ok(Some(line)) => {
                        let sequel = listed(line.pv.iter().copied().skip(1), " ");
                        let sequel = if sequel.is_empty() { sequel } else { format!(" after {sequel}") };
                        (true, format!("Wrong: {square} gives up the {task}, and ends at {}{sequel}.", line.score))
                    }
                    Err(illegal) => (false, format!("You cannot play that: {illegal}.")),
                },
            };
            if missed {
                session.mark(puzzle, false)?;
            }
            prompt.forget();
            writeln!(prompt, "{remark}")?;
        }
    }
    session.mark(puzzle, true)?;
    let verdict = if session.finish(puzzle) { "Solved" } else { "To be repeated" };
    let count = playout.game().result().map(|count| format!("{}-{}", count.black, count.white)).unwrap_or_default();
    writeln!(prompt, "\n{}{verdict}: the game ends {count}.", diagram(playout.game().position(), Bitboard(0)))?;
    Ok(Ending::Next)
}

fn listed(moves: impl IntoIterator<Item = impl Into<Move>>, separator: &str) -> String {
    moves.into_iter().map(|played| played.into().to_string()).collect::<Vec<String>>().join(separator)
}
