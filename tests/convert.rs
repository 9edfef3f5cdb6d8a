//! `convert` and `explore`, and through them the input that every command shares.

mod common;

use std::fs;

use common::{BOOKED, CLOSE, SEVEN, json_lines, outflank, public_data};
use outflank::{Game, Move, Position};
use serde_json::{Value, json};

fn run(arguments: &[&str], input: &str) -> (i32, String, String) {
    let output = outflank().args(arguments).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn convert(input: &str, format: &str) -> String {
    let (status, output, errors) = run(&["convert", input, "--to", format], "");
    assert_eq!((status, errors.as_str()), (0, ""), "{input}");
    output
}

fn public_file(name: &str) -> Option<String> {
    public_data(&format!("games/{name}")).map(|path| path.to_str().unwrap().to_owned())
}

fn games(file: &str) -> Vec<Game> {
    convert(file, "transcript").lines().map(|line| line.parse().unwrap()).collect()
}

fn with_a_pass(games: &[Game]) -> usize {
    games.iter().filter(|game| game.plies().iter().any(|ply| ply.played == Move::Pass)).count()
}

fn explore(arguments: &[&str], input: &str) -> Value {
    let (status, output, errors) = run(&[&["explore", "--json"], arguments].concat(), input);
    assert_eq!(status, 0, "{errors}");
    json_lines(output.as_bytes()).remove(0)
}

fn results(value: &Value) -> [u64; 4] {
    ["games", "black_wins", "draws", "white_wins"].map(|field| value[field].as_u64().unwrap())
}

#[test]
fn public_wthor_files_have_their_counts_and_replay_to_their_results() {
    let years = [
        (1977, [12, 9, 1, 0, 0]),
        (1985, [954, 600, 34, 5, 8]),
        (2021, [680, 415, 20, 2, 0]),
        (2022, [1374, 890, 81, 22, 0]),
        (2023, [2478, 1528, 129, 31, 0]),
        (2024, [2891, 1846, 164, 44, 0]),
    ];
    for (year, expected) in years {
        let Some(file) = public_file(&format!("WTH_{year}.wtb")) else { return };
        let games = games(&file);
        let early = games.iter().filter(|game| game.is_over() && game.squares().count() < 60);
        let wipe_outs = games.iter().filter(|game| game.position().board().mover().is_empty()).count();
        let unfinished = games.iter().filter(|game| !game.is_over()).count();
        assert_eq!([games.len(), with_a_pass(&games), early.count(), wipe_outs, unfinished], expected, "{year}");
        for (game, stored) in games.iter().zip(fs::read(&file).unwrap()[16..].chunks(68)) {
            assert!(game.result().is_none_or(|count| count.black == stored[6]), "{year}: {game}");
            let mut rewound = game.clone();
            while rewound.undo().is_some() {}
            assert_eq!(rewound.position(), Position::START);
            game.plies().iter().for_each(|ply| rewound.play(ply.played).unwrap());
            assert_eq!(&rewound, game);
        }
    }
}

#[test]
fn public_text_files_have_their_counts() {
    let Some(folder) = public_file("") else { return };
    let read = |name: &str| games(&format!("{folder}{name}"));
    let (ggs, logistello) = (read("ggs-2003.ggf"), read("logistello-sample.gam"));
    assert_eq!([ggs.len(), with_a_pass(&ggs), logistello.len(), with_a_pass(&logistello)], [12, 5, 2019, 759]);
    assert_eq!(read("WTH_1977.pgn"), read("WTH_1977.wtb"));
    let (part, whole) = (read("WTH_2021.pgn"), read("WTH_2021.wtb"));
    assert_eq!((part.len(), part.iter().filter(|game| whole.contains(game)).count()), (320, 320));
    assert_eq!(read("playok.pgn")[0].result().map(|count| (count.black, count.white)), Some((47, 17)));
    assert!(convert(&format!("{folder}WTH_1977.wtb"), "pgn").contains("[Black \"Inoue Hiroshi\"]"));
}

#[test]
fn a_pass_is_neither_dropped_nor_doubled_nor_added() {
    let ggf = convert(CLOSE, "ggf");
    let moves: Vec<_> = ggf.split_once("BO[").unwrap().1.split('[').skip(1).map(|rest| &rest[..2]).collect();
    assert_eq!((moves.len(), ggf.matches("[PA]").count(), moves[55]), (61, 1, "PA"));
    assert_eq!(convert(&ggf, "transcript"), format!("{CLOSE}\n"));
}

#[test]
fn a_board_is_input_even_with_dashes_first_or_no_quotes() {
    let start = Position::START.to_string();
    assert_eq!(convert(&start, "obf"), format!("{start};\n"));
    assert_eq!(run(&["convert", &start[..64], "X", "--to", "obf"], "").1, format!("{start};\n"));
}

#[test]
fn a_game_is_input_with_no_quotes_and_an_empty_argument_is_not() {
    let transcripts = |inputs: &[&str]| run(&[&["convert", "--to", "transcript"], inputs].concat(), "");
    assert_eq!(transcripts(&["f5", "d6", "C3", "d3", "e6f4"]).1, "f5d6c3d3\ne6f4\n");
    assert_eq!(transcripts(&["f5", "d3"]).1, "f5\nd3\n");
    let (status, _, errors) = transcripts(&[""]);
    assert!(status == 1 && errors.contains("\"\" is not a file"), "{errors}");
}

#[test]
fn json_has_each_records_text_or_its_error() {
    let (status, output, _) = run(&["convert", "--to", "transcript", "--json"], "F5 D6\na1\n");
    let error = "move 1 (a1) is illegal: a1 flips no disc";
    let expected = vec![json!({ "line": 1, "text": "f5d6" }), json!({ "line": 2, "error": error })];
    assert_eq!((status, json_lines(output.as_bytes())), (1, expected));
    assert_eq!(run(&["convert", "f5", "--to", "wthor", "--json"], "").0, 2);
}

#[test]
fn obf_takes_the_position_with_so_many_empties() {
    let (status, output, errors) = run(&["convert", CLOSE, "f5d6", "--to", "obf", "--empties", "20"], "");
    assert_eq!(output, format!("{};\n", CLOSE[..80].parse::<Game>().unwrap().position()));
    assert!(status == 0 && errors.starts_with("note:"), "{errors}");
    assert_eq!(run(&["convert", CLOSE, "--to", "pgn", "--empties", "20"], "").0, 2);
}

#[test]
fn a_bad_record_costs_only_itself_and_another_size_only_a_note() {
    let (status, output, errors) = run(&["convert", "--to", "transcript"], "f5d6\n\nf5a1\nd3\n");
    assert_eq!((status, output.as_str()), (1, "f5d6\nd3\n"));
    assert_eq!(errors, "error: line 3 (record 2): move 2 (a1) is illegal: a1 flips no disc\n");
    let (status, output, errors) = run(&["convert", "--to", "transcript"], "(;GM[2]SZ[10])\nd3\n");
    assert!(status == 0 && output == "d3\n" && errors.starts_with("note: line 1: skipped"), "{errors}");
    assert!(run(&["convert", "f5.pgn", "--to", "ggf"], "").2.contains("\"f5.pgn\" is not a file"));
}

#[test]
fn an_output_file_is_replaced_whole_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.txt");
    let file = path.to_str().unwrap();
    fs::write(file, "F5 D6\n").unwrap();
    for inputs in [&["f5a1"][..], &["d3", "missing.pgn"], &["-"]] {
        assert_eq!(run(&[&["convert", "--to", "ggf", "--out", file], inputs].concat(), "").0, 1);
        assert_eq!(fs::read_to_string(file).unwrap(), "F5 D6\n");
    }
    assert_eq!(run(&["convert", file, "--to", "transcript", "--out", file], "").0, 0);
    assert_eq!(fs::read_to_string(file).unwrap(), "f5d6\n");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn wthor_output_keeps_names_beside_it_and_refuses_another_start() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("club.wtb");
    let tags = "[Event \"Club night\"]\n[Site \"?\"]\n[Date \"2024\"]\n[Black \"Zoé\"]\n[White \"Al\"]\n";
    let (status, _, errors) =
        run(&["convert", "--to", "wthor", "--out", path.to_str().unwrap()], &format!("{tags}{CLOSE}\n{SEVEN}"));
    assert!(status == 1 && errors.contains("standard start"), "{errors}");
    assert_eq!(fs::read(&path).unwrap().len(), 16 + 68);
    assert!(convert(path.to_str().unwrap(), "pgn").starts_with(&format!("{tags}[Result \"33-31\"]")));
}

#[test]
fn explore_counts_transpositions_in_the_public_games() {
    let Some(file) = public_file("WTH_2024.wtb") else { return };
    assert_eq!(results(&explore(&["f5d6c3d3c4", "--games", &file], "")), [1156, 552, 35, 569]);
    let direct: String =
        convert(&file, "transcript").split_inclusive('\n').filter(|it| it.starts_with("f5d6c3d3c4")).collect();
    assert_eq!(results(&explore(&["f5d6c3d3c4", "--games", "-"], &direct)), [953, 460, 30, 463]);
}

#[test]
fn explore_joins_mirror_images_and_answers_in_the_orientation_asked() {
    let games = format!("{BOOKED}\nf5d6c4d3c3b5\n{CLOSE}\ne6f4c3c4d3\n");
    let found = explore(&["--games", "-", "e6f4c3c4d3"], &games);
    assert_eq!(results(&found), [3, 0, 0, 1]);
    assert_eq!(json!([found["moves"][0]["move"], found["moves"][1]["move"]]), json!(["e2", "d6"]));
    let start = explore(&["--games", "-"], &games);
    assert_eq!((results(&start["moves"][0]), start["moves"].as_array().unwrap().len()), ([4, 1, 0, 1], 1));
    assert_eq!(explore(&[&CLOSE[..110], "--games", "-"], &games)["moves"][0]["move"], "pass");
}

#[test]
fn explore_filters_by_player_and_year() {
    let game = |black, white, date| format!("[Black \"{black}\"]\n[White \"{white}\"]\n[Date \"{date}\"]\nf5 0-1\n");
    let games = game("Li Ann", "Bo", "2023.01.02") + &game("Bo", "Li Anna", "2024") + &game("Cy", "Li Ann", "2024");
    let count = |filter: &[&str]| results(&explore(&[filter, &["--games", "-"]].concat(), &games));
    assert_eq!(count(&["--player", "ann li"]), [2, 0, 0, 2]);
    assert_eq!(count(&["--player", "Li", "--color", "white"])[0], 2);
    assert_eq!(count(&["--player", "Li Ann", "--year", "2024"])[0], 1);
    assert_eq!(count(&["--year", "2020-2023"])[0], 1);
}
