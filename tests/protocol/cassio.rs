use outflank::Position;

use crate::common::STUCK;
use crate::{FFO_1, engine, script};

/// The fields of the result of one endgame search.
fn solve(position: &str, window: &str) -> Vec<String> {
    let lines = script("", &format!("ENGINE-PROTOCOL  endgame-search {} {window} 100", position.replace(' ', "")));
    assert_eq!(lines[1..], ["ready."]);
    lines[0].split(", ").map(str::to_owned).collect()
}

#[test]
fn a_result_has_the_position_the_bounds_and_a_line_that_starts_with_the_move() {
    let fields = solve(FFO_1, "-64 64");
    assert_eq!(fields[..5], [&FFO_1.replace(' ', ""), "move G8", "depth 14", "@100%", "B+18.00 <= v <= B+18.00"]);
    assert!(fields[5].starts_with("G8") && fields[6].starts_with("node ") && fields[7].starts_with("time "));
    let fields = solve(STUCK, "-64 64");
    assert_eq!([&fields[1], &fields[4]], ["move PA", "B-48.00 <= v <= B-48.00"]);
}

#[test]
fn a_score_outside_the_window_is_bounded_truly() {
    for (window, settled) in [("-1 1", 1.0..=64.0), ("30 31", -64.0..=30.0)] {
        let bounds: Vec<f64> = solve(FFO_1, window)[4].split(" <= v <= ").map(|it| it[1..].parse().unwrap()).collect();
        assert!(bounds[0] <= 18.0 && 18.0 <= bounds[1] && bounds.iter().all(|it| settled.contains(it)), "{bounds:?}");
    }
}

#[test]
fn polls_are_answered_during_a_search_and_stop_gives_one_ready() {
    let mut client = engine("");
    let start = Position::START.to_string().replace(' ', "");
    client.send(&format!(
        "ENGINE-PROTOCOL midgame-search {start} -64.00 64.00 50 100\n\nENGINE-PROTOCOL get-search-infos"
    ));
    assert_eq!(client.line(), "ok.");
    assert!(client.line().starts_with("node "));
    client.send("ENGINE-PROTOCOL stop\n\nENGINE-PROTOCOL quit");
    assert_eq!(client.wait(), ["ready.", "ready.", "bye bye."]);
}

#[test]
fn a_bad_request_gets_an_error_and_ready() {
    let reversed = format!("ENGINE-PROTOCOL endgame-search {} 5 -5 100", FFO_1.replace(' ', ""));
    for line in ["init", "ENGINE-PROTOCOL frobnicate", "ENGINE-PROTOCOL endgame-search XO -1 1 100", &reversed] {
        let lines = script("-cassio", line);
        assert!(lines[0].starts_with("ERROR: ") && lines[1..] == ["ready."], "{lines:?}");
    }
}
