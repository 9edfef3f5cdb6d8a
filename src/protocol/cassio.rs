//! Cassio's engine protocol. It keeps no game: each request brings its own position.

use anyhow::{Result, bail, ensure};

use super::wire::Replies;
use super::{Dialect, Ending, NAME, Urgency, VERSION, words};
use crate::board::{Color, Position, Score};
use crate::engine::session::{Event, Finding, Session};
use crate::search::{Bound, Limits};

pub(super) const PREFIX: &str = "ENGINE-PROTOCOL";
const READY: &str = "ready.";

pub(super) struct Cassio;

/// The command and its arguments, if the line has the prefix.
fn parse(line: &str) -> Option<(&str, &str)> {
    let (prefix, rest) = words::split(line);
    prefix.eq_ignore_ascii_case(PREFIX).then(|| words::split(rest))
}

impl Dialect for Cassio {
    fn urgency(&self, line: &str, queued: bool) -> Urgency {
        match parse(line) {
            None if line.trim().is_empty() => Urgency::AtOnce,
            Some(("get-search-infos", _)) => Urgency::AtOnce,
            // Cassio itself has one request open at a time, so a queue is a script's.
            Some(("stop", _)) if !queued => Urgency::Ends(Ending::Abandon),
            Some(("stop" | "quit", _)) => Urgency::EndsSoon(Ending::Abandon),
            _ => Urgency::InTurn,
        }
    }

    fn command(&mut self, line: &str, session: &mut Session, out: &mut Replies) {
        match parse(line) {
            None if line.trim().is_empty() => out.line(if session.is_busy() { "ok." } else { READY }),
            None => self.refuse(&format!("a command starts with {PREFIX}"), session, out),
            Some((name, arguments)) => {
                if let Err(error) = execute(name, arguments, session, out) {
                    self.refuse(&format!("{}: {error}", words::excerpt(name)), session, out);
                }
            }
        }
    }

    /// The protocol has no refusal, and a client waits for `ready.` whatever it sent.
    fn refuse(&mut self, reason: &str, _: &mut Session, out: &mut Replies) {
        out.line(format_args!("ERROR: {reason}\n{READY}"));
    }

    fn event(&mut self, event: Event, _: &mut Session, out: &mut Replies) {
        if let Event::Done { finding, .. } = event {
            out.line(format_args!("{}\n{READY}", result(&finding)));
        }
    }
}

fn execute(name: &str, arguments: &str, session: &mut Session, out: &mut Replies) -> Result<()> {
    match name {
        "get-version" => out.line(format_args!("version: {NAME} {VERSION}\n{READY}")),
        "init" | "new-position" | "stop" => out.line(READY),
        "empty-hash" => session.forget(),
        // Only what the engine has proved itself may enter its table, or an exact score could be wrong.
        "feed-hash" => _ = words::split(arguments).0.parse::<Position>()?,
        "get-search-infos" => match session.effort() {
            Some((nodes, age)) => out.line(format_args!("node {nodes}, time {:.3}", age.as_secs_f64())),
            None => out.line(READY),
        },
        "midgame-search" => {
            let [position, alpha, beta, depth, precision] = words::exactly(arguments)?;
            let limits = Limits::depth(words::whole::<u8>(depth)?.max(1).into());
            session.search(position.parse()?, narrowed(limits, alpha, beta, precision)?);
        }
        "endgame-search" => {
            let [position, alpha, beta, precision] = words::exactly(arguments)?;
            session.search(position.parse()?, narrowed(Limits::solve(), alpha, beta, precision)?);
        }
        "quit" => {
            out.line("bye bye.");
            out.close();
        }
        _ => bail!("unknown command"),
    }
    Ok(())
}

fn narrowed(limits: Limits, alpha: &str, beta: &str, precision: &str) -> Result<Limits> {
    let (alpha, beta, precision) = (words::decimal(alpha)?, words::decimal(beta)?, words::whole::<u8>(precision)?);
    ensure!(alpha < beta, "alpha must be below beta");
    ensure!(precision <= 100, "the precision is a percentage");
    // A window too narrow for a score to tell its ends apart is widened by one step.
    let alpha = Score::from_f64(alpha).min(Score::MAX - Score(1));
    let window = (alpha, Score::from_f64(beta).max(alpha + Score(1)));
    Ok(Limits { window: (window != (Score::MIN, Score::MAX)).then_some(window), confidence: Some(precision), ..limits })
}

fn result(finding: &Finding) -> String {
    let (line, mover) = (finding.report.best(), finding.position.side_to_move());
    let (low, high) = match line.bound {
        Bound::Equal => (line.score, line.score),
        Bound::AtLeast => (line.score, Score::MAX),
        Bound::AtMost => (Score::MIN, line.score),
    };
    let side = if mover == Color::Black { 'B' } else { 'W' };
    let moves = if line.pv.is_empty() { &[finding.best_move()][..] } else { &line.pv };
    format!(
        "{}, move {}, depth {}, @{}%, {side}{low:.2} <= v <= {side}{high:.2}, {}, node {}, time {:.3}",
        finding.position.to_string().replace(' ', ""),
        words::alternating(moves, mover, Color::Black)[0],
        line.depth,
        line.confidence,
        words::alternating(moves, mover, Color::Black).concat(),
        finding.report.nodes,
        finding.report.elapsed.as_secs_f64(),
    )
}
