//! What a stand's caller gives it and gets from it: numbers of parties, ids of tables, and minutes.

use serde::{Deserialize, Serialize};

use super::Presence;

/// Something that a host does or sees. Tables are named by their ids, and the seats of a shared one as `Bar:1-2`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "command", rename_all = "kebab-case", deny_unknown_fields)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each command tells of its fields")]
pub enum Command {
    /// A new party books for the minute `at`, which has not passed. With no `tables` the book picks them, and with no `stay` the scenario
    /// plans it. The hours and the pacing are the host's to weigh. It may wish for a `section` and a `kind` of table.
    Book {
        size: u16,
        at: f64,
        stay: Option<f64>,
        #[serde(default)]
        tables: Vec<String>,
        section: Option<String>,
        kind: Option<String>,
    },
    /// A new party is expected at the minute `at`, which may have passed. It has no tables yet.
    Expect {
        size: u16,
        at: f64,
        stay: Option<f64>,
        section: Option<String>,
        kind: Option<String>,
    },
    /// A booking with no tables, also one that was cancelled or did not show, is expected at another minute.
    Rebook { party: u32, at: f64 },
    /// A booking gets none or any open tables that no other booking has then, whether or not they suit it or are planned
    /// to be free.
    Promise { party: u32, tables: Vec<String> },
    /// A party sits down at, or moves to, any free and open tables, whether or not they suit it.
    Squeeze { party: u32, tables: Vec<String> },
    /// A party that has not left turns out to have so many guests. It keeps its tables and its planned stay.
    Resize { party: u32, size: u16 },
    /// A booking is called off.
    Cancel { party: u32 },
    /// A booked party is given up on.
    NoShow { party: u32 },
    /// A new party comes with no booking, and waits.
    WalkIn {
        size: u16,
        section: Option<String>,
        kind: Option<String>,
    },
    /// A booked party comes.
    Arrive { party: u32 },
    /// A waiting party goes away.
    GiveUp { party: u32 },
    /// A party sits down at free tables that suit it. It may be out of turn, and in the way of a booking.
    Seat { party: u32, tables: Vec<String> },
    /// A booking or a seated party gets other tables. A booking may also get none, and then waits ahead of the walk-ins.
    Move { party: u32, tables: Vec<String> },
    /// A seated party pays.
    Pay { party: u32 },
    /// A party gets up from its tables.
    Leave { party: u32 },
    /// A party's tables are ready again. If it had not been seen to leave, it has now.
    Clear { party: u32 },
    /// A table goes out of use. A party that sits there stays, and a booking of it gets others if any are clear.
    Close { table: String },
    /// A closed table comes into use.
    Open { table: String },
}

impl Command {
    /// A booking of so many guests for the minute `at`, with no wishes.
    pub fn book(size: u16, at: f64) -> Self {
        Self::Book {
            size,
            at,
            stay: None,
            tables: Vec::new(),
            section: None,
            kind: None,
        }
    }

    /// So many guests, with no wishes.
    pub fn walk_in(size: u16) -> Self {
        Self::WalkIn {
            size,
            section: None,
            kind: None,
        }
    }
}

/// A command that was applied.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Logged {
    /// In minutes after opening.
    pub time: f64,
    /// A booking names the tables and the stay that it was given.
    #[serde(flatten)]
    pub command: Command,
}

/// One party as its host knows it. Times are minutes after opening.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PartyAtStand {
    /// From 1.
    pub party: u32,
    /// Its guests.
    pub size: u16,
    /// Where it is in its evening.
    pub presence: Presence,
    /// The ids of those that are booked for it until it sits, and then of those that it sat at last.
    pub tables: Vec<String>,
    /// `None` for a walk-in.
    pub booked_for: Option<f64>,
    /// When it came.
    pub arrived: Option<f64>,
    /// When it sat down.
    pub seated: Option<f64>,
    /// When it paid, left or went without, whichever it did last.
    pub finished: Option<f64>,
}
