//! `solve --window`.

use serde_json::json;

use crate::common::{BOOKED, CLOSE, SEVEN};
use crate::{Desk, number, until};

#[test]
fn a_score_inside_is_exact_and_any_other_is_a_true_bound_beyond_the_window() {
    let desk = Desk::new();
    for game in [until(CLOSE, 16), until(BOOKED, 15), until(CLOSE, 5)] {
        let score = number(&desk.object(&format!("solve {game}"))["score"]);
        for (low, high) in [(-1, 1), (-2, 2), (-9, 0), (0, 1), (-1, 0), (0, 8), (3, 20), (-30, -5)] {
            let (low, high) = (score + low, score + high);
            let answer = desk.object(&format!("solve {game} --window {low},{high}"));
            let (lower, upper) = (number(&answer["lower"]), number(&answer["upper"]));
            let is_settled = lower == upper || lower >= high || upper <= low;
            assert!(lower <= score && score <= upper && is_settled, "{low},{high}: {answer}");
            assert_eq!(answer["exact"], json!(lower == upper), "{answer}");
        }
    }
}

#[test]
fn a_check_accepts_a_bound_and_any_move_that_reaches_it() {
    let desk = Desk::new();
    desk.run(&format!("solve --check --window -9,-5 '{SEVEN}; B7:+0; H2:-2; G8:-2; C8:-4; C7:-22'")).success();
    desk.run(&format!("solve --check --window 3,9 '{SEVEN}; B7:+0; H2:-2'")).success();
    assert!(desk.errors(&format!("solve --check --window 3,9 '{SEVEN}; B7:+6'"), 1).contains("+6 was expected"));
}

#[test]
fn a_window_that_is_no_window_is_bad_usage() {
    for window in ["2,2", "4,-4", "3", "0.5,2", "-70,0", "0,2 --wld"] {
        assert!(Desk::new().errors(&format!("solve f5 --window {window}"), 2).contains("--window"), "{window}");
    }
}
