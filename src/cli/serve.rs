//! `outflank serve`: the web board.

use std::ffi::OsString;
use std::io::{self, Write};
use std::net::{SocketAddr, ToSocketAddrs};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, ensure};
use tokio::sync::Notify;

use super::filter::FilterArgs;
use super::format::FormatArgs;
use super::input::{InputArgs, Problems};
use super::options::{EngineArgs, parse_seconds};
use crate::analysis::collection::Collection;
use crate::records::Entry;
use crate::sys::interrupt::on_interrupt;
use crate::web::{self, Config};

/// Play and study in a browser
///
/// Serves a board for games against the computer or between two people, with lessons and analysis. The address is
/// printed once it is listening.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  outflank serve\n  outflank serve --listen 0.0.0.0:8080 --data games")]
#[command(mut_arg("skill", |skill| skill.hide(true)))]
pub(super) struct Args {
    /// Address and port; port 0 picks a free one, and 0.0.0.0 lets other devices in
    #[arg(long, env = "OUTFLANK_LISTEN", value_name = "ADDRESS", default_value = "127.0.0.1:8080")]
    #[arg(value_parser = parse_address)]
    listen: SocketAddr,
    /// A name by which the server is reached, besides localhost and numeric addresses; may be repeated
    #[arg(long, value_name = "NAME", value_parser = parse_host)]
    host: Vec<String>,
    /// Take each client's address from the X-Forwarded-For header of a reverse proxy
    #[arg(long)]
    behind_proxy: bool,
    /// Unfinished games that may be open at once
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    max_games: u32,
    /// Requests a second from one address; a new game counts as 20
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..))]
    rate: u32,
    /// The longest analysis of one position; a review does about half as much work
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_seconds)]
    analysis_time: Duration,
    /// Close a connection that takes longer than this to send a request
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_seconds)]
    idle_timeout: Duration,
    /// Files of games in any format, for the explorer
    #[arg(long, value_name = "FILE", num_args = 1..)]
    games: Vec<OsString>,
    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    filter: FilterArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let data = args.engine.data.folder();
    let config = Config {
        listen: args.listen,
        data: data.context("this system has no data folder for you: name one with --data")?,
        hosts: args.host,
        behind_proxy: args.behind_proxy,
        max_games: args.max_games,
        rate: args.rate,
        analysis_time: args.analysis_time,
        idle_timeout: args.idle_timeout,
        games: collect(&InputArgs { inputs: args.games, format: args.format, filter: args.filter })?,
        engine: args.engine.options(),
    };
    let interrupt = Arc::new(Notify::new());
    let handle = interrupt.clone();
    on_interrupt(move || handle.notify_one())?;
    web::serve(config, |address| writeln!(io::stdout(), "Listening on http://{address}"), interrupt.notified())?;
    Ok(ExitCode::SUCCESS)
}

/// A bad record costs only itself, but a file that is missing is more likely a mistake in the command.
fn collect(input: &InputArgs) -> anyhow::Result<Collection> {
    let (mut collection, mut problems) = (Collection::default(), Problems::new(false));
    for Entry { origin, record } in (!input.inputs.is_empty()).then(|| input.entries()).into_iter().flatten() {
        match record {
            Ok(record) => collection.add(&record),
            Err(error) => {
                ensure!(!error.is_unreadable(), "{origin}: {error}");
                problems.report(&origin, &error)?;
            }
        }
    }
    Ok(collection)
}

fn parse_address(text: &str) -> Result<SocketAddr, &'static str> {
    let first = text.to_socket_addrs().ok().and_then(|addresses| addresses.min_by_key(SocketAddr::is_ipv6));
    first.ok_or("expected an address and a port, such as 127.0.0.1:8080")
}

fn parse_host(name: &str) -> Result<String, &'static str> {
    let is_name = !name.is_empty() && name.chars().all(|it| it.is_ascii_alphanumeric() || "-._".contains(it));
    if is_name { Ok(name.to_owned()) } else { Err("expected a name alone, such as othello.example.org") }
}
