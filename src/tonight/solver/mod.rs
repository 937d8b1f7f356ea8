//! The best tables for a book whose times are fixed.
//!
//! [`book_rows`] become a [`puzzle`], whose best seating a [`search`] finds by hand or with an integer [`program`].

mod book_rows;
mod callers;
mod ceiling;
mod program;
mod puzzle;
mod search;
mod turns;

pub(super) use book_rows::{BookRows, Nearest, OtherTime};
pub(super) use callers::count_moves_to_fit;
pub(super) use puzzle::{InUse, Rank};
pub(super) use search::SeatingSearch;
