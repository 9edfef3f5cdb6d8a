//! Weaker play, with the mistakes of a person.
//!
//! A level looks only a few plies ahead, and is then swayed by what sways a learner: flipping many discs feels good,
//! and so does an edge. Its judgement also wavers. It never plays a move that it can see to be far worse than the best,
//! and it takes a corner unless a second, deeper look shows that to be clearly worse.

use super::Engine;
use crate::board::{Bitboard, Board, Square};
use crate::search::{Goal, Limits, Line, Report, Stop};

/// The plies that any level looks ahead before it turns a corner down.
const CORNER_DEPTH: u32 = 4;
/// An edge is as tempting as this many flipped discs.
const EDGE_APPEAL: f64 = 1.5;

/// How one level plays. All but `depth` are in discs.
struct Player {
    /// Plies that it looks ahead.
    depth: u32,
    /// What it wrongly thinks each flipped disc is worth.
    greed: f64,
    /// The scale of the random error in its opinion of each move.
    doubt: f64,
    /// The most that it gives away, by its own search, on any move.
    slack: f64,
    /// The most that it gives away to take a corner.
    corner_slack: f64,
}

/// Levels 1 to 9, spaced by `cargo bench --bench skill` so that each scores 65% or more against the one below.
const PLAYERS: [Player; 9] = [
    Player { depth: 1, greed: 12.0, doubt: 12.0, slack: 48.0, corner_slack: 12.0 },
    Player { depth: 1, greed: 4.0, doubt: 5.0, slack: 24.0, corner_slack: 10.0 },
    Player { depth: 1, greed: 1.8, doubt: 3.8, slack: 15.0, corner_slack: 10.0 },
    Player { depth: 1, greed: 0.8, doubt: 2.6, slack: 10.0, corner_slack: 8.0 },
    Player { depth: 2, greed: 0.55, doubt: 2.1, slack: 7.5, corner_slack: 6.0 },
    Player { depth: 2, greed: 0.25, doubt: 1.15, slack: 4.5, corner_slack: 6.0 },
    Player { depth: 3, greed: 0.2, doubt: 0.9, slack: 4.0, corner_slack: 4.0 },
    Player { depth: 4, greed: 0.1, doubt: 0.6, slack: 3.0, corner_slack: 4.0 },
    Player { depth: 6, greed: 0.0, doubt: 0.3, slack: 1.5, corner_slack: 3.0 },
];

impl Player {
    /// The lines that it might play, each with its square and how good that looks before any doubt.
    fn options<'a>(&self, board: Board, report: &'a Report) -> Vec<(&'a Line, Square, f64)> {
        let within = |slack: f64| {
            let good_enough = move |line: &&Line| (report.score() - line.score).as_f64() <= slack;
            report.lines().iter().filter(good_enough).filter_map(|line| Some((line, line.first()?.square()?)))
        };
        let rate = |(line, square): (&'a Line, Square)| {
            let edge = if Bitboard::EDGES.contains(square) { EDGE_APPEAL } else { 0.0 };
            (line, square, line.score.as_f64() + self.greed * (board.flips(square).len() as f64 + edge))
        };
        match within(self.corner_slack).find(|&(_, square)| Bitboard::CORNERS.contains(square)) {
            Some(corner) => vec![rate(corner)],
            None => within(self.slack).filter(|&(_, square)| !Bitboard::CORNERS.contains(square)).map(rate).collect(),
        }
    }

    /// The line to play, or `None` if there is no square to choose.
    fn pick<'a>(&self, board: Board, report: &'a Report, random: &mut fastrand::Rng) -> Option<&'a Line> {
        // With Gumbel noise, each `doubt` discs that a move is worse by make it e times less likely.
        let mut noise = || -libm::log(-libm::log(random.f64().max(f64::MIN_POSITIVE)));
        let doubted =
            self.options(board, report).into_iter().map(|(line, _, look)| (line, look + self.doubt * noise()));
        doubted.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(line, _)| line)
    }
}

impl Engine {
    /// Picks a move at a skill below the full one. The report has that move's line alone.
    pub(super) fn choose_at_skill(&mut self, board: Board, limits: &Limits, stop: &Stop) -> Report {
        let (player, report) = self.look_at_skill(self.options.skill, board, limits, stop);
        let line = player.pick(board, &report, &mut self.random).unwrap_or(report.best()).clone();
        Report { lines: vec![line], ..report }
    }

    /// The chance that a skill below the full one plays each square. The engine forgets its earlier searches.
    pub(crate) fn chances(&mut self, board: Board, skill: u8) -> Vec<(Square, f64)> {
        let (player, report) = self.look_at_skill(skill, board, &Limits::default(), &Stop::new());
        let options = player.options(board, &report);
        let odds = |look: f64| libm::exp((look - report.score().as_f64()) / player.doubt);
        let total: f64 = options.iter().map(|&(_, _, look)| odds(look)).sum();
        options.into_iter().map(|(_, square, look)| (square, odds(look) / total)).collect()
    }

    fn look_at_skill(&mut self, skill: u8, board: Board, limits: &Limits, stop: &Stop) -> (&'static Player, Report) {
        let player = &PLAYERS[usize::from(skill.max(1)) - 1];
        let corner_on_offer = !(board.legal_moves() & Bitboard::CORNERS).is_empty();
        let depth = if corner_on_offer { player.depth.max(CORNER_DEPTH) } else { player.depth };
        let depth = Some(limits.depth.map_or(depth, |limit| limit.min(depth)));
        let limits = Limits { goal: Goal::Analyse, depth, multipv: usize::MAX, window: None, ..limits.clone() };
        // What a hint or an analysis left in the table would let the level see further than it should.
        self.clear();
        (player, self.search_with(board, &limits, stop, |_| {}))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::reference::random_games;
    use crate::board::{Game, Move, Position};
    use crate::engine::Options;

    fn engine(skill: u8, seed: u64) -> Engine {
        Engine::new(Options { threads: 1, hash_mb: 1, skill, seed: Some(seed), ..Options::default() }).unwrap()
    }

    fn choice(engine: &mut Engine, board: Board) -> Option<Move> {
        engine.choose(board, &Limits::depth(CORNER_DEPTH), &Stop::new(), |_| {}).best_move()
    }

    fn self_play(skill: u8, seed: u64) -> Game {
        let (mut engine, mut game) = (engine(skill, seed), Game::new());
        while let Some(played) = choice(&mut engine, game.position().board()) {
            game.play(played).unwrap();
        }
        game
    }

    #[test]
    fn every_level_finishes_a_game_that_its_seed_decides() {
        for skill in 1..Options::FULL_SKILL {
            let game = self_play(skill, 1);
            assert!(game.is_over(), "level {skill}: {game}");
            assert_eq!(game, self_play(skill, 1), "level {skill}");
            assert_ne!(game, self_play(skill, 2), "level {skill}");
        }
    }

    #[test]
    fn a_level_plays_each_move_as_often_as_its_chance_says() {
        let (mut engine, board) = (engine(4, 1), "f5d6c3d3c4f4".parse::<Game>().unwrap().position().board());
        let played: Vec<_> = (0..2000).map(|_| choice(&mut engine, board)).collect();
        let chances = engine.chances(board, 4);
        assert!(chances.len() > 2 && (chances.iter().map(|it| it.1).sum::<f64>() - 1.0).abs() < 1e-9);
        for (square, chance) in chances {
            let share = played.iter().filter(|&&it| it == Some(square.into())).count() as f64 / 2000.0;
            assert!((share - chance).abs() < 0.04, "{square}: {share} against {chance}");
        }
    }

    #[test]
    fn every_level_takes_a_corner_that_is_the_best_move() {
        let is_corner =
            |played: Option<Move>| played.and_then(Move::square).is_some_and(|it| Bitboard::CORNERS.contains(it));
        let mut judge = engine(Options::FULL_SKILL, 0);
        let gifts = random_games(3).filter_map(|game| Some(game.plies().get(36)?.before)).filter(|position| {
            judge.clear();
            is_corner(judge.search(position.board(), &Limits::depth(CORNER_DEPTH).with_multipv(usize::MAX)).best_move())
        });
        for (seed, position) in (0..12).zip(gifts) {
            for skill in 1..Options::FULL_SKILL {
                assert!(is_corner(choice(&mut engine(skill, seed), position.board())), "level {skill}: {position}");
            }
        }
    }

    #[test]
    fn no_level_takes_a_corner_that_is_clearly_worse() {
        let mut judge = engine(Options::FULL_SKILL, 0);
        let last_four =
            |game: Game| game.plies().iter().map(|ply| ply.before).find(|it| it.board().empties().len() == 4);
        let mut poisoned = |position: Position| {
            let report = judge.search(position.board(), &Limits::solve().with_multipv(usize::MAX));
            let is_corner = |line: &&Line| line.pv[0].square().is_some_and(|it| Bitboard::CORNERS.contains(it));
            let corner = report.lines().iter().find(is_corner)?;
            ((report.score() - corner.score).round() > 12).then(|| (position, corner.first()))
        };
        for (position, corner) in random_games(4).filter_map(|game| poisoned(last_four(game)?)).take(5) {
            for skill in 1..Options::FULL_SKILL {
                assert_ne!(choice(&mut engine(skill, 0), position.board()), corner, "level {skill}: {position}");
            }
        }
    }
}
