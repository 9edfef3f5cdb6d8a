//! Look-up tables that the kernels share, built at compile time.

/// The step in square numbers along a row, a column, a diagonal and an antidiagonal.
pub(super) const STEPS: [u64; 4] = [1, 8, 9, 7];
/// For each axis, the squares on which a disc can be flipped without the line wrapping round the board.
pub(super) const FLIPPABLE: [u64; 4] = [INNER_COLUMNS, !0, INNER_COLUMNS, INNER_COLUMNS];
pub(super) const INNER_COLUMNS: u64 = 0x7e7e_7e7e_7e7e_7e7e;

/// The squares seen from one square along each axis, itself left out.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Rays {
    /// Towards higher square numbers.
    pub(super) rising: [u64; 4],
    pub(super) falling: [u64; 4],
}

const fn ray(square: usize, dx: i32, dy: i32) -> u64 {
    let (mut x, mut y, mut bits) = (square as i32 % 8 + dx, square as i32 / 8 + dy, 0);
    while 0 <= x && x < 8 && 0 <= y && y < 8 {
        bits |= 1 << (y * 8 + x);
        (x, y) = (x + dx, y + dy);
    }
    bits
}

pub(super) static RAYS: [Rays; 64] = {
    let mut all = [Rays { rising: [0; 4], falling: [0; 4] }; 64];
    let mut at = 0;
    while at < 64 {
        all[at].rising = [ray(at, 1, 0), ray(at, 0, 1), ray(at, 1, 1), ray(at, -1, 1)];
        all[at].falling = [ray(at, -1, 0), ray(at, 0, -1), ray(at, -1, -1), ray(at, 1, -1)];
        at += 1;
    }
    all
};

/// The diagonal and the antidiagonal through one square, itself left out.
pub(super) static DIAGONALS: [[u64; 2]; 64] = {
    let mut all = [[0; 2]; 64];
    let mut index = 0;
    while index < 64 * 2 {
        let (at, axis) = (index / 2, 2 + index % 2);
        all[at][index % 2] = RAYS[at].rising[axis] | RAYS[at].falling[axis];
        index += 1;
    }
    all
};

/// Discs flipped along a full line, by the place played and the player's own discs: on each side, those up to the
/// nearest own disc.
pub(super) static LINE_FLIPS: [[u8; 256]; 8] = {
    let mut all = [[0; 256]; 8];
    let mut index = 0;
    while index < 8 * 256 {
        let (place, own) = (index / 256, index as u32 % 256);
        let (above, below) = (own >> (place + 1), own & ((1 << place) - 1));
        let up = if above == 0 { 0 } else { above.trailing_zeros() };
        let down = if below == 0 { 0 } else { place as u32 - 1 - below.ilog2() };
        all[place][own as usize] = (up + down) as u8;
        index += 1;
    }
    all
};

/// For each axis, the squares from which 1, 2 and 4 rising steps stay on the board.
pub(super) static ROOM: [[u64; 4]; 3] = {
    let mut all = [[0; 4]; 3];
    let mut index = 0;
    while index < 3 * 4 * 64 {
        let (power, axis, at) = (index / 256, index / 64 % 4, index % 64);
        if RAYS[at].rising[axis].count_ones() >= 1 << power {
            all[power][axis] |= 1 << at;
        }
        index += 1;
    }
    all
};
