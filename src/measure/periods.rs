//! The service cut into periods.

use crate::floor::Floor;
use crate::time::{Millis, Span};

const QUARTER: Millis = Millis::minutes(15);
const MOST_PERIODS: usize = 96;
/// Further periods in which the room is watched as it empties.
const TAIL: usize = 12;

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
        let with = |doublings| Self::doubled(doublings, last_arrival, latest, TAIL);
        (0..)
            .map(with)
            .find(|periods| periods.count <= MOST_PERIODS)
            .expect("wide enough periods are few enough")
    }

    /// One period for the whole service, where only totals are wanted.
    pub(crate) fn whole(last_arrival: Millis) -> Self {
        Self::doubled(32, last_arrival, Millis::ZERO, 0)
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
        let count = uncounted.index(latest.max(last_arrival - Millis::TICK)) + 1;
        Self {
            count,
            last: count + tail,
            ..uncounted
        }
    }

    #[inline(always)]
    pub(super) fn index(&self, time: Millis) -> usize {
        let whole_periods = (time.0 as u64 / QUARTER.0 as u64) >> self.doublings;
        if time < self.last_arrival {
            return whole_periods as usize;
        }
        std::hint::cold_path();
        (whole_periods as usize + usize::from(time >= self.extra_cut)).min(self.last)
    }

    /// How many periods lie between opening and the last arrival.
    pub(super) fn in_window(&self) -> usize {
        self.index(self.last_arrival)
    }

    pub(super) fn span(&self, index: usize) -> Span {
        let start = |index: usize| {
            let regular = |index: usize| Millis(index as i64 * (QUARTER.0 << self.doublings));
            if regular(index) > self.extra_cut {
                regular(index - 1).max(self.extra_cut)
            } else {
                regular(index)
            }
        };
        Span::new(start(index), start(index + 1))
    }

    /// Quotes go by half hours, or by whole periods where those are longer.
    #[inline]
    pub(super) fn quote_column(&self, time: Millis) -> usize {
        (((time.0 as u64 / QUARTER.0 as u64) >> self.doublings.max(1)) as usize).min(self.count - 1)
    }

    pub(super) fn has_quotes(&self) -> bool {
        self.last > self.count
    }

    pub(super) fn quote_width(&self) -> Millis {
        Millis(QUARTER.0 << self.doublings.max(1))
    }
}

/// The table-milliseconds and seat-milliseconds of `span` that are not blocked.
pub(super) fn capacity(floor: &Floor, span: Span) -> [i128; 2] {
    floor.tables.iter().fold([0, 0], |[tables, seats], table| {
        let length = |span: Span| i128::from((span.end - span.start).0);
        let open = length(span)
            - table
                .blocked
                .iter()
                .filter_map(|block| block.common(span))
                .map(length)
                .sum::<i128>();
        [tables + open, seats + open * i128::from(table.seats)]
    })
}
