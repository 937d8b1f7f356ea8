//! The things that a column of an export can be read as.

use serde::Serialize;

macro_rules! fields {
    ($($(#[$doc:meta])* $field:ident = $name:literal,)*) => {
        /// What a column is read as. The command line's `--column` takes these by [name](Self::name).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
        #[serde(rename_all = "snake_case")]
        #[non_exhaustive]
        pub enum Field {
            $($(#[$doc])* $field,)*
        }

        impl Field {
            /// Every field.
            pub const ALL: &[Self] = &[$(Self::$field,)*];

            /// Such as `size` or `no_show`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$field => $name,)*
                }
            }
        }
    };
}

fields! {
    /// The day of the visit.
    Date = "date",
    /// When the party was booked for, or came.
    Time = "time",
    /// The number of guests.
    Size = "size",
    /// A word such as "Confirmed" or "No-show".
    Status = "status",
    /// The table or tables.
    Tables = "tables",
    /// How long the party had its table.
    Stay = "stay",
    /// When it sat down, or its order was opened.
    Seated = "seated",
    /// When it left, or paid.
    Left = "left",
    /// Its bill.
    Spend = "spend",
    /// Whether it booked or walked in, as a word.
    Source = "source",
    /// One restaurant of several.
    Site = "site",
    /// The order or booking that a row belongs to.
    Id = "id",
    /// A room or revenue centre.
    Section = "section",
    /// A yes or no, or the time of the cancellation.
    Cancelled = "cancelled",
    /// A yes or no, or the time at which the party was given up on.
    NoShow = "no_show",
    /// A yes or no.
    WalkIn = "walk_in",
    /// The guest's name. It is read only when asked for.
    Name = "name",
    /// A note. It is read only when asked for.
    Note = "note",
    /// One check of an order that was split.
    Check = "check",
    /// A yes or no: the row was struck out.
    Voided = "voided",
    /// Whether an order was eaten in or taken away.
    OrderType = "order_type",
    /// When the party left the queue, for a table or for good.
    QueueEnd = "queue_end",
    /// Who served the party. Servers are told apart and counted, and never named.
    Server = "server",
    /// When the booking was made.
    Created = "created",
    /// The wait that the party was told to expect.
    Quoted = "quoted",
    /// The section in which the party must sit, whatever tables it has now.
    WishedSection = "wished_section",
    /// The kind of table that it must have.
    WishedKind = "wished_kind",
    /// The tables of the side rooms that are shut for the service.
    ShutTables = "shut_tables",
}
