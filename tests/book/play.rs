//! The book in play and in hints.

use std::collections::BTreeSet;

use outflank::{Board, Engine, Limits, Options, Stop};

use crate::{Desk, FIXTURE, edax};

fn starting<'a>(lines: &'a [String], prefix: &str) -> Vec<&'a str> {
    lines.iter().filter_map(|line| line.strip_prefix(prefix)).collect()
}

#[test]
fn play_varies_within_the_margin_and_a_seed_repeats_it() {
    let (desk, script) = (Desk::new(), format!("play b f5\n{}", "reg_genmove w\n".repeat(80)));
    let replies = |flags: &str| desk.talk(&format!("--book v1.book --seed 1 {flags}"), &script);
    let played = |flags| BTreeSet::from_iter(starting(&replies(flags), "= ")).into_iter().collect::<String>();
    assert_eq!([played("--book-margin 0"), played(""), played("--book-margin 9")], ["d6", "d6f6", "d6f4f6"]);
    assert_eq!(replies(""), replies(""));
}

#[test]
fn only_play_at_full_skill_uses_the_book() {
    let searches = |change: fn(&mut Options)| {
        let mut options = Options::default();
        options.threads = 1;
        change(&mut options);
        let mut engine = Engine::new(options).unwrap();
        assert!(engine.search(Board::START, &Limits::depth(2)).nodes > 0);
        engine.choose(Board::START, &Limits::depth(2), &Stop::new(), |_| {}).nodes > 0
    };
    assert_eq!(
        [searches(|_| {}), searches(|it| it.use_book = false), searches(|it| it.skill = 9)],
        [false, true, true]
    );
    assert_eq!(Desk::new().json("analyse f5 --depth 2 --book v1.book")["depth"], 2);
}

#[test]
fn a_flag_overrides_the_environment() {
    let desk = Desk::new();
    let hint = |flags: &str, variables: &[(&str, &str)]| {
        let mut command = assert_cmd::Command::from_std(desk.command(&format!("-nboard --depth 1 {flags}")));
        let output = command.envs(variables.iter().copied()).write_stdin("move F5\nhint 1\n").output().unwrap();
        String::from_utf8(output.stdout).unwrap().contains("book D6c3D3c4F4 -1.00")
    };
    assert!(hint("", &[("OUTFLANK_BOOK", "v1.book")]) && hint("--book v1.book", &[("OUTFLANK_NO_BOOK", "1")]));
    assert!(!hint("--no-book", &[("OUTFLANK_BOOK", "v1.book")]) && !hint("--book v1.book -book-usage off", &[]));
    assert!(!hint("", &[("OUTFLANK_BOOK", "v1.book"), ("OUTFLANK_NO_BOOK", "1")]));
    desk.run("--book-margin=-1", "").code(2);
}

#[test]
fn nboard_marks_book_moves_and_searches_for_the_rest() {
    let desk = Desk::new();
    let lines = desk.talk("-nboard --book v1.book --depth 2", "move F5\nhint 2\n");
    assert_eq!(starting(&lines, "book "), ["D6c3D3c4F4 -1.00 0 9", "F6e6F4e3 -2.00 0 9"]);
    assert!(starting(&lines, "search ").is_empty());

    let lines = desk.talk("-nboard --book v1.book --depth 2", "move F5\nmove D6\nhint 4\n");
    let hints: Vec<Vec<&str>> = lines.iter().map(|line| line.split(' ').collect()).collect();
    let last: Vec<&Vec<&str>> = hints.iter().filter(|words| words.len() == 5).rev().take(4).collect();
    assert_eq!(last.iter().map(|words| words[0]).collect::<Vec<_>>(), ["search", "search", "book", "book"]);
    assert_eq!(BTreeSet::from_iter(last.iter().map(|words| &words[1][..2])).len(), 4);
    assert!(last.is_sorted_by_key(|words| (words[2].parse::<f64>().unwrap() * 100.0) as i32), "{lines:?}");
}

#[test]
fn the_console_and_xboard_mark_book_moves() {
    let desk = Desk::new();
    let lines =
        desk.talk("-q --book v1.book -l 1", "f5\nhint 1\nbook off\nhint 1\nbook on\nbook randomness 0\nhint 1\ngo\n");
    assert_eq!(
        starting(&lines, "book    -1").iter().map(|rest| rest.trim()).collect::<Vec<_>>(),
        ["D6 c3 D3 c4 F4"; 2]
    );
    assert_eq!(starting(&lines, "Edax plays "), ["D6"]);

    let lines = desk.talk("-xboard --book v1.book --book-margin 0", "post\nP@f5\nbk\ngo\n");
    assert_eq!(lines[..4], [" P@d6 -1", " P@f6 -2", " P@f4 -6", ""]);
    assert!(lines[4].starts_with("9 -100 ") && lines[4].ends_with(" (book)") && lines[5] == "move P@d6", "{lines:?}");
}

#[test]
fn a_learned_game_is_kept_in_the_data_folder_and_laid_over_the_book() {
    let (desk, game) = (Desk::new(), "move F5\nmove F4\nmove E3\n");
    let lines = desk.talk("-nboard --book v1.book --depth 1", &format!("{game}hint 1\nlearn\nping 1\nhint 1\n"));
    let kinds =
        lines.iter().filter_map(|line| line.split(' ').next().filter(|it| !["status", "nodestats"].contains(it)));
    assert_eq!(kinds.collect::<Vec<_>>(), ["search", "learned", "pong", "book"]);
    assert_eq!((desk.checked_size("data/learned-v1.book"), &desk.read("v1.book")[..]), (4, FIXTURE));

    let hints =
        |flags: &str, moves: &str| desk.talk(&format!("-nboard --depth 1 {flags}"), &format!("{moves}hint 3\n"));
    assert!(!starting(&hints("--book v1.book", game), "book ").is_empty());
    assert!(starting(&hints("--book v1.book --data elsewhere", game), "book ").is_empty());
    assert!(
        starting(&hints("--book v1.book", "move F5\n"), "book ").iter().any(|it| it.starts_with("D6c3D3c4F4 -1.00"))
    );
}

#[test]
fn show_includes_the_games_learned_with_the_built_in_book() {
    let (desk, game) = (Desk::new(), "d3c3b3d2e1d6d7e3");
    let moves: String = (0..8).map(|ply| format!("move {}\n", &game[2 * ply..][..2])).collect();
    desk.talk("-nboard", &format!("{moves}learn\n"));
    let best = &desk.json(&format!("book show {game}"))["moves"][0];
    assert!(best["move"] == "f4" && best["score"] == 64, "{best}");
}

#[test]
fn a_failure_to_learn_is_shown_and_still_answered() {
    let lines = Desk::new().talk("-nboard --no-book --data v1.book/data", "learn\n");
    assert!(lines[1].starts_with("status Error: cannot write") && lines[2] == "learned", "{lines:?}");
}

/// The time of the first answer is in the benchmark. This shows why: most of a large book is never read.
#[test]
fn a_large_book_is_read_only_where_it_is_needed() {
    let desk = Desk::new();
    desk.run("book import - --out large.book", edax::large(100_000)).success();
    let mut bytes = desk.read("large.book");
    let end = bytes.len();
    bytes[100] ^= 1;
    desk.write("large.book", &bytes);
    assert_eq!(desk.show("large.book", ""), ["d3 0"]);
    desk.assert_refused("book check --book large.book", "page 0");

    bytes[end - 1] ^= 1;
    desk.write("large.book", &bytes);
    desk.assert_refused("book show --book large.book", "checksum");
    let answer = desk.run("--book large.book --depth 1", "genmove b\n").success();
    let (reply, errors) = (&answer.get_output().stdout, String::from_utf8_lossy(&answer.get_output().stderr));
    assert!(Board::START.play(str::from_utf8(&reply[2..4]).unwrap().parse::<outflank::Move>().unwrap()).is_ok());
    assert!(errors.starts_with("warning: cannot use the book large.book"), "{errors}");
}
