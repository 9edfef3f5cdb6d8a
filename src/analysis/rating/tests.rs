use std::cmp::Ordering::{Equal, Greater, Less};

use super::*;

/// Each row is two names and the first one's wins, draws and losses.
fn list(rows: &[(&str, &str, [usize; 3])]) -> Vec<Rating> {
    let mut table = Crosstable::default();
    for &(first, second, counts) in rows {
        for (outcome, count) in [Greater, Equal, Less].into_iter().zip(counts) {
            (0..count).for_each(|_| assert!(table.add([first, second], outcome)));
        }
    }
    table.ratings()
}

fn elos(list: &[Rating]) -> Vec<(&str, f64)> {
    list.iter().map(|rating| (rating.name.as_str(), rating.elo)).collect()
}

#[test]
fn two_players_are_as_far_apart_as_their_score_says() {
    // Odds of three are 190.85 Elo. The variance of the log-odds is 1/75 + 1/25, and each player has half the error.
    let list = list(&[("a", "b", [75, 0, 25])]);
    assert_eq!(elos(&list), [("a", 95.42), ("b", -95.42)]);
    assert_eq!((list[0].elo_error, list[0].provisional, list[1].score), (39.32, false, 0.25));
}

#[test]
fn at_the_maximum_every_player_scores_what_the_ratings_expect() {
    let rows = [("a", "b", [7, 1, 2]), ("b", "c", [30, 0, 3]), ("c", "a", [1, 1, 9]), ("d", "c", [2, 3, 4])];
    let list = list(&rows);
    let elo = |name: &str| list.iter().find(|rating| rating.name == name).unwrap().elo;
    for rating in &list {
        let games = rows.iter().filter(|row| [row.0, row.1].contains(&rating.name.as_str()));
        let expected = games.map(|&(first, second, counts)| {
            let opponent = if first == rating.name { second } else { first };
            counts.iter().sum::<usize>() as f64 / (1.0 + 10f64.powf((elo(opponent) - rating.elo) / 400.0))
        });
        assert!((expected.sum::<f64>() - rating.outcomes.points()).abs() < 1e-3, "{rating:?}");
    }
}

#[test]
fn a_perfect_score_counts_one_draw_and_disturbs_nobody_else() {
    // Ten wins and a draw are odds of 21, or 528.89 Elo.
    let list = list(&[("ace", "a", [10, 0, 0]), ("a", "b", [75, 0, 25]), ("b", "dud", [10, 0, 0])]);
    assert_eq!(elos(&list), [("ace", 624.31), ("a", 95.42), ("b", -95.42), ("dud", -624.31)]);
    assert_eq!(Vec::from_iter(list.iter().map(|rating| rating.provisional)), [true, false, false, true]);
    assert!(list.iter().all(|rating| rating.elo_error > 0.0 && rating.elo_error < 1000.0), "{list:?}");
}

#[test]
fn two_halves_with_a_perfect_score_between_them_stay_finite() {
    let list = list(&[("a", "b", [3, 0, 3]), ("c", "d", [3, 0, 3]), ("a", "c", [5, 0, 0]), ("b", "d", [5, 0, 0])]);
    assert_eq!(elos(&list), [("a", 264.44), ("b", 264.44), ("c", -264.44), ("d", -264.44)]);
}

#[test]
fn groups_that_never_met_are_rated_apart() {
    let list = list(&[("x", "y", [0, 4, 0]), ("a", "b", [3, 0, 1]), ("b", "c", [3, 0, 1])]);
    let groups = Vec::from_iter(list.iter().map(|rating| (rating.name.as_str(), rating.elo, rating.group)));
    assert_eq!(groups, [("a", 190.85, 1), ("b", 0.0, 1), ("x", 0.0, 2), ("y", 0.0, 2), ("c", -190.85, 1)]);
    assert!(list[2].elo_error > 50.0, "{list:?}");
}

/// The share of intervals that hold the truth, over tournaments in which each game is between players at most `reach`
/// places apart in strength. `draws` is the chance of a draw between equals.
fn coverage(tournaments: u64, players: usize, reach: usize, games: usize, draws: f64) -> f64 {
    let mut covered = 0;
    for seed in 0..tournaments {
        let (mut random, mut table) = (fastrand::Rng::with_seed(seed), Crosstable::default());
        let truth = |player: usize| (player as f64 / (players - 1) as f64 - 0.5) * 500.0;
        for _ in 0..games {
            let first = random.usize(..players);
            let second = random.usize(first.saturating_sub(reach)..players.min(first + reach + 1));
            let expected = 1.0 / (1.0 + 10f64.powf((truth(second) - truth(first)) / 400.0));
            let (drawn, luck) = (draws * 4.0 * expected * (1.0 - expected), random.f64());
            let outcome = if (luck - expected).abs() < drawn / 2.0 { Equal } else { expected.total_cmp(&luck) };
            table.add([&first.to_string(), &second.to_string()], outcome);
        }
        let holds = |rating: &&Rating| (rating.elo - truth(rating.name.parse().unwrap())).abs() <= rating.elo_error;
        covered += table.ratings().iter().filter(holds).count();
    }
    covered as f64 / (tournaments as f64 * players as f64)
}

#[test]
fn intervals_cover_the_truth_95_times_in_100() {
    let shares = [
        ("four engines", coverage(1000, 4, 4, 400, 0.05)),
        ("many draws", coverage(1000, 4, 4, 400, 0.4)),
        ("a ladder", coverage(400, 12, 1, 1500, 0.05)),
        ("a club", coverage(50, 100, 100, 1500, 0.05)),
        ("an archive", coverage(2, 1500, 300, 60_000, 0.05)),
    ];
    println!("{shares:?}");
    assert!(shares.iter().all(|(_, share)| (0.935..0.965).contains(share)), "{shares:?}");
}
