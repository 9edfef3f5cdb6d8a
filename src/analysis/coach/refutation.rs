//! The reasons that show only as a mistake is punished: what its refutation wins, and the best line would not.

use super::measures::safe_moves;
use super::note::{Kind, Note, notes};
use crate::board::{Bitboard, Board, Move, Square};
use crate::engine::Engine;
use crate::search::Limits;

/// The plies of a line that a person can follow, and that a search is fairly sure of. It is even, so the line ends with
/// its player to move.
const HORIZON: usize = 10;
/// The depth that carries on a line which stops short of the horizon.
const DEPTH: u32 = 6;
/// A proven line with up to this many empty squares left is carried on to the end.
const SOLVED: usize = 20;
/// With this many empty squares or fewer, every move is near a corner and none is called safe or unsafe.
const LAST_MOVES: usize = 6;
/// Differences worth a remark: in the lead in stable discs on one edge, in the lead in safe moves, and in the lead
/// in moves of any kind.
const EDGE_GAP: i32 = 3;
const TEMPO_GAP: i32 = 3;
const MOBILITY_GAP: i32 = 2;
const EDGES: [(&str, Bitboard); 4] = [
    ("top", Bitboard(0xff)),
    ("bottom", Bitboard(0xff << 56)),
    ("left", Bitboard(0x0101_0101_0101_0101)),
    ("right", Bitboard(0x8080_8080_8080_8080)),
];

/// Makes a legal line from `board` as long as the coach needs: to the end if it is `exact`, and else to the horizon.
pub(crate) fn complete(engine: &mut Engine, board: Board, line: &mut Vec<Move>, exact: bool) {
    loop {
        let end = line.iter().fold(board, |board, &played| board.play(played).unwrap_or(board));
        let solves = exact && end.empties().len() <= SOLVED;
        if end.is_over() || line.len() >= HORIZON && !solves {
            return line.truncate(if exact { line.len() } else { HORIZON });
        }
        line.extend(&engine.search(end, &if solves { Limits::solve() } else { Limits::depth(DEPTH) }).best().pv);
    }
}

/// One of the two players: the one who made the mistake, who has the even plies, or the other.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Player = 0,
    Opponent = 1,
}

/// A line, played out.
struct Course {
    /// Each move, with the board that its player saw.
    plies: Vec<(Board, Move)>,
    /// The last board, as [`Side::Player`] sees it.
    end: Board,
}

impl Course {
    fn new(mut board: Board, line: &[Move]) -> Self {
        let mut play =
            |&played: &Move| board.play(played).ok().map(|after| (std::mem::replace(&mut board, after), played));
        let plies: Vec<(Board, Move)> = line.iter().map_while(&mut play).collect();
        Self { end: if plies.len().is_multiple_of(2) { board } else { board.swapped() }, plies }
    }

    fn turns(&self, side: Side) -> impl Iterator<Item = (Board, Move)> {
        self.plies.iter().copied().skip(side as usize).step_by(2)
    }

    fn corners(&self, side: Side) -> Bitboard {
        self.turns(side).filter_map(|(_, played)| played.square()).collect::<Bitboard>() & Bitboard::CORNERS
    }

    fn corner_lead(&self) -> i32 {
        lead((self.corners(Side::Player).len(), self.corners(Side::Opponent).len()))
    }

    fn passes(&self, side: Side) -> usize {
        self.turns(side).filter(|&(_, played)| played == Move::Pass).count()
    }

    /// The first move within the horizon that `side` has to make with no safe one to choose.
    fn forced(&self, side: Side) -> Option<Square> {
        let turns = self.turns(side).take(HORIZON / 2).skip(usize::from(side == Side::Player));
        let mut unsafe_turns = turns.filter(|&(board, _)| board.empties().len() > LAST_MOVES && safe_moves(board) == 0);
        unsafe_turns.find_map(|(_, played)| played.square())
    }

    /// Each side's stable discs on an edge at the end.
    fn holdings(&self, edge: Bitboard) -> (usize, usize) {
        ((self.end.stable_discs() & edge).len(), (self.end.swapped().stable_discs() & edge).len())
    }

    /// Each side's safe moves at the end, if it makes sense to count them.
    fn safe_moves(&self) -> Option<(usize, usize)> {
        (self.end.empties().len() > LAST_MOVES && !self.end.is_over())
            .then(|| (safe_moves(self.end), safe_moves(self.end.swapped())))
    }

    fn last_mover(&self) -> Option<Side> {
        self.end.is_over().then_some(if self.plies.len().is_multiple_of(2) { Side::Opponent } else { Side::Player })
    }

    /// The discs that the first move wins, and that are the player's when the game is over.
    fn lasting(&self) -> Option<usize> {
        let &(board, played) = self.plies.first().filter(|_| self.end.is_over())?;
        let square = played.square()?;
        Some((board.flips(square).with(square) & self.end.mover()).len())
    }
}

fn lead((own, other): (usize, usize)) -> i32 {
    own as i32 - other as i32
}

/// A mistake's line beside the best one. Neither is empty.
pub(super) struct Courses {
    played: Course,
    best: Course,
}

impl Courses {
    pub(super) fn new(board: Board, played: &[Move], best: &[Move]) -> Self {
        Self { played: Course::new(board, played), best: Course::new(board, best) }
    }

    /// What the refutation wins, the gravest first.
    pub(super) fn gains(&self) -> Vec<Note> {
        notes([
            (Kind::CornerLost, self.corner_lost()),
            (Kind::LastSafeMove, self.last_safe_move()),
            (Kind::Tempo, self.pass().or_else(|| self.tempo())),
            (Kind::LastMove, self.last_move()),
            (Kind::EdgeLost, self.edge_lost()),
        ])
    }

    /// How it works, for a mistake of which there is nothing more general to say.
    pub(super) fn tactics(&self) -> Vec<Note> {
        notes([
            (Kind::KeySquare, self.key_square()),
            (Kind::ReplyOpened, self.reply_opened()),
            (Kind::Mobility, self.mobility()),
            (Kind::LoudMove, self.loud_move()),
            (Kind::LastingDiscs, self.lasting_discs()),
        ])
    }

    fn moves(&self) -> (Move, Move) {
        (self.played.plies[0].1, self.best.plies[0].1)
    }

    fn corner_lost(&self) -> Option<String> {
        let (Self { played, best }, (_, better)) = (self, self.moves());
        let given = (played.corners(Side::Opponent) & !best.corners(Side::Opponent)).next().map(|corner| {
            format!("The refutation wins your opponent the corner {corner}, which the line with {better} does not.")
        });
        let missed = (best.corners(Side::Player) & !played.corners(Side::Player)).next().map(|corner| {
            format!("The line with {better} wins you the corner {corner}, which the refutation keeps from you.")
        });
        given.or(missed).filter(|_| played.corner_lead() < best.corner_lead())
    }

    fn last_safe_move(&self) -> Option<String> {
        let (_, better) = self.moves();
        let forced = |side: Side| (self.played.forced(side), self.best.forced(side));
        match (forced(Side::Player), forced(Side::Opponent)) {
            ((Some(square), None), _) => Some(format!(
                "In the refutation you run out of safe moves, and have to play {square}. In the line with {better} \
                 you do not."
            )),
            (_, (None, Some(square))) => Some(format!(
                "In the line with {better} your opponent runs out of safe moves, and has to play {square}. In the \
                 refutation they do not."
            )),
            _ => None,
        }
    }

    fn pass(&self) -> Option<String> {
        let (_, better) = self.moves();
        let passes = |side: Side| (self.played.passes(side), self.best.passes(side));
        match (passes(Side::Player), passes(Side::Opponent)) {
            (own @ (1.., 0), other) if lead(own) > lead(other) => Some(format!(
                "In the refutation you have to pass, so your opponent moves twice running. In the line with {better} \
                 you never do."
            )),
            (own, other @ (0, 1..)) if lead(own) > lead(other) => Some(format!(
                "In the line with {better} your opponent has to pass, so you move twice running. In the refutation \
                 they never do."
            )),
            _ => None,
        }
    }

    fn tempo(&self) -> Option<String> {
        let (played, best, (_, better)) = (self.played.safe_moves()?, self.best.safe_moves()?, self.moves());
        (lead(played) + TEMPO_GAP <= lead(best)).then(|| {
            format!(
                "The refutation wins tempo: it ends with safe moves at {} for you and {} for your opponent, against \
                 {} and {} in the line with {better}.",
                played.0, played.1, best.0, best.1
            )
        })
    }

    fn last_move(&self) -> Option<String> {
        let (_, better) = self.moves();
        (self.played.last_mover()? == Side::Opponent && self.best.last_mover()? == Side::Player)
            .then(|| format!("The refutation wins parity: your opponent plays last. In the line with {better} you do."))
    }

    fn edge_lost(&self) -> Option<String> {
        let gap = |edge: Bitboard| lead(self.best.holdings(edge)) - lead(self.played.holdings(edge));
        let (name, edge) = EDGES.into_iter().max_by_key(|&(_, edge)| gap(edge))?;
        let (played, best, (_, better)) = (self.played.holdings(edge), self.best.holdings(edge), self.moves());
        (gap(edge) >= EDGE_GAP && gap(Bitboard::EDGES) > 0).then(|| {
            format!(
                "The refutation costs you on the {name} edge: it ends with stable discs there at {} for you and {} \
                 for your opponent, against {} and {} in the line with {better}.",
                played.0, played.1, best.0, best.1
            )
        })
    }

    fn key_square(&self) -> Option<String> {
        let ((played, better), &(_, reply)) = (self.moves(), self.played.plies.get(1)?);
        (reply == better).then(|| format!("Both sides want {better}, and {played} lets your opponent get there first."))
    }

    fn reply_opened(&self) -> Option<String> {
        let ((played, better), reply) = (self.moves(), self.played.plies.get(1)?.1.square()?);
        let after_best = self.best.plies[0].0.play(better).ok()?;
        (!after_best.legal_moves().contains(reply)).then(|| {
            format!("{played} allows the strong reply {reply}, which your opponent cannot play after {better}.")
        })
    }

    fn mobility(&self) -> Option<String> {
        let moves = |end: Board| (end.legal_moves().len(), end.swapped().legal_moves().len());
        let (played, best, (_, better)) = (moves(self.played.end), moves(self.best.end), self.moves());
        (lead(played) + MOBILITY_GAP <= lead(best) && !self.played.end.is_over() && !self.best.end.is_over()).then(
            || {
                format!(
                    "The refutation narrows your choice: it ends with moves at {} for you and {} for your opponent, \
                 against {} and {} in the line with {better}.",
                    played.0, played.1, best.0, best.1
                )
            },
        )
    }

    fn loud_move(&self) -> Option<String> {
        let ((played, better), board) = (self.moves(), self.played.plies[0].0);
        let exposed =
            |square: Square| (board.flips(square) & (board.empties() ^ Bitboard(0).with(square)).grown()).len();
        let (loud, quiet) = (exposed(played.square()?), exposed(better.square()?));
        (loud > quiet && board.empties().len() > HORIZON).then(|| {
            format!(
                "{better} is the quieter move: of the discs beside empty squares it flips {quiet}, and {played} {loud}."
            )
        })
    }

    fn lasting_discs(&self) -> Option<String> {
        let (kept, otherwise, (played, better)) = (self.played.lasting()?, self.best.lasting()?, self.moves());
        (otherwise > kept).then(|| {
            format!(
                "Of the discs that {better} wins, you hold {otherwise} at the end. Of those that {played} wins, {kept}."
            )
        })
    }
}
