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

/// Expands `$body` once for each set of terms, with `$alike` as a constant stage that has the terms of `$stage`. So the
/// terms' places are constants too.
macro_rules! with_terms_of {
    ($stage:expr, $alike:ident => $body:expr) => {
        if $stage.has_all_terms() {
            const $alike: $crate::eval::stage::Stage = $crate::eval::stage::Stage::Early;
            $body
        } else {
            const $alike: $crate::eval::stage::Stage = $crate::eval::stage::Stage::Late;
            $body
        }
    };
}
pub(super) use with_terms_of;
