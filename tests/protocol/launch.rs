//! Arguments, the first line, and the end of a run.

#[cfg(unix)]
use std::{io::Write, process::Command, process::Stdio};

#[cfg(unix)]
use crate::common::OUTFLANK;
use crate::common::{SEVEN, outflank};
use crate::{engine, script};

#[test]
fn nothing_is_printed_before_the_first_line() {
    for arguments in ["", "-q -gtp", "-gtp", "-nboard", "-xboard -n 1", "-cassio"] {
        assert_eq!(engine(arguments).finish(), [""; 0], "{arguments}");
    }
}

#[test]
fn a_position_or_a_transcript_makes_the_run_an_analysis() {
    let output =
        outflank().args(["--depth", "8", "--json"]).write_stdin(format!("# note\n{SEVEN}\nf5f5\n")).assert().code(1);
    let lines = crate::common::json_lines(&output.get_output().stdout);
    assert!(lines[0]["line"] == 2 && lines[0]["best"] == "b7" && lines[1]["error"].is_string(), "{lines:?}");
}

#[test]
fn a_command_overrides_an_argument_and_an_argument_an_option_file() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "# settings\r\nset level 2\r\nverbose = 0\r\ninc-pvnode-sort-depth 0\r\n").unwrap();
    let depth = |arguments: &str, lines: &str| {
        let lines = script(&format!("{arguments} option-file {}", file.path().display()), lines);
        lines.iter().find(|line| *line != ">").unwrap()[..2 + 3].trim().split('@').next().unwrap().to_owned()
    };
    assert_eq!(
        [depth("", "hint 1"), depth("-l 3 -h 16", "hint 1"), depth("--depth 3", "level 4\nhint 1")],
        ["2", "3", "4"]
    );
}

#[test]
fn a_bad_argument_is_bad_usage() {
    for arguments in [&["-l", "deep"][..], &["-n", "0"], &["-h", "99"], &["-l"], &["--protocol", "uci"]] {
        outflank().args(arguments).assert().code(2).stdout("");
    }
}

#[test]
fn the_log_has_both_directions() {
    let file = tempfile::NamedTempFile::new().unwrap();
    script(&format!("--log {}", file.path().display()), "name");
    assert_eq!(std::fs::read_to_string(file).unwrap(), "> name\n< = Outflank\n< \n");
}

#[test]
fn a_long_first_line_is_refused() {
    let lines = script("", &format!("name {}\nprotocol_version", "x".repeat(3 << 20)));
    assert!(lines[0].starts_with("? ") && lines[2] == "= 2", "{lines:?}");
}

#[test]
#[cfg(unix)]
fn a_silent_search_ends_when_the_client_goes_away() {
    let mut command = Command::new(OUTFLANK);
    let mut child = command
        .args(["-gtp", "-nobook", "-l", "60", "-t", "1"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(b"genmove b\n").unwrap();
    child.stdout = None;
    for _ in 0..1200 {
        if let Some(status) = child.try_wait().unwrap() {
            return assert!(status.success());
        }
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    panic!("the engine outlived its client");
}

/// Waits until `wanted` accepts the list that says of each thread whether it sleeps.
#[cfg(target_os = "linux")]
fn await_threads(client: &crate::Client, wanted: impl Fn(&[bool]) -> bool) {
    for _ in 0..1200 {
        let threads = std::fs::read_dir(format!("/proc/{}/task", client.child.id())).unwrap();
        let states = threads.filter_map(|thread| std::fs::read_to_string(thread.ok()?.path().join("stat")).ok());
        if wanted(&states.map(|stat| stat.contains(") S ")).collect::<Vec<_>>()) {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
    panic!("the engine's threads never reached the expected state");
}

#[test]
#[cfg(target_os = "linux")]
fn it_ponders_when_asked_and_otherwise_sleeps() {
    let mut client = crate::Client::outflank("--threads 2");
    client.send("xboard\nnew\nhard\nst 0.1\nf5\nping 1");
    client.after("pong 1");
    std::thread::sleep(std::time::Duration::from_millis(200));
    await_threads(&client, |asleep| asleep.contains(&false));
    client.send("easy");
    await_threads(&client, |asleep| !asleep.contains(&false));
}

#[test]
#[cfg(target_os = "linux")]
fn a_person_at_a_terminal_gets_a_board_a_prompt_and_help() {
    if Command::new("script").arg("--version").output().is_err() {
        return eprintln!("skipped: script (util-linux) is not installed");
    }
    let mut client = crate::Client::spawn(Command::new("script").args(["-qec", &format!("'{OUTFLANK}'"), "/dev/null"]));
    assert!(client.line().contains("help"));
    client.after("8 - - - ");
    client.send("help");
    client.after("hint N");
    client.send("quit");
    client.wait();
}
