//! How a party's evening ends.

use serde::Serialize;

/// How a party's evening ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Outcome {
    /// It got a table.
    Seated,
    /// Its patience ran out.
    GaveUp,
    /// It found the waitlist full.
    ListFull,
    /// Nothing on the floor could ever seat it.
    NoTable,
    /// It was sent away at the last seating.
    Closed,
    /// The book had no room for its request.
    Declined,
    /// It booked and did not come.
    NoShow,
}

impl Outcome {
    pub(crate) const ALL: [Self; 7] = [
        Self::Seated,
        Self::GaveUp,
        Self::ListFull,
        Self::NoTable,
        Self::Closed,
        Self::Declined,
        Self::NoShow,
    ];

    /// Such as `gave-up`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Seated => "seated",
            Self::GaveUp => "gave-up",
            Self::ListFull => "list-full",
            Self::NoTable => "no-table",
            Self::Closed => "closed",
            Self::Declined => "declined",
            Self::NoShow => "no-show",
        }
    }

    #[inline]
    pub(crate) fn arrived(self) -> bool {
        !matches!(self, Self::Declined | Self::NoShow)
    }
}
