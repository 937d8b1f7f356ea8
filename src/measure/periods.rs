//! The service cut into periods.

use crate::time::{Millis, Span};

const QUARTER: Millis = Millis::minutes(15);
const MOST_PERIODS: usize = 96;
/// Further periods in which the room is watched as it empties.
const TAIL: usize = 12;
/// So many doublings make a period longer than any service.
const ENDLESS: u32 = 32;

/// Quarters of an hour, doubled until few enough, with an extra cut at the last arrival.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Periods {
    doublings: u32,
    last_arrival: Millis,
    /// The last arrival if it splits a period, else never.
    extra_cut: Millis,
    /// How many periods parties arrive in.
    pub(crate) count: usize,
    /// The period that takes in all later time.
    pub(super) last: usize,
}

impl Periods {
    /// `latest` is the latest time that a list gives, which may lie beyond the last arrival.
    pub(crate) fn new(last_arrival: Millis, latest: Millis) -> Self {
        (0..)
            .map(|doublings| Self::doubled(doublings, last_arrival, latest, TAIL))
            .find(|periods| periods.count <= MOST_PERIODS)
            .expect("wide enough periods are few enough")
    }

    /// One period for the whole service, where only totals are wanted.
    pub(crate) fn whole(last_arrival: Millis) -> Self {
        Self::doubled(ENDLESS, last_arrival, Millis::ZERO, 0)
    }

    fn doubled(doublings: u32, last_arrival: Millis, latest: Millis, tail: usize) -> Self {
        let splits = last_arrival.0 % (QUARTER.0 << doublings) != 0;
        let extra_cut = if splits { last_arrival } else { Millis::NEVER };
        let uncounted = Self {
            doublings,
            last_arrival,
            extra_cut,
            count: 0,
            last: usize::MAX,
        };
        let count = uncounted.index_of_any(latest.max(last_arrival - Millis::TICK)) + 1;
        Self {
            count,
            last: count + tail,
            ..uncounted
        }
    }

    /// The period that `time` falls in.
    #[inline]
    pub(super) fn index(&self, time: Millis) -> usize {
        if time >= self.last_arrival {
            std::hint::cold_path();
            return self.index_of_any(time);
        }
        // There are few periods before the last arrival, so this fits 32 bits, which divide faster.
        let halved = (time.0 >> self.doublings) as u32;
        (halved / QUARTER.0 as u32) as usize
    }

    #[inline]
    fn index_of_any(&self, time: Millis) -> usize {
        let whole_periods = quarters_in(time) >> self.doublings;
        let extra_period = usize::from(time >= self.extra_cut);
        (whole_periods as usize + extra_period).min(self.last)
    }

    /// How many periods lie between opening and the last arrival.
    pub(super) fn in_window(&self) -> usize {
        self.index(self.last_arrival)
    }

    pub(super) fn span(&self, index: usize) -> Span {
        Span::new(self.start(index), self.start(index + 1))
    }

    pub(super) fn start(&self, index: usize) -> Millis {
        let regular_start = |index: usize| Millis(index as i64 * (QUARTER.0 << self.doublings));
        if regular_start(index) <= self.extra_cut {
            return regular_start(index);
        }
        // The extra cut starts a period of its own, and moves the later ones along by one.
        regular_start(index - 1).max(self.extra_cut)
    }

    /// The column of the quote card that `time` falls in.
    #[inline]
    pub(super) fn quote_column(&self, time: Millis) -> usize {
        let column = quarters_in(time) >> self.quote_doublings();
        (column as usize).min(self.count - 1)
    }

    /// Only [`whole`](Self::whole) periods have none, and only they have no tail.
    pub(super) fn has_quotes(&self) -> bool {
        self.last > self.count
    }

    pub(super) fn quote_width(&self) -> Millis {
        Millis(QUARTER.0 << self.quote_doublings())
    }

    /// Quotes go by half hours, or by whole periods where those are longer.
    #[inline]
    fn quote_doublings(&self) -> u32 {
        self.doublings.max(1)
    }
}

/// The whole quarters of an hour since opening. It divides without a sign, which is faster.
#[inline]
fn quarters_in(time: Millis) -> u64 {
    time.0 as u64 / QUARTER.0 as u64
}
