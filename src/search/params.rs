//! Every tuned threshold of the search.
//!
//! Each is a constant, unless the crate is built with the feature `tune`, when `OUTFLANK_TUNE=name=value,...` sets it.
//! Scores are in 128ths of a disc. Solver values were chosen by the cost of solving self-play positions of 17 to 24
//! empties. Midgame values were chosen by their errors against a far deeper search, and by quick games. Those that
//! shape the tree of the softmax search were tuned together by SPSA, in games of 5,000 to 25,000 nodes a move.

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

#[inline(always)]
pub(super) fn hundredths(value: i32) -> f32 {
    value as f32 / 100.0
}

thresholds! {
    /// Depth from which ETC looks every child up before any is searched. A solve that uses the TT is always deeper.
    etc_depth = 6;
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
    unseen_hope = 200;
    /// And this much more if it takes a corner.
    unseen_corner = 150;
    /// And this much less for each corner that it offers.
    unseen_corner_reply = 200;
    /// A move this far ahead of the next is not evaluated.
    unseen_lead = 1800;

    /// Empties from which the solver sketches the proofs of rival moves.
    sketch_empties = 15;
    /// Hundredths of a ply that a sketch gains with each further empty square, at the most selective level.
    sketch_growth = 15;
    /// Further hundredths at each level above it, where proofs are larger.
    sketch_level_growth = 11;
    /// A move is a rival if its order score is this near the best.
    rival_gap = 700;
    /// The gap widens by this much with each further empty square.
    rival_gap_growth = 120;
    /// Up to this.
    most_rival_gap = 1300;
    /// The loss of lead that doubles a proof.
    proof_doubling = 632;
    /// A lead beyond this shortens a proof less.
    proof_ample_lead = 2560;
    /// By this many 128ths.
    proof_surplus_discount = 80;
    /// Effort for each reply where a sketch ends.
    proof_reply = 420;
    /// Further effort for a reply on a corner.
    proof_corner_reply = 300;
    /// Effort for each empty square beside the prover's discs.
    proof_frontier = 35;
    /// Effort saved by a move in a quadrant with an odd number of empty squares.
    proof_odd_quadrant = 100;
    /// Effort for a pass, which fills no square.
    proof_pass = 150;
    /// In a sketch, a move that has not been evaluated may score this much above its position.
    proof_hope = 50;
    /// 128ths of a move's lead that come from its own static score, the rest being its position's.
    proof_trust = 80;
    /// A sketch follows a second answer if its order score is this near the first's.
    proof_beam = 300;
    /// A rival whose effort is this near the least gets a deeper sketch.
    proof_slack = 200;
    /// 128ths of a rival's lack of order score that are added to its effort.
    proof_prior = 10;

    /// The nodes of a solve, in hundredths of a doubling: for a sketch of size 1 that reaches the end of the game,
    size_base = -785;
    /// for each empty square where the sketch ends,
    size_growth = 110;
    /// and for each doubling of the sketch's size.
    size_trust = 92;

    /// Cost of each reply in the midgame order.
    midgame_reply = 50;
    /// Depth from which the midgame orders moves by a search of one ply.
    ordering_depth = 12;
    /// Further depth for each further ply.
    ordering_depth_step = 6;

    /// Standard deviations, in hundredths, by which a probe must clear the bound at the most selective level.
    probcut_t = 110;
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
    /// What stands for the standard deviation between one iteration and the next.
    iteration_deviation = 150;

    /// 128ths of a pruned search's score that are its position's static score,
    blend_share = 48;
    /// less this many for each ply of depth.
    blend_fade = 8;
    /// In a pruned search a move has to beat the best so far by this much, since a smaller lead is only noise.
    tie_margin = 48;
    /// Half the first aspiration window in the midgame.
    aspiration = 400;
    /// A solve warms up with midgame searches to this many plies short of the end.
    warm_up_gap = 11;
    /// Empties from which a solve starts with a selective pass, at 73% confidence.
    pass_73_empties = 16;
    /// Empties from which it makes one at 95%.
    pass_95_empties = 22;
    /// Empties from which it makes one at 98%.
    pass_98_empties = 27;

    /// The usual deviation of a static score in the softmax search at 28 empties,
    leaf_deviation = 100;
    /// hundredths more for each square that is filled, as far as 12,
    leaf_deviation_growth = 220;
    /// and the least, in the opening.
    least_leaf_deviation = 25;
    /// The temperature of the softmax, in percent of a move's deviation.
    temperature = 255;
    /// The temperature by which a move earns reach, in percent of its own deviation,
    reach_temperature = 175;
    /// and what is added to that.
    least_reach_temperature = 18;
    /// A reach is long from this,
    long_reach = 10;
    /// and one more for each empty square over these.
    long_reach_empties = 22;
    /// Each further unit adds this many hundredths to the temperature, since rarer errors are then worth looking for.
    long_reach_temperature = 300;
    /// In percent, how much faster a move's reach falls with its score at the root.
    root_focus = 115;
    /// A position's deviation is its moves' divided by one and these: hundredths of the logarithm of their number,
    choice_decay = 80;
    /// and thousandths.
    ply_decay = 40;
    /// The static score's share in that of a position whose deviation is one disc, in percent.
    softmax_blend = 16;
    /// Hundredths of reach: what a ply costs,
    ply_cost = 36;
    /// what a pass adds at the root,
    pass_reach = 10;
    /// the most that one search of a move adds,
    reach_step = 20;
    /// the least that it may then earn before it is searched again,
    reach_slack = 17;
    /// and the same if the tree had lost its position.
    lost_slack = 60;
    /// A move that trails by this much counts for 1/e of a rival when time is shared out.
    rival_width = 80;
    /// Empties from which a search may start as a softmax search.
    softmax_empties = 18;
    /// The least depth at which it plays.
    softmax_depth = 12;
    /// Its nodes before it gives way to a solve, in hundredths of a doubling: at 20 empties,
    hand_over = 1350;
    /// and for each one more.
    hand_over_growth = 88;
    /// It gives way only if the limits allow this many times those nodes,
    solve_room_nodes = 30;
    /// and this many times their time.
    solve_room_time = 10;
    /// Solves with up to this confidence choose worse moves than it does, so they only fill the TT.
    rough_confidence = 95;

    /// Empties from which a solver node is offered to other threads, even if all are busy.
    split_empties = 16;
    /// Empties from which it is offered if one is idle.
    hungry_split_empties = 12;
    /// The same two for a midgame node, as depths.
    split_depth = 10;
    hungry_split_depth = 5;
    /// Moves that YBWC searches alone first, at a node that is expected to cut off.
    elder_moves = 3;
    /// While a thread is idle, a node is expected to only if its static score is this far above the bound.
    hungry_lead = 900;
    /// Hundredths of reach from which all threads work on a position of the softmax search, rather than one alone.
    shared_reach = 200;
    /// Its score is not backed up while a move that another thread has claimed is this far behind what it has earned.
    /// Nor does a helper start a pass while the main thread is this far behind it.
    most_arrears = 100;
}
