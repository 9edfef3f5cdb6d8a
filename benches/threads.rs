//! The speed-up from threads: on the cores that this machine has, and for any number under a simulated clock.

mod common;

use std::time::{Duration, Instant};

use clap::Parser;
use outflank::{Board, Goal, Limits, Tier, instruments};

/// Measure the speed-up from threads on self-play positions
#[derive(Parser)]
#[command(after_help = "Example:\n  cargo bench --features instruments --bench threads -- --empties 42 --depth 20")]
struct Args {
    /// Empty squares; positions have this many, or one or two more
    #[arg(long, value_name = "N", default_value_t = 26, value_parser = clap::value_parser!(u8).range(1..=58))]
    empties: u8,
    /// Search to this depth rather than solve
    #[arg(long, value_name = "PLIES")]
    depth: Option<u32>,
    /// Play a move at that depth, which from 12 is a softmax search
    #[arg(long, requires = "depth")]
    play: bool,
    /// How many positions
    #[arg(long, value_name = "N", default_value_t = 18)]
    positions: usize,
    /// Numbers of threads to simulate
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = "2,8,16,32,64")]
    threads: Vec<usize>,
    /// Size of the table
    #[arg(long, value_name = "MB", default_value_t = 512)]
    hash: usize,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

/// The totals over all positions.
#[derive(Default)]
struct Run {
    time: Duration,
    nodes: u64,
    /// Those that are proven.
    scores: Vec<i32>,
}

impl Run {
    fn new(args: &Args, boards: &[Board], threads: usize, now: &dyn Fn() -> Duration) -> Self {
        let (mut engine, mut run) = (common::engine(Tier::fastest(), threads, args.hash), Self::default());
        let mut limits = args.depth.map_or_else(Limits::solve, Limits::depth);
        if args.play {
            limits.goal = Goal::Play;
        }
        for &board in boards {
            engine.clear();
            let (start, report) = (now(), engine.search(board, &limits));
            run.time += now() - start;
            run.nodes += report.nodes;
            run.scores.extend(args.depth.is_none().then(|| report.score().round()));
        }
        run
    }
}

/// Prints a row for one thread, and one for each of the other counts.
fn compare(clock: &str, counts: impl Iterator<Item = usize>, run: impl Fn(usize) -> Run) {
    let alone = run(1);
    let print = |threads: usize, run: &Run| {
        assert_eq!(run.scores, alone.scores, "{threads} threads disagree with one");
        let (seconds, speed_up) = (run.time.as_secs_f64(), alone.time.div_duration_f64(run.time));
        let more = 100.0 * (run.nodes as f64 / alone.nodes as f64 - 1.0);
        println!("{clock:<9} {threads:>7} {seconds:>8.2} {speed_up:>8.2} {:>13} {more:>+9.1}%", run.nodes);
    };
    print(1, &alone);
    counts.for_each(|threads| print(threads, &run(threads)));
}

fn main() {
    let (args, start) = (Args::parse(), Instant::now());
    let boards = common::self_play(args.positions, usize::from(args.empties)..=usize::from(args.empties) + 2);
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    println!("Clock     Threads  Seconds Speed-up         Nodes More nodes");
    let real = args.threads.iter().copied().filter(|&threads| threads <= cores);
    compare("real", real, |threads| Run::new(&args, &boards, threads, &|| start.elapsed()));
    let simulate = |threads| instruments::simulate(|now| Run::new(&args, &boards, threads, now));
    compare("simulated", args.threads.iter().copied(), simulate);
}
