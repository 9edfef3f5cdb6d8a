//! No command destroys its own input, and a signal or a closed pipe costs no finished work.

#![cfg(unix)]

mod common;

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use common::{CLOSE, OUTFLANK};
use tempfile::TempDir;

const GAMES: &str = "[Black \"Ann\"] [White \"Bob\"] f5d6c3 *\n\nf5a1\n";

fn command(folder: &TempDir, line: &str) -> Command {
    let mut command = Command::new(OUTFLANK);
    command.current_dir(folder).env("OUTFLANK_THREADS", "1").env("OUTFLANK_DATA", folder.path());
    command.args(shlex::split(line).unwrap());
    command
}

fn start(folder: &TempDir, line: &str) -> Child {
    command(folder, line).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap()
}

fn files(folder: &TempDir) -> BTreeMap<String, Vec<u8>> {
    let paths = fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()).filter(|path| path.is_file());
    paths.map(|path| (path.file_name().unwrap().to_str().unwrap().to_owned(), fs::read(path).unwrap())).collect()
}

fn signal(child: &Child, name: &str) {
    assert!(Command::new("kill").args([name, &child.id().to_string()]).status().unwrap().success());
}

/// Fails rather than hangs if the condition never holds.
fn wait_until(mut condition: impl FnMut() -> bool) {
    assert!((0..6000).any(|_| condition() || (std::thread::sleep(Duration::from_millis(10)), false).1));
}

#[test]
fn no_output_replaces_an_input_by_any_path_or_link() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("games"), GAMES).unwrap();
    fs::create_dir(folder.path().join("sub")).unwrap();
    for line in ["book learn f5d6c3 --book book --depth 2", "train selfplay --games 2 --depth 1 --out selfplay"] {
        assert!(command(&folder, line).output().unwrap().status.success(), "{line}");
    }
    for input in ["games", "book", "selfplay"] {
        let path = |suffix: &str| folder.path().join(format!("{input}{suffix}"));
        std::os::unix::fs::symlink(input, path("-soft")).and_then(|()| fs::hard_link(path(""), path("-hard"))).unwrap();
    }
    let before = files(&folder);
    let lines = [
        ("convert games --to pgn --out", "games"),
        ("review games --depth 1 --html", "games"),
        ("review --depth 1 --html", "games"),
        ("review f5 --depth 1 --book book --html", "book"),
        ("player Ann --games games --depth 1 --html", "games"),
        ("player Ann --games games --depth 1 --out", "games"),
        ("solve games --journal", "games"),
        ("book export --book book --out", "book"),
        ("book import book --out", "book"),
        ("book trim --book book --plies 1 --out", "book"),
        ("--book book --log", "book"),
        ("train fit selfplay --out", "selfplay"),
        ("train judge-set selfplay --out", "selfplay"),
    ];
    for (line, input) in lines {
        for output in [input.to_owned(), format!("sub/../{input}"), format!("{input}-soft"), format!("{input}-hard")] {
            let stdin = fs::File::open(folder.path().join("games")).unwrap();
            let result = command(&folder, &format!("{line} {output}")).stdin(stdin).output().unwrap();
            let errors = String::from_utf8(result.stderr).unwrap();
            assert!(!result.status.success() && errors.contains("an input"), "{line} {output}: {errors}");
            assert!(files(&folder) == before, "{line} {output}");
        }
    }
}

#[test]
fn convert_replaces_its_input_only_with_all_of_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games");
    for (text, flags, is_whole) in [
        ("F5 D6\nf5f6\n", "--to transcript", true),
        ("F5 D6\nf5f6\n", "--to obf", false),
        ("F5 D6\nf5f6\n", "--to transcript --through f5d6", false),
        ("[Black \"Ann\"] f5d6 *\n", "--to transcript", false),
        ("f5d6 % a note of mine\n", "--to transcript", false),
    ] {
        fs::write(&path, text).unwrap();
        let status = command(&folder, &format!("convert games --out games {flags}")).output().unwrap().status;
        let expected = if is_whole { "f5d6\nf5f6\n" } else { text };
        assert_eq!((status.success(), &*fs::read_to_string(&path).unwrap()), (is_whole, expected), "{flags}");
    }
}

#[test]
fn an_interrupted_review_keeps_its_finished_games_in_the_page() {
    for name in ["-INT", "-TERM"] {
        let folder = tempfile::tempdir().unwrap();
        let mut review = start(&folder, "review --depth 1 --json --html page");
        writeln!(review.stdin.as_mut().unwrap(), "{CLOSE}").unwrap();
        BufReader::new(review.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
        signal(&review, name);
        wait_until(|| review.try_wait().unwrap().is_some());
        assert_eq!(review.wait().unwrap().code(), Some(130));
        let [(name, page)] = Vec::from_iter(files(&folder)).try_into().unwrap();
        let page = String::from_utf8(page).unwrap();
        assert!(name == "page" && page.matches("<article").count() == 1 && page.trim_end().ends_with("</html>"));
    }
}

#[test]
fn a_signal_ends_a_command_that_waits_on_an_open_pipe_and_leaves_no_temporary_file() {
    for (line, kept) in [
        ("convert --to ggf --out out", &[][..]),
        ("player Ann --games - --html page --out report", &[]),
        ("book learn - --book book --depth 1", &["book"]),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let mut child = start(&folder, &format!("{line} --json"));
        // The answer to the bad game shows that the good one has been dealt with.
        writeln!(child.stdin.as_mut().unwrap(), "f5d6c3\nf5a1").unwrap();
        assert!(BufReader::new(child.stdout.as_mut().unwrap()).lines().any(|line| line.unwrap().contains("error")));
        signal(&child, "-TERM");
        wait_until(|| child.try_wait().unwrap().is_some());
        assert!(!child.wait().unwrap().success());
        assert_eq!(Vec::from_iter(files(&folder).into_keys()), kept, "{line}");
    }
}

#[test]
fn a_review_writes_its_page_though_nobody_reads_its_output() {
    let folder = tempfile::tempdir().unwrap();
    let mut review = start(&folder, "review --depth 1 --html page");
    drop(review.stdout.take());
    review.stdin.take().unwrap().write_all(b"f5d6\nf5f6\n").unwrap();
    assert!(review.wait().unwrap().success());
    let page = fs::read_to_string(folder.path().join("page")).unwrap();
    assert_eq!(page.matches("<article").count(), 2);
}
