//! Edax's options. The same names are arguments, lines of an option file and console commands.

use std::time::Duration;

use anyhow::{Result, bail, ensure};

use super::manner::Manner;
use crate::board::{Score, TimeControl};
use crate::engine::Options;
use crate::engine::session::Session;
use crate::protocol::words;

/// Edax's table has 2^bits entries of this size.
const ENTRY_BYTES: u64 = 24;

const IGNORED: &str = "eval-file book-file game-file search-log-file ui-log-file width noise name echo auto-store speed \
                       nps selectivity all-best probcut-d pv-debug pv-check pv-guess inc-pvnode-sort-depth \
                       inc-cutnode-sort-depth inc-allnode-sort-depth ggs-host ggs-port ggs-login ggs-password ggs-open \
                       ggs-log-file";

type Parser = fn(&str) -> Result<Setting>;

/// One option with its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Setting {
    Level(u32),
    Depth(u32),
    Threads(usize),
    HashMegabytes(usize),
    MoveTime(Duration),
    GameTime(Duration),
    Ponder(bool),
    Verbosity(u8),
    Mode(u8),
    Book(bool),
    BookMargin(Score),
    Alpha(Score),
    Beta(Score),
    Repeat(u32),
    AutoQuit(bool),
    AutoStart(bool),
    AutoSwap(bool),
    /// An option that concerns only Edax's own files, display or search.
    Ignored,
}

impl Setting {
    /// Whether `name` is an option that takes a value.
    pub(crate) fn exists(name: &str) -> bool {
        parser(name).is_some()
    }

    /// Reads an option, or returns `None` if there is none of that name.
    pub(crate) fn parse(name: &str, value: &str) -> Option<Result<Self>> {
        parser(name).map(|parse| parse(value))
    }

    /// Reads `[set] NAME [=] VALUE`, or returns `None` if that names no option.
    pub(crate) fn parse_line(line: &str) -> Option<Result<Self>> {
        let line = line.trim().to_ascii_lowercase().replacen('=', " ", 1);
        let (name, value) = words::split(line.strip_prefix("set ").unwrap_or(&line));
        Self::parse(name, value)
    }

    pub(crate) fn apply(self, session: &mut Session, manner: &mut Manner) -> Result<()> {
        match self {
            Self::Level(level) => session.strength.set_level(level),
            Self::Depth(plies) => session.strength.set_depth(plies),
            Self::Threads(threads) => session.reconfigure(|options| options.threads = threads)?,
            Self::HashMegabytes(megabytes) => session.reconfigure(|options| options.hash_mb = megabytes)?,
            Self::MoveTime(time) => session.clocks.set_control(TimeControl::PerMove(time)),
            Self::GameTime(main) => session.clocks.set_control(TimeControl::Game { main, increment: Duration::ZERO }),
            Self::Ponder(on) => session.ponders = on,
            Self::Verbosity(verbosity) => manner.verbosity = verbosity,
            Self::Mode(mode) => manner.mode = mode,
            Self::Book(on) => session.reconfigure(|options| options.use_book = on)?,
            Self::BookMargin(margin) => session.reconfigure(|options| options.book_margin = margin)?,
            Self::Alpha(score) => session.strength.window.0 = score,
            Self::Beta(score) => session.strength.window.1 = score,
            Self::Repeat(games) => manner.repeat = games,
            Self::AutoQuit(on) => manner.auto_quit = on,
            Self::AutoStart(on) => manner.auto_start = on,
            Self::AutoSwap(on) => manner.auto_swap = on,
            Self::Ignored => {}
        }
        Ok(())
    }
}

fn parser(name: &str) -> Option<Parser> {
    Some(match name {
        "l" | "level" => |value| Ok(Setting::Level(words::whole(value)?)),
        "d" | "depth" => |value| Ok(Setting::Depth(words::whole(value)?)),
        "n" | "n-tasks" => |value| Ok(Setting::Threads(words::positive(value)?.min(Options::MAX_THREADS))),
        "h" | "hash-table-size" => hash_bits,
        "move-time" => |value| Ok(Setting::MoveTime(words::duration(value)?)),
        "t" | "game-time" => |value| Ok(Setting::GameTime(words::duration(value)?)),
        "ponder" => |value| switch(value).map(Setting::Ponder),
        "verbose" => |value| Ok(Setting::Verbosity(words::whole(value)?)),
        "m" | "mode" => mode,
        "book" | "book-usage" => |value| match words::split(value) {
            ("randomness", discs) => book_margin(discs),
            _ => switch(value).map(Setting::Book),
        },
        "book-randomness" => book_margin,
        "alpha" => |value| Ok(Setting::Alpha(Score::from_f64(words::decimal(value)?))),
        "beta" => |value| Ok(Setting::Beta(Score::from_f64(words::decimal(value)?))),
        "repeat" => |value| Ok(Setting::Repeat(words::whole(value)?)),
        "auto-quit" => |value| switch(value).map(Setting::AutoQuit),
        "auto-start" => |value| switch(value).map(Setting::AutoStart),
        "auto-swap" => |value| switch(value).map(Setting::AutoSwap),
        _ if IGNORED.split(' ').any(|ignored| ignored == name) => |_| Ok(Setting::Ignored),
        _ => return None,
    })
}

fn hash_bits(value: &str) -> Result<Setting> {
    let bits: u32 = words::whole(value)?;
    ensure!(bits <= 32, "the hash size is in bits, at most 32");
    Ok(Setting::HashMegabytes(((ENTRY_BYTES << bits) >> 20).max(1) as usize))
}

fn book_margin(value: &str) -> Result<Setting> {
    Ok(Setting::BookMargin(Score::from_f64(words::whole::<u32>(value)?.into())))
}

fn mode(value: &str) -> Result<Setting> {
    let mode = words::whole(value)?;
    ensure!(mode <= 3, "the mode is 0, 1, 2 or 3");
    Ok(Setting::Mode(mode))
}

fn switch(value: &str) -> Result<bool> {
    match &*value.to_ascii_lowercase() {
        "on" | "true" | "yes" | "1" => Ok(true),
        "off" | "false" | "no" | "0" => Ok(false),
        _ => bail!("expected on or off"),
    }
}
