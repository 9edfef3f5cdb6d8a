//! `outflank rate`, and the rating list and crosstable as tables.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::ensure;

use super::input::{InputArgs, Problems, print_json};
use super::status::note;
use crate::analysis::rating::{Crosstable, Encounter, Outcomes, Rating};
use crate::records::printable;

/// A crosstable of more players would not fit on a screen.
const MAX_CROSSTABLE: usize = 12;

/// Make a rating list from games
///
/// The ratings are those under which the results are most likely, with a mean of 0 and 95% intervals.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  outflank rate WTH_2024.wtb --min-games 20")]
pub(super) struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// List only players with this many games; the others still count
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_games: u64,
    /// Print JSON, one object a player
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let (mut problems, mut table, mut left_out) = (Problems::new(args.json), Crosstable::default(), 0_u64);
    for entry in args.input.entries() {
        match &entry.record {
            Ok(record) => left_out += u64::from(!table.add_record(record)),
            Err(error) => problems.report(&entry.origin, error)?,
        }
    }
    let mut list = table.ratings();
    ensure!(!list.is_empty() || left_out == 0, "no game has two named players and a result");
    if left_out > 0 {
        note(&format!("games left out for want of two different names or a result: {left_out}"));
    }
    if let Some(groups @ 2..) = list.iter().map(|rating| rating.group).max() {
        note(&format!("the players form {groups} groups that never met; compare ratings only within a group"));
    }
    list.retain(|rating| rating.games >= args.min_games);
    if args.json {
        list.iter().try_for_each(print_json)?;
    } else if !list.is_empty() {
        let mut out = io::BufWriter::new(io::stdout().lock());
        if list.len() <= MAX_CROSSTABLE {
            write_crosstable(&mut out, &list, &table.encounters(&list))?;
        }
        write_list(&mut out, &list)?;
        out.flush()?;
    }
    Ok(problems.exit_code())
}

fn name_width(list: &[Rating]) -> usize {
    list.iter().map(|rating| rating.name.chars().count()).fold("Name".len(), usize::max).min(40)
}

/// Each row's points against each column, out of how many, and then an empty line.
pub(super) fn write_crosstable(out: &mut impl Write, list: &[Rating], cells: &[Encounter]) -> io::Result<()> {
    let text = Encounter::to_string;
    let (width, column) = (name_width(list), cells.iter().map(|cell| text(cell).len()).fold(3, usize::max) + 2);
    let heads: String = (1..=list.len()).map(|rank| format!("{rank:column$}")).collect();
    writeln!(out, "Rank  {:width$}{heads}", "Name")?;
    for (player, rank) in list.iter().zip(1..) {
        write!(out, "{rank:4}  {:width$}", printable(&player.name))?;
        for opponent in list {
            let cell = cells.iter().find(|cell| cell.name == player.name && cell.opponent == opponent.name);
            write!(out, "{:>column$}", cell.map_or_else(|| "-".to_owned(), text))?;
        }
        writeln!(out)?;
    }
    writeln!(out)
}

/// The list, group by group.
pub(super) fn write_list(out: &mut impl Write, list: &[Rating]) -> io::Result<()> {
    let (width, mut ranked) = (name_width(list), Vec::from_iter(list.iter().zip(1..)));
    ranked.sort_by_key(|(rating, _)| rating.group);
    let groups = Vec::from_iter(ranked.chunk_by(|(first, _), (second, _)| first.group == second.group));
    writeln!(out, "Rank  {:width$}     Elo   ±95%    Games   Score     Wins    Draws   Losses", "Name")?;
    for group in &groups {
        if groups.len() > 1 {
            writeln!(out, "      Group {}", group[0].0.group)?;
        }
        for (Rating { name, games, score, elo, elo_error, outcomes, provisional, .. }, rank) in *group {
            let (Outcomes { wins, draws, losses }, mark) = (outcomes, if *provisional { '?' } else { ' ' });
            write!(out, "{rank:4}  {:width$} {:+7}{mark} {elo_error:5.0}", printable(name), elo.round() as i64)?;
            writeln!(out, " {games:8} {:6.1}% {wins:8} {draws:8} {losses:8}", score * 100.0)?;
        }
    }
    if list.iter().any(|rating| rating.provisional) {
        writeln!(out, "{}", Rating::PROVISIONAL)?;
    }
    Ok(())
}
