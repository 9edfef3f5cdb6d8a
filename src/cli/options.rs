//! Flags that several commands share.

mod book;
mod data;

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::RangedU64ValueParser;

pub(super) use book::{BookArgs, parse_discs};
pub(super) use data::DataArgs;

use crate::board::Tier;
use crate::engine::Options;
use crate::search::{Limits, MAX_SECONDS};

/// The table of a solve when no size is given.
const SOLVE_HASH_MB: usize = 256;

#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Engine")]
pub(super) struct EngineArgs {
    /// Threads in all [default: every core]
    #[arg(long, env = "OUTFLANK_THREADS", value_name = "N")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=Options::MAX_THREADS as u64))]
    pub(super) threads: Option<usize>,
    /// Size of the shared table [default: suits the job]
    #[arg(long, env = "OUTFLANK_HASH", value_name = "MB", value_parser = RangedU64ValueParser::<usize>::new().range(1..))]
    pub(super) hash: Option<usize>,
    /// Strength when playing, from 1 to 10, the full engine
    #[arg(long, env = "OUTFLANK_SKILL", value_name = "N", default_value_t = Options::FULL_SKILL)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=i64::from(Options::FULL_SKILL)))]
    pub(super) skill: u8,
    /// Evaluation weights [default: the built-in ones]
    #[arg(long, env = "OUTFLANK_WEIGHTS", value_name = "FILE")]
    pub(super) weights: Option<PathBuf>,
    #[command(flatten)]
    pub(super) book: BookArgs,
    /// Instruction set: portable, avx2, avx512 or neon [default: the fastest present]
    #[arg(long, env = "OUTFLANK_ISA", value_name = "NAME", value_parser = parse_tier)]
    pub(super) isa: Option<Tier>,
    /// Makes random choices repeatable
    #[arg(long, env = "OUTFLANK_SEED", value_name = "N")]
    pub(super) seed: Option<u64>,
    #[command(flatten)]
    pub(super) data: DataArgs,
}

impl EngineArgs {
    pub(super) fn options(&self) -> Options {
        let defaults = Options::default();
        Options {
            threads: self.threads.unwrap_or(defaults.threads),
            hash_mb: self.hash.unwrap_or(defaults.hash_mb),
            tier: self.isa.unwrap_or(defaults.tier),
            weights: self.weights.clone(),
            skill: self.skill,
            seed: self.seed,
            use_book: !self.book.no_book,
            book: self.book.file.clone(),
            book_margin: self.book.margin.unwrap_or(defaults.book_margin),
            book_draw: self.book.draw,
            ..defaults
        }
    }

    /// The files that the engine reads.
    pub(super) fn files(&self) -> impl Iterator<Item = &Path> {
        self.weights.iter().chain(&self.book.file).map(PathBuf::as_path)
    }

    pub(super) fn options_for_solving(&self) -> Options {
        Options { hash_mb: self.hash.unwrap_or(SOLVE_HASH_MB), ..self.options() }
    }
}

#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Limits for one position (the first reached ends the search)")]
pub(super) struct LimitArgs {
    /// Plies to look ahead
    #[arg(long, env = "OUTFLANK_DEPTH", value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub(super) depth: Option<u32>,
    /// Time to search
    #[arg(long, env = "OUTFLANK_TIME", value_name = "SECONDS", value_parser = parse_seconds)]
    pub(super) time: Option<Duration>,
    /// Positions to visit
    #[arg(long, env = "OUTFLANK_NODES", value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub(super) nodes: Option<u64>,
    /// How sure each pruning cut must be; 100 is no pruning [default: suits the job]
    #[arg(long, env = "OUTFLANK_CONFIDENCE", value_name = "PERCENT")]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=100))]
    pub(super) confidence: Option<u8>,
}

impl LimitArgs {
    /// The limits given, which may be none.
    pub(super) fn limits(&self) -> Limits {
        Limits {
            depth: self.depth,
            time: self.time,
            nodes: self.nodes,
            confidence: self.confidence,
            ..Limits::default()
        }
    }
}

pub(super) fn parse_seconds(text: &str) -> Result<Duration, String> {
    match text.trim().parse::<f64>() {
        Ok(seconds) if seconds > 0.0 && seconds <= MAX_SECONDS => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("expected a positive number of seconds, such as 0.5".to_owned()),
    }
}

pub(super) fn parse_tier(name: &str) -> Result<Tier, String> {
    Tier::named(name).ok_or_else(|| {
        let present: Vec<String> = Tier::available().map(|tier| tier.to_string()).collect();
        format!("this CPU has only {}", present.join(", "))
    })
}
