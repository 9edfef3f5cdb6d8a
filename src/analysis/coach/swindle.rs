//! The best try in a lost position: the move after which a person is most likely to go wrong.

use super::note::MISTAKE;
use crate::analysis::difficulty;
use crate::board::{Board, Score, Square};
use crate::engine::Engine;
use crate::search::{Limits, Line};

/// Up to this many empty squares the replies are solved. Before that they are searched to [`DEPTH`].
pub(crate) const SWINDLE_SOLVED: usize = 14;
const DEPTH: u32 = 6;
/// A try that the opponent answers rightly more than four times in five is not worth a remark.
const TRAP: f64 = 0.2;

#[derive(Clone, Debug, serde::Serialize)]
pub(crate) struct Swindle {
    #[serde(rename = "move")]
    pub(crate) square: Square,
    /// The opponent's replies that keep the win.
    pub(crate) replies: Vec<Square>,
    /// How likely a person is to play none of them.
    pub(crate) difficulty: f64,
    /// Whether those replies are proven to be the ones.
    pub(crate) exact: bool,
    pub(crate) text: String,
}

impl Swindle {
    pub(crate) fn is_a_trap(&self) -> bool {
        self.difficulty >= TRAP
    }
}

/// Whether a position with this score is lost. An estimate must be clear of the noise.
pub(crate) fn is_lost(score: Score, exact: bool) -> bool {
    if exact { score < Score::ZERO } else { score <= -MISTAKE }
}

/// The move that sets the opponent the hardest task, in a position that is lost, by proof if `proven`. Among equally hard
/// ones it is the best. There is none without a choice of moves that leave the opponent one.
pub(crate) fn swindle(engine: &mut Engine, board: Board, proven: bool) -> Option<Swindle> {
    let exact = board.empties().len() <= SWINDLE_SOLVED;
    let limits = if exact { Limits::solve() } else { Limits::depth(DEPTH) }.with_multipv(usize::MAX);
    let open = board.children().filter(|(_, after)| board.legal_moves().len() > 1 && !after.legal_moves().is_empty());
    let tasks = open.map(|(square, after)| {
        let report = engine.search(after, &limits);
        // A shallow search may not see the win at all. The task is then to find its best move.
        let wins = |line: &&Line| line.score > Score::ZERO || line.score == report.score();
        let replies: Vec<Square> = report.lines().iter().filter(wins).filter_map(|it| it.first()?.square()).collect();
        (difficulty::of_finding(engine, after, &replies), -report.score(), square, replies, after.legal_moves().len())
    });
    let (difficulty, _, square, replies, choices) = tasks.max_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)))?;
    let (lost, keep) = (if proven { "is" } else { "looks" }, if exact { "keep" } else { "seem to keep" });
    let task = match &replies[..] {
        _ if replies.len() == choices => format!("though your opponent would {keep} the win with any reply"),
        [only] => format!("where your opponent would {keep} the win only with {only}, of {choices} replies"),
        _ => format!("where {} of your opponent's {choices} replies {keep} the win", replies.len()),
    };
    let text = format!("The position {lost} lost anyway. The hardest test is {square}, {task}.");
    Some(Swindle { square, replies, difficulty, exact, text })
}
