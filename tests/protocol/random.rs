//! Seeded random conversations. A model of the game goes along with each, and every move that comes back must be legal
//! in the position for which it was asked. Half of the searches are far too deep to end unless they are interrupted.

use std::time::Duration;

use fastrand::Rng;
use outflank::{Game, Move};

use crate::client::Client;
use crate::{fen, ggf, play};

const SEEDS: u64 = 3;
const ROUNDS: usize = 40;

struct Talk {
    client: Client,
    random: Rng,
    game: Game,
}

impl Talk {
    fn legal_move(&mut self) -> Move {
        let squares: Vec<_> = self.game.position().board().legal_moves().collect();
        self.random.choice(squares).map_or(Move::Pass, Move::from)
    }

    /// Replaces the game with a random one that is not over.
    fn deal(&mut self) {
        self.game = Game::new();
        for _ in 0..self.random.usize(..62) {
            let played = self.legal_move();
            self.game.play(played).unwrap();
            if self.game.is_over() {
                self.game.undo();
            }
        }
    }

    /// One of `commands` with arguments that no command takes, or else plain rubbish.
    fn rubbish(&mut self, commands: &str) -> String {
        let command = self.random.choice(commands.split('|').chain(["é\u{1b}", "zz"]).collect::<Vec<_>>()).unwrap();
        let argument = ["z9", "-1 é", "NaN", "1e999", "(;GM[", "9/9/9 w", "\u{1f600}:"][self.random.usize(..7)];
        format!("{command} {argument}")
    }

    fn depth(&mut self) -> u32 {
        if self.random.bool() { 60 } else { self.random.u32(1..4) }
    }

    /// Lets a search get under way, or not.
    fn pause(&mut self) {
        std::thread::sleep(Duration::from_millis(self.random.u64(..3) * 4));
    }

    fn check(&self, reply: &str) {
        play(&mut self.game.clone(), reply);
    }
}

fn converse(arguments: &str, round: impl Fn(&mut Talk, usize)) {
    for seed in 0..SEEDS {
        println!("seed {seed}");
        let client = Client::outflank(&format!("{arguments} --threads {}", 1 + seed % 2));
        let mut talk = Talk { client, random: Rng::with_seed(seed), game: Game::new() };
        for number in 0..ROUNDS {
            talk.deal();
            round(&mut talk, number);
        }
        talk.client.finish();
    }
}

#[test]
fn nboard() {
    converse("-nboard", |talk, number| {
        let (depth, rubbish) = (talk.depth(), talk.rubbish("move|set game|set depth|hint|set"));
        talk.client.send(&format!("set depth {depth}\nset game {}\n{rubbish}", ggf(&talk.game)));
        // No ping cuts learning short, so it is asked for only of short games.
        let last = if talk.game.plies().len() < 6 { "learn" } else { "go" };
        let requests: Vec<&str> = (0..3).map(|_| ["go", "hint 3", "analyze", last][talk.random.usize(..4)]).collect();
        talk.client.send(&requests.join("\n"));
        talk.pause();
        talk.client.send(&format!("ping {number}"));
        let lines = talk.client.through(&format!("pong {number}"));
        let moves = lines.iter().filter_map(|line| line.strip_prefix("=== ")).inspect(|reply| talk.check(reply));
        assert_eq!(moves.count(), requests.iter().filter(|&&request| request == "go").count());
        let hints = lines.iter().filter_map(|line| line.strip_prefix("search ").or(line.strip_prefix("book ")));
        hints.for_each(|hint| talk.check(&hint[..2]));
    });
}

#[test]
fn gtp() {
    converse("-gtp -ponder on --time 0.003", |talk, _| {
        assert_eq!(talk.client.gtp(&format!("setboard {}", talk.game.position())), "=");
        talk.game = Game::from_position(talk.game.position());
        for _ in 0..6 {
            let (color, played) = (talk.game.position().side_to_move(), talk.legal_move());
            let rubbish = talk.rubbish("play|play b|genmove|setboard|time_left w|time_settings 1 1|boardsize|7 komi");
            match talk.random.u8(..4) {
                _ if talk.game.is_over() => assert_eq!(talk.client.gtp(&format!("genmove {color}")), "= pass"),
                0 => assert!(talk.client.gtp(&rubbish).starts_with('?'), "{rubbish}"),
                1 => assert_eq!(talk.client.gtp("undo") == "=", talk.game.undo().is_some()),
                2 => play(&mut talk.game, &talk.client.gtp(&format!("genmove {color}"))[2..]),
                _ => {
                    assert_eq!(talk.client.gtp(&format!("play {color} {played}")), "=");
                    talk.game.play(played).unwrap();
                }
            }
        }
    });
}

#[test]
fn xboard() {
    converse("-xboard", |talk, number| {
        let (depth, rubbish) = (talk.depth(), talk.rubbish("usermove|setboard|sd|st|level|time|cores|variant"));
        let mode = ["hard", "easy", "post", "nopost", "analyze", "analyze\n.\nexit"][talk.random.usize(..6)];
        talk.client.send(&format!("force\nsetboard {}\nsd {depth}\n{mode}\n{rubbish}\ngo", fen(talk.game.position())));
        talk.pause();
        talk.client.send(&format!("?\nping {number}"));
        let lines = talk.client.through(&format!("pong {number}"));
        let moves = lines.iter().filter_map(|line| line.strip_prefix("move ")).inspect(|reply| talk.check(reply));
        assert_eq!(moves.count(), 1, "{lines:?}");
    });
}

#[test]
fn cassio() {
    converse("-cassio", |talk, _| {
        let (depth, rubbish) = (talk.depth(), talk.rubbish("midgame-search|endgame-search|feed-hash"));
        let (position, alpha) = (talk.game.position().to_string().replace(' ', ""), talk.random.i32(-64..64));
        let window = format!("{alpha} {}", talk.random.i32(alpha + 1..=64));
        let requests = [
            format!("midgame-search {position} {window} {depth} 95"),
            format!("endgame-search {position} {window} 100"),
        ];
        let request = &requests[talk.random.usize(..2)];
        talk.client.send(&format!("ENGINE-PROTOCOL {rubbish}\nENGINE-PROTOCOL {request}\n"));
        talk.pause();
        talk.client.send("ENGINE-PROTOCOL stop\nENGINE-PROTOCOL get-version");
        for (board, rest) in talk.client.through("version").iter().filter_map(|line| line.split_once(", move ")) {
            assert_eq!(board, position);
            talk.check(&rest[..2]);
        }
    });
}

#[test]
fn console() {
    converse("-q", |talk, _| {
        let (depth, rubbish) = (talk.depth(), talk.rubbish("play|setboard|level|hint|mode|move-time|f5"));
        let (ponder, request) = (talk.random.bool(), ["go", "hint 2"][talk.random.usize(..2)]);
        talk.client.send(&format!("init\nplay {}\nponder {ponder}\nlevel {depth}\n{rubbish}", talk.game));
        // The transcript leaves out a pass at its end.
        talk.game = talk.game.to_string().parse().unwrap();
        talk.client.send(request);
        talk.pause();
        talk.client.send("stop\nversion");
        let lines = talk.client.through("Outflank version");
        let moves = lines.iter().filter_map(|line| line.strip_prefix("Edax plays ")).inspect(|reply| talk.check(reply));
        assert_eq!(moves.count(), usize::from(request == "go"));
        lines.iter().filter(|line| line.contains("0:00.")).for_each(|row| talk.check(&row[53..55]));
    });
}
