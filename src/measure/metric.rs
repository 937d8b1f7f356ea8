//! The metrics: their names, and how each follows from the sums of some runs.

use std::ops::RangeInclusive;
use std::str::FromStr;

use super::level::{Level, RATE_SCALE};
use super::sums::Sums;
use crate::error::{Error, unknown};
use crate::scenario::Profile;
use crate::stats::ratio;
use crate::time::Millis;

/// All that there is to know of a metric.
struct Description {
    /// In JSON, CSV and flags.
    name: &'static str,
    /// In a manager's words.
    label: &'static str,
    /// For the head of a narrow column, where the label is too long.
    short_label: Option<&'static str>,
    unit: Unit,
    applies_to: Scope,
    better: Better,
    /// It gives `None` where the metric is undefined, as is the mean wait of nobody.
    formula: fn(&Sums) -> Option<f64>,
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

/// What a metric describes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Scope {
    /// Any set of parties that asked for a table, which those of a section are not.
    Parties,
    /// Any set of seated parties.
    Seated,
    /// The waits of any set of parties, which can be cut by turning parties away.
    Waits,
    /// The tables of the room or of a section, so there is no such figure for one size or source.
    Tables,
    /// Only the whole room.
    Room,
}

/// What some figures are of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Extent {
    /// The room and all its parties, for the whole service or a part of it.
    Room,
    /// The tables of one section, and the parties that sat at them.
    Section,
    /// Some of the parties, such as those of one size.
    SomeParties,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Better {
    More,
    Less,
}

/// Declares each variant together with its description, so that neither can be left out.
macro_rules! metrics {
    ($($(#[$doc:meta])* $variant:ident = $description:expr,)*) => {
        /// A figure that describes a service. It parses from its JSON name, such as `wait_p90`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Metric {
            $($(#[$doc])* $variant,)*
        }

        impl Metric {
            /// In the order of the variants.
            pub(super) const ALL: &[Self] = &[$(Self::$variant,)*];

            fn description(self) -> Description {
                match self {
                    $(Self::$variant => $description,)*
                }
            }
        }
    };
}

metrics! {
    /// Parties that came, in a run. No-shows and declined requests never arrive.
    Arrived = Description {
        name: "arrived",
        label: "Parties arriving",
        short_label: None,
        unit: Unit::Count,
        applies_to: Scope::Parties,
        better: Better::More,
        formula: |sums| sums.per_run(sums.arrived()),
    },
    /// Parties seated in a run.
    Seated = Description {
        name: "seated",
        label: "Parties seated",
        short_label: None,
        unit: Unit::Count,
        applies_to: Scope::Seated,
        better: Better::More,
        formula: |sums| sums.per_run(sums.parties.seated as f64),
    },
    /// Parties that came and were not seated, in a run.
    Lost = Description {
        name: "lost",
        label: "Parties lost",
        short_label: Some("Lost"),
        unit: Unit::Count,
        applies_to: Scope::Parties,
        better: Better::Less,
        formula: |sums| sums.per_run(sums.parties.lost as f64),
    },
    /// Guests seated in a run.
    Covers = Description {
        name: "covers",
        label: "Covers",
        short_label: None,
        unit: Unit::Count,
        applies_to: Scope::Seated,
        better: Better::More,
        formula: |sums| sums.per_run(sums.parties.covers as f64),
    },
    /// Their spend.
    Revenue = Description {
        name: "revenue",
        label: "Revenue",
        short_label: None,
        unit: Unit::Money,
        applies_to: Scope::Seated,
        better: Better::More,
        formula: |sums| sums.money_per_run(sums.parties.spend),
    },
    /// All lost over all arrived.
    LostShare = Description {
        name: "lost_share",
        label: "Share of parties lost",
        short_label: Some("Share lost"),
        unit: Unit::Share,
        applies_to: Scope::Parties,
        better: Better::Less,
        formula: |sums| ratio(sums.parties.lost as f64, sums.arrived()),
    },
    /// The share of seated parties that waited at all.
    WaitedShare = Description {
        name: "waited_share",
        label: "Share who waited",
        short_label: None,
        unit: Unit::Share,
        applies_to: Scope::Waits,
        better: Better::Less,
        formula: |sums| {
            let waited = sums.parties.seated - sums.parties.waits.zeros();
            ratio(waited as f64, sums.parties.seated as f64)
        },
    },
    /// The mean wait of seated parties, in minutes.
    WaitMean = Description {
        name: "wait_mean",
        label: "Mean wait",
        short_label: None,
        unit: Unit::Minutes,
        applies_to: Scope::Waits,
        better: Better::Less,
        formula: |sums| {
            let seated = sums.parties.seated as f64;
            ratio(sums.parties.wait as f64, seated * Millis::MINUTE.0 as f64)
        },
    },
    /// The wait that half of seated parties did not exceed.
    WaitP50 = Description {
        name: "wait_p50",
        label: "Median wait",
        short_label: None,
        unit: Unit::Minutes,
        applies_to: Scope::Waits,
        better: Better::Less,
        formula: |sums| sums.parties.waits.quantile(50),
    },
    /// The wait that nine in ten seated parties did not exceed.
    WaitP90 = Description {
        name: "wait_p90",
        label: "9 in 10 seated within",
        short_label: Some("9 in 10 within"),
        unit: Unit::Minutes,
        applies_to: Scope::Waits,
        better: Better::Less,
        formula: |sums| sums.parties.waits.quantile(90),
    },
    /// Guests over seats, from opening to the last arrival.
    SeatOccupancy = Description {
        name: "seat_occupancy",
        label: "Seats in use",
        short_label: None,
        unit: Unit::Share,
        applies_to: Scope::Tables,
        better: Better::More,
        formula: |sums| sums.per_seat_time(sums.area(Level::Guests)),
    },
    /// Tables in use over all tables, in the same window.
    TableOccupancy = Description {
        name: "table_occupancy",
        label: "Tables in use",
        short_label: None,
        unit: Unit::Share,
        applies_to: Scope::Tables,
        better: Better::More,
        formula: |sums| sums.per_table_time(sums.area(Level::Tables)),
    },
    /// Tables kept empty for a waiting party over all tables, in the same window.
    HeldShare = Description {
        name: "held_share",
        label: "Tables held empty",
        short_label: None,
        unit: Unit::Share,
        applies_to: Scope::Tables,
        better: Better::Less,
        formula: |sums| sums.per_table_time(sums.area(Level::Held)),
    },
    /// Spend in that window per available seat-hour.
    Revpash = Description {
        name: "revpash",
        label: "Revenue per seat-hour",
        short_label: None,
        unit: Unit::Price,
        applies_to: Scope::Tables,
        better: Better::More,
        formula: |sums| {
            let spend = sums.area(Level::SpendRate) / RATE_SCALE / Profile::SPEND_UNITS;
            let revpash = sums.per_seat_time(spend * Millis::HOUR.0 as f64)?;
            // The fixed-point rates are good to about seven digits.
            Some((revpash * 1e6).round() / 1e6)
        },
    },
    /// Requests that the book had no room for, in a run.
    Declined = Description {
        name: "declined",
        label: "Bookings declined",
        short_label: Some("Declined"),
        unit: Unit::Count,
        applies_to: Scope::Parties,
        better: Better::Less,
        formula: |sums| sums.per_run(sums.parties.declined as f64),
    },
    /// The lost and the declined, over those that arrived and the declined.
    UnservedShare = Description {
        name: "unserved_share",
        label: "Parties not served",
        short_label: Some("Not served"),
        unit: Unit::Share,
        applies_to: Scope::Parties,
        better: Better::Less,
        formula: |sums| {
            let declined = sums.parties.declined as f64;
            ratio(sums.parties.lost as f64 + declined, sums.arrived() + declined)
        },
    },
    /// What the lost and the declined would have spent, in a run.
    LostRevenue = Description {
        name: "lost_revenue",
        label: "Revenue lost",
        short_label: None,
        unit: Unit::Money,
        applies_to: Scope::Parties,
        better: Better::Less,
        formula: |sums| sums.money_per_run(sums.parties.lost_spend),
    },
    /// Of the booked parties that arrive, the share that wait over 10 minutes or are lost.
    LateShare = Description {
        name: "late_share",
        label: "Booked, kept waiting or lost",
        short_label: Some("Kept waiting"),
        unit: Unit::Share,
        applies_to: Scope::Waits,
        better: Better::Less,
        formula: |sums| ratio(sums.parties.booked_late as f64, sums.parties.booked as f64),
    },
    /// The mean time that an order waits until the kitchen starts on it, in minutes.
    KitchenDelayMean = Description {
        name: "kitchen_delay_mean",
        label: "Mean kitchen delay",
        short_label: Some("Kitchen delay"),
        unit: Unit::Minutes,
        applies_to: Scope::Room,
        better: Better::Less,
        formula: |sums| {
            let orders = sums.orders.delays.total() as f64;
            ratio(sums.orders.delay as f64, orders * Millis::MINUTE.0 as f64)
        },
    },
    /// The kitchen delay that nine in ten orders did not exceed.
    KitchenDelayP90 = Description {
        name: "kitchen_delay_p90",
        label: "9 in 10 orders begun within",
        short_label: Some("9 in 10 orders"),
        unit: Unit::Minutes,
        applies_to: Scope::Room,
        better: Better::Less,
        formula: |sums| sums.orders.delays.quantile(90),
    },
    /// The share of the time that the kitchen works, from opening to the last arrival.
    KitchenUse = Description {
        name: "kitchen_use",
        label: "Kitchen in use",
        short_label: None,
        unit: Unit::Share,
        applies_to: Scope::Room,
        better: Better::More,
        formula: Sums::kitchen_use,
    },
    /// The parties that the servers on duty have, over the most that they could, in the same window.
    ServerUse = Description {
        name: "server_use",
        label: "Servers in use",
        short_label: None,
        unit: Unit::Share,
        applies_to: Scope::Room,
        better: Better::More,
        formula: Sums::server_use,
    },
    /// Revenue times the margin, less what the servers cost, in a run.
    Profit = Description {
        name: "profit",
        label: "Profit",
        short_label: None,
        unit: Unit::Money,
        applies_to: Scope::Room,
        better: Better::More,
        formula: Sums::profit_per_run,
    },
}

impl Metric {
    /// Its name in JSON, CSV and flags.
    pub fn name(self) -> &'static str {
        self.description().name
    }

    pub(crate) fn label(self) -> &'static str {
        self.description().label
    }

    /// For the head of a narrow column.
    pub(crate) fn short_label(self) -> &'static str {
        self.description().short_label.unwrap_or(self.label())
    }

    pub(crate) fn unit(self) -> Unit {
        self.description().unit
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied()
    }

    pub(crate) fn is_wait(self) -> bool {
        self.description().applies_to == Scope::Waits
    }

    pub(super) fn applies_to(self, extent: Extent) -> bool {
        match self.description().applies_to {
            Scope::Seated | Scope::Waits => true,
            Scope::Parties => extent != Extent::Section,
            Scope::Tables => extent != Extent::SomeParties,
            Scope::Room => extent == Extent::Room,
        }
    }

    /// The least and the most that it can be.
    pub(super) fn range(self) -> RangeInclusive<f64> {
        match self.unit() {
            Unit::Share => 0.0..=1.0,
            _ if self == Self::Profit => f64::MIN..=f64::MAX,
            _ => 0.0..=f64::MAX,
        }
    }

    pub(crate) fn less_is_better(self) -> bool {
        self.description().better == Better::Less
    }

    pub(super) fn of(self, sums: &Sums) -> Option<f64> {
        (self.description().formula)(sums)
    }
}

impl FromStr for Metric {
    type Err = Error;
    fn from_str(name: &str) -> Result<Self, Error> {
        let found = Self::all().find(|metric| metric.name().eq_ignore_ascii_case(name.trim()));
        found.ok_or_else(|| Error::bad_value(unknown("metric", name, Self::all().map(Self::name))))
    }
}

impl<'de> serde::Deserialize<'de> for Metric {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        name.parse().map_err(serde::de::Error::custom)
    }
}
