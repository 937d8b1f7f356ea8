//! The kinds of house rule that can be tuned.

use serde::Serialize;

use crate::error::{Error, Result, Setting, unknown};

/// A kind of house rule that [`tune`](crate::tune) may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Lever {
    /// The order in which waiting parties are seated.
    Queue,
    /// Which of several free tables a party gets.
    Choice,
    /// The last tables of a size, kept for larger parties.
    Keep,
    /// Tables held for a party that has waited long.
    Holds,
    /// The most covers that may be booked in a slot.
    Pacing,
    /// How long the book plans for a party to stay.
    TurnTimes,
    /// The tables that cannot be booked.
    WalkInTables,
    /// The covers that are accepted with no table.
    Overbook,
}

impl Lever {
    pub(crate) const ALL: [Self; 8] = [
        Self::Queue,
        Self::Choice,
        Self::Keep,
        Self::Holds,
        Self::Pacing,
        Self::TurnTimes,
        Self::WalkInTables,
        Self::Overbook,
    ];

    /// Such as `turn-times`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Queue => "queue",
            Self::Choice => "choice",
            Self::Keep => "keep",
            Self::Holds => "holds",
            Self::Pacing => "pacing",
            Self::TurnTimes => "turn-times",
            Self::WalkInTables => "walk-in-tables",
            Self::Overbook => "overbook",
        }
    }

    /// Whether it is set in a booking system, and not told to the host.
    pub(super) fn is_of_the_book(self) -> bool {
        !matches!(self, Self::Queue | Self::Choice | Self::Keep | Self::Holds)
    }

    /// Those that `lists` such as `keep,queue` name. No list names all.
    pub(super) fn named(lists: &[String]) -> Result<Vec<Self>> {
        if lists.is_empty() {
            return Ok(Self::ALL.to_vec());
        }
        let mut levers = Vec::new();
        for word in lists.iter().flat_map(|list| list.split(',')) {
            let name = word.trim().to_lowercase().replace(['_', ' '], "-");
            let lever = Self::ALL.into_iter().find(|lever| lever.name() == name);
            let problem = || unknown("rule", word.trim(), Self::ALL.map(Self::name));
            let lever = lever.ok_or_else(|| Error::in_setting(Setting::Only, problem()))?;
            if !levers.contains(&lever) {
                levers.push(lever);
            }
        }
        Ok(levers)
    }
}
