//! `book import`, `book export` and `book merge`.

use std::fs::File;
use std::io::{self, BufReader, BufWriter};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;

use super::print_size;
use crate::book::edax::{self, Imported};
use crate::book::{Book, import, merge};
use crate::cli::input::overwrite;
use crate::cli::status::note;
use crate::sys::replacement::Replacement;

/// Convert a binary Edax book or an Egaroucid .egbk3 book to Outflank's format
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  outflank book export --out book.dat\n  outflank book import book.dat --out my.book"
)]
pub(super) struct ImportArgs {
    /// The other program's book, or `-` for standard input
    file: PathBuf,
    /// The book to make. One that is there is replaced
    #[arg(long, value_name = "BOOK")]
    out: PathBuf,
    /// Leave out positions with an illegal move or score, instead of refusing the book
    #[arg(long)]
    skip_bad: bool,
}

/// Write a book in Edax's binary format
#[derive(clap::Args)]
#[command(after_help = "Example:\n  outflank book export --to edax --out book.dat")]
pub(super) struct ExportArgs {
    /// The book [default: the built-in one]
    #[arg(long, env = "OUTFLANK_BOOK", value_name = "BOOK")]
    book: Option<PathBuf>,
    /// The format
    #[arg(long, value_name = "FORMAT", ignore_case = true, default_value = "edax")]
    to: Format,
    /// The file to make, or `-` for standard output
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Edax,
}

/// Join books, keeping the deeper search where they overlap
#[derive(clap::Args)]
#[command(after_help = "Example:\n  outflank book learn f5d6c3 --book my.book --depth 6\n  \
    outflank book learn f5f6e6 --book theirs.book --depth 6\n  outflank book merge my.book theirs.book --out my.book")]
pub(super) struct MergeArgs {
    /// The books. Between searches of one depth, the later book's is kept
    #[arg(value_name = "BOOK", required = true)]
    books: Vec<PathBuf>,
    /// The book to make or replace, which may be one of those
    #[arg(long, value_name = "BOOK")]
    out: PathBuf,
}

pub(super) fn import(ImportArgs { file, out, skip_bad }: ImportArgs, json: bool) -> anyhow::Result<ExitCode> {
    overwrite::refuse(&out, [&file])?;
    let Imported { header, skipped } = if file == Path::new("-") {
        import::import(io::stdin().lock(), Path::new("on standard input"), None, skip_bad, &out)?
    } else {
        let input = File::open(&file).with_context(|| format!("cannot read {}", file.display()))?;
        let length = input.metadata().ok().filter(|metadata| metadata.is_file()).map(|metadata| metadata.len());
        import::import(BufReader::with_capacity(1 << 18, input), &file, length, skip_bad, &out)?
    };
    if skipped > 0 {
        note(&format!("positions left out for being unsound or having no move with a score: {skipped}"));
    }
    print_size(&out, header, json)?;
    Ok(ExitCode::SUCCESS)
}

pub(super) fn export(ExportArgs { book, to: Format::Edax, out }: ExportArgs, json: bool) -> anyhow::Result<ExitCode> {
    overwrite::refuse(&out, &book)?;
    let book = Book::open_or_embedded(book.as_deref())?;
    if out == Path::new("-") {
        edax::export(&book, BufWriter::new(io::stdout().lock()), Path::new("to standard output"))?;
        return Ok(ExitCode::SUCCESS);
    }
    let mut output = Replacement::create(&out)?;
    edax::export(&book, &mut output, &out)?;
    let is_file = output.is_file();
    output.commit()?;
    // A device may be standard output itself.
    if is_file {
        print_size(&out, book.header(), json)?;
    }
    Ok(ExitCode::SUCCESS)
}

pub(super) fn merge(MergeArgs { books, out }: MergeArgs, json: bool) -> anyhow::Result<ExitCode> {
    print_size(&out, merge::merge(&books, &out)?, json)?;
    Ok(ExitCode::SUCCESS)
}
