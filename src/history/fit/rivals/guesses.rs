//! What the files do not say and the owner has not, and each rival's guess at it.

use crate::history::fit::limits::Limit;

/// In minutes.
const PATIENCES: [f64; 4] = [10.0, 18.0, 25.0, 40.0];
const BOOKED_SHARES: [f64; 4] = [0.0, 0.4, 0.0, MOSTLY_BOOKED];
const MOSTLY_BOOKED: f64 = 0.8;
/// In each column of the design, the row that has none of the assumed joins.
const PARTED_IN_ROW: [usize; 4] = [0, 2, 3, 1];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Guess {
    /// The share of the parties that had booked.
    Booked(f64),
    /// The mean minutes for which a party waits.
    Patience(f64),
    Limit(Limit),
    /// Whether the joins that the fit has assumed can be made.
    Joins(bool),
}

#[derive(Clone, Debug)]
pub(in crate::history::fit) struct Unknowns {
    pub(in crate::history::fit) who_books: bool,
    pub(in crate::history::fit) patience: bool,
    pub(in crate::history::fit) joins: bool,
    pub(in crate::history::fit) has_a_clear_ceiling: bool,
    /// The explanations to share out among the rivals, a likely one more than once. There are none if the limit is known.
    pub(in crate::history::fit) limits: Vec<Limit>,
}

impl Unknowns {
    /// Among each sixteen rivals, any two unknowns meet in all their combinations alike.
    pub(super) fn guesses(&self, rival: usize) -> Vec<Guess> {
        let (row, column) = (rival / 4 % 4, rival % 4);
        let limit = self.limits.get(row ^ column).copied();
        let booked = match limit {
            // The kitchen holds up no party that has booked, so it explains nothing where they have.
            Some(Limit::Kitchen) => 0.0,
            // A book levels the nights off too, and walk-ins with only the tables have been ruled out.
            Some(Limit::Tables) if self.has_a_clear_ceiling => MOSTLY_BOOKED,
            _ => BOOKED_SHARES[row],
        };
        let mut guesses = Vec::from_iter(limit.map(Guess::Limit));
        guesses.extend(self.who_books.then_some(Guess::Booked(booked)));
        guesses.extend(self.patience.then_some(Guess::Patience(PATIENCES[column])));
        guesses.extend(
            self.joins
                .then_some(Guess::Joins(row != PARTED_IN_ROW[column])),
        );
        guesses
    }

    /// Four explanations, from the `possible` ones, of which the first may be clear.
    pub(in crate::history::fit) fn limits_among(possible: &[Limit], is_clear: bool) -> Vec<Limit> {
        let Some(&likeliest) = possible.first() else {
            return Vec::new();
        };
        let other = possible.get(1).copied();
        if is_clear {
            vec![
                likeliest,
                other.unwrap_or(likeliest),
                likeliest,
                Limit::Tables,
            ]
        } else {
            vec![
                likeliest,
                Limit::Tables,
                other.unwrap_or(Limit::Tables),
                Limit::Tables,
            ]
        }
    }
}
