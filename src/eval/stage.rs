//! The parts of the game.

/// Each part of the game has a network of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    /// This one orders the solver's moves. It leaves out the terms that tell little near the end, and is quicker.
    Late,
    Middle,
    Early,
}

impl Stage {
    pub(crate) const ALL: [Self; 3] = [Self::Late, Self::Middle, Self::Early];

    #[inline(always)]
    pub(crate) fn of(empties: usize) -> Self {
        match empties {
            ..20 => Self::Late,
            20..32 => Self::Middle,
            _ => Self::Early,
        }
    }

    /// Whether it reads every term, or only the common ones.
    #[inline(always)]
    pub(crate) fn has_all_terms(self) -> bool {
        self != Self::Late
    }
}
