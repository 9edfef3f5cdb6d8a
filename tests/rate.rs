//! `outflank rate`, run as a user runs it.

mod common;

use common::{BOOKED, json_lines, outflank, public_data};

fn ggf(black: &str, white: &str, tags: &str) -> String {
    format!("(;GM[Othello]PB[{black}]PW[{white}]{tags}B[f5];)\n")
}

#[test]
fn games_that_cannot_be_rated_are_counted_and_a_bad_one_costs_only_itself() {
    let rated = [("ann", "bob", "RE[+2]"), ("bob", "ann", "RE[-64:r]"), ("ann", "bob", "RE[+64:t]")];
    // Black has more discs, and loses by the komi.
    let komi = ("ann", "bob", "TY[8k]KM[2.25]RE[-0.25]");
    let others =
        [komi, ("ann", "ann", "RE[+2]"), ("ann", "?", "RE[+2]"), ("ann", "bob", "RE[?]"), ("ann", "bob", "B[a1]")];
    let games: String = rated.iter().chain(&others).map(|(black, white, tags)| ggf(black, white, tags)).collect();
    let output = outflank().args(["rate", "--json"]).write_stdin(games).assert().code(1).get_output().clone();
    let lines = json_lines(&output.stdout);
    assert!(lines.len() == 3 && lines[0]["line"] == 8, "{lines:?}");
    assert!(
        lines[1]["name"] == "ann" && lines[1]["games"] == 4 && lines[1]["score"] == 0.75 && lines[1]["elo"] == 95.42
    );
    assert!(String::from_utf8_lossy(&output.stderr).contains("names or a result: 3"));
    outflank().args(["rate", BOOKED]).assert().code(1).stderr("error: no game has two named players and a result\n");
}

#[test]
fn the_table_keeps_groups_apart_and_obeys_no_name() {
    let games = [("ann", "bob", "RE[+2]"), ("bob", "cy", "RE[0]"), ("d\u{1b}[2Jee", "eve", "RE[0]")];
    let games: String = games.iter().map(|(black, white, tags)| ggf(black, white, tags)).collect();
    let output = outflank().arg("rate").write_stdin(games).assert().success().get_output().clone();
    let table = String::from_utf8(output.stdout).unwrap();
    let (first, second) = table.split_once("Group 1").unwrap().1.split_once("Group 2").unwrap();
    assert!(
        first.contains("ann") && first.contains("+127?") && second.contains("eve") && !table.contains('\u{1b}'),
        "{table}"
    );
    assert!(String::from_utf8_lossy(&output.stderr).contains("2 groups that never met"));
}

#[test]
fn a_year_of_tournaments_is_rated() {
    let Some(archive) = public_data("games/WTH_2024.wtb") else { return };
    let output = outflank().args(["rate", "--json"]).arg(archive).assert().success().get_output().clone();
    let column = |name: &str| Vec::from_iter(json_lines(&output.stdout).iter().map(|it| it[name].as_f64().unwrap()));
    let elos = column("elo");
    assert!(elos.iter().rev().is_sorted() && (elos.iter().sum::<f64>() / elos.len() as f64).abs() < 0.01);
    // One of its 2,891 games has the same name on both sides.
    assert_eq!(column("games").iter().sum::<f64>(), 2.0 * 2890.0);
    assert!(column("elo_error").iter().all(|&error| error > 10.0));
}
