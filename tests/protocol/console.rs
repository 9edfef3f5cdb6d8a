use crate::common::{SEVEN, STUCK};
use crate::{FFO_1, engine, script};

/// The depth, score and first move of each result row.
fn rows(lines: &[String]) -> Vec<String> {
    let rows = lines.iter().filter(|line| line.len() > 54 && line.as_bytes()[23] == b'.');
    rows.map(|row| format!("{} {} {}", row[..6].trim(), row[7..11].trim(), &row[53..55])).collect()
}

#[test]
fn quiet_output_has_the_lines_that_scripts_count() {
    let lines = script("-q", &format!("setboard {STUCK}\npass\ngo\nplay h6\nundo\nundo\nh6\nquit"));
    assert_eq!(lines.join("|"), ">|>||You play PA|>||Edax plays G5|>|>|>|>||You play H6|>");
}

#[test]
fn hints_are_rows_in_fixed_columns_and_the_level_decides_when_they_are_exact() {
    let lines = script("-q", &format!("setboard {SEVEN}\nl 4\nhint 1"));
    assert_eq!(rows(&lines), ["7 +00 B7"], "{lines:?}");
}

#[test]
fn a_board_follows_every_command_and_init_forgets_the_last_game() {
    let lines = script("", &format!("setboard {SEVEN}\ninit\nf5"));
    assert_eq!(lines.iter().filter(|line| line.contains("BLACK")).count(), 4);
    let expected = [
        "2 - - - - - - - - 2    4 discs   3 moves   2 |  |  |  |  |  |  |  |  | 2",
        "3 - - - - - - - - 3                        3 |  |  |  |  |  |  |  |  | 3",
        "4 - - - O * . - - 4  ply  2 (59 empties)   4 |  |  |  |()|##|  |  |  | 4",
        "5 - - - * * * - - 5    White's turn (O)    5 |  |  |  |##|()| 1|  |  | 5",
        "6 - - - . - . - - 6                        6 |  |  |  |  |  |  |  |  | 6",
    ];
    assert!(lines.windows(5).any(|window| window == expected), "{lines:#?}");
}

#[test]
fn the_engine_moves_by_itself_in_its_mode() {
    let moves = |lines: Vec<String>| lines.iter().filter(|line| line.starts_with("Edax plays")).count();
    assert_eq!(moves(script("-q -l 1", "mode 0\nf5\nundo\nd3")), 2);
    assert_eq!(moves(script("-q", &format!("setboard {STUCK}\nset mode 2"))), 4);
}

#[test]
fn stop_drops_the_queue_and_quit_ends_a_deep_search() {
    let mut client = engine("-q -l 60");
    client.send("go\ngo\ngo\nstop\nversion");
    assert_eq!(client.through("Outflank version").iter().filter(|line| line.contains("plays")).count(), 1);
    client.send("hint 1\nquit");
    client.wait();
}

#[test]
fn bad_lines_get_a_warning_and_change_nothing() {
    let lines = script("-q", &format!("setboard {SEVEN}\na1\nfrobnicate\nlevel x\nsetboard XO X\nplay a1\nhint 1"));
    assert_eq!(lines.iter().filter(|line| line.starts_with("WARNING: ")).count(), 5);
    assert_eq!(rows(&lines), ["7 +00 B7"]);
}

#[test]
fn solve_prints_a_row_for_each_position_and_a_total() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, format!("{FFO_1}; G8:+18;\n{SEVEN}; H2:+2; B7:+0;\n")).unwrap();
    let lines = engine(&format!("-solve {} -l 60", file.path().display())).wait();
    assert!(lines[0].starts_with(" # | depth|score|") && lines[1].starts_with("---+------+") && lines[4] == lines[1]);
    assert_eq!([&lines[2][..15], &lines[3][..15]], ["  1|   14   +18", "  2|    7   +00"]);
    assert!(lines[5].contains(" nodes in ") && lines[5].ends_with(" nodes/s)."), "{lines:?}");
    assert!(lines[6].starts_with("2 positions; 1 erroneous move; 1 erroneous score;"), "{lines:?}");
}
