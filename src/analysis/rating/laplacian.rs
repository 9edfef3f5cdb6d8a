//! Linear systems in the Laplacian of a connected graph, by preconditioned conjugate gradients.
//!
//! The preconditioner is an incomplete Cholesky factor that differs from the matrix only on its diagonal. It is exact
//! for a tree whose nodes come before their parents, so a ladder of engine versions takes one iteration.

use std::array;

/// No graph tried needs a fifth of this.
const MAX_ITERATIONS: usize = 2000;

/// `N` vectors side by side, which share each pass over the edges.
type Vectors<const N: usize> = Vec<[f64; N]>;

pub(super) struct Laplacian {
    /// Each node's edges to later nodes, with their weights.
    later: Vec<Vec<(usize, f64)>>,
    degrees: Vec<f64>,
    pivots: Vec<f64>,
}

impl Laplacian {
    /// Each edge has its earlier node first.
    pub(super) fn new(nodes: usize, edges: impl Iterator<Item = ([usize; 2], f64)>) -> Self {
        let (mut later, mut degrees) = (vec![Vec::new(); nodes], vec![0.0; nodes]);
        for ([first, second], weight) in edges {
            later[first].push((second, weight));
            degrees[first] += weight;
            degrees[second] += weight;
        }
        let mut pivots = degrees.clone();
        for (node, edges) in later.iter().enumerate() {
            // The matrix is singular, so the last pivot of a tree is zero.
            if pivots[node] < 1e-9 * degrees[node] {
                pivots[node] = degrees[node];
            }
            edges.iter().for_each(|&(other, weight)| pivots[other] -= weight * weight / pivots[node]);
        }
        Self { later, degrees, pivots }
    }

    pub(super) fn len(&self) -> usize {
        self.degrees.len()
    }

    /// The weight of all a node's edges.
    pub(super) fn degree(&self, node: usize) -> f64 {
        self.degrees[node]
    }

    pub(super) fn edges(&self) -> impl Iterator<Item = ([usize; 2], f64)> {
        let nodes = self.later.iter().enumerate();
        nodes.flat_map(|(node, edges)| edges.iter().map(move |&(other, weight)| ([node, other], weight)))
    }

    /// Multiplies by the pseudo-inverse, until the residual has shrunk by `tolerance`. Each answer has a mean of zero.
    pub(super) fn solve<const N: usize>(&self, right: Vectors<N>, tolerance: f64) -> Vectors<N> {
        let (mut residual, mut answer) = (centred(right), vec![[0.0; N]; self.len()]);
        let mut direction = self.precondition(residual.clone());
        let mut size = dot(&residual, &direction);
        let enough = size.map(|size| size * tolerance * tolerance);
        for _ in 0..MAX_ITERATIONS {
            let open: [bool; N] = array::from_fn(|lane| size[lane] > enough[lane]);
            if !open.contains(&true) {
                break;
            }
            let ratio = |top: [f64; N], bottom: [f64; N]| {
                array::from_fn(|lane| if open[lane] && bottom[lane] > 0.0 { top[lane] / bottom[lane] } else { 0.0 })
            };
            let product = self.multiply(&direction);
            let step = ratio(size, dot(&direction, &product));
            add_each(&mut answer, step, &direction);
            add_each(&mut residual, step.map(|step| -step), &product);
            let mut next = self.precondition(residual.clone());
            let next_size = dot(&residual, &next);
            add_each(&mut next, ratio(next_size, size), &direction);
            (direction, size) = (next, next_size);
        }
        answer
    }

    fn multiply<const N: usize>(&self, vectors: &[[f64; N]]) -> Vectors<N> {
        let mut product = vec![[0.0; N]; self.len()];
        for (node, edges) in self.later.iter().enumerate() {
            let (own, mut sum) = (vectors[node], product[node]);
            add(&mut sum, self.degrees[node], &own);
            for &(other, weight) in edges {
                add(&mut sum, -weight, &vectors[other]);
                add(&mut product[other], -weight, &own);
            }
            product[node] = sum;
        }
        product
    }

    /// Forward and back substitution.
    fn precondition<const N: usize>(&self, mut vectors: Vectors<N>) -> Vectors<N> {
        for (node, edges) in self.later.iter().enumerate() {
            let own = vectors[node].map(|value| value / self.pivots[node]);
            edges.iter().for_each(|&(other, weight)| add(&mut vectors[other], weight, &own));
        }
        for (node, edges) in self.later.iter().enumerate().rev() {
            let mut sum = vectors[node];
            edges.iter().for_each(|&(other, weight)| add(&mut sum, weight, &vectors[other]));
            vectors[node] = sum.map(|value| value / self.pivots[node]);
        }
        centred(vectors)
    }
}

fn add<const N: usize>(sum: &mut [f64; N], factor: f64, term: &[f64; N]) {
    (0..N).for_each(|lane| sum[lane] += factor * term[lane]);
}

fn add_each<const N: usize>(sums: &mut [[f64; N]], factors: [f64; N], terms: &[[f64; N]]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        (0..N).for_each(|lane| sum[lane] += factors[lane] * term[lane]);
    }
}

fn dot<const N: usize>(first: &[[f64; N]], second: &[[f64; N]]) -> [f64; N] {
    first.iter().zip(second).fold([0.0; N], |sum, (a, b)| array::from_fn(|lane| sum[lane] + a[lane] * b[lane]))
}

fn centred<const N: usize>(mut vectors: Vectors<N>) -> Vectors<N> {
    let (mut sum, share) = ([0.0; N], 1.0 / vectors.len() as f64);
    vectors.iter().for_each(|values| add(&mut sum, 1.0, values));
    vectors.iter_mut().for_each(|values| add(values, -share, &sum));
    vectors
}
