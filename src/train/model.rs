//! The networks of all the stages, in floating point.

use bytemuck::{cast_slice, cast_slice_mut};
use rayon::prelude::*;

use super::dataset::Sample;
use super::head::Head;
use super::network::Network;
use crate::board::Tier;
use crate::board::isa::with_isa;
use crate::eval::{Stage, Weights};

/// In the order of [`Stage::ALL`].
pub(super) struct Model(pub(super) [Network; Stage::ALL.len()]);

impl Model {
    pub(super) fn untrained() -> Self {
        let mut random = fastrand::Rng::with_seed(1);
        let mut noise = || 2.0 * random.f32() - 1.0;
        let head = Head::untrained(&mut noise);
        Self(Stage::ALL.map(|_| Network::untrained(head, &mut noise)))
    }

    pub(super) fn import(weights: &Weights) -> Self {
        Self(Stage::ALL.map(|stage| Network::import(weights, stage)))
    }

    pub(super) fn network(&self, stage: Stage) -> &Network {
        &self.0[stage as usize]
    }

    /// The sum of each row's squared gradients.
    pub(super) fn squares(&self) -> impl Iterator<Item = &f32> {
        self.0.iter().flat_map(|network| &network.squares)
    }

    pub(super) fn squares_mut(&mut self) -> impl Iterator<Item = &mut f32> {
        self.0.iter_mut().flat_map(|network| &mut network.squares)
    }

    /// All that the model holds, as it lies in memory: the rows of every stage, their squares, and the heads.
    pub(super) fn state(&self) -> Vec<u8> {
        let rows = self.0.each_ref().map(|network| cast_slice(&network.rows));
        let squares = self.0.each_ref().map(|network| cast_slice(&network.squares));
        let heads = self.0.each_ref().map(|network| cast_slice(&network.heads));
        [rows, squares, heads].as_flattened().concat()
    }

    /// Takes on a [`Self::state`], unless it has the wrong length.
    pub(super) fn restore(&mut self, mut state: &[u8]) -> bool {
        let (rows, squares, heads): (Vec<_>, Vec<_>, Vec<_>) = (self.0.iter_mut())
            .map(|it| (cast_slice_mut(&mut it.rows), cast_slice_mut(&mut it.squares), cast_slice_mut(&mut it.heads)))
            .collect();
        let parts: Vec<&mut [u8]> = [rows, squares, heads].into_iter().flatten().collect();
        if state.len() != parts.iter().map(|part| part.len()).sum::<usize>() {
            return false;
        }
        for part in parts {
            let stored;
            (stored, state) = state.split_at(part.len());
            part.copy_from_slice(stored);
        }
        true
    }

    /// Moves the weights a step towards each sample in turn. The stages share no weight, so each has a thread.
    pub(super) fn learn(&mut self, samples: &[Sample], rate: f32) {
        // The early stage has as many samples as the other two, so it starts first.
        self.0.par_iter_mut().zip(Stage::ALL).rev().for_each(|(network, stage)| {
            let own: Vec<Sample> =
                samples.iter().filter(|sample| Stage::of(sample.board.empties().len()) == stage).copied().collect();
            with_isa!(Tier::fastest(), isa => network.learn(isa, &own, rate));
        });
    }
}
