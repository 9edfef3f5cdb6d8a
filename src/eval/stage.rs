//! The parts of the game.

/// Each part of the game has a network of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    /// This one orders the solver's moves. It leaves out the terms that tell little near the end, and is quicker.
    Late,
    Early,
}

impl Stage {
    pub(crate) const ALL: [Self; 2] = [Self::Late, Self::Early];

    #[inline(always)]
    pub(crate) fn of(empties: usize) -> Self {
        if empties < 20 { Self::Late } else { Self::Early }
    }
}
