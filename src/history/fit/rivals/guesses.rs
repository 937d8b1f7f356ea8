//! What the files do not say and the owner has not, and each rival's guess at it.

use crate::history::fit::limits::Limit;

/// In minutes.
const PATIENCES: [f64; 4] = [10.0, 18.0, 25.0, 40.0];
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

/// What a history hints at, where it does not say who booked.
#[derive(Clone, Copy, Debug)]
pub(in crate::history::fit) enum WhoBooks {
    PerhapsNobody,
    Many,
}

impl WhoBooks {
    fn shares(self) -> [f64; 4] {
        match self {
            Self::PerhapsNobody => [0.0, 0.4, 0.0, 0.8],
            Self::Many => [0.4, 0.6, 0.8, 0.9],
        }
    }
}

#[derive(Clone, Debug)]
pub(in crate::history::fit) struct Unknowns {
    /// `None` if that is known.
    pub(in crate::history::fit) who_books: Option<WhoBooks>,
    pub(in crate::history::fit) patience: bool,
    pub(in crate::history::fit) joins: bool,
    /// `None` if the limit is known.
    pub(in crate::history::fit) limits: Option<Limits>,
}

/// The explanations to share out among the rivals in which nobody books, and among the others.
#[derive(Clone, Copy, Debug)]
pub(in crate::history::fit) struct Limits {
    pub(in crate::history::fit) of_walk_ins: [Limit; 4],
    pub(in crate::history::fit) of_a_book: [Limit; 4],
}

impl Unknowns {
    /// Among each sixteen rivals, any two unknowns meet in all their combinations alike.
    pub(super) fn guesses(&self, rival: usize) -> Vec<Guess> {
        let (row, column) = (rival / 4 % 4, rival % 4);
        let booked = self.who_books.unwrap_or(WhoBooks::PerhapsNobody).shares()[row];
        let limits = self.limits.map(|limits| {
            if booked > 0.0 {
                limits.of_a_book
            } else {
                limits.of_walk_ins
            }
        });
        let limit = limits.map(|limits| limits[row ^ column]);
        // The kitchen holds up no party that has booked, so it explains nothing where they have.
        let booked = if limit == Some(Limit::Kitchen) {
            0.0
        } else {
            booked
        };
        let mut guesses = Vec::from_iter(limit.map(Guess::Limit));
        guesses.extend(self.who_books.and(Some(Guess::Booked(booked))));
        guesses.extend(self.patience.then_some(Guess::Patience(PATIENCES[column])));
        guesses.extend(
            self.joins
                .then_some(Guess::Joins(row != PARTED_IN_ROW[column])),
        );
        guesses
    }
}
