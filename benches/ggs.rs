//! Synchro matches against another program's GGS client, on mock servers with lag and dropped connections.
//!
//! `cargo bench --bench ggs -- MATCHES SERVERS 'COMMAND'` shares the matches among that many servers on the loopback
//! address. In the command, `{host}`, `{port}`, `{login}` and `{password}` are filled in. Every second server charges the
//! lag to the clocks. The run fails if Outflank makes an illegal move, runs out of time, or fails to save a game.

#[path = "../tests/ggs/mock.rs"]
mod mock;

use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use mock::{Mock, PASSWORD, Settings, Tally};

const OUTFLANK: &str = env!("CARGO_BIN_EXE_outflank");
/// Each way, so a move takes twice this to be answered.
const LAG: Duration = Duration::from_millis(200);
/// A match has about 90 moves, so about one in two is interrupted.
const MOVES_PER_DROP: u32 = 150;
/// The clocks where reported times are trusted, and where the 22 moves of a game are charged nine seconds of lag.
const CLOCKS: [&str; 2] = ["0:02//2:00", "0:14//2:00"];
/// The longest that a server may see no move.
const STALL: Duration = Duration::from_secs(150);

/// A process that ends with its handle.
struct Guest(Child);

impl Drop for Guest {
    fn drop(&mut self) {
        // It may have exited already.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn await_tally(mock: &Mock, wanted: impl Fn(&Tally) -> bool) -> Result<Tally> {
    let (mut moves, mut moved) = (0, Instant::now());
    loop {
        match mock.tally() {
            tally if wanted(&tally) => return Ok(tally),
            tally if tally.moves > moves => (moves, moved) = (tally.moves, Instant::now()),
            tally if moved.elapsed() > STALL => bail!("play has stalled, with these faults: {:?}", tally.faults),
            _ => thread::sleep(LAG),
        }
    }
}

fn play(server: u64, matches: usize, peer: &str) -> Result<Tally> {
    let trusts = server.is_multiple_of(2);
    let drops = Some(("outflank".to_owned(), MOVES_PER_DROP));
    let mock = Mock::start(Settings { lag: LAG, trusts, drops, agreeable: Some("peer".to_owned()), seed: server });
    let (host, port, folder) = (mock.address.ip().to_string(), mock.address.port().to_string(), tempfile::tempdir()?);
    let fields = [("{host}", &*host), ("{port}", &port), ("{login}", "peer"), ("{password}", PASSWORD)];
    ensure!(fields.iter().all(|(field, _)| peer.contains(field)), "the command must have all four fields");
    let peer = fields.iter().fold(peer.to_owned(), |command, (field, value)| command.replace(field, value));
    let words = shlex::split(&peer).context("the command has an open quote")?;
    let mut command = Command::new(&words[0]);
    let _peer =
        Guest(command.args(&words[1..]).current_dir(&folder).stdin(Stdio::piped()).stdout(Stdio::null()).spawn()?);
    await_tally(&mock, |tally| !tally.open.is_empty())?;

    let (clock, mut command) = (CLOCKS[usize::from(!trusts)], Command::new(OUTFLANK));
    let line =
        format!("ggs --server {} --login outflank --challenge s8r20 --opponent peer --clock {clock}", mock.address);
    command.args(line.split(' ')).args(["--matches", &matches.to_string(), "--threads", "1", "--data", "."]);
    command.current_dir(&folder).env("OUTFLANK_GGS_PASSWORD", PASSWORD).stdout(Stdio::null()).stderr(Stdio::null());
    let _outflank = Guest(command.spawn()?);
    let tally = await_tally(&mock, |tally| tally.results.len() == matches)?;
    let saved = || std::fs::read_to_string(folder.path().join("ggs.ggf")).map_or(0, |games| games.lines().count());
    await_tally(&mock, |_| saved() == 2 * matches).context("the games were not all saved once")?;
    Ok(tally)
}

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let [matches, servers, peer] = &arguments[..] else {
        eprintln!("skipped: give the number of matches, the number of servers and the peer's command");
        return Ok(());
    };
    let (matches, servers): (usize, usize) = (matches.parse()?, servers.parse()?);
    let tallies = thread::scope(|scope| {
        let start = |server: usize| scope.spawn(move || play(server as u64, (matches + server) / servers, peer));
        let threads: Vec<_> = (0..servers).map(start).collect();
        threads.into_iter().map(|thread| thread.join().expect("the mock has failed")).collect::<Result<Vec<_>>>()
    })?;
    let leads: Vec<f64> = tallies.iter().flat_map(|tally| &tally.results).map(|&(_, lead)| lead).collect();
    let [won, lost] = [1.0, -1.0].map(|sign| leads.iter().filter(|&&lead| lead * sign > 0.0).count());
    let (drops, resumed) = tallies.iter().fold((0, 0), |sum, tally| (sum.0 + tally.drops, sum.1 + tally.resumed));
    let closest = tallies.iter().map(|tally| tally.closest["outflank"]).fold(f64::MAX, f64::min);
    println!("{} matches, {won} won and {lost} lost; {drops} connections dropped, {resumed} resumptions", leads.len());
    println!("the least time left after a move was {closest:.2} s");
    let faults: Vec<_> = tallies.iter().flat_map(|tally| &tally.faults).collect();
    faults.iter().for_each(|(player, fault)| println!("{player}: {fault}"));
    ensure!(faults.iter().all(|(player, _)| player != "outflank"), "Outflank was at fault");
    Ok(())
}
