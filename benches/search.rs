//! The search through the public API: start-up, the midgame on each instruction set, and the solver by size and by
//! threads. `cargo bench --bench search -- solve` runs one group, and `-- --test` runs everything once.

mod common;

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use outflank::{Board, Engine, Limits, Options, Tier};

/// Positions in each measurement.
const POSITIONS: usize = 4;

fn engine(tier: Tier, threads: usize) -> Engine {
    common::engine(tier, threads, Options::default().hash_mb)
}

/// One measurement: a few boards with this many empty squares, each searched from scratch.
struct Case {
    id: BenchmarkId,
    engine: Engine,
    empties: usize,
    limits: Limits,
}

fn measure(criterion: &mut Criterion, name: &str, cases: impl IntoIterator<Item = Case>) {
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    for Case { id, mut engine, empties, limits } in cases {
        let boards = common::self_play(POSITIONS, empties..=empties);
        group.throughput(Throughput::Elements(boards.len() as u64)).bench_function(id, |bencher| {
            bencher.iter(|| {
                for &board in &boards {
                    engine.clear();
                    black_box(engine.search(board, &limits));
                }
            });
        });
    }
}

fn start_up(criterion: &mut Criterion) {
    criterion.bench_function("new engine and depth 1", |bencher| {
        bencher.iter(|| engine(Tier::fastest(), 1).search(Board::START, &Limits::depth(1)));
    });
}

fn midgame(criterion: &mut Criterion) {
    let case = |tier| Case {
        id: BenchmarkId::new("depth 12", tier),
        engine: engine(tier, 1),
        empties: 40,
        limits: Limits::depth(12),
    };
    measure(criterion, "midgame", Tier::available().map(case));
}

fn solve(criterion: &mut Criterion) {
    let case = |(empties, tier, threads)| {
        let id = BenchmarkId::new(format!("{empties} empties"), format!("{tier} x{threads}"));
        Case { id, engine: engine(tier, threads), empties, limits: Limits::solve() }
    };
    let by_tier = [14, 18].into_iter().flat_map(|empties| Tier::available().map(move |tier| (empties, tier, 1)));
    let by_threads = [1, 2].map(|threads| (20, Tier::fastest(), threads));
    measure(criterion, "solve", by_tier.chain(by_threads).map(case));
}

criterion_group!(benches, start_up, midgame, solve);
criterion_main!(benches);
