//! Answers that could mislead, each held to the right one.

mod books;
mod findings;
mod keeping;
mod random_books;
mod reading_back;
mod reports;
