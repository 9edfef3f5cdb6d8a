//! Weights of versions 1 to 3. They get zeros for the terms that they lack, and so give the scores that they always did.

use crate::eval::Stage;
use crate::eval::calibration::{Calibration, Spread, TERMS};
use crate::eval::layout;
use crate::eval::network::{HEAD_BYTES, Row};

/// What versions 1 and 2 have in place of a [`Calibration`].
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct OldCalibration {
    coefficients: [f32; TERMS],
    /// How much higher a search of odd depth scores than one of even depth.
    swing: f32,
    /// How much higher a search of even depth scores than the evaluation.
    even_bias: f32,
}

impl From<OldCalibration> for Calibration {
    /// Static scores stay as they were.
    fn from(OldCalibration { coefficients, swing, even_bias }: OldCalibration) -> Self {
        Self { spread: Spread { coefficients, static_bias: even_bias + swing / 2.0 }, ..Self::UNFITTED }
    }
}

fn calibration_bytes(version: u32) -> usize {
    if version < 3 { size_of::<OldCalibration>() } else { size_of::<Calibration>() }
}

fn network_bytes(stage: Stage) -> usize {
    HEAD_BYTES + (layout::rows_in(stage) - layout::move_rows().len()) * size_of::<Row>()
}

/// The length of all that follows the header.
pub(super) fn length(version: u32) -> usize {
    calibration_bytes(version) + network_bytes(Stage::Late) + if version == 1 { 0 } else { network_bytes(Stage::Early) }
}

/// A whole file but for its header, in the present layout.
pub(super) fn upgraded(body: &[u8], version: u32) -> Vec<u8> {
    let (stored, networks) = body.split_at(calibration_bytes(version));
    let calibration: Calibration = match version {
        ..3 => bytemuck::pod_read_unaligned::<OldCalibration>(stored).into(),
        _ => bytemuck::pod_read_unaligned(stored),
    };
    let (late, early) = networks.split_at(network_bytes(Stage::Late));
    let mut upgraded = bytemuck::bytes_of(&calibration).to_vec();
    // Version 1 has only the late network. With zeros for its further terms, the early one gives the same scores.
    for network in [late, if version == 1 { late } else { early }] {
        let (heads, rows) = network.split_at(HEAD_BYTES);
        upgraded.extend([heads, &layout::with_move_rows(rows, size_of::<Row>())].concat());
    }
    upgraded
}
