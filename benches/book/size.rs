//! A made-up Edax book of the positions nearest the start, put through the real binary.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use outflank::Board;

const STARTS: usize = 21;

/// Time the import of a large book, and the first answer from it
#[derive(clap::Parser)]
pub struct Args {
    /// Ten million need about 1.5 GB in the temporary folder
    #[arg(default_value_t = 10_000_000)]
    positions: usize,
}

pub fn run(args: &Args) {
    let folder = tempfile::tempdir().unwrap();
    write_edax_book(&folder.path().join("big.dat"), args.positions);
    println!("{:<50} {:>8} {:>8}", format!("{} positions", args.positions), "seconds", "peak MB");
    for arguments in [
        "book import big.dat --out big.book",
        "book check --book big.book",
        "book export --book big.book --out big.dat",
        "book learn f5d6c3d3c4f4f6g5e6d7e3c5 --book big.book",
    ] {
        let (seconds, peak) = measure(outflank(folder.path(), arguments));
        println!("{arguments:<50} {seconds:>8.1} {peak:>8.0}");
    }
    for name in ["big.dat", "big.book"] {
        println!("{name}: {} MB", fs::metadata(folder.path().join(name)).unwrap().len() / 1_000_000);
    }
    println!("\n{:<50} {:>8} {:>8}", "from launch to the first move, in ms", "median", "worst");
    for arguments in ["--book big.book", "", "--no-book --depth 1"] {
        let mut times = [(); STARTS].map(|()| first_answer(outflank(folder.path(), arguments)).as_secs_f64() * 1e3);
        times.sort_by(f64::total_cmp);
        let name = if arguments.is_empty() { "the built-in book" } else { arguments };
        println!("{name:<50} {:>8.1} {:>8.1}", times[STARTS / 2], times[STARTS - 1]);
    }
}

fn outflank(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_outflank"));
    command.current_dir(folder).env("OUTFLANK_DATA", folder).args(arguments.split_whitespace());
    command
}

/// Seconds, and the most resident megabytes, mapped files included. Only Linux tells the second.
fn measure(mut command: Command) -> (f64, f64) {
    let (started, mut child, mut peak) = (Instant::now(), command.stdout(Stdio::null()).spawn().unwrap(), f64::NAN);
    while child.try_wait().unwrap().is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB"));
        peak = kilobytes.map_or(peak, |kilobytes| kilobytes.parse::<f64>().unwrap() / 1024.0);
        std::thread::sleep(Duration::from_millis(5));
    }
    assert!(child.wait().unwrap().success());
    (started.elapsed().as_secs_f64(), peak)
}

fn first_answer(mut command: Command) -> Duration {
    let started = Instant::now();
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.as_ref().unwrap().write_all(b"genmove b\n").unwrap();
    let reply = BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
    let elapsed = started.elapsed();
    assert!(reply.starts_with("= ") && child.wait().unwrap().success());
    elapsed
}

/// Every score is 0, every move to another position is linked, and the order is random, as in Edax's own files.
fn write_edax_book(path: &Path, positions: usize) {
    let layers = layers(positions);
    let mut order: Vec<Board> = layers.concat();
    fastrand::Rng::with_seed(1).shuffle(&mut order);
    let mut file = BufWriter::new(File::create(path).unwrap());
    let mut bytes = b"XADEKOOB\x04\x04\xe8\x07\x01\x01\0\0\0\0".to_vec();
    bytes.extend([4, 24, 2, 1, 0, order.len() as i32].into_iter().flat_map(i32::to_le_bytes));
    for board in order {
        let next = layers.get(61 - board.empties().len()).map_or(&[][..], Vec::as_slice);
        let (mut links, mut leaf) = (Vec::new(), if board.must_pass() { 64 } else { 65 });
        for (square, child) in board.children() {
            match next.binary_search(&child.canonical().0) {
                Ok(_) => links.push(square.index() as u8),
                Err(_) => leaf = square.index() as u8,
            }
        }
        bytes.extend([board.mover().0, board.opponent().0].into_iter().flat_map(u64::to_le_bytes).chain([0; 22]));
        bytes.extend([links.len() as u8, 4]);
        bytes.extend(links.into_iter().chain([leaf]).flat_map(|code| [0, code]));
        file.write_all(&bytes).unwrap();
        bytes.clear();
    }
    file.flush().unwrap();
}

/// The sorted canonical boards after each number of moves, until there are enough.
fn layers(positions: usize) -> Vec<Vec<Board>> {
    let (mut layers, mut missing) = (vec![vec![Board::START]], positions.saturating_sub(1));
    while missing > 0 {
        let children = layers[layers.len() - 1].iter().flat_map(|board| board.children());
        let mut layer: Vec<Board> = children.map(|(_, child)| child.canonical().0).take(2 * missing + 99).collect();
        layer.sort_unstable();
        layer.dedup();
        layer.truncate(missing);
        missing -= layer.len();
        layers.push(layer);
    }
    layers
}
