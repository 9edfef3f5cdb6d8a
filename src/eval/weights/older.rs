//! Weights of versions 1 to 5. They get zeros for the terms that they lack and a copy for a network, and so give the
//! scores that they always did, with the usual uncertainty.

use crate::eval::Stage;
use crate::eval::calibration::{Calibration, SCALE_KNOTS, Spread, TERMS};
use crate::eval::layout;
use crate::eval::network::{Direct, HEADS, Head, Row, with_blank_uncertainty};

const OLD_ROW_STEPS: f32 = 192.0;
/// The bytes of a head that does not tell the uncertainty.
const OLD_HEAD: usize = size_of::<Head>() - size_of::<Direct>();
/// The parity, which they all lack, comes last in a calibration.
const NO_PARITY: [u8; SCALE_KNOTS * size_of::<f32>()] = [0; _];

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
    if version < 3 { size_of::<OldCalibration>() } else { size_of::<Calibration>() - NO_PARITY.len() }
}

fn network_bytes(stage: Stage, version: u32) -> usize {
    let lacking = if version < 4 { layout::move_rows().len() } else { 0 };
    let head = if version < 5 { OLD_HEAD } else { size_of::<Head>() };
    HEADS * head + (layout::rows_in(stage) - lacking) * size_of::<Row>()
}

/// The length of all that follows the header.
pub(super) fn length(version: u32) -> usize {
    let (row_steps, stages): (usize, &[Stage]) = match version {
        1 => (0, &[Stage::Late]),
        ..5 => (0, &[Stage::Late, Stage::Early]),
        _ => (size_of::<f32>(), &Stage::ALL),
    };
    calibration_bytes(version) + row_steps + stages.iter().map(|&stage| network_bytes(stage, version)).sum::<usize>()
}

/// A whole file but for its header, in the present layout.
pub(super) fn upgraded(body: &[u8], version: u32) -> Vec<u8> {
    let (stored, networks) = body.split_at(calibration_bytes(version));
    let calibration: Calibration = match version {
        ..3 => bytemuck::pod_read_unaligned::<OldCalibration>(stored).into(),
        _ => bytemuck::pod_read_unaligned(&[stored, &NO_PARITY].concat()),
    };
    let networks = if version < 5 { &three_networks(networks, version) } else { networks };
    [bytemuck::bytes_of(&calibration), networks].concat()
}

/// The rows' steps and the present networks, from those of a version before 5.
fn three_networks(networks: &[u8], version: u32) -> Vec<u8> {
    let (late, early) = networks.split_at(network_bytes(Stage::Late, version));
    let mut upgraded = OLD_ROW_STEPS.to_le_bytes().to_vec();
    for stage in Stage::ALL {
        // Version 1 has only the late network. With zeros for their further terms, the others give the same scores.
        let (heads, rows) = if stage == Stage::Late || version == 1 { late } else { early }.split_at(HEADS * OLD_HEAD);
        upgraded.extend(with_blank_uncertainty(heads, size_of::<Head>()));
        let end = upgraded.len() + layout::rows_in(stage) * size_of::<Row>();
        upgraded.extend(if version < 4 { layout::with_move_rows(rows, size_of::<Row>()) } else { rows.to_vec() });
        upgraded.resize(end, 0);
    }
    upgraded
}
