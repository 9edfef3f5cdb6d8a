//! The most likely strengths of one group of players, in log-odds, and their standard errors.
//!
//! The information matrix of the likelihood is a [`Laplacian`], with each pairing weighted by the variance of its
//! points. Newton's method solves against it for the strengths, and the diagonal of its inverse is their variances.

use std::array;

use rayon::prelude::*;

use super::laplacian::Laplacian;

/// Newton's method ends at a step shorter than this, a five-thousandth of an Elo. It takes about ten.
const SETTLED: f64 = 1e-6;
const MAX_STEPS: usize = 100;
/// Systems solved side by side.
const LANES: usize = 8;
/// Variances take one system for each player while players times pairings is within this, about a second's work.
const EXACT_WORK: usize = 20_000_000;
/// Beyond that they take this many random ones, which leaves a standard error with a spread of 6% at worst.
const SAMPLES: usize = 128;

/// All the games between two players.
pub(super) struct Pairing {
    pub(super) players: [usize; 2],
    pub(super) games: f64,
    /// The first player's.
    pub(super) points: f64,
    pub(super) draws: f64,
}

impl Pairing {
    fn lead(&self, strengths: &[f64]) -> f64 {
        strengths[self.players[0]] - strengths[self.players[1]]
    }

    /// The first player's expected score.
    fn expected(&self, strengths: &[f64]) -> f64 {
        1.0 / (1.0 + (-self.lead(strengths)).exp())
    }

    /// The variance of the points, were there no draws.
    fn weight(&self, strengths: &[f64]) -> f64 {
        self.games / (2.0 + 2.0 * self.lead(strengths).clamp(-30.0, 30.0).cosh())
    }

    fn log_likelihood(&self, strengths: &[f64]) -> f64 {
        let lead = self.lead(strengths);
        self.points * lead - self.games * (lead.max(0.0) + (-lead.abs()).exp().ln_1p())
    }
}

/// Each player's strength and its standard error. The strengths have a mean of zero. Every player must have taken
/// points from every other, directly or through a chain.
pub(super) fn estimate(players: usize, pairings: &[Pairing]) -> Vec<(f64, f64)> {
    let strengths = maximise(players, pairings);
    let matrix = information(pairings, &strengths);
    let variances = if players <= SAMPLES || players * pairings.len() <= EXACT_WORK {
        exact_variances(&matrix)
    } else {
        sampled_variances(&matrix)
    };
    let dispersion = dispersion(pairings, &strengths);
    strengths.into_iter().zip(variances).map(|(strength, it)| (strength, (it * dispersion).sqrt())).collect()
}

fn information(pairings: &[Pairing], strengths: &[f64]) -> Laplacian {
    Laplacian::new(strengths.len(), pairings.iter().map(|pairing| (pairing.players, pairing.weight(strengths))))
}

fn maximise(players: usize, pairings: &[Pairing]) -> Vec<f64> {
    let likelihood = |strengths: &[f64]| pairings.iter().map(|it| it.log_likelihood(strengths)).sum::<f64>();
    let mut strengths = vec![0.0; players];
    for _ in 0..MAX_STEPS {
        let mut gradient = vec![[0.0]; players];
        for pairing in pairings {
            let surplus = pairing.points - pairing.games * pairing.expected(&strengths);
            gradient[pairing.players[0]][0] += surplus;
            gradient[pairing.players[1]][0] -= surplus;
        }
        let step = information(pairings, &strengths).solve(gradient, 1e-3).into_flattened();
        let (longest, before) = (step.iter().fold(0.0, |most, it| it.abs().max(most)), likelihood(&strengths));
        // Far from the top a whole step may overshoot.
        let scales = (0..).map(|halvings| 0.5f64.powi(halvings)).take_while(|scale| scale * longest > SETTLED);
        let mut tries = scales.map(|scale| Vec::from_iter(strengths.iter().zip(&step).map(|(a, b)| a + scale * b)));
        let Some(better) = tries.find(|tried| likelihood(tried) > before) else { break };
        strengths = better;
    }
    strengths
}

/// The share of the variance that draws leave: each takes a quarter off that of a game with a winner. One more game
/// with a winner is assumed, so that a run of draws does not pass for certainty.
fn dispersion(pairings: &[Pairing], strengths: &[f64]) -> f64 {
    let total = |term: &dyn Fn(&Pairing) -> f64| pairings.iter().map(term).sum::<f64>();
    let weight = total(&|pairing| pairing.weight(strengths));
    ((weight - total(&|pairing| pairing.draws) / 4.0).max(0.0) + 0.25) / (weight + 0.25)
}

fn exact_variances(matrix: &Laplacian) -> Vec<f64> {
    let players = matrix.len();
    let block = |first: usize| {
        let unit = |player: usize| array::from_fn(|lane| f64::from(player == first + lane));
        let columns = matrix.solve::<LANES>((0..players).map(unit).collect(), 1e-5);
        (first..players.min(first + LANES)).map(move |player| columns[player][player - first])
    };
    (0..players).into_par_iter().step_by(LANES).flat_map_iter(block).collect()
}

/// Plays the games again as noise, and sees how far each strength moves. The part that comes from a player's own
/// games is known exactly, and is nearly all of it among players who mix well. Only the rest is sampled.
fn sampled_variances(matrix: &Laplacian) -> Vec<f64> {
    let players = matrix.len();
    let own = 1.0 - 1.0 / players as f64;
    let block = |seed: usize| {
        let (mut random, mut noise) = (fastrand::Rng::with_seed(seed as u64), vec![[0.0; LANES]; players]);
        for ([first, second], weight) in matrix.edges() {
            let surplus: [f64; LANES] = array::from_fn(|_| if random.bool() { weight.sqrt() } else { -weight.sqrt() });
            noise[first] = array::from_fn(|lane| noise[first][lane] + surplus[lane]);
            noise[second] = array::from_fn(|lane| noise[second][lane] - surplus[lane]);
        }
        let moved = matrix.solve(noise.clone(), 1e-3);
        let rest = |player: usize, lane: usize| moved[player][lane] - own * noise[player][lane] / matrix.degree(player);
        Vec::from_iter((0..players).map(|player| (0..LANES).map(|lane| rest(player, lane).powi(2)).sum::<f64>()))
    };
    let blocks: Vec<Vec<f64>> = (0..SAMPLES / LANES).into_par_iter().map(block).collect();
    let sampled = |player: usize| blocks.iter().map(|block| block[player]).sum::<f64>() / SAMPLES as f64;
    (0..players).map(|player| own * own / matrix.degree(player) + sampled(player)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn variances_along_a_chain_are_those_of_a_random_walk() {
        // With unit weights, a node's variance about the mean is its mean distance less half the mean of all distances.
        let players = 60;
        let chain = Laplacian::new(players, (1..players).map(|player| ([player - 1, player], 1.0)));
        let mean_distance = |from: usize| (0..players).map(|to| from.abs_diff(to)).sum::<usize>() as f64 / 60.0;
        let overall = (0..players).map(mean_distance).sum::<f64>() / 60.0;
        let (exact, sampled) = (exact_variances(&chain), sampled_variances(&chain));
        for player in 0..players {
            let expected = mean_distance(player) - overall / 2.0;
            assert!((exact[player] - expected).abs() < 1e-3, "{player}: {} for {expected}", exact[player]);
            // Here nearly all of a variance is sampled, with a spread of an eighth.
            assert!((sampled[player] / expected - 1.0).abs() < 0.5, "{player}: {} for {expected}", sampled[player]);
        }
    }

    #[test]
    fn among_players_who_mix_sampling_is_close_to_exact() {
        let mut random = fastrand::Rng::with_seed(1);
        let pairs = (0..200).flat_map(|first| (first + 1..200).map(move |second| [first, second]));
        let matrix = Laplacian::new(200, pairs.filter(|_| random.u8(..5) == 0).map(|players| (players, 0.25)));
        let mut variances = exact_variances(&matrix).into_iter().zip(sampled_variances(&matrix));
        assert!(variances.all(|(exact, sampled)| (sampled / exact - 1.0).abs() < 0.02));
    }
}
