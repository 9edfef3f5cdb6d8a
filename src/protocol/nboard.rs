//! NBoard, versions 1 and 2.
//!
//! The client tags each reply with the last `pong`, so `ping` ends the searches before it and is answered after them.

use anyhow::Result;

use super::wire::Replies;
use super::{Dialect, Ending, NAME, Urgency, words};
use crate::board::{Color, Score};
use crate::engine::session::{Event, Finding, Session, Task};
use crate::records::{ggf, printable};
use crate::search::Line;

#[derive(Default)]
pub(super) struct NBoard {
    /// The hints last printed for the search under way.
    shown: Vec<Line>,
}

impl Dialect for NBoard {
    fn urgency(&self, line: &str, _: bool) -> Urgency {
        match words::split(line).0 {
            "ping" => Urgency::Ends(Ending::Answer),
            "quit" => Urgency::EndsSoon(Ending::Answer),
            _ => Urgency::InTurn,
        }
    }

    fn command(&mut self, line: &str, session: &mut Session, out: &mut Replies) {
        match execute(line, session, out) {
            Ok(()) if session.task() == Some(Task::Learn) => out.line("status Learning"),
            Ok(()) if session.is_busy() => out.line("status Thinking"),
            Ok(()) => {}
            Err(error) => self.refuse(&format!("{}: {error}", words::excerpt(line)), session, out),
        }
    }

    /// The protocol has no refusal, but the client shows a status.
    fn refuse(&mut self, reason: &str, _: &mut Session, out: &mut Replies) {
        out.line(format_args!("status Error: {reason}"));
    }

    fn event(&mut self, event: Event, _: &mut Session, out: &mut Replies) {
        match event {
            Event::Progress(finding) => self.hints(&finding, out),
            // Unlike every other score, these are drawn as they come, on a graph that shows Black's lead.
            Event::Scored { plies, for_black } => out.line(format_args!("analysis {plies} {}", discs(for_black))),
            Event::Done { finding, .. } => {
                self.hints(&finding, out);
                self.shown.clear();
                let (report, seconds) = (&finding.report, finding.report.elapsed.as_secs_f64());
                if finding.task != Task::Review {
                    out.line(format_args!("nodestats {} {seconds:.3}", report.nodes));
                }
                if finding.task == Task::Choose {
                    let played = words::upper(finding.best_move());
                    out.line(format_args!("=== {played}/{}/{seconds:.3}", discs(report.score())));
                }
                out.line("status");
            }
            Event::Learned(outcome) => {
                out.line(
                    outcome.map_or_else(|reason| format!("status Error: {}", printable(&reason)), |_| "status".into()),
                );
                // The client waits for this, whatever became of the game.
                out.line("learned");
            }
            Event::Warning(_) => {}
        }
    }
}

impl NBoard {
    fn hints(&mut self, finding: &Finding, out: &mut Replies) {
        if finding.task != Task::Hint || self.shown == finding.report.lines() {
            return;
        }
        self.shown = finding.report.lines().to_vec();
        for line in self.shown.iter().filter(|line| !line.pv.is_empty()) {
            let moves = words::alternating(&line.pv, Color::Black, Color::Black).concat();
            let source = if finding.is_booked(line) { "book" } else { "search" };
            out.line(format_args!("{source} {moves} {} 0 {}", discs(line.score), depth(line)));
        }
    }
}

fn execute(line: &str, session: &mut Session, out: &mut Replies) -> Result<()> {
    match words::split(line) {
        ("nboard", _) => out.line(format_args!("set myname {NAME}")),
        ("set", setting) => match words::split(setting) {
            ("depth", plies) => session.strength.set_depth(words::whole(plies)?),
            ("game", text) => session.load(ggf::parse(text)?),
            ("contempt", discs) => _ = words::decimal(discs)?,
            _ => {}
        },
        ("move", text) => {
            let (played, annotation) = ggf::parse_move(text)?;
            session.record_move(played, annotation.time)?;
        }
        ("go", _) => session.choose(),
        ("hint", moves) => session.hint(if moves.is_empty() { 1 } else { words::positive(moves)? }),
        ("analyze", _) => session.review(),
        ("ping", number) => out.line(format_args!("pong {}", words::excerpt(number))),
        ("learn", _) => session.learn(),
        ("quit", _) => out.close(),
        // Version 1 sends a move with nothing in front. Any other line is to be ignored.
        (text, "") if ggf::parse_move(text).is_ok() => execute(&format!("move {text}"), session, out)?,
        _ => {}
    }
    Ok(())
}

fn discs(score: Score) -> String {
    format!("{:.2}", score.as_f64())
}

fn depth(line: &Line) -> String {
    match line.confidence {
        _ if line.is_exact() => "100%".to_owned(),
        _ if line.outcome().is_some() => "100%W".to_owned(),
        percent @ ..100 if line.to_the_end => format!("{percent}%"),
        _ => line.depth.to_string(),
    }
}
