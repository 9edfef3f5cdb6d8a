//! The flags that choose an opening book.

use std::path::PathBuf;

use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Command};

use super::data::DataArgs;
use crate::board::{Color, Score};
use crate::book::{BookError, Library};

/// A draw that favours a side counts as its narrowest win.
const FAVOURED_DRAW: Score = Score::from_discs(2);

/// These are not derived, since `--book` on the command line must win over `OUTFLANK_NO_BOOK`.
#[derive(Clone, Debug)]
pub(in crate::cli) struct BookArgs {
    pub(in crate::cli) file: Option<PathBuf>,
    pub(in crate::cli) no_book: bool,
    pub(in crate::cli) margin: Option<Score>,
    /// What a drawn line is worth to Black.
    pub(in crate::cli) draw: Score,
}

impl BookArgs {
    /// A book that is named is taken as it is, and the built-in one with the games that have been learned.
    pub(in crate::cli) fn open(&self, data: &DataArgs) -> Result<Library, BookError> {
        match (&self.file, data.learned_book(None)) {
            _ if self.no_book => Ok(Library::empty()),
            (None, Some(learned)) => Library::open(None)?.with_learned(&learned),
            (file, _) => Library::open(file.as_deref()),
        }
    }
}

impl clap::Args for BookArgs {
    fn augment_args(command: Command) -> Command {
        let file = Arg::new("book").long("book").env("OUTFLANK_BOOK").value_name("FILE");
        let none = Arg::new("no_book").long("no-book").env("OUTFLANK_NO_BOOK").action(ArgAction::SetTrue);
        let margin = Arg::new("book_margin").long("book-margin").env("OUTFLANK_BOOK_MARGIN").value_name("DISCS");
        let draw = Arg::new("draw").long("draw").env("OUTFLANK_DRAW").value_name("SIDE").ignore_case(true);
        command.args([
            file.value_parser(clap::value_parser!(PathBuf)).help("Opening book [default: the built-in one]"),
            none.value_parser(clap::builder::FalseyValueParser::new()).help("Use no opening book"),
            margin.value_parser(parse_discs).help("How far below the best a random book move may be [default: 1]"),
            draw.value_parser(["black", "white", "neither"])
                .help("The side that a drawn book line favours [default: neither]"),
        ])
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for BookArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let is_flag = |id| matches.value_source(id) == Some(ValueSource::CommandLine);
        let no_book = matches.get_flag("no_book") && (is_flag("no_book") || !is_flag("book"));
        let favoured = matches.get_one::<String>("draw").and_then(|side| side.parse::<Color>().ok());
        let draw = favoured.map_or(Score::ZERO, |side| side.signed(FAVOURED_DRAW));
        Ok(Self {
            draw,
            file: matches.get_one("book").cloned(),
            no_book,
            margin: matches.get_one("book_margin").copied(),
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|parsed| *self = parsed)
    }
}

pub(in crate::cli) fn parse_discs(text: &str) -> Result<Score, &'static str> {
    let discs = text.trim().parse::<f64>().ok().filter(|&discs| discs >= 0.0);
    discs.map(Score::from_f64).ok_or("expected a number of discs from 0 up, such as 1.5")
}
