//! The metrics: their names, and how each follows from the sums of some runs.

use std::ops::Index;
use std::str::FromStr;

use serde::{Serialize, Serializer};

use super::tally::{LEVELS, Level, Parties, RATE_SCALE};
use crate::error::{Error, unknown};
use crate::scenario::Profile;
use crate::stats::{Estimate, Sample};
use crate::time::Millis;

/// A figure that describes a service. It parses from its JSON name, such as `wait_p90`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Metric {
    /// Parties that came, in a run. No-shows and declined requests never arrive.
    Arrived,
    /// Parties seated in a run.
    Seated,
    /// Parties that came and were not seated, in a run.
    Lost,
    /// Guests seated in a run.
    Covers,
    /// Their spend.
    Revenue,
    /// All lost over all arrived.
    LostShare,
    /// The share of seated parties that waited at all.
    WaitedShare,
    /// The mean wait of seated parties, in minutes.
    WaitMean,
    /// The wait that half of seated parties did not exceed.
    WaitP50,
    /// The wait that nine in ten seated parties did not exceed.
    WaitP90,
    /// Guests over seats, from opening to the last arrival.
    SeatOccupancy,
    /// Tables in use over all tables, in the same window.
    TableOccupancy,
    /// Tables kept empty for a waiting party over all tables, in the same window.
    HeldShare,
    /// Spend in that window per available seat-hour.
    Revpash,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unit {
    Count,
    Money,
    /// Money in amounts small enough for cents to matter.
    Price,
    Share,
    Minutes,
}

/// In the order of the variants: JSON name, a manager's words, unit.
const METRICS: [(Metric, &str, &str, Unit); 14] = [
    (Metric::Arrived, "arrived", "Parties arriving", Unit::Count),
    (Metric::Seated, "seated", "Parties seated", Unit::Count),
    (Metric::Lost, "lost", "Parties lost", Unit::Count),
    (Metric::Covers, "covers", "Covers", Unit::Count),
    (Metric::Revenue, "revenue", "Revenue", Unit::Money),
    (
        Metric::LostShare,
        "lost_share",
        "Share of parties lost",
        Unit::Share,
    ),
    (
        Metric::WaitedShare,
        "waited_share",
        "Share who waited",
        Unit::Share,
    ),
    (Metric::WaitMean, "wait_mean", "Mean wait", Unit::Minutes),
    (Metric::WaitP50, "wait_p50", "Median wait", Unit::Minutes),
    (
        Metric::WaitP90,
        "wait_p90",
        "9 in 10 seated within",
        Unit::Minutes,
    ),
    (
        Metric::SeatOccupancy,
        "seat_occupancy",
        "Seats in use",
        Unit::Share,
    ),
    (
        Metric::TableOccupancy,
        "table_occupancy",
        "Tables in use",
        Unit::Share,
    ),
    (
        Metric::HeldShare,
        "held_share",
        "Tables held empty",
        Unit::Share,
    ),
    (
        Metric::Revpash,
        "revpash",
        "Revenue per seat-hour",
        Unit::Price,
    ),
];

/// The metrics before this position describe parties, and the rest the room.
const PARTY_METRICS: usize = 10;

impl Metric {
    /// Its name in JSON, CSV and flags.
    pub fn name(self) -> &'static str {
        METRICS[self as usize].1
    }

    pub(crate) fn label(self) -> &'static str {
        METRICS[self as usize].2
    }

    /// For the head of a narrow column.
    pub(crate) fn short_label(self) -> &'static str {
        match self {
            Self::LostShare => "Lost",
            Self::WaitP90 => "9 in 10 within",
            _ => self.label(),
        }
    }

    pub(crate) fn unit(self) -> Unit {
        METRICS[self as usize].3
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        METRICS.iter().map(|entry| entry.0)
    }

    pub(crate) fn is_wait(self) -> bool {
        self.unit() == Unit::Minutes || self == Self::WaitedShare
    }

    pub(crate) fn less_is_better(self) -> bool {
        self.is_wait() || matches!(self, Self::Lost | Self::LostShare | Self::HeldShare)
    }

    fn of(self, sums: &Sums) -> Option<f64> {
        let ratio = |part: f64, whole: f64| (whole > 0.0).then(|| part / whole);
        let Sums {
            parties,
            areas,
            capacity,
            ..
        } = sums;
        let (runs, seated, lost) = (sums.runs as f64, parties.seated as f64, parties.lost as f64);
        let (area, [tables, seats]) = (
            |level: Level| areas[level as usize] as f64,
            capacity.map(|time| time as f64),
        );
        match self {
            Self::Arrived => ratio(seated + lost, runs),
            Self::Seated => ratio(seated, runs),
            Self::Lost => ratio(lost, runs),
            Self::Covers => ratio(parties.covers as f64, runs),
            Self::Revenue => ratio(parties.spend as f64, runs * Profile::SPEND_UNITS),
            Self::LostShare => ratio(lost, seated + lost),
            Self::WaitedShare => ratio((parties.seated - parties.waits.zeros()) as f64, seated),
            Self::WaitMean => ratio(parties.wait as f64, seated * Millis::MINUTE.0 as f64),
            Self::WaitP50 => parties.waits.quantile(50),
            Self::WaitP90 => parties.waits.quantile(90),
            Self::SeatOccupancy => ratio(area(Level::Guests), seats),
            Self::TableOccupancy => ratio(area(Level::Tables), tables),
            Self::HeldShare => ratio(area(Level::Held), tables),
            Self::Revpash => {
                let spend = area(Level::SpendRate) / RATE_SCALE / Profile::SPEND_UNITS;
                // The fixed-point rates are good to about seven digits.
                ratio(spend * Millis::HOUR.0 as f64, seats)
                    .map(|revpash| (revpash * 1e6).round() / 1e6)
            }
        }
    }
}

impl FromStr for Metric {
    type Err = Error;
    fn from_str(name: &str) -> Result<Self, Error> {
        let found = Self::all().find(|metric| metric.name().eq_ignore_ascii_case(name.trim()));
        found.ok_or_else(|| Error::new(unknown("metric", name, Self::all().map(Self::name))))
    }
}

/// An estimate for each metric: `metrics[Metric::WaitMean]`.
#[derive(Clone, Debug, PartialEq)]
pub struct Metrics {
    estimates: [Estimate; METRICS.len()],
    /// How many of the metrics apply.
    count: usize,
}

impl Index<Metric> for Metrics {
    type Output = Estimate;
    fn index(&self, metric: Metric) -> &Estimate {
        &self.estimates[metric as usize]
    }
}

impl Serialize for Metrics {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(
            Metric::all()
                .take(self.count)
                .map(|metric| (metric.name(), self[metric])),
        )
    }
}

/// What the metrics need of some runs.
#[derive(Clone, Debug, Default)]
pub(super) struct Sums {
    pub(super) runs: u64,
    pub(super) parties: Parties,
    pub(super) areas: [i128; LEVELS],
    /// Table time and seat time on offer.
    pub(super) capacity: [i128; 2],
}

impl Sums {
    pub(super) fn add_room(&mut self, areas: &[i128; LEVELS], capacity: [i128; 2], sign: i128) {
        self.areas
            .iter_mut()
            .zip(areas)
            .chain(self.capacity.iter_mut().zip(&capacity))
            .for_each(|(total, part)| *total += sign * part);
    }
}

/// Some of the parties and some of the time, such as one size or one period, ready to give any metric.
#[derive(Clone, Debug)]
pub(crate) struct Slice {
    pub(super) whole: Sums,
    leaving_out: Vec<Sums>,
    has_room: bool,
}

impl Slice {
    pub(super) fn new(batches: Vec<Sums>, has_room: bool) -> Self {
        let mut whole = Sums::default();
        for batch in &batches {
            whole.runs += batch.runs;
            whole.parties.add(&batch.parties);
            whole.add_room(&batch.areas, batch.capacity, 1);
        }
        let without = |batch: &Sums| {
            let mut rest = whole.clone();
            rest.runs -= batch.runs;
            rest.parties.remove(&batch.parties);
            rest.add_room(&batch.areas, batch.capacity, -1);
            rest
        };
        Self {
            leaving_out: batches.iter().map(without).collect(),
            whole,
            has_room,
        }
    }

    fn sample(&self, metric: Metric) -> Sample {
        Sample {
            whole: metric.of(&self.whole),
            leaving_out: self
                .leaving_out
                .iter()
                .map(|sums| metric.of(sums))
                .collect(),
        }
    }

    pub(crate) fn estimate(&self, metric: Metric) -> Estimate {
        self.sample(metric).estimate().within(
            0.0,
            if metric.unit() == Unit::Share {
                1.0
            } else {
                f64::MAX
            },
        )
    }

    pub(crate) fn metrics(&self) -> Metrics {
        self.each(|metric| self.estimate(metric))
    }

    /// This slice minus `baseline`, which comes from the same runs.
    pub(crate) fn difference(&self, baseline: &Self) -> Metrics {
        self.each(|metric| {
            self.sample(metric)
                .minus(&baseline.sample(metric))
                .estimate()
        })
    }

    fn each(&self, estimate: impl Fn(Metric) -> Estimate) -> Metrics {
        Metrics {
            estimates: METRICS.map(|entry| estimate(entry.0)),
            count: if self.has_room {
                METRICS.len()
            } else {
                PARTY_METRICS
            },
        }
    }
}
