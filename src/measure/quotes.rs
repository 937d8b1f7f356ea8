//! What a host should tell walk-ins of each size, through the service.

use crate::stats::{Quantile, Survival};
use crate::time::Millis;

/// The party sizes that share a quote.
pub(crate) const QUOTE_GROUPS: [&str; 5] = ["1-2", "3-4", "5-6", "7-8", "9+"];
const SIZES_PER_GROUP: usize = 2;

/// The share of parties that should beat a quote.
const QUOTE_SHARE: f64 = 0.8;
/// A quote needs this many parties behind it.
const FEWEST_PARTIES: u64 = 30;
/// It also needs this many still waiting at the time quoted.
const FEWEST_WAITING: u64 = 5;
/// Quotes are multiples of so many minutes.
const STEP_MINUTES: usize = 5;

/// The waits of walk-ins who came in one stretch of time, for each of [`QUOTE_GROUPS`].
pub(super) type QuoteColumn = [Survival; QUOTE_GROUPS.len()];

/// From each half hour, a quote for each of [`QUOTE_GROUPS`].
pub(crate) type QuoteCard = Vec<(Millis, [Quote; QUOTE_GROUPS.len()])>;

/// What a host should say to a walk-in, in minutes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quote {
    Within(usize),
    /// Too few waited long enough to tell by how much.
    Over(usize),
    TooFew,
}

impl Quote {
    /// Whether this is a bound that would pass for a shorter wait than one of `beside`, or for no wait.
    /// A bound is low when the parties gave up early, which says nothing of how soon they would sit.
    pub(crate) fn understates(self, beside: &[Self]) -> bool {
        let Self::Over(bound) = self else {
            return false;
        };
        let is_longer = |other: &Self| match *other {
            Self::Within(minutes) | Self::Over(minutes) => minutes > bound,
            Self::TooFew => false,
        };
        bound == 0 || beside.iter().any(is_longer)
    }

    fn from_waits(waits: &Survival) -> Self {
        if waits.parties() < FEWEST_PARTIES {
            return Self::TooFew;
        }
        match waits.quantile(QUOTE_SHARE, FEWEST_WAITING) {
            Quantile::At(minutes) => Self::Within(minutes.next_multiple_of(STEP_MINUTES)),
            Quantile::Beyond(minutes) => Self::Over(minutes - minutes % STEP_MINUTES),
        }
    }
}

/// The position of a party size among [`QUOTE_GROUPS`].
#[inline]
pub(super) fn quote_group(size: u16) -> usize {
    ((usize::from(size) - 1) / SIZES_PER_GROUP).min(QUOTE_GROUPS.len() - 1)
}

/// The card for columns that are each `width` long.
pub(super) fn quote_card(columns: &[QuoteColumn], width: Millis) -> QuoteCard {
    let mut card = QuoteCard::new();
    for (position, column) in (0..).zip(columns) {
        let from = Millis(width.0 * position);
        card.push((from, column.each_ref().map(Quote::from_waits)));
    }
    card
}
