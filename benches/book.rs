//! The opening book: what a very large one costs, and what one is worth in play.
//!
//! `cargo bench --bench book -- size` and `cargo bench --bench book -- play`. Each has `--help`.

#[path = "book/play.rs"]
mod play;
#[path = "book/size.rs"]
mod size;

use clap::Parser;

#[derive(Parser)]
struct Args {
    /// By default both are run
    #[command(subcommand)]
    part: Option<Part>,
    /// Cargo passes this
    #[arg(long, hide = true, global = true)]
    bench: bool,
}

#[derive(clap::Subcommand)]
enum Part {
    Size(size::Args),
    Play(play::Args),
}

fn main() {
    match Args::parse().part {
        Some(Part::Size(args)) => size::run(&args),
        Some(Part::Play(args)) => play::run(&args),
        None => {
            size::run(&size::Args::parse_from([""]));
            play::run(&play::Args::parse_from([""]));
        }
    }
}
