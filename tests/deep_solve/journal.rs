//! `solve --journal`.

use std::fs;

use crate::common::{BOOKED, CLOSE, SEVEN};
use crate::{Desk, number, until};

const HEADER: usize = 20;
const RECORD: usize = 32;

#[test]
fn a_solve_resumes_from_wherever_its_journal_was_cut_off() {
    let (desk, solve) = (Desk::new(), format!("solve {} --journal work", until(CLOSE, 22)));
    let plain = desk.object(&format!("solve {}", until(CLOSE, 22)));
    let (first, whole) = (desk.object(&solve), fs::read(desk.path("work")).unwrap());
    let mut nodes = Vec::new();
    for length in [7, HEADER + 5, whole.len() / 2, whole.len() * 9 / 10 + 1, whole.len()] {
        fs::write(desk.path("work"), &whole[..length]).unwrap();
        let answer = desk.object(&solve);
        assert!(answer["exact"] == true && answer["score"] == plain["score"], "{length}: {answer}");
        assert_eq!(fs::read(desk.path("work")).unwrap().len() % RECORD, HEADER, "the torn end is still there");
        nodes.push(number(&answer["nodes"]));
    }
    let full = number(&first["nodes"]);
    assert!(nodes[..2] == [full; 2] && nodes[2] < full && nodes[3] < full / 2 && nodes[4] < full / 10, "{nodes:?}");
}

#[test]
fn a_journal_of_pruned_searches_other_windows_and_other_positions_changes_no_score() {
    let desk = Desk::new();
    let scores = |flags: &str| {
        let answers = desk.objects(&format!("solve {} {} --multipv all {flags}", until(CLOSE, 19), until(BOOKED, 19)));
        let moves = answers.iter().flat_map(|answer| answer["moves"].as_array().unwrap());
        let mut scores: Vec<String> =
            moves.map(|it| format!("{} {} {}", it["move"], it["score"], it["exact"])).collect();
        scores.sort();
        scores
    };
    for flags in ["--confidence 73", "--window 3,4", "--nodes 300000"] {
        desk.run(&format!("solve {} {} --journal work {flags}", until(CLOSE, 21), until(BOOKED, 20))).success();
    }
    assert!(fs::read(desk.path("work")).unwrap().len() > HEADER + 20 * RECORD);
    assert_eq!(scores("--journal work --threads 3 --hash 1 --jobs 1"), scores(""));
}

#[test]
fn a_solve_that_resumes_starts_from_the_estimate_of_its_last_pass() {
    let (desk, solve) = (Desk::new(), format!("solve {} --journal work", until(CLOSE, 24)));
    let (pruned, stopped) =
        (desk.object(&format!("{solve} --confidence 95")), desk.object(&format!("{solve} --nodes 1")));
    for field in ["best", "score", "depth", "confidence", "exact"] {
        assert_eq!(stopped[field], pruned[field], "{field}");
    }
}

#[test]
fn a_damaged_record_is_passed_over_with_a_note() {
    let (desk, solve) = (Desk::new(), format!("solve {} --journal work", until(CLOSE, 19)));
    let score = desk.object(&solve)["score"].clone();
    let mut bytes = fs::read(desk.path("work")).unwrap();
    // Every lower bound becomes +40.
    bytes[HEADER..].chunks_mut(RECORD).for_each(|record| record[16..18].copy_from_slice(&5120_i16.to_le_bytes()));
    fs::write(desk.path("work"), bytes).unwrap();
    assert!(desk.errors(&solve, 0).contains("damaged records"));
    assert_eq!(desk.object(&solve)["score"], score);
}

#[test]
fn a_file_that_is_no_journal_of_ours_is_refused_and_left_alone() {
    let desk = Desk::new();
    for (contents, cause) in
        [(&b"f5d6\n"[..], "not an Outflank journal"), (b"OUTFLANKJOURNAL\n\x02\0\0\0", "version 2")]
    {
        fs::write(desk.path("work"), contents).unwrap();
        assert!(desk.errors(&format!("solve '{SEVEN}' --journal work"), 1).contains(cause), "{cause}");
        assert!(desk.errors("solve work --journal ./work", 2).contains("also an input"));
        assert_eq!(fs::read(desk.path("work")).unwrap(), contents);
    }
    let busy = fs::File::create(desk.path("busy")).unwrap();
    busy.lock().unwrap();
    assert!(desk.errors(&format!("solve '{SEVEN}' --journal busy"), 1).contains("another process"));
}
