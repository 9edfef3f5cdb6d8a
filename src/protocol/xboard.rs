//! XBoard, as OthelloTk and WinBoard use it. The engine keeps the game, and answers a move with its own.

use anyhow::{Result, bail, ensure};

use super::wire::Replies;
use super::{Dialect, Ending, NAME, Urgency, VERSION, words};
use crate::board::{Board, Color, Move, Position, TimeControl};
use crate::engine::session::{Event, Finding, Session, Strength, Task};
use crate::records::fen;

/// A chess board expects White to move first, so the colours of the start are swapped. The first moves are the same.
const START: Position = Position::new(Board::START, Color::White);
const START_FEN: &str = "8/8/8/3Pp3/3pP3/8/8/8 w - - 0 1";
const FEATURES: &str = "setboard=1 usermove=1 playother=1 ping=1 analyze=1 smp=1 memory=1 draw=0 sigint=0 sigterm=0 \
                        colors=0 variants=\"reversi\"";
/// Commands that need neither an action nor a reply.
const NOTICES: [&str; 12] =
    ["xboard", "accepted", "rejected", "random", "computer", "name", "rating", "ics", "draw", "white", "black", ""];

#[derive(Default)]
pub(super) struct XBoard {
    /// The side that the engine plays. OthelloTk never sends `new` or `force`, so at first it is neither.
    side: Option<Color>,
    analysing: bool,
    posts: bool,
    /// The depth of the last thinking line.
    depth: u32,
    /// The limits of the flags, which `new` brings back in place of `sd`.
    strength: Option<Strength>,
}

impl Dialect for XBoard {
    fn greet(&mut self, session: &mut Session, _: &mut Replies) {
        session.new_game(START);
        self.strength = Some(session.strength.clone());
    }

    fn urgency(&self, line: &str, _: bool) -> Urgency {
        match words::split(line).0 {
            "?" => Urgency::Ends(Ending::Answer),
            "quit" => Urgency::EndsSoon(Ending::Answer),
            "force" | "new" | "result" => Urgency::EndsSoon(Ending::Abandon),
            _ => Urgency::InTurn,
        }
    }

    fn command(&mut self, line: &str, session: &mut Session, out: &mut Replies) {
        let (name, arguments) = words::split(line);
        if let Err(error) = self.execute(name, arguments, session, out) {
            out.line(format_args!("Error ({error}): {}", words::excerpt(line)));
        }
        if self.analysing && !session.is_busy() && !matches!(name, "." | "ping") {
            session.analyse();
        }
    }

    fn refuse(&mut self, reason: &str, _: &mut Session, out: &mut Replies) {
        out.line(format_args!("Error ({reason}): unread"));
    }

    fn event(&mut self, event: Event, session: &mut Session, out: &mut Replies) {
        match event {
            Event::Progress(finding) if self.analysing || (self.posts && finding.task == Task::Play) => {
                self.depth = finding.report.best().depth;
                out.line(thinking(&finding));
            }
            Event::Done { finding, .. } if finding.task == Task::Play => {
                if self.posts && finding.is_booked(finding.report.best()) {
                    out.line(thinking(&finding));
                }
                out.line(format_args!("move {}", spell(finding.best_move())));
                announce_result(session, out);
            }
            Event::Done { finding, .. } if finding.task == Task::Hint => {
                out.line(format_args!("Hint: {}", spell(finding.best_move())));
                if self.analysing {
                    session.analyse();
                }
            }
            _ => {}
        }
    }
}

impl XBoard {
    fn execute(&mut self, name: &str, arguments: &str, session: &mut Session, out: &mut Replies) -> Result<()> {
        let mover = session.position().side_to_move();
        match name {
            "protover" => out.line(format_args!("feature {FEATURES} myname=\"{NAME} {VERSION}\" done=1")),
            "variant" => {
                ensure!(matches!(arguments, "reversi" | "othello"), "unsupported variant");
                out.line(format_args!("setup (P.....p.....) {START_FEN}"));
            }
            "new" => {
                session.new_game(START);
                self.strength.iter().for_each(|strength| session.strength.clone_from(strength));
                self.side = Some(Color::Black).filter(|_| !self.analysing);
            }
            "setboard" => {
                session.new_game(fen::parse(arguments)?);
                self.side = self.side.map(|_| session.position().side_to_move().other());
            }
            "force" | "result" | "exit" | "analyze" => {
                self.analysing = name == "analyze" || (self.analysing && name == "force");
                self.side = None;
                session.abandon();
            }
            "go" => {
                (self.side, self.analysing) = (Some(mover), false);
                self.respond(session, out);
            }
            "playother" => self.side = Some(mover.other()).filter(|_| !self.analysing),
            "usermove" => self.user_move(arguments, session, out),
            "undo" => ensure!(session.history.undo(1), "no move to take back"),
            "remove" => ensure!(session.history.undo(2), "no move to take back"),
            "hint" if session.history.game().is_over() => {}
            "hint" => session.hint(1),
            "bk" => list_book_moves(session, out)?,
            "." => {
                let (nodes, age) = session.effort().unwrap_or_default();
                let moves = session.position().board().legal_moves().len();
                out.line(format_args!("stat01: {} {nodes} {} 0 {moves}", age.as_millis() / 10, self.depth));
            }
            "ping" => out.line(format_args!("pong {}", words::excerpt(arguments))),
            "post" | "nopost" => self.posts = name == "post",
            "quit" => out.close(),
            "?" => {}
            _ if NOTICES.contains(&name) => {}
            _ if arguments.is_empty() && parse_move(name).is_some() => self.user_move(name, session, out),
            _ => configure(name, arguments, session)?,
        }
        Ok(())
    }

    fn user_move(&self, text: &str, session: &mut Session, out: &mut Replies) {
        let was_over = session.history.game().is_over();
        match parse_move(text).map(|played| session.history.play(played)) {
            Some(Ok(())) if was_over => {}
            Some(Ok(())) => self.respond(session, out),
            _ => out.line(format_args!("Illegal move: {}", words::excerpt(text))),
        }
    }

    /// Moves if it is the engine's turn, or says that the game is over.
    fn respond(&self, session: &mut Session, out: &mut Replies) {
        if self.side == Some(session.position().side_to_move()) && !session.history.game().is_over() {
            session.play();
        } else if !self.analysing {
            announce_result(session, out);
        }
    }
}

/// The commands that set limits, clocks and resources.
fn configure(name: &str, arguments: &str, session: &mut Session) -> Result<()> {
    match name {
        "sd" => session.strength.set_depth(words::whole(arguments)?),
        "st" => session.clocks.set_control(TimeControl::PerMove(words::duration(arguments)?)),
        "level" => {
            let [moves, base, increment] = words::exactly(arguments)?;
            let main = words::duration(base)? * if base.contains(':') { 1 } else { 60 };
            let increment = words::duration(increment)?;
            session.clocks.set_control(match words::whole(moves)? {
                0 => TimeControl::Game { main, increment },
                moves => TimeControl::Sessions { main, moves, increment },
            });
        }
        // `time` is the engine's clock, whichever side it is about to be given.
        "time" => {
            let left = words::reading(words::decimal(arguments)? / 100.0);
            Color::BOTH.into_iter().for_each(|color| session.clocks.set_remaining(color, left));
        }
        "otim" => _ = words::decimal(arguments)?,
        "hard" | "easy" => session.ponders = name == "hard",
        "cores" => {
            let threads = words::positive(arguments)?;
            session.reconfigure(|options| options.threads = threads)?;
        }
        "memory" => {
            let megabytes = words::positive(arguments)?;
            session.reconfigure(|options| options.hash_mb = megabytes)?;
        }
        _ => bail!("unknown command"),
    }
    Ok(())
}

/// OthelloTk drops the first two characters of a move, and knows a pass by the two that are left.
fn spell(played: Move) -> String {
    played.square().map_or("@@@@".to_owned(), |square| format!("P@{square}"))
}

fn parse_move(text: &str) -> Option<Move> {
    text.strip_prefix("P@").or(text.strip_prefix("p@")).unwrap_or(text).parse().ok()
}

fn thinking(finding: &Finding) -> String {
    let (report, line) = (&finding.report, finding.report.best());
    let (score, time) = ((line.score.as_f64() * 100.0).round() as i32, report.elapsed.as_millis() / 10);
    let moves = words::alternating(&line.pv, finding.position.side_to_move(), Color::White).join(" ");
    let remark = if finding.is_booked(line) { " (book)" } else { "" };
    format!("{} {score} {time} {} {moves}{remark}", line.depth, report.nodes)
}

/// Each line starts with a space, and an empty one ends the list.
fn list_book_moves(session: &Session, out: &mut Replies) -> Result<()> {
    let entries = session.book.moves(session.position().board())?;
    if entries.is_empty() {
        out.line(" no book moves");
    }
    entries.iter().for_each(|entry| out.line(format_args!(" {} {}", spell(entry.played), entry.score)));
    out.line("");
    Ok(())
}

fn announce_result(session: &Session, out: &mut Replies) {
    let count = session.position().count();
    match count.winner() {
        _ if !session.history.game().is_over() => {}
        Some(Color::White) => out.line(format_args!("1-0 {{White wins {}-{}}}", count.white, count.black)),
        Some(Color::Black) => out.line(format_args!("0-1 {{Black wins {}-{}}}", count.black, count.white)),
        None => out.line(format_args!("1/2-1/2 {{Draw {}-{}}}", count.white, count.black)),
    }
}
