//! A game with what its file says about it.

use std::cmp::Ordering;
use std::time::Duration;

use super::RecordError;
use crate::board::{
    ByColor, Color, Count, Discs, Game, Move, ParseError, Position, Score, Termination, TimeControl, Tree,
};

/// One game, or one position as a game with no moves.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Record {
    /// The moves, which are all legal.
    pub game: Game,
    /// Who played it, where and when.
    pub details: Details,
    /// The game as the main line among its variations and comments, if it has any and they were asked for.
    pub(crate) tree: Option<Box<Tree>>,
    /// One for each ply, passes included. It may stop short of the last.
    pub(crate) annotations: Vec<Annotation>,
    /// The known scores of an OBF line, in its order.
    pub(crate) answers: Vec<Answer>,
}

/// The heading of a game. Its text is as the file had it, control characters and all.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Details {
    /// Black's name.
    pub black: Option<String>,
    /// White's name.
    pub white: Option<String>,
    pub(crate) black_rating: Option<String>,
    pub(crate) white_rating: Option<String>,
    /// The tournament.
    pub event: Option<String>,
    /// The place or the server.
    pub site: Option<String>,
    /// The date, in any form.
    pub date: Option<String>,
    pub(crate) comment: Option<String>,
    pub(crate) time_control: Option<TimeControl>,
    /// Time to finish in after the clock has run out. A player who needs it can no longer win.
    pub(crate) grace: Duration,
    /// Each side's time control and grace, in place of the two above, when they differ.
    pub(crate) unequal_clocks: Option<ByColor<(Option<TimeControl>, Duration)>>,
    /// The type of a GGS match, such as `s8r20`, unless it is plain Othello.
    pub(crate) match_type: Option<String>,
    pub(crate) komi: Komi,
    /// Whether the first eight moves were dealt rather than chosen.
    pub xot: bool,
    /// The result that the file claims. [`Record::verdict`] is the one to trust.
    pub(crate) stated: Option<Verdict>,
}

/// The discs that Black gives White on GGS, and how they were agreed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Komi {
    pub(crate) discs: Option<f64>,
    /// The first move that each side offered, with the score that it bid.
    pub(crate) bids: ByColor<Option<(Move, Annotation)>>,
}

/// What the player thought of a move, and how long it took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Annotation {
    pub(crate) score: Option<Score>,
    pub(crate) time: Option<Duration>,
}

/// The exact score of a move, or of the position when there is no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Answer {
    pub(crate) played: Option<Move>,
    pub(crate) score: Discs,
}

/// Who won, by how much and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub(crate) struct Verdict {
    /// `None` for a draw.
    pub(crate) winner: Option<Color>,
    /// The winner's lead in discs, if it is known.
    pub(crate) margin: Option<Discs>,
    pub(crate) ending: Termination,
}

impl Verdict {
    /// The verdict in which Black leads by `lead` discs.
    pub(crate) fn from_lead(lead: Discs, ending: Termination) -> Self {
        let winner = (lead != 0).then_some(if lead > 0 { Color::Black } else { Color::White });
        Self { winner, margin: Some(lead.clamp(-64, 64).abs()), ending }
    }

    /// Black's lead in discs, if it is known.
    pub(crate) fn lead(self) -> Option<Discs> {
        self.margin.map(|margin| if self.winner == Some(Color::White) { -margin } else { margin })
    }

    /// The 64 discs shared out by the lead, if it is known. An odd disc goes to the winner.
    pub(super) fn count(self) -> Option<Count> {
        let black = self.lead().map(|lead| (32 + (lead + lead.signum()) / 2).clamp(0, 64) as u8)?;
        Some(Count { black, white: 64 - black })
    }
}

impl Details {
    /// The texts, in the order in which each format lists its names for them.
    pub(super) fn texts(&mut self) -> [&mut Option<String>; 8] {
        let Self { event, site, date, black, white, black_rating, white_rating, comment, .. } = self;
        [event, site, date, black, white, black_rating, white_rating, comment]
    }

    /// Keeps `value` if `name` is among a format's `names` for the texts, and says whether it was.
    pub(super) fn set_text(&mut self, names: [&str; 8], name: &str, value: &str) -> bool {
        names.iter().position(|&it| it == name).map(|index| *self.texts()[index] = known(value)).is_some()
    }

    /// A side's time control and grace.
    pub(crate) fn clock(&self, side: Color) -> (Option<TimeControl>, Duration) {
        self.unequal_clocks.map_or((self.time_control, self.grace), |clocks| clocks[side])
    }

    pub(crate) fn set_clocks(&mut self, clocks: ByColor<(Option<TimeControl>, Duration)>) {
        self.unequal_clocks = (clocks.black != clocks.white).then_some(clocks);
        (self.time_control, self.grace) = if clocks.black == clocks.white { clocks.black } else { Default::default() };
    }

    pub(crate) fn player(&self, side: Color) -> Option<&str> {
        if side == Color::Black { self.black.as_deref() } else { self.white.as_deref() }
    }

    /// The event, the site and the day, for a reader.
    pub(crate) fn occasion(&self) -> Option<String> {
        let day = self.day();
        let parts: Vec<&str> = [&self.event, &self.site, &day].into_iter().flatten().map(String::as_str).collect();
        (!parts.is_empty()).then(|| parts.join(", "))
    }

    /// The date without the time that GGS adds to it or the parts that PGN marks as unknown, and with dashes.
    pub(crate) fn day(&self) -> Option<String> {
        let date = self.date.as_deref()?;
        let day = date.split('_').next()?.trim_end_matches(['?', '.']);
        let is_dotted = day.split('.').next()?.len() == 4 && day.chars().all(|it| it.is_ascii_digit() || it == '.');
        Some(if is_dotted { day.replace('.', "-") } else { date.to_owned() })
    }

    /// The first run of exactly four digits in the date, or the start of a date written as eight.
    pub(crate) fn year(&self) -> Option<u16> {
        let mut runs = self.date.as_deref()?.split(|symbol: char| !symbol.is_ascii_digit());
        runs.find(|run| matches!(run.len(), 4 | 8))?[..4].parse().ok()
    }
}

impl Record {
    /// Plays a move that the file gives to `color`. A forced pass before it may be left out, and a pass after the end
    /// of the game is ignored.
    pub(crate) fn play(&mut self, color: Color, played: Move, annotation: Annotation) -> Result<(), RecordError> {
        if !self.game.is_over() && self.game.position().side_to_move() != color && !self.game.pass_if_forced() {
            return Err(RecordError::WrongTurn { number: self.game.squares().count() + 1, played, color });
        }
        if played == Move::Pass && self.game.is_over() {
            return Ok(());
        }
        self.game.play(played).map_err(|cause| illegal(&self.game, played, cause))?;
        if annotation != Annotation::default() {
            self.annotations.resize(self.game.plies().len() - 1, Annotation::default());
            self.annotations.push(annotation);
        }
        Ok(())
    }

    /// The result on the board, unless the game is unfinished or was forfeited: then the one that the file states.
    pub(crate) fn verdict(&self) -> Option<Verdict> {
        let forfeit = self.details.stated.filter(|stated| stated.ending != Termination::Finished);
        let on_board = || self.game.result().map(|count| Verdict::from_lead(count.difference(), Termination::Finished));
        forfeit.or_else(on_board).or(self.details.stated)
    }

    /// The discs that each side ended with, by the board or else by the file, if that is known.
    pub fn result(&self) -> Option<Count> {
        self.verdict()?.count()
    }

    /// The side that won, on the board or by resignation or time, if one is known to have.
    pub fn winner(&self) -> Option<Color> {
        self.verdict()?.winner
    }

    /// Black's lead less the komi, if it is known.
    pub(crate) fn net_lead(&self) -> Option<f64> {
        Some(f64::from(self.verdict()?.lead()?) - self.details.komi.discs.unwrap_or_default())
    }

    /// Whether Black won, drew or lost, with any komi counted.
    pub(crate) fn outcome(&self) -> Option<Ordering> {
        let by_winner = self.verdict()?.winner.map_or(0, |winner| winner.signed(1)).cmp(&0);
        self.details.komi.discs.and(self.net_lead()).map_or(Some(by_winner), |lead| lead.partial_cmp(&0.0))
    }
}

impl From<Game> for Record {
    fn from(game: Game) -> Self {
        Self { game, ..Self::default() }
    }
}

impl From<Position> for Record {
    fn from(position: Position) -> Self {
        Game::from_position(position).into()
    }
}

/// Plays a move whose colour the file does not give.
pub(super) fn play_next(game: &mut Game, played: Move) -> Result<(), RecordError> {
    game.record(played).map_err(|cause| illegal(game, played, cause))
}

fn illegal(game: &Game, played: Move, cause: crate::board::IllegalMove) -> RecordError {
    ParseError::Illegal { number: game.squares().count() + 1, played, cause }.into()
}

/// The text of a tag, unless it is empty or stands for "unknown".
pub(super) fn known(value: &str) -> Option<String> {
    let value = value.trim();
    (!value.chars().all(|symbol| symbol == '?') && value != "????.??.??").then(|| value.to_owned())
}
