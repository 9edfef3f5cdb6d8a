//! One match on the mock: its boards, its clocks, and what the players are told.

use std::time::Instant;

use outflank::{Color, Game, Move, Position};

use super::Tally;

/// A message from the service, as it is written for `client -` and for `client +`.
pub struct Notice {
    pub to: String,
    pub plain: String,
    pub client: String,
}

impl Notice {
    pub fn same(to: &str, text: String) -> Self {
        Self { to: to.to_owned(), plain: text.clone(), client: text }
    }
}

#[derive(Clone, Copy)]
struct Turn {
    player: usize,
    played: Move,
    score: f64,
    seconds: f64,
}

impl Turn {
    fn text(&self) -> String {
        format!("{}/{:.2}/{:.2}", self.played.to_string().replace("pass", "pa"), self.score, self.seconds)
    }
}

#[derive(Default)]
struct Board {
    game: Game,
    /// The player who has Black.
    black: usize,
    turns: Vec<Turn>,
    bids: [Option<Turn>; 2],
    /// For Black.
    komi: Option<f64>,
    /// Since when each player's clock has been running.
    running: [Option<Instant>; 2],
    /// What the opponent is to be told once the other board has moved too.
    held: Option<Vec<Notice>>,
}

impl Board {
    fn player(&self, side: Color) -> usize {
        self.black ^ usize::from(side == Color::White)
    }
}

#[derive(Default)]
pub struct Contest {
    id: String,
    pub names: [String; 2],
    pub kind: String,
    pub clock: String,
    pub has_begun: bool,
    boards: Vec<Board>,
    resigned: Option<usize>,
    flagged: [bool; 2],
}

fn seconds(text: &str) -> f64 {
    text.split(':').fold(0.0, |total, part| total * 60.0 + part.parse().unwrap_or(0.0))
}

fn squares(position: Position) -> String {
    position.to_string().replace('X', "*")
}

fn diagram(position: Position) -> String {
    let text = squares(position);
    let row = |row: usize| {
        let discs: String = text[row * 8..][..8].chars().flat_map(|disc| [disc, ' ']).collect();
        format!(" {0} {discs}{0} \n", row + 1)
    };
    format!("\n   A B C D E F G H\n{}   A B C D E F G H\n\n{} to move", String::from_iter((0..8).map(row)), &text[65..])
}

impl Contest {
    pub fn new(challenger: &str, kind: &str, clock: &str, random: &mut fastrand::Rng) -> Self {
        let discs = kind.split_once('r').map_or(4, |(_, discs)| discs.parse().unwrap());
        let mut start = Position::START;
        while 64 - start.board().empties().len() < discs || start.board().legal_moves().is_empty() {
            let square = random.choice(Vec::from_iter(start.board().legal_moves()));
            start = square.map_or(Position::START, |square| start.play(square).unwrap());
        }
        let first = if kind.ends_with(['b', 'w']) { usize::from(kind.ends_with('w')) } else { random.usize(..2) };
        let board = |place: usize| Board { game: Game::from_position(start), black: first ^ place, ..Board::default() };
        Self {
            names: [challenger.to_owned(), String::new()],
            kind: kind.to_owned(),
            clock: clock.to_owned(),
            boards: (0..=usize::from(kind.starts_with('s'))).map(board).collect(),
            ..Self::default()
        }
    }

    pub fn heading(&self) -> String {
        format!("{} 1720 {} 1720 {} {} R", self.id, self.names[0], self.names[1], self.kind)
    }

    /// Starts or resumes the match, which `name` has accepted.
    pub fn begin(&mut self, id: &str, name: &str) -> Vec<Notice> {
        if !std::mem::replace(&mut self.has_begun, true) {
            self.names[1] = name.to_owned();
        }
        self.id = id.to_owned();
        self.start_clocks();
        (0..self.boards.len()).flat_map(|board| [0, 1].map(|player| self.join(board, player))).collect()
    }

    /// Takes back a move that the opponent has not seen.
    pub fn adjourn(&mut self) {
        for board in &mut self.boards {
            if board.held.take().is_some() {
                board.game.undo();
                board.turns.pop();
            }
        }
    }

    pub fn resign(&mut self, name: &str) {
        self.resigned = Some(usize::from(self.names[1] == name));
    }

    pub fn is_over(&self) -> bool {
        self.boards.iter().all(|board| board.game.is_over())
    }

    pub fn transcripts(&self) -> impl Iterator<Item = String> {
        self.boards.iter().map(|board| board.game.to_string())
    }

    /// The first player's.
    pub fn lead(&self) -> f64 {
        self.boards.iter().map(|board| self.lead_on(board)).sum::<f64>() / self.boards.len() as f64
    }

    fn lead_on(&self, board: &Board) -> f64 {
        let discs = match self.resigned {
            Some(player) if player == board.black => -64,
            Some(_) => 64,
            None => board.game.result().unwrap().difference(),
        };
        (f64::from(discs) - board.komi.unwrap_or(0.0)) * if board.black == 0 { 1.0 } else { -1.0 }
    }

    fn is_bidding(&self, board: &Board) -> bool {
        self.kind.contains('k') && board.komi.is_none()
    }

    fn start_clocks(&mut self) {
        for place in 0..self.boards.len() {
            let board = &self.boards[place];
            let owes = |player: usize| match self.is_bidding(board) {
                true => board.bids[player].is_none(),
                false => !board.game.is_over() && board.player(board.game.position().side_to_move()) == player,
            };
            self.boards[place].running = [0, 1].map(|player| owes(player).then(Instant::now));
        }
    }

    fn remaining(&self, board: &Board, player: usize) -> f64 {
        let [main, increment] = [0, 1].map(|field| seconds(self.clock.split('/').nth(field).unwrap_or("")));
        let moves = board.turns.iter().skip(usize::from(board.komi.is_some())).filter(|turn| turn.player == player);
        moves.chain(&board.bids[player]).fold(main, |left, turn| left - turn.seconds + increment)
    }

    pub fn play(&mut self, name: &str, second: bool, text: &str, trusts: bool, tally: &mut Tally) -> Vec<Notice> {
        let (place, player) = (usize::from(second), usize::from(self.names[1] == name));
        let (id, board) = (self.game_id(place), &self.boards[place]);
        let fields: Vec<&str> = text.split('/').collect();
        let number = |field: usize| fields.get(field).and_then(|text| text.parse().ok()).unwrap_or(0.0);
        let played = fields[0].parse().ok().filter(|&it: &Move| board.game.position().play(it).is_ok());
        let (Some(started), Some(played)) = (board.running[player], played) else {
            tally.faults.push((name.to_owned(), format!("{text} is illegal or out of turn in {}", board.game)));
            return vec![Notice::same(name, format!("error {id} illegal move"))];
        };
        let watched = started.elapsed().as_secs_f64();
        let turn = Turn { player, played, score: number(1), seconds: if trusts { number(2) } else { watched } };
        // The flag falls by the server's watch, whatever the move is then charged.
        let left = self.remaining(board, player) - watched;
        let closest = tally.closest.entry(name.to_owned()).or_insert(left);
        if left < 0.0 && !std::mem::replace(&mut self.flagged[player], true) {
            tally.faults.push((
                name.to_owned(),
                format!(
                    "{:.2} s over {} with {text}, {watched:.2} s by the watch, in {}",
                    -left, self.clock, board.game
                ),
            ));
        }
        (*closest, tally.moves) = (closest.min(left), tally.moves + 1);
        self.boards[place].running[player] = None;
        let Some([mut notices, theirs]) = self.make(place, turn) else { return Vec::new() };
        self.boards[place].held = Some(theirs);
        if self.boards.iter().all(|board| board.held.is_some() || board.game.is_over()) {
            notices.extend(self.boards.iter_mut().flat_map(|board| board.held.take()).flatten());
            self.start_clocks();
        }
        notices
    }

    /// Makes a move or a bid, and returns the news for its player and for the other, unless a bid is still awaited.
    fn make(&mut self, place: usize, mut turn: Turn) -> Option<[Vec<Notice>; 2]> {
        let (bidding, players) = (self.is_bidding(&self.boards[place]), [turn.player, 1 - turn.player]);
        let board = &mut self.boards[place];
        if bidding {
            board.bids[turn.player] = Some(turn);
            let (first, second) = board.bids[0].zip(board.bids[1])?;
            let white_moves = board.game.position().side_to_move() == Color::White;
            turn = if first.score >= second.score { first } else { second };
            board.black = turn.player ^ usize::from(white_moves);
            board.komi = Some((first.score + second.score) / if white_moves { -2.0 } else { 2.0 });
        }
        board.game.play(turn.played).unwrap();
        board.turns.push(turn);
        let (id, board) = (self.game_id(place), &self.boards[place]);
        Some(players.map(|player| {
            let to = &self.names[player];
            let plain = format!("update {}\n{}", self.title(place), self.state(board));
            let update = Notice { to: to.clone(), plain, client: format!("update {id} {}", turn.text()) };
            let end = (self.boards.len() > 1 && board.game.is_over()).then(|| {
                let [first, second] = &self.names;
                Notice::same(to, format!("end {id} ( {first} vs. {second} ) {:+.2}", self.lead_on(board)))
            });
            [if bidding { self.join(place, player) } else { update }].into_iter().chain(end).collect()
        }))
    }

    fn game_id(&self, place: usize) -> String {
        if self.boards.len() > 1 { format!("{}.{place}", self.id) } else { self.id.clone() }
    }

    fn title(&self, place: usize) -> String {
        let komi = self.boards[place].komi.map_or("?".to_owned(), |komi| komi.to_string());
        format!("{} {} K{komi}", self.game_id(place), self.kind)
    }

    fn clocks(&self, board: &Board) -> String {
        let line = |(side, disc): (Color, char)| {
            let (name, left) = (&self.names[board.player(side)], self.remaining(board, board.player(side)) as u64);
            format!("{name:8} (1720.0 {disc}) {:02}:{:02},0:0//02:00,0:0\n", left / 60, left % 60)
        };
        [(Color::Black, '*'), (Color::White, 'O')].map(line).concat()
    }

    /// The last move, the clocks and the board.
    fn state(&self, board: &Board) -> String {
        let last = board.turns.last().map_or("PASS".to_owned(), Turn::text);
        format!("{:3}: {last}\n{}{}", board.turns.len(), self.clocks(board), diagram(board.game.position()))
    }

    fn join(&self, place: usize, player: usize) -> Notice {
        let board = &self.boards[place];
        let mut plain = format!("join {}\n{} move(s)\n", self.title(place), board.turns.len());
        if let [earlier @ .., _] = &board.turns[..] {
            plain += &format!("{}{}\n", self.clocks(board), diagram(board.game.start()));
            plain.extend(earlier.iter().zip(1..).map(|(turn, number)| format!("{number:3}: {}\n", turn.text())));
        }
        let client = format!("join {} {}", self.game_id(place), self.ggf(board));
        Notice { to: self.names[player].clone(), plain: plain + &self.state(board), client }
    }

    fn ggf(&self, board: &Board) -> String {
        let (black, white) = (board.black, 1 - board.black);
        let mut text = "(;GM[Othello]PC[GGS/os]DT[2024.05.06_07:08:09.MST]\n".to_owned();
        text += &format!("PB[{}]PW[{}]\nRB[1720]RW[1720]\n", self.names[black], self.names[white]);
        text += &format!("TI[{}]\nTY[{}]", self.clock, self.kind);
        for (tag, player) in [("KB", black), ("KW", white)] {
            text.extend(board.bids[player].map(|bid| format!("{tag}[{}]", bid.text())));
        }
        text.extend(board.komi.map(|komi| format!("KM[{komi:.3}]")));
        text += &format!("RE[?]\nBO[8 {}]\n", squares(board.game.start()));
        for line in board.turns.chunks(4) {
            text.extend(line.iter().map(|it| format!("{}[{}]", if it.player == black { 'B' } else { 'W' }, it.text())));
            text += "\n";
        }
        text + ";)"
    }
}
