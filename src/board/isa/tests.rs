//! Every kernel against the square-by-square board and the portable kernel.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::board::{Bitboard, Board, Square, reference};

/// Boards from nearly empty to nearly full, whether or not play can reach them.
fn boards() -> impl Strategy<Value = Board> {
    (any::<[u64; 4]>(), 0..5).prop_map(|([a, b, c, colors], density)| {
        let occupied = [a & b, a, a | b, a | b | c, a | b | c][density as usize];
        let colors = if density == 4 { colors & a.rotate_left(9) & b.rotate_left(5) } else { colors };
        Board { mover: occupied & colors, opponent: occupied & !colors }
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn moves_and_flips_follow_the_rules(board in boards()) {
        for tier in Tier::available() {
            prop_assert_eq!(with_isa!(tier, isa => isa.moves(board)), reference::moves(board), "{}", tier);
            for square in board.empties() {
                let flips = with_isa!(tier, isa => isa.flips(board, square.index()));
                prop_assert_eq!(flips, reference::flips(board, square.index()), "{} at {}", tier, square);
            }
            for (square, child) in board.children() {
                let both = with_isa!(tier, isa => isa.flips_and_replies(board, square.index()));
                prop_assert_eq!(both, (board.flips(square).0, reference::moves(child)), "{} at {}", tier, square);
            }
        }
    }

    #[test]
    fn a_one_way_move_flips_one_of_its_neighbours(board in boards()) {
        let beside = |at: &usize| (Bitboard(1 << at).grown().0 & reference::flips(board, *at)).count_ones() == 1;
        let expected = (reference::moves(board), board.empties().map(Square::index).filter(beside).map(|at| 1 << at).sum());
        for tier in Tier::available() {
            prop_assert_eq!(with_isa!(tier, isa => isa.moves_and_one_way(board)), expected, "{}", tier);
        }
    }

    #[test]
    fn the_last_move_counts_its_flips(board in boards(), square in 0..64usize) {
        let mover = board.mover & !(1 << square);
        let expected = reference::flips(Board { mover, opponent: !mover ^ 1 << square }, square).count_ones();
        prop_assert_eq!(last_flips(mover, square), expected);
    }

    #[test]
    fn paired_products_match_the_portable_ones(left in any::<[i16; 16]>(), right in any::<[i16; 16]>()) {
        let expected = Portable.paired_products(left, right);
        for tier in Tier::available() {
            prop_assert_eq!(with_isa!(tier, isa => isa.paired_products(left, right)), expected, "{}", tier);
        }
    }

    #[test]
    fn full_lines_have_no_empty_square(board in boards()) {
        let line_of: [fn(usize) -> usize; 4] = [|at| at / 8, |at| at % 8, |at| 7 + at % 8 - at / 8, |at| at % 8 + at / 8];
        let expected: [u64; 4] = line_of.map(|line| {
            (0..64).filter(|&at| board.empties().all(|empty| line(empty.index()) != line(at))).map(|at| 1 << at).sum()
        });
        for tier in Tier::available() {
            prop_assert_eq!(with_isa!(tier, isa => isa.full_lines(!board.empties().0)), expected, "{}", tier);
        }
    }
}
