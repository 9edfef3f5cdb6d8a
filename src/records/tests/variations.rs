//! Variations and comments, which are kept only when they are asked for.

use crate::board::reference::random_games;
use crate::board::{Game, Square, Tree};
use crate::records::{Format, Reader, Record, tidy_comment};

fn read(text: &str) -> Result<Record, String> {
    Reader::new(text.as_bytes()).with_variations().only().map_err(|(origin, error)| format!("{origin}: {error}"))
}

fn path(moves: &str) -> Vec<Square> {
    moves.parse::<Game>().unwrap().squares().collect()
}

#[test]
fn pgn_and_sgf_give_the_same_tree() {
    let mut expected = Tree::default();
    for (line, comment) in
        [("", "Hi"), ("f5d6", "The “usual” move"), ("f5d6c3", ""), ("f5f6", "Or"), ("f5f6e6", ""), ("f5f6c4", "rare")]
    {
        expected.reach(&path(line)).unwrap().comment = comment.into();
    }
    for text in [
        "[Event \"?\"]\r\n\r\n{Hi} 1. f5 d6! {The “usual”\r\nmove} ({Or} 1... f6 2. e6 +1 (2. c4 ; rare\r\n)) 2. c3 *",
        "(;GM[2]C[Hi];B[f5](;C[The “usual” move]W[d6];B[c3])(;W[ff]C[Or]\n(;B[e6])(;B[c4]C[rare])))",
    ] {
        let record = read(text).unwrap();
        assert_eq!((record.tree.as_deref(), record.game.to_string()), (Some(&expected), "f5d6c3".into()), "{text}");
        assert_eq!(text.parse::<Record>().unwrap().tree, None);
    }
}

#[test]
fn an_illegal_move_is_named_with_its_own_line() {
    let text = "[Black \"A\"]\n\n1. f5 d6\n(1... a1)\n2. c3 *";
    assert_eq!(read(text).unwrap_err(), "line 1: move 2 (a1) is illegal: a1 flips no disc, on line 4");
    assert_eq!(text.parse::<Record>().unwrap().game.to_string(), "f5d6c3");
    assert!(
        text.replace("c3", "h8").parse::<Record>().unwrap_err().to_string().ends_with("h8 flips no disc, on line 5")
    );
}

#[test]
fn any_tree_reads_back_as_it_was_written() {
    let pieces = [
        "good",
        " ",
        "}",
        "{",
        "]",
        "[",
        "\\",
        "(",
        ")",
        ";",
        "\"",
        "#",
        "%",
        "*",
        "1-0",
        "\n",
        "(;GM[2]",
        "[Black \"A\"]",
        "黒、",
        "<b>",
        "https://example.org/?kifu=f5d6",
        "f5",
        "—",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for game in random_games(2).take(300) {
        let skipped = if random.bool() { 0 } else { random.usize(..game.plies().len()) };
        let mut tree = Tree::from(&Game::from_position(game.plies()[skipped].before));
        for _ in 0..8 {
            let lines = tree.lines();
            let mut line = random.choice(&lines).unwrap().clone();
            (0..random.usize(..6)).for_each(|_| _ = line.undo());
            for _ in 0..random.usize(..40) {
                line.pass_if_forced();
                let square = random.choice(line.position().board().legal_moves().collect::<Vec<_>>());
                square.inspect(|&square| line.play(square).unwrap());
            }
            let squares: Vec<Square> = line.squares().collect();
            tree.reach(&squares).unwrap();
            let comment: String = (0..random.usize(..5)).map(|_| random.choice(pieces).unwrap()).collect();
            let end = if random.bool() { squares.len() } else { random.usize(..=squares.len()) };
            tree.reach(&squares[..end]).unwrap().comment = tidy_comment(&comment);
        }
        let record = Record { tree: Some(tree.clone().into()), ..tree.line(&[]).unwrap().into() };
        let copy = |text: &str| {
            let copy = read(text).unwrap_or_else(|error| panic!("{error}\n{text}"));
            assert_eq!(text.parse::<Record>().unwrap().game, copy.game, "{text}");
            Record { tree: Some(copy.tree.unwrap_or_else(|| Tree::from(&copy.game).into())), ..copy }
        };
        let [sgf, pgn] = [Format::Sgf, Format::Pgn].map(|format| format.write(&record));
        assert_eq!(copy(&sgf).tree, record.tree, "{sgf}");
        assert_eq!(Format::Pgn.write(&copy(&pgn)), pgn);
        assert_eq!(copy(&pgn).tree.unwrap().lines(), tree.lines(), "{pgn}");
    }
}
