//! The things that a column of an export can be read as.

use serde::Serialize;

/// What a column is read as. The command line's `--column` takes these by [name](Self::name).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Field {
    /// The day of the visit.
    Date,
    /// When the party was booked for, or came.
    Time,
    /// The number of guests.
    Size,
    /// A word such as "Confirmed" or "No-show".
    Status,
    /// The table or tables.
    Tables,
    /// How long the party had its table.
    Stay,
    /// When it sat down, or its order was opened.
    Seated,
    /// When it left, or paid.
    Left,
    /// Its bill.
    Spend,
    /// Whether it booked or walked in, as a word.
    Source,
    /// One restaurant of several.
    Site,
    /// The order or booking that a row belongs to.
    Id,
    /// A room or revenue centre.
    Section,
    /// A yes or no, or the time of the cancellation.
    Cancelled,
    /// A yes or no, or the time at which the party was given up on.
    NoShow,
    /// A yes or no.
    WalkIn,
    /// The guest's name. It is read only when asked for.
    Name,
    /// A note. It is read only when asked for.
    Note,
    /// One check of an order that was split.
    Check,
    /// A yes or no: the row was struck out.
    Voided,
    /// Whether an order was eaten in or taken away.
    OrderType,
    /// When the party left the queue, for a table or for good.
    QueueEnd,
}

impl Field {
    /// Every field.
    pub const ALL: &[Self] = &[
        Self::Date,
        Self::Time,
        Self::Size,
        Self::Status,
        Self::Tables,
        Self::Stay,
        Self::Seated,
        Self::Left,
        Self::Spend,
        Self::Source,
        Self::Site,
        Self::Id,
        Self::Section,
        Self::Cancelled,
        Self::NoShow,
        Self::WalkIn,
        Self::Name,
        Self::Note,
        Self::Check,
        Self::Voided,
        Self::OrderType,
        Self::QueueEnd,
    ];

    /// Such as `size` or `no_show`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Date => "date",
            Self::Time => "time",
            Self::Size => "size",
            Self::Status => "status",
            Self::Tables => "tables",
            Self::Stay => "stay",
            Self::Seated => "seated",
            Self::Left => "left",
            Self::Spend => "spend",
            Self::Source => "source",
            Self::Site => "site",
            Self::Id => "id",
            Self::Section => "section",
            Self::Cancelled => "cancelled",
            Self::NoShow => "no_show",
            Self::WalkIn => "walk_in",
            Self::Name => "name",
            Self::Note => "note",
            Self::Check => "check",
            Self::Voided => "voided",
            Self::OrderType => "order_type",
            Self::QueueEnd => "queue_end",
        }
    }
}
