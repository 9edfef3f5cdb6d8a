//! What the player has got right and wrong, and so what is due.
//!
//! Each position has a card. A right answer puts it off for longer each time. A mistake makes it due at once, and
//! shortens every later wait.

use std::collections::BTreeMap;

use web_time::{SystemTime, UNIX_EPOCH};

use crate::board::Position;

pub(crate) const VERSION: u32 = 1;
const DAY: u64 = 24 * 60 * 60;
/// The wait after each right answer in a row, for a position that has never been missed.
const WAITS: [u64; 6] = [DAY, 3 * DAY, 7 * DAY, 16 * DAY, 35 * DAY, 90 * DAY];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
struct Card {
    /// Right answers since the last mistake, counting only those given when the card was due.
    streak: u32,
    mistakes: u32,
    /// Seconds since 1970.
    due: u64,
}

impl Card {
    fn answer(&mut self, right: bool, now: u64) {
        if !right {
            *self = Self { streak: 0, mistakes: self.mistakes.saturating_add(1), due: now };
        } else if self.due <= now {
            let wait = WAITS[(self.streak as usize).min(WAITS.len() - 1)];
            self.due = now.saturating_add(wait / (1 + u64::from(self.mistakes)));
            self.streak = self.streak.saturating_add(1);
        }
    }
}

/// How soon a position should be asked. The least comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Urgency {
    Missed,
    DueSince(u64),
    New,
    DueAt(u64),
}

/// Its JSON is the stored form, in a file and in a browser.
#[derive(serde::Serialize, serde::Deserialize)]
pub(crate) struct Cards {
    pub(crate) version: u32,
    /// By the text of the canonical position.
    #[serde(default)]
    cards: BTreeMap<String, Card>,
}

/// How many positions were last answered rightly, and how many wrongly.
#[derive(serde::Serialize)]
pub(crate) struct Progress {
    known: usize,
    missed: usize,
}

impl Default for Cards {
    fn default() -> Self {
        Self { version: VERSION, cards: BTreeMap::new() }
    }
}

impl Cards {
    pub(crate) fn record(&mut self, position: Position, right: bool) {
        self.cards.entry(name(position)).or_default().answer(right, now());
    }

    pub(crate) fn progress(&self) -> Progress {
        let missed = self.cards.values().filter(|card| card.streak == 0).count();
        Progress { known: self.cards.len() - missed, missed }
    }

    /// Exercises, each of which asks some positions, in the order in which to practise them: those with a mistake still
    /// to put right, those that are due, new ones, and then the rest.
    pub(crate) fn order<T, P>(&self, mut exercises: Vec<T>, asks: impl Fn(&T) -> P) -> Vec<T>
    where
        P: IntoIterator<Item = Position>,
    {
        let now = now();
        exercises.sort_by_cached_key(|it| asks(it).into_iter().map(|position| self.urgency(position, now)).min());
        exercises
    }

    /// The positions that have been missed and are due, in that order too.
    pub(crate) fn misses(&self) -> Vec<Position> {
        let due = self.cards.iter().filter(|(_, card)| card.mistakes > 0 && (card.streak == 0 || card.due <= now()));
        self.order(due.filter_map(|(name, _)| name.parse().ok()).collect(), |&position| [position])
    }

    fn urgency(&self, position: Position, now: u64) -> Urgency {
        match self.cards.get(&name(position)) {
            None => Urgency::New,
            Some(Card { streak: 0, .. }) => Urgency::Missed,
            Some(&Card { due, .. }) if due <= now => Urgency::DueSince(due),
            Some(&Card { due, .. }) => Urgency::DueAt(due),
        }
    }
}

fn now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_secs())
}

fn name(position: Position) -> String {
    Position::new(position.board().canonical().0, position.side_to_move()).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The wait after each of some answers, each given just when the card is due.
    fn waits(answers: &[bool]) -> Vec<u64> {
        let mut card = Card::default();
        let wait = |&right: &bool| {
            let now = card.due;
            card.answer(right, now);
            card.due - now
        };
        answers.iter().map(wait).collect()
    }

    #[test]
    fn waits_grow_with_right_answers_and_stay_shorter_after_a_mistake() {
        assert_eq!(waits(&[true; 3]), [DAY, 3 * DAY, 7 * DAY]);
        assert_eq!(waits(&[true, false, true, true]), [DAY, 0, DAY / 2, 3 * DAY / 2]);
        assert_eq!(waits(&[true; 9])[8], 90 * DAY);
    }

    #[test]
    fn answering_early_earns_nothing() {
        let mut card = Card::default();
        card.answer(true, 0);
        card.answer(true, DAY - 1);
        assert_eq!(card, Card { streak: 1, mistakes: 0, due: DAY });
    }
}
