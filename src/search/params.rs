//! Every tuned threshold of the search.
//!
//! Each is a constant, unless the crate is built with the feature `tune`, when `OUTFLANK_TUNE=name=value,...` sets it.
//! Scores are in 128ths of a disc. Solver values were chosen by the cost of solving self-play positions of 17 to 24
//! empties. Midgame values were chosen by the discs that a deeper search says their moves lose, and by quick games.

macro_rules! thresholds {
    ($($(#[$doc:meta])* $name:ident = $value:literal;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub(super) fn $name() -> i32 {
            #[cfg(feature = "tune")]
            return {
                static VALUE: std::sync::LazyLock<i32> =
                    std::sync::LazyLock::new(|| overridden(stringify!($name)).unwrap_or($value));
                *VALUE
            };
            #[cfg(not(feature = "tune"))]
            $value
        }
    )*};
}

#[cfg(feature = "tune")]
fn overridden(name: &str) -> Option<i32> {
    let settings = std::env::var("OUTFLANK_TUNE").ok()?;
    settings.rsplit(',').find_map(|setting| setting.strip_prefix(name)?.strip_prefix('=')?.parse().ok())
}

thresholds! {
    /// Depth from which the midgame search looks every child up before it searches any.
    transposition_depth = 6;
    /// Stable discs are counted only if the opponent has this many more discs than a cut needs.
    stability_slack = 8;

    /// Cost of each reply that a move leaves, in the order two plies from the leaves.
    quick_reply = 64;
    /// Further cost of a reply on a corner.
    quick_corner_reply = 64;
    /// Cost of each empty square beside the mover's discs.
    quick_frontier = 8;
    /// Worth of taking a corner.
    quick_corner = 48;
    /// Cost of playing on an X square.
    quick_x_square = 16;

    /// Cost of each reply in the solver's order.
    solver_reply = 130;
    /// Further cost at 12 empties. It falls with their square, since one reply then matters less.
    solver_late_reply = 320;
    /// Further cost of a reply on a corner.
    solver_corner_reply = 120;
    /// Cost of each empty square beside the mover's discs.
    solver_frontier = 100;
    /// A position this far under the bound will have every move searched, so none is evaluated.
    solver_hopeless = 1100;
    /// Moves that are picked with the evaluation's help.
    solver_care = 3;
    /// A move that has not been evaluated may score this much above its position.
    unseen_hope = 400;
    /// And this much more if it takes a corner.
    unseen_corner = 150;
    /// And this much less for each corner that it offers.
    unseen_corner_reply = 200;
    /// A move this far ahead of the next is not evaluated.
    unseen_lead = 1800;
    /// A move this far ahead of the next after its evaluation is not given a search.
    evaluated_lead = 700;
    /// Empties from which the solver orders moves by a search of one ply.
    ordering_empties = 16;
    /// Hundredths of a ply for each further empty square.
    ordering_growth = 65;
    /// That search tells scores apart only this far below the bound.
    ordering_below = 1200;
    /// And this far above it.
    ordering_above = 2500;

    /// Cost of each reply in the midgame order.
    midgame_reply = 90;
    /// Depth from which the midgame orders moves by a search of one ply.
    ordering_depth = 12;
    /// Further depth for each further ply.
    ordering_depth_step = 6;

    /// Standard deviations, in hundredths, by which a probe must clear the bound at the most selective level.
    boldest_cut = 120;
    /// A midgame probe's share of the depth, in percent.
    probe_share = 48;
    /// An endgame probe's share of the empties, in percent.
    endgame_probe_share = 30;
    /// Empties from which a selective solve prunes.
    probcut_empties = 11;
    /// The static score must come this near the probe's margin to earn a probe.
    probe_gate_slack = 100;
    /// Percent of its own margin by which the static score must clear the bound to cut with no probe.
    static_cut = 170;
    /// Depth from which late moves are reduced.
    reduction_depth = 4;
    /// A move is reduced by a ply for each step of this size by which its score trails the bound.
    reduction_gap = 400;
    /// Moves that are never reduced.
    unreduced_moves = 2;
    /// How far a move may trail the bound before the steps start.
    reduction_grace = 150;
    /// How much higher a search scores when it ends on the mover's own move.
    odd_flattery = 130;

    /// Half the first aspiration window in the midgame.
    aspiration = 200;
    /// A solve warms up with midgame searches to this many plies short of the end.
    warm_up_gap = 11;
    /// Empties from which a solve starts with a selective pass.
    first_rung_empties = 16;
    /// Empties from which it makes a second.
    second_rung_empties = 22;
    /// Empties from which it makes a third.
    third_rung_empties = 27;

    /// Empties from which a solver node is shared among threads.
    split_empties = 14;
    /// Depth from which a midgame node is.
    split_depth = 6;
    /// Moves searched alone first at a node that is expected to cut.
    elder_moves = 3;
}
