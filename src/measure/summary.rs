//! The figures of many runs: overall, and by size, source and time.

use super::metric::{Metrics, Slice, Sums};
use super::periods::{Periods, capacity};
use super::tally::{Batches, LEVELS, Level, QUOTE_GROUPS, Tally};
use crate::engine::Outcome;
use crate::floor::Floor;
use crate::guests::SourceKind;
use crate::stats::{Estimate, Histogram, Sample};
use crate::time::{Millis, Span};

/// The share of parties that should beat a quote.
const QUOTE_SHARE: f64 = 0.8;
/// A quote needs this many parties behind it, and this many still waiting at the time quoted.
const FEWEST_PARTIES: u64 = 30;
const FEWEST_WAITING: u64 = 5;

/// Cuts the tallies of one scenario into slices.
pub(crate) struct Breakdown<'a> {
    pub(crate) batches: &'a Batches,
    pub(crate) floor: &'a Floor,
    pub(crate) periods: Periods,
}

impl Breakdown<'_> {
    pub(crate) fn overall(&self) -> Slice {
        self.during(0..self.periods.count, 0..self.periods.in_window())
    }

    /// The parties of some periods, and the room during others.
    fn during(&self, parties: std::ops::Range<usize>, room: std::ops::Range<usize>) -> Slice {
        let open = capacity(
            self.floor,
            Span::new(
                self.periods.span(room.start).start,
                self.periods.span(room.end - 1).end,
            ),
        );
        let sums_of = |tally: &Tally| {
            let mut sums = Sums {
                runs: tally.runs,
                capacity: open.map(|time| time * i128::from(tally.runs)),
                ..Sums::default()
            };
            tally
                .by_period
                .get(parties.clone())
                .into_iter()
                .flatten()
                .for_each(|period| sums.parties.add(period));
            let mut levels = [0; LEVELS];
            for (period, changes) in tally.changes.iter().enumerate().take(room.end) {
                let areas = std::array::from_fn(|level| {
                    changes[level].area(self.periods.span(period), &mut levels[level])
                });
                sums.add_room(&areas, [0, 0], room.contains(&period).into());
            }
            sums
        };
        Slice::new(self.batches.iter().map(sums_of).collect(), true)
    }

    fn cells(&self, cells: impl Iterator<Item = usize> + Clone) -> Slice {
        let sums_of = |tally: &Tally| {
            let mut sums = Sums {
                runs: tally.runs,
                ..Sums::default()
            };
            cells
                .clone()
                .filter_map(|cell| tally.by_size.get(cell))
                .for_each(|parties| sums.parties.add(parties));
            sums
        };
        Slice::new(self.batches.iter().map(sums_of).collect(), false)
    }

    /// The positions in `by_size` at which anyone arrived.
    fn used_cells(&self) -> Vec<usize> {
        let used = self.batches.iter().flat_map(|tally| {
            tally
                .by_size
                .iter()
                .enumerate()
                .filter(|(_, cell)| cell.seated + cell.lost > 0)
        });
        used.map(|(cell, _)| cell)
            .collect::<std::collections::BTreeSet<_>>()
            .into_iter()
            .collect()
    }

    /// The sizes that arrived, in order.
    pub(crate) fn sizes(&self) -> Vec<u16> {
        let mut sizes: Vec<u16> = self
            .used_cells()
            .into_iter()
            .map(|cell| (cell / 2) as u16)
            .collect();
        sizes.dedup();
        sizes
    }

    pub(crate) fn of_size(&self, size: u16) -> Slice {
        self.cells(usize::from(size) * 2..usize::from(size) * 2 + 2)
    }

    fn outcome(&self, outcome: Outcome) -> Estimate {
        let counts = || {
            self.batches
                .iter()
                .map(|tally| (tally.outcomes[outcome as usize], tally.runs))
        };
        let (count, runs) = counts().fold((0, 0), |sum, batch| (sum.0 + batch.0, sum.1 + batch.1));
        let mean = |count: u64, runs: u64| (runs > 0).then(|| count as f64 / runs as f64);
        let leaving_out = counts()
            .map(|batch| mean(count - batch.0, runs - batch.1))
            .collect();
        Sample {
            whole: mean(count, runs),
            leaving_out,
        }
        .estimate()
        .within(0.0, f64::MAX)
    }

    pub(crate) fn summary(&self) -> Summary {
        let mut total = Tally::default();
        self.batches.iter().for_each(|tally| total.add(tally));
        let used = self.used_cells();
        let source = |source: SourceKind| {
            let cells = used
                .iter()
                .copied()
                .filter(move |cell| cell % 2 == source as usize);
            let slice = cells.clone().next().map(|_| self.cells(cells))?;
            Some(SourceFigures {
                source,
                metrics: slice.metrics(),
                waits: slice.whole.parties.waits,
            })
        };
        let period = |index: usize| {
            let (span, slice) = (
                self.periods.span(index),
                self.during(index..index + 1, index..index + 1),
            );
            let time = total.runs.max(1) as f64 * (span.end - span.start).0 as f64;
            let mean = |level: Level| slice.whole.areas[level as usize] as f64 / time;
            PeriodFigures {
                span,
                metrics: slice.metrics(),
                waiting: mean(Level::Waiting),
                guests: mean(Level::Guests),
            }
        };
        Summary {
            metrics: self.overall().metrics(),
            outcomes: Outcome::ALL.map(|outcome| self.outcome(outcome)),
            by_size: self
                .sizes()
                .into_iter()
                .map(|size| (size, self.of_size(size).metrics()))
                .collect(),
            by_source: [SourceKind::WalkIn, SourceKind::Booked]
                .into_iter()
                .filter_map(source)
                .collect(),
            by_time: (0..self.periods.count).map(period).collect(),
            emptying: (self.periods.count..self.periods.last)
                .map(period)
                .take_while(|period| period.guests > 0.5)
                .collect(),
            quotes: quote_card(&total, self.periods.quote_width()),
            risks: risks(&total),
        }
    }
}

fn quote_card(total: &Tally, width: Millis) -> QuoteCard {
    let quote = |waits: &crate::stats::Survival| match waits.quantile(QUOTE_SHARE, FEWEST_WAITING) {
        _ if waits.parties() < FEWEST_PARTIES => Quote::TooFew,
        Ok(minutes) => Quote::Within(minutes.next_multiple_of(5)),
        Err(minutes) => Quote::Over(minutes / 5 * 5),
    };
    total
        .quotes
        .iter()
        .zip(0..)
        .map(|(groups, column)| (Millis(width.0 * column), groups.each_ref().map(quote)))
        .collect()
}

fn risks(total: &Tally) -> Vec<Risk> {
    let risk = |fate: &super::tally::Fate| {
        let share = |count: f64| (fate.arrived > 0).then(|| count / fate.arrived as f64);
        Risk {
            waited_share: share(fate.waited as f64),
            waited_long_share: share(fate.waited_long as f64),
            lost_share: share(fate.lost as f64),
            wait_mean: share(fate.wait as f64 / Millis::MINUTE.0 as f64),
        }
    };
    total.fates.iter().map(risk).collect()
}

/// What a host should say to a walk-in, in minutes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quote {
    Within(usize),
    /// Too few waited long enough to tell by how much.
    Over(usize),
    TooFew,
}

/// From each half hour, a quote for each of [`QUOTE_GROUPS`].
pub(crate) type QuoteCard = Vec<(Millis, [Quote; QUOTE_GROUPS.len()])>;

/// How one booking fares on the nights that it turns up. Not being seated counts as a long wait.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Risk {
    pub(crate) waited_share: Option<f64>,
    pub(crate) waited_long_share: Option<f64>,
    pub(crate) lost_share: Option<f64>,
    pub(crate) wait_mean: Option<f64>,
}

#[derive(Clone, Debug)]
pub(crate) struct SourceFigures {
    pub(crate) source: SourceKind,
    pub(crate) metrics: Metrics,
    pub(crate) waits: Histogram,
}

#[derive(Clone, Debug)]
pub(crate) struct PeriodFigures {
    pub(crate) span: Span,
    pub(crate) metrics: Metrics,
    /// The mean number of parties on the waitlist.
    pub(crate) waiting: f64,
    /// The mean number of guests at tables.
    pub(crate) guests: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct Summary {
    pub(crate) metrics: Metrics,
    /// In the order of [`Outcome::ALL`].
    pub(crate) outcomes: [Estimate; 7],
    pub(crate) by_size: Vec<(u16, Metrics)>,
    /// Only the sources from which anyone came.
    pub(crate) by_source: Vec<SourceFigures>,
    pub(crate) by_time: Vec<PeriodFigures>,
    /// The periods after those, while guests remain.
    pub(crate) emptying: Vec<PeriodFigures>,
    pub(crate) quotes: QuoteCard,
    pub(crate) risks: Vec<Risk>,
}
