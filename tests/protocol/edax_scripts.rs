//! Scripts written around Edax, which read up to its prompt before each thing that they say.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};

use outflank::Game;

use crate::client::PATIENCE;
use crate::common::{OUTFLANK, SEVEN, STUCK, outflank};
use crate::script;

struct Wrapper {
    child: Child,
    replies: Receiver<String>,
    /// What came before the first prompt.
    greeting: String,
}

impl Wrapper {
    fn start(folder: &Path, arguments: &str) -> Self {
        let mut command = Command::new(OUTFLANK);
        command.args(["-n", "1", "-book-usage", "off"]).args(arguments.split(' ')).current_dir(folder);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (output, (sender, replies)) = (BufReader::new(child.stdout.take().unwrap()), mpsc::channel());
        let mut pieces = output.split(b'>').map(|piece| String::from_utf8(piece.unwrap()).unwrap());
        std::thread::spawn(move || pieces.try_for_each(|piece| sender.send(piece)));
        let mut wrapper = Self { child, replies, greeting: String::new() };
        wrapper.greeting = wrapper.reply();
        wrapper
    }

    fn quiet() -> Self {
        Self::start(Path::new(env!("CARGO_TARGET_TMPDIR")), "-q -l 2")
    }

    fn reply(&self) -> String {
        self.replies.recv_timeout(PATIENCE).expect("no prompt came").trim().to_owned()
    }

    fn ask(&mut self, line: &str) -> String {
        writeln!(self.child.stdin.as_ref().unwrap(), "{line}").unwrap();
        self.reply()
    }
}

impl Drop for Wrapper {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

#[test]
fn the_first_prompt_comes_unasked() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(Wrapper::quiet().greeting, "");
    assert!(Wrapper::start(folder.path(), "-edax").greeting.contains("Black's turn"));
    assert!(Wrapper::start(folder.path(), "-q -l 1 -mode 1").greeting.starts_with("Edax plays "));
}

#[test]
fn setboard_passes_over_what_stands_between_the_squares() {
    let (mut wrapper, rows) = (Wrapper::quiet(), Vec::from_iter((0..8).map(|row| &SEVEN[row * 8..][..8])));
    let boards =
        ["/", ",", ";", " | ", "\", \""].map(|separator| format!("{} O", rows.join(separator).replace('-', ".")));
    let others = [format!("[{}] white", rows.join("][")), format!("{SEVEN} to move"), format!("{SEVEN}; B7:+0;")];
    for board in boards.iter().chain(&others) {
        assert_eq!([wrapper.ask(&format!("setboard {board}")), wrapper.ask("level 4")], ["", ""], "{board}");
        assert_eq!([wrapper.ask("go"), wrapper.ask("init")], ["Edax plays B7", ""], "{board}");
    }
    for board in [&SEVEN[1..], &format!("-{SEVEN}"), &SEVEN[..64], &format!("{}; B7:+0;", &SEVEN[1..])] {
        assert!(wrapper.ask(&format!("setboard {board}")).starts_with("WARNING"), "{board}");
    }
}

#[test]
fn a_forced_pass_has_no_hint() {
    let mut wrapper = Wrapper::quiet();
    assert_eq!(
        [format!("setboard {STUCK}"), "hint 3".into(), "verbose 0".into()].map(|it| wrapper.ask(&it)),
        ["", "", ""]
    );
    wrapper.ask("verbose 1");
    let table = wrapper.ask("hint 3");
    assert!(
        table.starts_with("depth|") && table.lines().skip(1).take(2).all(|line| line.starts_with("------+")),
        "{table}"
    );
}

#[test]
fn b_is_short_for_book() {
    let mut wrapper = Wrapper::quiet();
    for (switch, booked) in [("b on", true), ("b off", false)] {
        assert_eq!((wrapper.ask(switch).as_str(), wrapper.ask("hint 1").starts_with("book")), ("", booked));
    }
}

#[test]
fn a_game_that_is_saved_loads_again() {
    let folder = tempfile::tempdir().unwrap();
    let mut wrapper = Wrapper::start(folder.path(), "-q");
    for name in ["my game.txt", "g.GGF", "g.pgn", "g.sgf"] {
        for line in
            ["init", "play d3c3b3b2f5a3a1c1e3", &format!("save {name}"), "init", &format!("load {name}"), "s 2.txt"]
        {
            assert_eq!(wrapper.ask(line), "", "{line}");
        }
        assert_eq!(std::fs::read_to_string(folder.path().join("2.txt")).unwrap(), "d3c3b3b2f5a3a1c1e3\n");
    }
    for line in ["save g.exe", "save", "save no/such.txt", "load absent.txt"] {
        assert!(wrapper.ask(line).starts_with("WARNING"), "{line}");
    }
    assert_eq!([wrapper.ask("undo"), wrapper.ask("e3")], ["", "You play E3"]);
}

#[test]
fn edax_ini_is_the_weakest_source_of_options_and_only_for_those_who_expect_edax() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("edax.ini"), "mode 9\r\nlevel 2\r\nverbose 0\r\n").unwrap();
    let run = |arguments: &str, lines: &str| {
        let mut command = outflank();
        command.args(["--no-book", "--nodes", "5000"]).args(arguments.split_whitespace()).current_dir(&folder);
        let output = command.write_stdin(lines).assert().success().get_output().clone();
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
    };
    for (arguments, depth) in [("", "2"), ("-q", "2"), ("-q -l 3", "3"), ("--depth 1", "1")] {
        let [table, errors] = run(arguments, "hint 1\n");
        assert_eq!(table.split_whitespace().nth(1).unwrap().split('@').next(), Some(depth), "{arguments}");
        assert_eq!(errors, "note: edax.ini: line 1: the mode is 0, 1, 2 or 3\n");
    }
    let reaches_three = |arguments| run(arguments, "nboard 2\nhint 1\n")[0].contains(" 0 3\n");
    assert_eq!(["", "-nboard"].map(reaches_three), [true, false]);
}

#[test]
fn the_rest_of_edaxs_arguments_are_accepted() {
    let arguments =
        "-q -l 2 -echo off -alpha -64 -beta 64 -all-best ON -nps 1e6 -repeat 1 -pv-debug off -probcut-d 0.25";
    assert!(Wrapper::start(Path::new(env!("CARGO_TARGET_TMPDIR")), arguments).ask("go").starts_with("Edax plays"));
}

#[test]
fn alpha_and_beta_narrow_the_search() {
    let lines = script("-q -l 60 -alpha -1 -beta 1", &format!("setboard {}\nhint 1", crate::FFO_1));
    assert_eq!(&lines[2][7..9], ">+", "{lines:?}");
}

#[test]
fn self_play_repeats_and_then_quits() {
    let lines = crate::engine("-q -l 1 -mode 2 -repeat 3 -auto-quit on").wait();
    let (mut game, mut finished) = (Game::new(), 0);
    for played in lines.iter().filter_map(|line| line.strip_prefix("Edax plays ")) {
        crate::play(&mut game, played);
        if game.is_over() {
            (game, finished) = (Game::new(), finished + 1);
        }
    }
    assert_eq!((finished, game), (3, Game::new()));
}
