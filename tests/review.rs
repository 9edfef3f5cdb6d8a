//! `review` and its reasons.

mod common;

use common::{BOOKED, CLOSE, SEVEN, json_lines, outflank, public_data};
use outflank::{Game, Move};
use serde_json::{Value, json};

fn review(arguments: &[&str]) -> Value {
    let output = outflank().args(["review", "--json", "--threads", "1"]).args(arguments).assert().success();
    json_lines(&output.get_output().stdout).remove(0)
}

fn moves(review: &Value) -> &[Value] {
    review["moves"].as_array().unwrap()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn the_end_of_a_close_game_is_exact() {
    let close = review(&[CLOSE, "--depth", "2"]);
    assert_eq!((moves(&close).len(), &close["result"]), (60, &json!({"black": 33, "white": 31})));
    let fields = ["number", "color", "move", "score", "best", "best_score"].map(|field| &moves(&close)[52][field]);
    assert_eq!(json!(fields), json!([53, "black", "b3", 2, "b3", 2]));
    assert!(moves(&close)[51..].iter().all(|it| it["loss"] == 0 && it["exact"] == true && it["notes"] == json!([])));
    assert_eq!(moves(&close)[0]["exact"], false);
    let other = review(&[&format!("{}a3", &CLOSE[..104]), "--depth", "2"]);
    let fields = ["score", "best", "best_score", "loss", "exact"].map(|field| &moves(&other)[52][field]);
    assert_eq!((json!(fields), &other["result"]), (json!([0, "b3", 2, 2, true]), &Value::Null));
}

#[test]
fn the_graph_has_one_point_of_view_and_moves_only_by_what_is_lost() {
    let booked = review(&[BOOKED, "--depth", "2"]);
    let graph: Vec<f64> = booked["graph"].as_array().unwrap().iter().map(number).collect();
    assert_eq!((graph.len(), graph[60]), (61, -24.0));
    for (judgement, step) in moves(&booked).iter().zip(graph.windows(2)) {
        let sign = if judgement["color"] == "black" { 1.0 } else { -1.0 };
        assert_eq!([number(&judgement["best_score"]), number(&judgement["score"])], [sign * step[0], sign * step[1]]);
        assert_eq!(number(&judgement["loss"]), sign * (step[0] - step[1]));
        assert!(number(&judgement["loss"]) >= 0.0);
    }
    assert_eq!(number(&booked["loss"]["white"]) - number(&booked["loss"]["black"]), graph[60] - graph[0]);
    assert_eq!(moves(&booked)[0]["loss"], 0, "the four first moves are one");
}

#[test]
fn the_deciding_move_is_the_one_that_changes_the_outcome() {
    let lost = review(&[&format!("{SEVEN};c7")]);
    assert_eq!((&lost["decisive"], &lost["loss"]), (&json!(1), &json!({"black": 0, "white": 22})));
    assert_eq!(review(&[&format!("{SEVEN};b7")])["decisive"], Value::Null);
}

#[test]
fn an_estimate_is_not_worded_as_a_fact_and_a_proof_is() {
    let text = |game: &str| {
        let output = outflank().args(["review", game, "--depth", "2"]).assert().success();
        String::from_utf8(output.get_output().stdout.clone()).unwrap()
    };
    let (guessed, proven) = (text("f5f6e6f4g7"), text(&format!("{SEVEN};c7")));
    for phrase in ["Move 5 probably decided", "Likely refutation:", "Black lost about", "last position is about"] {
        assert!(guessed.contains(phrase), "{phrase}: {guessed}");
    }
    assert!(proven.contains("Move 1 decided the game: white played c7 (-22) where b7 was +0."), "{proven}");
    assert!(["about", "probably", "Likely"].iter().all(|word| !proven.contains(word)), "{proven}");
}

#[test]
fn a_proven_mistake_in_a_lost_position_decides_nothing() {
    let lost = review(&["-X-O-OOOX-OOOOX-XXOOOOXXXOXOOOXXXOOXXXXXXOOOXOXO-OOOOXX-XO-O-OX- X;c1"]);
    assert_eq!((&moves(&lost)[0]["mistake"], &lost["decisive"]), (&json!(true), &Value::Null));
}

#[test]
fn a_close_game_blames_no_move_from_the_thirty_second() {
    // Each of them is provably best, though shallow searches much prefer g1 at move 32.
    let close = review(&[CLOSE, "--depth", "8"]);
    assert!(moves(&close)[31..].iter().all(|it| it["mistake"] == false), "{close}");
}

/// The game up to the move with this number, which is left out.
fn before(game: &Game, number: usize) -> Game {
    let mut start = Game::from_position(game.start());
    game.squares().take(number - 1).for_each(|square| start.record(square).unwrap());
    start.pass_if_forced();
    start
}

fn play(mut game: Game, line: &[&Value]) -> Game {
    line.iter().for_each(|it| game.play(it.as_str().unwrap().parse::<Move>().unwrap()).unwrap());
    game
}

#[test]
fn one_rule_marks_a_mistake_and_each_has_a_legal_refutation() {
    let (booked, game) = (review(&[BOOKED, "--depth", "2"]), BOOKED.parse().unwrap());
    let mut proven = 0;
    for (index, it) in moves(&booked).iter().enumerate() {
        let is_mistake = number(&it["loss"]) >= 2.0;
        assert_eq!((&it["mistake"], it["refutation"].is_array()), (&json!(is_mistake), is_mistake), "{it}");
        let Some(refutation) = it["refutation"].as_array() else { continue };
        let lines = [
            [&it["move"]].into_iter().chain(refutation).collect(),
            Vec::from_iter(it["best_line"].as_array().unwrap()),
        ];
        assert_eq!(lines[1][0], &it["best"]);
        for (line, score) in lines.iter().zip([&it["score"], &it["best_score"]]) {
            let end = play(before(&game, index + 1), line);
            assert!(end.is_over() || line.len() == 10, "{it}");
            if it["exact"] == true {
                let sign = if it["color"] == "black" { 1 } else { -1 };
                assert_eq!(&json!(sign * end.result().unwrap().difference()), score, "{it}");
                proven += 1;
            }
        }
    }
    assert!(proven > 0);
}

#[test]
fn moves_that_real_games_are_blamed_for_are_not_best() {
    let Some(path) = public_data("games/WTH_2021.wtb") else { return };
    let run = |command: &str, input: &str, more: &[&str]| {
        json_lines(&outflank().args([command, input, "--json"]).args(more).assert().success().get_output().stdout)
    };
    let (mut blamed, mut best) = (0, 0);
    for converted in run("convert", path.to_str().unwrap(), &["--to", "transcript"]).iter().take(12) {
        let game: Game = converted["text"].as_str().unwrap().parse().unwrap();
        let ending = format!("{};{}", before(&game, 43).position(), &game.to_string()[84..]);
        // At this depth the first four moves are estimates.
        for it in moves(&review(&[&ending, "--depth", "5"])).iter().take(4).filter(|it| it["mistake"] == true) {
            let position = before(&game, 42 + it["number"].as_u64().unwrap() as usize).position().to_string();
            let solved = run("solve", &position, &["--multipv", "all"]).remove(0);
            blamed += 1;
            best += moves(&solved)
                .iter()
                .filter(|line| line["move"] == it["move"] && line["score"] == solved["score"])
                .count();
        }
    }
    assert!(blamed >= 10 && best == 0, "{best} of {blamed}");
}

#[test]
fn a_lost_position_has_the_try_that_is_hardest_to_answer() {
    let close = review(&[CLOSE, "--depth", "2"]);
    assert!(moves(&close)[46..].iter().all(|it| it["color"] == "white" || it["swindle"].is_null()), "Black is winning");
    let swindle = &moves(&close)[47]["swindle"];
    let after = play(before(&CLOSE.parse().unwrap(), 48), &[&swindle["move"]]).position().to_string();
    let solved = outflank().args(["solve", &after, "--multipv", "all", "--json"]).assert().success();
    let solved = json_lines(&solved.get_output().stdout).remove(0);
    let winning: Vec<&Value> =
        moves(&solved).iter().filter(|it| number(&it["score"]) > 0.0).map(|it| &it["move"]).collect();
    assert_eq!((&swindle["replies"], &swindle["exact"]), (&json!(winning), &json!(true)));
    assert!(winning.len() < moves(&solved).len() && number(&swindle["difficulty"]) > 0.0, "{swindle}");
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_does_not_cost_the_page() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = std::process::Command::new(common::OUTFLANK);
    command.args(["review", "f5d6", "f5f6", "--depth", "1", "--html", "page.html"]).current_dir(&folder);
    assert!(command.stdout(std::io::pipe().unwrap().1).status().unwrap().success());
    let page = std::fs::read_to_string(folder.path().join("page.html")).unwrap();
    assert!(page.matches("<article").count() == 2 && page.ends_with("</html>\n"));
}

#[test]
fn a_wipe_out_scores_every_disc() {
    let short = review(&["d3c3b3d2e1d6d7e3f4", "--depth", "1"]);
    assert_eq!((&short["result"], &moves(&short)[8]["score"]), (&json!({"black": 64, "white": 0}), &json!(64)));
    assert_eq!(short["decisive"].as_u64().map(|number| number % 2), Some(0), "White lost it");
}

#[test]
fn only_a_flag_or_a_tag_makes_a_game_xot() {
    let judged = |arguments: &[&str]| -> Vec<bool> {
        let review = review(&[arguments, &["--depth", "2"]].concat());
        assert!(moves(&review).iter().all(|it| it["judged"] == true || it["loss"] == 0));
        moves(&review).iter().map(|it| it["judged"] == true).collect()
    };
    let (game, dealt) = ("f5d6c4d3c3f4f6g5e6", [[false; 8].as_slice(), &[true]].concat());
    assert_eq!(judged(&[game]), [true; 9]);
    assert_eq!(judged(&[game, "--xot"]), dealt);
    assert_eq!(judged(&[&format!("[Variant \"xot\"]\n{game}")]), dealt);
}

#[test]
fn each_reason_is_given_for_its_own_mistake_and_for_no_other() {
    // A kind, a position, a mistake of that kind, a mistake of another kind, and the one best move.
    let cases = [
        "corner-missed -OXXXXOX-OXOOOO-OOXXOOOXXOXOOOO-XXOOOOOOXXXOOOO-XX-XOOOX--XXX-X- h2 a1 h8",
        "corner-given -X-O-OOOX-OOOOX-XXOOOOXXXOXOOOXXXOOXXXXXXOOOXOXO-OOOOXX-XO-O-OX- c1 a7 e8",
        "x-square OOX-OOO-OOOOOX-XOOOOOOX-OOOXOXXXOOXOXO--OXOXXXOXXXXXXXXO--X-OX-X g2 g5 d1",
        "c-square XX-OOOO-OXXXOO--OXOXXOOXOXOXXXO-OXOOXXO-XXXXOOO-XXOXOOOX--OOOOO- h2 g2 h4",
        "greedy XX-OOOO-OXXXOO--OXOXXOOXOXOXXXO-OXOOXXO-XXXXOOO-XXOXOOOX--OOOOO- h6 h2 h4",
        "few-moves XO-XXX---OOO---X-OOXOO-XOOOXXOXXXXOXXOXXOXOXOOXXOXOOOOO-OOOOOOOO g3 c1 g2",
        "opponent-moves XXXXXXXX-XOOOXX--OOOXX-OOOOOOXOXOOOXXOXXOOOOOOOX-XX-O-X-XXXX-O-X d7 g3 h2",
        "false-lead OX-X-OOXOO-XO-O-OOOOXOOOOOOOXXOOXO-XXXXX-XXXXXXXOXXXXXX--XOOOOO- h2 c2 e1",
        "stable-edge -OXXXXOX-OXOOOO-OOXXOOOXXOXOOOO-XXOOOOOOXXXOOOO-XX-XOOOX--XXX-X- h4 a1 h8",
        "parity OOXXXOO--OOOOOO---OOO-XOXOOOXXXOXOOXXXOOXOXOOXX--XOOOXXXXXXXXX-- h1 a3 h6",
        "frontier -X-O-OOOX-OOOOX-XXOOOOXXXOXOOOXXXOOXXXXXXOOOXOXO-OOOOXX-XO-O-OX- c1 a7 e8",
        "corner-lost XX-OOOO-OXXXOO--OXOXXOOXOXOXXXO-OXOOXXO-XXXXOOO-XXOXOOOX--OOOOO- h6 h2 h4",
        "edge-lost --OOOOO-XXOOOO--XXXXOOOOXXXXOXOOXXXOXOXOXXOXOXOO-OXXXOOOOXXXX--X g2 h2 a7",
        "tempo XXXXXXXX-XOOOXX--OOOXX-OOOOOOXOXOOOXXOXXOOOOOOOX-XX-O-X-XXXX-O-X d7 g3 h2",
        "last-move OOXXXOO--OOOOOO---OOO-XOXOOOXXXOXOOXXXOOXOXOOXX--XOOOXXXXXXXXX-- a3 h1 h6",
    ];
    for case in cases {
        let [kind, board, mistake, other, best] = case.split(' ').collect::<Vec<_>>()[..] else { panic!("{case}") };
        let judge = |played: &str| moves(&review(&[&format!("{board} X;{played}")]))[0].clone();
        let has_kind = |it: &Value| it["notes"].as_array().unwrap().iter().any(|note| note["kind"] == kind);
        let (mistake, other) = (judge(mistake), judge(other));
        assert!(has_kind(&mistake) && mistake["best"] == best, "{kind}: {mistake}");
        assert!(!has_kind(&other) && number(&other["loss"]) >= 2.0, "{kind}: {other}");
        assert_eq!(judge(best)["notes"], json!([]), "{kind}");
    }
}

#[test]
fn a_lead_in_discs_is_no_reason_when_the_best_move_leaves_one_too() {
    // After either move Black has far more discs, and loses.
    let lost = review(&["OOOOOOO---XXXX-OXXXXOXOO-XOOXXOO-XOXXXXOXOXXOXXOOOOOXXX-XXXXXXX- X;g2"]);
    let judgement = &moves(&lost)[0];
    assert!(judgement["mistake"] == true && number(&judgement["best_score"]) <= -2.0, "{judgement}");
    assert!(judgement["notes"].as_array().unwrap().iter().all(|note| note["kind"] != "false-lead"), "{judgement}");
}

#[test]
fn a_move_that_breaks_a_rule_of_thumb_but_is_best_gets_no_reason() {
    // g2 is diagonally next to the empty h1, and lets White take it.
    let judgement = &review(&["XO-XXX---OOO---X-OOXOO-XOOOXXOXXXXOXXOXXOXOXOOXXOXOOOOO-OOOOOOOO X;g2"])["moves"][0];
    assert_eq!((&judgement["loss"], &judgement["notes"]), (&json!(0), &json!([])));
}

#[test]
fn a_bad_game_gets_an_error_in_its_place() {
    let output = outflank().args(["review", "--json", "--depth", "1"]).write_stdin("f5d6\nf5a1\nd3\n").assert().code(1);
    let lines = json_lines(&output.get_output().stdout);
    assert_eq!(lines[1], json!({"line": 2, "error": "move 2 (a1) is illegal: a1 flips no disc"}));
    assert_eq!((moves(&lines[0]).len(), moves(&lines[2]).len(), &lines[2]["line"]), (2, 1, &json!(3)));
}

#[test]
fn names_stay_text_in_the_terminal_and_in_a_page_that_needs_no_other_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("review.html");
    let game = format!("[Black \"<script>alert(1)</script>\"]\n[White \"\u{1b}]0;x\u{7}\"]\n{CLOSE}");
    let mut command = outflank();
    command.args(["review", &game, "f5", "--depth", "1", "--html"]).arg(&path).env("CLICOLOR_FORCE", "1");
    let text = String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap();
    assert!(text.contains("Result 33-31") && text.contains('┼') && !text.contains("\u{1b}]"), "{text}");
    let page = std::fs::read_to_string(&path).unwrap();
    assert!(page.contains("&lt;script&gt;alert(1)") && !page.contains('\u{1b}'));
    assert_eq!(["<script", "<svg", "data-move="].map(|part| page.matches(part).count()), [1, 2, 61]);
    assert!(["http:", "https:", " src=", "href=", "url(", "@import"].iter().all(|link| !page.contains(link)));
}
